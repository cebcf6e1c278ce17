//! Where the state folder is on each system.
//!
//! On Windows it is not under `AppData`, where a folder that is made under a packaged app, such as Claude Desktop,
//! is hidden from every other program. One that is there already is moved.

#[cfg(unix)]
use std::os::unix::fs::symlink as link_folder;
use std::{
    ffi::OsString,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
#[cfg(windows)]
use junction::create as link_folder;

/// Engines work this out too, so `protocol/fixtures/state-folders.json` holds the cases for all.
pub struct Location {
    folder: PathBuf,
    /// Where an earlier version kept the state.
    former: Option<PathBuf>,
}

impl Location {
    pub fn find(os: &str, variable: impl Fn(&str) -> Option<OsString>) -> Option<Self> {
        let under = |name: &str, tail: &str| {
            let mut path = variable(name).filter(|value| !value.is_empty())?;
            path.push(tail);
            Some(PathBuf::from(path))
        };
        let mut former = None;
        let folder = under("UIHUB_STATE_DIR", "").or_else(|| match os {
            "windows" => {
                former = under("LOCALAPPDATA", r"\uihub")
                    .or_else(|| under("USERPROFILE", r"\AppData\Local\uihub"));
                under("USERPROFILE", r"\.uihub").or_else(|| former.take())
            }
            "macos" => under("HOME", "/Library/Application Support/uihub"),
            _ => under("XDG_STATE_HOME", "/uihub")
                .filter(|path| path.as_os_str().as_encoded_bytes().starts_with(b"/"))
                .or_else(|| under("HOME", "/.local/state/uihub")),
        })?;
        Some(Self { folder, former })
    }

    /// The folder to use. The former one is moved here first, unless a hub holds the file `lock` in it or the
    /// system refuses. It then stays in use, and the next command tries again.
    pub fn settle(&self, lock: &str) -> Result<PathBuf> {
        let is_unmoved = |former: &&PathBuf| {
            former.is_dir() && fs::canonicalize(former).ok() != fs::canonicalize(&self.folder).ok()
        };
        if let Some(former) = self.former.as_ref().filter(is_unmoved) {
            let was_served = |folder: &Path| folder.join(lock).exists();
            // An empty folder is in nobody's way.
            fs::remove_dir(&self.folder).ok();
            if self.folder.exists() {
                // Another command may have moved it just now, so the new place is looked at last.
                ensure!(
                    !was_served(former) || was_served(&self.folder),
                    "the hub's state is in {}, and cannot move to {} since that exists: remove or rename the latter",
                    former.display(),
                    self.folder.display()
                );
            } else if !File::open(former.join(lock)).is_ok_and(|file| file.try_lock_shared().is_err()) {
                carry_over(former, &self.folder, |target, link| link_folder(target, link)).ok();
            }
        }
        Ok(self.in_use(Path::is_dir).to_owned())
    }

    fn in_use(&self, exists: impl Fn(&Path) -> bool) -> &Path {
        self.former
            .as_deref()
            .filter(|former| exists(former) && !exists(&self.folder))
            .unwrap_or(&self.folder)
    }
}

/// In one step, so that nothing is left behind. Clients' set-ups and open Editors name the former folder, so a link
/// takes its place.
fn carry_over(former: &Path, folder: &Path, link: fn(&Path, &Path) -> io::Result<()>) -> io::Result<()> {
    fs::rename(former, folder)?;
    link(folder, former).or_else(|_| {
        // A junction starts as an empty folder, which stays where the disk takes no junctions.
        fs::remove_dir(former).ok();
        fs::rename(folder, former)
    })
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn the_folder_matches_the_shared_cases() {
        let cases: Vec<Value> =
            serde_json::from_str(include_str!("../../../protocol/fixtures/state-folders.json")).unwrap();
        assert!(!cases.is_empty());
        for case in cases {
            let variable = |name: &str| case["env"][name].as_str().map(OsString::from);
            let exists = |path: &Path| {
                case["existing"].as_array().is_some_and(|all| all.contains(&path.to_str().into()))
            };
            let location = Location::find(case["os"].as_str().unwrap(), variable);
            let folder = location.as_ref().and_then(|location| location.in_use(exists).to_str());
            assert_eq!(folder, case["folder"].as_str(), "{case}");
        }
    }

    /// With the former and the new folder.
    fn used_before() -> (tempfile::TempDir, Location, PathBuf, PathBuf) {
        let home = tempfile::tempdir().unwrap();
        let (former, folder) = (home.path().join("Local").join("uihub"), home.path().join(".uihub"));
        fs::create_dir_all(former.join("revoked")).unwrap();
        fs::write(former.join("revoked/ada"), "kept").unwrap();
        fs::write(former.join("lock"), "").unwrap();
        (home, Location { folder: folder.clone(), former: Some(former.clone()) }, former, folder)
    }

    #[test]
    fn the_former_folder_moves_whole_and_its_path_still_leads_there() {
        let (_home, location, former, folder) = used_before();
        fs::create_dir(&folder).unwrap();
        assert_eq!([(); 2].map(|()| location.settle("lock").unwrap()), [folder.clone(), folder.clone()]);
        assert_eq!(fs::read_to_string(folder.join("revoked/ada")).unwrap(), "kept");
        fs::write(folder.join("later"), "").unwrap();
        assert!(former.join("later").exists());
    }

    #[test]
    fn it_goes_back_whole_if_no_link_can_take_its_place() {
        let (_home, _location, former, folder) = used_before();
        let refused =
            |_: &Path, link: &Path| fs::create_dir(link).and(Err(io::ErrorKind::Unsupported.into()));
        carry_over(&former, &folder, refused).unwrap();
        assert_eq!(fs::read_to_string(former.join("revoked/ada")).unwrap(), "kept");
        assert!(!folder.exists());
    }

    #[test]
    fn it_stays_in_use_until_its_hub_has_stopped() {
        let (_home, location, former, folder) = used_before();
        let hub = File::open(former.join("lock")).unwrap();
        hub.lock().unwrap();
        assert_eq!((location.settle("lock").unwrap(), folder.exists()), (former, false));
        drop(hub);
        assert_eq!(location.settle("lock").unwrap(), folder);
    }

    #[test]
    fn something_else_in_the_new_place_is_not_taken_for_the_state() {
        let (_home, location, former, folder) = used_before();
        fs::create_dir_all(folder.join("bin")).unwrap();
        assert!(location.settle("lock").is_err());
        assert!(former.join("revoked/ada").exists() && folder.join("bin").exists());
    }
}
