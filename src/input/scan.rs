//! Combinators that scan 16 bytes at a time, and the search patterns behind them.

use nom::error::{ErrorKind, ParseError};
use nom::{Err, FindSubstring, Input, Parser};
use wide::u8x16;

use super::{Text, inline_rule};

/// Takes the text before the first of `stop_bytes`, or all of it. It is nom's `take_till` for one
/// to four bytes, each of which must be able to start a character.
///
/// ```
/// use callex::nom::{IResult, Parser};
///
/// let result: IResult<_, _> = callex::dialect::take_till_any(b",;").parse(callex::Span::new("a b;c"));
/// assert_eq!(*result.unwrap().1, "a b");
/// ```
#[inline(always)]
pub fn take_till_any<I: Text + FindSubstring<AnyOf<N>>, E: ParseError<I>, const N: usize>(
    stop_bytes: &'static [u8; N],
) -> impl Parser<I, Output = I, Error = E> + Copy {
    take_before(AnyOf(stop_bytes), 0)
}

/// Takes `[A-Za-z]+`, as nom's `alpha1` does.
#[inline(always)]
pub(crate) fn take_letters1<I: Text, E: ParseError<I>>() -> impl Parser<I, Output = I, Error = E> {
    take_before(NonLetter, 1)
}

/// Takes `" "*`.
#[inline(always)]
pub(crate) fn take_spaces0<I: Text, E: ParseError<I>>() -> impl Parser<I, Output = I, Error = E> {
    take_before(NonSpace, 0)
}

/// Takes `[A-Za-z0-9_]*`.
#[allow(dead_code, reason = "only an optional language uses it")]
#[inline(always)]
pub(crate) fn take_word0<I: Text, E: ParseError<I>>() -> impl Parser<I, Output = I, Error = E> {
    take_before(NonWord, 0)
}

#[inline(always)]
fn take_before<I: Input + FindSubstring<P>, E: ParseError<I>, P: Copy>(
    pattern: P,
    min_length: usize,
) -> impl Parser<I, Output = I, Error = E> + Copy {
    inline_rule(
        #[cfg_attr(not(debug_assertions), inline(always))]
        move |input: I| match input.find_substring(pattern) {
            Some(length) if length >= min_length => Ok(input.take_split(length)),
            _ => Err(Err::Error(E::from_error_kind(input, ErrorKind::Alpha))),
        },
    )
}

/// The first of one to four bytes, or the end of the input. Each must be able to start a character.
#[derive(Clone, Copy, Debug)]
pub struct AnyOf<const N: usize>(pub &'static [u8; N]);

/// The first character outside `A-Za-z`, or the end of the input.
#[derive(Clone, Copy, Debug)]
pub struct NonLetter;

/// The first character that is not U+0020, or the end of the input.
#[derive(Clone, Copy, Debug)]
pub struct NonSpace;

/// The first character outside `A-Za-z0-9_`, or the end of the input.
#[derive(Clone, Copy, Debug)]
pub struct NonWord;

impl<const N: usize> FindSubstring<AnyOf<N>> for &str {
    /// Most runs end in their first block, where memchr's dispatch would cost more than its scan.
    #[inline(always)]
    fn find_substring(&self, AnyOf(ends): AnyOf<N>) -> Option<usize> {
        let bytes = self.as_bytes();
        let mask_ends = move |block| {
            ends.iter().fold(u8x16::splat(0), |mask, &end| mask | mask_byte(block, end))
        };
        Some(find_in_first_block(bytes, mask_ends).unwrap_or_else(|| match ends[..] {
            [first] => memchr::memchr(first, bytes).unwrap_or(bytes.len()),
            [first, second] => memchr::memchr2(first, second, bytes).unwrap_or(bytes.len()),
            [first, second, third] => {
                memchr::memchr3(first, second, third, bytes).unwrap_or(bytes.len())
            }
            _ => find_in_all_blocks(bytes, mask_ends),
        }))
    }
}

impl FindSubstring<NonLetter> for &str {
    #[inline(always)]
    fn find_substring(&self, _: NonLetter) -> Option<usize> {
        // A short source is all tail, where a scalar loop is faster than a call.
        if self.len() < 16 {
            return Some(self.bytes().take_while(u8::is_ascii_alphabetic).count());
        }
        Some(find_first(self.as_bytes(), |block| !mask_letters(block)))
    }
}

impl FindSubstring<NonSpace> for &str {
    #[inline(always)]
    fn find_substring(&self, _: NonSpace) -> Option<usize> {
        Some(find_first(self.as_bytes(), |block| !mask_byte(block, b' ')))
    }
}

impl FindSubstring<NonWord> for &str {
    #[inline(always)]
    fn find_substring(&self, _: NonWord) -> Option<usize> {
        Some(find_first(self.as_bytes(), |block| {
            !(mask_letters(block) | mask_range(block, b'0', b'9') | mask_byte(block, b'_'))
        }))
    }
}

/// Returns the length of the run of spaces and tabs at the start of `text`.
#[allow(dead_code, reason = "only an optional language uses it")]
#[inline(always)]
pub(crate) fn measure_blanks(text: &str) -> usize {
    find_first(text.as_bytes(), |block| !(mask_byte(block, b' ') | mask_byte(block, b'\t')))
}

/// Returns the length of the run of `[*-:^-z]` in the first block of `text`, or 0.
#[inline(always)]
pub(super) fn measure_common_atom_chars(text: &str) -> usize {
    let mask_ends = |block| !(mask_range(block, b'*', b':') | mask_range(block, b'^', b'z'));
    find_in_first_block(text.as_bytes(), mask_ends).unwrap_or(0)
}

/// Returns the index of the first byte that `mask_ends` marks, or the length.
///
/// All but the first block is out of line, which keeps the rules small.
#[inline(always)]
fn find_first(bytes: &[u8], mask_ends: impl Fn(u8x16) -> u8x16 + Copy) -> usize {
    find_in_first_block(bytes, mask_ends).unwrap_or_else(|| find_in_all_blocks(bytes, mask_ends))
}

#[inline(never)]
fn find_in_all_blocks(bytes: &[u8], mask_ends: impl Fn(u8x16) -> u8x16 + Copy) -> usize {
    let mut index = 0;
    while bytes.len() - index >= 16 {
        match find_in_first_block(&bytes[index..], mask_ends) {
            Some(length) => return index + length,
            None => index += 16,
        }
    }
    index
        + bytes[index..]
            .iter()
            .take_while(|&&byte| mask_ends(u8x16::splat(byte)).move_mask() == 0)
            .count()
}

#[inline(always)]
fn find_in_first_block(bytes: &[u8], mask_ends: impl Fn(u8x16) -> u8x16) -> Option<usize> {
    let mask = mask_ends(u8x16::new(*bytes.first_chunk()?)).move_mask();
    (mask != 0).then_some(mask.trailing_zeros() as usize)
}

#[inline(always)]
fn mask_byte(block: u8x16, byte: u8) -> u8x16 {
    block.cmp_eq(u8x16::splat(byte))
}

#[inline(always)]
fn mask_range(block: u8x16, first: u8, last: u8) -> u8x16 {
    let distance = block - u8x16::splat(first);
    distance.min(u8x16::splat(last - first)).cmp_eq(distance)
}

#[inline(always)]
fn mask_letters(block: u8x16) -> u8x16 {
    mask_range(block | u8x16::splat(0x20), b'a', b'z')
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    #[test]
    fn patterns_match_scalar_search_at_every_length() {
        for (length, end) in (0..40).flat_map(|length| ('\0'..='ÿ').map(move |end| (length, end)))
        {
            let text = format!("{}{end}{}", "x".repeat(length), "Z".repeat(length % 19));
            let find = |is_end: fn(char) -> bool| text.find(is_end).or(Some(text.len()));
            assert_eq!(text.as_str().find_substring(NonLetter), find(|c| !c.is_ascii_alphabetic()));
            let spaces = text.replace('x', " ");
            assert_eq!(
                spaces.as_str().find_substring(NonSpace),
                Some(spaces.len() - spaces.trim_start_matches(' ').len())
            );

            assert_eq!(
                text.as_str().find_substring(NonWord),
                find(|c| !c.is_ascii_alphanumeric() && c != '_')
            );
            assert_eq!(
                text.as_str().find_substring(AnyOf(b"\"\\\n")),
                find(|c| "\"\\\n".contains(c))
            );
        }
    }
}
