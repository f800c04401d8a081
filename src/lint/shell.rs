//! Just enough of the shell's quoting to tell syntax from text.

/// A byte of a command, and where it stands.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub at: usize,
    pub byte: u8,
    /// In quotes, or after a backslash.
    pub is_quoted: bool,
    /// Inside `$(...)`, `${...}` or backticks.
    pub is_nested: bool,
}

/// The bytes of a command, up to any comment.
pub(crate) fn positions(command: &str) -> impl Iterator<Item = Position> {
    let (mut quote, mut is_escaped, mut depth, mut in_backticks) = (None, false, 0_usize, false);
    let mut previous = b' ';
    command.bytes().enumerate().map_while(move |(at, byte)| {
        let position = Position {
            at,
            byte,
            is_quoted: quote.is_some() || is_escaped,
            is_nested: depth > 0 || in_backticks,
        };
        match (byte, quote) {
            _ if std::mem::take(&mut is_escaped) => {}
            (_, Some(open)) if byte == open => quote = None,
            (b'\\', None | Some(b'"')) => is_escaped = true,
            (_, Some(_)) => {}
            (b'#', None) if previous.is_ascii_whitespace() => return None,
            (b'"' | b'\'', None) => quote = Some(byte),
            (b'`', None) => in_backticks = !in_backticks,
            (b'(' | b'{', None) => depth += 1,
            (b')' | b'}', None) => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = byte;
        Some(position)
    })
}
