//! What the grammar needs to know of the scheduler that it reads for.

use super::choices::Grammar;
use crate::schedule::ClockPolicy;

#[derive(Clone, Copy)]
pub(crate) struct Parser<'a> {
    pub grammar: &'a Grammar,
    /// What messages call the scheduler.
    pub scheduler: &'static str,
    /// For a job whose minute or hour field begins with a star.
    pub wildcard: ClockPolicy,
    pub fixed: ClockPolicy,
}
