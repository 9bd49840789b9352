//! [`FastSpan`]: a [`Span`] that does not count lines, with inlined ASCII loops.
//!
//! `LocatedSpan` searches for line breaks at every slice, which makes a parser four to six times
//! slower. Lines come from the line index instead, on demand.

use std::str::CharIndices;

use nom::error::{ErrorKind, ParseError};
use nom::{
    Compare, CompareResult, Err, FindSubstring, IResult, Input, Mode, Needed, Offset, OutputMode,
    PResult,
};

use super::sealed::Located;
use super::{Span, Text};

/// The crate's own input. It is always complete, and its line is always 1, so the inner span must
/// not reach a user.
#[derive(Clone, Copy)]
pub(crate) struct FastSpan<'a>(Span<'a>);

impl<'a> FastSpan<'a> {
    /// Returns the part of `source` from `offset` on.
    #[inline(always)]
    pub(crate) fn new(source: &'a str, offset: usize) -> Self {
        source.as_ptr().expose_provenance();
        Self(create_span(offset, &source[offset..]))
    }

    /// Runs `production` as a function call that passes the input in registers, and returns only
    /// the remaining length. A span that is passed through memory stalls each recursion.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn call_out_of_line<E>(
        self,
        production: impl FnOnce(Self) -> IResult<Self, (), E>,
    ) -> IResult<Self, (), E> {
        #[inline(never)]
        fn run<'a, E>(
            offset: usize,
            text: &'a str,
            production: impl FnOnce(FastSpan<'a>) -> IResult<FastSpan<'a>, (), E>,
        ) -> Result<usize, Err<E>> {
            production(FastSpan(create_span(offset, text))).map(|(rest, ())| rest.input_len())
        }
        run(self.get_offset(), self.0.into_fragment(), production)
            .map(|rest_length| (self.take_from(self.input_len() - rest_length), ()))
    }

    /// Splits at the first character for which `is_end` holds, or at the end.
    #[inline(always)]
    fn split_before(&self, is_end: impl Fn(char) -> bool) -> (Self, Self) {
        #[cold]
        #[inline(never)]
        fn find_in_unicode(text: &str, start: usize, is_end: impl Fn(char) -> bool) -> usize {
            text[start..].find(is_end).map_or(text.len(), |index| start + index)
        }
        // Each exit splits by itself, so that the optimizer can drop the check for a character
        // boundary.
        let (text, mut index) = (self.as_str(), 0);
        while let Some(&byte) = text.as_bytes().get(index) {
            match byte {
                0x80.. => return self.take_split(find_in_unicode(text, index, is_end)),
                _ if is_end(char::from(byte)) => return self.take_split(index),
                _ => index += 1,
            }
        }
        self.take_split(text.len())
    }
}

/// `offset` bytes of the same string must precede `fragment`.
#[inline(always)]
#[allow(unsafe_code)]
fn create_span(offset: usize, fragment: &str) -> Span<'_> {
    // SAFETY: nom_locate reads up to `offset` bytes before `fragment` to find a column. Each caller
    // is in this file, and passes a slice of a string with at most its offset in that string.
    unsafe { Span::new_from_raw_offset(offset, 1, fragment, ()) }
}

impl Located for FastSpan<'_> {
    #[inline(always)]
    fn located_text(&self) -> (usize, &str) {
        self.0.located_text()
    }

    /// nom_locate searches back to the start of the line, which is quadratic on a long one.
    #[allow(unsafe_code)]
    fn read_preceding_bytes(&self, max_length: usize) -> &[u8] {
        let length = self.get_offset().min(max_length);
        let start = std::ptr::with_exposed_provenance(self.0.as_ptr().addr() - length);
        // SAFETY: the bytes are part of the source, which is borrowed for as long as `self` lives.
        // The fragment's pointer may not read outside the fragment, so this takes the provenance
        // of the whole source, which `new` has exposed.
        unsafe { std::slice::from_raw_parts(start, length) }
    }
}

impl<'a> Input for FastSpan<'a> {
    type Item = char;
    type Iter = Characters<'a>;
    type IterIndices = CharIndices<'a>;

    #[inline(always)]
    fn input_len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn take(&self, length: usize) -> Self {
        Self(create_span(self.get_offset(), &self.0.into_fragment()[..length]))
    }

    #[inline(always)]
    fn take_from(&self, length: usize) -> Self {
        Self(create_span(self.get_offset() + length, &self.0.into_fragment()[length..]))
    }

    #[inline(always)]
    fn take_split(&self, length: usize) -> (Self, Self) {
        (self.take_from(length), self.take(length))
    }

    #[inline(always)]
    fn position<P: Fn(char) -> bool>(&self, predicate: P) -> Option<usize> {
        let (rest, text) = self.split_before(predicate);
        (rest.input_len() > 0).then_some(text.input_len())
    }

    #[inline(always)]
    fn iter_elements(&self) -> Self::Iter {
        Characters(self.0.into_fragment())
    }

    #[inline(always)]
    fn iter_indices(&self) -> Self::IterIndices {
        self.0.into_fragment().char_indices()
    }

    fn slice_index(&self, count: usize) -> Result<usize, Needed> {
        self.0.slice_index(count)
    }

    // nom's defaults for the four methods below are not inlined.

    #[inline(always)]
    fn split_at_position_complete<P: Fn(char) -> bool, E: ParseError<Self>>(
        &self,
        predicate: P,
    ) -> IResult<Self, Self, E> {
        Ok(self.split_before(predicate))
    }

    #[inline(always)]
    fn split_at_position1_complete<P: Fn(char) -> bool, E: ParseError<Self>>(
        &self,
        predicate: P,
        kind: ErrorKind,
    ) -> IResult<Self, Self, E> {
        self.split_at_position_mode1::<nom::OutputM<nom::Emit, nom::Emit, nom::Complete>, P, E>(
            predicate, kind,
        )
    }

    #[inline(always)]
    fn split_at_position_mode<M: OutputMode, P: Fn(char) -> bool, E: ParseError<Self>>(
        &self,
        predicate: P,
    ) -> PResult<M, Self, Self, E> {
        let (rest, text) = self.split_before(predicate);
        Ok((rest, M::Output::bind(|| text)))
    }

    #[inline(always)]
    fn split_at_position_mode1<M: OutputMode, P: Fn(char) -> bool, E: ParseError<Self>>(
        &self,
        predicate: P,
        kind: ErrorKind,
    ) -> PResult<M, Self, Self, E> {
        let (rest, text) = self.split_before(predicate);
        if text.input_len() == 0 {
            return Err(Err::Error(M::Error::bind(|| E::from_error_kind(*self, kind))));
        }
        Ok((rest, M::Output::bind(|| text)))
    }
}

/// `str::chars`, with the decoding of non-ASCII characters out of line.
pub(crate) struct Characters<'a>(&'a str);

impl Iterator for Characters<'_> {
    type Item = char;

    #[inline(always)]
    fn next(&mut self) -> Option<char> {
        #[cold]
        #[inline(never)]
        fn decode_first(text: &str) -> char {
            text.chars().next().unwrap_or_default()
        }
        let character = match *self.0.as_bytes().first()? {
            // `max` tells the optimizer that the result cannot equal an ASCII character.
            0x80.. => decode_first(self.0).max('\u{80}'),
            byte => char::from(byte),
        };
        self.0 = self.0.get(character.len_utf8()..).unwrap_or_default();
        Some(character)
    }
}

impl Offset for FastSpan<'_> {
    #[inline(always)]
    fn offset(&self, later: &Self) -> usize {
        later.get_offset() - self.get_offset()
    }
}

impl Compare<&str> for FastSpan<'_> {
    #[inline(always)]
    fn compare(&self, text: &str) -> CompareResult {
        if self.0.starts_with(text) { CompareResult::Ok } else { CompareResult::Error }
    }

    /// Folds ASCII only. nom's own folding panics on U+212A.
    fn compare_no_case(&self, text: &str) -> CompareResult {
        match self.0.get(..text.len()) {
            Some(start) if start.eq_ignore_ascii_case(text) => CompareResult::Ok,
            _ => CompareResult::Error,
        }
    }
}

impl<'a, P> FindSubstring<P> for FastSpan<'a>
where
    &'a str: FindSubstring<P>,
{
    #[inline(always)]
    fn find_substring(&self, pattern: P) -> Option<usize> {
        self.0.into_fragment().find_substring(pattern)
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn fast_span_slices_as_located_span_does() {
        let source = "a é\n語 😀z";
        for (offset, _) in source.char_indices() {
            let (fast, located) =
                (FastSpan::new(source, offset), Span::new(source).take_from(offset));
            assert_eq!((fast.get_span(), fast.as_str()), (located.get_span(), located.as_str()));
            assert_eq!(fast.iter_elements().collect::<String>(), *located);
            assert_eq!(fast.position(|character| character == 'z'), located.find('z'));
            assert_eq!(fast.get_line_prefix(99), source[..offset].rsplit('\n').next().unwrap());
        }
        assert_eq!(FastSpan::new(source, source.len()).get_line_prefix(3), "z");
    }
}
