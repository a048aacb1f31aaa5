//! The flags of every subcommand that reads a table of boards.

use clap::Args;
use gridwit_service::dataset::{Columns, CsvColumns, Spec};

use super::{Console, Printer};

/// Flatten it last: its heading holds for the flags after it. The subcommand must have `--json`.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Tables of boards")]
pub(crate) struct DatasetArgs {
    /// Where the board is: a header's name, a JSON key, a position from 1, or a range such as 2-17
    #[arg(long, value_name = "SPEC")]
    column: Option<Spec>,
    /// Where each record's own goal is
    #[arg(long, value_name = "SPEC")]
    goal_column: Option<Spec>,
    /// Where each record's own moves are
    #[arg(long, value_name = "SPEC")]
    pub(crate) moves_column: Option<Spec>,
    /// The first line holds names, even if they are numbers
    #[arg(long)]
    header: bool,
    /// Boards come as start, goal, start, goal
    #[arg(long, conflicts_with = "goal_column")]
    pairs: bool,
    /// Print CSV: the input's columns, then the answer's
    #[arg(long, conflicts_with = "json")]
    pub(crate) csv: bool,
}

impl DatasetArgs {
    pub(crate) fn columns(&self) -> Columns {
        let Self { column, goal_column, moves_column, header, pairs, .. } = self.clone();
        Columns { board: column, goal: goal_column, moves: moves_column, header, pairs }
    }

    /// The printer of text, of `json`, or of CSV with these `columns`.
    pub(crate) fn printer<'a>(
        &self,
        console: &'a Console,
        json: bool,
        columns: CsvColumns,
    ) -> Printer<'a> {
        if self.csv { Printer::csv(console, columns) } else { Printer::new(console, json) }
    }
}
