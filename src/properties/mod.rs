//! Tests that need the model itself: seeded properties, and the runs that the schedulers recorded.
//! Those that run the binary are in `tests/suite`.

mod generate;
mod support;

mod conversions;
mod descriptions;
mod fixes;
mod fuzz;
mod iterator;
mod recorded;
mod repairs;
mod rivals;
mod widths;
mod zones;
