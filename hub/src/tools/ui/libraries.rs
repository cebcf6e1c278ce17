//! The hub's copy of each project's catalog, so that a view normally takes one round trip.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use uihub_analysis::library::Library;
use uihub_protocol::{
    Catalog, Effect, Failure, ProjectId,
    method::{ListTargets, LiveTarget},
};

use crate::{router::Project, tools::Context};

/// Past these, or the catalogs' share of the budget, the oldest is forgotten. That costs a round trip, or the need to name the target.
const MAX_LIBRARIES: usize = 256;
const MAX_REF_TAGS: usize = 4096;
/// A catalog is mostly short paths, each an allocation of its own.
const CATALOG_BYTES_PER_JSON_BYTE: usize = 2;

#[derive(Default)]
pub struct Libraries {
    /// Each with its weight in bytes.
    libraries: Recent<ProjectId, (Arc<Library>, usize), MAX_LIBRARIES>,
    /// The target that each ref's tag was last seen in, so that a ref alone names an element.
    targets: Recent<(ProjectId, String), String, MAX_REF_TAGS>,
}

impl Libraries {
    pub fn get(&self, project: &Project) -> Option<Arc<Library>> {
        self.libraries.get(&project.info.id).map(|(library, _)| library)
    }

    fn keep(&self, project: ProjectId, library: Arc<Library>, weight: usize, room: usize) {
        self.libraries.put(project, (library, weight));
        let mut total = 0;
        self.libraries.entries().retain(|(_, (_, weight))| {
            total += weight;
            total <= room
        });
    }

    pub fn note_ref(&self, project: &Project, element: &str, target: &str) {
        if let Some(tag) = tag_of(element) {
            self.targets.put((project.info.id.clone(), tag), target.to_owned());
        }
    }

    pub fn target_of_ref(&self, project: &Project, element: &str) -> Option<String> {
        self.targets.get(&(project.info.id.clone(), tag_of(element)?))
    }
}

fn tag_of(element: &str) -> Option<String> {
    let (tag, _) = element.trim().strip_prefix('@')?.split_once('.')?;
    (tag.len() <= 8).then(|| tag.to_owned())
}

/// Reads a catalog that the project has just sent, and keeps it.
pub async fn adopt(cx: &Context, project: &Project, catalog: Catalog) -> Result<Arc<Library>, Failure> {
    let info = project.info.clone();
    let read = move || {
        let weight = serde_json::to_vec(&catalog).map_or(0, |json| json.len() * CATALOG_BYTES_PER_JSON_BYTE);
        (Arc::new(Library::new(catalog, &info.path)), weight)
    };
    let (library, weight) = Context::compute(read).await?;
    let room = cx.hub().budget.shares().catalogs;
    cx.hub().views.libraries.keep(project.info.id.clone(), library.clone(), weight, room);
    Ok(library)
}

/// Asks the project what it has now.
pub async fn fetch(cx: &Context, project: &Project) -> Result<(Arc<Library>, Vec<LiveTarget>), Failure> {
    let targets = cx.call(project, &ListTargets {}, Effect::Look).await?.value;
    Ok((adopt(cx, project, targets.catalog).await?, targets.live))
}

/// The last `N` entries that were put, newest first.
struct Recent<K, V, const N: usize>(Mutex<VecDeque<(K, V)>>);

impl<K, V, const N: usize> Default for Recent<K, V, N> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq, V: Clone, const N: usize> Recent<K, V, N> {
    fn entries(&self) -> MutexGuard<'_, VecDeque<(K, V)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, key: &K) -> Option<V> {
        self.entries().iter().find(|(own, _)| own == key).map(|(_, value)| value.clone())
    }

    fn put(&self, key: K, value: V) {
        let mut entries = self.entries();
        entries.retain(|(own, _)| *own != key);
        entries.push_front((key, value));
        entries.truncate(N);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entry_that_was_put_longest_ago_is_forgotten() {
        let recent = Recent::<_, _, 2>::default();
        for (key, value) in [("a", 1), ("b", 2), ("a", 3), ("c", 4)] {
            recent.put(key, value);
        }
        assert_eq!(["a", "b", "c"].map(|key| recent.get(&key)), [Some(3), None, Some(4)]);
    }

    #[test]
    fn the_catalogs_of_256_projects_are_remembered_if_they_fit() {
        let id = |number: usize| ProjectId::from(number.to_string());
        let library = Arc::new(Library::new(Catalog::default(), ""));
        for (weight, oldest) in [(0, 2), (10, 248)] {
            let kept = Libraries::default();
            (1..=257).for_each(|number| kept.keep(id(number), library.clone(), weight, 100));
            assert_eq!(
                [oldest - 1, oldest].map(|number| kept.libraries.get(&id(number)).is_some()),
                [false, true]
            );
        }
    }

    #[test]
    fn the_targets_of_4_096_tags_are_remembered() {
        let Libraries { targets, .. } = Libraries::default();
        let tag = |number: usize| (ProjectId::from(number.to_string()), String::new());
        (1..=4097).for_each(|number| targets.put(tag(number), String::new()));
        assert_eq!([1, 2].map(|number| targets.get(&tag(number)).is_some()), [false, true]);
    }
}
