//! How each programming language writes its comments and strings.

#[derive(PartialEq, Eq)]
pub(crate) struct Language {
    extensions: &'static [&'static str],
    pub(super) line_comments: &'static [&'static str],
    pub(super) block_comment: Option<(&'static str, &'static str)>,
    pub(super) comments_nest: bool,
    /// The quotes inside which a value can be spliced, and the mark that does it.
    pub(super) splice: Option<(&'static str, &'static str)>,
    pub(super) has_raw_triple_quotes: bool,
    /// Whether two apostrophes open and close a string of several lines.
    pub(super) has_indented_strings: bool,
    /// Whether `name argument` is a call.
    pub(super) has_bare_calls: bool,
}

const C_LIKE: Language = Language {
    extensions: &[
        "java",
        "cs",
        "fs",
        "go",
        "rs",
        "scala",
        "swift",
        "dart",
        "jsonnet",
        "libsonnet",
        "cue",
        "bicep",
    ],
    line_comments: &["//"],
    block_comment: Some(("/*", "*/")),
    comments_nest: false,
    splice: None,
    has_raw_triple_quotes: false,
    has_indented_strings: false,
    has_bare_calls: false,
};

const HASHED: Language =
    Language { extensions: &["py", "star"], line_comments: &["#"], block_comment: None, ..C_LIKE };

const DOLLAR: Option<(&str, &str)> = Some(("\"", "$"));

static LANGUAGES: [Language; 10] = [
    C_LIKE,
    HASHED,
    Language {
        extensions: &["js", "mjs", "cjs", "ts", "mts", "cts"],
        splice: Some(("`", "${")),
        ..C_LIKE
    },
    Language {
        extensions: &["kt", "kts"],
        comments_nest: true,
        splice: DOLLAR,
        has_raw_triple_quotes: true,
        ..C_LIKE
    },
    Language {
        extensions: &["groovy", "jenkinsfile"],
        line_comments: &["//", "#!"],
        splice: DOLLAR,
        has_bare_calls: true,
        ..C_LIKE
    },
    Language {
        extensions: &["php"],
        line_comments: &["//", "# ", "#$", "#-"],
        splice: DOLLAR,
        ..C_LIKE
    },
    Language { extensions: &["pp"], line_comments: &["#"], splice: DOLLAR, ..C_LIKE },
    Language {
        extensions: &["nix"],
        line_comments: &["#"],
        splice: DOLLAR,
        has_indented_strings: true,
        ..C_LIKE
    },
    Language {
        extensions: &["rb", "rake", "ex", "exs"],
        block_comment: Some(("=begin", "\n=end")),
        splice: Some(("\"", "#{")),
        has_bare_calls: true,
        ..HASHED
    },
    Language { extensions: &["sql"], line_comments: &["--"], ..C_LIKE },
];

impl Language {
    pub(crate) fn of_extension(extension: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }
}
