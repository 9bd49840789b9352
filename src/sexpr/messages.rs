//! The text of each [`Fault`]. The message says what is wrong, the label where, and the help what to type.

use std::ops::Range;

use super::error::{Ambiguity, Cause, Fault};
use super::recovery::lex_misquoted_string;
use super::token::name::is_atom_char;
use super::{Call, Expr, Program};
use crate::diagnostic::{
    Describe, Error, Kind, Message, NomError, Source, escape_for_terminal, find_near_name,
    format_found_text, quote_text,
};
use crate::text::{LineBreaks, MAX_DEPTH, TextEdit};

const SYNTAXES_WITH_LISTS: &str = "the KiCad, Scheme, SMT-LIB and WAT syntaxes have plain lists";

impl Describe for Fault {
    fn kind(&self) -> Kind {
        match self.cause {
            Cause::UnexpectedCharacter { .. }
            | Cause::ForeignParen { .. }
            | Cause::ForeignComment => Kind::UnexpectedCharacter,
            Cause::UnterminatedString { .. } => Kind::UnterminatedString,
            Cause::UnterminatedSymbol => Kind::UnterminatedSymbol,
            Cause::UnterminatedComment => Kind::UnterminatedComment,
            Cause::InvalidEscape { .. } | Cause::EscapedQuote { .. } => Kind::InvalidEscape,
            Cause::MissingSpace => Kind::MissingSpace,
            Cause::Ambiguous(_) => Kind::AmbiguousSyntax,
            Cause::UnclosedCall { .. } | Cause::ExtraOpenParen { is_name_required: false } => {
                Kind::UnclosedCall
            }
            Cause::UnmatchedParen | Cause::MissingOpenParen { is_bare_name: false } => {
                Kind::UnmatchedParen
            }
            Cause::MissingName | Cause::InfixOperator { .. } | Cause::ExtraOpenParen { .. } => {
                Kind::MissingName
            }
            Cause::BareName { .. }
            | Cause::CallWithoutParens { .. }
            | Cause::MissingOpenParen { .. } => Kind::BareName,
            Cause::NameWithDigits => Kind::NameWithDigits,
            Cause::MissingExpression => Kind::MissingExpression,
            Cause::TooDeep => Kind::TooDeep,
            Cause::Mismatch
            | Cause::UnclosedDelimiter
            | Cause::Expected(_)
            | Cause::NotANumber { .. }
            | Cause::MissingParam { .. } => Kind::Expected,
            Cause::OutOfRange { .. } => Kind::OutOfRange,
            Cause::NotAnInteger => Kind::NotAnInteger,
        }
    }

    fn span(&self) -> Range<usize> {
        self.span.to_range()
    }

    fn format_message(&self, source: &Source) -> Message {
        let span = self.span();
        let text = source.get_text(span.clone());
        let quoted = format_found_text(text);
        let quote_range =
            |range: crate::text::TextRange| quote_text(source.get_text(range.to_range()));
        match self.cause {
            Cause::UnexpectedCharacter { word } => describe_unexpected_characters(source, span, word.to_range()),
            Cause::ForeignParen { close } => {
                let paren = if text.starts_with(['（', '[', '{']) { "(" } else { ")" };
                let message = Message::new(format!("unexpected character {quoted}"), "invalid call delimiter").with_replacement(span, paren);
                close.into_iter().fold(message, |message, close| message.with_replacement(close.to_range(), ")"))
            }
            Cause::ForeignComment => Message::new("unexpected comment", "this syntax has no comment of this form")
                .with_hint("remove it, or use a syntax that has it: the extended syntax has `;` comments"),
            Cause::EscapedQuote { string } => Message::new("`\\\"` in a syntax without escapes", "this quote ends the string")
                .with_hint(format!("use the extended syntax to read {}, or write `'` inside the string", quote_range(string))),
            Cause::UnterminatedString { expected_offset } => {
                let offset = expected_offset as usize;
                // After an odd number of backslashes, the inserted quote could be an escape.
                let is_escaped = source.get_text(span.start..offset).bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
                let message = Message::new("unterminated string", "string starts here").with_secondary_label(offset..offset, "expected `\"`");
                if is_escaped { message.with_hint("add the closing `\"`") } else { message.with_edit(TextEdit::insert_text(offset, "\"")) }
            }
            Cause::UnterminatedSymbol => Message::new("unterminated quoted symbol", "symbol starts here").with_hint(format!("add {quoted} at the end of the symbol")),
            Cause::UnterminatedComment => {
                let hint = match text { "#" => "add `|#` at the end of the comment", "(" => "add `;)` at the end of the comment", _ => "add the comment's closing delimiter" };
                Message::new("unterminated block comment", "comment starts here").with_hint(hint)
            }
            Cause::InvalidEscape { valid_escapes, .. } if text.starts_with('\\') => Message::new(format!("invalid escape {quoted}"), "not an escape of this syntax")
                .with_hint(format!("write `\\\\` for a backslash, or one of {valid_escapes}")),
            Cause::InvalidEscape { .. } => Message::new(format!("control character {quoted} in a string"), "must be escaped")
                .with_replacement(span, format!("\\{:02x}", text.bytes().next().unwrap_or_default())),
            Cause::MissingSpace => Message::new(format!("missing space before {quoted}"), "touches the previous token").with_edit(TextEdit::insert_text(span.start, " ")),
            Cause::Ambiguous(ambiguity) => {
                let (label, hint) = describe_ambiguity(ambiguity);
                Message::new(format!("{quoted} has different meanings in different formats"), label).with_hint(hint)
            }
            Cause::UnclosedCall { callee, expected_offset, count } => {
                let (offset, parens) = (expected_offset as usize, ")".repeat(count as usize));
                let text = if callee.to_range().is_empty() { "unclosed list".into() } else { format!("unclosed call to {}", quote_range(callee)) };
                let label = if count == 1 { "this `(` is never closed".into() } else { format!("this `(` and {} around it are never closed", count - 1) };
                Message::new(text, label).with_secondary_label(offset..offset, format!("expected {}", quote_text(&parens))).with_edit(TextEdit::insert_text(offset, parens))
            }
            Cause::ExtraOpenParen { .. } => Message::new("extra `(`", "no `)` closes it, and it starts no call").with_replacement(span, ""),
            Cause::UnmatchedParen => {
                // Without a separator, the neighbors would merge into one token.
                let is_next_touching = source.get_text(span.end..span.end + 1).starts_with(|character| is_atom_char(character) || character == '"');
                let is_previous_paren = matches!(source.get_text(span.start.saturating_sub(1)..span.start), ")" | " " | "");
                Message::new(format!("unmatched {quoted}"), "no `(` opens this").with_replacement(span, if is_next_touching && !is_previous_paren { " " } else { "" })
            }
            Cause::MissingOpenParen { .. } => Message::new(format!("missing `(` before {quoted}"), "a later `)` closes this call").with_edit(TextEdit::insert_text(span.start, "(")),
            Cause::MissingName => Message::new("call without a name", "expected a name").with_hint(match text {
                ")" => format!("write a name inside the parens, as in `(name)`; {SYNTAXES_WITH_LISTS}"),
                _ => format!("start the call with a name, as in `(add 1 2)`; {SYNTAXES_WITH_LISTS}"),
            }),
            Cause::InfixOperator { call } => {
                let rest = source.get_text(span.end..call.to_range().end).trim_start();
                let name = match rest.chars().next() { Some('+') => "add", Some('-') => "subtract", Some('*') => "multiply", _ => "divide" };
                Message::new("call without a name", "the name comes before the arguments").with_replacement(call.to_range(), format!("({name} {text}{}", rest.get(1..).unwrap_or_default()))
            }
            Cause::BareName { word } => {
                let word = source.get_text(word.to_range());
                let excerpt = escape_for_terminal(word, 40);
                Message::new(format!("bare name {quoted}"), "a name can only start a call").with_hint(match word {
                    _ if word != text && word.parse::<f64>().is_ok() => format!("use the extended syntax to read `{excerpt}` as a number"),
                    _ if word.contains(|character: char| character.is_ascii_digit()) => format!("write `\"{excerpt}\"` for a string, or use the extended syntax"),
                    _ => format!("write `({excerpt})` to call it, or `\"{excerpt}\"` for a string"),
                })
            }
            Cause::CallWithoutParens { end } => {
                let (end, message) = (end as usize, Message::new(format!("bare name {quoted}"), "the name goes inside the parens of its call"));
                match source.get_text(end + 1..end + 2) {
                    _ if end > span.end => message.with_replacement(span.start..end, format!("({})", source.get_text(span.start..end))),
                    next => message.with_replacement(span.start..end + 1, format!("({text}{}", if next == ")" { "" } else { " " })),
                }
            }
            Cause::NameWithDigits => {
                let (letters, rest) = text.split_at(text.find(|character: char| character.is_ascii_digit()).unwrap_or(0));
                let correction = match rest.bytes().all(|byte| byte.is_ascii_digit()) {
                    true => format!("write {} if the digits are an argument", quote_text(&format!("{letters} {rest}"))),
                    false => "spell it with letters".into(),
                };
                Message::new(format!("name {quoted} has digits"), "a name has only letters").with_hint(format!("{correction}, or use the extended syntax"))
            }
            Cause::MissingExpression => Message::new(format!("expected an expression after {quoted}"), "nothing follows this").with_hint(format!("add an expression, or remove {quoted}")),
            Cause::TooDeep => Message::new(format!("nesting depth exceeds the maximum of {MAX_DEPTH}"), "first level beyond the limit")
                .with_hint("move the inner expressions to the top level, or look for a missing `)` before this one"),
            Cause::Mismatch => Message::new(format!("unexpected {quoted}"), "unexpected token"),
            Cause::UnclosedDelimiter => Message::new(format!("expected a closing delimiter, found {quoted}"), "expected a closing delimiter"),
            Cause::Expected(expected) => Message::new(format!("expected {expected}, found {quoted}"), format!("expected {expected}")),
            Cause::NotANumber { callee, index } => Message::new(format!("expected a number at argument index {index} of {}, found {quoted}", quote_range(callee)), "not a number")
                .with_hint("write a number, such as `1`"),
            Cause::MissingParam { callee, index, param_count } => {
                let label = format!("call has {param_count} argument{}", if param_count == 1 { "" } else { "s" });
                Message::new(format!("expected a number at argument index {index} of {}", quote_range(callee)), label).with_hint("add the number before the `)`")
            }
            Cause::OutOfRange { type_name } => Message::new(format!("{quoted} is out of range for `{type_name}`"), "out of range").with_hint(format!("write a number that `{type_name}` can hold")),
            Cause::NotAnInteger => Message::new(format!("{quoted} is not an integer"), "nonzero fractional part").with_hint("use an integer"),
        }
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

/// `span` is the unexpected characters, and `word_span` all that touches them.
fn describe_unexpected_characters(
    source: &Source,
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
    match first {
        '（' | '[' | '{' | '【' => {
            create_message("invalid call delimiter").with_hint("a call starts with `(` and a name")
        }
        '）' | ']' | '}' | '】' => {
            create_message("invalid call delimiter").with_hint("a call ends with `)`")
        }
        '\'' | '`' | '‘' | '’' | '“' | '”' | '＂' => {
            let message = create_message("invalid string delimiter")
                .with_hint("a string starts and ends with `\"`");
            let mut contents = word.chars();
            let is_string = lex_misquoted_string(word).is_ok_and(|(rest, _)| rest.is_empty())
                && contents.next().and(contents.next_back()).is_some();
            if is_string {
                message.with_replacement(word_span, format!("\"{}\"", contents.as_str()))
            } else {
                message
            }
        }
        ',' if word.split(',').all(is_digits)
            && word.split(',').skip(1).all(|group| group.len() == 3) =>
        {
            create_message("a number has only digits")
                .with_replacement(word_span, word.replace(',', ""))
        }
        ',' | '，' => create_message("only whitespace separates arguments")
            .with_replacement(word_span, word.replace([',', '，'], " ").trim()),
        ';' => create_message("invalid start of token")
            .with_hint("remove it, or use the extended syntax, in which `;` starts a comment"),
        '\0' => create_message("a NUL byte")
            .with_hint("remove it; if the file is UTF-16, save it as UTF-8"),
        _ if !quoted.starts_with('`') => create_message("an invisible character")
            .with_replacement(span, if word == text { " " } else { "" }),
        _ if word.parse::<f64>().is_ok() => create_message("a number has only digits")
            .with_hint(format!("use the extended syntax to read `{excerpt}`")),
        _ if word.contains(char::is_alphabetic) => {
            create_message("a name has only the letters A to Z").with_hint(format!(
                "use the extended syntax to read `{excerpt}`, or write `\"{excerpt}\"` for a string"
            ))
        }
        _ => create_message("invalid start of token").with_hint(format!(
            "remove it, write `\"{excerpt}\"` for a string, or use the extended syntax"
        )),
    }
}

/// Creates the error for a `parent`, or a top level, that has no call to `name`.
#[cold]
pub(super) fn create_missing_child_error(
    program: &Program<'_>,
    parent: Option<Call<'_>>,
    name: &str,
) -> Error {
    let message = describe_missing_child(name, parent.map_or(program.body(), Call::params));
    let message =
        message.append_text(&parent.map_or(" at the top level".into(), |parent| {
            format!(" in {}", quote_text(parent.name()))
        }));
    program.create_error((Kind::MissingField, parent.map_or(0..0, Call::name_span), message))
}

/// Says that no call to `name` exists, and labels any among `siblings` that has a near name.
pub(super) fn describe_missing_child<'p>(
    name: &str,
    siblings: impl Iterator<Item = Expr<'p>>,
) -> Message {
    let message = Message::new(format!("missing child {}", quote_text(name)), "missing child");
    match find_near_name(
        name,
        siblings.filter_map(Expr::as_call).map(|child| (child.name(), child.name_span())),
    ) {
        Some(span) => message
            .with_secondary_label(span, "similar name")
            .with_hint(format!("did you mean {}?", quote_text(name))),
        None => message.with_hint(format!("add {}", quote_text(&format!("({name} …)")))),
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
