//! Another revision of a folder, as the files in which it differs from the work tree. Nothing is checked out:
//! all that git ignores or finds unchanged, such as Unity's package cache, serves both revisions.

mod blobs;
mod repository;
mod revision;

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, bail};
use uihub_headless::{
    frozen::{Content, FrozenProject, Overlay},
    plain_path,
};

use self::{
    blobs::{Blobs, Troubles},
    repository::Repository,
};
use crate::usage::UsageError;

const SUBMODULE: &str = "160000";
const LINK: &str = "120000";
const ABSENT: &str = "000000";

pub struct Base {
    pub commit: String,
    repository: Repository,
    troubles: Arc<Troubles>,
}

/// A path as the other revision has it.
struct Entry {
    mode: String,
    object: String,
    /// It is a submodule or another repository now.
    is_repository_now: bool,
}

impl Base {
    pub fn open(folder: &Path, revision: &str) -> Result<(Self, Overlay)> {
        let repository = Repository::around(folder)?;
        let commit = revision::resolve(&repository, revision)?;
        let folder = folder.canonicalize()?;
        if folder != repository.top
            && (Repository { top: folder.clone() }).ask(&["check-ignore", "."]).is_some()
        {
            bail!(UsageError::new(format!(
                "git ignores {}, so it has no other revision of it",
                plain_path(&folder)
            )));
        }
        let (base, mut files) = (Self { commit, repository, troubles: Arc::default() }, HashMap::new());
        base.gather(&base.repository, Some(&base.commit), &folder, &mut files)?;
        Ok((base, Overlay::new(files)))
    }

    /// It has commits that HEAD lacks, so what they mended looks new here.
    pub fn is_ahead(&self) -> bool {
        self.repository.ask(&["merge-base", &self.commit, "HEAD"]).is_some_and(|fork| fork != self.commit)
    }

    /// What was not checked for want of a file. Fails if the comparison cannot do without one.
    pub fn not_checked(&self) -> Result<Vec<String>> {
        match self.troubles.fatal.lock().first() {
            Some(trouble) => bail!("the other revision cannot be checked: {trouble}"),
            None => Ok(self.troubles.not_checked.lock().clone()),
        }
    }

    /// With no commit, the other revision lacks this whole repository.
    fn gather(
        &self,
        repository: &Repository,
        commit: Option<&str>,
        project: &Path,
        files: &mut HashMap<PathBuf, Option<Content>>,
    ) -> Result<()> {
        let Some(commit) = commit else {
            for path in
                repository.records(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?
            {
                let top = repository.top.join(path.trim_end_matches('/'));
                match top.join(".git").exists() {
                    true => self.gather(&Repository { top }, None, project, files)?,
                    false => _ = files.entry(top).or_default(),
                }
            }
            return Ok(());
        };
        let blobs = Blobs::new(repository.clone(), commit, self.troubles.clone());
        let entries = differences(repository, commit)?;
        for (path, Entry { mode, object, .. }) in &entries {
            match mode.as_str() {
                SUBMODULE | LINK => {}
                ABSENT => _ = files.insert(repository.top.join(path), None),
                _ => _ = files.insert(repository.top.join(path), Some(blobs.content(path, object))),
            }
        }
        for (path, entry) in
            entries.iter().filter(|(_, entry)| entry.mode == SUBMODULE || entry.is_repository_now)
        {
            let (inner, old) = (
                Repository { top: repository.top.join(path) },
                (entry.mode == SUBMODULE).then_some(&entry.object),
            );
            files.remove(&inner.top);
            if !inner.top.join(".git").exists() {
                continue;
            }
            match old.filter(|old| inner.commit(old).is_none()) {
                None => self.gather(&inner, old.map(String::as_str), project, files)?,
                Some(old) => {
                    let mend =
                        format!("Fetch it with `git -C \"{}\" fetch origin {old}`", plain_path(&inner.top));
                    if inner.top.starts_with(project) {
                        bail!(UsageError::new(format!("the submodule {path} lacks its old commit. {mend}")));
                    }
                    self.troubles
                        .not_checked
                        .lock()
                        .push(format!("the old commit of the submodule {path}. {mend}."));
                }
            }
        }
        let empty = submodules(repository)
            .into_iter()
            .filter(|path| !repository.top.join(path).join(".git").exists());
        let note = |path| {
            format!(
                "the submodule {path}, which is not checked out. Run `git submodule update --init --recursive`."
            )
        };
        self.troubles.not_checked.lock().extend(empty.map(note));
        Ok(())
    }
}

/// What differs between the commit and HEAD, or between HEAD and the work tree. `git diff` would say so in one go,
/// but it refreshes the index.
fn differences(repository: &Repository, commit: &str) -> Result<BTreeMap<String, Entry>> {
    let exact = ["-z", "--no-renames", "--ignore-submodules=none"];
    let entry = |mode: &str, object: &str, mode_now: &str| Entry {
        mode: mode.into(),
        object: object.into(),
        is_repository_now: mode_now == SUBMODULE,
    };
    let mut entries = BTreeMap::new();
    for record in
        repository.records(&[&["status", "--porcelain=v2", "--untracked-files=all"], &exact[..]].concat())?
    {
        let fields = |count| Vec::from_iter(record.splitn(count, ' '));
        let (path, entry) = match (&fields(2)[..], &fields(9)[..], &fields(11)[..]) {
            (_, ["1", _, _, mode, _, mode_now, object, _, path], _) => (*path, entry(mode, object, mode_now)),
            // In a conflict, the second stage is HEAD's.
            (.., ["u", _, _, _, mode, _, mode_now, _, object, _, path]) => {
                (*path, entry(mode, object, mode_now))
            }
            (["?", path], ..) => (
                path.trim_end_matches('/'),
                entry(ABSENT, "", if path.ends_with('/') { SUBMODULE } else { "" }),
            ),
            _ => continue,
        };
        entries.entry(path.to_owned()).or_insert(entry);
    }
    let committed = repository
        .records(&[&["diff-tree", "-r", "--raw", "--no-abbrev"], &exact[..], &[commit, "HEAD"]].concat())?;
    for [header, path] in committed.as_chunks().0 {
        if let [mode, mode_now, object, ..] = Vec::from_iter(header.trim_start_matches(':').split(' '))[..] {
            entries.insert(path.clone(), entry(mode, object, mode_now));
        }
    }
    Ok(entries)
}

fn submodules(repository: &Repository) -> Vec<String> {
    let list =
        || repository.records(&["config", "-z", "--file", ".gitmodules", "--get-regexp", r"\.path$"]).ok();
    let records = repository.top.join(".gitmodules").exists().then(list).flatten().unwrap_or_default();
    let paths = records.iter().filter_map(|record| Some(record.split_once('\n')?.1.to_owned()));
    paths.filter(|path| repository.top.join(path).is_dir()).collect()
}

/// Where files of a project are in its repository, for those that are in one.
pub async fn repository_paths(folder: &FrozenProject, files: Vec<String>) -> Result<HashMap<String, String>> {
    let top = folder
        .root()
        .ancestors()
        .find(|above| above.join(".git").exists())
        .unwrap_or(folder.root())
        .to_owned();
    let place = move |project: &mut uihub_headless::Project| {
        let inside = |file: String| {
            let path = project.disk_path(&file).strip_prefix(&top).ok()?.to_string_lossy().replace('\\', "/");
            Some((file, path))
        };
        Ok(files.into_iter().filter_map(inside).collect())
    };
    Ok(folder.run(place).await?)
}
