//! Tests of `gridwit::blocks`.

mod model;
