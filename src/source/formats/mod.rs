//! Readers of file formats. None of them knows what a schedule is.

pub(crate) mod code;
pub(crate) mod hcl;
pub(crate) mod json;
mod tree;
pub(crate) mod unit;
pub(crate) mod yaml;

pub(crate) use tree::Node;
