//! Turns one piece of input into a parsed expression on a clock.

use super::args::{Expression, Format};
use super::console::{Console, Failure};
use super::values;
use crate::dialect::{self, Clock, DefaultZone, Pasted};
use crate::finding::{Finding, Severity};
use crate::lint::{self, Subject};
use crate::report::explain::{Explanation, Origin};
use crate::source::crontab::{ZoneLines, ZoneVariable};
use crate::zone::Zone;

pub struct Reading<'a> {
    pub subject: &'a Subject<'a>,
    /// The zone that it is on, and in which times are read and shown.
    pub zone: Zone,
    /// Whether that zone came from `--tz` or from the input.
    pub is_zone_named: bool,
    pub origin: Origin<'a>,
}

/// One expression, with the zone lines that came before it.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub zones: &'a ZoneLines,
    pub path: Option<&'a str>,
}

impl Expression {
    pub fn read<T>(
        &self,
        piece: Piece,
        then: impl FnOnce(&Reading) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let context = &self.context;
        let exact = Pasted { expression: piece.text, command: "", hint: None, zone: None };
        let Pasted { expression, command, hint, zone } =
            if self.strict || piece.path.is_some() { exact } else { dialect::unwrap(piece.text) };
        let detection =
            context.dialect.is_none().then(|| hint.unwrap_or_else(|| dialect::detect(expression)));
        let dialect = context
            .dialect
            .or(detection.map(|detection| detection.dialect))
            .unwrap_or(&dialect::VIXIE);
        let (mut zone_line, mut text, with_zone) =
            (piece.zones.foremost(), expression, &mut String::new());
        // In a Jenkins spec the zone line is part of the text.
        if let Some((ZoneVariable::Tz, name)) = zone_line.filter(|_| dialect.syntax.is_multi_line) {
            *with_zone = format!("TZ={name}\n{expression}");
            (zone_line, text) = (None, with_zone);
        }
        let spec = dialect.parse(text, &context.options());
        let setting = zone.map(values::zone).transpose().map_err(Failure::Usage)?;
        let given = Clock { host: context.tz, setting, ..Clock::default() };
        let mut clock =
            dialect.daemon.map_or(given, |daemon| piece.zones.clock(&daemon, context.tz));
        let own_zone = spec.lines.iter().find_map(|line| line.zone);
        let is_zone_named = own_zone.or(clock.setting).or(clock.host).is_some();
        let is_host_needed = clock.setting.is_none()
            || dialect.daemon.is_some_and(|daemon| daemon.compensates_by_host_clock);
        if dialect.clock.default_zone == DefaultZone::Host && clock.host.is_none() && is_host_needed
        {
            clock.host = Some(values::local_zone().map_err(Failure::Usage)?);
        }
        let zone = own_zone.or(clock.zone(dialect)).unwrap_or(Zone::UTC);
        let command =
            Some(command).filter(|command| !command.is_empty() && !command.starts_with('#'));
        let circumstances = context.circumstances(zone, None);
        let subject = Subject {
            options: circumstances.options,
            start: circumstances.start,
            detection,
            clock,
            zone_line,
            has_command: command.is_some(),
            ..Subject::new(text, dialect, &spec, circumstances.year)
        };
        let origin = Origin { path: piece.path, line: None, command };
        then(&Reading { subject: &subject, zone, is_zone_named, origin })
    }
}

impl<'a> Reading<'a> {
    pub fn explanation(&self, findings: &'a [Finding]) -> Explanation<'a> {
        let is_zone_local =
            !self.is_zone_named && self.subject.dialect.clock.default_zone == DefaultZone::Host;
        Explanation {
            subject: self.subject,
            zone: self.zone,
            is_zone_local,
            origin: self.origin,
            findings,
            count: 0,
            months: None,
        }
    }

    /// Reports any errors, and returns whether they leave the expression without an answer.
    pub fn is_refused(&self, format: Format, console: &mut Console) -> Result<bool, Failure> {
        let mut findings = lint::lint_job(self.subject);
        findings.retain(|finding| finding.severity == Severity::Error);
        let is_refused = !self.subject.spec.is_valid()
            || findings.iter().any(|finding| finding.rule == "unknown-zone");
        console.negative_if(is_refused);
        if is_refused && format == Format::Json {
            self.explanation(&findings).write_json(&mut console.out)?;
        } else if !findings.is_empty() {
            let mut text = String::new();
            self.explanation(&findings).push_findings(&mut text, console.aside_paint);
            console.aside(&text)?;
        }
        Ok(is_refused)
    }
}
