//! Pictures of how each target should look: one PNG for each width, state and theme, in a folder for
//! each engine.

use std::{
    collections::{BTreeSet, HashSet},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use uihub_analysis::{
    compare::{DEFAULT_TOLERANCE, Difference},
    picture::{self, RgbaImage},
    plan::theme_name,
};
use uihub_protocol::Theme;

use super::outcome::{Finding, Outcome};
use crate::commands::files;

const RULE: &str = "baseline";
const UPDATE: &str = "If it is right as it is, run again with --update-baselines.";

pub struct Baselines {
    folder: PathBuf,
    update: bool,
    /// A percentage of the pixels.
    max_changed: f64,
    /// The pictures in the folder that no view has been compared with yet.
    unused: BTreeSet<String>,
    /// The names of those that were there at the start, each without its width.
    views: HashSet<(String, String)>,
}

/// What sets a view apart from its target's plain one.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Variant {
    /// Its place in the preview's `states`.
    pub state: Option<usize>,
    pub theme: Option<Theme>,
}

impl Variant {
    /// `,state-0,editor-light`, or nothing for the plain view.
    pub fn suffix(self) -> String {
        let state = self.state.map(|index| format!(",state-{index}"));
        state.into_iter().chain(self.theme.map(|theme| format!(",{}", theme_name(theme)))).collect()
    }
}

impl Baselines {
    pub fn open(folder: PathBuf, update: bool, max_changed: f64) -> Result<Self> {
        let mut unused = match file_names(&folder) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                BTreeSet::new()
            }
            listed => listed.with_context(|| format!("cannot read {}", folder.display()))?,
        };
        unused.retain(|name| name.ends_with(".png"));
        let view = |name: &String| {
            let (target, rest) = name.strip_suffix(".png")?.rsplit_once('@')?;
            Some((target.to_owned(), rest.trim_start_matches(|c: char| c.is_ascii_digit()).to_owned()))
        };
        Ok(Self { views: unused.iter().filter_map(view).collect(), unused, folder, update, max_changed })
    }

    /// It has a picture of this view, at any width.
    pub fn has(&self, target: &str, variant: Variant) -> bool {
        self.views.contains(&(files::file_name(target), variant.suffix()))
    }

    pub fn unused(&self) -> &BTreeSet<String> {
        &self.unused
    }

    /// Adds any finding, with its pictures, to the outcome. An update leaves a matching file untouched.
    pub fn check(
        &mut self,
        outcome: &mut Outcome,
        variant: Variant,
        width: u32,
        image: &RgbaImage,
    ) -> Result<()> {
        let name = format!("{}@{width}{}.png", files::file_name(&outcome.target), variant.suffix());
        self.unused.remove(&name);
        let path = self.folder.join(name);
        let baseline = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Err("does not exist".to_owned()),
            Err(error) => Err(format!("cannot be read ({error})")),
            Ok(bytes) => picture::decode(&bytes)
                .map_err(|cause| format!("is not a picture ({cause}); if it is kept in Git LFS, fetch it")),
        };
        let (message, fix) = match baseline {
            Ok(baseline) if baseline == *image => return Ok(()),
            _ if self.update => {
                let Err(error) = files::save(&path, &picture::encode(image)?) else {
                    outcome.saved.push(path);
                    return Ok(());
                };
                outcome.incomplete = true;
                (format!("The baseline was not saved: {error:#}."), "")
            }
            Err(cause) => (format!("The baseline {} {cause}.", path.display()), UPDATE),
            Ok(baseline) => {
                let caption = format!("width {width}{}", variant.suffix().replace(',', ", "));
                let Some(change) = self.compare(outcome, &caption, &baseline, image)? else { return Ok(()) };
                (format!("{change} from {}.", path.display()), UPDATE)
            }
        };
        outcome.findings.push(Finding {
            widths: vec![width],
            themes: Vec::from_iter(variant.theme.map(|theme| theme_name(theme).to_owned())),
            only_with: Vec::from_iter(variant.state.map(|index| format!("states[{index}]"))),
            ..Finding::new(RULE, message, fix)
        });
        Ok(())
    }

    /// What differs, if that is more than is allowed.
    fn compare(
        &self,
        outcome: &mut Outcome,
        caption: &str,
        baseline: &RgbaImage,
        image: &RgbaImage,
    ) -> Result<Option<String>> {
        let Ok(difference) = Difference::new(baseline, image, DEFAULT_TOLERANCE) else {
            return Ok(Some("The picture's size differs".into()));
        };
        let (changed, total) = (difference.changed_pixels, difference.total_pixels);
        let percent = changed as f64 * 100.0 / total as f64;
        if percent <= self.max_changed {
            return Ok(None);
        }
        for (which, image) in [("Baseline", baseline), ("Now", image), ("Difference", &difference.picture()?)]
        {
            outcome.pictures.push((format!("{which}, {caption}"), picture::encode(image)?));
        }
        Ok(Some(format!("{changed} pixels ({percent:.2}%) differ")))
    }
}

fn file_names(folder: &Path) -> std::io::Result<BTreeSet<String>> {
    folder.read_dir()?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
}
