//! Tests of `gridwit::blocks`.

mod model;
mod reading;
