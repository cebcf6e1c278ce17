use std::fmt;

use super::parse::NoAssets;
use super::tokens::{Token, Tokens};
use super::values::PropertyType;

/// In sRGB, with straight alpha.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Color {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
    pub alpha: u8,
}

impl Color {
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);
    pub const BLACK: Self = Self::rgba(0, 0, 0, 255);
    pub const WHITE: Self = Self::rgba(255, 255, 255, 255);

    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self { red, green, blue, alpha }
    }

    /// Reads any colour that USS accepts.
    pub fn parse(text: &str) -> Option<Self> {
        Self::read(&mut Tokens::new(text, &mut NoAssets))
    }

    /// With its alpha multiplied by `opacity`.
    pub fn faded(self, opacity: f32) -> Self {
        Self { alpha: (f32::from(self.alpha) * opacity).round() as u8, ..self }
    }

    fn from_arguments(arguments: &str) -> Option<Self> {
        let mut assets = NoAssets;
        let mut tokens = Tokens::new(arguments, &mut assets);
        let mut channel = |plain: f32| {
            let value = tokens.number(&[("", plain), ("%", 2.55)])?;
            tokens.comma();
            Some(value.round() as u8)
        };
        let color = Self::rgba(channel(1.0)?, channel(1.0)?, channel(1.0)?, channel(255.0).unwrap_or(255));
        tokens.is_empty().then_some(color)
    }
}

impl PropertyType for Color {
    const EXPECTED: &str = "a colour such as #RRGGBB, rgba(0, 0, 0, 0.5) or white";

    fn read(tokens: &mut Tokens) -> Option<Self> {
        tokens.take(|token| match token {
            // Hexadecimal forms and the names of CSS.
            Token::Word(word) => {
                word.parse::<svgtypes::Color>().ok().map(|c| Self::rgba(c.red, c.green, c.blue, c.alpha))
            }
            Token::Function(name, arguments)
                if ["rgb", "rgba"].iter().any(|f| name.eq_ignore_ascii_case(f)) =>
            {
                Self::from_arguments(arguments)
            }
            _ => None,
        })
    }

    fn blend(&self, to: &Self, share: f32) -> Option<Self> {
        let mix =
            |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8;
        Some(Self::rgba(
            mix(self.red, to.red),
            mix(self.green, to.green),
            mix(self.blue, to.blue),
            mix(self.alpha, to.alpha),
        ))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02X}{:02X}{:02X}", self.red, self.green, self.blue)?;
        if self.alpha < 255 { write!(f, "{:02X}", self.alpha) } else { Ok(()) }
    }
}
