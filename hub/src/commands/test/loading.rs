//! Finds the flows that a run is about, and reads them.

use std::{
    collections::{BTreeSet, HashSet},
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use parking_lot::Mutex;
use uihub_analysis::words::{count, did_you_mean, list, quote};
use uihub_flow::file::{Environment, Flow, MAX_FILE_BYTES, Variables, flow_stem};
use uihub_reports::trace::Problem;
use uihub_tools::ui::interact::flow::flow_format;
use walkdir::{DirEntry, WalkDir};

use super::args::Args;

#[derive(Default)]
pub struct Loaded {
    pub flows: Vec<Flow>,
    pub errors: Vec<Problem>,
    /// How many flows the filter and tags have left out.
    pub unwanted: usize,
    /// Each file that was read, or that a flow asked for in vain.
    pub files: BTreeSet<PathBuf>,
}

#[derive(Default)]
struct Disk {
    asked_for: Mutex<BTreeSet<PathBuf>>,
}

impl Environment for Disk {
    fn open(&self, path: &Path) -> io::Result<(PathBuf, Vec<u8>)> {
        self.asked_for.lock().insert(path.into());
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok((path.canonicalize().unwrap_or(path.into()), bytes))
    }

    fn secret(&self, name: &str) -> Option<String> {
        std::env::var(name).ok()
    }
}

pub fn load(args: &Args) -> Loaded {
    let (format, disk, variables) = (flow_format(), Disk::default(), Variables::from_iter(args.var.clone()));
    let (mut loaded, mut seen) = (Loaded::default(), HashSet::new());
    for found in args.paths.iter().flat_map(|path| flow_files(path)) {
        let path = match found {
            Ok(path) if seen.insert(path.canonicalize().unwrap_or(path.clone())) => path,
            Ok(_) => continue,
            Err(problem) => {
                loaded.errors.push(problem);
                continue;
            }
        };
        match format.read(&path, &disk, &variables, &|name, tags| is_wanted(args, &path, name, tags)) {
            Ok(Some(flow)) => loaded.flows.push(flow),
            Ok(None) => loaded.unwanted += 1,
            Err(error) => loaded.errors.push(error.into()),
        }
    }
    // A fault in a file that many flows include is one fault.
    let mut reported = HashSet::new();
    loaded.errors.retain(|problem| reported.insert(problem.headline()));
    Loaded { files: disk.asked_for.into_inner(), ..loaded }
}

pub fn why_none(args: &Args, unwanted: usize) -> String {
    let paths = list(args.paths.iter().map(|path| path.display()));
    match unwanted {
        0 => format!("no flow was found in {paths}. A flow's file is named NAME.flow.yaml."),
        _ => format!(
            "no flow was found: --filter, --tag or --skip-tag left out the {} in {paths}.",
            count(unwanted, "flow")
        ),
    }
}

/// A slip in a variable's name would leave its default in force, unnoticed.
pub fn idle_variables(args: &Args, flows: &[Flow]) -> Vec<String> {
    let used = BTreeSet::from_iter(flows.iter().flat_map(|flow| &flow.variables));
    let warning = |(name, _): &(String, String)| {
        let near = did_you_mean(name, used.iter().copied());
        format!("warning: no flow of this run uses the --var {}.{near}", quote(name, 60))
    };
    args.var.iter().filter(|(name, _)| !used.contains(name)).map(warning).collect()
}

/// A file counts whatever its name is. A folder's flows are in the order of their paths.
fn flow_files(path: &Path) -> Vec<Result<PathBuf, Problem>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let is_own = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
    };
    let flow = |entry: walkdir::Result<DirEntry>| match entry {
        Ok(entry) => {
            (!entry.file_type().is_dir() && flow_stem(entry.path()).is_some()).then(|| Ok(entry.into_path()))
        }
        // Neither a link back up, nor a dead one that is not named as a flow, hides any.
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) if error.path().is_some_and(|path| !path.exists() && flow_stem(path).is_none()) => None,
        Err(error) => Some(Err(Problem::general(format!("cannot search for flows: {error}.")))),
    };
    WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_own)
        .filter_map(flow)
        .collect()
}

fn is_wanted(args: &Args, path: &Path, name: &str, tags: &[String]) -> bool {
    let has_one_of = |given: &[String]| {
        given.iter().any(|given| tags.iter().any(|tag| tag.eq_ignore_ascii_case(given.trim())))
    };
    // One filter must choose the same flows on every system.
    let folded = |text: &str| text.to_lowercase().replace('\\', "/");
    let holds = |part: &String| {
        [name, &path.to_string_lossy()].iter().any(|text| folded(text).contains(&folded(part)))
    };
    args.filter.as_ref().is_none_or(holds)
        && (args.tag.is_empty() || has_one_of(&args.tag))
        && !has_one_of(&args.skip_tag)
}
