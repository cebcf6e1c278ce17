//! Bytes to text, however the file was saved.

/// Text with `\n` line ends and no byte order mark.
pub struct Decoded {
    pub text: String,
    /// The encoding, where it is one that Unity may misread.
    pub doubtful_encoding: Option<&'static str>,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let (text, doubtful_encoding) = match bytes {
        [0xFF, 0xFE, 0, 0, rest @ ..] => (utf32(rest, u32::from_le_bytes), None),
        [0, 0, 0xFE, 0xFF, rest @ ..] => (utf32(rest, u32::from_be_bytes), None),
        [0xFF, 0xFE, rest @ ..] => (utf16(rest, u16::from_le_bytes), None),
        [0xFE, 0xFF, rest @ ..] => (utf16(rest, u16::from_be_bytes), None),
        [1..=255, 0, ..] => (utf16(bytes, u16::from_le_bytes), Some("UTF-16 without a byte order mark")),
        [0, 1..=255, ..] => (utf16(bytes, u16::from_be_bytes), Some("UTF-16 without a byte order mark")),
        _ => match str::from_utf8(bytes) {
            Ok(text) => (text.to_owned(), None),
            Err(_) => (bytes.iter().copied().map(windows_1252).collect(), Some("Windows-1252")),
        },
    };
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches(['\0', '\u{1A}']);
    Decoded { text: text.replace("\r\n", "\n").replace('\r', "\n"), doubtful_encoding }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    units.map(|unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into())).unwrap_or(byte.into())
}
