//! The crontab that a script's line ends up in, and the daemon that reads it.

use std::collections::HashSet;

use super::destination::{Delivery, Destination};
use super::image;
use crate::dialect::{BUSYBOX, Dialect, Shell, VIXIE};
use crate::source::crontab::{Columns, Crontab, Environment};
use crate::source::file::File;
use crate::text::{Span, after_each, holds, words};

/// What a script says of all the crontabs that it writes.
pub(super) struct Targets<'f, 'a> {
    pub file: &'f File<'a>,
    /// The daemon of its image, from each offset on.
    daemons: Vec<(usize, Option<&'static Dialect>)>,
    /// The files that it hands to `crontab`. They are users' crontabs, wherever they are.
    installed: HashSet<&'a str>,
    /// The names of the files that it moves, which are only scratch copies.
    moved: HashSet<&'a str>,
    keeps_busybox: bool,
    /// Whether a daemon that cronx does not model reads them.
    has_other_daemon: bool,
    sets_shell: bool,
    sets_path: bool,
}

impl<'f, 'a> Targets<'f, 'a> {
    pub(super) fn of(file: &'f File<'a>) -> Self {
        let text = file.text;
        let mut daemons = image::daemons(text);
        // A script runs in the last stage of the image that it is copied into.
        if daemons.is_empty()
            && let Some(dockerfile) = file.read_beside("Dockerfile")
            && holds(&dockerfile, file.name)
        {
            daemons.extend(image::daemons(&dockerfile).pop().map(|(_, daemon)| (0, daemon)));
        }
        let arguments = after_each(text, "crontab ").flat_map(|rest| {
            let command = &rest[..crate::text::floor_boundary(rest, 400)];
            words(command.split(['\n', '\r', ';', '&', '|', '>']).next().unwrap_or(command)).take(3)
        });
        let piped = text
            .match_indices("| crontab")
            .filter_map(|(at, _)| text[..at].split_whitespace().next_back());
        Self {
            file,
            daemons,
            installed: arguments.chain(piped).map(|word| word.trim_matches(['"', '\''])).collect(),
            moved: after_each(text, "mv ").filter_map(first_file_name).collect(),
            keeps_busybox: image::keeps_own_daemon(text, &BUSYBOX),
            has_other_daemon: image::has_unmodelled_daemon(text),
            sets_shell: holds(text, "SHELL="),
            sets_path: holds(text, "PATH="),
        }
    }

    /// The dialect of the job at `place`. One that was asked for beats that of the image.
    pub(super) fn dialect(&self, place: Span, delivery: Option<&Delivery>) -> &'static Dialect {
        let deployment = &self.file.deployment;
        if *deployment.daemon() != VIXIE || deployment.own_dialect.is_some() {
            return deployment.daemon();
        }
        let stages = &self.daemons[..self.daemons.partition_point(|(at, _)| *at <= place.start())];
        let is_in_alpines_spool = matches!(
            delivery.map(|delivery| delivery.destination),
            Some(Destination::File(path)) if path.starts_with("/etc/crontabs/")
        );
        let of_spool = (is_in_alpines_spool && self.keeps_busybox).then_some(&BUSYBOX);
        stages.last().and_then(|(_, daemon)| *daemon).or(of_spool).unwrap_or(&VIXIE)
    }

    /// A crontab with only this job in it, if it is known to be read as one.
    pub(super) fn crontab(
        &self,
        fields: &'a str,
        delivery: &Delivery<'a>,
        dialect: &'static Dialect,
    ) -> Option<Crontab<'a>> {
        let (text, daemon) = (self.file.text, dialect.daemon.filter(|_| !self.has_other_daemon)?);
        let (is_system, cron_d_name) = match delivery.destination {
            Destination::Program => (false, None),
            Destination::File(path) if self.installed.contains(path) => (false, None),
            Destination::File(path) => match path.rsplit_once('/')? {
                (folder, name) if folder.ends_with("/etc/cron.d") => (true, Some(name)),
                (folder, "crontab") if folder.ends_with("/etc") => (true, None),
                (folder, _) if daemon.spools.contains(&folder) => (false, None),
                _ => return None,
            },
        };
        // BusyBox can be told to read any folder.
        if is_system && !daemon.has_system_crontabs {
            return None;
        }
        let line = Some(delivery.line).filter(|line| line.starts_with(fields))?;
        let mut job = Columns::read(text, line, fields, is_system, &Environment::new(daemon));
        // Make and Terraform double the marks that they would act on.
        if delivery.is_altered || line.contains("$$") || line.contains("%%") {
            job.command = plain_start(job.command, text)?;
        }
        job.has_own_path = self.sets_path || is_system && cron_d_name.is_none();
        job.shell = if self.sets_shell { Shell::Bash } else { job.shell };
        let is_refused = |name: &&str| {
            !name.contains(['$', '{', '<'])
                && !self.moved.contains(name)
                && !(daemon.reads_cron_d_name)(name)
        };
        Some(Crontab {
            is_system,
            cron_d_name: cron_d_name.filter(is_refused),
            ..Crontab::of_one_job(text, dialect, job, self.file.deployment.host)?
        })
    }
}

fn first_file_name(arguments: &str) -> Option<&str> {
    let arguments = &arguments[..crate::text::floor_boundary(arguments, 400)];
    let path = arguments.split_ascii_whitespace().find(|word| !word.starts_with('-'))?;
    path.trim_matches(['"', '\'']).rsplit('/').next()
}

/// The program and the words after it that nothing could change, which are enough to judge the columns.
fn plain_start(command: Span, file: &str) -> Option<Span> {
    let is_plain = |word: &&str| {
        word.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character))
            && !["if", "for", "while", "until", "case"].contains(word)
    };
    let plain = words(command.of(file)).take_while(is_plain);
    plain.map(|word| Span::locate(word, file)).reduce(Span::through)
}
