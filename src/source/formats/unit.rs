//! The lines of a systemd unit file.

use std::borrow::Cow;

use crate::text::{Span, lines};

pub(crate) enum UnitLine<'a> {
    Setting(Setting<'a>),
    /// It begins with `[`, and is not just a name in brackets.
    BadHeader(Span),
    /// A line with no `=`, and the section that it is in.
    Stray(&'a str, Span),
}

pub(crate) struct Setting<'a> {
    pub section: &'a str,
    pub key: &'a str,
    /// With any continuation lines joined on.
    pub value: Cow<'a, str>,
    pub value_span: Span,
    pub span: Span,
}

impl UnitLine<'_> {
    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Setting(Setting { span, .. }) | Self::BadHeader(span) | Self::Stray(_, span) => {
                *span
            }
        }
    }
}

pub(crate) fn read(text: &str) -> Vec<UnitLine<'_>> {
    let mut content = lines(text).map(str::trim).filter(|line| !line.starts_with(['#', ';']));
    let (mut found, mut section) = (Vec::new(), "");
    while let Some(line) = content.next() {
        let span = Span::locate(line, text);
        if let Some(header) = line.strip_prefix('[') {
            match header.strip_suffix(']') {
                Some(name) => section = name,
                None => found.push(UnitLine::BadHeader(span)),
            }
        } else if let Some((key, first)) = line.split_once('=') {
            let mut value = Cow::Borrowed(first.trim_start());
            let mut value_span = Span::locate(first.trim_start(), text);
            while value.ends_with('\\') {
                let next = content.next();
                value.to_mut().pop();
                value.to_mut().extend([" ", next.unwrap_or_default()]);
                value_span =
                    next.map_or(value_span, |next| value_span.through(Span::locate(next, text)));
            }
            if value.ends_with(' ') {
                value = value.trim_end().to_owned().into();
            }
            found.push(UnitLine::Setting(Setting {
                section,
                key: key.trim_end(),
                value,
                value_span,
                span: span.through(value_span),
            }));
        } else if !line.is_empty() {
            found.push(UnitLine::Stray(section, span));
        }
    }
    found
}
