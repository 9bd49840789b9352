//! A dialect as function pointers, so that code outside the hot path is compiled once for all
//! dialects.

use std::borrow::Cow;

use super::error::{Fault, ParseFailure};
use super::token::escape::convert_to_text;
use super::token::raw::{RawKind, RawToken};
use super::tree::Node;
use crate::text::measure_bom;

/// The forms that an expression may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forms {
    /// Calls, numbers and strings. A name may only start a call.
    CallsAndLiterals,
    /// Also identifiers.
    CallsAndIdentifiers,
    /// Also lists that do not start with an atom.
    Lists,
}

pub(super) struct Rules {
    /// Identifies the dialect, which the address of its rules does not.
    pub(super) get_id: fn() -> std::any::TypeId,
    pub(super) forms: Forms,
    pub(super) booleans: [&'static str; 2],
    pub(super) negation: Option<&'static str>,
    pub(super) tail_marker: Option<&'static str>,
    pub(super) case_directives: Option<[&'static str; 2]>,
    pub(super) parse_nodes: fn(&str) -> Result<Vec<Node>, nom::Err<ParseFailure>>,
    /// Returns the first token of a source from an offset on. Returns `None` at the end of input.
    pub(super) lex_raw_token: fn(&str, usize) -> Option<RawToken>,
    /// Returns the fault of the malformed token at an offset.
    pub(super) diagnose_token: fn(&str, usize) -> Option<Fault>,
    pub(super) measure_comment: fn(&str, usize) -> Option<usize>,
    pub(super) measure_callee: fn(&str, usize) -> Option<usize>,
    pub(super) is_string_literal: fn(&str) -> bool,
    pub(super) is_whitespace: fn(char) -> bool,
    pub(super) can_follow_literal: fn(char) -> bool,
    pub(super) decode_number: fn(&str) -> Option<Cow<'_, str>>,
    pub(super) decode_atom: fn(&str) -> Cow<'_, str>,
    pub(super) decode_string: fn(&str) -> Cow<'_, [u8]>,
    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    pub(super) decode_character: fn(&str) -> Option<char>,
    pub(super) decode_data_text: fn(&str) -> Cow<'_, str>,
    pub(super) encode_data_text: fn(&str) -> Cow<'_, str>,
    pub(super) encode_float: fn(&str) -> Cow<'_, str>,
    pub(super) encode_string: fn(&[u8]) -> Option<String>,
}

impl Rules {
    /// Returns the value of `literal`, a string with its delimiters.
    #[inline]
    pub(super) fn decode_bytes<'t>(&self, literal: &'t str) -> Cow<'t, [u8]> {
        match strip_delimiters(literal) {
            contents if contents.bytes().fold(false, |has_cr, byte| has_cr | (byte == b'\r')) => {
                (self.decode_string)(&contents.replace("\r\n", "\n")).into_owned().into()
            }
            contents => (self.decode_string)(contents),
        }
    }

    pub(super) fn decode_text<'t>(&self, literal: &'t str) -> Cow<'t, str> {
        match (self.decode_bytes(literal), strip_delimiters(literal)) {
            (Cow::Borrowed(bytes), contents) if std::ptr::eq(bytes, contents.as_bytes()) => {
                contents.into()
            }
            (bytes, _) => convert_to_text(bytes),
        }
    }

    pub(super) fn decode_atom<'t>(&self, atom: &'t str) -> Cow<'t, str> {
        match atom.as_bytes() {
            [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9', ..] => (self.decode_atom)(atom),
            _ if atom.contains("\r\n") => {
                (self.decode_atom)(&atom.replace("\r\n", "\n")).into_owned().into()
            }
            _ => (self.decode_atom)(atom),
        }
    }

    /// Returns a string literal that reads back as `value`, if the dialect has one.
    pub(super) fn encode_string(&self, value: &[u8]) -> Option<String> {
        let literal = (self.encode_string)(value)?;
        let is_string =
            matches!(self.classify_token(&literal), Some(RawKind::String | RawKind::Bytes));
        (is_string && *self.decode_bytes(&literal) == *value).then_some(literal)
    }

    /// Returns the delimiter that closes a string which `opener` starts.
    pub(super) fn find_closing_quote(&self, opener: char) -> Option<char> {
        let own = (self.encode_string)(b"").and_then(|literal| literal.chars().next_back());
        // The closing form of a typographic quote or a bracket follows its opening form closely.
        let mut candidates = own.into_iter().chain((opener..=char::MAX).take(17));
        candidates.find(|closer| (self.is_string_literal)(&format!("{opener}a{closer}")))
    }

    /// Returns the delimiters of the dialect's strings, if it has common ones.
    pub(super) fn find_quotes(&self) -> Option<[char; 2]> {
        let own = self.encode_string(b"").and_then(|literal| literal.chars().next());
        let mut openers = own.into_iter().chain("\"'`«“‘".chars());
        openers.find_map(|opener| Some([opener, self.find_closing_quote(opener)?]))
    }

    /// Returns whether a name has only the letters A to Z, as in the classic syntax.
    pub(super) fn has_letter_names(&self) -> bool {
        ["a1", "a_", "a-", "é"].iter().all(|name| self.classify_token(name) != Some(RawKind::Name))
    }

    /// Returns the kind of `text` if it is exactly one token at the start of a source.
    pub(super) fn classify_token(&self, text: &str) -> Option<RawKind> {
        (self.lex_raw_token)(text, 0)
            .filter(|token| token.span() == (0..text.len()))
            .map(|token| token.kind)
    }

    /// Returns whether the first token of `text` keeps its meaning at the start of a line.
    pub(super) fn can_start_line(&self, text: &str) -> bool {
        // Scheme's `#!` starts a comment only before a space, and a BOM is skipped only at the
        // start.
        let first = (self.lex_raw_token)(&format!("{text} "), measure_bom(text));
        first.is_some_and(|token| token.span().start == 0 && token.kind != RawKind::Malformed)
    }

    /// Returns a space if `prefix` would otherwise join its `argument`, as in `, @x`.
    pub(super) fn get_prefix_separator(&self, prefix: &str, argument: &str) -> &'static str {
        let joined: String = prefix.chars().chain(argument.chars().take(1)).collect();
        if (self.lex_raw_token)(&joined, 0).is_some_and(|token| token.span().end == prefix.len()) {
            ""
        } else {
            " "
        }
    }

    pub(super) fn iter_raw_tokens(
        &self,
        source: &str,
        offset: usize,
    ) -> impl Iterator<Item = RawToken> {
        let mut offset = offset;
        std::iter::from_fn(move || {
            let token = (self.lex_raw_token)(source, offset)?;
            offset = token.span().end;
            Some(token)
        })
    }
}

fn strip_delimiters(literal: &str) -> &str {
    let mut characters = literal.chars();
    characters.next();
    characters.next_back();
    characters.as_str()
}
