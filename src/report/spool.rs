//! Output that must wait for its turn. Past a few megabytes it waits in a file.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use tempfile::SpooledTempFile;

const BYTES_IN_MEMORY: usize = 8 << 20;

pub(crate) struct Spool(BufWriter<SpooledTempFile>);

impl Default for Spool {
    fn default() -> Self {
        Self(BufWriter::new(SpooledTempFile::new(BYTES_IN_MEMORY)))
    }
}

impl Spool {
    pub(crate) fn writer(&mut self) -> &mut (impl Write + use<>) {
        &mut self.0
    }

    pub(crate) fn reader(self) -> io::Result<impl BufRead> {
        let mut file = self.0.into_inner()?;
        file.rewind()?;
        Ok(BufReader::with_capacity(64 << 10, file))
    }

    pub(crate) fn pour(self, out: &mut impl Write) -> io::Result<()> {
        io::copy(&mut self.reader()?, out).map(drop)
    }

    /// Writes the lines of several spools as the items of a JSON list. `item` can change or drop each.
    pub(crate) fn pour_as_list(
        spools: Vec<Self>,
        out: &mut impl Write,
        mut item: impl FnMut(&[u8]) -> Option<&[u8]>,
    ) -> io::Result<()> {
        let (mut line, mut before) = (Vec::new(), "");
        out.write_all(b"[")?;
        for spool in spools {
            let mut lines = spool.reader()?;
            while lines.read_until(b'\n', &mut line)? > 0 {
                if let Some(item) = item(line.trim_ascii_end()) {
                    out.write_all(std::mem::replace(&mut before, ",").as_bytes())?;
                    out.write_all(item)?;
                }
                line.clear();
            }
        }
        out.write_all(b"]")
    }
}
