//! systemd's `.timer` files, their drop-ins, and templates of either.

use std::collections::HashSet;

use crate::dialect::systemd::{FLAG_TRIGGERS, boolean, is_keyed_trigger, time_span};
use crate::dialect::{BadLine, SYSTEMD};
use crate::grammar::SyntaxError;
use crate::source::document::{Document, TEMPLATED};
use crate::source::entry::Entry;
use crate::source::file::File;
use crate::source::formats::unit::{self, Setting, UnitLine};
use crate::source::kind::{self, Kind};
use crate::source::location::Location;
use crate::source::templates::{has_directive, is_placeholder, is_templated, template_lines};
use crate::source::timer::Timer;
use crate::text::{Span, nearest, quote};

pub(crate) static KIND: Kind = Kind {
    claims: |location| location.is_called(&["*.timer"]) || is_drop_in(location),
    reader: kind::Reader::Text(read),
};

const FLAGS: [&str; 5] =
    ["Persistent", "FixedRandomDelay", "WakeSystem", "RemainAfterElapse", "DeferReactivation"];
const OTHER_KEYS: [&str; 10] = [
    "OnCalendar",
    "OnBootSec",
    "OnStartupSec",
    "OnActiveSec",
    "OnUnitActiveSec",
    "OnUnitInactiveSec",
    "AccuracySec",
    "RandomizedDelaySec",
    "RandomizedOffsetSec",
    "Unit",
];

fn is_drop_in(location: &Location) -> bool {
    location.is_called(&["*.conf"]) && location.folder_name.ends_with("timer.d")
}

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    if !file.text.contains("[Timer")
        && !file.text.contains("[timer")
        && !file.text.contains("OnCalendar")
        || document.refuses_to_parse(Span::all(file.text))
    {
        return;
    }
    let timer = Timer { is_drop_in: is_drop_in(&file.location), ..Timer::default() };
    let mut reader = Reader { file, document, timer, service: None };
    let mut lines = unit::read(file.text);
    if file.location.is_template {
        let starts: HashSet<_> = template_lines(file.text)
            .map(|line| Span::locate(line.trim_start(), file.text).start())
            .collect();
        // The rest are within a directive.
        lines.retain(|line| starts.contains(&line.span().start()));
    }
    for line in &lines {
        match line {
            UnitLine::Setting(setting) if has_directive(setting.key) => {}
            UnitLine::Setting(setting) => reader.read_setting(setting),
            UnitLine::BadHeader(span) | UnitLine::Stray(_, span)
                if is_templated(span.of(file.text)) => {}
            UnitLine::BadHeader(span) => {
                reader.document.fault(
                    *span,
                    "a header is only a name in brackets; systemd refuses the whole file",
                );
                reader.document.bad_line = BadLine::StopsFile;
            }
            UnitLine::Stray("Timer", span) => {
                reader.document.fault(*span, "this line has no `=`, so systemd skips it")
            }
            UnitLine::Stray(..) => {}
        }
    }
    let Reader { mut timer, service, .. } = reader;
    let service = service.unwrap_or_else(|| file.name.replacen(".timer", ".service", 1));
    let starts_service = |setting: &&Setting| {
        setting.section == "Unit"
            && ["Requires", "Wants", "BindsTo"].contains(&setting.key)
            && setting.value.split(' ').any(|unit| !unit.is_empty() && service.starts_with(unit))
    };
    timer.starts_service = settings(&lines).find(starts_service).map(|setting| setting.span);
    timer.does_service_remain = file.read_beside(&service).is_some_and(|text| {
        let lines = unit::read(&text);
        settings(&lines)
            .filter(|setting| setting.key == "RemainAfterExit")
            .last()
            .is_some_and(|setting| boolean(&setting.value) == Some(true))
    });
    let amendments = amendments(file);
    if document.is_empty()
        && !timer.is_drop_in
        && !has_directive(file.text)
        && !amendments.has_trigger
    {
        document.fault(Span::default(), "this timer has no trigger, so systemd refuses it");
    }
    if amendments.has_reset && file.location.is_named_by_user() {
        // The drop-in may not be among the files that were named.
        document.entries.iter_mut().for_each(|entry| entry.is_suspended = true);
    } else if amendments.has_reset {
        document.entries.clear();
        document.unchecked.clear();
    }
    timer.has_interval = document.entries.iter().any(|entry| entry.text.starts_with("OnUnit"));
    timer.is_service_wanted =
        timer.has_interval && document.entries.len() == 1 && is_wanted_by_neighbour(file, &service);
    document.timer = Some(timer);
}

/// What the drop-ins that systemd reads after a file do to its timer.
#[derive(Default)]
struct Amendments {
    has_trigger: bool,
    has_reset: bool,
}

fn amendments(file: &File) -> Amendments {
    let path = file.location.path;
    let (folder, after) = if is_drop_in(&file.location) {
        (path.with_file_name("."), path.file_name())
    } else {
        (path.with_file_name(format!("{}.d", file.location.made_name)), None)
    };
    let later = (file.disk.list)(&folder, 1).into_iter().filter(|other| {
        other.file_name() > after && Location::new(other, None).is_called(&["*.conf"])
    });
    let mut amendments = Amendments::default();
    for text in later.filter_map(|other| (file.disk.read)(&other)) {
        for setting in settings(&unit::read(&text)).filter(|setting| setting.section == "Timer") {
            amendments.has_reset |= is_reset(setting);
            amendments.has_trigger |= is_trigger(setting.key) && !setting.value.is_empty();
        }
    }
    amendments
}

fn is_trigger(key: &str) -> bool {
    key == "OnCalendar" || is_keyed_trigger(key)
}

fn is_flag_trigger(key: &str) -> bool {
    FLAG_TRIGGERS.iter().any(|(name, _)| *name == key)
}

/// An empty trigger wipes all those before it.
fn is_reset(setting: &Setting) -> bool {
    is_trigger(setting.key) && setting.value.is_empty() && !is_flag_trigger(setting.key)
}

fn is_wanted_by_neighbour(file: &File, service: &str) -> bool {
    let service = service.split_inclusive(".service").next().unwrap_or(service);
    let starts_it = |line: &str| {
        ["Wants=", "Requires=", "OnSuccess="].iter().any(|key| line.starts_with(key))
            && line.contains(service)
    };
    let folder = file.location.path.with_file_name(".");
    let units = (file.disk.list)(&folder, 1)
        .into_iter()
        .filter(|path| path.to_string_lossy().contains(".service"));
    let is_enabled = |text: String| text.contains("WantedBy=");
    units.filter_map(|path| (file.disk.read)(&path)).any(|text| text.lines().any(starts_it))
        || [service, &format!("{service}.j2")]
            .into_iter()
            .filter_map(|name| file.read_beside(name))
            .any(is_enabled)
}

fn settings<'l, 'a>(lines: &'l [UnitLine<'a>]) -> impl Iterator<Item = &'l Setting<'a>> {
    lines
        .iter()
        .filter_map(|line| if let UnitLine::Setting(setting) = line { Some(setting) } else { None })
}

struct Reader<'r, 'a> {
    file: &'r File<'a>,
    document: &'r mut Document<'a>,
    timer: Timer,
    /// What the first valid `Unit=` names.
    service: Option<String>,
}

impl Reader<'_, '_> {
    fn read_setting(&mut self, setting: &Setting) {
        let Setting { section, key, ref value, value_span, span } = *setting;
        let key_span = Span::locate(key, self.file.text);
        let is_trigger = is_trigger(key);
        if section != "Timer" {
            if is_trigger {
                self.document.fault(
                    key_span,
                    format!("`{key}` belongs under `[Timer]`, so systemd skips it here"),
                );
            }
            return;
        }
        // `%i` and the like are filled in by systemd.
        let is_filled_in = is_placeholder(value) || value.contains('%');
        match key {
            _ if is_trigger && is_filled_in => {
                self.timer.has_calendar |= key == "OnCalendar";
                self.document.pass_over(span, TEMPLATED);
            }
            _ if is_flag_trigger(key) && boolean(value) == Some(false) => {}
            _ if is_reset(setting) => {
                self.document.entries.clear();
                self.document.unchecked.clear();
                (self.timer.has_reset, self.timer.has_calendar) = (true, false);
            }
            "OnCalendar" => {
                self.timer.has_calendar = true;
                self.add(value_span, value, span);
            }
            _ if is_trigger => self.add(
                span,
                &[&self.file.text[span.start()..value_span.start()], value].concat(),
                span,
            ),
            _ if !FLAGS.contains(&key) && !OTHER_KEYS.contains(&key) => {
                self.refuse_key(key, key_span)
            }
            _ if is_filled_in => {}
            "Unit" if !value.contains('.') => self
                .document
                .fault(value_span, "systemd skips a unit name with no suffix, such as `.service`"),
            "Unit" => _ = self.service.get_or_insert_with(|| value.to_string()),
            "AccuracySec" | "RandomizedDelaySec" | "RandomizedOffsetSec" => {
                match (key, time_span(value, value_span)) {
                    (_, Err(error)) => self.document.errors.push(error),
                    ("AccuracySec", Ok(length)) => self.timer.given_accuracy = Some(length),
                    ("RandomizedDelaySec", Ok(length)) => self.timer.random_delay = Some(length),
                    (_, Ok(length)) => self.timer.random_offset = Some(length),
                }
            }
            _ => match boolean(value) {
                Some(is_on) if key == "Persistent" => self.timer.persistent = is_on.then_some(span),
                Some(_) => {}
                None => {
                    let cause = if value.contains(['#', ';']) {
                        "; a unit file has no trailing comments"
                    } else {
                        ""
                    };
                    self.document.fault(
                        value_span,
                        format!(
                            "{} is neither true nor false, so systemd skips the line{cause}",
                            quote(value)
                        ),
                    );
                }
            },
        }
    }

    fn add(&mut self, place: Span, text: &str, line: Span) {
        let name = self.file.name.split(".timer").next().unwrap_or_default();
        let mut entry = Entry::of_literal(self.file.text, place, text, &SYSTEMD);
        (entry.name, entry.extent, entry.zones.host) =
            (name.to_owned().into(), line, self.file.deployment.host);
        self.document.entries.push(entry);
    }

    fn refuse_key(&mut self, key: &str, place: Span) {
        if key.starts_with("X-") {
            return;
        }
        let error = SyntaxError::new(
            place,
            format!("a timer has no key {}, so systemd skips the line", quote(key)),
        )
        .certain();
        self.document.errors.push(match nearest(key, FLAGS.into_iter().chain(OTHER_KEYS)) {
            Some(meant) => error.help(format!("did you mean `{meant}`?")).replace(meant).guessed(),
            None if key.to_ascii_lowercase().ends_with("zone") => {
                error.help("put the zone after the time in `OnCalendar=`")
            }
            None => error,
        });
    }
}
