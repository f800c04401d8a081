//! Which files are crontabs, going by their paths.

use crate::source::file::File;
use crate::source::location::Location;
use crate::source::{recognise, shape};
use crate::text::strip_prefix_any_case;

const DOCUMENTATION: &str = "md markdown rst adoc html htm pdf png svg jpg gif 1 5 8 man po mo gz";
const SOURCE_OR_DATA: &str = "rs go c h cc cpp hpp cs java kt scala groovy swift py pyc pyi rb \
                              php pl pm lua ex exs erl hs clj el vim js mjs cjs jsx ts tsx vue \
                              svelte css scss less map sh bash zsh fish ps1 bat sql json yaml yml \
                              toml xml csv tsv lock log snap class jar o so a zip tar tf nix pp \
                              sls proto mdx tex patch diff service timer dart r ini properties";

pub(crate) fn claims(location: &Location) -> bool {
    // Most files in a tree fail this one cheap test.
    let path = location.path.as_os_str().as_encoded_bytes();
    let is_in_walked_cron_d = || {
        is_in_cron_d(location)
            && location.below_root.is_some_and(|below| below.parent() == Some("".as_ref()))
    };
    if !path.windows(4).any(|four| four.eq_ignore_ascii_case(b"cron")) && !is_in_walked_cron_d() {
        return false;
    }
    let name = &*location.name();
    let starts = |prefix: &&str| strip_prefix_any_case(name, prefix).is_some();
    let stem = name.split('.').next().unwrap_or(name);
    let is_housekeeping = ["README", "LICENSE", "Makefile", "Dockerfile"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(stem))
        || [".git", ".DS_", ".env", ".keep"].iter().any(starts);
    if has_extension(name, DOCUMENTATION) || is_housekeeping {
        return false;
    }
    let is_under = |folder| {
        location.path.parent().is_some_and(|parent| parent.iter().any(|part| part == folder))
    };
    let is_named = name.eq_ignore_ascii_case("crontab")
        || starts(&"crontab.")
        || location.is_called(&["*.cron", "*.crontab", "*-crontab", "*_crontab", "*.cron.d"]);
    is_under("cron.d")
        || is_in_walked_cron_d()
        || (is_named || is_under("crontabs")) && !has_extension(location.made_name, SOURCE_OR_DATA)
}

/// Scripts are often named like crontabs. In `cron.d` one is read as a crontab all the same.
pub(crate) fn is_script(file: &File) -> bool {
    file.text.starts_with("#!")
        && !recognise::is_crontab(file.text)
        && !is_in_cron_d(&file.location)
}

/// Whether its name is near enough to a crontab's for its content to be looked at.
pub(crate) fn hints(location: &Location) -> bool {
    let has_plain_name = !location.made_name.contains('.') || location.is_called(&["*.txt"]);
    has_plain_name
        && (location.made_name.to_ascii_lowercase().contains("cron")
            || location.folder_name == "cron")
        && !location.is_aside()
}

/// Whether a file of no known format is to be read as a crontab.
pub(crate) fn may_be_one(file: &File) -> bool {
    let location = &file.location;
    if !location.is_named_by_user() {
        return (hints(location)
            || location.is_template && !location.is_aside() && shape::may_be_in(file.text))
            && (recognise::is_crontab(file.text)
                || location.is_template && recognise::has_only_variable_jobs(file.text));
    }
    let is_said_to_be =
        file.deployment.is_system.is_some() || file.deployment.dialect.daemon.is_none();
    let is_wide = file.text.contains("*\0 \0");
    !has_extension(&location.name(), DOCUMENTATION)
        && (location.is_piped() || is_said_to_be || is_wide || recognise::is_crontab(file.text))
}

fn has_extension(name: &str, list: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, end)| list.split(' ').any(|known| known.eq_ignore_ascii_case(end)))
}

pub(crate) fn is_in_cron_d(location: &Location) -> bool {
    location.is_in("cron.d")
}

/// `etc/crontab`, anything below `cron.d`, and Debian packaging's `name.cron.d`.
pub(crate) fn is_system(location: &Location) -> bool {
    location.name() == "crontab" && location.is_in("etc")
        || location.is_called(&["*.cron.d"])
        || location.path.iter().any(|part| part == "cron.d")
}
