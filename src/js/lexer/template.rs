//! The text of templates. The parser reads the substitutions between these tokens.

use nom::branch::alt;
use nom::bytes::tag;
use nom::character::complete::anychar;
use nom::character::{char, one_of};
use nom::combinator::{not, opt, success, value};
use nom::sequence::preceded;
use nom::{Input, Parser};

use super::Lexed;
use super::escape::{Escape, decode_escapes};
use crate::input::{FastSpan, Text, repeat_rule, take_till_any};
use crate::js::error::{Cause, SyntaxError};
use crate::js::{Literal, TokenKind};

/// ```text
/// template = ("`" | "}") ("\\" any | "$" !"{" | [^`\\$])* ("`" | "${")
/// ```
pub(super) fn lex_template(input: FastSpan<'_>) -> Lexed<'_, Result<TokenKind, SyntaxError>> {
    let plain = || take_till_any(b"`\\$");
    let special = alt((value((), (char('\\'), opt(anychar))), preceded(char('$'), not(char('{')))));
    let unterminated = SyntaxError::new(Cause::UnterminatedTemplate, input.take(1).get_span());
    let end = alt((
        value(Ok(TokenKind::TemplateTail), char('`')),
        value(Ok(TokenKind::TemplateSpan), tag("${")),
        success(Err(unterminated)),
    ));
    preceded((one_of("`}"), plain(), repeat_rule((special, plain()))), end).parse_complete(input)
}

/// Returns the cooked value of `raw`, which starts at `offset`. Its line breaks become LF.
pub(in crate::js) fn decode_template(raw: &str, offset: usize) -> Result<Literal<'_>, SyntaxError> {
    let decode = |text: &str| {
        decode_escapes(text, offset, |escape, span| match escape {
            Escape::Malformed(cause) => Err(SyntaxError::new(cause, span)),
            Escape::Legacy(_) => Err(SyntaxError::new(Cause::OctalEscapeInTemplate, span)),
            _ => Ok(()),
        })
    };
    match memchr::memchr2(b'\\', b'\r', raw.as_bytes()) {
        None => Ok(Literal::Text(raw.into())),
        // The first pass gives an error its true offset.
        Some(_) if raw.contains('\r') => {
            decode(raw).and_then(|_| decode(&raw.replace("\r\n", "\n").replace('\r', "\n")))
        }
        Some(_) => decode(raw),
    }
}
