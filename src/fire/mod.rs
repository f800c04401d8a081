//! When schedules fire: run by run, counted over a period, and compared.

mod compare;
mod frequency;
mod interval;
mod merge;
mod overlap;
mod survey;
mod timetable;
mod wall;
mod zoned;

pub(crate) use compare::{
    Difference, differences_between, first_differences, first_shared_run, have_same_runs,
};
pub(crate) use frequency::{Frequency, shortest_gap};
pub(crate) use overlap::{Outcome, Play, Running, most_at_once};
pub(crate) use timetable::{Timetable, Track};
pub(crate) use wall::{WallSearch, first_reading};
pub(crate) use zoned::starts_after_gap;
