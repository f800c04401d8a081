//! Source code in any of many languages, into a tree of names and values.
//!
//! It follows only brackets and assignments. `f("x", b: 1)` becomes the key `f`, holding the keys
//! `0` and `b`, and the calls of `f().g()` are keys of one map. Whatever it does not understand is a
//! computed value, and it never fails.

mod language;
mod tokens;

pub(crate) use language::Language;

use super::tree::{Member, Node, Value};
use crate::limits;
use crate::text::Span;
use tokens::Lexeme::{Mark, Text, Word};
use tokens::{Lexeme, Token, tokens, unescape};

pub(crate) fn parse(file: &str, language: &'static Language) -> Node {
    let mut parser = Parser { file, language, tokens: &tokens(file, language), depth: 0, end: 0 };
    let mut members = parser.members(Ending::Bracket);
    // A stray closing bracket does not end the file.
    while parser.next().is_some() {
        members.extend(parser.members(Ending::Bracket));
    }
    Node::map(Span::all(file), members)
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Bracket,
    Line,
}

/// One operand or operator of an expression.
enum Term<'a> {
    Name(String, Span),
    Value(Node),
    Operator(&'a str),
}

struct Parser<'a> {
    file: &'a str,
    language: &'static Language,
    tokens: &'a [Token<'a>],
    depth: usize,
    /// Where the last token that was taken ends.
    end: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<Lexeme<'a>> {
        self.tokens.first().map(|token| token.lexeme)
    }

    fn next(&mut self) -> Option<Token<'a>> {
        let token = *self.tokens.split_off_first()?;
        self.end = token.span.end();
        Some(token)
    }

    /// The next token, if it is on the same line.
    fn beside(&self) -> Option<Lexeme<'a>> {
        self.tokens.first().filter(|token| !token.starts_line).map(|token| token.lexeme)
    }

    /// Statements or arguments. One with no name has its position for a key.
    fn members(&mut self, ending: Ending) -> Vec<Member> {
        let (mut members, mut position, mut is_open) = (Vec::new(), 0, true);
        while !matches!(self.peek(), None | Some(Mark(")" | "]" | "}"))) {
            match self.peek() {
                Some(Mark(",")) => (position, is_open, _) = (position + 1, true, self.next()),
                _ if ending == Ending::Line && !is_open => break,
                Some(Mark(";")) => _ = self.next(),
                _ => {
                    self.statement(position, &mut members);
                    is_open = false;
                }
            }
        }
        members
    }

    fn statement(&mut self, position: usize, members: &mut Vec<Member>) {
        let (mut key, mut terms) = (None, Vec::new());
        let (mut assigned_by, mut is_in_choice) = ("", false);
        while let Some(token) = self.tokens.first().copied() {
            let is_continued = matches!(terms.last(), None | Some(Term::Operator(_)))
                || matches!(token.lexeme, Mark("." | "->" | "+" | "?" | ":" | "|" | "??" | "?:"));
            match token.lexeme {
                Mark(")" | "]" | "}" | "," | ";") => break,
                _ if token.starts_line && !is_continued => break,
                // `name: Type = value`.
                Mark("=") if assigned_by == ":" && !terms.is_empty() => {
                    (assigned_by, _) = ("=", self.next());
                    terms.clear();
                }
                Mark(mark @ (":" | "=" | "=>" | ":="))
                    if !(is_in_choice && mark == ":")
                        && terms.last().and_then(name_of).is_some() =>
                {
                    // `name string = value`.
                    let is_type = |name: &(String, Span)| name.0 == "string";
                    let last = terms.pop().as_ref().and_then(name_of);
                    let is_typed = last.as_ref().is_some_and(is_type)
                        && matches!(terms.last(), Some(Term::Name(..)));
                    let name = if is_typed { terms.pop().as_ref().and_then(name_of) } else { last };
                    members.extend(self.member(
                        std::mem::replace(&mut key, name),
                        position,
                        std::mem::take(&mut terms),
                    ));
                    self.next();
                    // A colon that ends its line opens a block, and gives no type.
                    assigned_by = if self.beside().is_some() { mark } else { "" };
                }
                lexeme => {
                    is_in_choice |= lexeme == Mark("?");
                    let is_defined = matches!(terms.last(), Some(Term::Name(word, _)) if ["def", "void", "function", "fun"].contains(&&**word));
                    terms.push(self.term(terms.is_empty() && key.is_none(), is_defined));
                }
            }
        }
        members.extend(self.member(key, position, terms));
    }

    fn member(
        &self,
        key: Option<(String, Span)>,
        position: usize,
        terms: Vec<Term>,
    ) -> Option<Member> {
        let value = expression(terms)?;
        let (key, key_span) =
            key.unwrap_or_else(|| (position.to_string(), Span::at(value.span.start())));
        Some(Member { key: key.into(), key_span, value })
    }

    /// `is_defined` is set after a word such as `def`, where a name and brackets are no call.
    fn term(&mut self, starts_statement: bool, is_defined: bool) -> Term<'a> {
        let Some(Token { lexeme, span, .. }) = self.next() else { return Term::Operator("") };
        match lexeme {
            Text { body, is_spliced } => Term::Value(self.string(body, is_spliced)),
            Mark(opening @ ("(" | "[" | "{")) if self.depth < limits::NESTING => {
                let group = self.group(span, Ending::Bracket);
                let is_listed = group.members().iter().all(|member| member.key_span.is_empty());
                let mut items = group.members().iter().map(|member| member.value.clone());
                Term::Value(match opening {
                    "(" if is_listed && items.len() == 1 => items.next().unwrap_or(group.clone()),
                    "[" if is_listed => {
                        Node { span: group.span, value: Value::List(items.collect()) }
                    }
                    _ => group.clone(),
                })
            }
            Mark(mark) => Term::Operator(mark),
            // A string's prefix.
            Word("f" | "r" | "s") if matches!(self.beside(), Some(Text { .. })) => {
                self.term(false, false)
            }
            Word(word) => self.name_or_call(word, span, starts_statement, is_defined),
        }
    }

    fn name_or_call(
        &mut self,
        word: &str,
        start: Span,
        starts_statement: bool,
        is_defined: bool,
    ) -> Term<'a> {
        let mut name = word.to_owned();
        while let [
            Token { lexeme: Mark("." | "->" | "::" | "?."), .. },
            Token { lexeme: Word(part), .. },
            ..,
        ] = self.tokens
        {
            name.extend([".", part]);
            _ = (self.next(), self.next());
        }
        let key_span = Span::new(start.start(), self.end);
        let is_symbol =
            self.file[self.end..].starts_with(" :") && !self.file[self.end..].starts_with(" : ");
        let may_be_bare =
            self.language.has_bare_calls && starts_statement && word != "def" && word != "void";
        let arguments = match self.beside() {
            _ if is_defined || self.depth >= limits::NESTING => return Term::Name(name, key_span),
            Some(Mark("(" | "{")) => {
                self.next();
                self.group(key_span, Ending::Bracket)
            }
            Some(Text { .. } | Word(_)) if may_be_bare => self.group(key_span, Ending::Line),
            Some(Mark(":")) if may_be_bare && is_symbol => self.group(key_span, Ending::Line),
            _ => return Term::Name(name, key_span),
        };
        let span = arguments.span;
        let call = Node::map(span, [Member { key: name.into(), key_span, value: arguments }]);
        Term::Value(Node { span, value: Value::Computed([call].into()) })
    }

    fn group(&mut self, start: Span, ending: Ending) -> Node {
        self.depth += 1;
        let members = self.members(ending);
        self.depth -= 1;
        if ending == Ending::Bracket {
            self.next();
        }
        Node::map(Span::new(start.start(), self.end), members)
    }

    fn string(&mut self, mut body: &'a str, is_spliced: bool) -> Node {
        // These calls change nothing but the blanks.
        while let [
            Mark("."),
            Word(method @ ("trim" | "strip" | "stripIndent" | "trimIndent")),
            Mark("("),
            Mark(")"),
        ] = self.tokens.iter().take(4).map(|token| token.lexeme).collect::<Vec<_>>()[..]
        {
            body = if method.ends_with("Indent") { body } else { body.trim() };
            self.tokens = &self.tokens[3..];
            self.next();
        }
        let value = if is_spliced { Value::opaque() } else { Value::Text(unescape(body).into()) };
        Node { span: Span::locate(body, self.file), value }
    }
}

/// What a term is called, if something can be assigned to it.
fn name_of(term: &Term) -> Option<(String, Span)> {
    match term {
        Term::Name(name, span) => Some((name.clone(), *span)),
        Term::Value(node) => match node.one_or_many() {
            [key] => Some((key.text().filter(|text| !text.is_empty())?.into(), key.span)),
            _ => None,
        },
        Term::Operator(_) => None,
    }
}

fn operand(term: &Term) -> Option<Node> {
    let (name, span) = match term {
        Term::Name(name, span) => (name.as_str(), *span),
        Term::Value(node) => return Some(node.clone()),
        Term::Operator(_) => return None,
    };
    let value = match name {
        "None" | "null" | "nil" | "undefined" | "undef" => Value::Null,
        "true" | "false" | "True" | "False" => Value::Text(name.into()),
        _ if crate::text::is_number(name) => Value::Text(name.into()),
        _ => Value::opaque(),
    };
    Some(Node { span, value })
}

/// The calls of `a().b().c()`, side by side.
fn chain(terms: &[Term]) -> Option<Vec<Member>> {
    let mut calls = Vec::new();
    // Words such as `return` and `new` may come first.
    for term in terms.iter().skip_while(|term| matches!(term, Term::Name(..))) {
        match term {
            Term::Value(node) if !node.calls().is_empty() => calls.extend_from_slice(node.calls()),
            Term::Operator("." | "->" | "?.") => {}
            _ => return None,
        }
    }
    let is_joined = terms.iter().any(|term| matches!(term, Term::Operator(_)));
    (is_joined && calls.len() > 1).then_some(calls)
}

fn expression(terms: Vec<Term>) -> Option<Node> {
    let operands: Vec<_> = terms.iter().filter_map(operand).collect();
    let span = operands.iter().map(|node| node.span).reduce(Span::through)?;
    if terms.len() == 1 {
        return operands.into_iter().next();
    }
    if let Some(calls) = chain(&terms) {
        return Some(Node { span, value: Value::Computed([Node::map(span, calls)].into()) });
    }
    let is_sum = terms.iter().skip(1).step_by(2).all(|term| matches!(term, Term::Operator("+")));
    if is_sum && let Some(text) = operands.iter().map(Node::text).collect::<Option<String>>() {
        let pieces = operands.iter().flat_map(Node::pieces).cloned().collect();
        return Some(Node { span, value: Value::Joined(text.into(), pieces) });
    }
    // A string that is compared, or built upon, is not the value.
    let alters = |term: Option<&Term>| {
        matches!(term, Some(Term::Operator("+" | "%" | "." | "-" | "==" | "!=" | "===" | "!==")))
    };
    let parts = terms.iter().enumerate().filter_map(|(index, term)| {
        let is_altered = alters(terms.get(index + 1)) || alters(terms[..index].last());
        operand(term).filter(|node| node.text().is_none() || !is_altered)
    });
    Some(Node { span, value: Value::Computed(parts.collect()) })
}
