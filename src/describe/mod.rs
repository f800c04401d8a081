//! Says in English when a schedule runs. It reads only the model, never the expression.

mod days;
mod drawn;
mod durations;
mod fields;
mod instants;
mod sentence;
mod sets;
mod times;

pub(crate) use durations::{duration, duration_range, every, rough_duration};
pub(crate) use fields::{drawn_field, field};
pub(crate) use instants::{
    clock_change, clock_time, day_and_time, long_date, push_date, push_rfc3339, push_time, rfc3339,
    short_date,
};
pub(crate) use sentence::{Clause, job, why_never};
