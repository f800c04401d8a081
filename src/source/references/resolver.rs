//! Finds the one value that a reference comes to, for what is set beside a schedule or is a part of one.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::helm::{self, Bindings};
use super::links::{Definition, Links};
use super::names::{Name, names_in, template_of, unwrap_call};
use super::scope::{ROLE, Scope};
use crate::source::file::File;
use crate::source::formats::{Format, Node, Trail};
use crate::source::shape;
use crate::source::templates::{is_templated, property};
use crate::text::Span;

/// How many references in a row are followed.
pub(crate) const MOST_STEPS: usize = 4;
/// A name that is given more values than this is taken to have no one value.
const MOST_VALUES: usize = 8;

/// What the references of one document can reach.
pub(crate) struct Resolver<'r> {
    pub file: &'r File<'r>,
    pub format: Format,
    pub root: &'r Node,
    links: &'r Links,
    /// Shared by the documents of a file, since a template's blocks run across them.
    bindings: &'r OnceCell<Bindings>,
    by_last_key: OnceCell<HashMap<String, Vec<Setting>>>,
}

/// A key somewhere in the document.
pub(crate) struct Setting {
    pub path: String,
    pub value: Node,
    /// The block of code that its statement is in.
    pub block: Span,
    /// Whether it is assigned with `=`, and is no argument of a call.
    is_variable: bool,
}

/// The one value that all are, if there is any and none is missing.
pub(crate) fn agreed<T: PartialEq>(values: impl IntoIterator<Item = Option<T>>) -> Option<T> {
    let mut values = values.into_iter();
    let first = values.next()??;
    values.all(|other| other.as_ref() == Some(&first)).then_some(first)
}

impl<'r> Resolver<'r> {
    pub(crate) fn new(
        file: &'r File<'r>,
        format: Format,
        root: &'r Node,
        links: &'r Links,
        bindings: &'r OnceCell<Bindings>,
    ) -> Self {
        Self { file, format, root, links, bindings, by_last_key: OnceCell::new() }
    }

    pub(super) fn bindings(&self) -> &Bindings {
        self.bindings.get_or_init(|| Bindings::of(self.file.text))
    }

    pub(crate) fn written(&self, node: &Node) -> &'r str {
        node.span.of(self.file.text)
    }

    /// Each place in the document that has this key.
    pub(crate) fn settings(&self, key: &str) -> &[Setting] {
        let index = self.by_last_key.get_or_init(|| {
            let mut index: HashMap<_, Vec<_>> = HashMap::new();
            self.root.walk(&mut |trail| {
                let key = trail.keys().next().unwrap_or_default();
                if !crate::text::is_number(key) {
                    index.entry(key.into()).or_default().push(self.setting(trail));
                }
            });
            index
        });
        index.get(key).map_or(&[], Vec::as_slice)
    }

    fn setting(&self, trail: &Trail) -> Setting {
        let (text, member) = (self.file.text, trail.member);
        let between = text.get(member.key_span.end()..member.value.span.start());
        let is_argument = trail.outer.is_some() && self.written(trail.owner).ends_with(')');
        Setting {
            path: trail.path(),
            value: member.value.clone(),
            block: trail.outer.unwrap_or(trail).owner.span,
            is_variable: !is_argument
                && !member.key.contains('.')
                && between.is_some_and(|between| between.contains('=')),
        }
    }

    /// What is assigned to the variable that `node` is, anywhere in the file.
    pub(crate) fn assigned_to(&self, node: &Node) -> Vec<&Node> {
        if !self.format.is_code() || node.text().is_some() {
            return Vec::new();
        }
        let settings = self.settings(self.written(node)).iter();
        let values = settings.filter(|setting| setting.is_variable).map(|setting| &setting.value);
        let values: Vec<_> = values.take(MOST_VALUES + 1).collect();
        if values.len() > MOST_VALUES { Vec::new() } else { values }
    }

    /// All that the files of a scope give to `path`.
    pub(crate) fn definitions(&self, scope: &'static Scope, path: &str) -> Vec<Definition> {
        self.links.definitions(scope, path, self.file)
    }

    /// Whether the file is in an Ansible role that uses this variable in a `cron` task.
    pub(crate) fn is_used_by_role(&self, variable: &str) -> bool {
        self.format == Format::Yaml
            && self.links.has_user(&ROLE, &["cron:", &format!("{{{{ {variable} }}}}")], self.file)
    }

    /// The text of a literal, or of the one that a reference comes to wherever it is defined.
    pub(crate) fn text(&self, node: &Node) -> Option<String> {
        self.text_within(node, MOST_STEPS)
    }

    pub(crate) fn flag(&self, node: Option<&Node>) -> Option<bool> {
        crate::source::formats::as_flag(&self.text(node?)?)
    }

    fn text_within(&self, node: &Node, steps: usize) -> Option<String> {
        match node.text().filter(|text| !is_templated(text)) {
            Some(text) => Some(text.into()),
            None => match self.assigned_to(node)[..] {
                [] => self.follow(self.written(node), node.span, steps),
                ref values => {
                    let steps = steps.checked_sub(1)?;
                    agreed(values.iter().map(|value| self.text_within(value, steps)))
                }
            },
        }
    }

    fn follow(&self, written: &str, place: Span, steps: usize) -> Option<String> {
        let steps = steps.checked_sub(1)?;
        let action = helm::sole_action(written.trim_matches(['"', '\'']));
        let names = Some(names_in(written, place, self)).filter(|names| !names.is_empty())?;
        let mut values = Vec::new();
        for name in names {
            match name {
                // Each item of a loop has a value of its own.
                Name::Local(path) | Name::Shared(_, path) if path.contains('*') => return None,
                Name::Local(path) => {
                    let keys: Vec<_> = path.trim_start_matches("^.").split('.').collect();
                    let found = self.root.around(place).filter_map(|outer| outer.at(&keys));
                    values.extend(found.last().map(|value| self.text_within(value, steps)));
                }
                Name::Shared(scope, path) => {
                    let definitions = self.definitions(scope, &path);
                    if definitions.len() > MOST_VALUES {
                        return None;
                    }
                    values.extend(definitions.into_iter().map(
                        |Definition { text, is_literal, .. }| {
                            if is_literal { Some(text) } else { self.follow(&text, place, steps) }
                        },
                    ));
                }
                Name::Variable(_) => {}
            }
        }
        let default = match action {
            Some(action) if action.starts_with(['.', '$']) || action.contains(' ') => {
                helm::passes_through(action).then(|| helm::default_in(action))?
            }
            _ => {
                property(written).filter(|_| self.format.is_code()).and_then(|(_, default)| default)
            }
        };
        if values.iter().all(|value| value.as_deref() == Some("")) {
            return default.map(Into::into);
        }
        agreed(values)
    }

    /// The schedule that a text is once its placeholders are replaced. One that is a placeholder and
    /// nothing else is left to be reported where it is written.
    pub(crate) fn filled_in_schedule(&self, node: &Node) -> Option<String> {
        let template = template_of(node, self.file.text);
        let has_own_part = template.starts_with("rate(") || template.contains(['*', '?']);
        has_own_part.then(|| self.filled_in(node))?.filter(|text| shape::is_schedule(text))
    }

    /// A text with each placeholder in it replaced, unless one of them is a whole schedule.
    pub(crate) fn filled_in(&self, node: &Node) -> Option<String> {
        let mut rest = template_of(node, self.file.text);
        if self.format.is_code() || unwrap_call(rest).is_some() || rest.len() > 400 {
            return None;
        }
        let mut text = String::new();
        while let Some((start, closing)) = [("${", "}"), ("{{", "}}")]
            .into_iter()
            .filter_map(|(opening, closing)| Some((rest.find(opening)?, closing)))
            .min()
        {
            let end = start + rest[start..].find(closing)? + closing.len();
            let value = self.follow(&rest[start..end], node.span, MOST_STEPS)?;
            text.extend([&rest[..start], Some(&*value).filter(|part| !shape::is_schedule(part))?]);
            rest = &rest[end..];
        }
        (!text.is_empty()).then(|| text + rest)
    }
}
