//! Tests that speak HTTP to the real binary.

mod bad_input;
mod cases;
mod changepoints;
mod compare;
mod connections;
mod decisions;
mod defaults;
mod docs;
mod extremes;
mod formats;
mod grid;
mod groups;
mod models;
mod monitor;
mod operation;
mod plans;
mod regression;
mod support;
mod tables;
