//! The flags that give someone's moves.

use std::io::Read;
use std::path::PathBuf;

use clap::Args;
use gridwit::Lines;
use gridwit::tiles::{Letters, Moves};
use gridwit_service::tiles::{Attempt, Instance};

use crate::frame::{Console, DatasetArgs, Failure, Outcome, Source};

/// Several times the letters that the largest board needs.
const LARGEST_FILE: u64 = 1 << 28;

#[derive(Args)]
#[group(id = "solution", multiple = false)]
pub(crate) struct MovesArgs {
    /// Letters (RDLLU or RDL2U), words, arrows, the numbers of the tiles slid, or a PDDL plan
    #[arg(long)]
    moves: Option<String>,
    /// A file that holds the moves, or - for standard input
    #[arg(long, value_name = "PATH")]
    moves_file: Option<PathBuf>,
}

/// The text of the moves, and what messages call it.
pub(crate) struct MovesText {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl MovesArgs {
    pub(crate) fn is_given(&self) -> bool {
        self.moves.is_some() || self.moves_file.is_some()
    }

    /// Refuses moves that a column gives too.
    pub(crate) fn check_apart_from(&self, dataset: &DatasetArgs) -> Outcome {
        match self.is_given() && dataset.moves_column.is_some() {
            true => {
                Err(Failure::usage("--moves-column cannot be used with --moves or --moves-file"))
            }
            false => Ok(()),
        }
    }

    /// The file of moves, if they are in one.
    pub(crate) fn source(&self) -> Option<Source> {
        self.moves_file.as_ref().map(Source::file)
    }

    /// Reads the moves for the boards of `boards`.
    pub(crate) fn read(&self, console: &Console, boards: &Source) -> Result<MovesText, Failure> {
        let Some(source) = self.source() else {
            let text = self.moves.clone().unwrap_or_default();
            return Ok(MovesText { name: "--moves".into(), text });
        };
        boards.check_apart_from(&source)?;
        let unreadable = |cause| Failure::usage(format!("cannot read {}: {cause}", source.name()));
        let (decoded, mut bytes) = (Lines::new(source.open(console)?, usize::MAX), Vec::new());
        match decoded.take(LARGEST_FILE).read_to_end(&mut bytes) {
            Ok(length) if length as u64 == LARGEST_FILE => {
                Err(unreadable("it is too large".into()))
            }
            Ok(_) => {
                let text = String::from_utf8_lossy(&bytes).into_owned();
                Ok(MovesText { name: source.name().into(), text })
            }
            Err(error) => Err(unreadable(error.to_string())),
        }
    }
}

impl MovesText {
    /// The moves, unless any cannot be read or is a plan's illegal action.
    pub(crate) fn whole(&self, instance: &Instance, letters: Letters) -> Result<Moves, Failure> {
        match Attempt::read(&self.text, instance, letters) {
            Attempt { fault: Some(fault), .. } => {
                Err(Failure::unreadable(&self.name, fault.error().clone()))
            }
            Attempt { moves, .. } => Ok(moves),
        }
    }
}

/// For a board that came with no moves, when no flag gives any.
pub(crate) fn missing() -> Failure {
    Failure::usage("there are no moves: give --moves, --moves-file or --moves-column")
}
