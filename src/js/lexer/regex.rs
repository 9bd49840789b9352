//! The extent and the flags of a regex literal. `js::regex` validates its pattern.

use nom::branch::alt;
use nom::bytes::{take_while, take_while1};
use nom::character::{char, satisfy};
use nom::combinator::{opt, recognize};
use nom::sequence::preceded;
use nom::{Input, Parser};

use super::{Lexed, is_line_terminator, is_name_part};
use crate::input::{FastSpan, Text, repeat_rule};
use crate::js::TokenKind;
use crate::js::error::{Cause, SyntaxError};

/// Lexes a regex. An unterminated one ends with its line.
///
/// ```text
/// regex = "/" (class | "\\" any | [^/])* "/" flags
/// class = "[" ("\\" any | [^\]])* "]"
/// ```
pub(super) fn lex_regex(input: FastSpan<'_>) -> Lexed<'_, Result<TokenKind, SyntaxError>> {
    let escape =
        || recognize((char('\\'), opt(satisfy(|character| !is_line_terminator(character)))));
    let plain = |ends: [char; 2]| {
        take_while1(move |character| {
            character != '\\' && !ends.contains(&character) && !is_line_terminator(character)
        })
    };
    let class =
        recognize((char('['), repeat_rule(alt((plain([']'; 2]), escape()))), opt(char(']'))));
    let pattern = repeat_rule(alt((plain(['/', '[']), escape(), class)));
    let flags =
        preceded(char('/'), take_while(|character| character == '\\' || is_name_part(character)));
    let (rest, flags) = preceded((char('/'), pattern), opt(flags)).parse_complete(input)?;
    Ok((
        rest,
        flags
            .ok_or(SyntaxError::new(Cause::UnterminatedRegex, input.take(1).get_span()))
            .and_then(check_flags),
    ))
}

fn check_flags(flags: FastSpan<'_>) -> Result<TokenKind, SyntaxError> {
    for (index, flag) in flags.iter_indices() {
        let cause = match &flags.as_str()[..index] {
            _ if !"dgimsuvy".contains(flag) => Cause::UnknownRegexFlag,
            earlier if earlier.contains(flag) => Cause::DuplicateRegexFlag,
            earlier if matches!(flag, 'u' | 'v') && earlier.contains(['u', 'v']) => {
                Cause::ConflictingRegexFlags
            }
            _ => continue,
        };
        return Err(SyntaxError::new(
            cause,
            flags.take_from(index).take(flag.len_utf8()).get_span(),
        ));
    }
    Ok(TokenKind::Regex)
}
