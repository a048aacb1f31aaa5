//! The distance that scrambles are asked for.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::error::Error;
use crate::request::{Field, Request};

/// How far scrambles are from the goal. It parses from `20` or `5..30`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    /// This far.
    Exactly(u32),
    /// From the first to the last, both included.
    Between(u32, u32),
}

impl Distance {
    /// Reads the request's `distance`: `20`, `"5..30"` or `[5, 30]`.
    pub(crate) fn from_request(request: &Request) -> Result<Option<Self>, Error> {
        let Some([least, most]) = request.field("distance").and_then(Field::array) else {
            return request.parse("distance");
        };
        let range = format!("{least}..{most}").parse();
        range.map(Some).map_err(|error| Error::bad_value("distance", error))
    }

    pub(crate) fn range(self) -> RangeInclusive<u32> {
        match self {
            Self::Exactly(distance) => distance..=distance,
            Self::Between(least, most) => least..=most,
        }
    }
}

impl FromStr for Distance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let advice = "write a number of moves, or a range such as 5..30";
        let number = |text: &str| text.trim().parse().map_err(|_| advice);
        let Some((least, most)) = text.split_once("..") else {
            return number(text).map(Self::Exactly);
        };
        match (number(least)?, number(most)?) {
            (least, most) if least > most => Err("write the lower distance first"),
            (least, most) => Ok(Self::Between(least, most)),
        }
    }
}
