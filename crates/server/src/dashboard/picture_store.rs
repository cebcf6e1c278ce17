//! `pictures/`: what agents were shown, a file each, by the call log's call ids.
//!
//! It holds what was on people's screens, so it is bounded, short-lived, and safe to delete while the
//! hub is stopped. They are files because SQLite would write each of them twice, and again to erase it.

use std::{collections::BTreeMap, fs, io, time::Duration};

use anyhow::{Context, Result};
use uihub_call_log::{LoggedCall, retention::DAY_MS};
use uihub_state::StateDir;

const FOLDER: &str = "pictures";
/// For one write of megabytes Linux takes huge pages, which in a virtual machine can cost ten times as much.
const WRITE_BYTES: usize = 64 << 10;

/// Past any of these, the oldest go first.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    count: usize,
    age: Duration,
    bytes: usize,
    /// A larger picture is not kept at all, since it would push many others out.
    bytes_each: usize,
}

pub const LIMITS: Limits = Limits {
    // Limit: the kept pictures of agents' calls. The oldest go.
    count: 5000,
    // Limit: the age of a kept picture. It goes.
    age: Duration::from_secs(7 * 24 * 60 * 60),
    // Limit: the size of all kept pictures. The oldest go.
    bytes: 256 << 20,
    // Limit: the size of one picture. It is not kept.
    bytes_each: 16 << 20,
};

/// For each call that has any, the positions of its pictures that are kept.
pub type Kept = BTreeMap<i64, Vec<u32>>;

/// All of it stands in the file's name, so a listing of the folder is the index.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    call: i64,
    position: u32,
    started_ms: i64,
    bytes: usize,
}

impl Entry {
    fn name(&self) -> String {
        format!("{}_{}_{}_{}", self.call, self.position, self.started_ms, self.bytes)
    }

    fn parse(name: &str) -> Option<Self> {
        let [call, position, started_ms, bytes] = name.split('_').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Self {
            call: call.parse().ok()?,
            position: position.parse().ok()?,
            started_ms: started_ms.parse().ok()?,
            bytes: bytes.parse::<u32>().ok()? as usize,
        })
    }
}

pub struct PictureStore {
    folder: StateDir,
    limits: Limits,
    /// Oldest first.
    entries: Vec<Entry>,
}

impl PictureStore {
    /// Forgets the calls from `next_call` on: a log that was started afresh gives their ids to others.
    pub fn open(state: &StateDir, limits: Limits, next_call: i64) -> Result<Self> {
        let folder = state.folder(FOLDER);
        folder.create()?;
        let files = fs::read_dir(folder.path())
            .with_context(|| format!("cannot list {}", folder.path().display()))?;
        let mut entries: Vec<_> =
            files.filter_map(|file| Entry::parse(file.ok()?.file_name().to_str()?)).collect();
        entries.sort();
        let mut store = Self { folder, limits, entries };
        store.retain(|entry| entry.call < next_call);
        Ok(store)
    }

    /// Also clears out whatever is then past a limit, even if the disk is too full to add any.
    pub fn add(&mut self, calls: &[&LoggedCall], now_ms: i64) -> Result<()> {
        let written = calls.iter().try_for_each(|call| self.write(call));
        self.prune(now_ms);
        written
    }

    pub fn kept(&self) -> Kept {
        let mut kept = Kept::new();
        for entry in &self.entries {
            kept.entry(entry.call).or_default().push(entry.position);
        }
        kept
    }

    /// A file that is gone, or that a crash cut short, is no picture.
    pub fn picture(&self, call: i64, position: u32) -> Result<Option<Vec<u8>>> {
        let Some(entry) = self.entries.iter().find(|entry| (entry.call, entry.position) == (call, position))
        else {
            return Ok(None);
        };
        match fs::read(self.folder.file(&entry.name())) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => Ok(Some(read?).filter(|data| data.len() == entry.bytes)),
        }
    }

    fn write(&mut self, LoggedCall { entry: call, pictures }: &LoggedCall) -> Result<()> {
        for (position, picture) in (0..).zip(pictures) {
            let entry =
                Entry { call: call.id, position, started_ms: call.started_ms, bytes: picture.data.len() };
            if entry.bytes <= self.limits.bytes_each {
                let mut file = self.folder.open(&entry.name())?;
                self.entries.push(entry);
                picture
                    .data
                    .chunks(WRITE_BYTES)
                    .try_for_each(|part| io::Write::write_all(&mut file, part))?;
            }
        }
        Ok(())
    }

    fn prune(&mut self, now_ms: i64) {
        let limits = self.limits;
        let oldest_ms = now_ms - limits.age.as_millis() as i64;
        // One that follows a recent one is recent too, whatever the clock said when it was taken.
        let mut follows_recent = false;
        self.retain(|entry| {
            follows_recent |= (oldest_ms..=now_ms + DAY_MS).contains(&entry.started_ms);
            follows_recent || entry.started_ms >= oldest_ms
        });
        let mut count = self.entries.len();
        let mut bytes: usize = self.entries.iter().map(|entry| entry.bytes).sum();
        self.retain(|entry| {
            let fits = count <= limits.count && bytes <= limits.bytes;
            (count, bytes) = (count - 1, bytes - entry.bytes);
            fits
        });
    }

    /// A file that cannot be removed now is found again at the next start.
    fn retain(&mut self, mut keep: impl FnMut(&Entry) -> bool) {
        for entry in self.entries.extract_if(.., |entry| !keep(entry)) {
            fs::remove_file(self.folder.file(&entry.name())).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use uihub_call_log::CallLogEntry;
    use uihub_protocol::Picture;

    use super::*;

    fn call(id: i64, started_ms: i64, pictures: &[&'static str]) -> LoggedCall {
        let pictures = pictures.iter().map(|&data| Picture::png(data)).collect();
        LoggedCall { entry: CallLogEntry { id, started_ms, ..CallLogEntry::default() }, pictures }
    }

    #[test]
    fn one_byte_too_many_pushes_out_the_oldest_picture() {
        let (_folder, state) = StateDir::temporary().unwrap();
        let mut store = PictureStore::open(&state, Limits { bytes: 10, bytes_each: 4, ..LIMITS }, 1).unwrap();
        store.add(&[&call(1, 0, &["1234", "1234"]), &call(2, 0, &["12345", "12"])], 0).unwrap();
        assert_eq!(store.kept(), [(1, vec![0, 1]), (2, vec![1])].into());
        store.add(&[&call(3, 0, &["1"])], 0).unwrap();
        assert_eq!(store.kept(), [(1, vec![1]), (2, vec![1]), (3, vec![0])].into());
        assert_eq!(store.picture(2, 1).unwrap().unwrap(), b"12");
        assert_eq!(fs::read_dir(state.file(FOLDER)).unwrap().count(), 3);
    }

    #[test]
    fn pictures_of_16_mib_are_kept_up_to_256_mib() {
        let (_folder, state) = StateDir::temporary().unwrap();
        // A picture's size is read from its name, so the first 240 MiB need not be written.
        state.folder(FOLDER).write(&format!("1_0_0_{}", 240 << 20), b"").unwrap();
        let mut store = PictureStore::open(&state, LIMITS, 2).unwrap();
        let pictures = [(16 << 20) + 1, 16 << 20].map(|bytes| Picture::png(vec![0; bytes])).into();
        store.add(&[&LoggedCall { pictures, ..call(2, 0, &[]) }], 0).unwrap();
        assert_eq!(store.kept(), [(1, vec![0]), (2, vec![1])].into());
        store.add(&[&call(3, 0, &["."])], 0).unwrap();
        assert_eq!(store.kept(), [(2, vec![1]), (3, vec![0])].into());
    }

    #[test]
    fn pictures_past_the_age_or_the_count_go() {
        const WEEK_MS: i64 = 604_800_000;
        let (_folder, state) = StateDir::temporary().unwrap();
        let mut store = PictureStore::open(&state, LIMITS, 1).unwrap();
        store.add(&[&call(1, 0, &["old"]), &call(2, 1, &["new"])], WEEK_MS).unwrap();
        assert_eq!(store.kept().len(), 2);
        store.add(&[], WEEK_MS + 1).unwrap();
        assert_eq!(store.kept(), [(2, vec![0])].into());
        store.add(&[&call(3, 1, &["."; 5000])], 1).unwrap();
        assert_eq!(store.kept(), [(3, (0..5000).collect())].into());
    }

    #[test]
    fn a_picture_that_was_cut_short_is_not_served_and_a_strangers_file_stays() {
        let (_folder, state) = StateDir::temporary().unwrap();
        let folder = state.folder(FOLDER);
        for (name, content) in [("1_0_0_5", "whole"), ("1_1_0_5", "who"), ("notes.txt", "")] {
            folder.write(name, content.as_bytes()).unwrap();
        }
        let store = PictureStore::open(&state, LIMITS, 2).unwrap();
        assert_eq!(store.picture(1, 0).unwrap().unwrap(), b"whole");
        assert_eq!(store.picture(1, 1).unwrap(), None);
        assert!(folder.file("notes.txt").exists());
    }
}
