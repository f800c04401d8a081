//! Which of a chart's values an action of a Helm template stands for.

use std::collections::HashMap;

/// Where a value may be under `.Values`. An item of a `range` has two paths, since it may be in a
/// list, which leaves no key, or in a map.
type Paths = Vec<String>;

/// Beyond this a nest of ranges is not followed.
const MOST_PATHS: usize = 16;

/// What the dot and each variable stand for, from each offset on.
#[derive(Default)]
pub(crate) struct Bindings(HashMap<String, Vec<(usize, Paths)>>);

impl Bindings {
    pub(super) fn of(template: &str) -> Self {
        let mut bindings = Self::default();
        // The dot outside each open block.
        let mut outer_dots: Vec<Paths> = Vec::new();
        let mut at = 0;
        while let Some((action, end)) = next_action(template, at) {
            let (keyword, rest) = action.split_once(char::is_whitespace).unwrap_or((action, ""));
            let pipeline = if keyword.starts_with('$') { action } else { rest };
            let (variables, value) = pipeline.split_once(":=").unwrap_or(("", pipeline));
            let mut paths = bindings.paths(value, at);
            if keyword == "range" {
                paths = paths.into_iter().flat_map(|path| [join(&path, "*"), path]).collect();
            }
            if let Some(variable) = variables.rsplit(',').next().filter(|name| !name.is_empty()) {
                bindings.bind(variable.trim(), end, paths.clone());
            }
            if ["range", "with", "if", "define", "block"].contains(&keyword) {
                outer_dots.push(bindings.get(".", at));
            }
            match keyword {
                "range" | "with" => bindings.bind(".", end, paths),
                "else" => bindings.bind(".", end, outer_dots.last().cloned().unwrap_or_default()),
                "end" => bindings.bind(".", end, outer_dots.pop().unwrap_or_default()),
                _ => {}
            }
            at = end;
        }
        bindings
    }

    fn bind(&mut self, name: &str, from: usize, paths: Paths) {
        let paths = if paths.len() > MOST_PATHS { Vec::new() } else { paths };
        self.0.entry(name.into()).or_default().push((from, paths));
    }

    fn get(&self, name: &str, at: usize) -> Paths {
        let changes = self.0.get(name).map_or(&[][..], Vec::as_slice);
        let before = &changes[..changes.partition_point(|(from, _)| *from <= at)];
        before.last().map_or(Vec::new(), |(_, paths)| paths.clone())
    }

    /// The values that the pipeline at offset `at` may give.
    pub(super) fn paths(&self, pipeline: &str, at: usize) -> Paths {
        let mut words: Vec<_> = words(pipeline).take(40).collect();
        let ternary = words.iter().position(|word| *word == "ternary");
        if let Some(at) = ternary {
            // The condition is piped in, or comes after the two branches.
            words = words.into_iter().skip(at + 1).take(2).collect();
        }
        let mut operands: Vec<Paths> = Vec::new();
        let mut is_indexing = false;
        for (index, word) in words.iter().enumerate() {
            let previous = words[..index].last().copied().unwrap_or_default();
            let key = match *word {
                _ if is_indexing && word.starts_with('"') => Some(word.trim_matches('"')),
                // `(index .Values "a").b`.
                _ if word.starts_with(").") => Some(&word[2..]),
                _ if is_indexing && word.starts_with(['.', '$']) => Some("*"),
                _ => None,
            };
            if let (Some(key), Some(last)) = (key, operands.last_mut()) {
                last.iter_mut().for_each(|path| *path = join(path, key));
            } else if word.starts_with(['.', '$']) {
                operands.push(self.operand(word, at));
            }
            is_indexing = ["index", "get"].contains(&previous)
                || is_indexing && word.starts_with(['"', '.', '$']);
        }
        // The other operands of most functions are not what they give.
        let is_choice =
            ternary.is_some() || words.iter().any(|word| ["default", "coalesce"].contains(word));
        let given = operands.into_iter().filter(|paths| !paths.is_empty());
        given.take(if is_choice { usize::MAX } else { 1 }).flatten().collect()
    }

    fn operand(&self, word: &str, at: usize) -> Paths {
        if let Some((_, path)) = word.split_once(".Values") {
            return vec![path.trim_start_matches('.').into()];
        }
        let (variable, fields) = word.split_once('.').unwrap_or((word, ""));
        let owner = self.get(if variable.is_empty() { "." } else { variable }, at);
        owner.iter().map(|path| join(path, fields)).collect()
    }
}

fn join(path: &str, key: &str) -> String {
    let dot = if path.is_empty() || key.is_empty() { "" } else { "." };
    [path, dot, key].concat()
}

/// The inside of the first `{{ }}` from an offset, and where that ends.
fn next_action(template: &str, from: usize) -> Option<(&str, usize)> {
    let start = from + template[from..].find("{{")? + 2;
    let end = start + template[start..].find("}}")?;
    Some((template[start..end].trim_matches('-').trim(), end + 2))
}

/// The inside of a text that is one action and nothing else.
pub(super) fn sole_action(text: &str) -> Option<&str> {
    let (action, end) = next_action(text, 0)?;
    (text.starts_with("{{") && end == text.len()).then_some(action)
}

/// A closing bracket is a word, with any fields that follow it.
fn words(pipeline: &str) -> impl Iterator<Item = &str> {
    let is_break = |character: char| character.is_whitespace() || "(|".contains(character);
    let mut rest = pipeline;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_break);
        let first = rest.chars().next()?;
        let after = &rest[first.len_utf8()..];
        let length = match first {
            '"' => after.find('"').map(|at| at + 1),
            _ => after.find(|character| is_break(character) || character == ')'),
        };
        let word;
        (word, rest) = rest.split_at(first.len_utf8() + length.unwrap_or(after.len()));
        Some(word)
    })
}

/// Whether a pipeline gives its value as it is, apart from any quotes.
pub(super) fn passes_through(pipeline: &str) -> bool {
    const FUNCTIONS: [&str; 9] =
        ["quote", "squote", "toYaml", "toJson", "toString", "default", "required", "index", "get"];
    words(pipeline).all(|word| word.starts_with(['.', '$', '"', ')']) || FUNCTIONS.contains(&word))
}

/// The text that a pipeline gives in place of an empty value.
pub(super) fn default_in(pipeline: &str) -> Option<&str> {
    let argument = words(pipeline).skip_while(|word| *word != "default").nth(1)?;
    argument.strip_prefix('"')?.strip_suffix('"')
}
