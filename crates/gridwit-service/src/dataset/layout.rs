//! Which of a record's fields hold what. Records with the same names share one layout.

use std::collections::HashSet;

use gridwit::{Cure, ReadError};

use super::columns::{Columns, Spec};

/// The names of a board's column, the stronger first.
const BOARD_NAMES: [&str; 2] = ["tiles", "board"];
/// The names of the columns that give a board's rows, and its columns.
const SIDE_NAMES: [&[&str]; 2] = [&["rows", "height"], &["columns", "cols", "width"]];
/// How many names a message lists.
const MOST_LISTED: usize = 12;

/// Where a table's names come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Naming {
    Header,
    Keys,
    Positions,
}

/// The indices of some fields, or why the record lacks them. The fault has no place yet.
pub(super) type Selection = Result<Vec<usize>, ReadError>;

#[derive(Debug)]
pub(super) struct Layout {
    /// As the input wrote them. A column without one has the empty name.
    pub(super) names: Vec<String>,
    /// The names made distinct: a position stands in for one that is empty or repeated.
    pub(super) keys: Vec<String>,
    pub(super) board: Selection,
    /// Nothing named the board, so it is every column that has no other use.
    pub(super) board_is_rest: bool,
    pub(super) goal: Option<Selection>,
    pub(super) moves: Option<Selection>,
    pub(super) sides: [Option<usize>; 2],
    /// The fields that have no use, and are only carried along.
    pub(super) others: Vec<usize>,
}

impl Layout {
    pub(super) fn new(names: Vec<String>, naming: Naming, columns: &Columns) -> Self {
        let select = |spec: &Option<Spec>, option| {
            spec.as_ref().map(|spec| select(&names, naming, spec, option))
        };
        let goal = select(&columns.goal, "goal_column");
        let moves = select(&columns.moves, "moves_column");
        let mut is_used = vec![false; names.len()];
        let chosen = select(&columns.board, "column");
        for &index in [&chosen, &goal, &moves].into_iter().flatten().flatten().flatten() {
            is_used[index] = true;
        }
        let unused = |wanted: &[&str]| {
            wanted.iter().find_map(|name| find(&names, name).filter(|&index| !is_used[index]))
        };
        let sides = SIDE_NAMES.map(unused);
        let is_exact = |&index: &usize| BOARD_NAMES.contains(&&*names[index]);
        let exact = BOARD_NAMES.iter().find_map(|name| unused(&[name]).filter(is_exact));
        let named = chosen.or_else(|| exact.or(unused(&BOARD_NAMES)).map(|index| Ok(vec![index])));
        sides.iter().flatten().for_each(|&index| is_used[index] = true);
        let board_is_rest = named.is_none() && naming != Naming::Keys;
        let board = named.unwrap_or_else(|| {
            let is_unnamed = |index: usize| naming == Naming::Header && names[index].is_empty();
            let is_tile = |&i: &usize| !is_used[i] && !is_id(&names[i]) && !is_unnamed(i);
            let rest: Vec<_> = (0..names.len()).filter(is_tile).collect();
            match board_is_rest && !rest.is_empty() {
                true => Ok(rest),
                false => Err(missing(&names, naming, "`tiles` or `board`", "column")),
            }
        });
        board.iter().flatten().for_each(|&index| is_used[index] = true);
        let others = (0..names.len()).filter(|&index| !is_used[index]).collect();
        Self { keys: keys(&names), names, board, board_is_rest, goal, moves, sides, others }
    }

    /// The first thing that the caller asked for and the records lack.
    pub(super) fn fault(&self) -> Option<&ReadError> {
        let selections = [Some(&self.board), self.goal.as_ref(), self.moves.as_ref()];
        selections.into_iter().flatten().find_map(|selection| selection.as_ref().err())
    }
}

/// Whether a header with these names shows, with no option, that a table follows.
pub(super) fn announces_table(names: &[String]) -> bool {
    BOARD_NAMES.iter().chain(&["id"]).any(|name| find(names, name).is_some())
}

/// The column called `name`: exactly so, or else but for case, padding, and what parts its words.
pub(super) fn find(names: &[String], name: &str) -> Option<usize> {
    let exact = names.iter().position(|found| found == name);
    exact.or_else(|| names.iter().position(|found| plain(found).eq(plain(name))))
}

fn plain(name: &str) -> impl Iterator<Item = char> {
    let spaced = |c| if matches!(c, '_' | '-') { ' ' } else { c };
    name.trim().chars().flat_map(char::to_lowercase).map(spaced)
}

fn is_id(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case("id")
}

fn select(names: &[String], naming: Naming, spec: &Spec, option: &'static str) -> Selection {
    let found = match *spec {
        Spec::Name(ref name) => find(names, name).map(|index| vec![index]),
        Spec::Positions(first, last) => {
            let range = first - 1..last.unwrap_or(names.len());
            let is_tile = |&index: &usize| last == Some(first) || !is_id(&names[index]);
            (range.end <= names.len()).then(|| range.filter(is_tile).collect())
        }
    };
    found.filter(|found| !found.is_empty()).ok_or_else(|| missing(names, naming, spec, option))
}

fn missing(
    names: &[String],
    naming: Naming,
    wanted: impl std::fmt::Display,
    option: &'static str,
) -> ReadError {
    let listed = names.iter().take(MOST_LISTED).map(|name| format!("`{name:.40}`"));
    let more = if names.len() > MOST_LISTED { ", ..." } else { "" };
    let listed = listed.collect::<Vec<_>>().join(", ") + more;
    let lack = match naming {
        Naming::Keys if names.is_empty() => "this object is empty".into(),
        Naming::Keys => format!("this object has no {wanted} field, only {listed}"),
        Naming::Header => format!("there is no column {wanted}, only {listed}"),
        Naming::Positions => format!("there is no column {wanted}: this line has {}", names.len()),
    };
    let what = option.strip_suffix("_column").unwrap_or("board");
    ReadError::at_line(1, format!("{lack}; say where to find the {what}"))
        .with_cure(Cure::new(option))
}

fn keys(names: &[String]) -> Vec<String> {
    let mut taken = HashSet::new();
    let key = |(name, position): (&String, usize)| {
        let mut key = if name.is_empty() { position.to_string() } else { name.clone() };
        while !taken.insert(key.clone()) {
            key = format!("{key}_{position}");
        }
        key
    };
    names.iter().zip(1..).map(key).collect()
}
