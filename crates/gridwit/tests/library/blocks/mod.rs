//! Tests of `gridwit::blocks`.

mod model;
mod numbered;
mod reading;
mod reference;
mod tools;
