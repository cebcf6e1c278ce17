//! Rich-text tags. One that Unity does not know, or whose value it cannot read, stays as text.

use uihub_protocol::rich_text::is_tag_name;

use crate::style::Color;

/// Unity stops looking for the end of a tag after this many characters.
const MAX_TAG_LENGTH: usize = 256;
/// Limit: rich-text tags that are open at once. The outermost can no longer be closed.
const MAX_OPEN_TAGS: usize = 64;
const LINK_COLOR: Color = Color::rgba(0x4C, 0x7E, 0xFF, 255);
const MARK_COLOR: Color = Color::rgba(255, 255, 0, 64);

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Case {
    #[default]
    AsWritten,
    Upper,
    Lower,
    SmallCaps,
}

/// How a stretch of text is set. Lengths are in points.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Look {
    pub size: f32,
    pub color: Color,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikethrough: bool,
    pub highlight: Option<Color>,
    pub case: Case,
    pub unbreakable: bool,
    /// Above the baseline.
    pub rise: f32,
    pub spacing: f32,
    pub fixed_advance: Option<f32>,
    pub line_height: Option<f32>,
    pub indent: f32,
    /// The share of a line's free room that goes before it.
    pub alignment: f32,
}

#[derive(Debug, PartialEq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// Empty room, from `<space>`.
    Gap(f32),
}

/// Splits text at its tags.
pub fn parse(text: &str, base: Look) -> Vec<(Piece<'_>, Look)> {
    let mut parser = Parser { base, look: base, open: Vec::new(), pieces: Vec::new() };
    let mut rest = text;
    while let Some(start) = rest.find('<') {
        parser.text(&rest[..start]);
        rest = &rest[start + 1..];
        let end = rest.bytes().take(MAX_TAG_LENGTH).position(|byte| byte == b'>' || byte == b'<');
        match end.filter(|&end| rest.as_bytes()[end] == b'>').map(|end| (&rest[..end], &rest[end + 1..])) {
            Some((tag, after)) if tag.eq_ignore_ascii_case("noparse") => {
                let (literal, after) = after.split_once("</noparse>").unwrap_or((after, ""));
                parser.text(literal);
                rest = after;
            }
            Some((tag, after)) if parser.tag(tag).is_some() => rest = after,
            _ => parser.text("<"),
        }
    }
    parser.text(rest);
    parser.pieces
}

/// The first tag in the text that would change its look in Unity, but does not here.
pub fn first_unmodelled(text: &str) -> Option<String> {
    text.split('<').skip(1).find_map(|rest| {
        let tag = rest.split_once('>')?.0.to_lowercase().replace('"', "");
        let (name, value) = tag.split_once(['=', ' ']).unwrap_or((&tag, ""));
        match name {
            "align" if matches!(value, "justified" | "flush") => Some(tag.clone()),
            "indent" | "margin" | "margin-left" | "space" if value.ends_with('%') => {
                Some(format!("{name}=N%"))
            }
            _ => is_unmodelled(name).then(|| name.to_owned()),
        }
    })
}

/// Unity knows the tag, and it has no effect here.
fn is_unmodelled(name: &str) -> bool {
    let needs_no_undo = matches!(name, "alpha" | "br" | "link" | "nbsp" | "noparse" | "space" | "zwsp");
    is_tag_name(name) && !needs_no_undo && undo(name).is_none()
}

/// Copies what a tag changes from the second look to the first.
type Undo = fn(&mut Look, &Look);

struct Parser<'a> {
    base: Look,
    look: Look,
    /// The tags that are open, innermost last, each with the look from before it.
    open: Vec<(String, Look)>,
    pieces: Vec<(Piece<'a>, Look)>,
}

impl<'a> Parser<'a> {
    fn text(&mut self, text: &'a str) {
        if !text.is_empty() {
            self.pieces.push((Piece::Text(text), self.look));
        }
    }

    fn tag(&mut self, tag: &str) -> Option<()> {
        let (name, value) = if tag.starts_with('#') {
            ("color", tag)
        } else {
            tag.split_once(['=', ' ']).unwrap_or((tag, ""))
        };
        let (name, value) = (name.to_ascii_lowercase(), value.trim().trim_matches(['"', '\'']));
        match name.as_str() {
            "br" | "br/" => self.text("\n"),
            "nbsp" => self.text("\u{A0}"),
            "zwsp" => self.text("\u{200B}"),
            "space" => self.pieces.push((Piece::Gap(self.length(value, 0.0)?), self.look)),
            "alpha" => self.look.color.alpha = u8::from_str_radix(value.strip_prefix('#')?, 16).ok()?,
            "link" | "/link" => {}
            _ if is_unmodelled(name.trim_start_matches('/')) => {}
            _ if name.starts_with('/') => {
                let undo = undo(&name[1..])?;
                if let Some(index) = self.open.iter().rposition(|(open, _)| *open == name[1..]) {
                    undo(&mut self.look, &self.open.remove(index).1);
                }
            }
            _ => {
                let before = self.look;
                self.look = self.opened(&name, value)?;
                if self.open.len() == MAX_OPEN_TAGS {
                    self.open.remove(0);
                }
                self.open.push((name, before));
            }
        }
        Some(())
    }

    fn opened(&self, name: &str, value: &str) -> Option<Look> {
        let (look, size) = (self.look, self.look.size);
        Some(match name {
            "b" => Look { bold: true, ..look },
            "font-weight" => Look { bold: value.parse::<u16>().ok()? >= 600, ..look },
            "i" => Look { italic: true, ..look },
            "u" => Look { underline: true, ..look },
            "s" => Look { strikethrough: true, ..look },
            "a" => Look { underline: true, color: LINK_COLOR, ..look },
            "color" => Look { color: color(value)?, ..look },
            "mark" => Look { highlight: Some(color(value).unwrap_or(MARK_COLOR)), ..look },
            "size" if value.starts_with(['+', '-']) => {
                Look { size: self.base.size + self.length(value, 0.0)?, ..look }
            }
            "size" => Look { size: length(value, self.base.size, self.base.size)?, ..look },
            "sup" => Look { size: size / 2.0, rise: look.rise + size * 0.48, ..look },
            "sub" => Look { size: size / 2.0, rise: look.rise - size * 0.12, ..look },
            "voffset" => Look { rise: self.length(value, 0.0)?, ..look },
            "uppercase" | "allcaps" => Look { case: Case::Upper, ..look },
            "lowercase" => Look { case: Case::Lower, ..look },
            "smallcaps" => Look { case: Case::SmallCaps, ..look },
            "nobr" => Look { unbreakable: true, ..look },
            "cspace" => Look { spacing: self.length(value, 0.0)?, ..look },
            "mspace" => Look { fixed_advance: Some(self.length(value, 0.0)?), ..look },
            "line-height" => Look { line_height: Some(self.length(value, size * 1.21)?), ..look },
            "indent" | "margin" | "margin-left" => Look { indent: self.length(value, 0.0)?, ..look },
            "align" => {
                let shares =
                    [("left", 0.0), ("justified", 0.0), ("flush", 0.0), ("center", 0.5), ("right", 1.0)];
                Look {
                    alignment: shares.iter().find(|(word, _)| value.eq_ignore_ascii_case(word))?.1,
                    ..look
                }
            }
            _ => return None,
        })
    }

    fn length(&self, value: &str, whole: f32) -> Option<f32> {
        length(value, self.look.size, whole)
    }
}

fn undo(name: &str) -> Option<Undo> {
    Some(match name {
        "b" | "font-weight" => |look, before| look.bold = before.bold,
        "i" => |look, before| look.italic = before.italic,
        "u" => |look, before| look.underline = before.underline,
        "s" => |look, before| look.strikethrough = before.strikethrough,
        "a" => |look, before| (look.underline, look.color) = (before.underline, before.color),
        "color" => |look, before| look.color = before.color,
        "mark" => |look, before| look.highlight = before.highlight,
        "size" => |look, before| look.size = before.size,
        "sup" | "sub" => |look, before| (look.size, look.rise) = (before.size, before.rise),
        "voffset" => |look, before| look.rise = before.rise,
        "uppercase" | "allcaps" | "lowercase" | "smallcaps" => |look, before| look.case = before.case,
        "nobr" => |look, before| look.unbreakable = before.unbreakable,
        "cspace" => |look, before| look.spacing = before.spacing,
        "mspace" => |look, before| look.fixed_advance = before.fixed_advance,
        "line-height" => |look, before| look.line_height = before.line_height,
        "indent" | "margin" | "margin-left" => |look, before| look.indent = before.indent,
        "align" => |look, before| look.alignment = before.alignment,
        _ => return None,
    })
}

fn length(value: &str, em: f32, whole: f32) -> Option<f32> {
    let units = [("em", em), ("%", whole / 100.0), ("px", 1.0), ("", 1.0)];
    let (digits, factor) =
        units.iter().find_map(|(unit, factor)| Some((value.strip_suffix(unit)?, factor)))?;
    let most = f32::from(i16::MAX);
    let number = digits.parse::<f32>().ok().filter(|number| number.abs() <= most)?;
    // Sizes in `em` multiply each other.
    Some((number * factor).clamp(-most, most))
}

/// Tags have their own shades for a few of the names.
fn color(value: &str) -> Option<Color> {
    Color::parse(match value.to_ascii_lowercase().as_str() {
        "green" => "#00FF00",
        "yellow" => "#FFEB04",
        "orange" => "#FF8000",
        "purple" => "#A020F0",
        _ => value,
    })
}
