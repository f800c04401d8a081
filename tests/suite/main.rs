//! The integration tests, in one binary so that they link once.

mod support;

mod agreement;
mod cli;
mod conversions;
mod docs;
mod files;
mod findings;
mod recorded;
mod repairs;
mod revisions;
mod robustness;
mod screens;
mod sources;
mod specified;
mod units;
mod words;
