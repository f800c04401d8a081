//! Reads words and operators. A word may hold whole commands, so this calls back into the parser.

use super::parser::{Parsed, Parser};
use super::script::Fault;
use crate::text::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    /// Such as `>` or `2>&`.
    Redirect,
    /// Such as `&&`, `(` or a newline.
    Operator,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Span,
}

impl Parser<'_> {
    fn ahead(&self) -> &[u8] {
        &self.text.as_bytes()[self.at.min(self.end)..self.end]
    }

    pub(super) fn read_token(&mut self) -> Parsed<Token> {
        loop {
            self.at += match self.ahead() {
                [b' ' | b'\t', ..] => 1,
                [b'\\', b'\n', ..] => 2,
                comment @ [b'#', ..] => {
                    let length = memchr::memchr(b'\n', comment).unwrap_or(comment.len());
                    self.script.comment.get_or_insert(self.at);
                    length
                }
                _ => break,
            };
        }
        let start = self.at;
        let descriptor = usize::from(matches!(self.ahead(), [b'0'..=b'9', b'<' | b'>', ..]));
        let (kind, length) = match &self.ahead()[descriptor..] {
            [] => (Kind::End, 0),
            [b'<', b'<', b'-', ..] => (Kind::Redirect, 3),
            [b'<', b'<' | b'&' | b'>', ..] | [b'>', b'>' | b'&' | b'|', ..] => (Kind::Redirect, 2),
            [b'<' | b'>', ..] => (Kind::Redirect, 1),
            [b'&', b'&', ..] | [b'|', b'|', ..] | [b';', b';', ..] => (Kind::Operator, 2),
            [b'&' | b'|' | b';' | b'(' | b')' | b'\n', ..] => (Kind::Operator, 1),
            _ => {
                while self.ahead().first().is_some_and(|byte| !b" \t\n&|;()<>".contains(byte)) {
                    self.skip_piece(false)?;
                }
                (Kind::Word, 0)
            }
        };
        self.at += descriptor + length;
        Ok(Token { kind, span: Span::new(start, self.at) })
    }

    /// Passes one byte of a word, or all of the quotes or expansion that it opens.
    fn skip_piece(&mut self, is_in_double_quotes: bool) -> Parsed<()> {
        let start = self.at;
        match self.ahead() {
            [b'\\', _, ..] => {
                self.at += 2;
                self.script.verbatim.push(Span::new(start, self.at));
            }
            [b'\'', rest @ ..] if !is_in_double_quotes => {
                self.at +=
                    memchr::memchr(b'\'', rest).ok_or_else(|| self.unclosed(start, "'"))? + 2;
                self.script.verbatim.push(Span::new(start, self.at));
            }
            [b'"', ..] => self.skip_enclosed("\"", b'"', true)?,
            [b'$', b'{', rest @ ..] => {
                // In a pattern, single quotes count even inside double ones.
                let operator = rest
                    .iter()
                    .skip(1)
                    .find(|byte| !byte.is_ascii_alphanumeric() && **byte != b'_');
                self.skip_enclosed(
                    "${",
                    b'}',
                    is_in_double_quotes && !matches!(operator, Some(b'#' | b'%')),
                )?;
            }
            [b'$', b'(', b'(', ..] => self.nested(Self::skip_arithmetic)?,
            [b'$', b'(', ..] => self.substitution("$(", self.end)?,
            [b'`', ..] => {
                let end = self.closing_backtick().ok_or_else(|| self.unclosed(start, "`"))?;
                self.substitution("`", end)?;
            }
            // `$$` is one parameter.
            [b'$', b'$', ..] => self.at += 2,
            _ => self.at += 1,
        }

        Ok(())
    }

    fn skip_enclosed(
        &mut self,
        opening: &str,
        closing: u8,
        is_in_double_quotes: bool,
    ) -> Parsed<()> {
        let start = self.at;
        self.at += opening.len();
        self.nested(|parser| {
            while *parser.ahead().first().ok_or_else(|| parser.unclosed(start, opening))? != closing
            {
                parser.skip_piece(is_in_double_quotes)?;
            }
            parser.at += 1;
            Ok(())
        })
    }

    fn skip_arithmetic(&mut self) -> Parsed<()> {
        let (start, mut depth) = (self.at, 0_usize);
        self.at += 3;
        loop {
            match self.ahead() {
                [] => return Err(self.unclosed(start, "$((")),
                [b')', b')', ..] if depth == 0 => break,
                [b')', ..] => (depth, self.at) = (depth.saturating_sub(1), self.at + 1),
                [b'(', ..] => (depth, self.at) = (depth + 1, self.at + 1),
                [b'"', ..] => self.at += 1,
                _ => self.skip_piece(true)?,
            }
        }
        self.at += 2;
        self.script.sums.push(Span::new(start, self.at));
        Ok(())
    }

    fn closing_backtick(&self) -> Option<usize> {
        let mut is_escaped = false;
        let closes = |&byte: &u8| {
            let closes = byte == b'`' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            closes
        };
        Some(self.at + 1 + self.ahead()[1..].iter().position(closes)?)
    }

    pub(super) fn unclosed(&self, start: usize, opening: &str) -> Fault {
        let name = match opening {
            "'" | "\"" => "quote".into(),
            "`" => "backtick".into(),
            _ => format!("`{opening}`"),
        };
        Fault {
            span: Span::all(opening).shifted(start),
            message: format!("this {name} is never closed"),
        }
    }
}
