//! Compiles a [`Dialect`] to its table of [`Rules`] and its lexers. With `grammar/program.rs`, this
//! is all the code that is generic over a dialect.

use nom::branch::alt;
use nom::{Err, IResult, Input};

use super::Token;
use super::dialect::interface::Dialect;
use super::error::{Cause, Fault, ParseFailure, RuleError};
use super::grammar::program::{match_separator, measure_comment, parse_program};
use super::rules::Rules;
use super::token::raw::{RawToken, convert_kind, measure_malformed_token, measure_unknown_token};
use super::token::whitespace::match_trivia;
use super::token::{TokenKind, paren};
use crate::input::{FastSpan, ParseInline, Text, inline_rule};
use crate::text::{measure_bom, preallocate_for_source};

#[inline(always)]
pub(super) fn get_rules<D: Dialect>() -> &'static Rules {
    const {
        &Rules {
            get_id: std::any::TypeId::of::<D>,
            forms: D::FORMS,
            booleans: D::BOOLEANS,
            negation: D::NEGATION,
            tail_marker: D::TAIL_MARKER,
            case_directives: D::CASE_DIRECTIVES,
            parse_nodes: parse_program::<D>,
            lex_raw_token: lex_raw_token::<D>,
            diagnose_token: diagnose_token::<D>,
            measure_comment: measure_comment::<D>,
            measure_callee: |source, offset| {
                let (rest, _) =
                    D::lex_callee::<_, ParseFailure>(FastSpan::new(source, offset)).ok()?;
                Some(rest.get_offset() - offset)
            },
            is_string_literal: is_string_literal::<D>,
            is_whitespace: D::is_whitespace,
            can_follow_literal: D::can_follow_literal,
            decode_number: D::decode_number,
            decode_atom: D::decode_atom,
            decode_string: D::decode_string,
            decode_character: D::decode_character,
            decode_data_text: D::decode_data_text,
            encode_data_text: D::encode_data_text,
            encode_float: D::encode_float,
            encode_string: D::encode_string,
        }
    }
}

/// ```text
/// token = paren | prefix | literal
/// ```
#[inline(always)]
fn lex_token<D: Dialect, I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
    match input.peek_byte() {
        Some(b'(') => paren(input).map(|(rest, _)| (rest, TokenKind::OpenParen)),
        Some(b')') => paren(input).map(|(rest, _)| (rest, TokenKind::CloseParen)),
        _ => alt((inline_rule(D::lex_prefix), inline_rule(D::lex_literal))).parse_inline(input),
    }
}

/// ```text
/// tokens = trivia (token trivia)*
/// ```
pub(super) fn lex_tokens<'a, D: Dialect>(
    source: &'a str,
) -> Result<Vec<Token<'a>>, nom::Err<ParseFailure>> {
    let mut tokens = preallocate_for_source(source.len());
    let mut trivia = match_trivia(inline_rule(D::lex_whitespace), inline_rule(D::lex_comment));
    let (mut input, ()) = trivia.parse_inline(FastSpan::new(source, measure_bom(source)))?;
    while input.input_len() > 0 {
        let (rest, kind) = lex_token::<D, _, _>(input)?;
        let raw = &source[input.get_offset()..rest.get_offset()];
        if raw.is_empty() {
            return Err(nom::Err::Error(ParseFailure::Mismatch));
        } else if kind.is_literal() {
            match_separator::<D, _, _>().parse_inline(rest)?;
        }
        tokens.push(Token { raw, start: input.get_offset() as u32, kind, rules: get_rules::<D>() });
        (input, ()) = trivia.parse_inline(rest)?;
    }
    Ok(tokens)
}

/// Returns the first token of `source` from `offset` on. Returns `None` at the end of input.
fn lex_raw_token<D: Dialect>(source: &str, offset: usize) -> Option<RawToken> {
    // A malformed comment ends the trivia, and is then read as a token.
    let comment = inline_rule(|input| {
        D::lex_comment(input).map_err(|_: Err<ParseFailure>| Err::Error(ParseFailure::Mismatch))
    });
    let mut trivia = match_trivia(inline_rule(D::lex_whitespace), comment);
    let (input, ()) = trivia.parse_inline(FastSpan::new(source, offset)).ok()?;
    input.peek_byte()?;
    let result = match D::lex_comment(input) {
        Err(Err::Failure(failure)) => Err(Err::Failure(failure)),
        _ => lex_token::<D, _, ParseFailure>(input),
    };
    let start = input.get_offset();
    let (kind, end) = match result {
        Ok((rest, kind)) if rest.get_offset() > start => (convert_kind(kind), rest.get_offset()),
        Err(Err::Failure(failure)) => {
            measure_malformed_token(source, start, failure, diagnose_token::<D>(source, start))
        }
        _ => measure_unknown_token(&source[start..], start, D::is_whitespace),
    };
    Some(RawToken::new(kind, start..end))
}

/// Returns the fault of the malformed token at `offset`.
#[cold]
fn diagnose_token<D: Dialect>(source: &str, offset: usize) -> Option<Fault> {
    let input = FastSpan::new(source, offset);
    let opener = source[offset..].chars().next()?;
    let is_string_start = || get_rules::<D>().find_closing_quote(opener).is_some();
    let (fault, unterminated) = match D::lex_comment::<_, Fault>(input) {
        Err(Err::Failure(fault)) => (fault, Cause::UnterminatedComment),
        _ => match lex_with_fault::<D>(input) {
            Err(Err::Failure(fault))
                if fault.cause == Cause::UnclosedDelimiter && is_string_start() =>
            {
                (fault, Cause::UnterminatedString { expected_offset: source.len() as u32 })
            }
            Err(Err::Failure(fault)) => (fault, Cause::UnterminatedSymbol),
            _ => return None,
        },
    };
    Some(if fault.cause == Cause::UnclosedDelimiter {
        Fault::from_next_char(input, unterminated)
    } else {
        fault
    })
}

fn is_string_literal<D: Dialect>(text: &str) -> bool {
    let result = lex_with_fault::<D>(FastSpan::new(text, 0));
    matches!(result, Ok((rest, TokenKind::String | TokenKind::Bytes)) if rest.input_len() == 0)
}

/// The one copy of a dialect's token rules with the full error type.
#[inline(never)]
fn lex_with_fault<D: Dialect>(input: FastSpan<'_>) -> IResult<FastSpan<'_>, TokenKind, Fault> {
    lex_token::<D, _, Fault>(input)
}
