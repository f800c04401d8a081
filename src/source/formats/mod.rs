//! Readers of file formats. None of them knows what a schedule is.

mod assignments;
mod code;
mod hcl;
mod json;
mod properties;
mod statements;
mod toml;
mod trail;
mod tree;
pub(crate) mod unit;
mod xml;
pub(crate) mod yaml;

pub(crate) use code::Language;
pub(crate) use statements::statements;
pub(crate) use trail::Trail;
pub(crate) use tree::{Member, Node, as_flag};

use crate::text::Span;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Yaml,
    Json,
    Toml,
    Hcl,
    Xml,
    Code(&'static Language),
    Properties,
    /// A name and a value on each line, as in `.env` and INI files.
    Assignments,
    /// A shell script, Dockerfile or the like, of which only the assignments are read.
    Script,
}

impl Format {
    /// `extension` is in lower case, without its dot.
    pub(crate) fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension {
            "yaml" | "yml" | "sls" => Self::Yaml,
            "json" | "jsonc" | "json5" => Self::Json,
            "toml" => Self::Toml,
            "tf" | "tofu" | "tfvars" | "hcl" | "nomad" => Self::Hcl,
            "xml" => Self::Xml,
            "properties" => Self::Properties,
            "env" | "ini" | "cfg" | "conf" | "config" => Self::Assignments,
            "sh" | "bash" | "zsh" | "dockerfile" | "containerfile" | "mk" | "spec" | "ks" => {
                Self::Script
            }
            _ => Self::Code(Language::of_extension(extension)?),
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Yaml => "YAML",
            Self::Json => "JSON",
            Self::Toml => "TOML",
            Self::Hcl => "HCL",
            Self::Xml => "XML",
            Self::Code(_) | Self::Properties | Self::Assignments | Self::Script => "text",
        }
    }

    pub(crate) fn is_code(self) -> bool {
        matches!(self, Self::Code(_))
    }

    /// The parts of a file that are parsed apart, so that a broken one does not take the others with it.
    pub(crate) fn documents(self, file: &str) -> Vec<Span> {
        if self == Self::Yaml { yaml::documents(file) } else { vec![Span::all(file)] }
    }

    pub(crate) fn parse(self, file: &str, part: Span) -> tree::Parsed {
        match self {
            Self::Yaml => yaml::parse(file, part),
            Self::Json => json::parse(file),
            Self::Toml => toml::parse(file),
            Self::Hcl => hcl::parse(file),
            Self::Xml => xml::parse(file),
            Self::Code(language) => Ok(code::parse(file, language)),
            Self::Properties => Ok(properties::parse(file, part)),
            Self::Assignments | Self::Script => Ok(assignments::parse(file, part)),
        }
    }
}
