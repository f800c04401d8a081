use crate::finding::{Finding, Fix, Harm, Severity};
use crate::lint::{Check, CommandSubject, Findings, Rule};
use crate::shell::Script;
use crate::text::{Edit, Span};

pub(crate) static RULE: Rule = Rule {
    name: "needs-terminal",
    severity: Severity::Warning,
    summary: "A command that asks for a terminal",
    explanation: "A job has no terminal, so `docker exec -it` and `docker run -it` stop at once with \"the input device is not a TTY\". The same line works by hand.",
    example: "echo '0 4 * * * docker exec -it app refresh' | cronx check -",
    checks: &[Check::Command(check)],
};

/// The options of `exec` and `run` that have no value after them.
const SWITCHES: [&str; 9] = [
    "--rm",
    "--interactive",
    "--tty",
    "--detach",
    "--privileged",
    "--init",
    "--read-only",
    "--quiet",
    "--publish-all",
];

fn check(&CommandSubject { command, .. }: &CommandSubject, findings: &mut Findings) {
    let script = &command.script;
    if !script.text.contains("docker") {
        return;
    }
    for options in script
        .commands
        .iter()
        .filter_map(|simple| docker_options(script, script.program_and_arguments(simple)))
    {
        let with = |letter: char, long: &str| {
            options.iter().copied().find(|option| {
                script.at(*option) == long
                    || is_cluster(script.at(*option)) && script.at(*option).contains(letter)
            })
        };
        let (Some(terminal), Some(_), None) =
            (with('t', "--tty"), with('i', "--interactive"), with('d', "--detach"))
        else {
            continue;
        };
        let edit = match script.at(terminal) {
            "-t" | "--tty" => {
                Edit::new(command.in_file(Span::new(terminal.start() - 1, terminal.end())), "")
            }
            cluster => Edit::new(command.in_file(terminal), cluster.replace('t', "")),
        };
        let finding = Finding::warning(
            command.in_file(terminal),
            "a job has no terminal, so docker refuses `-i` with `-t`, and runs nothing",
        );
        findings
            .push(finding.help("leave out `-t`").fix(Fix::safe([edit])).harm(Harm::BreaksCommand));
    }
}

fn is_cluster(option: &str) -> bool {
    option.strip_prefix('-').is_some_and(|letters| {
        !letters.is_empty() && letters.chars().all(|letter| "itdPq".contains(letter))
    })
}

/// The options of a `docker exec` or `docker run`, up to the container's name.
fn docker_options(script: &Script, words: &[Span]) -> Option<Vec<Span>> {
    let mut words = words.iter().copied().skip_while(|word| script.at(*word) == "sudo");
    let program = script.at(words.next()?).rsplit('/').next()?;
    let action = script.at(words.find(|word| script.at(*word) != "container")?);
    if program != "docker" || !["exec", "run"].contains(&action) {
        return None;
    }
    let mut options = Vec::new();
    while let Some(option) = words.next().filter(|word| script.at(*word).starts_with('-')) {
        let text = script.at(option);
        let has_value_attached = text.contains('=') || !text.starts_with("--") && text.len() > 2;
        if !is_cluster(text) && !SWITCHES.contains(&text) && !has_value_attached {
            words.next();
        }
        options.push(option);
    }
    Some(options)
}
