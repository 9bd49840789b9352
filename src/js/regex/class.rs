//! Character classes, and the set operations of the `v` flag.

use nom::Parser;
use nom::character::complete::{anychar, char, satisfy};
use nom::combinator::opt;
use nom::sequence::preceded;

use super::escape::Operand;
use super::{Parsed, PatternSyntax, Validator, fail_at};
use crate::js::error::PatternError;

/// With the `v` flag, these must be escaped.
const SET_SYNTAX_CHARACTERS: &str = r"()[]{}/-\|";
/// With the `v` flag, these may be escaped and must not be doubled.
const DOUBLE_PUNCTUATORS: &str = "&!#$%*+,.:;<=>?@^`~";

impl Validator {
    /// ```text
    /// class = "[" "^"? (ranges | set_expression) "]"
    /// ```
    pub(super) fn parse_class<'a>(&mut self, input: &'a str) -> Parsed<'a, Operand> {
        let (rest, negation) = preceded(char('['), opt(char('^'))).parse(input)?;
        let (rest, operand) = if self.mode == PatternSyntax::UnicodeSets {
            self.parse_set_expression(rest)
        } else {
            self.parse_ranges(rest)
        }?;
        match rest.strip_prefix(']') {
            None if rest.is_empty() => fail_at(input, PatternError::UnterminatedClass),
            None => fail_at(rest, PatternError::InvalidSetOperation),
            Some(_) if negation.is_some() && operand == Operand::Strings => {
                fail_at(input, PatternError::NegatedStrings)
            }
            Some(rest) => Ok((rest, operand)),
        }
    }

    /// ```text
    /// ranges = (class_atom ("-" class_atom)?)*
    /// ```
    fn parse_ranges<'a>(&self, mut input: &'a str) -> Parsed<'a, Operand> {
        // Without a Unicode flag a pattern is UTF-16 units, so a range joins the two inner
        // surrogates.
        let get_unit = |operand, index: usize| match operand {
            Operand::Character(code @ 0x1_0000..) if self.mode == PatternSyntax::Legacy => {
                Operand::Character(
                    [0xD800 + ((code - 0x1_0000) >> 10), 0xDC00 + (code & 0x3FF)][index],
                )
            }
            _ => operand,
        };
        while !input.is_empty() && !input.starts_with(']') {
            let (rest, first) = self.parse_class_atom(input)?;
            input = match rest
                .strip_prefix('-')
                .filter(|after| !after.is_empty() && !after.starts_with(']'))
            {
                Some(after) => {
                    let (after, last) = self.parse_class_atom(after)?;
                    self.check_range(rest, get_unit(first, 1), get_unit(last, 0))?;
                    after
                }
                None => rest,
            };
        }
        Ok((input, Operand::Characters))
    }

    fn check_range<'a>(&self, hyphen: &'a str, first: Operand, last: Operand) -> Parsed<'a> {
        match (first, last) {
            (Operand::Character(first), Operand::Character(last)) if first > last => {
                fail_at(hyphen, PatternError::RangeOrder)
            }
            (Operand::Character(_), Operand::Character(_)) => Ok((hyphen, ())),
            _ if self.mode == PatternSyntax::Legacy => Ok((hyphen, ())),
            _ => fail_at(hyphen, PatternError::ClassInRange),
        }
    }

    /// ```text
    /// class_atom = "\\" ("b" | "-" | "c" [0-9_] | escape) | any
    /// ```
    fn parse_class_atom<'a>(&self, input: &'a str) -> Parsed<'a, Operand> {
        let is_sets = self.mode == PatternSyntax::UnicodeSets;
        let (rest, code) = match (
            anychar(input)?,
            input.as_bytes().get(1).copied().map(std::primitive::char::from),
        ) {
            ((rest, '\\'), Some('b')) => (&rest[1..], '\u{8}'),
            ((rest, '\\'), Some(next))
                if next == '-' || (is_sets && DOUBLE_PUNCTUATORS.contains(next)) =>
            {
                (&rest[1..], next)
            }
            ((rest, '\\'), _) => {
                let control = preceded(
                    char('c'),
                    satisfy(|next| {
                        self.mode == PatternSyntax::Legacy && (next.is_ascii_digit() || next == '_')
                    }),
                );
                return control
                    .map(|next| Operand::Character(u32::from(next) % 32))
                    .or(|input| self.parse_escape(input))
                    .parse(rest);
            }
            ((_, first), next)
                if is_sets
                    && (SET_SYNTAX_CHARACTERS.contains(first)
                        || (Some(first) == next && DOUBLE_PUNCTUATORS.contains(first))) =>
            {
                return fail_at(input, PatternError::InvalidSetOperation);
            }
            (character, _) => character,
        };
        Ok((rest, Operand::Character(code.into())))
    }

    /// ```text
    /// set_expression = operand ("&&" operand)+ | operand ("--" operand)+ | (operand ("-" operand)?)*
    /// ```
    fn parse_set_expression<'a>(&mut self, mut input: &'a str) -> Parsed<'a, Operand> {
        let (mut has_strings, mut is_first) = (false, true);
        while !input.is_empty() && !input.starts_with(']') {
            let operand;
            (input, operand) = self.parse_set_operand(input)?;
            has_strings |= operand == Operand::Strings;
            if let Some(operator) =
                ["&&", "--"].into_iter().find(|operator| is_first && input.starts_with(operator))
            {
                while let Some(rest) = input
                    .strip_prefix(operator)
                    .filter(|rest| operator == "--" || !rest.starts_with('&'))
                {
                    let (rest, other) = self.parse_set_operand(rest)?;
                    (input, has_strings) =
                        (rest, has_strings && (operator == "--" || other == Operand::Strings));
                }
                break;
            } else if let Some(rest) = input.strip_prefix('-') {
                let (rest, last) = self.parse_set_operand(rest)?;
                self.check_range(input, operand, last)?;
                input = rest;
            }
            is_first = false;
        }
        Ok((input, if has_strings { Operand::Strings } else { Operand::Characters }))
    }

    /// ```text
    /// operand = class | "\\q{" class_atom* ("|" class_atom*)* "}" | class_atom
    /// ```
    fn parse_set_operand<'a>(&mut self, input: &'a str) -> Parsed<'a, Operand> {
        if input.starts_with('[') {
            return self.enter_level(input, |validator| validator.parse_class(input));
        }
        let Some(mut rest) = input.strip_prefix("\\q{") else {
            return self.parse_class_atom(input);
        };
        let (mut length, mut has_strings) = (0, false);
        loop {
            (rest, length, has_strings) = match anychar(rest)? {
                (after, '}') => {
                    return Ok((
                        after,
                        if has_strings || length != 1 {
                            Operand::Strings
                        } else {
                            Operand::Characters
                        },
                    ));
                }
                (after, '|') => (after, 0, has_strings || length != 1),
                _ => match self.parse_class_atom(rest)? {
                    (after, Operand::Character(_)) => (after, length + 1, has_strings),
                    _ => return fail_at(rest, PatternError::InvalidEscape),
                },
            };
        }
    }
}
