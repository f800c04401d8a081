//! Runs the binary.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const NOW: &str = "2027-01-02T12:00:00Z";
pub const BINARY: &str = env!("CARGO_BIN_EXE_cronx");

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn fixture(name: &str) -> PathBuf {
    project().join("fixtures").join(name)
}

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Outcome {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|_| panic!("not JSON: {}{}", self.out, self.err))
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A command that sees the same environment on every machine, with `cronx` on its path.
pub fn command(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    command.current_dir(folder).env("PATH", path).env("TZ", "UTC");
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").env_remove("COLUMNS");
    command
}

pub fn finish(command: &mut Command, input: &[u8]) -> Outcome {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may stop reading early.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Runs `cronx` with shell-quoted arguments, at `NOW` unless they give a time or take none.
pub fn cronx_in(folder: &Path, arguments: &str, input: &[u8]) -> Outcome {
    let mut words = shlex::split(arguments).unwrap();
    let is_timeless = ["--from", "rules", "dialects", "completions", "man", "--version", "--help"];
    if !words.iter().any(|word| is_timeless.contains(&word.as_str())) {
        words.push(format!("--from={NOW}"));
    }
    finish(command(BINARY, folder).args(words), input)
}

pub fn cronx(arguments: &str) -> Outcome {
    cronx_in(&fixture("repository"), arguments, b"")
}

pub fn piped(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    cronx_in(&fixture("repository"), arguments, input.as_ref())
}

/// A scratch folder of files.
pub struct Tree(tempfile::TempDir);

impl Tree {
    pub fn of(files: &[(&str, impl AsRef<[u8]>)]) -> Self {
        let tree = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, contents)| tree.write(name, contents));
        tree
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        cronx_in(self.path(), arguments, b"")
    }

    pub fn git(&self, arguments: &str) {
        let mut git = Command::new("git");
        git.current_dir(self.path()).args([
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.invalid",
        ]);
        let output = git.args(shlex::split(arguments).unwrap()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    /// Each item under `key` in the JSON of `check`, as its `fields` with spaces between.
    pub fn listed(&self, arguments: &str, key: &str, fields: &[&str]) -> Vec<String> {
        let report = self.run(&format!("check --format json {arguments}")).json();
        let loud = report[key].as_array().unwrap().iter().filter(|item| item["severity"] != "note");
        loud.map(|item| summary(item, fields)).collect()
    }

    /// The warnings and errors, as `line rule`.
    pub fn findings(&self, arguments: &str) -> Vec<String> {
        self.listed(arguments, "findings", &["line", "rule"])
    }
}

/// What `cronx rules` or `cronx dialects` lists.
pub fn reference(list: &str) -> Vec<Value> {
    cronx(&format!("{list} --format json")).json_lines()
}

pub fn summary(object: &Value, fields: &[&str]) -> String {
    let shown = |field: &&str| {
        object[field].as_str().map_or_else(|| object[field].to_string(), String::from)
    };
    fields.iter().map(shown).collect::<Vec<_>>().join(" ")
}

pub fn strings(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().map(|item| item.as_str().unwrap()).collect()
}
