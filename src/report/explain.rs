//! The `explain` screen.

mod object;

use super::{Paint, calendar, outcome_note, push_finding, push_padded, push_table};
use crate::describe::{self, day_and_time};
use crate::dialect::{DefaultZone, Line};
use crate::finding::{Finding, Severity};
use crate::fire::{Frequency, Outcome, Play, Timetable, Track};

use crate::lint::Subject;
use crate::schedule::{Bits, Field, Moment, Schedule};
use crate::text::english::{capitalized, count, duration_range, rough_duration};
use crate::text::{LineIndex, Span, clip, printable};
use crate::zone::{Zone, fixed_zone_hint};

pub struct Explanation<'a> {
    pub subject: &'a Subject<'a>,
    /// The zone in which times are shown.
    pub zone: Zone,
    /// Whether that is only this machine's own.
    pub is_zone_local: bool,
    /// The file that held the text, or the line of the job in one.
    pub origin: Origin<'a>,
    pub findings: &'a [Finding],
    pub count: usize,
    /// How many months of calendar to show.
    pub months: Option<u32>,
}

#[derive(Clone, Copy, Default)]
pub struct Origin<'a> {
    pub path: Option<&'a str>,
    pub line: Option<usize>,
    pub command: Option<&'a str>,
}

impl Explanation<'_> {
    pub fn runs(&self, timetable: &Timetable) -> Vec<(Moment, Outcome)> {
        let runs = timetable.after(self.subject.year.0).map(|run| (run, ()));
        let played = Play::new(runs, self.subject.overlap, self.subject.duration.unwrap_or(0));
        played.take(self.count).map(|(run, ((), outcome))| (run, outcome)).collect()
    }

    pub fn screen(&self, paint: Paint) -> String {
        let (subject, paint) =
            (self.subject, if self.months.is_some() { paint.fitted() } else { paint });
        let mut out = String::with_capacity(1_024);
        if subject.spec.is_valid() {
            let timetable = subject.timetable();
            out.extend([&paint.strong(&paint.wrap(&subject.spec.describe(), 0, 0)), "\n\n"]);
            self.push_fields(&mut out, paint);
            self.push_facts(&mut out, paint, &timetable);
            self.push_runs(&mut out, paint, &timetable);
            if let Some(months) = self.months.filter(|_| timetable.is_datable()) {
                out.push('\n');
                calendar::View::new(&timetable, self.zone, subject.year.0, months)
                    .push(&mut out, paint);
            }
        }
        self.push_findings(&mut out, paint);
        if let Some(detection) = subject.detection.filter(|_| !subject.spec.is_valid()) {
            out.extend([
                "\n",
                &paint.faint(&format!("Read as {} ({}).", subject.dialect.name, detection.reason)),
                "\n",
            ]);
        }
        out
    }

    pub fn push_findings(&self, out: &mut String, paint: Paint) {
        let lines = LineIndex::new(self.subject.text);
        for finding in self.findings {
            out.push_str(if out.is_empty() { "" } else { "\n" });
            let fix = finding.fix.as_ref().map(|edit| self.subject.fixed_schedule(edit));
            let (line, column) = lines.position(finding.spans[0].start());
            let place = self.origin.path.map(|path| format!("{}:{line}:{column}", printable(path)));
            push_finding(out, paint, (finding, fix.as_deref()), &lines, place.as_deref());
        }
    }

    fn push_fields(&self, out: &mut String, paint: Paint) {
        let (text, dialect) = (self.subject.text, self.subject.dialect);
        let shown = |span: Span, text: &str| printable(&clip(span.of(text), 40)).into_owned();
        let rows: Vec<[String; 3]> = match &self.subject.spec.lines[..] {
            [line @ Line { schedule: Schedule::Calendar(calendar), .. }] => {
                let expanded = line
                    .expansion
                    .map(|expansion| (expansion, dialect.parse(expansion, &self.subject.options)));
                if let Some(expansion) = line.expansion {
                    out.extend([
                        "  ",
                        &paint.literal(&shown(line.span, text)),
                        " stands for ",
                        &paint.literal(expansion),
                        "\n\n",
                    ]);
                }
                let (text, line) =
                    expanded.as_ref().map_or((text, line), |(text, spec)| (*text, &spec.lines[0]));
                let row = |&field: &Field| {
                    Some([
                        field.name().into(),
                        shown(line.field(field)?, text),
                        describe::field(calendar, field),
                    ])
                };
                dialect.grammar.fields.iter().filter_map(row).collect()
            }
            [_] => Vec::new(),
            lines => lines
                .iter()
                .map(|line| {
                    [
                        String::new(),
                        shown(line.name.unwrap_or(line.span), text),
                        describe::sentence(&line.schedule),
                    ]
                })
                .collect(),
        };
        push_table(
            out,
            &rows,
            |column, cell| if column == 1 { paint.literal(cell) } else { cell.into() },
        );
        out.push_str(if rows.is_empty() { "" } else { "\n" });
    }

    fn push_facts(&self, out: &mut String, paint: Paint, timetable: &Timetable) {
        let (subject, zone) = (self.subject, self.zone);
        let mut fact = |name: &str, value: &str, aside: Option<&str>| {
            const INDENT: usize = 11;
            out.push_str(&paint.strong(name));
            push_padded(out, "", INDENT - name.len());
            out.push_str(&paint.wrap(value, INDENT, INDENT));
            out.extend(aside.map(|aside| {
                paint.faint(&paint.wrap(&format!(" ({aside})"), INDENT + value.len(), INDENT))
            }));
            out.push('\n');
        };
        fact("Dialect", subject.dialect.name, subject.detection.map(|detection| detection.reason));
        let hint = fixed_zone_hint(zone.name());
        let aside = match subject.dialect.clock.default_zone {
            DefaultZone::AlwaysUtc => Some("always"),
            DefaultZone::Controller if subject.clock == Default::default() => {
                Some("assumed; without timeZone it is the controller's zone")
            }
            _ if self.is_zone_local => {
                hint.as_deref().or(Some("this machine's; set another with --tz"))
            }
            _ => hint.as_deref(),
        };
        fact("Time zone", zone.name(), aside);
        if timetable.is_datable() {
            fact("Frequency", &frequency(timetable, subject.year), None);
        }
        fact("Behaviour", subject.dialect.conduct, None);
        if let Some(command) = self.origin.command {
            fact("Command", &printable(&clip(command, 200)), None);
        }
    }

    fn push_runs(&self, out: &mut String, paint: Paint, timetable: &Timetable) {
        if self.count == 0 {
            return;
        }
        let (subject, runs) = (self.subject, self.runs(timetable));
        let stand_ins = if subject.spec.stand_in().is_some() {
            " (stand-ins, from the bottom of each range)"
        } else {
            ""
        };
        out.extend(["\n", &paint.strong("Next runs"), stand_ins, "\n"]);
        let with_seconds = timetable.tracks.iter().any(|track| match &track.schedule {
            Schedule::Interval(interval) => interval.millis % 60_000 != 0,
            other => {
                other.calendar().is_some_and(|calendar| calendar.times.seconds != Bits::one(0))
            }
        });
        let row = |&(run, outcome): &(Moment, Outcome)| {
            let note = subject.duration.and_then(|_| outcome_note(outcome, self.zone));
            [
                day_and_time(run, self.zone, with_seconds),
                format!(" in {}", rough_duration(run.0 - subject.year.0.0)),
                note.unwrap_or_default(),
            ]
        };
        push_table(out, &runs.iter().map(row).collect::<Vec<_>>(), |column, cell| match column {
            0 => cell.into(),
            1 => paint.faint(cell),
            _ => paint.severity(Severity::Warning, cell),
        });
        if runs.len() < self.count {
            let why = if runs.is_empty() {
                why_undatable(timetable).unwrap_or("none")
            } else {
                "and no more"
            };
            out.extend([
                "  ",
                &if runs.is_empty() { capitalized(why) + "." } else { why.into() },
                "\n",
            ]);
        }
    }
}

/// Why a valid job's runs cannot be listed, if they cannot.
pub fn why_undatable(timetable: &Timetable) -> Option<&'static str> {
    timetable.tracks.iter().find(|track| !track.is_datable()).map(|track| match track.schedule {
        Schedule::AtBoot => "it runs at start-up, not by the clock",
        _ => "an interval counts from when it began; give that with --start",
    })
}

/// The count is of real runs. The gaps are by the wall clock, so that daily reads as 1 day.
fn frequency(timetable: &Timetable, (now, year_end): (Moment, Moment)) -> String {
    let real = Frequency::of(timetable, now, year_end);
    let zone = timetable.tracks.first().map_or(Zone::UTC, |track| track.zone);
    let steady = Zone::fixed(zone.offset_at(now) as i32);
    let is_shifting = zone.changes(now, year_end).next().is_some()
        && timetable.tracks.iter().all(|track| track.zone == zone);
    let on_wall = || {
        Timetable::coalescing(timetable.tracks.iter().map(|track| Track {
            zone: steady,
            paused_by: None,
            ..*track
        }))
    };
    let gaps = if is_shifting { Frequency::of(&on_wall(), now, year_end).gaps } else { real.gaps };
    let runs = if real.runs == 0 { "no runs".into() } else { count(real.runs, "run") };
    let apart =
        gaps.map(|(shortest, longest)| format!(", {} apart", duration_range(shortest, longest)));
    format!("{runs} in the next 12 months{}", apart.unwrap_or_default())
}
