//! Escapes and group names in a pattern.

use nom::AsChar;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{anychar, char, digit1, none_of, one_of, satisfy};
use nom::combinator::{not, value, verify};
use nom::multi::fold_many1;
use nom::sequence::{preceded, terminated};

use super::property::parse_property;
use super::{Parsed, PatternSyntax, Validator, fail_at};
use crate::js::error::PatternError;
use crate::js::lexer::{
    is_name_part, is_name_start, match_braced_code_point, match_hex, match_legacy_octal,
};

/// What an escape or a member of a class denotes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    Character(u32),
    Characters,
    /// A set that may contain strings of other lengths than 1.
    Strings,
}

impl Validator {
    /// ```text
    /// atom_escape = [1-9] [0-9]* | "k" group_name | escape
    /// ```
    pub(super) fn parse_atom_escape<'a>(&mut self, input: &'a str) -> Parsed<'a> {
        match input.as_bytes() {
            [b'1'..=b'9', ..] => {
                let (rest, digits) = digit1(input)?;
                self.max_reference =
                    self.max_reference.max((digits.parse().unwrap_or(u32::MAX), input.len()));
                Ok((rest, ()))
            }
            [b'k', ..] if self.has_named_groups => {
                let (rest, name) = parse_group_name(&input[1..])?;
                self.named_references.push((name, input.len()));
                Ok((rest, ()))
            }
            _ => self.parse_escape(input).map(|(rest, _)| (rest, ())),
        }
    }

    /// Parses the text after a backslash, inside a class or outside.
    ///
    /// ```text
    /// escape = [dDsSwW] | [pP] property | [fnrtv] | "c" letter | "0"
    ///        | "x" hex{2} | unicode_escape | identity
    /// ```
    pub(super) fn parse_escape<'a>(&self, input: &'a str) -> Parsed<'a, Operand> {
        let is_legacy = self.mode == PatternSyntax::Legacy;
        let code = match anychar(input)? {
            (rest, 'd' | 'D' | 's' | 'S' | 'w' | 'W') => return Ok((rest, Operand::Characters)),
            (_, 'p' | 'P') if !is_legacy => return parse_property(input, self.mode),
            (rest, letter @ ('t' | 'n' | 'v' | 'f' | 'r')) => {
                Ok((rest, 9 + "tnvfr".find(letter).unwrap_or(0) as u32))
            }
            (rest, 'c') => {
                satisfy(AsChar::is_alpha).map(|letter| u32::from(letter) % 32).parse(rest)
            }
            (rest, 'x') => match_hex(2).parse(rest),
            (rest, 'u') if is_legacy => match_hex(4).parse(rest),
            (_, 'u') => parse_unicode_escape(input),
            (_, '0'..='7') if is_legacy => match_legacy_octal().parse(input),
            (rest, '0') => value(0, not(digit1)).parse(rest),
            _ => one_of(r"^$\.*+?()[]{}|/").map(u32::from).parse(input),
        };
        match (code, anychar(input)?) {
            (Ok((rest, code)), _) => Ok((rest, Operand::Character(code))),
            // The backslash denotes itself, and the `c` is read again.
            (_, (_, 'c')) if is_legacy => Ok((input, Operand::Character('\\'.into()))),
            (_, (rest, other)) if is_legacy && !(other == 'k' && self.has_named_groups) => {
                Ok((rest, Operand::Character(other.into())))
            }
            _ => fail_at(input, PatternError::InvalidEscape),
        }
    }
}

/// ```text
/// unicode_escape = "u" lead_surrogate "\\u" trail_surrogate | "u" hex{4} | "u{" hex+ "}"
/// ```
fn parse_unicode_escape(input: &str) -> Parsed<'_, u32> {
    let surrogate =
        |first: u32| verify(match_hex(4), move |unit| (first..first + 0x400).contains(unit));
    let pair = (surrogate(0xD800), preceded(tag("\\u"), surrogate(0xDC00)))
        .map(|(lead, trail)| 0x1_0000 + ((lead - 0xD800) << 10) + (trail - 0xDC00));
    preceded(char('u'), alt((pair, match_hex(4), match_braced_code_point()))).parse(input)
}

/// ```text
/// group_name = "<" identifier ">"
/// ```
pub(super) fn parse_group_name(input: &str) -> Parsed<'_, String> {
    let character = alt((
        preceded(char('\\'), parse_unicode_escape).map_opt(std::primitive::char::from_u32),
        none_of(">"),
    ));
    let name = fold_many1(
        verify(character, |&character| is_name_part(character)),
        String::new,
        |name, character| name + character.encode_utf8(&mut [0; 4]),
    );
    let result = preceded(
        char('<'),
        terminated(verify(name, |name: &String| name.starts_with(is_name_start)), char('>')),
    )
    .parse(input);
    result.or_else(|_| fail_at(input, PatternError::InvalidGroupName))
}
