//! A crontab's job as a systemd timer and service.

use crate::lint::Subject;
use crate::shell::is_name;
use crate::source::crontab::{Assignment, Command};
use crate::text::{Span, clip, printable};

/// What a command may begin with that says nothing of its work.
const PRELIMINARIES: [&str; 14] = [
    "cd", "[", "test", "export", ".", "source", "exit", "date", "sleep", "command", "flock",
    "nice", "env", "sh",
];

pub(crate) struct Units {
    /// A word for what the job does, fit for a unit's name.
    pub program: String,
    pub timer: String,
    pub service: String,
    /// What cron did for the job, and systemd will not.
    pub remarks: Vec<&'static str>,
}

impl Units {
    /// `triggers` are the job's schedule in systemd's words. `None` if it is no crontab's job.
    pub(crate) fn of(job: &Subject, triggers: &[String], user: Option<&str>) -> Option<Self> {
        let ((crontab, columns), command) =
            job.document.crontab.as_ref().and(job.crontab_line()).zip(job.command.as_ref())?;
        let is_in_force = |assignment: &&Assignment| {
            assignment.is_read_by(&crontab.daemon) && assignment.fault(&crontab.daemon).is_none()
        };
        let is_above = |assignment: &&Assignment| {
            Span::locate(assignment.line, crontab.text).start() < columns.fields.start()
        };
        let mut variables: Vec<&Assignment> = Vec::new();
        for assignment in crontab.assignments.iter().take_while(is_above).filter(is_in_force) {
            variables.retain(|earlier| earlier.name != assignment.name);
            variables.push(assignment);
        }
        let value = |name: &str| {
            variables
                .iter()
                .find(|known| known.name == name)
                .map(|known| known.value)
                .filter(|value| !value.is_empty())
        };
        // To cronie, `-n` means that output is mailed only on failure.
        let script = command.script.text.strip_prefix("-n ").unwrap_or(&command.script.text);
        let description = format!("[Unit]\nDescription={}\n", plain(&clip(script, 70)));

        let mut timer = format!("{description}\n[Timer]\n");
        for trigger in triggers {
            timer.extend([if trigger.contains('=') { "" } else { "OnCalendar=" }, trigger, "\n"]);
        }
        timer += "AccuracySec=1s\n\n[Install]\nWantedBy=timers.target\n";

        let mut service = format!("{description}\n[Service]\nType=oneshot\n");
        // cronie takes a group after the user, and some daemons a login class.
        let user = job.user().or(user).map(|user| user.split([':', '/']).next().unwrap_or(user));
        service.extend(user.map(|user| format!("User={}\n", plain(user))));
        service += &format!(
            "WorkingDirectory={}\n",
            value("HOME").filter(|home| home.starts_with('/')).map_or("~".into(), plain)
        );
        let shell = value("SHELL").unwrap_or("/bin/sh");
        let given = variables.iter().filter(|known| {
            is_name(known.name) && !known.name.starts_with("MAIL") && known.name != "SHELL"
        });
        for (name, value) in given.map(|known| (known.name, known.value)).chain([("SHELL", shell)])
        {
            service += &format!("Environment=\"{name}={}\"\n", escaped(value));
        }
        let [shell, script] = [shell, script].map(|text| escaped(text).replace('$', "$$"));
        service += &format!("ExecStart=\"{shell}\" -c \"{script}\"\n");
        if let Some(input) = standard_input(command, columns.command, crontab.text) {
            service += &format!(
                "StandardInput=data\nStandardInputText={}\n",
                escaped(&input).replace(' ', "\\x20")
            );
        }
        // Cron leaves alone whatever a job starts in the background.
        service += "KillMode=process\n";

        let remarks = [
            (
                true,
                "Output goes to the journal and is not mailed, and a run waits for a slow one before it.",
            ),
            (
                user.is_none(),
                "A job with no user would run as root: give --user, or install its units with `systemctl --user`.",
            ),
            (
                triggers.iter().any(|trigger| trigger.contains('=')),
                "A timer for start-up fires at once if it is started later; enable it without `--now`.",
            ),
        ];
        let remarks =
            remarks.into_iter().filter_map(|(applies, remark)| applies.then_some(remark)).collect();
        Some(Self { program: program(command), timer, service, remarks })
    }
}

/// For a setting that has specifiers but no escapes. A backslash at its end would join the next line on.
fn plain(text: &str) -> String {
    printable(text).replace('%', "%%").trim_end_matches(['\\', ' ']).into()
}

/// For a setting that has both.
fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '\\' | '"' => format!("\\{character}"),
        '%' => "%%".into(),
        '\n' => "\\n".into(),
        _ if character.is_control() => format!("\\u{:04x}", u32::from(character)),
        _ => character.into(),
    };
    text.chars().map(escape).collect()
}

/// What follows the first `%`, in which each later one ends a line. systemd adds the last line feed.
fn standard_input(command: &Command, written: Span, file: &str) -> Option<String> {
    let ends = command.percents.iter().skip(1).map(|next| next.start()).chain([written.end()]);
    let lines: Vec<_> = command
        .percents
        .iter()
        .zip(ends)
        .map(|(mark, end)| file[mark.end()..end].replace("\\%", "%"))
        .collect();
    let text = lines.join("\n");
    Some(text.strip_suffix('\n').unwrap_or(&text).to_owned()).filter(|text| !text.is_empty())
}

fn program(command: &Command) -> String {
    let script = &command.script;
    let mut names = script.commands.iter().map(|simple| script.program(simple));
    unit_name(names.find(|name| !name.is_empty() && !PRELIMINARIES.contains(name)).unwrap_or("job"))
}

/// The part of a file's name before its ending, in the characters that a unit's name may have.
pub(crate) fn unit_name(name: &str) -> String {
    let words = name
        .split('.')
        .find(|part| !part.is_empty())
        .unwrap_or_default()
        .split(|character: char| !character.is_ascii_alphanumeric());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if name.is_empty() { "job".into() } else { name[..name.len().min(60)].into() }
}
