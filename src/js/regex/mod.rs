//! Validates the pattern of a regex, in Annex B's grammar or in that of the `u` or the `v` flag.
//!
//! The productions are nom parsers over the pattern's text. They build nothing.

mod class;
mod escape;
mod property;

use std::collections::HashMap;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{anychar, char, digit0, digit1, one_of};
use nom::combinator::opt;
use nom::error::{ErrorKind, ParseError};
use nom::sequence::{delimited, preceded, terminated};
use nom::{Err, IResult, Parser};

use super::MAX_NESTING;
use super::error::{Cause, PatternError, SyntaxError};
use crate::text::stack::run_with_stack;

/// An error, with the length of the pattern that remains at it.
#[derive(Clone, Copy)]
struct Failure(PatternError, usize);

impl ParseError<&str> for Failure {
    fn from_error_kind(input: &str, _: ErrorKind) -> Self {
        Self(PatternError::InvalidEscape, input.len())
    }

    fn append(_: &str, _: ErrorKind, inner: Self) -> Self {
        inner
    }
}

type Parsed<'a, T = ()> = IResult<&'a str, T, Failure>;

fn fail_at<T>(input: &str, error: PatternError) -> Parsed<'_, T> {
    Err(Err::Failure(Failure(error, input.len())))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PatternSyntax {
    Legacy,
    Unicode,
    UnicodeSets,
}

/// Positions are lengths of the remaining pattern, so a later one is smaller.
struct Validator {
    mode: PatternSyntax,
    /// Whether `\k` must be a reference.
    has_named_groups: bool,
    group_count: u32,
    /// The largest numbered reference, and its position.
    max_reference: (u32, usize),
    /// The position of the latest group of each name.
    group_names: HashMap<String, usize>,
    named_references: Vec<(String, usize)>,
    /// The positions of each open disjunction and of its current alternative.
    alternatives: Vec<(usize, usize)>,
    depth: usize,
}

/// Checks `literal`, a whole regex with valid flags that starts at `offset`.
pub(super) fn validate_regex(literal: &str, offset: usize) -> Result<(), SyntaxError> {
    let (pattern, flags) = literal[1..].rsplit_once('/').unwrap_or_default();
    let mode = if flags.contains('v') {
        PatternSyntax::UnicodeSets
    } else if flags.contains('u') {
        PatternSyntax::Unicode
    } else {
        PatternSyntax::Legacy
    };
    let create_validator = |has_named_groups| Validator {
        mode,
        has_named_groups,
        group_count: 0,
        max_reference: (0, 0),
        group_names: HashMap::new(),
        named_references: Vec::new(),
        alternatives: Vec::new(),
        depth: 0,
    };
    let mut validator = create_validator(mode != PatternSyntax::Legacy);
    let mut result = validator.parse_pattern(pattern);
    // Annex B gives `\k` its meaning only once a named group is known to exist.
    if result.is_ok() && !validator.has_named_groups && !validator.group_names.is_empty() {
        result = create_validator(true).parse_pattern(pattern);
    }
    let Err(Err::Error(Failure(error, remaining)) | Err::Failure(Failure(error, remaining))) =
        result
    else {
        return Ok(());
    };
    let rest = &pattern[pattern.len() - remaining..];
    let start = offset + 1 + pattern.len() - remaining;
    Err(SyntaxError::new(
        Cause::Pattern(error),
        start..start + rest.chars().next().map_or(0, char::len_utf8),
    ))
}

impl Validator {
    fn parse_pattern<'a>(&mut self, pattern: &'a str) -> Parsed<'a> {
        let (rest, ()) = self.parse_disjunction(pattern)?;
        let unknown_name = self
            .named_references
            .iter()
            .find(|(name, _)| !self.group_names.contains_key(name))
            .map(|&(_, position)| position);
        let unknown_number = (self.mode != PatternSyntax::Legacy
            && self.max_reference.0 > self.group_count)
            .then_some(self.max_reference.1);
        match unknown_name.or(unknown_number) {
            _ if !rest.is_empty() => fail_at(rest, PatternError::LoneBracket),
            Some(position) => Err(Err::Failure(Failure(PatternError::UnknownGroup, position))),
            None => Ok((rest, ())),
        }
    }

    fn enter_level<'a, T>(
        &mut self,
        input: &'a str,
        production: impl FnOnce(&mut Self) -> Parsed<'a, T>,
    ) -> Parsed<'a, T> {
        if self.depth == MAX_NESTING {
            return fail_at(input, PatternError::TooDeep);
        }
        self.depth += 1;
        let result = run_with_stack(|| production(self));
        self.depth -= 1;
        result
    }

    /// ```text
    /// disjunction = term* ("|" term*)*
    /// ```
    fn parse_disjunction<'a>(&mut self, mut input: &'a str) -> Parsed<'a> {
        let (start, index) = (input.len(), self.alternatives.len());
        self.alternatives.push((start, start));
        while !input.is_empty() && !input.starts_with(')') {
            if let Some(rest) = input.strip_prefix('|') {
                (input, self.alternatives[index]) = (rest, (start, rest.len()));
            } else {
                (input, ()) = self.parse_term(input)?;
            }
        }
        self.alternatives.pop();
        Ok((input, ()))
    }

    /// ```text
    /// term = assertion | atom quantifier?
    /// atom = group | class | "\\" atom_escape | any
    /// ```
    fn parse_term<'a>(&mut self, input: &'a str) -> Parsed<'a> {
        let (rest, is_quantifiable) = match anychar(input)? {
            (rest, '^' | '$') => (rest, false),
            (rest, '\\') if rest.starts_with(['b', 'B']) => (&rest[1..], false),
            (rest, '\\') => (self.parse_atom_escape(rest)?.0, true),
            (_, '(') => self.enter_level(input, |validator| validator.parse_group(input))?,
            (_, '[') => (self.parse_class(input)?.0, true),
            (_, '*' | '+' | '?' | '{') if parse_quantifier(input).is_ok() => {
                return fail_at(input, PatternError::NothingToRepeat);
            }
            (_, '{' | '}' | ']') if self.mode != PatternSyntax::Legacy => {
                return fail_at(input, PatternError::LoneBracket);
            }
            (rest, _) => (rest, true),
        };
        match rest.as_bytes().first() {
            Some(b'*' | b'+' | b'?' | b'{') if is_quantifiable => {
                match opt(parse_quantifier).parse(rest)? {
                    (_, Some(false)) => fail_at(rest, PatternError::QuantifierOrder),
                    (rest, _) => Ok((rest, ())),
                }
            }
            _ => Ok((rest, ())),
        }
    }

    /// Returns whether a quantifier may follow.
    ///
    /// ```text
    /// group = "(" ("?=" | "?!" | "?<=" | "?<!" | "?" group_name | "?" modifiers ":")? disjunction ")"
    /// ```
    fn parse_group<'a>(&mut self, input: &'a str) -> Parsed<'a, bool> {
        let (rest, is_quantifiable) = match input.as_bytes() {
            [_, b'?', b'=' | b'!', ..] => (&input[3..], self.mode == PatternSyntax::Legacy),
            [_, b'?', b'<', b'=' | b'!', ..] => (&input[4..], false),
            [_, b'?', b'<', ..] => (self.declare_group_name(&input[2..])?.0, true),
            [_, b'?', ..] => (
                parse_modifiers(&input[2..])
                    .or_else(|_| fail_at(input, PatternError::InvalidGroup))?
                    .0,
                true,
            ),
            _ => {
                self.group_count += 1;
                (&input[1..], true)
            }
        };
        let (rest, ()) = self.parse_disjunction(rest)?;
        rest.strip_prefix(')').map_or_else(
            || fail_at(input, PatternError::UnterminatedGroup),
            |rest| Ok((rest, is_quantifiable)),
        )
    }

    /// Two groups may share a name if an open disjunction has them in different alternatives.
    fn declare_group_name<'a>(&mut self, input: &'a str) -> Parsed<'a> {
        let (rest, name) = escape::parse_group_name(input)?;
        self.group_count += 1;
        let Some(earlier) = self.group_names.insert(name, input.len()) else {
            return Ok((rest, ()));
        };
        let enclosing_count =
            self.alternatives.partition_point(|&(disjunction, _)| disjunction >= earlier);
        let is_separate = self.alternatives[..enclosing_count]
            .last()
            .is_some_and(|&(_, alternative)| alternative < earlier);
        if is_separate { Ok((rest, ())) } else { fail_at(input, PatternError::DuplicateGroupName) }
    }
}

/// Returns whether the bounds are in order.
///
/// ```text
/// quantifier = ("*" | "+" | "?" | "{" digits ("," digits?)? "}") "?"?
/// ```
fn parse_quantifier(input: &str) -> Parsed<'_, bool> {
    fn get_magnitude(digits: &str) -> (usize, &str) {
        (digits.trim_start_matches('0').len(), digits.trim_start_matches('0'))
    }
    let bounds = delimited(char('{'), (digit1, opt(preceded(char(','), digit0))), char('}'));
    let is_ordered = |(min, max): (&str, Option<&str>)| {
        max.is_none_or(|max| max.is_empty() || get_magnitude(min) <= get_magnitude(max))
    };
    terminated(alt((one_of("*+?").map(|_| true), bounds.map(is_ordered))), opt(char('?')))
        .parse(input)
}

/// ```text
/// modifiers = [ims]* ("-" [ims]*)?      (all distinct, and at least one if there is a "-")
/// ```
fn parse_modifiers(input: &str) -> Parsed<'_> {
    let flags = || take_while(|flag| "ims".contains(flag));
    let (rest, (added, removed)) =
        terminated((flags(), opt(preceded(char('-'), flags()))), tag(":")).parse(input)?;
    let is_distinct = |flag| {
        added.matches(flag).count() + removed.map_or(0, |removed| removed.matches(flag).count())
            <= 1
    };
    if "ims".chars().all(is_distinct) && (added, removed) != ("", Some("")) {
        Ok((rest, ()))
    } else {
        fail_at(input, PatternError::InvalidGroup)
    }
}
