//! The headless engine's readers, each alone, and then together through layout and painting.

use std::{fs, path::Path};

use uihub_headless::{
    Project,
    images::{Encoding, Image},
    readers::{self, AssetHead, Damage, Look, Meta, PanelSettings, Piece, SceneFacts, decode},
    style::{NoAssets, objection, parse_declaration_for},
};
use uihub_protocol::{
    Rect, Stage, Target, Theme, ViewRequest, Viewport, Want, rich_text::plain_text, text::shorten,
};
use uihub_uitk::{UnityVersion, live, parse::value};
use uihub_usages::sources::{ReadSources, Search};

use super::{sections, text};

pub fn csharp(input: &[u8]) {
    let source = decode(input).text;
    readers::scan_script(&source);
    let lines = 1..=source.split('\n').count() as u32;
    assert!(readers::literals(&source).iter().all(|literal| lines.contains(&literal.line)));
}

pub fn unity_yaml(input: &[u8]) {
    Damage::of(input);
    let text = decode(input).text;
    if let Some(sprite) = Meta::parse(&text).sprite(Some(1), Some("a")) {
        assert!(sprite.pixels_per_unit > 0.0 && sprite.rect.is_none_or(is_finite));
    }
    if let Some(panel) = PanelSettings::parse(&text) {
        let scale = panel.pixels_per_point(1920.0, 1080.0, None);
        assert!(scale.is_finite() && scale > 0.0, "{panel:?} has the scale {scale}");
    }
    AssetHead::parse(&text);
    SceneFacts::parse(&text);
    readers::fallback_font_guids(&text);
    readers::unity_version(&text);
}

pub fn rich_text(input: &[u8]) {
    let text = text(input);
    assert!(plain_text(&text).len() <= text.len());
    readers::first_unmodelled(&text);
    for (piece, look) in readers::parse_rich_text(&text, Look { size: 12.0, ..Look::default() }) {
        let gap = if let Piece::Gap(gap) = piece { gap } else { 0.0 };
        let given = [look.fixed_advance, look.line_height].map(Option::unwrap_or_default);
        let lengths = [gap, look.size, look.rise, look.spacing, look.indent, given[0], given[1]];
        assert!(lengths.iter().all(|length| length.is_finite()), "{piece:?} is set as {look:?}");
    }
}

/// Takes declarations with `;` between them.
pub fn style_value(input: &[u8]) {
    for (name, value) in text(input).split(';').filter_map(|declaration| declaration.split_once(':')) {
        let (name, unity) = (name.trim(), UnityVersion(6000, input.len() as u16 % 4));
        if parse_declaration_for(unity, name, value, &mut NoAssets).error.is_none() {
            objection(name, value);
        }
        value::without_unknown_functions(value, unity);
        assert!(value::calls(value).all(|call| value[call.range].contains(call.arguments)));
        for longhand in live::longhands(name, value) {
            assert!(longhand.number.or(longhand.percent).is_none_or(f32::is_finite));
        }
    }
}

/// Libraries read these formats, but a project's art must not be able to end the engine through them.
pub fn image(input: &[u8]) {
    const MOST_PIXELS: f32 = 100_000.0;
    let name = if input.starts_with(b"<") { "a.svg" } else { "a.tga" };
    let Ok(size) = Image::load(name, input.to_vec().into()).map(|image| image.display_size()) else { return };
    if let Some(encoding) = Encoding::of(name, input).filter(|_| size.width * size.height <= MOST_PIXELS)
        && let Ok(pixels) = encoding.decode(input)
    {
        assert_eq!((pixels.width() as f32, pixels.height() as f32), (size.width, size.height));
    }
}

/// Takes a document, a sheet, a script, an image's `.meta` file and the data of the bindings.
pub fn view(input: &[u8]) {
    const IMAGE: &[u8] = include_bytes!("../../../test-projects/6000.3/Assets/UI/Images/Coin.png");
    let text = text(input);
    let [document, sheet, script, meta, data] = sections(&text);
    let files = [("A.uxml", document), ("A.uss", sheet), ("A.cs", script), ("A.png.meta", meta)];
    let folder = Path::new("project/Assets/Resources");
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("A.png"), IMAGE).unwrap();
    files.iter().for_each(|(name, content)| fs::write(folder.join(name), content).unwrap());

    let mut project = Project::open(Path::new("project")).unwrap();
    let request = ViewRequest {
        stage: Stage {
            theme: Some(Theme::Runtime),
            stylesheets: vec!["Assets/Resources/A.uss".into()],
            data: serde_json::from_str(data).ok(),
            ..Stage::of(Target::Document { path: "Assets/Resources/A.uxml".into() })
        },
        viewports: vec![Viewport { width: 96, height: 96, ..Viewport::default() }],
        selector: None,
        want: Want { pixels: true, ..Want::default() },
    };
    for node in project.view(&request).iter().flat_map(|reply| &reply.value.frames[0].nodes) {
        assert!(is_finite(node.bounds), "a {} lies at {:?}", shorten(&node.type_name, 40), node.bounds);
    }
    if !script.is_empty() {
        project.sources(&ReadSources { search: Search::Everything }).unwrap();
    }
}

pub fn is_finite(Rect { x, y, width, height }: Rect) -> bool {
    [x, y, width, height].iter().all(|number| number.is_finite())
}
