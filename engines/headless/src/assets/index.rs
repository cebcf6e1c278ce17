//! Which files a project has, where they are on disk, and whether they have changed.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
};

use uihub_uitk::{digest, paths, paths::Kind};

use super::{
    overlay::{Entry, Overlay},
    packages,
    packages::Provenance,
    read::ReadError,
    watch::{Revision, Sighting, Watch},
};
use crate::limits::MAX_FOLDERS;

/// How many files far from any UI file one quick refresh looks at.
const QUICK_REFRESH_LOOKS: usize = 2000;

#[derive(Debug, Clone, PartialEq)]
struct Place {
    disk: PathBuf,
    /// The real folder of its package or project, which links may not lead out of.
    home: Arc<Path>,
    provenance: Provenance,
    zone: Zone,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Zone {
    /// Not within any Unity project.
    Loose,
    /// Within what Unity imports.
    Imported,
    /// A Unity project's `Packages`, whose content is not what the disk has there.
    Packages,
}

#[derive(Clone)]
struct Folder {
    place: Place,
    revision: Revision,
    files: Vec<String>,
    folders: Vec<String>,
    /// What in it may hold documents, but was not read: each a path and the reason.
    skipped: Vec<String>,
}

/// The indexed files, arranged for look-up. Each list is sorted.
#[derive(Default)]
pub struct Listing {
    by_kind: HashMap<Kind, Vec<String>>,
    by_stem: HashMap<String, Vec<String>>,
    /// Folders where UI files are, or are likely to appear.
    busy: Vec<String>,
    quiet: Vec<String>,
}

impl Listing {
    pub fn of_kind(&self, kind: Kind) -> &[String] {
        self.by_kind.get(&kind).map_or(&[], Vec::as_slice)
    }

    /// The files with this name, whatever their extension, letter case and normal form.
    pub fn with_stem(&self, stem: &str) -> &[String] {
        self.by_stem.get(&paths::folded(stem)).map_or(&[], Vec::as_slice)
    }
}

#[derive(Clone)]
pub struct Index {
    root: Arc<Path>,
    overlay: Arc<Overlay>,
    /// Each file is looked at once, and taken to stay as it is.
    is_frozen: bool,
    folders: Arc<BTreeMap<String, Folder>>,
    listing: Arc<Listing>,
    listing_is_stale: bool,
    watch: Watch,
    next_quiet: usize,
    /// Files that every refresh looks at, wherever they lie.
    pinned: BTreeSet<String>,
    version: u64,
}

impl Index {
    /// `root` is canonical. With an overlay, the index is frozen.
    pub fn new(root: &Path, frozen: Option<Arc<Overlay>>) -> Self {
        let mut index = Self {
            root: root.into(),
            is_frozen: frozen.is_some(),
            overlay: frozen.unwrap_or_default(),
            folders: Arc::default(),
            listing: Arc::default(),
            listing_is_stale: true,
            watch: Watch::default(),
            next_quiet: 0,
            pinned: BTreeSet::new(),
            version: 0,
        };
        let place =
            Place { disk: root.into(), home: root.into(), provenance: Provenance::Own, zone: Zone::Loose };
        index.list(String::new(), place);
        index.arrange();
        index
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn listing(&self) -> Arc<Listing> {
        self.listing.clone()
    }

    /// Changes with the set of files, and with the content of any but sheets, images and fonts.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Changes with each refresh.
    pub fn round(&self) -> u64 {
        self.watch.round()
    }

    pub fn overlay(&self) -> &Arc<Overlay> {
        &self.overlay
    }

    /// Each folder's path, and where it is on disk.
    pub fn folders(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.folders.iter().map(|(path, folder)| (path.as_str(), folder.place.disk.as_path()))
    }

    pub fn is_truncated(&self) -> bool {
        self.folders.len() >= MAX_FOLDERS
    }

    /// Looks at every folder, so that no new file is missed, and at the files around UI files. Of the other
    /// files it looks at the next few, or at all if `thorough`.
    pub fn refresh(&mut self, thorough: bool) {
        if self.is_frozen {
            return;
        }
        self.watch.next_round();
        let listing = self.listing();
        for folder in listing.busy.iter().chain(&listing.quiet) {
            self.check_entries(folder);
        }
        for folder in &listing.busy {
            self.check_files(folder);
        }
        let mut looks = 0;
        for _ in 0..listing.quiet.len() {
            self.next_quiet = (self.next_quiet + 1) % listing.quiet.len();
            looks += self.check_files(&listing.quiet[self.next_quiet]);
            if looks >= QUICK_REFRESH_LOOKS && !thorough {
                break;
            }
        }
        for path in self.pinned.clone() {
            self.look(&path);
        }
        self.arrange();
    }

    /// Has each file looked at again when it is next used, but searches for no other change.
    pub fn next_round(&mut self) {
        if !self.is_frozen {
            self.watch.next_round();
        }
    }

    /// Has every refresh look at a file that is known to matter to the UI.
    pub fn pin(&mut self, path: &str) {
        self.pinned.insert(path.to_owned());
    }

    /// The state of any file, indexed or not, as of this refresh.
    pub fn look(&mut self, path: &str) -> Sighting {
        if let Some(current) = self.watch.current(path) {
            return current;
        }
        let last = self.watch.last(path);
        let now = self.watch.look(path, &self.disk(path), &self.overlay);
        let changed = last.is_some_and(|last| last.revision != now.revision);
        if changed && !matches!(Kind::of(path), Some(Kind::Sheet | Kind::Image | Kind::Font)) {
            self.version += 1;
        }
        now
    }

    /// As [`look`](Self::look), but content with an earlier sighting, which refreshes keep up to date.
    pub fn recall(&mut self, path: &str) -> Sighting {
        self.watch.last(path).unwrap_or_else(|| self.look(path))
    }

    /// Sorted.
    pub fn skipped(&self) -> Vec<&str> {
        let mut all =
            Vec::from_iter(self.folders.values().flat_map(|folder| &folder.skipped).map(String::as_str));
        all.sort_unstable();
        all
    }

    pub fn is_dependency(&self, path: &str) -> bool {
        self.enclosing(path).1.provenance != Provenance::Own
    }

    pub fn disk(&self, path: &str) -> PathBuf {
        let (folder, place) = self.enclosing(path);
        place.disk.join(path[folder.len()..].trim_start_matches('/'))
    }

    /// Where a file really is, once links are followed, if that is within the project.
    pub fn confined(&self, path: &str) -> Result<PathBuf, ReadError> {
        let disk = self.disk(path);
        // No indexed folder is a link, so while nothing changes only the file itself can be one.
        let is_in_index =
            self.is_frozen && paths::child(self.enclosing(path).0, paths::file_name(path)) == path;
        if is_in_index && !path.ends_with("..") && !path.contains(['\\', ':']) && !disk.is_symlink() {
            return Ok(disk);
        }
        let real = self.overlay.real(&disk)?;
        let inside = real.starts_with(&self.root) || real.starts_with(&self.enclosing(path).1.home);
        if inside { Ok(real) } else { Err(ReadError::Outside) }
    }

    pub fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>, ReadError> {
        self.overlay.read(&self.confined(path)?, limit)
    }

    /// At most the first `length` bytes.
    pub fn read_start(&self, path: &str, length: u64) -> Result<Vec<u8>, ReadError> {
        self.overlay.read_start(&self.confined(path)?, length)
    }

    fn enclosing<'a>(&self, path: &'a str) -> (&'a str, &Place) {
        let known = |folder| Some((folder, &self.folders.get(folder)?.place));
        paths::ancestors(path).find_map(known).expect("the root is always indexed")
    }

    fn check_entries(&mut self, path: &str) {
        let Some(folder) = self.folders.get(path) else { return };
        if folder_revision(&mut self.watch, path, &folder.place) != folder.revision {
            self.list(path.to_owned(), folder.place.clone());
        }
    }

    /// Returns how many files it looked at.
    fn check_files(&mut self, path: &str) -> usize {
        let mut files = self.folders.get(path).map(|folder| folder.files.clone()).unwrap_or_default();
        files.retain(|file| !matches!(Kind::of(file), Some(Kind::Image | Kind::Font)));
        for file in &files {
            self.look(file);
        }
        files.len()
    }

    /// Reads a folder, and any folders inside it that are new.
    fn list(&mut self, path: String, place: Place) {
        self.version += 1;
        let mut pending = vec![(path, place)];
        while let Some((path, place)) = pending.pop() {
            let revision = if self.is_frozen { 0 } else { folder_revision(&mut self.watch, &path, &place) };
            let mut skipped = Vec::new();
            let (files, mut places) = self.entries(&path, &place, &mut skipped);
            let folders: Vec<_> = places.keys().cloned().collect();
            let folder = Folder { place, revision, files, folders, skipped };
            let old = Arc::make_mut(&mut self.folders).insert(path.clone(), folder);
            let new = &self.folders[&path];
            self.listing_is_stale |= old.as_ref().is_none_or(|old| old.files != new.files);
            for inner in old.into_iter().flat_map(|old| old.folders) {
                if self.folders.get(&inner).map(|folder| &folder.place) == places.get(&inner) {
                    places.remove(&inner);
                } else {
                    self.remove(&inner);
                }
            }
            let room = MAX_FOLDERS.saturating_sub(self.folders.len() + pending.len());
            pending.extend(places.into_iter().take(room));
        }
    }

    fn remove(&mut self, path: &str) {
        self.listing_is_stale = true;
        for inner in
            Arc::make_mut(&mut self.folders).remove(path).into_iter().flat_map(|folder| folder.folders)
        {
            self.remove(&inner);
        }
    }

    fn entries(
        &self,
        path: &str,
        place: &Place,
        skipped: &mut Vec<String>,
    ) -> (Vec<String>, BTreeMap<String, Place>) {
        if let Some(project) = place.disk.parent().filter(|_| place.zone == Zone::Packages) {
            return (Vec::new(), self.packages(path, project));
        }
        let inner = |name: &str, zone| {
            (paths::child(path, name), Place { disk: place.disk.join(name), zone, ..place.clone() })
        };
        let (mut files, mut folders) = (Vec::new(), Vec::new());
        let listing = self.overlay.entries(&place.disk);
        if listing.as_ref().is_err_and(|error| error.kind() == std::io::ErrorKind::PermissionDenied) {
            skipped.push(format!("{path} (no permission to read it)"));
        }
        for (name, entry) in listing.into_iter().flatten() {
            let Ok(name) = name.into_string() else { continue };
            if name.starts_with('.') {
                continue;
            }
            // Links to folders are not followed: what they lead to is either indexed or outside.
            if entry == Entry::Folder {
                folders.push(name);
                continue;
            }
            let kind = Kind::of(&name);
            if entry == Entry::File && kind.is_none() {
                continue;
            }
            let file = paths::child(path, &name);
            let disk = || place.disk.join(&name);
            if entry == Entry::File || disk().canonicalize().is_ok_and(|real| real.starts_with(&self.root)) {
                files.extend(kind.map(|_| file));
            } else if place.provenance == Provenance::Own
                && (kind == Some(Kind::Document) || name != "node_modules" && disk().is_dir())
            {
                skipped.push(format!("{file} (a link that leads out of the project)"));
            }
        }
        let in_unity = place.zone == Zone::Imported;
        let has = |wanted: &str| folders.iter().any(|name| name == wanted);
        if has("Assets") && (has("ProjectSettings") || has("Packages")) {
            // A package may hold a test project that in turn depends on the package.
            if in_unity {
                return Default::default();
            }
            return (Vec::new(), [inner("Assets", Zone::Imported), inner("Packages", Zone::Packages)].into());
        }
        let beside_assets = has("Assets");
        folders.retain(|name| match name.as_str() {
            "node_modules" => false,
            "Library" | "Temp" | "Logs" | "obj" => in_unity || !beside_assets,
            "target" => !place.disk.join("target/CACHEDIR.TAG").exists(),
            _ => !(in_unity && name.ends_with('~')),
        });
        files.sort();
        (files, folders.iter().map(|name| inner(name, place.zone)).collect())
    }

    fn packages(&self, path: &str, project: &Path) -> BTreeMap<String, Place> {
        let place = |(name, (disk, provenance)): (String, (PathBuf, Provenance))| {
            let disk = self.overlay.real(&disk).ok()?;
            // A repository that holds several projects has their shared packages listed where they lie.
            let listed = disk.starts_with(&self.root) && !disk.starts_with(project);
            let place = Place { home: disk.as_path().into(), disk, provenance, zone: Zone::Imported };
            (!listed).then(|| (paths::child(path, &name), place))
        };
        packages::discover(project, &self.overlay).into_iter().filter_map(place).collect()
    }

    fn arrange(&mut self) {
        if !std::mem::take(&mut self.listing_is_stale) {
            return;
        }
        let mut listing = Listing::default();
        let mut files: Vec<_> = self.folders.values().flat_map(|folder| &folder.files).collect();
        files.sort();
        let mut busy = BTreeSet::from([""]);
        for file in files {
            let Some(kind) = Kind::of(file) else { continue };
            let stem = paths::folded(paths::without_extension(paths::file_name(file)));
            listing.by_kind.entry(kind).or_default().push(file.clone());
            listing.by_stem.entry(stem).or_default().push(file.clone());
            if kind.is_ui() && !self.is_frozen {
                busy.extend(paths::ancestors(file));
            }
        }
        for (path, folder) in
            self.folders.iter().filter(|(_, folder)| folder.place.provenance != Provenance::Cached)
        {
            let is_busy = busy.contains(path.as_str()) || folder.place.zone == Zone::Packages;
            if is_busy { &mut listing.busy } else { &mut listing.quiet }.push(path.clone());
        }
        self.listing = Arc::new(listing);
    }
}

fn folder_revision(watch: &mut Watch, path: &str, place: &Place) -> Revision {
    let plain = Overlay::default();
    let mut look = |name: &str, disk: &Path| watch.look(&format!("{path}/{name}/"), disk, &plain).revision;
    match place.disk.parent().filter(|_| place.zone == Zone::Packages) {
        Some(project) => digest(packages::SOURCES.map(|source| look(source, &project.join(source)))),
        None => look("", &place.disk),
    }
}
