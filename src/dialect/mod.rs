//! The dialects: what each scheduler accepts, and how it behaves.
//!
//! A dialect is data. Everything after parsing asks about these properties, never about a name.

mod daemon;
mod definition;
mod detect;
mod paste;
mod placing;
mod repair;
mod schedulers;
mod spec;
mod timekeeping;
mod typos;

pub(crate) use daemon::{BadLine, Daemon, Shell, ZoneLine};
pub use definition::Dialect;
pub(crate) use definition::{Family, Form, ParseContext};
pub(crate) use detect::{Detection, detect, for_calendar_items};
pub(crate) use paste::{Pasted, is_field_like, unwrap};
pub(crate) use repair::dialects_that_run;
pub use schedulers::UnknownDialect;
pub(crate) use schedulers::*;
pub(crate) use spec::Spec;
pub(crate) use timekeeping::{DefaultZone, ZoneSetting, Zones};
