//! Tells a line that a script only shows to its user from one that it writes somewhere.

use super::destination::HereDocument;
use crate::text::{floor_boundary, lines};

/// The here-document that a script has come to, if any.
#[derive(Default)]
pub(super) struct Input<'a> {
    pub document: Option<HereDocument<'a>>,
    is_shown: bool,
    /// Whether it is shown, and has come to words such as "Add this to your crontab:".
    is_advice: bool,
}

impl<'a> Input<'a> {
    /// Moves past a line of `statement`. `later` is the script after it.
    pub(super) fn pass(&mut self, line: &'a str, statement: &'a str, later: &str) {
        if let Some(opened) = HereDocument::opened_by(line, statement) {
            let is_shown = line.starts_with("cat <<") && goes_to_terminal(line, later);
            *self = Self { document: Some(opened), is_shown, is_advice: false };
        } else if self.document.is_some_and(|document| document.end == line.trim_end()) {
            *self = Self::default();
        } else {
            self.is_advice |= self.is_shown && line.trim_end().ends_with(':');
        }
    }

    pub(super) fn is_only_shown(&self, line: &str, later: &str) -> bool {
        self.is_advice || line.starts_with("echo ") && goes_to_terminal(line, later)
    }
}

fn goes_to_terminal(command: &str, later: &str) -> bool {
    !is_redirected(command)
        && !command.ends_with(['\\', ')', ';'])
        && !is_in_redirected_group(later)
}

fn is_redirected(command: &str) -> bool {
    let mut quote = None;
    command.chars().any(|character| {
        quote = match (quote, character) {
            (None, '"' | '\'') => Some(character),
            _ => quote.filter(|&opening| opening != character),
        };
        quote.is_none() && ['>', '|'].contains(&character)
    })
}

/// As before `} > /etc/cron.d/app`.
fn is_in_redirected_group(later: &str) -> bool {
    const LONGEST_GROUP: usize = 4_096;
    let later = &later[..floor_boundary(later, LONGEST_GROUP)];
    let mut edges = lines(later)
        .map(str::trim)
        .filter(|line| line.starts_with(['}', ')']) || ["{", "("].contains(line));
    edges.next().is_some_and(is_redirected)
}
