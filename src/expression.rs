//! The library's public face: one valid expression, its sentence and its runs.

use crate::dialect::{Dialect, ParseContext, Spec, Zones};
use crate::fire::Timetable;
use crate::schedule::Moment;
use crate::zone::Zone;

/// An expression that its scheduler accepts.
pub struct Expression {
    dialect: &'static Dialect,
    spec: Spec,
}

/// The first fault in a text that is not valid in its dialect.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidExpression(String);

/// The runs of an expression on one clock.
pub struct Runs(Timetable);

impl Expression {
    /// Reads exactly `text`, as the scheduler would.
    pub fn parse(text: &str, dialect: &'static Dialect) -> Result<Self, InvalidExpression> {
        let spec = dialect.parse(text, &ParseContext::default());
        match spec.errors.first() {
            Some(error) => Err(InvalidExpression(error.to_string())),
            None => Ok(Self { dialect, spec }),
        }
    }

    /// When it runs, as a sentence.
    pub fn describe(&self) -> String {
        self.spec.describe()
    }

    /// Puts it on a scheduler whose own clock is `zone`.
    pub fn on(&self, zone: Zone) -> Runs {
        Runs(self.dialect.timetable(&self.spec, Zones::of_host(zone), None))
    }
}

impl Runs {
    /// The runs strictly after `from`. An interval has none, since its start is not known.
    pub fn after(&self, from: Moment) -> impl Iterator<Item = Moment> {
        self.0.after(from)
    }

    /// The first of those.
    pub fn next_after(&self, from: Moment) -> Option<Moment> {
        self.0.next_after(from)
    }
}
