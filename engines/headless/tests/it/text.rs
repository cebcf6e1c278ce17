//! At 20 px Unity measures "Inventory" as 89 by 25 and "Confirm" as 75 by 25, and a line is 24.2 high.

use image::RgbaImage;
use uihub_headless::{
    font::Font,
    text::{MAX_FONT_PIXELS, MAX_TEXT_CHARACTERS},
};

use crate::{
    boxes::{Boxes, Files},
    support::assert_has,
};

fn label(style: &str, text: &str) -> Boxes {
    Boxes::new(&[&format!("align-self: flex-start; font-size: 20px; {style}|{text}")])
}

fn size(style: &str, text: &str) -> (f32, f32) {
    let [_, _, width, height] = label(style, text).rects()[0];
    (width, height)
}

/// The first and last columns that have any ink.
fn inked(picture: &RgbaImage) -> (u32, u32) {
    let columns = || picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).map(|(x, ..)| x);
    (columns().min().unwrap(), columns().max().unwrap())
}

#[test]
fn text_has_the_size_that_unity_gives_it() {
    assert_eq!(
        [size("", "Inventory"), size("", "Confirm"), size("", "")],
        [(89.0, 25.0), (75.0, 25.0), (0.0, 0.0)]
    );
}

#[test]
fn lines_break_at_spaces_hyphens_and_line_feeds() {
    assert_eq!(size("max-width: 120px", "Confirm Inventory"), (89.0, 49.0));
    assert_eq!(size("white-space: nowrap", "Confirm\r\nInventory\n"), (89.0, 49.0));
    assert_eq!(size("max-width: 120px", "Confirm-Inventory"), (89.0, 49.0));
    assert_eq!(size("max-width: 120px; white-space: nowrap", "Confirm Inventory"), (120.0, 25.0));
    assert_eq!(size("width: 60px", "Inventory"), (60.0, 49.0));
    assert!(size("max-width: 120px", "Confirm\u{A0}Inventory").0 > 100.0);
}

#[test]
fn trailing_spaces_count_only_where_they_are_preserved() {
    // Three spaces of 0.281 em make 16.9.
    assert_eq!([size("", "Confirm   ").0, size("white-space: pre", "Confirm   ").0], [75.0, 92.0]);
}

#[test]
fn spacing_is_in_hundredths_of_the_font_size() {
    assert_eq!(size("letter-spacing: 10px", "Confirm").0, 75.0 + 6.0 * 2.0);
    assert_eq!(size("word-spacing: 50px", "a b").0, size("", "a b").0 + 10.0);
    assert_eq!(size("-unity-paragraph-spacing: 50px", "a\nb").1, 49.0 + 10.0);
}

#[test]
fn a_font_without_a_bold_is_spaced_out() {
    let bytes = include_bytes!("../../fonts/Inter-Regular.ttf").as_slice();
    let files = Files { font: Font::load("Own.ttf", bytes.into()).ok(), ..Files::default() };
    let own = Boxes::with(
        &["align-self: flex-start; font-size: 20px; -unity-font: url(a); -unity-font-style: bold|Inventory"],
        1.0,
        files,
    );
    // Eight gaps of 0.07 em make 11.2.
    assert!((100.0..=101.0).contains(&own.rects()[0][2]));
    assert!((90.0..100.0).contains(&size("-unity-font-style: bold", "Inventory").0));
    assert!(Font::load("Broken.ttf", bytes[..3].into()).is_err());
}

#[test]
fn tags_style_text_and_unknown_ones_stay() {
    assert_eq!(size("", "<color=#f00><u>Confirm</u></color>"), (75.0, 25.0));
    assert_eq!(size("font-size: 10px", "<size=200%>Confirm</size><br><size=+10>Inventory"), (89.0, 49.0));
    assert_eq!(size("", "<b>Confirm</b>"), size("-unity-font-style: bold", "Confirm"));
    assert_eq!(size("", "<uppercase>Confirm"), size("", "CONFIRM"));
    assert_eq!(size("", "List<int>"), size("", "<noparse>List<int></noparse>"));
    assert!(size("", "List<int>").0 > size("", "List").0 + 30.0);
    assert!(label("", "<color=red>H").picture().pixels().any(|pixel| pixel.0 == [255, 0, 0, 255]));
}

#[test]
fn a_tag_ends_within_256_characters_of_its_opening_bracket() {
    let is_tag = |length: usize| size("", &format!("<link={}>", "a".repeat(length - 6))).0 < 10.0;
    assert_eq!([256, 257].map(is_tag), [true, false]);
}

#[test]
fn sizes_that_multiply_each_other_stop_at_32767_points() {
    use uihub_headless::readers::{Look, Piece, parse_rich_text};
    let text = format!("{}<space=1em>", "<size=+30000em>".repeat(20));
    let pieces = parse_rich_text(&text, Look { size: 12.0, ..Look::default() });
    assert_eq!((&pieces[0].0, pieces[0].1.size), (&Piece::Gap(32_767.0), 12.0 + 32_767.0));
}

#[test]
fn open_tags_are_limited() {
    let after = |inner: usize| size("", &format!("<size=40>{}</size>Confirm", "<nobr>".repeat(inner))).1;
    assert_eq!([after(63), after(64)], [25.0, 49.0]);
}

#[test]
fn ideographs_are_an_em_wide_break_anywhere_and_are_named() {
    let mut boxes = label("width: 45px", "設定画面");
    assert_eq!(boxes.rects()[0][3], 49.0);
    assert_has(
        boxes.text.take_warnings(),
        "U+8A2D, U+9762 are missing from the font Inter-Regular, so a stand-in",
    );
    assert_eq!(size("", "設定あア").0, 81.0);
}

#[test]
fn letters_that_no_font_has_are_named_and_still_tell_texts_apart() {
    let [mut first, mut second] = ["กข", "กค"].map(|text| label("", text));
    assert_has(
        first.text.take_warnings(),
        "U+0E01, U+0E02 are missing from the font Inter-Regular, so boxes",
    );
    assert_eq!(first.rects(), second.rects());
    assert!(first.picture() != second.picture());
}

#[test]
fn the_fit_says_what_the_text_needs() {
    let boxes = label("width: 50px; height: 14px; padding: 2px; white-space: nowrap", "Inventory");
    let fit = boxes.tree[boxes.ids[0]].layout.text_fit.unwrap();
    assert_eq!(
        [fit.needed_width.ceil(), fit.needed_height.ceil(), fit.available_width, fit.available_height],
        [89.0, 25.0, 46.0, 10.0]
    );
}

#[test]
fn text_is_aligned_and_has_its_effects() {
    let ink = |style: &str| inked(&label(&format!("width: 100px; {style}"), "Confirm").picture());
    let (left, right) = ink("");
    assert!(ink("-unity-text-align: upper-right").0.abs_diff(left + 25) <= 1);
    assert_eq!(ink("text-shadow: 2px 0 0 red"), (left, right + 2));
    assert_eq!(ink("-unity-text-outline: 2px red").1, right + 1);
}

/// Inter's plus sign is two bars that overlap.
#[test]
fn an_outline_follows_only_the_outer_edge() {
    let is_red = |pixel: &image::Rgba<u8>| pixel[0] > 64 && pixel[3] > 0;
    let picture = label("font-size: 100px; margin-top: -20px; -unity-text-outline: 2px red", "+").picture();
    let (left, right) = inked(&picture);
    let column: Vec<bool> = (0..100).map(|y| is_red(&picture[((left + right) / 2, y)])).collect();
    let bar: Vec<u32> = (0..100).filter(|&y| picture[(left + 8, y)][3] > 0).collect();
    let row: Vec<bool> = (0..100).map(|x| is_red(&picture[(x, bar[bar.len() / 2])])).collect();
    assert_eq!(
        [column, row].map(|line| line.windows(2).filter(|pair| pair == &[false, true]).count()),
        [2, 2]
    );
}

#[test]
fn an_ellipsis_replaces_what_does_not_fit() {
    let cut = "width: 95px; overflow: hidden; text-overflow: ellipsis";
    let same = |style: &str, text, shown| {
        label(&format!("{cut}; {style}"), text).picture() == label("", shown).picture()
    };
    assert!(same("white-space: nowrap", "Confirm Inventory", "Confirm…"));
    assert!(same("height: 30px", "Confirm Inventory", "Confirm…"));
    assert!(same(
        "white-space: nowrap; -unity-text-overflow-position: start",
        "Inventory Confirm",
        "...Confirm"
    ));
    assert!(same("", "Inventory", "Inventory"));
}

#[test]
fn what_cannot_be_shown_is_named() {
    assert_has(label("", "<sprite=1> coins").text.take_warnings(), "<sprite> is not modelled");
    assert_has(label("-unity-text-generator: advanced", "a").text.take_warnings(), "advanced text generator");
    assert_has(label("", "\u{10FFFE}").text.take_warnings(), "U+10FFFE");
    assert_eq!(label("", &"a".repeat(MAX_TEXT_CHARACTERS)).text.take_warnings(), [""; 0]);
    assert_has(label("", &"a".repeat(MAX_TEXT_CHARACTERS + 1)).text.take_warnings(), "Only the first 100000");
}

#[test]
fn font_size_is_limited() {
    let height = |pixels: f32| size(&format!("position: absolute; font-size: {pixels}px"), "a").1;
    assert!(height(MAX_FONT_PIXELS - 1.0) < height(MAX_FONT_PIXELS));
    assert_eq!(height(MAX_FONT_PIXELS + 1.0), height(MAX_FONT_PIXELS));
}
