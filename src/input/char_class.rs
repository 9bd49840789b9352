//! [`CharClass`]: a set of characters as a lookup table.

use nom::Parser;
use nom::bytes::take_while;
use nom::character::satisfy;
use nom::error::ParseError;

use super::scan::measure_common_atom_chars;
use super::{ParseInline, Text, inline_rule};

/// The characters of an atom. One lookup is faster than a chain of comparisons.
pub(crate) struct CharClass {
    ascii: [bool; 128],
    contains_non_ascii: fn(char) -> bool,
}

impl CharClass {
    /// Creates the class of the printable ASCII characters outside `delimiters`, and of the
    /// non-ASCII ones for which `contains_non_ascii` holds. A delimiter must be outside the ranges
    /// of [`measure_common_atom_chars`].
    pub(crate) const fn excluding(delimiters: &str, contains_non_ascii: fn(char) -> bool) -> Self {
        let mut class = Self { ascii: [false; 128], contains_non_ascii };
        let mut byte = b'!';
        while byte <= b'~' {
            class.ascii[byte as usize] = true;
            byte += 1;
        }
        class.remove_all(delimiters)
    }

    /// Returns the class with the ASCII control characters, except `delimiters`.
    pub(crate) const fn with_controls_except(mut self, delimiters: &str) -> Self {
        let mut byte = 0;
        while byte < 128 {
            self.ascii[byte] |= (byte as u8).is_ascii_control();
            byte += 1;
        }
        self.remove_all(delimiters)
    }

    const fn remove_all(mut self, characters: &str) -> Self {
        let mut index = 0;
        while index < characters.len() {
            self.ascii[characters.as_bytes()[index] as usize] = false;
            index += 1;
        }
        self
    }

    /// Takes one or more characters of the class, as nom's `take_while1` does. It skips those that
    /// every class has without a branch for each, which gains a quarter on real files.
    #[inline(always)]
    pub(crate) fn take_while1<I: Text, E: ParseError<I>>(
        &'static self,
    ) -> impl Parser<I, Output = I, Error = E> {
        inline_rule(
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |input: I| {
                let (rest, _) = satisfy(|first| self.contains(first)).parse_inline(input)?;
                let rest = rest.take_from(measure_common_atom_chars(rest.as_str()));
                let (rest, _) = take_while(|other| self.contains(other)).parse_inline(rest)?;
                Ok((rest, input.take(input.offset(&rest))))
            },
        )
    }

    #[inline(always)]
    pub(crate) fn contains(&self, character: char) -> bool {
        match self.ascii.get(character as usize) {
            Some(&is_member) => is_member,
            None => (self.contains_non_ascii)(character),
        }
    }
}
