//! Tests of `gridwit::blocks`.

mod model;
mod numbered;
mod reading;
