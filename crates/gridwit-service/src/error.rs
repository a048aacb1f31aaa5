//! Why a request has no record: a kind, a cause, and perhaps a place and a cure.

use std::fmt::{self, Display};

use gridwit::stones::CertificateError;
use gridwit::tiles::TableError;
use gridwit::{Cure, ReadError, ShapeError, blocks, stones, tiles};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// What a front turns into its exit status, HTTP status or class of exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The request is at fault.
    Input,
    /// The work was cancelled, or reached a limit, before there was an answer.
    Stopped,
    /// There is too little memory.
    Memory,
    /// The folder of tables cannot be read or written.
    Storage,
    /// gridwit is at fault.
    Internal,
}

/// Why a request has no record. It prints and serialises with options named as JSON fields.
#[derive(Clone, Debug)]
pub struct Error {
    kind: Kind,
    cause: String,
    field: Option<&'static str>,
    place: Option<ReadError>,
    cure: Option<Cure>,
}

impl Error {
    /// An error with neither a place nor a cure.
    pub fn new(kind: Kind, cause: impl Display) -> Self {
        Self { kind, cause: cause.to_string(), field: None, place: None, cure: None }
    }

    pub(crate) fn input(cause: impl Display) -> Self {
        Self::new(Kind::Input, cause)
    }

    /// A value that `field` cannot have.
    pub(crate) fn bad_value(field: &'static str, cause: impl Display) -> Self {
        Self::input(format!("{field}: {cause}")).in_field(field)
    }

    pub(crate) fn in_field(self, field: &'static str) -> Self {
        Self { field: Some(field), ..self }
    }

    /// The cause must end by asking for what `cure` sets.
    pub(crate) fn with_cure(self, cure: Cure) -> Self {
        Self { cure: Some(cure), ..self }
    }

    /// For a fault in text that was written out from an array, where a line and column would mislead.
    pub(crate) fn without_place(self) -> Self {
        let cause = self.place.map_or(self.cause, |place| place.message().to_owned());
        Self { cause, place: None, ..self }
    }

    /// What kind of error this is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The cause and its cure on one line. `spell` writes an option as the front's users give it,
    /// from its name and perhaps a value.
    pub fn message(&self, spell: impl Fn(&str, Option<&str>) -> String) -> String {
        let Some(cure) = &self.cure else { return self.cause.clone() };
        let setting = |value: &String| spell(cure.option(), Some(value));
        let settings: Vec<_> = cure.examples().iter().map(setting).collect();
        match settings.is_empty() {
            true => format!("{} with {}", self.cause, spell(cure.option(), None)),
            false => format!("{}, such as {}", self.cause, settings.join(" or ")),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(|option, value| match value {
            Some(value) => format!("{option:?}: {value:?}"),
            None => format!("`{option}`"),
        }))
    }
}

impl std::error::Error for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_map(None)?;
        record.serialize_entry("error", &self.to_string())?;
        record.serialize_entry("kind", &self.kind)?;
        if let Some(field) = self.field {
            record.serialize_entry("field", field)?;
        }
        if let Some(place) = &self.place {
            let (text, span) = (place.excerpt(), place.span());
            let excerpt = [&text[..span.start], &text[span.clone()], &text[span.end..]];
            record.serialize_entry("line", &place.line())?;
            record.serialize_entry("column", &place.column())?;
            record.serialize_entry("excerpt", &excerpt)?;
        }
        if let Some(cure) = &self.cure {
            record.serialize_entry("cause", &self.cause)?;
            record.serialize_entry("cure", cure)?;
        }
        record.end()
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        let kind = if error.is_out_of_memory() { Kind::Memory } else { Kind::Input };
        Self { cure: error.cure().cloned(), place: Some(error.clone()), ..Self::new(kind, error) }
    }
}

impl From<ShapeError> for Error {
    fn from(error: ShapeError) -> Self {
        Self::input(error)
    }
}

impl From<tiles::Error> for Error {
    fn from(error: tiles::Error) -> Self {
        match error {
            tiles::Error::DistanceNotReached { .. } => {
                let cause =
                    format!("{error}; there may be none: try another seed, or allow longer");
                Self::new(Kind::Stopped, cause).with_cure(Cure::new("time_limit"))
            }
            tiles::Error::Stopped => Self::new(Kind::Stopped, error),
            tiles::Error::OutOfMemory { .. } => Self::new(Kind::Memory, error),
            tiles::Error::FailedReplay => Self::new(Kind::Internal, error),
            _ => Self::input(error),
        }
    }
}

impl From<tiles::PhotoError> for Error {
    fn from(error: tiles::PhotoError) -> Self {
        Self::input(error)
    }
}

impl From<blocks::Error> for Error {
    fn from(error: blocks::Error) -> Self {
        match error {
            blocks::Error::GoalNeeded => {
                let cause = format!("{error}, as a board or as `last` for numbered tiles,");
                Self::input(cause).with_cure(Cure::new("goal"))
            }
            blocks::Error::DistanceNotReached { is_proven: false, .. } => {
                let cause = format!("{error}; try another seed, or allow longer");
                Self::new(Kind::Stopped, cause).with_cure(Cure::new("time_limit"))
            }
            blocks::Error::Stopped => Self::new(Kind::Stopped, error),
            blocks::Error::OutOfMemory { .. } => Self::new(Kind::Memory, error),
            blocks::Error::FailedReplay => Self::new(Kind::Internal, error),
            _ => Self::input(error),
        }
    }
}

impl From<TableError> for Error {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Puzzle(error) => error.into(),
            TableError::Stopped => Self::new(Kind::Stopped, error),
            TableError::OutOfMemory { .. } => Self::new(Kind::Memory, error),
            _ => Self::new(Kind::Storage, error),
        }
    }
}

impl From<stones::Error> for Error {
    fn from(error: stones::Error) -> Self {
        match error {
            stones::Error::Stopped => Self::new(Kind::Stopped, error),
            stones::Error::OutOfMemory { .. } => Self::new(Kind::Memory, error),
            _ => Self::input(error),
        }
    }
}

impl From<CertificateError> for Error {
    fn from(error: CertificateError) -> Self {
        match error {
            CertificateError::Stopped => Self::new(Kind::Stopped, error),
            CertificateError::OutOfMemory { .. } => Self::new(Kind::Memory, error),
            _ => Self::input(error),
        }
    }
}
