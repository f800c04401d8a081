//! Reads lists, pipelines and compound commands.

use super::lexer::{Kind, Token};
use super::script::{Fault, Join, Redirect, Script, Simple, Step, Steps};
use crate::limits;
use crate::text::{Span, quote};

pub(super) type Parsed<T> = Result<T, Fault>;

/// The words and operators that end a list.
const CLOSERS: [&str; 10] = ["then", "else", "elif", "fi", "do", "done", "esac", "}", ")", ";;"];

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub at: usize,
    /// The end of the text, or of the backticks that are being read.
    pub end: usize,
    pub script: Script,
    token: Token,
    previous: Span,
    depth: usize,
}

impl Script {
    pub(crate) fn read(text: String) -> Self {
        let token = Token { kind: Kind::End, span: Span::default() };
        let mut parser = Parser {
            text: &text,
            at: 0,
            end: text.len(),
            script: Self::default(),
            token,
            previous: token.span,
            depth: 0,
        };
        let mut steps = Steps::new();
        let outcome = parser.advance().and_then(|()| parser.list_into(&mut steps));
        let fault =
            outcome.err().or_else(|| (parser.token.kind != Kind::End).then(|| parser.unexpected()));
        let script = parser.script;
        Self { text, steps, fault, ..script }
    }
}

/// Whether a variable or a function may be called this.
pub(crate) fn is_name(word: &str) -> bool {
    !word.starts_with(|first: char| first.is_ascii_digit())
        && !word.is_empty()
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

impl<'a> Parser<'a> {
    fn word(&self) -> &'a str {
        self.token.span.of(self.text)
    }

    fn advance(&mut self) -> Parsed<()> {
        let previous = self.token.span;
        (self.token, self.previous) = (self.read_token()?, previous);
        Ok(())
    }

    fn eat(&mut self, word: &str) -> Parsed<bool> {
        if self.word() == word { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn skip_newlines(&mut self) -> Parsed<()> {
        while self.eat("\n")? {}
        Ok(())
    }

    /// Takes `word`, which the construct at `opening` needs.
    fn expect(&mut self, word: &str, opening: Span) -> Parsed<()> {
        match (self.eat(word)?, self.token.kind) {
            (true, _) => Ok(()),
            (false, Kind::End) => Err(Fault {
                span: opening,
                message: format!("this {} has no `{word}`", quote(opening.of(self.text))),
            }),
            (false, _) => Err(self.unexpected()),
        }
    }

    fn unexpected(&self) -> Fault {
        match self.token.kind {
            Kind::End => Fault {
                span: self.previous,
                message: format!("nothing follows this {}", quote(self.previous.of(self.text))),
            },
            _ => Fault {
                span: self.token.span,
                message: format!("{} cannot stand here", quote(self.word())),
            },
        }
    }

    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == limits::NESTING {
            return Err(Fault {
                span: self.token.span,
                message: format!("this is nested more than {} levels deep", limits::NESTING),
            });
        }
        self.depth += 1;
        let outcome = read(self);
        self.depth -= 1;
        outcome
    }

    /// Reads the commands after `opening`, up to `)` or else to the backtick at `end`.
    pub(super) fn substitution(&mut self, opening: &str, end: usize) -> Parsed<()> {
        let (start, first, outer) =
            (self.at, self.script.commands.len(), (self.token, self.end, self.script.comment));
        (self.at, self.end) = (start + opening.len(), end);
        self.nested(|parser| parser.advance().and_then(|()| parser.list_into(&mut Steps::new())))?;
        match (opening, self.word()) {
            ("`", _) => (self.at, self.script.comment) = (end + 1, outer.2),
            (_, ")") => {}
            (_, "") => return Err(self.unclosed(start, opening)),
            _ => return Err(self.unexpected()),
        }
        (self.token, self.end) = (outer.0, outer.1);
        self.script.commands[first..].iter_mut().for_each(|command| command.is_captured = true);
        self.script
            .substitutions
            .push((Span::new(start, self.at), first..self.script.commands.len()));
        Ok(())
    }

    fn list_into(&mut self, steps: &mut Steps) -> Parsed<()> {
        let mut join = Join::Nothing;
        loop {
            self.skip_newlines()?;
            if join == Join::Nothing
                && (self.token.kind == Kind::End || CLOSERS.contains(&self.word()))
            {
                return Ok(());
            }
            steps.push((join, self.pipeline()?));
            join = match self.word() {
                "&&" => Join::Success,
                "||" => Join::Failure,
                ";" | "&" | "\n" => Join::Nothing,
                _ => return Ok(()),
            };
            self.advance()?;
        }
    }

    /// A list that may not be empty, and the word that closes it.
    fn body(&mut self, closing: Option<&str>, opening: Span) -> Parsed<Steps> {
        let mut steps = Steps::new();
        self.list_into(&mut steps)?;
        if steps.is_empty() {
            return Err(self.unexpected());
        }
        closing.map_or(Ok(()), |closing| self.expect(closing, opening)).map(|()| steps)
    }

    fn pipeline(&mut self) -> Parsed<Step> {
        let is_negated = self.eat("!")?;
        let (first, mut step) = (self.script.commands.len(), self.nested(Self::command)?);
        if self.word() == "|" {
            let (mut parts, mut captured) = (vec![step], first);
            while self.word() == "|" {
                self.script.commands[captured..]
                    .iter_mut()
                    .for_each(|command| command.is_captured = true);
                captured = self.script.commands.len();
                self.advance().and_then(|()| self.skip_newlines())?;
                parts.push(self.nested(Self::command)?);
            }
            step = Step::Pipeline(parts);
        }
        Ok(if is_negated { Step::Not(Box::new(step)) } else { step })
    }

    fn command(&mut self) -> Parsed<Step> {
        let (word, opening) = (self.word(), self.token.span);
        if !["(", "{", "if", "while", "until", "for", "case"].contains(&word) {
            let is_misplaced = CLOSERS.contains(&word)
                || ["!", "in"].contains(&word)
                || matches!(self.token.kind, Kind::Operator | Kind::End);
            return if is_misplaced { Err(self.unexpected()) } else { self.simple() };
        }
        self.advance()?;
        let step = match word {
            "(" => Step::Subshell(self.body(Some(")"), opening)?),
            "{" => Step::Group(self.body(Some("}"), opening)?),
            "if" => self.branches(opening)?,
            "case" => self.case(opening)?,
            "for" => {
                self.loop_words(opening)?;
                Step::Loop(vec![self.body(Some("done"), opening)?])
            }
            _ => {
                Step::Loop(vec![self.body(Some("do"), opening)?, self.body(Some("done"), opening)?])
            }
        };

        let mut after = Simple::default();
        while self.token.kind == Kind::Redirect {
            after.redirects.push(self.redirect()?);
        }
        self.script.commands.extend((!after.redirects.is_empty()).then_some(after));
        Ok(step)
    }

    fn branches(&mut self, opening: Span) -> Parsed<Step> {
        let (condition, then) = (self.body(Some("then"), opening)?, self.body(None, opening)?);
        let otherwise = if self.eat("elif")? {
            vec![(Join::Nothing, self.nested(|parser| parser.branches(opening))?)]
        } else if self.eat("else")? {
            self.body(Some("fi"), opening)?
        } else {
            self.expect("fi", opening).map(|()| Steps::new())?
        };
        Ok(Step::If { condition, then, otherwise })
    }

    /// The part of a `for` from its variable through `do`.
    fn loop_words(&mut self, opening: Span) -> Parsed<()> {
        if !is_name(self.word()) {
            return Err(self.unexpected());
        }
        self.advance().and_then(|()| self.skip_newlines())?;
        if self.eat("in")? {
            while self.token.kind == Kind::Word {
                self.advance()?;
            }
        }
        self.eat(";").and_then(|_| self.skip_newlines()).and_then(|()| self.expect("do", opening))
    }

    fn case(&mut self, opening: Span) -> Parsed<Step> {
        let word = self.take_word()?;
        self.skip_newlines().and_then(|()| self.expect("in", opening))?;
        let mut arms = Vec::new();
        while self.skip_newlines().map(|()| !["esac", ""].contains(&self.word()))? {
            let mut patterns = vec![self.eat("(").and_then(|_| self.take_word())?];
            while self.eat("|")? {
                patterns.push(self.take_word()?);
            }
            let mut steps = Steps::new();
            self.expect(")", opening).and_then(|()| self.list_into(&mut steps))?;
            arms.push((patterns, steps));
            if !self.eat(";;")? {
                break;
            }
        }
        self.expect("esac", opening).map(|()| Step::Case { word, arms })
    }

    fn take_word(&mut self) -> Parsed<Span> {
        let Token { kind: Kind::Word, span } = self.token else { return Err(self.unexpected()) };
        self.advance().map(|()| span)
    }

    fn redirect(&mut self) -> Parsed<Redirect> {
        let operator = self.token.span;
        self.advance()?;
        Ok(Redirect { operator, target: self.take_word()? })
    }

    fn simple(&mut self) -> Parsed<Step> {
        let mut command = Simple::default();
        let outcome = self.fill(&mut command);
        let is_function = command.assignments.is_empty()
            && command.redirects.is_empty()
            && command.words.len() == 1
            && is_name(command.words[0].of(self.text));
        if outcome.is_ok() && self.word() == "(" && is_function {
            let opening = self.token.span;
            self.advance()
                .and_then(|()| self.expect(")", opening))
                .and_then(|()| self.skip_newlines())?;
            return self.nested(Self::command).map(|_| Step::Definition);
        }
        self.script.commands.push(command);
        outcome.map(|()| Step::Simple(self.script.commands.len() - 1))
    }

    fn fill(&mut self, command: &mut Simple) -> Parsed<()> {
        loop {
            let is_assignment = command.words.is_empty()
                && self.word().split_once('=').is_some_and(|(name, _)| is_name(name));
            match self.token.kind {
                Kind::Redirect => command.redirects.push(self.redirect()?),
                Kind::Word if is_assignment => command.assignments.push(self.take_word()?),
                Kind::Word => command.words.push(self.take_word()?),
                Kind::Operator | Kind::End => return Ok(()),
            }
        }
    }
}
