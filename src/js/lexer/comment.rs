//! Comments and line terminators.

use nom::bytes::tag;
use nom::character::{char, satisfy};
use nom::combinator::{cut, recognize, verify};
use nom::{Input, Offset, Parser};

use super::Lexed;
use crate::input::{FastSpan, Text, repeat_rule, take_till_any};

/// ```text
/// comment = "//" rest_of_line | "/*" any* "*/"
/// ```
///
/// # Errors
/// `Err::Failure` if the `*/` is missing.
#[inline(always)]
pub(super) fn lex_comment(input: FastSpan<'_>) -> Lexed<'_> {
    if !input.as_str().starts_with("/*") {
        return lex_line(input, "//");
    }
    // Documentation has a `*` on every line and few slashes, so the search is for the slash.
    let mut rest = input.take_from(2);
    loop {
        let text: FastSpan<'_>;
        (rest, (text, _)) = (take_till_any(b"/"), cut(char('/'))).parse_complete(rest)?;
        if text.as_str().ends_with('*') {
            return Ok((rest, input.take(input.offset(&rest))));
        }
    }
}

/// Lexes one of Annex B's comments, which only scripts have.
///
/// ```text
/// html_comment = "<!--" rest_of_line | line_start "-->" rest_of_line
/// ```
pub(super) fn lex_html_comment(input: FastSpan<'_>, is_line_start: bool) -> Lexed<'_> {
    (|input| lex_line(input, "<!--"))
        .or(verify(|input| lex_line(input, "-->"), |_| is_line_start))
        .parse_complete(input)
}

pub(super) fn lex_hashbang(input: FastSpan<'_>) -> Lexed<'_> {
    lex_line(input, "#!")
}

#[inline(always)]
fn lex_line<'a>(input: FastSpan<'a>, marker: &'static str) -> Lexed<'a> {
    // U+2028 and U+2029 start with the byte 0xE2, as do dashes and quotes.
    let plain = || take_till_any(b"\n\r\xE2");
    recognize((
        tag(marker),
        plain(),
        repeat_rule((satisfy(|character| !is_line_terminator(character)), plain())),
    ))
    .parse_complete(input)
}

pub(in crate::js) fn is_line_terminator(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}

pub(super) fn has_line_terminator(text: &str) -> bool {
    memchr::memchr3_iter(b'\n', b'\r', 0xE2, text.as_bytes())
        .any(|index| text[index..].starts_with(is_line_terminator))
}
