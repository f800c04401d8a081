//! Keeps a CI runner from taking a line of output for a command.
//!
//! GitHub acts on any line whose first characters, after blanks, are `::`. A file's name or an
//! argument could begin a line so, and wrapping could put any word there.

use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    LineStart,
    AfterColon,
    MidLine,
    Off,
}

/// Puts a backslash between two colons that begin a line.
pub(crate) struct CommandGuard<W> {
    inner: W,
    state: State,
}

impl<W> CommandGuard<W> {
    pub(crate) fn new(inner: W) -> Self {
        Self { inner, state: State::LineStart }
    }

    /// For the format that is made of such commands.
    pub(crate) fn allow_commands(&mut self) {
        self.state = State::Off;
    }
}

impl<W: Write> Write for CommandGuard<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (mut written, mut at) = (0, 0);
        while self.state != State::Off && at < bytes.len() {
            if self.state == State::MidLine {
                let Some(length) = memchr::memchr(b'\n', &bytes[at..]) else { break };
                at += length;
            }
            self.state = match (self.state, bytes[at]) {
                // Beyond ASCII there are more blanks, and nothing else there matters.
                (_, b'\n') | (State::LineStart, b' ' | b'\t' | 0x80..) => State::LineStart,
                (State::LineStart, b':') => State::AfterColon,
                (State::AfterColon, b':') => {
                    self.inner.write_all(&bytes[written..at])?;
                    self.inner.write_all(b"\\")?;
                    written = at;
                    State::MidLine
                }
                _ => State::MidLine,
            };
            at += 1;
        }
        self.inner.write_all(&bytes[written..])?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
