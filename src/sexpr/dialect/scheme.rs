//! Scheme, as R7RS defines its external representations. PDDL is a subset.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::{tag, take, take_while, take_while1};
use nom::character::complete::{anychar, hex_digit1, space0};
use nom::character::{char, digit1, one_of};
use nom::combinator::{eof, fail, opt, peek, recognize, value, verify};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::{Dialect, RuleError, Text};
use crate::input::{CharClass, ParseInline};
use crate::sexpr::token::escape::{
    Escape, classify_string, convert_to_text, decode_escapes, encode_escapes, match_simple_escape,
};
use crate::sexpr::token::name::is_non_ascii_atom_char;
use crate::sexpr::token::number::{add_fraction, match_decimal, match_sign};
use crate::sexpr::token::string::{
    lex_delimited, lex_escaped_string, lex_plain_string, match_escaped_text,
};
use crate::sexpr::token::{TokenKind, lex_block_comment, lex_line_comment};
use crate::text::{convert_radix, convert_ratio};

/// The rules of R7RS Scheme.
#[derive(Clone, Copy, Debug)]
pub struct Scheme;

static ATOM_CHARS: CharClass = CharClass::excluding("()[]\";|", is_non_ascii_atom_char);

#[rustfmt::skip]
const CHARACTER_NAMES: [(&str, char); 9] = [
    ("alarm", '\x07'), ("backspace", '\x08'), ("delete", '\x7F'), ("escape", '\x1B'),
    ("newline", '\n'), ("null", '\0'), ("return", '\r'), ("space", ' '), ("tab", '\t'),
];

const VALID_ESCAPES: &&str = &r#"`\a`, `\b`, `\n`, `\r`, `\t`, `\"`, `\\`, `\|` or `\x41;`"#;

impl Dialect for Scheme {
    const BOOLEANS: [&'static str; 2] = ["#f", "#t"];
    const TAIL_MARKER: Option<&'static str> = Some(".");
    const CASE_DIRECTIVES: Option<[&'static str; 2]> = Some(["#!fold-case", "#!no-fold-case"]);

    #[inline(always)]
    fn is_whitespace(character: char) -> bool {
        matches!(character, ' ' | '\t' | '\r' | '\n' | '\x0C')
    }

    #[inline(always)]
    fn lex_comment<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        let is_at_start = || {
            input.get_offset() == 0
                || (input.get_offset() == 3 && input.get_line_prefix(3) == "\u{FEFF}")
        };
        match input.as_str().as_bytes() {
            [b';', ..] => lex_line_comment(input, ";"),
            [b'#', b'|', ..] => lex_block_comment(input, "#|", "|#"),
            [b'#', b'!', b' ' | b'/', ..] if is_at_start() => lex_line_comment(input, "#!"),
            _ => fail().parse(input),
        }
    }

    #[inline(always)]
    fn lex_prefix<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        match input.peek_byte() {
            Some(b'#' | b'\'' | b'`' | b',') => lex_prefix_marker(input),
            _ => fail().parse(input),
        }
    }

    #[inline(always)]
    fn lex_literal<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        if input.peek_byte() == Some(b'"') {
            if let Ok((rest, _)) = lex_plain_string(input) {
                return Ok((rest, TokenKind::String));
            }
            let (rest, literal) = lex_escaped_string(input)?;
            return Ok((rest, classify_string(literal, parse_escape, VALID_ESCAPES)?));
        }
        let (rest, atom) = Self::lex_callee(input)?;
        let is_number = match atom.as_str().as_bytes() {
            [b'0'..=b'9'] => true,
            [b'0'..=b'9' | b'+' | b'-' | b'.' | b'#', _, ..] => is_number(atom),
            _ => false,
        };
        Ok((rest, if is_number { TokenKind::Number } else { TokenKind::Name }))
    }

    /// ```text
    /// atom = "#\\" any atom_char* | "|" (escape | [^|])* "|" | atom_char+
    /// ```
    #[inline(always)]
    fn lex_callee<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        let is_atom_char = |character| ATOM_CHARS.contains(character);
        match input.as_str().as_bytes() {
            [b'#', b'\\', _, ..] => {
                recognize((tag("#\\"), anychar, take_while(is_atom_char))).parse_complete(input)
            }
            [b'|', ..] => lex_quoted_symbol(input),
            _ => ATOM_CHARS.take_while1().parse_inline(input),
        }
    }

    fn decode_string(contents: &str) -> Cow<'_, [u8]> {
        decode_escapes(contents, parse_escape).unwrap_or(contents.as_bytes().into())
    }

    fn encode_string(value: &[u8]) -> Option<String> {
        encode_escapes(value, |byte| byte.is_ascii().then(|| format!("\\x{byte:x};")))
    }

    fn decode_atom(atom: &str) -> Cow<'_, str> {
        let contents = atom.strip_prefix('|').and_then(|atom| atom.strip_suffix('|'));
        contents.map_or(atom.into(), |contents| convert_to_text(Self::decode_string(contents)))
    }

    fn encode_float(decimal: &str) -> Cow<'_, str> {
        match decimal {
            "inf" => "+inf.0".into(),
            "-inf" => "-inf.0".into(),
            "NaN" => "+nan.0".into(),
            _ => add_fraction(decimal),
        }
    }

    fn decode_character(atom: &str) -> Option<char> {
        let name = atom.strip_prefix("#\\")?;
        let named = CHARACTER_NAMES.iter().find(|(known, _)| *known == name).map(|pair| pair.1);
        let parse_hex = || char::from_u32(u32::from_str_radix(name.strip_prefix('x')?, 16).ok()?);
        name.parse().ok().or(named).or_else(parse_hex)
    }

    fn decode_number(number: &str) -> Option<Cow<'_, str>> {
        let (real, radix) = parse_radix(crate::input::Span::new(number)).ok()?;
        let (sign, magnitude) =
            real.into_fragment().split_at(usize::from(real.starts_with(['+', '-'])));
        let magnitude = match magnitude.split_once('/') {
            _ if magnitude.contains('@') || magnitude.ends_with(['i', 'I']) => return None,
            Some((numerator, denominator)) => convert_ratio(numerator, denominator, radix)?,
            None if magnitude.starts_with(['i', 'I', 'n', 'N']) => magnitude[..3].into(),
            None if radix == 10 => return Some(real.into_fragment().into()),
            None => convert_radix(magnitude, radix, 0),
        };
        Some(format!("{sign}{magnitude}").into())
    }
}

/// ```text
/// prefix        = "#"? ("'" | "`" | ",@" | ",") | "#" ("vu8" | "u8")? &"(" | "#" [0-9]+ "="
/// datum_comment = "#;"
/// ```
fn lex_prefix_marker<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
    let quote = recognize((opt(char('#')), alt((tag("'"), tag("`"), tag(",@"), tag(",")))));
    let vector =
        recognize((char('#'), opt((opt(one_of("vV")), one_of("uU"), char('8'))), peek(char('('))));
    let label = recognize((char('#'), digit1(), char('=')));
    alt((
        value(TokenKind::Prefix, alt((quote, vector, label))),
        value(TokenKind::DatumComment, tag("#;")),
    ))
    .parse_complete(input)
}

#[cold]
fn lex_quoted_symbol<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
    let (rest, symbol) = lex_delimited(input, char('|'), match_escaped_text(b"|\\"), char('|'))?;
    classify_string(symbol, parse_escape, VALID_ESCAPES).map(|_| (rest, symbol))
}

/// Parses the optional radix and exactness markers, in either order.
fn parse_radix<I: Text>(input: I) -> IResult<I, u32, ()> {
    let exactness = || opt((char('#'), one_of("eiEI")));
    let letter = alt((
        value(2, one_of("bB")),
        value(8, one_of("oO")),
        value(10, one_of("dD")),
        value(16, one_of("xX")),
    ));
    let (rest, (leading_exactness, radix)) =
        (exactness(), opt((char('#'), letter))).parse_complete(input)?;
    let (rest, _) =
        nom::combinator::cond(leading_exactness.is_none(), exactness()).parse_complete(rest)?;
    Ok((rest, radix.map_or(10, |(_, radix)| radix)))
}

/// ```text
/// number    = radix (real ("@" real)? | real? imaginary)
/// real      = sign? unsigned | sign infinite
/// imaginary = sign (unsigned | infinite)? "i"
/// unsigned  = digits "/" digits | decimal | digits
/// ```
fn is_number<I: Text>(atom: I) -> bool {
    let Ok((rest, radix)) = parse_radix(atom) else { return false };
    let digits = || take_while1::<_, I, ()>(move |character: char| character.is_digit(radix));
    let decimal = |input| {
        if radix == 10 {
            recognize(match_decimal()).parse_complete(input)
        } else {
            fail().parse(input)
        }
    };
    let unsigned = || alt((recognize((digits(), char('/'), digits())), decimal, digits()));
    // nom's `tag_no_case` panics on U+212A.
    let infinite = || {
        verify(take(5usize), |text: &I| {
            ["inf.0", "nan.0"].iter().any(|name| text.as_str().eq_ignore_ascii_case(name))
        })
    };
    let real =
        || alt((recognize((opt(match_sign()), unsigned())), recognize((match_sign(), infinite()))));
    let imaginary = || recognize((match_sign(), opt(alt((unsigned(), infinite()))), one_of("iI")));
    let real_first =
        recognize((real(), opt(alt((recognize((char('@'), real())), imaginary()))), eof));
    real_first.or(recognize((imaginary(), eof))).parse_complete(rest).is_ok()
}

/// ```text
/// escape = [abnrt"\\|] | "x" hex+ ";" | blank* line_break blank*
/// ```
fn parse_escape(input: &str) -> IResult<&str, Escape, ()> {
    let code_point = delimited(one_of("xX"), hex_digit1, char(';'))
        .map_opt(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?));
    let continuation =
        value(Escape::Nothing, (space0, alt((tag("\r\n"), tag("\r"), tag("\n"))), space0));
    alt((match_simple_escape("abnrt\"\\|"), code_point.map(Escape::Character), continuation))
        .parse_complete(input)
}
