//! Finds the jobs in arguments and on standard input.

use super::args::FileFlags;
use super::console::{Console, Failure};
use super::input::Input;
use super::intent::{begins_manifest, is_crontab, is_list, is_preamble, is_variable};
use super::pipe::{Pipe, Piped};
use super::reading::{Handler, Reading};
use crate::analysis::Analysis;
use crate::dialect::{self, CRONHOSTER, DefaultZone, Dialect, Form, Pasted, ZoneLine, ZoneSetting};
use crate::limits;
use crate::scan::{Found, STANDARD_INPUT, Scan, Unreadable, read_bytes};
use crate::source::crontab::Assignment;
use crate::source::pasted::Paste;
use crate::source::{Document, is_settings_file};
use crate::text::lines;
use crate::threads::{BATCH, in_batches};

pub(super) struct Reader<'a, 'h> {
    input: Input<'a>,
    console: &'a mut Console,
    handle: &'a mut Handler<'h>,
    /// The latest `CRON_TZ=` and `TZ=` in a list of expressions, each with the blank after it.
    zone_lines: Vec<String>,
    /// The expressions that have been read and not yet answered, each with its file if it has one.
    waiting: Vec<(Paste, Option<String>)>,
}

impl<'a, 'h> Reader<'a, 'h> {
    pub(super) fn new(
        input: Input<'a>,
        console: &'a mut Console,
        handle: &'a mut Handler<'h>,
    ) -> Self {
        Self { input, console, handle, zone_lines: Vec::new(), waiting: Vec::new() }
    }

    fn given(&self) -> Option<&'static Dialect> {
        self.input.flags.scheduler.dialect
    }

    fn wants_settings(&self) -> bool {
        self.given().is_some_and(|dialect| matches!(dialect.syntax.form, Form::Settings { .. }))
    }

    fn may_be_crontab(&self) -> bool {
        !self.input.flags.strict && self.given().is_none_or(|dialect| dialect.daemon.is_some())
    }

    pub(super) fn argument(&mut self, text: &str) -> Result<(), Failure> {
        self.zone_lines.clear();
        let outcome = self.read(text);
        self.answer().and(outcome)
    }

    fn read(&mut self, text: &str) -> Result<(), Failure> {
        if text == STANDARD_INPUT {
            self.pipe()
        } else if is_settings_file(text.as_ref())
            || self.wants_settings() && !text.trim_start().starts_with('{')
        {
            let mut bytes = Vec::new();
            match read_bytes(text.as_ref(), limits::LINE_BYTES, &mut bytes) {
                Ok(()) => self.settings(&encoding_rs::UTF_8.decode(&bytes).0, text),
                Err(error) => self.console.complain(&Unreadable::new(text.as_ref(), error)),
            }
        } else if self.input.flags.strict || !is_list(text, self.given()) {
            self.expression(text)
        } else {
            // `$(crontab -l)` loses the last newline.
            self.list(&format!("{}\n", text.trim_end_matches('\n')), None)
        }
    }

    fn pipe(&mut self) -> Result<(), Failure> {
        let mut pipe = Pipe::open(self.may_be_crontab(), self.wants_settings())?;
        while let Some(piece) = pipe.next(self.console)? {
            match piece {
                Piped::Lines(text) => {
                    text.split(['\n', '\r']).try_for_each(|line| self.line(line))?
                }
                Piped::Overlong(text) => {
                    self.paste(Pasted::exactly(&text), self.given(), None, None)?
                }
                Piped::Settings(text) => self.settings(&text, STANDARD_INPUT)?,
                Piped::Whole(text) => self.list(&text, pipe.marked_encoding)?,
            }
            if pipe.would_wait() {
                self.answer()?;
            }
        }
        Ok(())
    }

    /// Several lines that are all at hand: a crontab, or else one expression a line.
    fn list(&mut self, text: &str, marked_encoding: Option<&'static str>) -> Result<(), Failure> {
        let is_manifest = lines(text).find(|line| !is_preamble(line)).is_some_and(begins_manifest);
        if !self.may_be_crontab() || !(is_manifest || is_crontab(text)) {
            return lines(text).try_for_each(|line| self.line(line));
        }
        let (scheduler, no_flags) = (&self.input.flags.scheduler, FileFlags::default());
        let files = self.input.files.unwrap_or(&no_flags);
        let preferences = files.preferences(scheduler, self.input.ignored.into());
        let scan = Scan { paths: &[], config: files.config.as_deref(), preferences: &preferences };
        scan.read_piped(text, marked_encoding, |Found { path, mut document, preferences }| {
            if preferences.zone.is_none() {
                document.assume_host(scheduler.host()?);
            }
            self.input.hand_over(
                &document,
                &preferences.ignored,
                Some(&path),
                preferences.zone.is_some(),
                self.console,
                self.handle,
            )
        })?
    }

    fn line(&mut self, line: &str) -> Result<(), Failure> {
        let content = line.trim_matches([' ', '\t', '\u{feff}']);
        if content.is_empty() || content.starts_with('#') {
            return Ok(());
        }
        if self.input.flags.strict {
            return self.expression(line);
        }
        // A YAML key with nothing after it only leads up to a schedule.
        if content.ends_with(':') && !content.contains(' ') {
            return Ok(());
        }
        match Assignment::read(content) {
            Some(assignment)
                if self.split_zone_prefix(content).is_none() && is_variable(&assignment) =>
            {
                if assignment.zone_variable().is_some() {
                    self.zone_lines.retain(|earlier| {
                        Assignment::read(earlier)
                            .is_some_and(|earlier| earlier.name != assignment.name)
                    });
                    self.zone_lines.push(format!("{content}\n"));
                }
                Ok(())
            }
            _ => self.expression(content),
        }
    }

    /// Splits `CRON_TZ=Asia/Tokyo 0 9 * * *`, which only `vixie` forgives, after the blank.
    fn split_zone_prefix<'t>(&self, text: &'t str) -> Option<(&'t str, &'t str)> {
        let is_forgiving = self.given().is_none_or(|dialect| {
            dialect.daemon.is_some_and(|daemon| daemon.cron_tz == ZoneLine::SetsOnSome)
        });
        let (prefix, rest) = text.split_at(text.find([' ', '\t'])? + 1);
        let assignment = Assignment::read(prefix)?;
        let is_zone = assignment.zone_variable().is_some()
            && !assignment.value.is_empty()
            && !prefix.contains('\n');
        let is_followed = !rest.trim().is_empty() && !rest.trim_start().starts_with('#');
        (is_forgiving && is_zone && is_followed).then_some((prefix, rest))
    }

    fn expression(&mut self, text: &str) -> Result<(), Failure> {
        if self.input.flags.strict {
            return self.paste(Pasted::exactly(text), self.given(), None, None);
        }
        let (prefix, rest) = self.split_zone_prefix(text.trim_start()).unzip();
        let pasted = dialect::unwrap(rest.unwrap_or(text));
        let fallback = if self.input.takes_calendar_items {
            dialect::for_calendar_items(pasted.expression)
        } else {
            None
        };
        self.paste(pasted, self.given().or(fallback), prefix, None)
    }

    fn settings(&mut self, text: &str, path: &str) -> Result<(), Failure> {
        self.paste(Pasted::exactly(text), Some(&CRONHOSTER), None, Some(path))
    }

    fn paste(
        &mut self,
        pasted: Pasted,
        dialect: Option<&'static Dialect>,
        zone_prefix: Option<&str>,
        path: Option<&str>,
    ) -> Result<(), Failure> {
        let zone_lines: Vec<_> =
            self.zone_lines.iter().map(String::as_str).chain(zone_prefix).collect();
        self.waiting.push((Paste::new(pasted, &zone_lines, dialect), path.map(String::from)));
        if self.waiting.len() == BATCH { self.answer() } else { Ok(()) }
    }

    fn answer(&mut self) -> Result<(), Failure> {
        let (Input { flags, scenario, ignored, least, .. }, waiting) =
            (self.input, std::mem::take(&mut self.waiting));
        let documents =
            waiting.iter().map(|(paste, _)| self.document(paste)).collect::<Result<Vec<_>, _>>()?;
        let analyses: Vec<_> = documents
            .iter()
            .map(|document| Analysis::new(document, scenario, ignored, least))
            .collect();
        let jobs = in_batches(analyses.len(), |index| analyses[index].job_at(0));
        jobs.zip(&analyses).zip(&waiting).try_for_each(|((job, analysis), (_, path))| {
            (self.handle)(
                &Reading::new(&job, &analysis.lines, path.as_deref(), flags.scheduler.tz.is_some()),
                self.console,
            )
        })
    }

    fn document<'p>(&self, paste: &'p Paste) -> Result<Document<'p>, Failure> {
        let scheduler = &self.input.flags.scheduler;
        let mut document =
            paste.document(scheduler.tz, self.input.files.is_some_and(|files| files.system));
        // A machine whose own zone cannot be read matters only to a job that needs it.
        let is_host_needed = document.entries[0].zones.setting == ZoneSetting::Unset
            || paste.dialect.daemon.is_some_and(|daemon| daemon.compensates_by_host_clock);
        if paste.dialect.timekeeping.default_zone == DefaultZone::Host && is_host_needed {
            document.assume_host(scheduler.host()?);
        }
        Ok(document)
    }
}
