//! The integration tests, in one binary so that they link once.

mod generate;
mod support;

mod cli;
mod conversions;
mod descriptions;
mod docs;
mod files;
mod findings;
mod fuzz;
mod iterator;
mod recorded;
mod robustness;
mod screens;
mod sources;
mod specified;
mod zones;
