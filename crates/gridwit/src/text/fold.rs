//! Characters that stand for plainer ones.

/// The plain character that `character` stands for, or `None` if it is invisible and means nothing.
///
/// Chinese and Japanese keyboards give the full-width forms, and csTimer the half-width arrows;
/// word processors and web pages give the rest.
pub(crate) fn fold(character: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    Some(match character {
        '！'..='～' => char::from((character as u32 - FULL_WIDTH_OFFSET) as u8),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => ' ',
        '\u{2010}'..='\u{2013}' | '\u{2212}' => '-',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '￩' => '←',
        '￪' => '↑',
        '￫' => '→',
        '￬' => '↓',
        '、' => ',',
        '。' => '.',
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => {
            return None;
        }
        _ => character,
    })
}

/// The characters of `bytes`. Bytes that are not UTF-8 are taken as Latin-1, which keeps a title, a
/// comment or a no-break space from an older Windows program harmless.
pub(super) fn characters(bytes: &[u8]) -> impl Iterator<Item = char> {
    bytes.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| char::from(byte)))
    })
}
