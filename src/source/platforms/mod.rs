//! The platforms whose files need a reader of their own: a file for each, and the list of them.

mod cloudformation;
mod cron_js;
mod cronhoster;
pub(super) mod crontab;
pub(super) mod crontab_names;
mod eventbridge;
mod github;
mod instances;
mod jenkinsfile;
mod kubernetes;
mod serverless;
mod spring;
mod systemd;
mod terraform;

pub(crate) use cronhoster::is_settings_file;
pub(crate) use spring::read_java_zone;

use crate::source::kind::Kind;

/// Where several kinds claim a name, each is tried.
pub(super) static KINDS: [&Kind; 11] = [
    &cron_js::KIND,
    &cronhoster::KIND,
    &github::KIND,
    &kubernetes::KIND,
    &cloudformation::KIND,
    &serverless::KIND,
    &serverless::INCLUDED_KIND,
    &terraform::KIND,
    &jenkinsfile::KIND,
    &spring::KIND,
    &systemd::KIND,
];
