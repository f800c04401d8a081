//! Which files are crontabs, going by their paths.

use crate::source::file::Location;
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
        location.below_root.is_some_and(|below| below.parent() == Some("".as_ref()))
            && is_in_cron_d(location)
    };
    if !path.windows(4).any(|four| four.eq_ignore_ascii_case(b"cron")) && !is_in_walked_cron_d() {
        return false;
    }
    let name = &*location.name();
    let has_extension = |list: &str| {
        name.rsplit_once('.')
            .is_some_and(|(_, end)| list.split(' ').any(|known| known.eq_ignore_ascii_case(end)))
    };
    let starts = |prefix: &&str| strip_prefix_any_case(name, prefix).is_some();
    let stem = name.split('.').next().unwrap_or(name);
    let is_housekeeping = ["README", "LICENSE", "Makefile", "Dockerfile"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(stem))
        || [".git", ".DS_", ".env", ".keep"].iter().any(starts);
    if has_extension(DOCUMENTATION) || is_housekeeping {
        return false;
    }
    let is_under = |folder| {
        location.path.parent().is_some_and(|parent| parent.iter().any(|part| part == folder))
    };
    let is_named = name.eq_ignore_ascii_case("crontab")
        || starts(&"crontab.")
        || location.has_ending(&[".cron", ".crontab", ".cron.d"]);
    is_under("cron.d")
        || is_in_walked_cron_d()
        || (is_named || is_under("crontabs")) && !has_extension(SOURCE_OR_DATA)
}

pub(crate) fn is_in_cron_d(location: &Location) -> bool {
    location.is_in("cron.d")
}

/// `etc/crontab`, anything below `cron.d`, and Debian packaging's `name.cron.d`.
pub(crate) fn is_system(location: &Location) -> bool {
    location.name() == "crontab" && location.is_in("etc")
        || location.has_ending(&[".cron.d"])
        || location.path.iter().any(|part| part == "cron.d")
}
