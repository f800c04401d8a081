//! Finds schedules by general means: by the key or call that holds them, field by field, by their
//! shape, and as crontab lines inside other files. A platform here is a row in `platforms`.

pub(crate) mod assumed;
pub(crate) mod embedded;
mod fields;
mod nestjs;
mod platforms;
mod site;
pub(crate) mod sites;
