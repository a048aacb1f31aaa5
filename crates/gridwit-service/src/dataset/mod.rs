//! Datasets: boards in a table, with ids, goals and attempts beside them. It knows no game.
//!
//! [`read`] looks at an input's first lines. CSV, TSV, columns split by spaces and JSON come out as
//! [`Record`]s, one at a time; any other text goes to the game's own reader.
//!
//! ```
//! use gridwit::tiles::Reader;
//! use gridwit_service::dataset::{self, Columns, Item};
//!
//! let text = "id,board\nfirst,4 1 2/5 0 3\n";
//! let is_board = |text: &str| text.parse::<gridwit::tiles::Board>().is_ok();
//! let free = |rest| Reader::new().read(rest);
//! let mut items = dataset::read(text.as_bytes(), &Columns::default(), is_board, free);
//! let Some(Item::Record(record)) = items.next() else { unreachable!() };
//! assert_eq!(record.board()?.text(), "4 1 2/5 0 3");
//! assert_eq!(serde_json::to_string(&record.extra()).unwrap(), r#"{"id":"first"}"#);
//! # Ok::<(), gridwit::ReadError>(())
//! ```

mod columns;
mod cutter;
mod delimited;
mod dialect;
mod items;
mod json;
mod layout;
mod readings;
mod record;
mod sheet;

pub use columns::{Columns, Spec};
pub use cutter::Item;
pub(crate) use items::without_header;
pub use items::{Rest, read};
pub(crate) use readings::readings;
pub use readings::{Instance, Reading};
pub use record::{Part, Record};
pub use sheet::{CsvColumns, Sheet};
