pub mod describe;
pub mod dialect;
pub mod finding;
pub mod fire;
pub mod limits;
pub mod schedule;
pub mod text;
pub mod zone;
