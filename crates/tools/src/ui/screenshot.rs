use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uihub_analysis::{
    picture::{
        Overlay, Shot,
        tiles::{Position, TILE_SIZES},
    },
    styles,
    tree::Element,
    words::invalid,
};
use uihub_protocol::{Answer, Failure, Target, Want};
use uihub_relay::router::Project;

use super::{
    about::About,
    args::{Asked, WithView, given, within},
    captures,
    gallery::{Exhibit, Form, Gallery, Images, Pages},
    stand_ins, told,
    view::View,
};
use crate::{Context, Tool, ToolResult, TypedTool};

pub struct Screenshot;

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Args {
    /// Scale down to this side. Default: what models read.
    pub max_size: Option<u32>,
    /// Full size instead, in tiles of this side, 64-8192.
    pub max_tile_size: Option<u32>,
    #[serde(default)]
    pub show_safe_area: bool,
    /// From an earlier reply, for its next tiles.
    pub cursor: Option<String>,
    /// False: leave blanks blank.
    pub stand_ins: Option<bool>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct ScreenshotReply {
    #[serde(flatten)]
    pub about: About,
    /// What `ui_compare` takes as `against`. Absent in a reply to a cursor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capture: Option<String>,
    #[serde(flatten)]
    pub images: Images,
}

impl Tool for Screenshot {
    const NAME: &'static str = "ui_screenshot";
    const DESCRIPTION: &'static str = "Capture a target as PNG, at one or several widths, or cropped to \
        `selector` after scrolling it into view. Several devices or locales come as one sheet, and long pages as tiles. \
        Keep the reply's `capture` to see with ui_compare what an edit changed.";
    type Args = WithView<Args>;

    async fn run(cx: &Context, args: Self::Args) -> ToolResult {
        let mut answer = Self::answer(cx, args).await?;
        told::spare(cx, &mut answer.value.about);
        Ok(answer.into())
    }
}

impl TypedTool for Screenshot {
    type Reply = ScreenshotReply;

    async fn answer(
        cx: &Context,
        WithView { asked, own, .. }: Self::Args,
    ) -> Result<Answer<ScreenshotReply>, Failure> {
        let max_tile_size = within("maxTileSize", own.max_tile_size, TILE_SIZES)?;
        let max_size = within("maxSize", own.max_size, TILE_SIZES)?;
        if max_size.and(max_tile_size).is_some() {
            return Err(invalid("give `maxSize` for a scaled picture or `maxTileSize` for tiles, not both."));
        }
        if let Some(cursor) = given(own.cursor) {
            return next_tiles(cx, &cursor).await;
        }
        let project = cx.project()?;
        let (view, capture) = capture(cx, &project, asked.clone()).await?;
        let mut about = view.about.clone();
        let filled =
            stand_ins::for_blank(cx, &project, (&view, asked), own.stand_ins != Some(false), &mut about)
                .await;
        let exhibit = |(place, (_, shot)): (usize, (_, &Shot))| {
            let safe_area = view.about.viewports[place].safe_rect().filter(|_| own.show_safe_area);
            Exhibit { view: place, shot: shot.clone(), overlay: Overlay { safe_area, marks: Vec::new() } }
        };
        let is_sheet = view.plan.devices.len() > 1 || view.plan.content.locales.len() > 1;
        let form = max_tile_size
            .map_or(if is_sheet { Form::Sheet(max_size) } else { Form::Whole(max_size) }, Form::Tiles);
        let exhibits =
            filled.as_ref().unwrap_or(&view).pictured()?.into_iter().enumerate().map(exhibit).collect();
        let gallery =
            Gallery { form, out_of_view: view.out_of_view(), ..Gallery::new(&view.about, exhibits) };
        let (images, pictures) = gallery.first_page(cx).await?;
        about.warnings.extend(hard_to_see(&view));
        if own.show_safe_area && about.viewports.iter().all(|size| size.safe_area.is_none()) {
            about.warnings.push("There is no safe area to show. Give a `device`.".into());
        }
        let reply = ScreenshotReply { about, capture: Some(capture), images };
        Ok(Answer { value: reply, pictures })
    }
}

/// A screenshot with its trees, and how it was asked for.
pub(super) struct KeptView {
    pub view: Arc<View>,
    pub asked: Asked,
}

/// Why the picture may look empty.
fn hard_to_see(view: &View) -> Option<String> {
    let tree = &view.trees[0];
    if let Some(hidden) = tree.matches().next().filter(|element| !element.subtree().any(Element::is_shown)) {
        return Some(format!("{} is invisible, so this shows only what is behind it.", hidden.label()));
    }
    let is_clear =
        view.plan.stage.background[3] == 0 && matches!(view.plan.stage.target, Target::Document { .. });
    (is_clear && tree.scope().into_iter().any(Element::has_bare_light_text)).then(|| {
        "The canvas is transparent, and its light text is lost where that is shown as white. Pass `background`."
            .to_owned()
    })
}

/// Views a target with its pixels and what a comparison needs, and keeps it. Returns the capture's id too.
pub(super) async fn capture(
    cx: &Context,
    project: &Project,
    asked: Asked,
) -> Result<(Arc<View>, String), Failure> {
    let bare = Want { pixels: true, ..Want::default() };
    let styled = Want { styles: styles::COMPARED.iter().map(ToString::to_string).collect(), ..bare.clone() };
    let changes_nothing = asked.spec.state.0.is_empty() && asked.spec.text_scale.is_none();
    let view = match View::of(cx, project, &asked, styled).await {
        // The styles of a huge tree may not fit one message, and the picture matters more.
        Err(failure) if failure.may_fit_in_parts() && changes_nothing => {
            View::of(cx, project, &asked, bare).await?
        }
        view => view?,
    };
    view.pictured()?;
    let asked = Asked { target: Some(view.plan.target.clone()), ..asked };
    let (weight, view) = (view.weight(), Arc::new(view.shared(cx)));
    let id = captures::keep(
        cx,
        vec![project.info.clone()],
        Arc::new(KeptView { view: view.clone(), asked }),
        weight,
    );
    Ok((view, id))
}

async fn next_tiles(cx: &Context, cursor: &str) -> Result<Answer<ScreenshotReply>, Failure> {
    let (id, gallery, [tile, rows_sent]) = captures::follow::<Pages, _>(cx, cursor)?;
    let from = Position { tile, rows_sent: rows_sent.try_into().map_err(|_| captures::unknown(cursor))? };
    let (images, pictures) = gallery.page(cx, from, || id).await?;
    if pictures.is_empty() {
        return Err(captures::unknown(cursor));
    }
    Ok(Answer { value: ScreenshotReply { about: gallery.about.clone(), capture: None, images }, pictures })
}
