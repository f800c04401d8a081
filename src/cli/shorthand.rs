//! Rewrites the forms of command line that people type but clap cannot describe.

use std::ffi::OsString;
use std::io::IsTerminal;

use clap::Args;

use super::explain;
use crate::text::is_number;

pub(crate) fn expand(mut arguments: Vec<OsString>, definition: &clap::Command) -> Vec<OsString> {
    let end = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
    for index in (1..end).rev() {
        let text = arguments[index].to_string_lossy();
        if text.starts_with("- ") {
            // A pasted YAML list item is not a flag.
            arguments[index] = format!(" {text}").into();
        } else if text == "--calendar"
            && arguments.get(index + 1).and_then(|next| next.to_str()).is_some_and(is_number)
        {
            // Its value is optional, so only a number is taken for it.
            let months = arguments.remove(index + 1);
            arguments[index].extend(["=".as_ref(), months.as_os_str()]);
        }
    }
    let is_command =
        |argument: &OsString| argument == "help" || definition.find_subcommand(argument).is_some();
    let takes_value = |argument: &OsString| {
        let text = argument.to_string_lossy();
        let is_named = |flag: &&clap::Arg| {
            flag.get_long().is_some_and(|long| text.strip_prefix("--") == Some(long))
                || flag.get_short().is_some_and(|short| text == format!("-{short}"))
        };
        // A flag can come before the command only if it is global or belongs to `explain`.
        text.starts_with('-')
            && explain::Args::augment_args(definition.clone())
                .get_arguments()
                .find(is_named)
                .is_some_and(|flag| {
                    flag.get_action().takes_values() && !flag.is_require_equals_set()
                })
    };
    let is_positional = |index: &usize| {
        !arguments[*index].as_encoded_bytes().starts_with(b"-")
            && !takes_value(&arguments[index - 1])
    };
    let asks_about_program = |argument: &OsString| {
        ["-h", "--help", "-V", "--version"].iter().any(|flag| argument == flag)
    };
    match (1..end.min(arguments.len())).find(is_positional) {
        Some(index) if is_command(&arguments[index]) => arguments[1..=index].rotate_right(1),
        None if arguments.iter().any(asks_about_program) => {}
        None if arguments.len() == 1 && std::io::stdin().is_terminal() => {
            arguments.push("--help".into())
        }
        _ => arguments.insert(1.min(arguments.len()), "explain".into()),
    }
    arguments
}
