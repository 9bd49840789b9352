//! Parents, the expression at an offset, and comments. A parse that does not use them pays nothing.

use super::{Expr, Node, NodeKind, Program, View};
use crate::text::{Comment, measure_bom};

const NO_PARENT: u32 = u32::MAX;

/// Identifies an expression within its program, where `==` compares structure. Ids are in source
/// order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ExprId(u32);

impl<'p> Expr<'p> {
    /// Returns the id of this expression.
    pub fn id(self) -> ExprId {
        ExprId(self.node_index() as u32)
    }

    /// Returns the call, list or prefix that contains this expression, or `None` at the top level.
    /// The first call indexes the program, and each later one takes constant time.
    pub fn find_parent(self) -> Option<Expr<'p>> {
        let program = self.program();
        program.find_parent_index(self.node_index()).map(|index| program.get_expr(index))
    }

    /// Returns the start of the node before this one, which is a token boundary, or of the source.
    pub(crate) fn find_previous_node_start(self) -> usize {
        let program = self.program();
        self.node_index()
            .checked_sub(1)
            .map_or(measure_bom(program.source()), |index| program.nodes[index].span.start as usize)
    }

    /// Returns the prefix that applies to this expression, if one does.
    pub(crate) fn find_prefix(self) -> Option<&'p str> {
        match self.program().get_expr(self.node_index().checked_sub(1)?) {
            Expr::Prefixed(prefixed) => Some(prefixed.prefix()),
            _ => None,
        }
    }

    fn node_index(self) -> usize {
        (self.view().nodes.as_ptr().addr() - self.program().nodes.as_ptr().addr())
            / size_of::<Node>()
    }
}

impl Program<'_> {
    /// Returns the expression with `id`. An id of another program gives `None` or any expression.
    pub fn find_expr(&self, id: ExprId) -> Option<Expr<'_>> {
        ((id.0 as usize) < self.nodes.len()).then(|| self.get_expr(id.0 as usize))
    }

    /// Returns the innermost expression that covers the byte at `offset`. For a call's name or
    /// parens, that is the call. The end of a recovered source is inside the calls that are still
    /// open.
    ///
    /// ```
    /// let source = "(server\n  (tls (verify ";
    /// let (program, _) = callex::Syntax::Extended.recover(source);
    /// let call = program.find_expr_at(source.len()).and_then(callex::Expr::as_call);
    /// assert_eq!(call.unwrap().name(), "verify");
    /// ```
    pub fn find_expr_at(&self, offset: usize) -> Option<Expr<'_>> {
        let offset = self.find_unclosed_call_before(offset).unwrap_or(offset);
        let mut index =
            self.nodes.partition_point(|node| node.span.start as usize <= offset).checked_sub(1)?;
        let is_callee = |index: usize| index > 0 && self.nodes[index - 1].kind == NodeKind::Call;
        while self.nodes[index].span.end as usize <= offset || is_callee(index) {
            index = self.find_parent_index(index)?;
        }
        Some(self.get_expr(index))
    }

    /// Returns the comments in source order. A datum comment includes its expression.
    ///
    /// ```
    /// let program = callex::Syntax::Scheme.parse("(f #;(g 1) 2) ; done")?;
    /// let comments: Vec<_> = program.iter_comments().map(|comment| comment.text()).collect();
    /// assert_eq!(comments, ["#;(g 1)", "; done"]);
    /// # Ok::<(), callex::Error>(())
    /// ```
    pub fn iter_comments(&self) -> impl Iterator<Item = Comment<'_>> {
        let (source, mut nodes, mut offset) = (self.source(), self.nodes.iter().peekable(), 0);
        std::iter::from_fn(move || {
            while let Some(character) = source[offset..].chars().next() {
                let start = offset;
                if character == ')' || (self.rules.is_whitespace)(character) {
                    offset += character.len_utf8();
                } else if let Some(node) = nodes.next_if(|node| node.span.start as usize <= start) {
                    offset = match node.kind {
                        NodeKind::Call | NodeKind::NamelessCall | NodeKind::List => {
                            self.find_end_of_open_paren(node.span.start as usize)
                        }
                        NodeKind::Prefixed => (self.rules.lex_raw_token)(source, start)?.span().end,
                        _ => node.span.end as usize,
                    }
                    .max(start);
                } else if let Some(length @ 1..) = (self.rules.measure_comment)(source, start) {
                    offset += length;
                    return Some(Comment::new(source, start..offset));
                } else if start < measure_bom(source) {
                    offset += character.len_utf8();
                } else {
                    // Only a partial tree has other text between its nodes, and comments there are
                    // unreliable.
                    offset = nodes.peek()?.span.start as usize;
                }
            }
            None
        })
    }

    /// In a partial tree, a list can start with a wider character, such as `（`.
    pub(super) fn find_end_of_open_paren(&self, start: usize) -> usize {
        start + self.source()[start..].chars().next().map_or(0, char::len_utf8)
    }

    /// Returns the start of the innermost unclosed call that only blanks separate from `offset`.
    fn find_unclosed_call_before(&self, offset: usize) -> Option<usize> {
        let calls = self.indexes().unclosed_calls.get()?;
        let (before, after) = self.source().split_at_checked(offset)?;
        let end = before.trim_end_matches([' ', '\t']).len();
        let call = calls.get(calls.partition_point(|call| call.end < end))?;
        let is_in_gap = after.chars().next().is_none_or(self.rules.is_whitespace);
        (call.end <= offset && is_in_gap).then_some(call.start)
    }

    fn get_expr(&self, index: usize) -> Expr<'_> {
        View {
            program: self,
            nodes: &self.nodes[index..][..self.nodes[index].subtree_len as usize],
        }
        .to_expr()
    }

    fn find_parent_index(&self, index: usize) -> Option<usize> {
        let parents = self.indexes().parents.get_or_init(|| index_parents(&self.nodes));
        (parents[index] != NO_PARENT).then_some(parents[index] as usize)
    }
}

fn index_parents(nodes: &[Node]) -> Vec<u32> {
    let mut parents = vec![NO_PARENT; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        let mut child = parent + 1;
        while child < parent + node.subtree_len as usize {
            parents[child] = parent as u32;
            child += nodes[child].subtree_len as usize;
        }
    }
    parents
}
