//! Users' text stays text: nothing in a file's name, a flag or an input may command the terminal.

use std::fmt::Display;
use std::io::{self, Write};

/// Control characters, and those that reorder the text around them. A tab does neither.
pub(super) fn is_command(character: char) -> bool {
    (character.is_control() && character != '\t')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with one visible character in place of each command, so that columns keep their numbers.
pub(crate) fn printable(text: impl Display) -> String {
    const CONTROL_PICTURES: u32 = '␀' as u32;
    let visible = |character: char| match character {
        _ if !is_command(character) => Some(character),
        '\0'..' ' => char::from_u32(CONTROL_PICTURES + character as u32),
        _ => None,
    };
    text.to_string().chars().map(|c| visible(c).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Writes JSON with every command as a `\u` escape, which leaves its value as it was.
pub(super) struct PrintableJson;

impl serde_json::ser::Formatter for PrintableJson {
    fn write_string_fragment<W>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        if fragment.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return writer.write_all(fragment.as_bytes());
        }
        let mut rest = fragment;
        while let Some((at, command)) = rest.char_indices().find(|&(_, c)| is_command(c)) {
            write!(writer, "{}\\u{:04x}", &rest[..at], command as u32)?;
            rest = &rest[at + command.len_utf8()..];
        }
        writer.write_all(rest.as_bytes())
    }

    /// JSON without spacing can hold a command only within a string.
    fn write_raw_fragment<W>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        self.write_string_fragment(writer, fragment)
    }
}
