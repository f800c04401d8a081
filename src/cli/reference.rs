//! `cronx rules`, `dialects`, `completions` and `man`.

use std::io::Write;

use clap::CommandFactory;

use super::args::Format;
use super::console::{Console, Failure};
use super::{Cli, values};
use crate::dialect::{DIALECTS, Dialect};
use crate::lint::{RULES, Rule};
use crate::report::reference;

#[derive(clap::Args)]
pub(crate) struct RulesArgs {
    /// A rule to explain
    #[arg(value_parser = values::RULE, hide_possible_values = true)]
    name: Option<&'static Rule>,
    /// The output format
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(clap::Args)]
pub(crate) struct DialectsArgs {
    /// One dialect to describe
    #[arg(value_parser = values::DIALECT, hide_possible_values = true)]
    name: Option<&'static Dialect>,
    /// The output format
    #[arg(long, default_value = "text")]
    format: Format,
}

pub(crate) fn rules(args: &RulesArgs, console: &mut Console) -> Result<(), Failure> {
    let chosen = if args.name.is_some() { args.name.as_slice() } else { RULES };
    match (args.format, args.name) {
        (Format::Json, _) => {
            chosen.iter().try_for_each(|rule| console.print_json(&reference::rule_json(rule)))
        }
        (Format::Text, Some(rule)) => console.print(&reference::rule_page(rule, console.paint)),
        (Format::Text, None) => console.print(&reference::rule_list(chosen, console.paint)),
    }
}

pub(crate) fn dialects(args: &DialectsArgs, console: &mut Console) -> Result<(), Failure> {
    let chosen = if args.name.is_some() { args.name.as_slice() } else { &DIALECTS };
    if args.format == Format::Json {
        return chosen
            .iter()
            .try_for_each(|dialect| console.print_json(&reference::dialect_json(dialect)));
    }
    console.print(&args.name.map_or_else(
        || reference::dialect_list(console.paint),
        |dialect| reference::dialect_page(dialect, console.paint),
    ))
}

pub(crate) fn completions(
    shell: clap_complete::Shell,
    console: &mut Console,
) -> Result<(), Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "cronx", &mut script);
    Ok(console.out.write_all(&script)?)
}

/// One page, with a section for each command.
pub(crate) fn man(console: &mut Console) -> Result<(), Failure> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let out = &mut console.out;
    let page = clap_mangen::Man::new(program.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    let mut examples = Vec::new();
    page.render_extra_section(&mut examples)?;
    out.write_all(String::from_utf8_lossy(&examples).replace(".SH EXTRA", ".SH NOTES").as_bytes())?;
    for command in program.get_subcommands() {
        let (page, mut section) = (clap_mangen::Man::new(command.clone()), Vec::new());
        page.render_description_section(&mut section)?;
        page.render_synopsis_section(&mut section)?;
        page.render_options_section(&mut section)?;
        page.render_extra_section(&mut section)?;
        writeln!(out, ".SH \"CRONX {}\"", command.get_name().to_uppercase())?;
        out.write_all(
            String::from_utf8_lossy(&section)
                .replace("\n.SH ", "\n.SS ")
                .replace(".SS EXTRA\n", ".PP\n")
                .as_bytes(),
        )?;
    }
    Ok(())
}
