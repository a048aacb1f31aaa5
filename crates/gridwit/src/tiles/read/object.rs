//! A board in a JSON object or a Python dictionary, such as the records that gridwit prints.

use super::fragment::Fragment;
use super::options::ReadOptions;
use super::passage::TextPlace;
use super::prose::BRACKETS;
use super::row::{split_rows, words};
use super::size::side;

/// Where the string that opens at `at` ends, or the end of `bytes` if it never does.
pub(super) fn string_end(bytes: &[u8], at: usize) -> usize {
    let mut end = at + 1;
    while let Some(&byte) = bytes.get(end) {
        end += if byte == b'\\' { 2 } else { 1 };
        if byte == bytes[at] {
            break;
        }
    }
    end.min(bytes.len())
}

/// Reads the text between an object's braces. `read_list` reads a field that is in brackets.
pub(super) fn read(
    inside: &TextPlace,
    options: &ReadOptions,
    read_list: impl Fn(&TextPlace, &mut Vec<Fragment>),
    fragments: &mut Vec<Fragment>,
) {
    let line = inside.line();
    let Some(value) = ["tiles", "board"].into_iter().find_map(|name| field(inside, name)) else {
        fragments
            .push(Fragment::fault(inside.error("this object has no `tiles` or `board` field")));
        return;
    };
    let number =
        |name| field(inside, name).and_then(|value| Some((side(value.text().trim())?, value)));
    let stated = number("rows").zip(number("columns").or_else(|| number("cols")));
    // These may be of something else, such as a picture.
    let fits = |&((rows, _), (columns, _)): &((usize, _), (usize, _))| {
        rows.checked_mul(columns) == Some(cells(&value))
    };
    let stated = stated.or_else(|| number("height").zip(number("width")).filter(fits));
    let goal = || ["goal", "goal_state", "target"].into_iter().find_map(|name| field(inside, name));
    let stated = stated.map(|((rows, place), (columns, _))| ([rows, columns], place));
    let mut found = Vec::new();
    if value.text().contains(['{', '}']) {
        found.push(Fragment::fault(value.error("a list of tiles is needed here, not an object")));
    } else if value.text().contains(['[', '(']) {
        read_list(&value, &mut found);
    } else {
        found.push(match split_rows(&value, options.blank_word()) {
            Ok(rows) if rows.is_empty() => Fragment::fault(value.error("there are no tiles here")),
            Ok(rows) => Fragment::of_rows(rows),
            Err(error) => Fragment::fault(error),
        });
    }
    for fragment in found {
        let mut fragment = fragment.complete(stated.clone());
        match &mut fragment {
            Fragment::Whole(draft) => (draft.line, draft.goal) = (line, goal()),
            Fragment::Fault(began, _) => *began = line,
            Fragment::Row(_) | Fragment::Text(_) | Fragment::Label(_) => {}
        }
        fragments.push(fragment);
    }
}

/// How many cells `value` has, if it is a flat list.
fn cells(value: &TextPlace) -> usize {
    let words: Vec<_> = value.text().split(BRACKETS).flat_map(words).collect();
    if let [run] = words[..] { run.len() } else { words.len() }
}

/// The value of the field called `name`.
fn field(inside: &TextPlace, name: &str) -> Option<TextPlace> {
    let text = &inside.passage.text;
    let bytes = &text.as_bytes()[..inside.span.end];
    let (mut at, mut depth) = (inside.span.start, 0_usize);
    let (mut key_start, mut value_start) = (at, None);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' | b'\'' => at = string_end(bytes, at) - 1,
            b'[' | b'(' | b'{' => depth += 1,
            b']' | b')' | b'}' => depth = depth.saturating_sub(1),
            b':' if depth == 0 && value_start.is_none() => {
                let key = text[key_start..at].trim().trim_matches(['"', '\'']);
                value_start = (key == name).then_some(at + 1);
                key_start = at;
            }
            b',' if depth == 0 && value_start.is_some() => break,
            b',' if depth == 0 => key_start = at + 1,
            _ => {}
        }
        at += 1;
    }
    Some(inside.at(value_start?..at))
}
