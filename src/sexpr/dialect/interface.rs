//! The trait [`Dialect`].

use std::borrow::Cow;

use nom::bytes::take_while;
use nom::combinator::{fail, recognize, verify};
use nom::{IResult, Parser};

use crate::diagnostic::Error;
use crate::input::Text;
use crate::sexpr::error::RuleError;
use crate::sexpr::monomorphize::{get_rules, lex_tokens};
use crate::sexpr::rules::Forms;
use crate::sexpr::token::TokenKind;
use crate::sexpr::{Program, Token, Value, entry_points};

/// The lexical rules of one S-expression syntax. Only [`Self::lex_literal`] is required.
///
/// A rule returns `Err::Error` if its token does not start at `input`, and `Err::Failure` if the
/// token is malformed. It must consume input when it matches.
pub trait Dialect: Sized + 'static {
    /// The forms that an expression may take.
    const FORMS: Forms = Forms::Lists;

    /// The atoms that are written for `false` and `true`.
    const BOOLEANS: [&'static str; 2] = ["no", "yes"];

    /// The name of the call that makes a number negative, if a literal has no sign: `(- 7)`.
    const NEGATION: Option<&'static str> = None;

    /// The atom before the tail of a list, as in `(a . b)`. The editor keeps it in that position.
    const TAIL_MARKER: Option<&'static str> = None;

    /// The atoms that start and end a range in which names are read in lower case.
    const CASE_DIRECTIVES: Option<[&'static str; 2]> = None;

    /// Returns whether `character` is whitespace. A BOM at the start of a source is always skipped.
    #[inline(always)]
    fn is_whitespace(character: char) -> bool {
        matches!(character, ' ' | '\t' | '\r' | '\n')
    }

    /// Lexes all characters for which [`Self::is_whitespace`] holds, or none. Override it only for
    /// speed.
    #[inline(always)]
    fn lex_whitespace<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        take_while(Self::is_whitespace).parse_complete(input)
    }

    /// Lexes one comment.
    #[inline(always)]
    fn lex_comment<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        fail().parse(input)
    }

    /// Lexes an atom or a string, and returns its kind: `Name`, `Number`, `String` or `Bytes`. A
    /// string starts and ends with a one-character delimiter.
    fn lex_literal<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E>;

    /// Lexes the atom that makes a list a call.
    #[inline(always)]
    fn lex_callee<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        let is_atom = |kind: &TokenKind| matches!(kind, TokenKind::Name | TokenKind::Number);
        recognize(verify(Self::lex_literal, is_atom)).parse(input)
    }

    /// Lexes a prefix, such as `'`, or the marker of a datum comment, and returns `Prefix` or
    /// `DatumComment`. It takes precedence over [`Self::lex_literal`].
    #[inline(always)]
    fn lex_prefix<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        fail().parse(input)
    }

    /// Returns whether `character` may directly follow an atom or a string.
    #[inline(always)]
    fn can_follow_literal(_character: char) -> bool {
        true
    }

    /// Returns the value of the text between a string's delimiters, in which CRLF is already LF.
    fn decode_string(contents: &str) -> Cow<'_, [u8]> {
        contents.as_bytes().into()
    }

    /// Returns a string literal for `value`, or `None` if the syntax has none. callex uses the
    /// literal only if it decodes to `value`.
    fn encode_string(value: &[u8]) -> Option<String> {
        Some(format!("\"{}\"", str::from_utf8(value).ok()?))
    }

    /// Returns the text that an atom denotes, which differs for a quoted symbol.
    fn decode_atom(atom: &str) -> Cow<'_, str> {
        atom.into()
    }

    /// Returns a number in the decimal notation of Rust's `f64::from_str`, or `None` if it has no
    /// real value.
    fn decode_number(number: &str) -> Option<Cow<'_, str>> {
        Some(number.into())
    }

    /// Returns the literal for a float that Rust displays as `decimal`, such as `3`, `-inf` or
    /// `NaN`.
    fn encode_float(decimal: &str) -> Cow<'_, str> {
        decimal.into()
    }

    /// Returns the character that an atom denotes, if the syntax has character literals.
    fn decode_character(_atom: &str) -> Option<char> {
        None
    }

    /// Returns the text that the `value` of a string denotes as data, if the syntax has escapes
    /// that its lexer does not read. Decoding and `Value` use it, and the tree does not.
    fn decode_data_text(value: &str) -> Cow<'_, str> {
        value.into()
    }

    /// Is the inverse of [`Self::decode_data_text`].
    fn encode_data_text(text: &str) -> Cow<'_, str> {
        text.into()
    }

    /// Is called before (`None`) and after each production of the grammar, with whether it matched.
    /// After a match, the offset is that of its end.
    /// The default compiles to nothing. The `explore` example traces through it.
    #[inline(always)]
    fn trace_production(_name: &'static str, _offset: usize, _is_match: Option<bool>) {}

    /// Parses `source`, as `Syntax::parse` does.
    ///
    /// # Errors
    /// With every mistake in the source, in order.
    fn parse(source: &str) -> Result<Program<'_>, Error> {
        entry_points::parse_source(get_rules::<Self>(), source)
    }

    /// Parses as much of `source` as possible, as `Syntax::recover` does.
    fn recover(source: &str) -> (Program<'_>, Option<Error>) {
        entry_points::recover_source(get_rules::<Self>(), source)
    }

    /// Returns the tokens of `source`, as `Syntax::tokenize` does.
    ///
    /// # Errors
    /// With every malformed token, in order.
    fn tokenize(source: &str) -> Result<Vec<Token<'_>>, Error> {
        entry_points::tokenize_source(get_rules::<Self>(), source, lex_tokens::<Self>)
    }

    /// Prints `value` as a new document, as `Syntax::format_value` does.
    ///
    /// # Errors
    /// If the syntax cannot write `value`.
    fn format_value(value: &Value) -> Result<String, Error> {
        entry_points::format_document(get_rules::<Self>(), value)
    }
}
