//! Why a command stops, and the exit status that says so.

use std::fmt::Display;
use std::io;

use gridwit::{ReadError, blocks, stones, tiles};
use gridwit_service::{Error, Kind};

/// How a subcommand ends.
pub(crate) type Outcome = Result<(), Failure>;

/// An exit status. Of several, the highest is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    /// Every board was answered.
    Answered = 0,
    /// A check failed, or a limit ran out before a proof that was required.
    Failed = 1,
    /// Bad input or usage.
    BadInput = 2,
}

/// Why a command, or one board of a batch, has no answer.
#[derive(Debug)]
pub(crate) enum Failure {
    /// A cause in words.
    Message(Status, String),
    /// A fault at a place in text, and the name of that text: a file's, or a flag's.
    Unreadable(String, ReadError),
    /// Standard output could not be written.
    Output(io::Error),
}

impl Failure {
    /// Bad input or usage: status 2.
    pub(crate) fn usage(message: impl Display) -> Self {
        Self::Message(Status::BadInput, message.to_string())
    }

    /// A failed check, or a proof that was not reached: status 1.
    pub(crate) fn failed(message: impl Display) -> Self {
        Self::Message(Status::Failed, message.to_string())
    }

    /// A fault in the text called `name`, to be shown with a marker: status 2.
    pub(crate) fn unreadable(name: impl Display, error: ReadError) -> Self {
        Self::Unreadable(name.to_string(), error)
    }

    pub(super) fn status(&self) -> Status {
        match self {
            Self::Message(status, _) => *status,
            Self::Unreadable(..) | Self::Output(_) => Status::BadInput,
        }
    }

    /// The cause on one line.
    pub(super) fn message(&self) -> String {
        match self {
            Self::Message(_, message) => message.clone(),
            Self::Unreadable(_, error) => Error::from(error.clone()).message(flag),
            Self::Output(error) => format!("cannot write to standard output: {error}"),
        }
    }
}

/// For `?` on writes to standard output. Any other I/O error needs a message that names its file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = if error.kind() == Kind::Input { Status::BadInput } else { Status::Failed };
        Self::Message(status, error.message(flag))
    }
}

macro_rules! from_library {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Error::from(error).into()
            }
        }
    )*};
}
from_library!(
    blocks::Error,
    tiles::Error,
    tiles::PhotoError,
    tiles::TableError,
    stones::Error,
    stones::CertificateError
);

/// An option as it is typed: `--size`, or `--size 2x3`. The game `blocks` is a subcommand.
pub(super) fn flag(option: &str, value: Option<&str>) -> String {
    let flag = format!("--{}", option.replace('_', "-"));
    match value {
        Some("blocks") if option == "game" => "`gridwit blocks`".into(),
        Some(value) if value.contains([' ', '#']) => format!("{flag} '{value}'"),
        Some(value) => format!("{flag} {value}"),
        None => flag,
    }
}
