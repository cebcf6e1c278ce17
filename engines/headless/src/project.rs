//! The engine's front: one folder of UI files, and the protocol's methods on it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::Duration,
};

use uihub_protocol::{
    Answer, ErrorCode, Failure, FileContent, Held, Hold, InputReply, InputRequest, PREVIEW_FILE, Picture,
    ReadFile, Release, Snapshot, Stage, Target, ViewReply, ViewRequest, Watch,
    method::{ReadImage, Reload, Reloaded, Targets},
};
use uihub_uitk::paths::Kind;
use uihub_usages::sources::{ReadSources, Sources};

use crate::{
    assets::{AssetLibrary, Overlay, ReadError},
    check,
    limits::{MAX_ASSET_BYTES, MAX_FOLDERS, MAX_TEXT_FILE_BYTES},
    notes, plain_path,
    rendering::{Holds, Rendering, Workshop},
};

/// Parsing, the cascade and layout all recurse as deep as a document nests.
const STACK_BYTES: usize = 64 << 20;
const DEEP_THREAD: &str = "headless call";
const MAX_NAMED_SKIPS: usize = 5;

/// A Unity project, a UPM package or any folder of UXML. Each call sees the files as they are then.
pub struct Project {
    name: String,
    pub(crate) workshop: Workshop,
    holds: Arc<Holds>,
}

/// Projects of one origin give the same refs, and share the documents that are held.
pub(crate) struct Origin {
    root: PathBuf,
    salt: u128,
    holds: Arc<Holds>,
}

impl Origin {
    fn at(folder: &Path) -> Result<Self, Failure> {
        let failure =
            |cause| Failure::new(ErrorCode::NOT_FOUND, format!("cannot open {}: {cause}", folder.display()));
        let root = folder.canonicalize().map_err(|error| failure(error.to_string()))?;
        if !root.is_dir() {
            return Err(failure(
                "it is not a folder; give a Unity project, a package or a folder of UXML".to_owned(),
            ));
        }
        root.read_dir().map_err(|error| failure(error.to_string()))?;
        Ok(Self { root, salt: uuid::Uuid::new_v4().as_u128(), holds: Arc::default() })
    }

    pub fn open(&self) -> Project {
        self.open_with(AssetLibrary::new(&self.root))
    }

    pub fn open_with(&self, library: AssetLibrary) -> Project {
        let name = self.root.file_name().map_or("project".into(), |name| name.to_string_lossy().into_owned());
        let (text, painter) = Default::default();
        Project {
            name,
            workshop: Workshop { library, text, painter, salt: self.salt },
            holds: self.holds.clone(),
        }
    }
}

impl Project {
    pub fn open(folder: &Path) -> Result<Self, Failure> {
        Ok(Origin::at(folder)?.open())
    }

    /// For one run over files that stay as they are, so that no call pays for looking at them again.
    pub(crate) fn frozen(folder: &Path, overlay: Arc<Overlay>) -> Result<Self, Failure> {
        let origin = Origin::at(folder)?;
        Ok(origin.open_with(AssetLibrary::frozen(&origin.root, overlay)))
    }

    pub(crate) fn origin(&self) -> Origin {
        Origin { root: self.root().to_owned(), salt: self.workshop.salt, holds: self.holds.clone() }
    }

    /// The larger part of the caches, and the one that a second view of the same screen does without.
    pub(crate) fn forget_decoded_images(&mut self) {
        self.workshop.painter.forget_decoded_images();
    }

    pub(crate) fn forget_files(&mut self) {
        self.workshop.library.forget_contents();
        (self.workshop.text, self.workshop.painter) = Default::default();
    }

    /// Absolute, with links resolved.
    pub fn root(&self) -> &Path {
        self.workshop.library.root()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// What is amiss with the folder as a whole, as of the last call.
    pub fn warnings(&self) -> Vec<String> {
        let index = self.workshop.library.index();
        let empty = index
            .listing()
            .of_kind(Kind::Document)
            .is_empty()
            .then(|| "The folder has no UXML files.".to_owned());
        let truncated = index
            .is_truncated()
            .then(|| format!("Only the first {MAX_FOLDERS} folders are indexed; open a smaller one."));
        let preview = index
            .read(PREVIEW_FILE, MAX_TEXT_FILE_BYTES)
            .err()
            .filter(|error| !matches!(error, ReadError::Missing));
        let preview = preview.map(|error| format!("{PREVIEW_FILE} is ignored: {error}."));
        let skipped = index.skipped();
        let more = if skipped.len() > MAX_NAMED_SKIPS { ", and more" } else { "" };
        let named = skipped[..skipped.len().min(MAX_NAMED_SKIPS)].join(", ");
        let skipped =
            (!skipped.is_empty()).then(|| format!("These were not searched for documents: {named}{more}."));
        [empty, truncated, skipped, preview, self.partial_warning()].into_iter().flatten().collect()
    }

    /// A part of a project's `Assets` opens well, but is shown without what the rest would supply.
    pub fn partial_warning(&self) -> Option<String> {
        let assets = self.root().ancestors().filter(|folder| folder.ends_with("Assets"));
        let whole = assets.filter_map(Path::parent).find(|above| above.join("ProjectSettings").is_dir())?;
        Some(format!(
            "{} is only a part of a Unity project, so its previews, themes and packages may be missed. \
             Open {} instead.",
            self.name,
            plain_path(whole)
        ))
    }

    pub fn targets(&mut self) -> Result<Targets, Failure> {
        self.work(|workshop| {
            workshop.library.index_mut().refresh(true);
            Ok(Targets { catalog: (*workshop.library.catalog()).clone(), live: Vec::new() })
        })
    }

    pub fn view(&mut self, request: &ViewRequest) -> Result<Answer<ViewReply>, Failure> {
        let Target::Held { id } = &request.stage.target else {
            return self.work(|workshop| rendering(workshop, &request.stage)?.view(request));
        };
        let parked = self.holds.get(id)?;
        self.work(|workshop| parked.resume(workshop).view_as_it_is(request))
    }

    pub fn hold(&mut self, Hold { stage, viewport, lease_ms, styles }: &Hold) -> Result<Held, Failure> {
        let needs_viewport = || Failure::new(ErrorCode::INVALID_ARGUMENT, "a document needs a viewport");
        let (state_matches, (parked, snapshot)) = self.work(|workshop| {
            let mut rendering = rendering(workshop, stage)?;
            rendering.enter(viewport.ok_or_else(needs_viewport)?)?;
            Ok((rendering.take_state_matches(), rendering.park(styles, 0)))
        })?;
        Ok(Held { id: self.holds.add(parked, Duration::from_millis(*lease_ms))?, state_matches, snapshot })
    }

    /// Nothing changes by itself here, so this never waits.
    pub fn watch(&mut self, Watch { target, seen, styles, .. }: &Watch) -> Result<Snapshot, Failure> {
        let parked = self.holds.get(held_id(target)?)?;
        let version = parked.version().to_string();
        if seen.as_ref() == Some(&version) {
            return Ok(Snapshot { version, inert: true, ..Snapshot::default() });
        }
        self.work(|workshop| Ok(parked.resume(workshop).park(styles, parked.version()).1))
    }

    pub fn input(
        &mut self,
        InputRequest { target, input, styles, .. }: &InputRequest,
    ) -> Result<InputReply, Failure> {
        let id = held_id(target)?;
        let before = self.holds.get(id)?;
        let (reply, (after, snapshot)) = self.work(|workshop| {
            let mut rendering = before.resume(workshop);
            Ok((rendering.input(input), rendering.park(styles, before.version() + 1)))
        })?;
        self.holds.replace(id, after);
        Ok(InputReply { snapshot, ..reply })
    }

    pub fn release(&mut self, Release { id }: &Release) {
        self.holds.release(id);
    }

    pub fn reload(&mut self, request: &Reload) -> Result<Reloaded, Failure> {
        self.work(|Workshop { library, .. }| {
            library.index_mut().refresh(true);
            let paths = check::files(library, &request.paths)?;
            Ok(Reloaded {
                diagnostics: notes::cut_short(check::diagnostics(library, &paths)),
                paths,
                catalog: (*library.catalog()).clone(),
            })
        })
    }

    pub fn sources(&mut self, request: &ReadSources) -> Result<Sources, Failure> {
        self.work(|Workshop { library, .. }| {
            library.index_mut().refresh(true);
            Ok(library.sources(request))
        })
    }

    pub fn view_after_sources(&mut self, request: &ViewRequest) -> Result<Answer<ViewReply>, Failure> {
        self.work(|workshop| {
            workshop.library.index_mut().next_round();
            rendering_as_indexed(workshop, &request.stage)?.view(request)
        })
    }

    pub fn read_image(&mut self, request: &ReadImage) -> Result<Picture, Failure> {
        let library = &mut self.workshop.library;
        library.index_mut().refresh(false);
        let path = library.locate(&request.path, Kind::Image, ErrorCode::NOT_FOUND)?;
        let data = library.index().read(&path, MAX_ASSET_BYTES).map_err(|error| error.failure(&path))?;
        match image::guess_format(&data) {
            Ok(format @ (image::ImageFormat::Png | image::ImageFormat::Jpeg)) => {
                Ok(Picture { media_type: format.to_mime_type().to_owned(), data: data.into() })
            }
            _ => {
                Err(Failure::new(ErrorCode::INVALID_ARGUMENT, format!("`{path}` is not a PNG or JPEG file")))
            }
        }
    }

    pub fn read_file(&mut self, request: &ReadFile) -> Result<FileContent, Failure> {
        self.workshop.library.read_file(request)
    }

    /// Changes when any UI file does. Cheap enough to poll.
    pub fn fingerprint(&mut self) -> u64 {
        self.holds.expire();
        self.workshop.library.index_mut().refresh(false);
        self.workshop.library.fingerprint()
    }

    /// Runs a job on a stack that is deep enough, whatever the caller's is.
    fn work<T: Send>(
        &mut self,
        job: impl FnOnce(&mut Workshop) -> Result<T, Failure> + Send,
    ) -> Result<T, Failure> {
        if !self.root().is_dir() {
            let message =
                format!("the project's folder {} is gone; open it where it is now", plain_path(self.root()));
            return Err(Failure::new(ErrorCode::PROJECT_GONE, message));
        }
        on_deep_stack(|| job(&mut self.workshop))
    }
}

pub(crate) fn deep_thread() -> thread::Builder {
    thread::Builder::new().name(DEEP_THREAD.into()).stack_size(STACK_BYTES)
}

/// Runs a job on a new thread, unless this is such a thread already.
pub(crate) fn on_deep_stack<T: Send>(job: impl FnOnce() -> Result<T, Failure> + Send) -> Result<T, Failure> {
    if thread::current().name() == Some(DEEP_THREAD) {
        return job();
    }
    thread::scope(|scope| {
        let thread = deep_thread().spawn_scoped(scope, job).map_err(|error| {
            Failure::new(ErrorCode::OVERLOADED, format!("cannot start a thread: {error}"))
        })?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn held_id(target: &Target) -> Result<&str, Failure> {
    match target {
        Target::Held { id } => Ok(id),
        _ => Err(Failure::new(
            ErrorCode::STALE_TARGET,
            "the headless engine has no live windows; name a UXML document",
        )),
    }
}

fn rendering<'a>(workshop: &'a mut Workshop, stage: &Stage) -> Result<Rendering<'a>, Failure> {
    workshop.library.index_mut().refresh(false);
    rendering_as_indexed(workshop, stage)
}

fn rendering_as_indexed<'a>(workshop: &'a mut Workshop, stage: &Stage) -> Result<Rendering<'a>, Failure> {
    // A call that was stopped has left its own behind.
    drop((workshop.text.take_warnings(), workshop.painter.take_warnings()));
    if let Some(hash) = &stage.catalog
        && workshop.library.catalog().hash != *hash
    {
        // The project's twin may have seen a change that a quick refresh has yet to reach.
        workshop.library.index_mut().refresh(true);
        let catalog = workshop.library.catalog();
        if catalog.hash != *hash {
            let failure = Failure::new(ErrorCode::CATALOG_CHANGED, "the project's files have changed");
            return Err(failure.with_data(serde_json::json!(*catalog)));
        }
    }
    Rendering::new(workshop, stage)
}
