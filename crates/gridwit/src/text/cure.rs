//! The option that would mend a fault.

use serde::Serialize;

/// An option whose setting may mend a fault.
///
/// A message that has a cure ends by asking for something, and leaves out how to give it: that is
/// a flag in one program and a field in another.
///
/// ```
/// let error = "4 1 2 5 0 3".parse::<gridwit::tiles::Board>().unwrap_err();
/// assert_eq!(error.message(), "a list of 6 cells is not square: give its shape");
/// assert_eq!(error.cure(), Some(&gridwit::Cure::new("size").example("2x3")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Cure {
    option: &'static str,
    examples: Vec<String>,
}

impl Cure {
    /// Asks for the option of this name.
    pub fn new(option: &'static str) -> Self {
        Self { option, examples: Vec::new() }
    }

    /// Adds a value that may be the right one.
    #[must_use]
    pub fn example(mut self, value: impl ToString) -> Self {
        self.examples.push(value.to_string());
        self
    }

    /// The option's name, which is that of the method that sets it, such as `size`. Some are
    /// for the program around the reader: `column` and `header` for a table, and `game`.
    pub fn option(&self) -> &'static str {
        self.option
    }

    /// Values that may be right, as text. There may be none.
    pub fn examples(&self) -> &[String] {
        &self.examples
    }
}
