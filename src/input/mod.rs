//! The input of every rule, and all scanning optimizations.
//!
//! A rule is generic over [`Text`]. Users pass a [`Span`]; the crate passes a [`FastSpan`].

mod fast_span;
mod repeat;
mod scan;

use std::ops::Range;

pub(crate) use fast_span::FastSpan;
use nom::{Compare, FindSubstring, Input, Offset};
use nom_locate::LocatedSpan;
pub(crate) use repeat::repeat_rule;
pub use scan::{AnyOf, NonLetter, NonSpace, NonWord};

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

/// Located text on which nom's combinators run: [`Span`], or the faster private wrapper around it
/// that callex passes to a dialect.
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
        self.get_located().fragment()
    }

    /// Returns the byte offset of the start of the text in its source.
    #[inline(always)]
    fn get_offset(&self) -> usize {
        self.get_located().location_offset()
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

    /// Returns the text between the previous LF and this text, or the last `max_length` bytes of it.
    fn get_line_prefix(&self, max_length: usize) -> String {
        fast_span::read_line_prefix(self.get_located(), max_length)
    }
}

impl Text for Span<'_> {}
impl Text for FastSpan<'_> {}

mod sealed {
    pub trait Located {
        fn get_located(&self) -> &super::Span<'_>;
    }

    impl Located for super::Span<'_> {
        #[inline(always)]
        fn get_located(&self) -> &super::Span<'_> {
            self
        }
    }
}
