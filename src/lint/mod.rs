//! The rules. Each has a file that holds its documentation and its checks, and is listed in `rules`.

mod clock_change;
mod guard;
mod pass;
mod rule;
mod rules;
mod subject;

pub(crate) use pass::{
    expression_rules, lint_command, lint_destination, lint_document, lint_expression,
};
pub(crate) use rule::Rule;
pub(crate) use rules::{OF_CLOCK_CHANGES, OF_LOST_RUNS, RULES};
pub(crate) use subject::{CommandSubject, DateTest, Scenario, Subject};

use rule::{Check, Findings};
use subject::LineSubject;
