//! What a command is handed for each job in its input, and how it reports the job's errors.

use super::args::Format;
use super::console::{Console, Failure};
use crate::analysis::Job;
use crate::dialect::{DefaultZone, ZoneSetting};
use crate::report::explain::Explanation;
use crate::report::why_no_runs;
use crate::text::{LineIndex, quote};
use crate::zone::Zone;

pub(crate) struct Reading<'a> {
    pub job: &'a Job<'a>,
    pub lines: &'a LineIndex<'a>,
    pub path: Option<&'a str>,
    /// Whether its zone came from `--tz` or from the input.
    pub is_zone_named: bool,
}

pub(crate) type Handler<'h> = dyn FnMut(&Reading, &mut Console) -> Result<(), Failure> + 'h;

impl<'a> Reading<'a> {
    pub(crate) fn new(
        job: &'a Job<'a>,
        lines: &'a LineIndex<'a>,
        path: Option<&'a str>,
        is_host_named: bool,
    ) -> Self {
        let has_own_zone = job.zones.setting != ZoneSetting::Unset
            || job.spec.lines.iter().any(|line| line.zone.is_some());
        Self { job, lines, path, is_zone_named: is_host_named || has_own_zone }
    }

    /// The zone in which times are read and shown.
    pub(crate) fn zone(&self) -> Zone {
        self.explanation().zone()
    }

    pub(crate) fn explanation(&self) -> Explanation<'a> {
        let Self { job, lines, path, is_zone_named } = *self;
        let is_zone_local =
            !is_zone_named && job.dialect.timekeeping.default_zone == DefaultZone::Host;
        Explanation { job, lines, path, is_zone_local, count: 0, months: None }
    }

    /// Reports the job's errors, and returns `is_answerable`. An invalid job is a negative answer.
    pub(crate) fn report_errors(
        &self,
        is_answerable: bool,
        format: Format,
        console: &mut Console,
    ) -> Result<bool, Failure> {
        console.negative_if(!is_answerable || !self.job.is_valid());
        if !is_answerable && format == Format::Json {
            self.explanation().write_json(&mut console.out)?;
            return Ok(false);
        }
        let mut text = String::new();
        self.explanation().push_findings(&mut text, console.aside_paint);
        if !is_answerable && text.is_empty() {
            text = format!(
                "There is no answer for {}: {}.\n",
                quote(self.job.text),
                why_no_runs(self.job).unwrap_or_default()
            );
        }
        console.aside(&text)?;
        Ok(is_answerable)
    }

    /// Whether its text says what was meant, on a known clock, so that it can be converted or compared.
    pub(crate) fn has_meaning(&self) -> bool {
        self.job.is_valid() && self.job.zone().is_some()
    }
}
