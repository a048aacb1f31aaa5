//! The inputs that a subcommand is given.

use std::ffi::OsString;
use std::path::Path;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use gridwit::Entry;

use super::source::Kind;
use super::{Console, Failure, Outcome, Reader, Source};

/// `[INPUT]...`, `--board` and `--file`, in the order in which they were typed.
pub(crate) struct Inputs(Vec<(Given, OsString)>);

#[derive(Clone, Copy)]
enum Given {
    Either,
    Board,
    File,
}

const ARGUMENTS: [(&str, Given); 3] =
    [("input", Given::Either), ("board", Given::Board), ("file", Given::File)];

impl Inputs {
    /// Opens each input in turn for `answer`. One that cannot be opened is reported, and the rest
    /// go on. `is_board` says whether text reads as a board of the game at hand.
    pub(crate) fn for_each(
        &self,
        console: &Console,
        is_board: impl Fn(&str) -> bool,
        mut answer: impl FnMut(&Source, Reader) -> Outcome,
    ) -> Outcome {
        let is_lone_number = |(_, text): &(Given, OsString)| {
            let is_piece =
                |text: &str| text.parse::<u16>().is_ok() && (text.len() <= 2 || !is_board(text));
            text.to_str().is_some_and(is_piece) && !Path::new(text).is_file()
        };
        if self.0.iter().filter(|input| is_lone_number(input)).count() > 1 {
            return Err(Failure::usage(
                "each argument is an INPUT: put a board with spaces in quotes",
            ));
        }
        for source in self.sources(is_board) {
            if console.control().is_cancelled() {
                return Err(Failure::failed("stopped before every input was read"));
            }
            match source.and_then(|source| Ok((source.open(console)?, source))) {
                Ok((reader, source)) => answer(&source, reader)?,
                Err(failure) => console.report(&failure),
            }
        }
        Ok(())
    }

    /// Gives each board that `read` finds to `answer`, with its line, one after another. A board
    /// that fails is reported, as a record too with `json`, and the rest go on.
    pub(crate) fn for_each_board<T, E: Iterator<Item = Entry<T>>>(
        &self,
        console: &Console,
        json: bool,
        is_board: impl Fn(&str) -> bool,
        read: impl Fn(Reader) -> E,
        mut answer: impl FnMut(&Source, usize, T) -> Outcome,
    ) -> Outcome {
        self.for_each(console, is_board, |source, input| {
            for entry in console.until_stopped(read(input)) {
                let (line, outcome) = match entry {
                    Entry::Board { line, board } => (line, answer(source, line, board)),
                    Entry::Fault { line, error } => (line, Err(source.fault(error))),
                    Entry::Note(note) => {
                        source.note(console, &note);
                        continue;
                    }
                    Entry::Doubt(doubt) => {
                        source.doubt(console, doubt);
                        continue;
                    }
                    _ => continue,
                };
                if let Err(failure) = outcome {
                    console.reject(source, line, failure, json)?;
                }
            }
            Ok(())
        })
    }

    /// Whether none was named, so that standard input would be read.
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The input of a subcommand that takes just one.
    pub(crate) fn single(&self, is_board: impl Fn(&str) -> bool) -> Result<Source, Failure> {
        match <[_; 1]>::try_from(self.sources(is_board)) {
            Ok([source]) => source,
            Err(sources) => Err(Failure::usage(format!(
                "one INPUT is needed, not {}; put a board with spaces in quotes",
                sources.len()
            ))),
        }
    }

    fn sources(&self, is_board: impl Fn(&str) -> bool) -> Vec<Result<Source, Failure>> {
        if self.0.is_empty() {
            return vec![Ok(Source::new(Kind::Standard))];
        }
        let resolve = |(given, text): &(Given, OsString)| {
            let source = match given {
                Given::Board => Source::new(Kind::Inline(text.to_string_lossy().into_owned())),
                Given::File => Source::file(text),
                Given::Either => Source::resolve(text, "--board or --file", &is_board)?,
            };
            Ok(source.among(self.0.len()))
        };
        self.0.iter().map(resolve).collect()
    }
}

// By hand, since the derive macro forgets the order between different arguments.
impl Args for Inputs {
    fn augment_args(command: Command) -> Command {
        let [input, board, file] = ARGUMENTS.map(|(name, _)| {
            Arg::new(name).action(ArgAction::Append).value_parser(value_parser!(OsString))
        });
        command.args([
            input
                .value_name("INPUT")
                .value_hint(clap::ValueHint::FilePath)
                .help("A board typed inline, a file, or - [default: standard input]"),
            board
                .long("board")
                .value_name("TEXT")
                .allow_hyphen_values(true)
                .help("A board typed inline, even if a file has that name"),
            file.long("file")
                .value_name("PATH")
                .value_hint(clap::ValueHint::FilePath)
                .help("A file, even if its name reads as a board"),
        ])
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Inputs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut inputs = Vec::new();
        for (name, given) in ARGUMENTS {
            let places = matches.indices_of(name).into_iter().flatten();
            let texts = matches.get_many::<OsString>(name).into_iter().flatten();
            inputs.extend(places.zip(texts.map(|text| (given, text.clone()))));
        }
        inputs.sort_by_key(|(place, _)| *place);
        Ok(Self(inputs.into_iter().map(|(_, input)| input).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|inputs| *self = inputs)
    }
}
