//! Aligns lines in their box, with an ellipsis where they do not fit.

use uihub_protocol::Rect;

use super::lines::{self, TOLERANCE};
use super::shape::{Glyph, Paragraphs, TextEngine};
use crate::style::{ComputedStyle, EllipsisPosition, TextOverflow};

/// A line may stick out of its box by this much, in points, and still be shown: boxes are rounded.
const VERTICAL_TOLERANCE: f32 = 0.5;

pub struct PlacedGlyph {
    pub glyph: Glyph,
    pub x: f32,
    pub baseline: f32,
}

impl TextEngine {
    pub(crate) fn typeset(
        &mut self,
        text: &Paragraphs,
        style: &ComputedStyle,
        area: Rect,
    ) -> Vec<PlacedGlyph> {
        let mut lines = text.lines(area.width);
        let position = style.text_overflow_position;
        let elides = style.text_overflow == TextOverflow::Ellipsis
            && style.clips()
            && (position == EllipsisPosition::End || !style.white_space.wraps());
        let mut is_cut_short = false;
        if elides {
            let fitting = lines
                .iter()
                .take_while(|line| line.bottom <= area.height + VERTICAL_TOLERANCE)
                .count()
                .max(1);
            is_cut_short = lines.iter().skip(fitting).any(|line| !line.is_blank);
            lines.truncate(fitting);
        }

        let top = area.y + (area.height - lines::height(&lines)) * style.text_align.shares().1;
        let mut placed = Vec::with_capacity(text.glyphs.len());
        for (index, line) in lines.iter().enumerate() {
            let mut glyphs = text.glyphs[line.glyphs.clone()].to_vec();
            let (look, mut width) = (text.looks[glyphs[0].look], line.width);
            if elides && (width > area.width + TOLERANCE || is_cut_short && index + 1 == lines.len()) {
                glyphs = self.elide(text, &glyphs, area.width - look.indent, position);
                width = look.indent + run_width(&glyphs);
            }
            let left = area.x + (area.width - width) * look.alignment;
            let mut x = look.indent;
            for glyph in glyphs {
                let (next, rise) = (glyph.after(x), text.looks[glyph.look].rise);
                if x <= width {
                    placed.push(PlacedGlyph { glyph, x: left + x, baseline: top + line.baseline - rise });
                }
                x = next;
            }
        }
        placed
    }

    fn elide(
        &mut self,
        text: &Paragraphs,
        glyphs: &[Glyph],
        width: f32,
        position: EllipsisPosition,
    ) -> Vec<Glyph> {
        let dots = if position == EllipsisPosition::End { "…" } else { "..." };
        let dots: Vec<Glyph> = dots.chars().map(|dot| self.glyph(text, dot, glyphs[0].look)).collect();
        let room = width - run_width(&dots);
        let head_share = match position {
            EllipsisPosition::End => 1.0,
            EllipsisPosition::Middle => 0.5,
            EllipsisPosition::Start => 0.0,
        };
        let mut head = &glyphs[..fitting(glyphs.iter(), room * head_share)];
        while let [rest @ .., last] = head
            && last.id.is_none()
        {
            head = rest;
        }
        let tail_room = if position == EllipsisPosition::End { -1.0 } else { room - run_width(head) };
        let tail = &glyphs[glyphs.len() - fitting(glyphs[head.len()..].iter().rev(), tail_room)..];
        [head, &dots, tail].concat()
    }
}

fn run_width(glyphs: &[Glyph]) -> f32 {
    glyphs.iter().fold(0.0, |x, glyph| glyph.after(x))
}

/// How many of the glyphs fit in `room`.
fn fitting<'a>(glyphs: impl Iterator<Item = &'a Glyph>, room: f32) -> usize {
    let mut x = 0.0;
    glyphs
        .take_while(|glyph| {
            x = glyph.after(x);
            x <= room
        })
        .count()
}
