//! Makes users' text safe to show. miette prints what it is given, control characters included.

use std::fmt::Display;

use crate::text::{LineBreaks, is_terminal_unsafe};

/// The maximum number of source characters that a message quotes.
const MAX_EXCERPT_CHARS: usize = 40;
/// The maximum number of characters shown of a user's own message, label, help or file name.
const MAX_USER_TEXT_CHARS: usize = 500;

/// Returns `text` on one line, with `\u{…}` escapes for the characters that a terminal would
/// interpret or hide, and cut after `max_chars` characters. Reports and JSON escape the same set.
///
/// ```
/// assert_eq!(callex::escape_for_terminal("a\u{1B}[2J\nlong text", 8), r"a\u{1b}[2J\nlo…");
/// ```
pub fn escape_for_terminal(text: &str, max_chars: usize) -> String {
    let mut escaped = String::new();
    for (count, character) in text.chars().enumerate() {
        if count == max_chars {
            return escaped + "…";
        } else if is_terminal_unsafe(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Returns `text` with each unsafe character replaced by a visible one of the same byte length, and
/// with every line break ending in LF, the only one on which miette's header and snippet agree.
pub(super) fn sanitize_source(text: &str, breaks: LineBreaks) -> String {
    let mut sanitized = String::with_capacity(text.len());
    for (offset, character) in text.char_indices() {
        match character {
            '\r' if !text[offset..].starts_with("\r\n") => sanitized.push('\n'),
            '\u{2028}' | '\u{2029}' if breaks == LineBreaks::Unicode => sanitized.push_str("  \n"),
            '\t' | '\n' | '\r' => sanitized.push(character),
            '\u{B}' | '\u{C}' => sanitized.push(' '),
            _ if is_terminal_unsafe(character) => {
                sanitized.push(['?', '¿', '\u{FFFD}'][character.len_utf8() - 1])
            }
            _ => sanitized.push(character),
        }
    }
    sanitized
}

pub(super) fn sanitize_user_text(text: &dyn Display) -> String {
    escape_for_terminal(&text.to_string(), MAX_USER_TEXT_CHARS)
}

/// Returns a short excerpt of `text` in backticks, or the code point of one invisible character.
pub(crate) fn quote_text(text: &str) -> String {
    let is_invisible = |character: char| {
        is_terminal_unsafe(character)
            || character.is_whitespace()
            || character.escape_debug().nth(1) == Some('u')
    };
    match text.chars().next() {
        Some(first) if is_invisible(first) && text.chars().all(|other| other == first) => {
            format!("U+{:04X}", u32::from(first))
        }
        _ if text.starts_with('`') || text.ends_with('`') => {
            format!("`` {} ``", escape_for_terminal(text, MAX_EXCERPT_CHARS))
        }
        _ => format!("`{}`", escape_for_terminal(text, MAX_EXCERPT_CHARS)),
    }
}

/// Quotes `text`, or names the end of the input if it is empty.
pub(crate) fn format_found_text(text: &str) -> String {
    if text.is_empty() { "end of input".into() } else { quote_text(text) }
}
