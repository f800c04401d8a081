//! anacrontab files.

use crate::dialect::{ANACRON, is_field_like};
use crate::grammar::SyntaxError;
use crate::source::crontab::Assignment;
use crate::source::document::{Document, TEMPLATED};
use crate::source::entry::Entry;
use crate::source::file::File;
use crate::source::kind::{Kind, Reader};
use crate::source::templates::is_templated;
use crate::text::{Span, lines, words};

pub(crate) static KIND: Kind = Kind {
    claims: |file| file.is_called(&["anacrontab", "*.anacrontab"]),
    reader: Reader::Text(read),
};

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    let (text, mut lines) = (file.text, lines(file.text));
    while let Some(mut line) = lines.next().map(str::trim) {
        while line.ends_with('\\')
            && let Some(next) = lines.next()
        {
            line = Span::locate(line, text).through(Span::locate(next, text)).of(text);
        }
        if !line.is_empty()
            && !line.starts_with(['#', '{', '<'])
            && Assignment::read(line).is_none()
        {
            read_job(line, file, document);
        }
    }
}

fn read_job<'a>(line: &'a str, file: &File<'a>, document: &mut Document<'a>) {
    let (text, extent) = (file.text, Span::locate(line, file.text));
    let [period, delay, name, command] = words(line).take(4).collect::<Vec<_>>()[..] else {
        return document.fault(
            extent,
            "anacron skips this line; a job has a period, a delay, a name and a command",
        );
    };
    let times = Span::locate(period, text).through(Span::locate(delay, text));
    if is_templated(times.of(text)) {
        return document.pass_over(times, TEMPLATED);
    }
    let is_extended =
        file.deployment.daemon().daemon.is_some_and(|daemon| daemon.has_extended_anacron);
    if is_field_like(name) && is_field_like(command) {
        return document.fault(extent, "this is a crontab's line; anacron takes its first two fields for a period in days and a delay");
    } else if name.contains('/') {
        document.fault(
            Span::locate(name, text),
            "anacron skips this line; a name with no `/` comes before the command",
        );
    } else if let (false, Some(days)) = (
        is_extended,
        [("@daily", "1"), ("@weekly", "7"), ("@annually", "@yearly")]
            .iter()
            .find(|(known, _)| *known == period),
    ) {
        let error = SyntaxError::new(
            Span::locate(period, text),
            format!("Debian's anacron has no `{period}`"),
        );
        document.errors.push(error.replace(days.1).certain());
    }
    let mut entry = Entry::verbatim(text, times, &ANACRON);
    entry.name = line[Span::locate(command, line).start()..].into();
    (entry.extent, entry.zones.host) = (extent, file.deployment.host);
    document.entries.push(entry);
}
