//! The platforms whose files need a reader of their own: a file for each, and the list of them.

mod anacron;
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
mod run_parts;
mod serverless;
mod spring;
mod systemd;
mod terraform;

pub(crate) use cronhoster::is_settings_file;
pub(crate) use run_parts::is_no_script;
pub(crate) use spring::read_java_zone;

use crate::source::kind::Kind;

/// A reader of text has a file to itself. Where several readers of trees claim one, each is tried.
pub(super) static KINDS: [&Kind; 13] = [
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
    &anacron::KIND,
    &run_parts::KIND,
];
