//! Finds schedules by general means: by the key or call that holds them, field by field, by their
//! shape, and as crontab lines inside other files. A platform here is a row in `platforms`.

pub(crate) mod assumed;
mod aws;
mod azure;
mod bodies;
mod cdk;
pub(crate) mod embedded;
mod fields;
mod loose_fields;
mod naming;
pub(crate) mod nested;
mod nestjs;
pub(crate) mod options;
mod patches;
mod platforms;
mod puppet;
mod site;
pub(crate) mod sites;
mod zones;
