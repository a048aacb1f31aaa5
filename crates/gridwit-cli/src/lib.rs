//! The `gridwit` command, as a library so that the Python package can install it too.
//!
//! Only the command is kept stable between releases. Programs should use the `gridwit` crate.

mod blocks;
mod duel;
mod frame;
mod histogram;
mod manual;
mod moves;
mod picture;
mod serve;
mod stones;
mod tiles;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

#[doc(hidden)]
pub use frame::Allocator;
use frame::{Console, Outcome};

/// Exact answers for games on a grid.
#[derive(Parser)]
#[command(name = "gridwit", bin_name = "gridwit", version)]
#[command(after_help = "\
An INPUT is a board typed inline, a file, or - for standard input, which is read if there is none.

Exit status:
  0  every board was answered; \"unsolvable\" is an answer
  1  a check failed, or a limit ran out before a proof that was required
  2  bad input or usage

Environment:
  GRIDWIT_CACHE  the folder for tables, by default in the platform's cache folder
  NO_COLOR       turns colour off

Examples:
  gridwit tiles solve '4 1 2/5 0 3'
  gridwit blocks solve BAAC/BAAC/DEEF/DGHF/I..J
  gridwit stones solve '#.#/.../#.#' --cells")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Sliding puzzles: shortest solutions, hints and scrambles
    #[command(subcommand)]
    Tiles(tiles::Command),
    /// Sliding blocks: Klotski, Rush Hour, and tiles with walls or several blanks
    #[command(subcommand)]
    Blocks(blocks::Command),
    /// The stone game: winning cells, proofs and perfect play
    #[command(subcommand)]
    Stones(stones::Command),
    /// The two-player sliding game
    #[command(subcommand)]
    Duel(duel::Command),
    /// The tables that speed up tile searches: list, build, verify or clear them
    Tables(tiles::tables::Manage),
    /// Serve the web page, on which to play, solve and watch
    Serve(serve::Serve),
    /// Print a script that completes this command in a shell
    Completions(manual::Completions),
    /// Print the manual page
    Man(manual::Manual),
}

impl Command {
    fn run(self, console: &Console) -> Outcome {
        match self {
            Self::Tiles(command) => command.run(console),
            Self::Blocks(command) => command.run(console),
            Self::Stones(command) => command.run(console),
            Self::Duel(command) => command.run(console),
            Self::Tables(command) => command.run(console),
            Self::Serve(command) => command.run(console),
            Self::Completions(command) => command.run(console, Arguments::command()),
            Self::Man(command) => command.run(console, Arguments::command()),
        }
    }
}

/// Runs the command with these arguments, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let _guard = frame::LimitGuard::new();
    match frame::parse_arguments::<Arguments>(arguments) {
        Ok(arguments) => {
            let console = Console::new();
            let outcome = arguments.command.run(&console);
            console.finish(outcome)
        }
        Err(status) => status,
    }
}

#[cfg(test)]
mod tests {
    use clap::{Arg, Command, CommandFactory};

    fn describe(argument: &Arg) -> String {
        let longs =
            argument.get_long().into_iter().chain(argument.get_all_aliases().unwrap_or_default());
        let mut words: Vec<_> = longs.map(|long| format!("--{long}")).collect();
        words.extend(argument.get_short().map(|short| format!("-{short}")));
        if argument.get_action().takes_values() {
            let choices: Vec<_> = argument
                .get_possible_values()
                .iter()
                .map(|value| value.get_name().to_owned())
                .collect();
            let name = argument.get_value_names().unwrap_or_default().join(" ");
            words.push(if choices.is_empty() { name } else { choices.join("|") });
            words.extend(
                argument.get_default_values().iter().map(|value| format!("= {}", value.display())),
            );
        }
        words.extend(argument.is_required_set().then(|| "(required)".to_owned()));
        words.join(" ")
    }

    fn list(command: &Command, lines: &mut Vec<String>) {
        let name = command.get_bin_name().unwrap();
        lines.extend(
            command.get_arguments().map(|argument| format!("{name} {}\n", describe(argument))),
        );
        command.get_subcommands().for_each(|command| list(command, lines));
    }

    #[test]
    fn the_flags_are_as_released() {
        let mut command = super::Arguments::command().disable_help_subcommand(true);
        command.build();
        let mut lines = Vec::new();
        list(&command, &mut lines);
        lines.sort();
        expect_test::expect_file!["../../../api/flags.txt"].assert_eq(&lines.concat());
    }
}
