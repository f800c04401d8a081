//! A job's command as the daemon hands it to the shell.

use super::{Columns, Crontab};
use crate::shell::Script;
use crate::text::Span;

pub(crate) struct Command {
    pub script: Script,
    /// The place in the file of each `%` that the daemon acts on. The first ends the command.
    pub percents: Vec<Span>,
    /// The place of a `#` at which the daemon ends it.
    pub hash: Option<Span>,
    start: usize,
    /// The offsets in the script before which the daemon took out a backslash.
    removed: Vec<usize>,
}

impl Command {
    pub(crate) fn read(crontab: &Crontab, job: &Columns) -> Self {
        let (file, span, daemon) = (crontab.text, job.command, &crontab.daemon);
        let is_at_boot = job.fields.of(file) == "@reboot";
        // A stray CR has a rule of its own.
        let written = span.of(file).trim_end_matches('\r');
        let place = |at: usize| Span::new(at, at + 1).shifted(span.start());
        let hash = if daemon.cuts_at_hash && !is_at_boot { written.find('#') } else { None };
        let written = &written[..hash.unwrap_or(written.len())];
        let (mut text, mut percents, mut removed) = (String::new(), Vec::new(), Vec::new());
        let (mut copied, mut escaped) = (0, None);
        let marks: &[char] = if daemon.cuts_at_percent { &['\\', '%'] } else { &[] };
        let mut expressions =
            template_expressions(if crontab.is_template { written } else { "" }).peekable();
        for (at, mark) in written.match_indices(marks) {
            while expressions.next_if(|expression| expression.end() <= at).is_some() {}
            // The daemon never sees what a template engine replaces.
            if expressions.peek().is_some_and(|expression| expression.start() < at) {
                continue;
            }
            if escaped != Some(at) && mark == "%" {
                percents.push(place(at));
            } else if escaped != Some(at) {
                escaped = Some(at + 1);
            } else if percents.is_empty() && (mark == "%" || daemon.halves_backslashes) {
                text.push_str(&written[copied..at - 1]);
                removed.push(text.len());
                copied = at;
            }
        }
        text.push_str(
            &written
                [copied..percents.first().map_or(written.len(), |cut| cut.start() - span.start())],
        );
        Self {
            script: Script::read(text),
            percents,
            hash: hash.map(place),
            start: span.start(),
            removed,
        }
    }

    /// Where a part of the script is written in the file.
    pub(crate) fn in_file(&self, span: Span) -> Span {
        let moved =
            |offset: usize| self.start + offset + self.removed.partition_point(|&at| at < offset);
        Span::new(moved(span.start()), moved(span.end()))
    }

    /// Whether the shell gets something other than what is written.
    pub(crate) fn is_altered(&self) -> bool {
        !self.percents.is_empty() || !self.removed.is_empty()
    }

    /// Whether it is part of a template, so that what the shell gets is not known.
    pub(crate) fn is_templated(&self) -> bool {
        ["{{", "{%", "<%"].iter().any(|opening| self.script.text.contains(opening))
            || !self.percents.is_empty() && self.script.text.ends_with(['{', '<'])
    }
}

/// The place of each `{{ ... }}`.
fn template_expressions(command: &str) -> impl Iterator<Item = Span> {
    let after = move |from: usize| {
        let start = from + command[from..].find("{{")?;
        Some(Span::new(start, start + command[start..].find("}}")? + 2))
    };
    std::iter::successors(after(0), move |last| after(last.end()))
}
