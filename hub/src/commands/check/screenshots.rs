//! Whole pictures of a view.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use uihub_analysis::picture::{RgbaImage, Shot, tiles::TILE_SIZES};
use uihub_protocol::{Failure, Piece};

use crate::commands::session::Session;

/// A whole picture for each width of the view, joined from its tiles.
pub async fn take(session: &Session, mut view: Value) -> Result<Result<Vec<(u32, RgbaImage)>, Failure>> {
    #[derive(Deserialize)]
    struct Page {
        images: Vec<Tile>,
        cursor: Option<String>,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Tile {
        viewport_width: u32,
        x: i32,
        y: i32,
        width: u32,
        height: u32,
    }
    let (mut tiles, mut pictures) = (Vec::new(), Vec::new());
    view["maxTileSize"] = json!(TILE_SIZES.end());
    let mut next = Some(view);
    while let Some(args) = next {
        let (page, more) = match session.call::<Page>("ui_screenshot", args).await? {
            Ok(reply) => reply,
            Err(failure) => return Ok(Err(failure)),
        };
        tiles.extend(page.images.into_iter().zip(pictures.len()..));
        pictures.extend(more);
        next = page.cursor.map(|cursor| json!({ "cursor": cursor }));
    }
    let mut screens = Vec::new();
    for of_one_width in tiles.chunk_by(|a, b| a.0.viewport_width == b.0.viewport_width) {
        let piece =
            |&(Tile { x, y, width, height, .. }, blob): &(Tile, usize)| Piece { x, y, width, height, blob };
        if let Some(shot) = Shot::new(&Vec::from_iter(of_one_width.iter().map(piece)), &pictures)? {
            screens.push((of_one_width[0].0.viewport_width, shot.image()?));
        }
    }
    Ok(Ok(screens))
}
