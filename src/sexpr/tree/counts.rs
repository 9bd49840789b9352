//! A cheap summary of a tree, with which written text is checked against what it was meant to be.

use super::{Expr, Exprs, Node, NodeKind};

/// The number of nodes of each kind. A token that joins another or starts a comment changes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NodeCounts {
    pub(crate) lists: usize,
    pub(crate) prefixes: usize,
    pub(crate) atoms: usize,
    pub(crate) strings: usize,
}

impl NodeCounts {
    pub(crate) fn from_exprs(exprs: Exprs<'_>) -> Self {
        Self::from_nodes(exprs.0.nodes)
    }

    pub(crate) fn subtract_expr(&mut self, expr: Expr<'_>) {
        let Self { lists, prefixes, atoms, strings } = Self::from_nodes(expr.view().nodes);
        *self = Self {
            lists: self.lists - lists,
            prefixes: self.prefixes - prefixes,
            atoms: self.atoms - atoms,
            strings: self.strings - strings,
        };
    }

    fn from_nodes(nodes: &[Node]) -> Self {
        let mut counts = Self::default();
        for node in nodes {
            counts.lists += usize::from(matches!(
                node.kind,
                NodeKind::Call | NodeKind::NamelessCall | NodeKind::List
            ));
            counts.prefixes += usize::from(node.kind == NodeKind::Prefixed);
            counts.strings += usize::from(matches!(node.kind, NodeKind::String | NodeKind::Bytes));
        }
        Self { atoms: nodes.len() - counts.lists - counts.prefixes - counts.strings, ..counts }
    }
}
