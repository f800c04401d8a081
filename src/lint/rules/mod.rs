//! Every rule, in the order of the reference.

mod ambiguous_dialect;
mod bare_step;
mod bashism;
mod byte_order_mark;
mod cron_d_name;
mod day_or;
mod day_star_and;
mod dst_fold;
mod dst_gap;
mod duplicate;
mod env_literal;
mod extra_field;
mod file_mode;
mod final_newline;
mod hash_in_command;
mod jenkins_hash;
mod line_ending;
mod needs_terminal;
mod never_runs;
mod not_a_job;
mod not_on_path;
mod open_step;
mod overlap;
mod percent;
mod redirect;
mod reversed_range;
mod run_parts_name;
mod shared_mutex;
mod shell_syntax;
mod short_month;
mod star_minute;
mod step_too_large;
mod syntax;
mod time_list;
mod timer_setting;
mod timer_start;
mod too_frequent;
mod uneven_step;
mod unknown_rule;
mod unknown_user;
mod unknown_zone;
mod user_field;
mod weekday_number;
mod wrong_comment;
mod zone_ignored;

use super::rule::Rule;
use crate::text::{nearest, quote};

pub(crate) static RULES: &[&Rule] = &[
    &syntax::RULE,
    &day_or::RULE,
    &day_star_and::RULE,
    &uneven_step::RULE,
    &step_too_large::RULE,
    &dst_gap::RULE,
    &dst_fold::RULE,
    &weekday_number::RULE,
    &wrong_comment::RULE,
    &star_minute::RULE,
    &reversed_range::RULE,
    &bare_step::RULE,
    &never_runs::RULE,
    &short_month::RULE,
    &ambiguous_dialect::RULE,
    &jenkins_hash::RULE,
    &extra_field::RULE,
    &percent::RULE,
    &hash_in_command::RULE,
    &final_newline::RULE,
    &line_ending::RULE,
    &byte_order_mark::RULE,
    &user_field::RULE,
    &cron_d_name::RULE,
    &run_parts_name::RULE,
    &file_mode::RULE,
    &unknown_user::RULE,
    &env_literal::RULE,
    &bashism::RULE,
    &shell_syntax::RULE,
    &redirect::RULE,
    &needs_terminal::RULE,
    &not_on_path::RULE,
    &duplicate::RULE,
    &unknown_zone::RULE,
    &zone_ignored::RULE,
    &too_frequent::RULE,
    &overlap::RULE,
    &time_list::RULE,
    &open_step::RULE,
    &timer_start::RULE,
    &timer_setting::RULE,
    &not_a_job::RULE,
    &shared_mutex::RULE,
    &unknown_rule::RULE,
];

/// The rules whose findings mean that a valid schedule will not run as it reads.
pub(crate) static OF_LOST_RUNS: &[&Rule] = &[&never_runs::RULE, &too_frequent::RULE];

/// The rules that say what a change of the clocks does to a job.
pub(crate) static OF_CLOCK_CHANGES: &[&Rule] = &[&dst_gap::RULE, &dst_fold::RULE];

#[derive(Debug, thiserror::Error)]
#[error("{} is not a rule; {advice}", quote(name))]
pub(crate) struct UnknownRule {
    name: String,
    advice: String,
}

impl Rule {
    pub(crate) fn named(name: &str) -> Result<&'static Self, UnknownRule> {
        RULES.iter().copied().find(|rule| rule.name == name).ok_or_else(|| {
            let advice = match nearest(name, RULES.iter().map(|rule| rule.name)) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "`cronx rules` lists them".into(),
            };
            UnknownRule { name: name.into(), advice }
        })
    }
}
