mod reference;

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_analysis::{
    compare::{self, Change, ChangedRegion, DEFAULT_TOLERANCE, Difference, Side},
    picture::{self, PIXEL_BYTES, RgbaImage, Shot},
    plan::Setup,
    tree::Tree,
    words::{invalid, list, shorten},
};
use uihub_protocol::Failure;

use self::reference::Reference;
use super::{
    about::{About, Size},
    args::WithView,
    budget::Budget,
    gallery::{Exhibit, Gallery, Images},
    screenshot::capture,
    told,
    view::View,
};
use crate::{Context, Reply, Tool, ToolResult};

/// Limit: the regions that `ui_compare` lists for one width. The rest are left out.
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
    setup: Setup,
    #[serde(flatten)]
    item: T,
}

impl<T> AtWidth<T> {
    fn of(size: &Size, item: T) -> Self {
        Self { viewport_width: size.width, setup: size.setup.clone(), item }
    }
}

#[derive(Default)]
struct Outcome {
    changed_pixels: u64,
    total_pixels: u64,
    regions: Vec<AtWidth<ChangedRegion>>,
    region_count: usize,
    changes: Vec<AtWidth<Change>>,
    shots: Vec<Exhibit>,
    warnings: Vec<String>,
}

impl Tool for Compare {
    const NAME: &'static str = "ui_compare";
    const DESCRIPTION: &'static str = "Compare a target with an earlier capture, a mock-up image or the same \
        target in another project. Returns the share of changed pixels, the changed regions with their \
        elements, tree and style changes, and a picture of the difference.";
    type Args = WithView<Args>;

    async fn run(cx: &Context, WithView { asked, own, .. }: Self::Args) -> ToolResult {
        let project = cx.project()?;
        let (reference, asked) = reference::fetch(cx, &project, own.against.trim(), asked).await?;
        let (view, capture) = capture(cx, &project, asked).await?;
        let (mut about, tolerance) = (view.about.clone(), own.tolerance.unwrap_or(DEFAULT_TOLERANCE));
        let out_of_view = view.out_of_view();
        let bytes = working_bytes(&reference, &view)?;
        let outcome = cx.heavy(bytes, move || Outcome::of(&reference, &view, tolerance)).await??;
        about.warnings.extend(outcome.warnings);
        let gallery = Gallery { out_of_view, ..Gallery::new(&about, outcome.shots) };
        let (images, pictures) = gallery.first_page(cx).await?;
        told::spare(cx, &mut about);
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
        for (place, (tree, shot)) in view.pictured()?.into_iter().enumerate() {
            let size = &view.about.viewports[place];
            match reference {
                Reference::Image(image) => {
                    let before = outcome.fitted(image, tree, shot);
                    outcome.add_pixels(Side::Image(&before), (place, size), tree, shot, tolerance)?;
                }
                Reference::View(earlier) => {
                    let (old_tree, old_shot) = counterpart(earlier, view, size)?;
                    let changes = compare::grouped(compare::changes(old_tree, tree)).into_iter();
                    outcome.changes.extend(changes.map(|item| AtWidth::of(size, item)));
                    outcome.add_pixels(Side::Shot(old_shot), (place, size), tree, shot, tolerance)?;
                }
            }
        }
        Ok(outcome)
    }

    fn fitted<'a>(&mut self, image: &'a RgbaImage, tree: &Tree, shot: &Shot) -> Cow<'a, RgbaImage> {
        match viewport_shown(image, tree, shot) {
            Some(viewport) => Cow::Owned(picture::crop(&self.scaled(image, viewport), shot.region)),
            None => self.scaled(image, Side::Shot(shot).size()),
        }
    }

    fn scaled<'a>(&mut self, image: &'a RgbaImage, (width, height): (u32, u32)) -> Cow<'a, RgbaImage> {
        let Some(scaled) = compare::fit_to(image, width, height) else {
            return Cow::Borrowed(image);
        };
        self.warnings.push(format!(
            "The {}x{} image was scaled to {}x{}.",
            image.width(),
            image.height(),
            scaled.width(),
            scaled.height()
        ));
        Cow::Owned(scaled)
    }

    fn add_pixels(
        &mut self,
        before: Side,
        (place, size): (usize, &Size),
        tree: &Tree,
        shot: &Shot,
        tolerance: u8,
    ) -> Result<(), Failure> {
        let (now, then) = (Side::Shot(shot).size(), before.size());
        if then != now {
            let sizes = format!("{}x{} against {}x{}", now.0, now.1, then.0, then.1);
            self.warnings
                .push(format!("The sizes differ ({sizes}). What only one side covers counts as changed."));
        }
        let difference = Difference::new(before, shot, tolerance)?;
        if difference.has_holes == [false, true] {
            let advice =
                "The view has transparent parts and the other side has none. `background` fills them.";
            self.warnings.push(advice.into());
        }
        self.changed_pixels += difference.changed_pixels;
        self.total_pixels += difference.total_pixels;
        self.region_count += difference.region_count();
        if difference.changed_pixels > 0 {
            let (regions, picture) = difference.describe(tree, shot.region, MAX_REGIONS)?;
            self.regions.extend(regions.into_iter().map(|item| AtWidth::of(size, item)));
            self.shots.push(Exhibit::new(place, picture));
        }
        Ok(())
    }
}

/// The viewport's size, if the image shows all of it and so must be cropped as the shot was.
fn viewport_shown(image: &RgbaImage, tree: &Tree, shot: &Shot) -> Option<(u32, u32)> {
    let viewport = (tree.frame().width, tree.frame().height);
    let is_cropped = tree.matches().len() > 0 && image.dimensions() != Side::Shot(shot).size();
    (is_cropped && compare::has_shape(image, viewport) && image.width() >= viewport.0).then_some(viewport)
}

/// The memory that the heaviest width takes, and the pictures of the differences at all of them.
fn working_bytes(reference: &Reference, view: &View) -> Result<usize, Failure> {
    let (mut heaviest, mut pictures) = (0, 0);
    for ((tree, shot), size) in view.pictured()?.into_iter().zip(&view.about.viewports) {
        let (before, copies) = match reference {
            Reference::View(earlier) => (Side::Shot(counterpart(earlier, view, size)?.1), 0),
            Reference::Image(image) => {
                let viewport = viewport_shown(image, tree, shot);
                let size @ (width, height) = viewport.unwrap_or(Side::Shot(shot).size());
                let is_scaled = compare::has_shape(image, size) && image.width() != width;
                let scaled = if is_scaled { u64::from(width) * u64::from(height) } else { 0 };
                (Side::Image(image), scaled + viewport.map_or(0, |_| shot.region.area()))
            }
        };
        let comparing = Difference::working_bytes([before, Side::Shot(shot)]);
        heaviest = heaviest.max(comparing + copies as usize * PIXEL_BYTES);
        pictures += shot.weight();
    }
    Ok(heaviest + pictures)
}

/// The earlier frame of the same size and locale. Two lone frames are compared whatever they are.
fn counterpart<'a>(earlier: &'a View, view: &View, size: &Size) -> Result<(&'a Tree, &'a Shot), Failure> {
    let (frames, sizes) = (earlier.pictured()?, &earlier.about.viewports);
    let are_lone = frames.len() == 1 && view.trees.len() == 1;
    let same_size =
        || sizes.iter().position(|own| own.width == size.width && own.setup.device == size.setup.device);
    // One language may be compared with another.
    let has_one_locale = [earlier, view].iter().all(|side| side.plan.content.locales.len() <= 1);
    let place = sizes
        .iter()
        .position(|own| are_lone || own.is_like(size))
        .or_else(|| same_size().filter(|_| has_one_locale));
    place.map(|place| frames[place]).ok_or_else(|| {
        invalid(format!(
            "the other side has {}, and not {}.",
            list(sizes.iter().map(Size::name)),
            size.name()
        ))
    })
}
