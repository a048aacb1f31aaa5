//! Flags that several `stones` subcommands take.

use clap::Args;
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use gridwit::stones::{FirstStep, Grid, Neighbours, Solver};
use gridwit::{Cell, Entry};
use gridwit_service::stones::Options;

use crate::frame::{Console, Failure, Inputs, Outcome, Single, Source, Threads};

/// Where the grids are, how to read them, and the rules.
#[derive(Args)]
pub(super) struct GridArgs {
    #[command(flatten)]
    inputs: Inputs,
    /// The free cells' characters, where the grid does not show them; all others are walls
    #[arg(long, value_name = "CHARS", value_parser = NonEmptyStringValueParser::new())]
    #[arg(allow_hyphen_values = true)]
    free: Option<String>,
    /// The first line holds the names of the columns, even if they are numbers
    #[arg(long)]
    header: bool,
    /// Who moves after the first stone is placed [default: opponent]
    #[arg(long, value_name = "WHO")]
    #[arg(value_parser = PossibleValuesParser::new(["opponent", "placer"]).try_map(|who| who.parse::<FirstStep>()))]
    first_step: Option<FirstStep>,
    /// 4: across sides; 6: also up-right and down-left, as on a Hex board; 8: a king's moves [default: 4]
    #[arg(long, alias = "neighbors", value_name = "N")]
    #[arg(value_parser = PossibleValuesParser::new(["4", "6", "8"]).try_map(|count| count.parse::<Neighbours>()))]
    pub(super) neighbours: Option<Neighbours>,
}

impl GridArgs {
    /// Gives each grid to `answer`, with its line. A grid that fails is reported, as a record too
    /// with `json`, and the rest go on.
    pub(super) fn for_each(
        &self,
        console: &Console,
        json: bool,
        answer: impl FnMut(&Source, usize, Grid) -> Outcome,
    ) -> Outcome {
        let read = |input| self.options().read(input);
        self.inputs.for_each_board(console, json, |text| self.is_grid(text), read, answer)
    }

    /// The same for grids that each hold `mark`, where the first stone is. `answer` is told each
    /// grid's number, from 1; bad grids count too.
    pub(super) fn for_each_with_start(
        &self,
        console: &Console,
        mark: char,
        mut answer: impl FnMut(usize, (Grid, Cell)) -> Outcome,
    ) -> Outcome {
        let count = &std::cell::Cell::new(0);
        let tally = |entry: &_| {
            count.update(|n| n + usize::from(!matches!(entry, Entry::Note(_) | Entry::Doubt(_))))
        };
        let read = |input| self.options().read_with_start(input, mark).inspect(tally);
        let answer = |_: &Source, _, grid| answer(count.get(), grid);
        self.inputs.for_each_board(console, false, |text| self.is_grid(text), read, answer)
    }

    /// The grid of a subcommand that takes just one.
    pub(super) fn single(&self, console: &Console) -> Result<Single<Grid>, Failure> {
        self.source()?.read_single(console, |input| self.options().read(input))
    }

    pub(super) fn source(&self) -> Result<Source, Failure> {
        self.inputs.single(|text| self.is_grid(text))
    }

    pub(super) fn options(&self) -> Options {
        Options {
            free: self.free.clone(),
            header: self.header,
            neighbours: self.neighbours,
            first_step: self.first_step,
        }
    }

    pub(super) fn solver(&self, console: &Console, threads: Threads) -> Solver {
        self.options().solver(&threads.watched(console))
    }

    fn is_grid(&self, text: &str) -> bool {
        // With --free any text reads as a grid, so a name is told by its letters.
        let is_name_letter = |letter: char| {
            letter.is_alphabetic()
                && !"xX".contains(letter)
                && self.free.as_ref().is_some_and(|free| !free.contains(letter))
        };
        let is_clean = |entry| matches!(entry, Entry::Board { .. } | Entry::Doubt(_));
        !text.contains(is_name_letter) && self.options().read(text.as_bytes()).all(is_clean)
    }
}
