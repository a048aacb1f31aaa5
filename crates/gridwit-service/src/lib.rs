//! The layer under every front of gridwit: a [`Request`] in, a record of JSON out.
//!
//! ```
//! use gridwit_service::{Request, Service};
//!
//! let request = Request::from_json(br#"{"board": [[4, 1, 2], [5, 0, 3]]}"#)?;
//! let record = gridwit_service::call(&Service::new(), "tiles/solve", &request)?;
//! assert!(record.contains(r#""moves":"RDLLU""#));
//! # Ok::<(), gridwit_service::Error>(())
//! ```
//!
//! To add an operation, write its function and give it a row in its game's `OPERATIONS`. The server
//! then has its route, and Python and C can call it. A front that answers many boards reads its options
//! once, into the game's `Options`, and gets the reader, the solver and the records from there.
//!
//! Operations and their fields are kept stable between releases. The Rust items are not: they serve
//! gridwit's own fronts. Programs should use the `gridwit` crate.
//!
//! Nothing here may need a clock, a thread or a file of its own, so that it runs as WebAssembly.

mod bitmap;
pub mod blocks;
pub mod dataset;
mod distance;
pub mod duel;
mod error;
mod operation;
mod pictures;
mod progress;
mod request;
mod seed;
mod service;
mod squares;
pub mod stones;
pub mod tables;
pub mod tiles;

pub use error::{Error, Kind};
pub use operation::Found;
use operation::Operation;
pub use pictures::{Format, Picture};
pub use progress::LatestProgress;
pub use request::{Field, Request};
pub use seed::random_seed;
pub use service::Service;

fn offered(service: &Service) -> impl Iterator<Item = &'static Operation> + use<> {
    let tables = if service.is_restricted() { &[] } else { tables::OPERATIONS };
    [tiles::OPERATIONS, blocks::OPERATIONS, stones::OPERATIONS, duel::OPERATIONS, tables]
        .into_iter()
        .flatten()
}

/// The names of the operations that `service` offers, such as `tiles/solve`.
pub fn operations(service: &Service) -> impl Iterator<Item = &'static str> + use<> {
    offered(service).map(|operation| operation.name)
}

/// Answers `request` with one line of JSON.
pub fn call(service: &Service, operation: &str, request: &Request) -> Result<String, Error> {
    match offered(service).find(|offered| offered.name == operation) {
        Some(operation) => operation.call(service, request),
        None => Err(Error::input(format!("there is no operation `{operation}`"))),
    }
}
