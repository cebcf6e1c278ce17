//! Pictures of how each target should look: one PNG for each width, in a folder for each engine.

use std::{io::ErrorKind, path::PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use uihub_analysis::{
    compare::{DEFAULT_TOLERANCE, Difference},
    picture::{self, RgbaImage, Shot, tiles::TILE_SIZES},
};
use uihub_protocol::{Failure, Piece};

use super::{
    merged,
    outcome::{Finding, Outcome},
};
use crate::commands::{files, session::Session};

const UPDATE: &str = "If it is right as it is, run again with --update-baselines.";

pub struct Baselines {
    pub folder: PathBuf,
    pub update: bool,
    /// A percentage of the pixels.
    pub max_changed: f64,
}

impl Baselines {
    /// Adds any finding, with its picture, to the outcome. An update leaves a matching file untouched.
    pub fn check(&self, outcome: &mut Outcome, width: u32, image: &RgbaImage) -> Result<()> {
        let path = self.folder.join(format!("{}@{width}.png", files::file_name(&outcome.target)));
        let baseline = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Err("does not exist".to_owned()),
            read => picture::decode(&read.with_context(|| format!("cannot read {}", path.display()))?)
                .map_err(|cause| format!("is not a picture ({cause}); if it is kept in Git LFS, fetch it")),
        };
        if self.update {
            if baseline.is_ok_and(|baseline| baseline == *image) {
                return Ok(());
            }
            eprintln!("saved {}", path.display());
            return files::save(&path, &picture::encode(image)?);
        }
        let message = match baseline {
            Err(cause) => format!("The baseline {} {cause}.", path.display()),
            Ok(baseline) => {
                let difference = Difference::new(&baseline, image, DEFAULT_TOLERANCE)?;
                let (changed, total) = (difference.changed_pixels, difference.total_pixels);
                let percent = changed as f64 * 100.0 / total as f64;
                if percent <= self.max_changed {
                    return Ok(());
                }
                for (caption, image) in
                    [("Baseline", &baseline), ("Now", image), ("Difference", &difference.picture()?)]
                {
                    outcome.pictures.push((format!("{caption}, width {width}"), picture::encode(image)?));
                }
                format!("{changed} pixels ({percent:.2}%) differ from {}.", path.display())
            }
        };
        outcome.findings.push(Finding { widths: vec![width], ..Finding::new("baseline", message, UPDATE) });
        Ok(())
    }
}

/// A whole picture for each width of the view, joined from its tiles.
pub async fn screenshots(session: &Session, view: Value) -> Result<Result<Vec<(u32, RgbaImage)>, Failure>> {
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
    let mut next = Some(merged(&view, json!({ "maxTileSize": TILE_SIZES.end() })));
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
