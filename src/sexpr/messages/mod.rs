//! The text of each [`Fault`]. The message says what is wrong, the label where, and the help what
//! to type.

mod characters;
mod lookup;

use std::ops::Range;

use characters::describe_unexpected_characters;
pub(super) use lookup::create_missing_child_error;
#[cfg(feature = "serde")]
pub(super) use lookup::describe_missing_child;

use super::dialect::Classic;
use super::error::{Ambiguity, Cause, Fault};
use super::monomorphize::get_rules;
use super::rules::Rules;
use super::token::name::is_atom_char;
use super::token::raw::RawKind;
use crate::diagnostic::{
    Applicability, Describe, Error, Kind, Message, NomError, Source, Template, escape_for_terminal,
    format_found_text, quote_text,
};
use crate::text::{LineBreaks, MAX_DEPTH, TextRange, normalize_char};

#[rustfmt::skip]
fn get_template(cause: Cause) -> Template {
    use Kind::*;
    match cause {
        Cause::UnexpectedCharacter { .. } | Cause::ForeignParen { .. } => (UnexpectedCharacter,
            "unexpected character {}", "invalid call delimiter", ""),
        Cause::ForeignComment => (UnexpectedCharacter, "unexpected comment",
            "this syntax has no comment of this form",
            "remove it, or use a syntax that has it: the extended syntax has `;` comments"),
        Cause::EscapedQuote { .. } => (InvalidEscape, "`\\\"` in a syntax without escapes",
            "this quote ends the string",
            "use the extended syntax to read {e}, or write `'` inside the string"),
        Cause::UnterminatedString { .. } => (UnterminatedString, "unterminated string",
            "string starts here", ""),
        Cause::UnterminatedSymbol => (UnterminatedSymbol, "unterminated quoted symbol",
            "symbol starts here", "add {} at the end of the symbol"),
        Cause::UnterminatedComment => (UnterminatedComment, "unterminated block comment",
            "comment starts here", "add {e} at the end of the comment"),
        Cause::InvalidEscape { .. } => (InvalidEscape, "invalid escape {}",
            "not an escape of this syntax", "write `\\\\` for a backslash, or one of {e}"),
        Cause::MissingSpace => (MissingSpace, "missing space before {}",
            "touches the previous token", ""),
        Cause::Ambiguous(ambiguity) => {
            let (label, hint) = describe_ambiguity(ambiguity);
            (AmbiguousSyntax, "{} has different meanings in different formats", label, hint)
        }
        Cause::UnclosedCall { .. } => (UnclosedCall, "unclosed {e}", "this `(` is never closed",
            ""),
        Cause::ExtraOpenParen { is_name_required } => {
            let kind = if is_name_required { MissingName } else { UnclosedCall };
            (kind, "extra `(`", "no `)` closes it, and it starts no call", "")
        }
        Cause::UnmatchedParen => (UnmatchedParen, "unmatched {}", "no `(` opens this", ""),
        Cause::MissingOpenParen { is_bare_name } => {
            let kind = if is_bare_name { BareName } else { UnmatchedParen };
            (kind, "missing `(` before {}", "a later `)` closes this call", "")
        }
        Cause::MissingName => (MissingName, "call without a name", "expected a name",
            "{e}; the KiCad, Scheme, SMT-LIB and WAT syntaxes have plain lists"),
        Cause::InfixOperator { .. } => (MissingName, "call without a name",
            "the name comes before the arguments", ""),
        Cause::BareName { .. } => (BareName, "bare name {}", "a name can only start a call", "{e}"),
        Cause::CallWithoutParens { .. } => (BareName, "bare name {}",
            "the name goes inside the parens of its call", ""),
        Cause::NameWithDigits => (NameWithDigits, "name {} has digits", "a name has only letters",
            "{e}, or use the extended syntax"),
        Cause::MissingExpression => (MissingExpression, "expected an expression after {}",
            "nothing follows this", "add an expression, or remove {}"),
        Cause::TooDeep => (TooDeep, "nesting depth exceeds the maximum of {e}",
            "first level beyond the limit",
            "move the inner expressions to the top level, or look for a missing `)` before this one"),
        Cause::Mismatch => (Expected, "unexpected {}", "unexpected token", ""),
        Cause::UnclosedDelimiter | Cause::Expected(_) => (Expected, "expected {e}, found {}",
            "expected {e}", ""),
        Cause::NotANumber { .. } => (Expected, "expected a number at {e}, found {}", "not a number",
            "write a number, such as `1`"),
        Cause::MissingParam { .. } => (Expected, "expected a number at {e}", "",
            "add the number before the `)`"),
        Cause::OutOfRange { .. } => (OutOfRange, "{} is out of range for `{e}`", "out of range",
            "write a number that `{e}` can hold"),
        Cause::NotAnInteger => (NotAnInteger, "{} is not an integer", "nonzero fractional part",
            "use an integer"),
    }
}

fn describe_ambiguity(ambiguity: Ambiguity) -> (&'static str, &'static str) {
    match ambiguity {
        Ambiguity::HashAtLineStart => (
            "a comment in KiCad, and data in Scheme",
            "use the KiCad syntax for a comment, or the Scheme syntax for `#t`",
        ),
        Ambiguity::SemicolonInAtom => {
            ("part of the atom in KiCad", "use the KiCad syntax, or add a space before a comment")
        }
        Ambiguity::SchemeHashSyntax => {
            ("a comment or a character in Scheme", "use the Scheme syntax")
        }
        Ambiguity::SchemeQuote => ("a prefix in Scheme", "use the Scheme syntax"),
        Ambiguity::WatComment => (
            "a block comment in WebAssembly text",
            "use the WAT syntax, or add a space before a line comment",
        ),
    }
}

/// Returns the value for `{e}` in the template of `cause`, whose span has `text`.
fn format_value(cause: Cause, text: &str, source: &Source, rules: &Rules) -> String {
    let quote_range = |range: TextRange| quote_text(source.get_text(range.to_range()));
    let has_digit = |text: &str| text.find(|character: char| character.is_ascii_digit());
    match cause {
        Cause::EscapedQuote { string } => quote_range(string),
        Cause::UnterminatedComment if text == "#" => "`|#`".into(),
        Cause::UnterminatedComment if text == "(" => "`;)`".into(),
        Cause::UnterminatedComment | Cause::UnclosedDelimiter => "a closing delimiter".into(),
        Cause::InvalidEscape { valid_escapes, .. } => (*valid_escapes).into(),
        Cause::UnclosedCall { callee, .. } if callee.to_range().is_empty() => "list".into(),
        Cause::UnclosedCall { callee, .. } => format!("call to {}", quote_range(callee)),
        Cause::MissingName if text == ")" => {
            "write a name inside the parens, as in `(name)`".into()
        }
        Cause::MissingName => "start the call with a name, as in `(add 1 2)`".into(),
        Cause::BareName { word } => {
            let word = source.get_text(word.to_range());
            let excerpt = escape_for_terminal(word, 40);
            let [open, close] = rules.find_quotes().unwrap_or(['"'; 2]);
            if word != text && word.parse::<f64>().is_ok() {
                format!("use the extended syntax to read `{excerpt}` as a number")
            } else if rules.classify_token(word) != Some(RawKind::Name) {
                format!("write `{open}{excerpt}{close}` for a string, or use the extended syntax")
            } else {
                format!("write `({excerpt})` to call it, or `{open}{excerpt}{close}` for a string")
            }
        }
        Cause::NameWithDigits => match text.split_at(has_digit(text).unwrap_or(0)) {
            (letters, digits) if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                let separated = quote_text(&format!("{letters} {digits}"));
                format!("write {separated} if the digits are an argument")
            }
            _ => "spell it with letters".into(),
        },
        Cause::Expected(expected) | Cause::OutOfRange { type_name: expected } => expected.into(),
        Cause::NotANumber { callee, index } | Cause::MissingParam { callee, index, .. } => {
            format!("argument index {index} of {}", quote_range(callee))
        }
        _ => MAX_DEPTH.to_string(),
    }
}

/// A fault, with what its message needs to know.
#[derive(Clone, Copy)]
pub(super) struct Diagnosis {
    pub(super) fault: Fault,
    pub(super) rules: &'static Rules,
    /// The applicability of an inserted or a removed delimiter, which the recovery model decides.
    pub(super) repair: Applicability,
}

/// Without a dialect, a fault has the help of the classic syntax, and any repair is a guess.
impl Describe for Fault {
    fn kind(&self) -> Kind {
        get_template(self.cause).0
    }

    fn span(&self) -> Range<usize> {
        self.span.to_range()
    }

    fn format_message(&self, source: &Source) -> Message {
        let rules = get_rules::<Classic>();
        Diagnosis { fault: *self, rules, repair: Applicability::Unsafe }.format_message(source)
    }
}

impl Diagnosis {
    /// Adds to `message` the quote at `end`, as an edit only if that makes a valid string.
    fn suggest_closing_quote(&self, message: Message, source: &Source, end: usize) -> Message {
        let span = self.span();
        let text = source.get_text(span.clone());
        let closer = text.chars().next().and_then(|opener| self.rules.find_closing_quote(opener));
        let Some(closer) = closer else {
            return message.with_hint("add the closing delimiter");
        };
        let message = message.with_secondary_label(end..end, format!("expected `{closer}`"));
        let previous = source.get_text(span.start.saturating_sub(1)..span.start);
        if previous.starts_with(is_atom_char) {
            return message.with_hint(format!(
                "add the closing `{closer}`, or an opening `{text}` before the word"
            ));
        }
        // After a backslash or a forbidden character, the quote alone would not end it.
        let literal = format!("{}{closer}", source.get_text(span.start..end));
        let touches_next = source
            .get_text(end..end + 1)
            .starts_with(|next| next == closer || !(self.rules.can_follow_literal)(next));
        match (self.rules.is_string_literal)(&literal) && !touches_next {
            true => message.with_replacement(end..end, closer.to_string()),
            false => message.with_hint(format!("add the closing `{closer}`")),
        }
    }
}

impl Describe for Diagnosis {
    fn kind(&self) -> Kind {
        self.fault.kind()
    }

    fn span(&self) -> Range<usize> {
        self.fault.span()
    }

    fn format_message(&self, source: &Source) -> Message {
        let (span, cause) = (self.span(), self.fault.cause);
        let text = source.get_text(span.clone());
        let found = format_found_text(text);
        let value = format_value(cause, text, source, self.rules);
        let applicability = match cause {
            Cause::ForeignParen { .. } | Cause::InvalidEscape { .. } => Applicability::Safe,
            Cause::CallWithoutParens { end } => Applicability::safe_if(end as usize == span.end),
            Cause::MissingSpace | Cause::InfixOperator { .. } => Applicability::Unsafe,
            _ => self.repair,
        };
        let message = Message::from_template(get_template(cause), &found, &value)
            .with_applicability(applicability);
        match cause {
            Cause::UnexpectedCharacter { word } => {
                describe_unexpected_characters(source, self.rules, span, word.to_range())
            }
            Cause::ForeignParen { close: Some(close) } => {
                message.with_replacement(span, "(").with_replacement(close.to_range(), ")")
            }
            Cause::ForeignParen { close: None } => {
                let is_open = text.starts_with(|first| "([{".contains(normalize_char(first)));
                message.with_replacement(span, if is_open { "(" } else { ")" })
            }
            Cause::UnterminatedString { expected_offset } => {
                self.suggest_closing_quote(message, source, expected_offset as usize)
            }
            Cause::InvalidEscape { .. } if !text.starts_with('\\') => {
                let escape = format!("\\{:02x}", text.bytes().next().unwrap_or_default());
                Message::new(format!("control character {found} in a string"), "must be escaped")
                    .with_replacement(span, escape)
            }
            Cause::MissingSpace => message.with_replacement(span.start..span.start, " "),
            Cause::UnclosedCall { expected_offset, count, .. } => {
                let (end, parens) = (expected_offset as usize, ")".repeat(count as usize));
                let message = message
                    .with_secondary_label(end..end, format!("expected {}", quote_text(&parens)))
                    .with_replacement(end..end, parens);
                match count - 1 {
                    0 => message,
                    others => message
                        .with_label(format!("this `(` and {others} around it are never closed")),
                }
            }
            Cause::ExtraOpenParen { .. } | Cause::UnmatchedParen => {
                // Without a separator, the neighbors would merge into one token.
                let is_separator = |neighbor: Range<usize>| {
                    source
                        .get_text(neighbor)
                        .chars()
                        .all(|character| "() \t\r\n".contains(character))
                };
                let is_separated = is_separator(span.end..span.end + 1)
                    || is_separator(span.start.saturating_sub(1)..span.start);
                message.with_replacement(span, if is_separated { "" } else { " " })
            }
            Cause::MissingOpenParen { .. } => message.with_replacement(span.start..span.start, "("),
            Cause::InfixOperator { call } => {
                let rest = source.get_text(span.end..call.to_range().end).trim_start();
                let (operator, rest) = rest.split_at_checked(1).unwrap_or_default();
                let name = match operator {
                    "+" => "add",
                    "-" => "subtract",
                    "*" => "multiply",
                    _ => "divide",
                };
                message.with_replacement(call.to_range(), format!("({name} {text}{rest}"))
            }
            Cause::CallWithoutParens { end } if end as usize > span.end => {
                let call = span.start..end as usize;
                message.with_replacement(call.clone(), format!("({})", source.get_text(call)))
            }
            Cause::CallWithoutParens { .. } => {
                let end = source.clamp_span(span.end..span.end + 1).end;
                let is_empty =
                    source.get_text(end..end + 1).starts_with(|next| normalize_char(next) == ')');
                let separator = if is_empty { "" } else { " " };
                message.with_replacement(span.start..end, format!("({text}{separator}"))
            }
            Cause::MissingParam { param_count: 1, .. } => message.with_label("call has 1 argument"),
            Cause::MissingParam { param_count, .. } => {
                message.with_label(format!("call has {param_count} arguments"))
            }
            _ => message,
        }
    }
}

impl<T: Into<Fault>> NomError for T {
    fn convert_failure(source: &str, failure: nom::Err<Self>) -> Error {
        let mut fault = match failure {
            nom::Err::Error(error) | nom::Err::Failure(error) => error.into(),
            nom::Err::Incomplete(_) => Fault::new(Cause::Mismatch, source.len()..source.len()),
        };
        let shared_source = Source::new(source, LineBreaks::Ascii);
        let span = shared_source.clamp_span(fault.span());
        let word = source[span.start..]
            .split(|character: char| !character.is_alphanumeric() && character != '_')
            .next()
            .unwrap_or_default();
        if matches!(fault.cause, Cause::Mismatch | Cause::Expected(_) | Cause::MissingName) {
            fault.span = (span.start..span.end.max(span.start + word.len())).into();
        }
        if fault.cause == Cause::MissingName
            && word.starts_with(char::is_alphabetic)
            && word.contains(|character: char| character.is_ascii_digit())
        {
            fault.cause = Cause::NameWithDigits;
        }
        let is_incomplete = span.start == source.len()
            || matches!(fault.cause, Cause::UnclosedCall { .. } | Cause::UnterminatedString { .. });
        Error::from_error(&shared_source, fault).with_incomplete(is_incomplete)
    }
}

impl std::fmt::Display for Fault {
    /// Names the kind and the offset. `Error::from_nom` has the source, and gives the full message.
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let offset = self.span.start;
        match self.cause {
            Cause::Expected(expected) => write!(formatter, "expected {expected} at byte {offset}"),
            Cause::Mismatch => write!(formatter, "unexpected token at byte {offset}"),
            _ => write!(formatter, "{} at byte {offset}", self.kind().code()),
        }
    }
}

impl std::error::Error for Fault {}
