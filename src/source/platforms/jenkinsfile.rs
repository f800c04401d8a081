//! The triggers in a Jenkinsfile.

use super::kind::Kind;
use crate::dialect::JENKINS;
use crate::schedule::OverlapPolicy;
use crate::source::document::{COMPUTED, Document};
use crate::source::file::File;
use crate::source::formats::code::{Language, Token, tokens, unescape};
use crate::text::{Span, strip_prefix_any_case};
use Token::{Mark, Text, Word};

pub(crate) static KIND: Kind = Kind {
    claims: |location| {
        let is_named = strip_prefix_any_case(&location.name(), "Jenkinsfile").is_some();
        is_named && !location.has_ending(&[".md", ".adoc", ".rst", ".html"])
            || location.has_ending(&[".jenkinsfile"])
    },
    clues: &["cron", "pollSCM", "parameterizedCron"],
    read,
};

fn read<'a>(file: &File<'a>, document: &mut Document<'a>) {
    if document.refuses_to_parse(Span::all(file.text)) {
        return;
    }
    let tokens = tokens(file.text, Language::Groovy);
    let overlap = overlap_policy(&tokens);
    for (index, token) in tokens.iter().enumerate() {
        let Word(call @ ("cron" | "pollSCM" | "parameterizedCron")) = *token else { continue };
        let is_foreign_method =
            matches!(tokens[..index], [.., receiver, Mark(".")] if receiver != Word("triggers"));
        if is_foreign_method || matches!(tokens[..index], [.., Word("def" | "void")]) {
            continue;
        }
        let (has_parentheses, arguments) = match &tokens[index + 1..] {
            [Mark("("), arguments @ ..] => (true, arguments),
            arguments => (false, arguments),
        };
        let (body, is_trimmed) = match spec_argument(arguments) {
            [Text { is_interpolated: true, .. }, ..]
            | [Text { .. }, Mark("+" | "=" | "?" | "!"), ..] => (None, false),
            [Text { body, .. }, Mark("."), Word(method), ..] => {
                (["trim", "stripIndent"].contains(method).then_some(*body), *method == "trim")
            }
            [Text { body, .. }, ..] => (Some(*body), false),
            _ if has_parentheses => (None, false),
            [Word(name), ..]
                if !file.text
                    [token.span(file.text).end()..Span::locate(name, file.text).start()]
                    .contains('\n') =>
            {
                (None, false)
            }
            _ => continue,
        };
        let Some(body) = body else {
            document.pass_over(token.span(file.text), COMPUTED);
            continue;
        };
        let body = if is_trimmed { body.trim() } else { body };
        let (body, spec) = if call == "parameterizedCron" {
            without_parameters(body)
        } else {
            (body, unescape(body))
        };
        // An empty spec is how a trigger is switched off.
        if spec.lines().all(|line| line.trim().is_empty() || line.trim_start().starts_with('#')) {
            continue;
        }
        if let Some(entry) = document.add(Span::locate(body, file.text), &spec, &JENKINS) {
            entry.name = call.into();
            (entry.zones.host, entry.overlap) = (file.deployment.host, Some(overlap));
            entry.anchor = token.span(file.text).start();
        }
    }
}

/// A pipeline builds concurrently unless it says otherwise.
fn overlap_policy(tokens: &[Token]) -> OverlapPolicy {
    match tokens
        .iter()
        .position(|token| *token == Word("disableConcurrentBuilds"))
        .map(|at| &tokens[at + 1..])
    {
        None => OverlapPolicy::PileUp,
        Some(
            [Mark("("), Word("abortPrevious"), Mark(":"), Word("true"), ..]
            | [Word("abortPrevious"), Mark(":"), Word("true"), ..],
        ) => OverlapPolicy::Replace,
        Some(_) => OverlapPolicy::Queue,
    }
}

/// The tokens from the spec on, whether it is given by position or by name.
fn spec_argument<'t, 'a>(arguments: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_spec_name = |pair: &[Token]| {
        matches!(pair, [Word("spec" | "scmpoll_spec" | "parameterizedSpecification"), Mark(":")])
    };
    match arguments {
        [Word(_), Mark(":"), ..] => arguments
            .windows(2)
            .take(12)
            .position(is_spec_name)
            .map_or(&[], |at| &arguments[at + 2..]),
        _ => arguments,
    }
}

/// The plugin lets a line end in `%NAME=value`, and takes `TZ=` after comments and blank lines.
fn without_parameters(mut body: &str) -> (&str, String) {
    while let Some((first, rest)) = body.split_once('\n')
        && (first.trim().is_empty()
            || first.trim_start().starts_with('#') && !first.contains("\\n"))
    {
        body = rest;
    }
    let value = unescape(body);
    let schedules: Vec<_> =
        value.split('\n').map(|line| line.split('%').next().unwrap_or(line)).collect();
    (body, schedules.join("\n"))
}
