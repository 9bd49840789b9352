//! The input of every rule, and all tuning: an input type, vector scans and inlined combinators.
//!
//! A rule is generic over [`Text`]. Users pass a [`Span`]; the crate passes a [`FastSpan`].

mod char_class;
mod combinators;
mod fast_span;
mod scan;

use std::ops::Range;

pub(crate) use char_class::CharClass;
pub(crate) use combinators::{
    ParseInline, as_subrule, inline_rule, reject_char, repeat_rule, repeat_until,
};
pub(crate) use fast_span::FastSpan;
use nom::{Compare, FindSubstring, Input, Offset};
use nom_locate::LocatedSpan;
pub use scan::{AnyOf, NonLetter, NonSpace, NonWord, take_till_any};
#[allow(unused_imports, reason = "only an optional language uses them")]
pub(crate) use scan::{measure_blanks, take_word0};
pub(crate) use scan::{take_letters1, take_spaces0};

/// Source text with its byte offset and line: the input that a grammar of your own passes to the
/// token rules.
///
/// ```
/// use callex::nom::Input;
///
/// let span = callex::Span::new("(add\n 2)").take_from(6);
/// assert_eq!((*span, span.location_offset(), span.location_line()), ("2)", 6, 2));
/// ```
pub type Span<'a> = LocatedSpan<&'a str>;

/// Located text on which nom's combinators run: a `LocatedSpan<&str, X>` with any `Copy` state `X`,
/// such as [`Span`], or the faster private wrapper that callex passes to a dialect.
pub trait Text:
    Input<Item = char>
    + Copy
    + Offset
    + for<'t> Compare<&'t str>
    + FindSubstring<AnyOf<1>>
    + FindSubstring<AnyOf<2>>
    + FindSubstring<AnyOf<3>>
    + FindSubstring<AnyOf<4>>
    + FindSubstring<NonLetter>
    + FindSubstring<NonSpace>
    + FindSubstring<NonWord>
    + sealed::Located
{
    /// Returns the text.
    #[inline(always)]
    fn as_str(&self) -> &str {
        self.located_text().1
    }

    /// Returns the byte offset of the start of the text in its source.
    #[inline(always)]
    fn get_offset(&self) -> usize {
        self.located_text().0
    }

    /// Returns the bytes of the source that the text covers.
    #[inline(always)]
    fn get_span(&self) -> Range<usize> {
        self.get_offset()..self.get_offset() + self.input_len()
    }

    /// Returns the first byte, on which a `match` can select a rule.
    #[inline(always)]
    fn peek_byte(&self) -> Option<u8> {
        self.as_str().as_bytes().first().copied()
    }

    /// Returns the text between the previous LF and this text, or the last `max_length` bytes of
    /// it.
    fn get_line_prefix(&self, max_length: usize) -> String {
        let line = self.read_preceding_bytes(max_length).rsplit(|&byte| byte == b'\n').next();
        line.unwrap_or_default().utf8_chunks().map(|chunk| chunk.valid()).collect()
    }
}

impl<X: Copy> Text for LocatedSpan<&str, X> {}
impl Text for FastSpan<'_> {}

mod sealed {
    pub trait Located {
        /// Returns the offset and the text.
        fn located_text(&self) -> (usize, &str);

        /// Returns the `max_length` bytes before the text, or at least those on its line.
        fn read_preceding_bytes(&self, max_length: usize) -> &[u8];
    }

    impl<X> Located for super::LocatedSpan<&str, X> {
        #[inline(always)]
        fn located_text(&self) -> (usize, &str) {
            (self.location_offset(), self.fragment())
        }

        fn read_preceding_bytes(&self, max_length: usize) -> &[u8] {
            let length = self.get_column() - 1;
            &self.get_line_beginning()[length.saturating_sub(max_length)..length]
        }
    }
}
