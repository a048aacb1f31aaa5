//! Telling boards from what surrounds them: comments, borders, titles and labels.

use super::respell::as_numbers;
use super::row::words;
use super::token::{Token, digits};

pub(super) const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];
/// What a spreadsheet writes in a broken cell. It must not pass for a comment.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// `text` up to its comment, if it has one.
pub(super) fn without_comment<'a>(text: &'a str, blank: Option<&str>) -> &'a str {
    let is_cell = |rest: &str| {
        SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error))
            || blank.is_some_and(|blank| rest.starts_with(blank))
    };
    let hash = text.find('#').filter(|&at| !is_cell(&text[at..]));
    let text = &text[..hash.unwrap_or(text.len())];
    let is_remark =
        |rest: &str| rest.trim_start().starts_with(|c: char| c.is_alphabetic() && c != 'x');
    &text[..text.find("//").filter(|&at| is_remark(&text[at + 2..])).unwrap_or(text.len())]
}

/// Whether the line is only a border, a rule, a Markdown fence or Excel's `sep=,`.
pub(super) fn is_decoration(text: &str) -> bool {
    let text = text.trim();
    let is_stroke = |c: char| "-=_~".contains(c) || ('─'..='╿').contains(&c);
    let is_rule = text.chars().all(|c| is_stroke(c) || "+|: \t".contains(c))
        && (text.contains(|c: char| c == '+' || !c.is_ascii())
            || ["---", "===", "~~~", "-|-", "-|"].iter().any(|rule| text.contains(rule))
            || text.starts_with("____"));
    is_rule || text.starts_with("```") || (text.len() <= 5 && text.starts_with("sep="))
}

/// Whether the line is words for a person. One that might be a mistyped board is not.
pub(super) fn is_text(text: &str, blank: Option<&str>) -> bool {
    let opens_list = text.rfind(['[', '(', '{']).is_some_and(|at| {
        let rest = &text[at + 1..];
        rest.trim().is_empty() || rest.trim_start().starts_with(['"', '\''])
    });
    // `array([[1],` has as many words as cells, but no title has such brackets.
    if opens_list || text.contains("([[") || text.trim_start().starts_with(['[', '{']) {
        return false;
    }
    if is_numbered_columns(text, blank) {
        return true;
    }
    let (mut cells, mut others, mut run, mut has_word) = (0, 0, 0, false);
    for word in text.split(BRACKETS).flat_map(words) {
        let digit_count = word.bytes().filter(u8::is_ascii_digit).count();
        let letters = word.chars().filter(|&c| c.is_alphabetic() && !"xX".contains(c));
        // One Chinese or Japanese character is a word, as three Latin letters are.
        let weight: usize = letters.map(char::len_utf8).sum();
        if Token::read(word, blank) == Token::Unknown {
            (others, run) = (others + 1, 0);
        } else {
            (cells, run) = (cells + 1, run + 1);
        }
        has_word |= run == 0 && (weight >= 3 || (weight > 0 && digit_count == 0 && cells == 0));
        let is_digit_run = digit_count >= 6 && word.len() <= digit_count + 1 && !word.contains('.');
        if run >= 3 || is_digit_run {
            return false;
        }
    }
    has_word && cells <= others && (cells == 0 || has_long_word(text))
}

/// Whether the line names columns as a spreadsheet's header does: `t1,t2,t3` or `c0 c1 c2`.
fn is_numbered_columns(text: &str, blank: Option<&str>) -> bool {
    fn stem(word: &str) -> Option<&str> {
        let stem = word.trim_matches('"').trim_end_matches(|c: char| c.is_ascii_digit());
        stem.starts_with(char::is_alphabetic).then_some(stem)
    }
    let mut names = words(text).peekable();
    let Some(first) = names.peek().copied().and_then(stem) else { return false };
    let is_name = |word| stem(word) == Some(first) && Token::read(word, blank) == Token::Unknown;
    words(text).nth(1).is_some() && names.all(is_name)
}

fn has_long_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() >= 3)
}

/// The length of a label such as `board =` or `Scramble:`, if the line has one before its cells.
pub(super) fn label_length(text: &str, blank: Option<&str>) -> usize {
    if !text.trim_start().starts_with(|c: char| c.is_alphabetic() && !"xX".contains(c)) {
        return text.strip_prefix("x =").map_or(0, |_| 3);
    }
    let ends = text.match_indices(['=', ':']).map(|(at, _)| at + 1);
    let ends = ends.map(|end| end + constructor_length(&text[end..]));
    let is_board = |&end: &usize| {
        let rest = text[end..].trim_start();
        let callee = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.');
        let is_list = callee.starts_with(['[', '(', '{']);
        let is_long = words(rest).nth(1).is_some() || rest.trim_end().len() == 9;
        is_list
            || as_numbers(rest).is_some()
            || (is_long && words(rest).all(|word| Token::read(word, blank) != Token::Unknown))
    };
    // `Input: board = [...]` has two.
    ends.take(2).find(is_board).unwrap_or(0)
}

/// The length of the `new int[][]` with which Java and C# begin an array, if `text` has it.
fn constructor_length(text: &str) -> usize {
    let before = text.split('{').next().unwrap_or(text);
    let is_constructor = before.trim_start().starts_with("new") && before.trim_end().ends_with(']');
    if is_constructor && before.len() < text.len() { before.len() } else { 0 }
}

/// `[1][2][3]` with bars in place of its brackets, if each pair holds one cell at most.
pub(super) fn boxes_as_bars(text: &str) -> Option<String> {
    let inside = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    let is_cell = |part: &str| {
        let cell = part.trim_start().strip_prefix('[').unwrap_or(part).trim();
        cell.len() <= 1 || digits(cell).is_some() || cell == "__"
    };
    // Boxes do not nest: `[[1] [0]]` is a list of two rows.
    let is_nested = inside.trim_start().starts_with('[');
    let is_boxes = !is_nested && inside.contains(']') && inside.split(']').all(is_cell);
    is_boxes.then(|| text.trim_end().replace('[', "|").replace(']', " ") + "|")
}
