//! The sentence that says what became of someone's moves.

use gridwit::tiles::{Check, Letters, Metric, Moves};
use gridwit_service::tiles::Options;

use super::report;

pub(super) fn verdict(check: &Check, moves: &Moves, options: &Options) -> String {
    let Options { metric, letters, .. } = *options;
    if let Some(number) = check.illegal_move() {
        let letter: String =
            moves.directions(letters).skip(number - 1).take(1).map(|way| way.letter()).collect();
        let why = match letters {
            Letters::Blank => "the blank would leave the board",
            _ => "no tile can slide that way",
        };
        let unit = if metric == Metric::Multi { "Slide" } else { "Move" };
        return format!("{unit} {number}, {letter}, is illegal: {why}.");
    }
    if !check.solves() {
        return "Not solved.".into();
    }
    let better = check.best().and_then(|best| best.length()).filter(|&most| most < check.length());
    let comparison = match (check.shortest().zip(check.excess()), check.lower_bound(), better) {
        (Some((_, 0)), ..) => ", proven shortest".into(),
        (Some((shortest, excess)), ..) => {
            format!(", {excess} more than the shortest solution, which has {shortest}")
        }
        (None, Some(least), Some(most)) => {
            format!(", not shortest: the shortest has {least} to {most}")
        }
        (None, Some(least), None) if check.is_optimal() == Some(false) => {
            format!(", not shortest: the shortest has at least {least}")
        }
        (None, Some(least), None) => {
            format!(", not proven shortest: the shortest has at least {least}")
        }
        (None, None, _) => String::new(),
    };
    format!("Solved in {}{comparison}.", report::count(check.length(), metric))
}
