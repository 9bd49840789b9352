//! A cache of short names in front of the string table.
//!
//! Most names are short and were seen recently. Packed into an integer, one is found with a
//! multiplication and a comparison, and with no branch on its length. A miss goes to the table, so
//! chosen names gain nothing by colliding here.

use std::ops::Range;

use super::{ContextualKeyword, StringId, StringTable};
use crate::js::TokenKind;

pub(in crate::js) struct IdentifierCache(Box<[Slot]>);

#[derive(Clone, Copy)]
struct Slot {
    /// The name's bytes, padded with zeros, which no name holds.
    packed: [u64; 2],
    name: (StringId, TokenKind, ContextualKeyword),
}

impl IdentifierCache {
    pub(in crate::js) fn for_source(source_length: usize) -> Self {
        let empty =
            Slot { packed: [0; 2], name: (StringId(0), TokenKind::Name, ContextualKeyword::Other) };
        Self(vec![empty; (source_length / 16).next_power_of_two().min(4096)].into())
    }

    /// Interns the name at `span` of `source`.
    #[inline(always)]
    pub(in crate::js) fn intern_name<'a>(
        &mut self,
        source: &'a str,
        span: Range<usize>,
        strings: &mut StringTable<'a>,
    ) -> (StringId, TokenKind, ContextualKeyword) {
        #[inline(never)]
        fn look_up<'a>(
            name: &'a str,
            strings: &mut StringTable<'a>,
        ) -> (StringId, TokenKind, ContextualKeyword) {
            let id = strings.intern(name);
            let (kind, word) = strings.get_word(id);
            (id, kind, word)
        }
        let length = span.end - span.start;
        let (Some(&bytes), 1..=16) = (source.as_bytes()[span.start..].first_chunk(), length) else {
            return look_up(&source[span], strings);
        };
        let bits = u128::from_le_bytes(bytes) & (u128::MAX >> (128 - 8 * length));
        let hash = (bits as u64 ^ (bits >> 61) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 52;
        let (slot, packed) =
            (&mut self.0[hash as usize & (self.0.len() - 1)], [bits as u64, (bits >> 64) as u64]);
        if (slot.packed[0] ^ packed[0]) | (slot.packed[1] ^ packed[1]) != 0 {
            *slot = Slot { packed, name: look_up(&source[span], strings) };
        }
        slot.name
    }
}
