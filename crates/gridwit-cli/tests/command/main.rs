//! Tests that run the real binary: one module a topic.

mod blocks;
mod containers;
mod datasets;
mod docs;
mod fields;
mod frame;
mod grading;
mod harness;
mod inputs;
mod limits;
mod memory;
mod multi;
mod outputs;
mod photos;
mod pictures;
mod printable;
mod serve;
mod server;
mod signals;
mod stones;
mod tables;
mod tiles_solve;
mod tiles_tools;
