//! The message for characters that start no token, by what they resemble.

use std::ops::Range;

use crate::diagnostic::{Applicability, Message, Source, escape_for_terminal, quote_text};
use crate::sexpr::rules::Rules;
use crate::sexpr::token::raw::{RawKind, lex_misquoted_string};
use crate::text::normalize_char;

/// `span` is the unexpected characters, and `word_span` all that touches them.
pub(super) fn describe_unexpected_characters(
    source: &Source,
    rules: &Rules,
    span: Range<usize>,
    word_span: Range<usize>,
) -> Message {
    let (text, word) = (source.get_text(span.clone()), source.get_text(word_span.clone()));
    let (first, quoted, excerpt) =
        (text.chars().next().unwrap_or_default(), quote_text(text), escape_for_terminal(word, 40));
    let plural = if quoted.starts_with('`') && text.len() > first.len_utf8() { "s" } else { "" };
    let create_message =
        |label| Message::new(format!("unexpected character{plural} {quoted}"), label);
    let is_digits =
        |group: &str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    let [open, close] = rules.find_quotes().unwrap_or(['"'; 2]);
    let string = format!("`{open}{excerpt}{close}`");
    match normalize_char(first) {
        '(' | '[' | '{' => {
            create_message("invalid call delimiter").with_hint("a call starts with `(` and a name")
        }
        ')' | ']' | '}' => {
            create_message("invalid call delimiter").with_hint("a call ends with `)`")
        }
        '\'' | '`' | '"' => {
            let message =
                create_message("invalid string delimiter").with_hint(match open == close {
                    true => format!("a string starts and ends with `{open}`"),
                    false => format!("a string has the form `{open}…{close}`"),
                });
            let mut contents = word.chars();
            let is_string = lex_misquoted_string(word).is_ok_and(|(rest, _)| rest.is_empty())
                && contents.next().and(contents.next_back()).is_some();
            let literal = format!("{open}{}{close}", contents.as_str());
            if is_string && rules.classify_token(&literal).is_some_and(RawKind::is_string) {
                message.with_replacement(word_span, literal)
            } else {
                message
            }
        }
        ',' => {
            // `1,000` and `1,5` could be one number, and `,a` could be Scheme's unquote.
            let is_number = word.split(',').all(is_digits);
            let separated = word.replace(|other| normalize_char(other) == ',', " ");
            let message = create_message("only whitespace separates arguments");
            let is_valid =
                |part| rules.classify_token(part).is_some_and(|kind| kind == RawKind::Number);
            match separated.split_whitespace().all(is_valid) {
                true if word.contains(",00") => message.with_hint("a number has only digits"),
                true => message
                    .with_replacement(word_span, separated.trim())
                    .with_applicability(Applicability::safe_if(!is_number)),
                false => {
                    message.with_replacement(span, " ").with_applicability(Applicability::Unsafe)
                }
            }
        }
        ';' => create_message("invalid start of token")
            .with_hint("remove it, or use the extended syntax, in which `;` starts a comment"),
        '\0' => create_message("a NUL byte")
            .with_hint("remove it; if the file is UTF-16, save it as UTF-8"),
        _ if first.is_whitespace() => {
            create_message("not a space in this syntax").with_replacement(span, " ")
        }
        // Between two parts of a word, it could be a separator or not.
        _ if !quoted.starts_with('`') => {
            let is_inside = word_span.start < span.start && span.end < word_span.end;
            create_message("an invisible character")
                .with_replacement(span, if word == text || is_inside { " " } else { "" })
                .with_applicability(Applicability::safe_if(!is_inside))
        }
        _ if !rules.has_letter_names() => create_message("no token of this syntax has it")
            .with_hint(format!("remove it, or write {string} for a string")),
        _ if word.parse::<f64>().is_ok() => create_message("a number has only digits")
            .with_hint(format!("use the extended syntax to read `{excerpt}`")),
        _ if word.contains(char::is_alphabetic) => {
            create_message("a name has only the letters A to Z").with_hint(format!(
                "use the extended syntax to read `{excerpt}`, or write {string} for a string"
            ))
        }
        _ => create_message("invalid start of token").with_hint(format!(
            "remove it, write {string} for a string, or use the extended syntax"
        )),
    }
}
