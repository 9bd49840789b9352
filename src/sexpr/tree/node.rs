//! How the tree is stored.
//!
//! The nodes are in one `Vec` in pre-order. A call is followed by its name, then by its params with
//! their own descendants. So nothing is allocated for a node, and nothing recurses on drop.

use std::ops::Range;

use crate::sexpr::token::TokenKind;
use crate::text::{TextRange, preallocate_for_source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(crate) enum NodeKind {
    Call,
    /// A call in a partial tree that has no name node.
    NamelessCall,
    List,
    Prefixed,
    Name,
    Number,
    String,
    Bytes,
}

impl NodeKind {
    #[inline(always)]
    pub(crate) fn from_literal(kind: TokenKind) -> Self {
        match kind {
            TokenKind::Number => Self::Number,
            TokenKind::String => Self::String,
            TokenKind::Bytes => Self::Bytes,
            _ => Self::Name,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub(super) kind: NodeKind,
    pub(super) span: TextRange,
    /// The number of nodes in the subtree, including this one.
    pub(super) subtree_len: u32,
}

/// The speed of building and walking the tree depends on this.
const _: () = assert!(size_of::<Node>() == 16);

pub(crate) struct TreeBuilder(Vec<Node>);

/// The index of a node that is started and not yet finished.
#[derive(Clone, Copy)]
pub(crate) struct Marker(usize);

impl TreeBuilder {
    #[inline]
    pub(crate) fn new(source_length: usize) -> Self {
        Self(preallocate_for_source(source_length))
    }

    pub(crate) fn with_capacity(node_count: usize) -> Self {
        Self(Vec::with_capacity(node_count))
    }

    #[inline(always)]
    pub(crate) fn push_leaf(&mut self, kind: NodeKind, span: Range<usize>) {
        self.0.push(Node { kind, span: span.into(), subtree_len: 1 });
    }

    #[inline(always)]
    pub(crate) fn start_node(&mut self, start: usize) -> Marker {
        let marker = Marker(self.0.len());
        self.push_leaf(NodeKind::Call, start..start);
        marker
    }

    #[inline(always)]
    pub(crate) fn finish_node(&mut self, Marker(index): Marker, kind: NodeKind, end: usize) {
        let subtree_len = (self.0.len() - index) as u32;
        let node = &mut self.0[index];
        (node.kind, node.span.end, node.subtree_len) = (kind, end as u32, subtree_len);
    }

    /// Removes a started node and all that follow it.
    pub(crate) fn discard_node(&mut self, Marker(index): Marker) {
        self.0.truncate(index);
    }

    #[inline]
    pub(crate) fn finish_tree(self) -> Vec<Node> {
        self.0
    }
}
