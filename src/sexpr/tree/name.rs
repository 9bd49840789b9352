//! How names are read and compared.

use std::borrow::Cow;
use std::ops::Range;

use super::{Call, NodeKind, Program};

impl Program<'_> {
    /// Returns the name that the atom at `span` denotes.
    #[inline]
    pub(super) fn decode_name(&self, span: Range<usize>) -> Cow<'_, str> {
        let atom = &self.source()[span.clone()];
        let name = self.rules.decode_atom(atom);
        // A quoted symbol and a character keep their case.
        let is_folded = self.rules.case_directives.is_some()
            && atom.contains(char::is_uppercase)
            && name.len() == atom.len()
            && !atom.starts_with('#')
            && self.is_case_folded(span.start);
        if is_folded { name.to_lowercase().into() } else { name }
    }

    fn is_case_folded(&self, offset: usize) -> bool {
        let directives = self.indexes().case_directives.get_or_init(|| {
            let atoms = self.nodes.iter().filter(|node| node.kind == NodeKind::Name);
            let read_directive = |span: Range<usize>| {
                let [start, end] = self.rules.case_directives?;
                let text = &self.source()[span.clone()];
                (text == start || text == end).then_some((span.start, text == start))
            };
            atoms.filter_map(|node| read_directive(node.span.to_range())).collect()
        });
        let count = directives.partition_point(|&(start, _)| start < offset);
        directives[..count].last().is_some_and(|&(_, is_folded)| is_folded)
    }
}

impl<'p> Call<'p> {
    /// Returns whether the name is `name`, as it is written or as the dialect decodes it. A name
    /// that starts with `:` matches in any case, as PDDL's do.
    #[inline]
    pub fn has_name(self, name: &str) -> bool {
        self.name() == name || is_same_name(&self.decoded_name(), name)
    }

    #[inline]
    pub(crate) fn decoded_name(self) -> Cow<'p, str> {
        self.0.program.decode_name(self.name_span())
    }
}

#[inline]
pub(crate) fn is_same_name(decoded: &str, name: &str) -> bool {
    decoded == name || (decoded.starts_with(':') && decoded.eq_ignore_ascii_case(name))
}
