//! Reads standard input: a line at a time if it is a list of expressions, and whole if it is a crontab.
//!
//! One line of a crontab can stop all the others, so none can be answered before the last is read.

use std::io::{self, BufRead, BufReader, Read, StdinLock, Write};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::console::{Console, Failure};
use super::intent::{begins_manifest, is_crontab_job, is_preamble};
use crate::limits;
use crate::scan::{STANDARD_INPUT, Unreadable};
use crate::text::english::grouped;

pub(crate) enum Piped {
    Lines(String),
    /// The start of a line that is past the limit.
    Overlong(String),
    Settings(String),
    /// All of the input, which looks like a crontab or a manifest.
    Whole(String),
}

pub(crate) struct Pipe {
    reader: BufReader<DecodeReaderBytes<StdinLock<'static>, Vec<u8>>>,
    pub marked_encoding: Option<&'static str>,
    /// Whether nothing has yet shown it to be a list of expressions.
    may_be_crontab: bool,
    wants_settings: bool,
    is_at_start: bool,
    is_in_overlong_line: bool,
}

fn unreadable(cause: impl std::fmt::Display) -> Unreadable {
    Unreadable::new(STANDARD_INPUT.as_ref(), cause)
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

impl Pipe {
    pub(crate) fn open(may_be_crontab: bool, wants_settings: bool) -> Result<Self, Unreadable> {
        let mut input = io::stdin().lock();
        let marked_encoding = encoding_rs::Encoding::for_bom(input.fill_buf().map_err(unreadable)?)
            .map(|(encoding, _)| encoding.name());
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let reader = BufReader::with_capacity(64 * 1_024, decoded);
        Ok(Self {
            reader,
            marked_encoding,
            may_be_crontab,
            wants_settings,
            is_at_start: true,
            is_in_overlong_line: false,
        })
    }

    pub(crate) fn would_wait(&self) -> bool {
        !self.reader.buffer().contains(&b'\n')
    }

    /// Flushes the output whenever it would have to wait for more input.
    pub(crate) fn next(&mut self, console: &mut Console) -> Result<Option<Piped>, Failure> {
        if self.would_wait() {
            console.out.flush()?;
        }
        if std::mem::take(&mut self.is_in_overlong_line) {
            let mut rest = self.reader.by_ref().take(limits::FILE_BYTES as u64);
            if rest.skip_until(b'\n').map_err(unreadable)? == limits::FILE_BYTES {
                return Err(Failure::Usage(
                    "standard input has a line with no end in sight".into(),
                ));
            }
        }
        let mut bytes = Vec::new();
        loop {
            let start = bytes.len();
            let mut limited = self.reader.by_ref().take(limits::LINE_BYTES as u64 + 1);
            if limited.read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
                return Ok((start > 0).then(|| Piped::Whole(text(&bytes))));
            }
            let line = &bytes[start..];
            let opens_settings = line.trim_ascii() == b"{"
                || self.wants_settings && !line.trim_ascii().ends_with(b"}");
            if std::mem::take(&mut self.is_at_start) && opens_settings {
                limited.read_to_end(&mut bytes).map_err(unreadable)?;
                return Ok(Some(Piped::Settings(text(&bytes))));
            }
            let is_overlong = line.len() > limits::LINE_BYTES && !line.ends_with(b"\n");
            if is_overlong && start == 0 {
                (self.is_in_overlong_line, self.may_be_crontab) = (true, false);
                return Ok(Some(Piped::Overlong(text(line))));
            }
            if !self.may_be_crontab {
                return Ok(Some(Piped::Lines(text(&bytes))));
            }
            let line = text(line);
            let first = line.split('\r').find(|line| !is_preamble(line));
            if is_overlong
                || first.is_some_and(|first| is_crontab_job(first) || begins_manifest(first))
                || bytes.len() > limits::FILE_BYTES
            {
                return Ok(Some(self.rest_after(bytes)?));
            }
            if first.is_some() {
                self.may_be_crontab = false;
                return Ok(Some(Piped::Lines(text(&bytes))));
            }
        }
    }

    fn rest_after(&mut self, mut bytes: Vec<u8>) -> Result<Piped, Unreadable> {
        let room = (limits::FILE_BYTES + 1).saturating_sub(bytes.len());
        self.reader.by_ref().take(room as u64).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() > limits::FILE_BYTES {
            return Err(unreadable(format!(
                "it is over the limit of {} bytes",
                grouped(limits::FILE_BYTES)
            )));
        }
        // One line with no ending is a pasted line, and no file.
        let is_one_line = !bytes.contains(&b'\n') && !bytes.contains(&b'\r');
        Ok(if is_one_line { Piped::Lines(text(&bytes)) } else { Piped::Whole(text(&bytes)) })
    }
}
