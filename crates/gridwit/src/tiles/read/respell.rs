//! Lines that hold a board in another spelling, rewritten in the usual one.
//!
//! Where a fault could still follow, every cell keeps its column.

use super::row::is_separator;
use super::size::game_id;

/// `line` with spaces in place of a link's address, a list's number and Markdown's marks.
pub(super) fn without_wrapping(line: &str) -> Option<String> {
    let start = line.trim_start();
    if start.starts_with("http")
        && let Some((address, id)) = line.split_once('#')
        && game_id(id).is_some()
    {
        return Some(" ".repeat(address.chars().count() + 1) + id);
    }
    let item = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let item = item.strip_prefix(". ").or(item.strip_prefix(") ")).filter(|item| {
        item.len() + 2 < start.len() && item.contains(['/', '[']) && !item.contains('.')
    });
    // In a goal, stars beside digits are cells.
    let is_bold = line.contains(":**") || line.contains("**:");
    let has_code = line.contains('`') && !start.starts_with("```");
    (item.is_some() || is_bold || has_code).then(|| {
        let rest = item.unwrap_or(line);
        let plain = if is_bold { rest.replace("**", "  ") } else { rest.to_owned() };
        " ".repeat(line.len() - rest.len()) + &plain.replace('`', " ")
    })
}

/// `1-0-3` with spaces for its dashes, or sixteen hexadecimal digits as numbers.
pub(super) fn as_numbers(text: &str) -> Option<String> {
    let cells = text.trim().trim_matches('"');
    let is_cell = |cell: &str| {
        matches!(cell, "x" | "_") || (!cell.is_empty() && cell.bytes().all(|b| b.is_ascii_digit()))
    };
    if cells.contains('-') && cells.split(['-', '/']).all(is_cell) {
        return Some(text.replace('-', " "));
    }
    let cells = cells.strip_prefix("0x").filter(|digits| digits.len() == 16).unwrap_or(cells);
    let (mut seen, mut tiles) = (0_u32, Vec::new());
    for byte in cells.bytes().filter(|&byte| !is_separator(byte)) {
        let tile = if b"xX_.".contains(&byte) { 0 } else { char::from(byte).to_digit(16)? };
        if seen >> tile & 1 == 1 {
            return None;
        }
        seen |= 1 << tile;
        tiles.push(tile.to_string());
    }
    let rows = cells.split('/').count();
    let is_even =
        cells.split('/').all(|row| row.bytes().filter(|&b| !is_separator(b)).count() * rows == 16);
    (seen == 0xffff && is_even)
        .then(|| tiles.chunks(16 / rows).map(|row| row.join(" ")).collect::<Vec<_>>().join("/"))
}
