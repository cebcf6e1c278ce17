mod reference;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_analysis::{
    compare::{self, Change, ChangedRegion, DEFAULT_TOLERANCE, Difference},
    picture::{RgbaImage, Shot},
    tree::Tree,
    words::{invalid, list, shorten},
};
use uihub_protocol::Failure;

use self::reference::Reference;
use super::{
    about::About,
    args::WithView,
    budget::Budget,
    gallery::{Gallery, Images},
    screenshot::capture,
    view::View,
};
use crate::tools::{Context, Reply, Tool, ToolResult};

/// The most regions that are listed and marked for one width.
const MAX_REGIONS: usize = 20;

pub struct Compare;

#[derive(Deserialize, JsonSchema)]
pub struct Args {
    /// A `capture` from ui_screenshot (whose view arguments are reused), a PNG or JPEG in the project, or
    /// another project's id or name.
    against: String,
    /// Channel difference to ignore. Default 8.
    tolerance: Option<u8>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CompareReply {
    #[serde(flatten)]
    about: About,
    against: String,
    /// No pixel differs by more than the tolerance, and no element has changed.
    identical: bool,
    /// From 0 to 1, over all widths.
    changed_share: f64,
    changed_pixels: u64,
    /// Largest first.
    regions: Vec<AtWidth<ChangedRegion>>,
    region_count: usize,
    /// In the tree and its styles. Empty against an image.
    changes: Vec<AtWidth<Change>>,
    change_count: usize,
    /// The view as it is now, for a later comparison.
    capture: String,
    /// One for each width that differs: changed pixels tinted red, regions numbered.
    #[serde(flatten)]
    images: Images,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "{T}AtWidth")]
pub struct AtWidth<T> {
    viewport_width: u32,
    #[serde(flatten)]
    item: T,
}

#[derive(Default)]
struct Outcome {
    changed_pixels: u64,
    total_pixels: u64,
    regions: Vec<AtWidth<ChangedRegion>>,
    region_count: usize,
    changes: Vec<AtWidth<Change>>,
    shots: Vec<(u32, Shot)>,
    warnings: Vec<String>,
}

impl Tool for Compare {
    const NAME: &'static str = "ui_compare";
    const DESCRIPTION: &'static str = "Compare a target with an earlier capture, a mock-up image or the same \
        target in another project. Returns the share of changed pixels, the changed regions with their \
        elements, tree and style changes, and a picture of the difference.";
    type Args = WithView<Args>;

    async fn run(cx: &Context, WithView { asked, own }: Self::Args) -> ToolResult {
        let project = cx.project()?;
        let (reference, asked) = reference::fetch(cx, &project, own.against.trim(), asked).await?;
        let (view, capture) = capture(cx, &project, asked).await?;
        let (mut about, tolerance) = (view.about.clone(), own.tolerance.unwrap_or(DEFAULT_TOLERANCE));
        let out_of_view = view.out_of_view();
        let outcome = Context::compute(move || Outcome::of(&reference, &view, tolerance)).await??;
        about.warnings.extend(outcome.warnings);
        let gallery = Gallery { out_of_view, ..Gallery::new(&about, outcome.shots) };
        let (images, pictures) = gallery.first_page(cx, &project).await?;
        let (mut budget, change_count) = (Budget::new(false), outcome.changes.len());
        let reply = CompareReply {
            about,
            against: shorten(&own.against, 200),
            identical: outcome.changed_pixels == 0 && change_count == 0,
            changed_share: (outcome.changed_pixels as f64 / outcome.total_pixels as f64 * 1e6).ceil() / 1e6,
            changed_pixels: outcome.changed_pixels,
            regions: budget.take(2, outcome.regions),
            region_count: outcome.region_count,
            changes: budget.take(1, outcome.changes),
            change_count,
            capture,
            images,
        };
        Ok(Reply::json(&reply).with_pictures(pictures))
    }
}

impl Outcome {
    fn of(reference: &Reference, view: &View, tolerance: u8) -> Result<Self, Failure> {
        let mut outcome = Self::default();
        for (tree, shot) in view.pictured()? {
            let viewport_width = tree.frame().width;
            let before = match reference {
                Reference::Image(image) => outcome.fitted(image, tree, shot),
                Reference::View(earlier) => {
                    let (old_tree, old_shot) = counterpart(earlier, view, viewport_width)?;
                    let changes = compare::grouped(compare::changes(old_tree, tree)).into_iter();
                    outcome.changes.extend(changes.map(|item| AtWidth { viewport_width, item }));
                    old_shot.image()?
                }
            };
            outcome.add_pixels(&before, tree, shot, tolerance)?;
        }
        Ok(outcome)
    }

    /// An image of the whole viewport is cropped as the shot was.
    fn fitted(&mut self, image: &RgbaImage, tree: &Tree, shot: &Shot) -> RgbaImage {
        let (region, viewport) = (shot.region, (tree.frame().width, tree.frame().height));
        let is_cropped = tree.matches().len() > 0 && image.dimensions() != (region.width, region.height);
        if is_cropped && compare::has_shape(image, viewport) && image.width() >= viewport.0 {
            return compare::crop(&self.scaled(image, viewport), region);
        }
        self.scaled(image, (region.width, region.height))
    }

    fn scaled(&mut self, image: &RgbaImage, (width, height): (u32, u32)) -> RgbaImage {
        let Some(scaled) = compare::fit_to(image, width, height) else {
            return image.clone();
        };
        self.warnings.push(format!(
            "The {}x{} image was scaled to {}x{}.",
            image.width(),
            image.height(),
            scaled.width(),
            scaled.height()
        ));
        scaled
    }

    fn add_pixels(
        &mut self,
        before: &RgbaImage,
        tree: &Tree,
        shot: &Shot,
        tolerance: u8,
    ) -> Result<(), Failure> {
        let (viewport_width, now, then) =
            (tree.frame().width, (shot.region.width, shot.region.height), before.dimensions());
        if then != now {
            let sizes = format!("{}x{} against {}x{}", now.0, now.1, then.0, then.1);
            self.warnings
                .push(format!("The sizes differ ({sizes}). What only one side covers counts as changed."));
        }
        let after = shot.image()?;
        let has_holes = |image: &RgbaImage| image.pixels().any(|pixel| pixel[3] == 0);
        if has_holes(&after) && !has_holes(before) {
            let advice =
                "The view has transparent parts and the other side has none. `background` fills them.";
            self.warnings.push(advice.into());
        }
        let difference = Difference::new(before, &after, tolerance)?;
        self.changed_pixels += difference.changed_pixels;
        self.total_pixels += difference.total_pixels;
        self.region_count += difference.region_count();
        if difference.changed_pixels > 0 {
            let (regions, picture) = difference.describe(tree, shot.region, MAX_REGIONS);
            self.regions.extend(regions.into_iter().map(|item| AtWidth { viewport_width, item }));
            self.shots.push((viewport_width, Shot::of_image(&picture, shot.region)?));
        }
        Ok(())
    }
}

/// The earlier frame of the same width. Two lone frames are compared whatever their widths.
fn counterpart<'a>(earlier: &'a View, view: &View, width: u32) -> Result<(&'a Tree, &'a Shot), Failure> {
    let frames = earlier.pictured()?;
    let are_lone = frames.len() == 1 && view.trees.len() == 1;
    frames.iter().copied().find(|(tree, _)| are_lone || tree.frame().width == width).ok_or_else(|| {
        let widths = list(frames.iter().map(|(tree, _)| tree.frame().width));
        invalid(format!("the other side has the widths {widths}, and not {width}."))
    })
}
