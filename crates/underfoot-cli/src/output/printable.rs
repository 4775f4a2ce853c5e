//! Users' text, made safe for a terminal.

use std::fmt::{Display, Write};

/// One line of text, with its control characters escaped as in JSON. So a name cannot start a line
/// of its own, move the cursor, or reorder what follows it.
pub(crate) fn printable(text: impl Display) -> String {
    let text = text.to_string();
    if !text.contains(is_control_code) {
        return text;
    }
    text.chars().fold(String::new(), |mut line, character| {
        match character {
            '\n' => line.push_str("\\n"),
            '\r' => line.push_str("\\r"),
            _ if is_control_code(character) => _ = write!(line, "\\u{:04x}", u32::from(character)),
            _ => line.push(character),
        }
        line
    })
}

/// Control characters but the tab, Unicode's line ends, and its overrides of direction.
pub(crate) fn is_control_code(character: char) -> bool {
    (character.is_control() && character != '\t')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// As [`printable`], for text whose line ends are its own.
pub(crate) fn printable_lines(text: &str) -> String {
    text.lines().map(|line| printable(line) + "\n").collect()
}
