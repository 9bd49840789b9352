//! What a tool reads of one node, without matching on its variant.

use std::ops::Range;

use super::{Clause, Declarator, Expression, Field, NodeId, NodeRef, Program};
use crate::js::lexer::Lexer;

impl<'p> NodeRef<'p> {
    /// Returns the clause, if this node is one.
    pub fn as_clause(self) -> Option<Clause> {
        if let NodeId::Clause(id) = self.id { Some(self.program[id].value) } else { None }
    }

    /// Returns the declarator, if this node is one.
    pub fn as_declarator(self) -> Option<Declarator> {
        if let NodeId::Declarator(id) = self.id { Some(self.program[id].value) } else { None }
    }

    /// Returns the source text of this node, without any parens around it.
    pub fn raw(self) -> &'p str {
        &self.program.source()[self.span()]
    }

    /// Returns the decoded name of an identifier, a private name or a label.
    pub fn name(self) -> Option<&'p str> {
        let id = match self.as_expression() {
            Some(Expression::Identifier(id) | Expression::PrivateName(id)) => id,
            _ => self.label()?.value,
        };
        self.program.strings()[id].as_str()
    }

    /// Returns the parent, its parent and so on, up to a top-level statement.
    pub fn iter_ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.find_parent(), |node| node.find_parent())
    }

    /// Returns the span of the operator of a unary, update, binary, logical or assignment node.
    ///
    /// ```
    /// let program = callex::js::parse("(a) /* + */ + b")?;
    /// assert_eq!(program.find_node_at(3).unwrap().find_operator_span(), Some(12..13));
    /// # Ok::<(), callex::Error>(())
    /// ```
    pub fn find_operator_span(self) -> Option<Range<usize>> {
        use Expression::{Assignment, Binary, Logical, Unary, Update};
        let (source, span) = (self.program.source(), self.span());
        let (operator, mut start) = match self.as_expression()? {
            Update { operator, fixity: super::Fixity::Postfix, .. } => (operator, span.end - 2),
            Unary { operator, .. } | Update { operator, .. } => (operator, span.start),
            Binary { operator, left, .. }
            | Logical { operator, left, .. }
            | Assignment { operator, left, .. } => (operator, self.program[left].span().end),
            _ => return None,
        };
        // Only closing parens, whitespace and comments can precede the operator.
        loop {
            let rest = source[start..]
                .trim_start_matches(|next| next == ')' || crate::text::is_whitespace(next));
            start = source.len() - rest.len();
            if !["//", "/*", "<!--", "-->"].iter().any(|marker| rest.starts_with(marker))
                || start == span.start
                || start + 2 == span.end
            {
                return Some(start..start + operator.text()?.len());
            }
            start += Lexer::measure_comment(source, start)?;
        }
    }

    /// Passes the ESTree name of each field that has children to `visit`, with each child.
    pub fn list_named_children(self, mut visit: impl FnMut(&'static str, Self)) {
        let program = self.program;
        program.list_fields_dynamically(self.id, &mut |key, field| match field {
            Field::Child(Some(id)) => visit(key, program.get_node(id)),
            Field::Children(list) => {
                list.ids(program).for_each(|id| visit(key, program.get_node(id)))
            }
            _ => {}
        });
    }

    /// Returns the operator or the kind, and the ESTree name of each flag that is set.
    pub fn list_attributes(self) -> Vec<&'static str> {
        let mut attributes = Vec::new();
        self.program.list_fields_dynamically(self.id, &mut |key, field| match field {
            Field::Keyword(keyword) if key != "type" => attributes.push(keyword),
            Field::Flag(true) => attributes.push(key),
            _ => {}
        });
        attributes
    }
}

impl Program<'_> {
    /// Returns the node `id`, or `None` if this program has none with it. An id of another program
    /// can also give an unrelated node.
    pub fn find_node(&self, id: impl Into<NodeId>) -> Option<NodeRef<'_>> {
        let (id, arenas) = (id.into(), &self.arenas);
        let is_present = match id {
            NodeId::Statement(id) | NodeId::Label(id) => id.index() < arenas.statements.nodes.len(),
            NodeId::Expression(id) => id.index() < arenas.expressions.nodes.len(),
            NodeId::Declarator(id) => id.index() < arenas.declarators.nodes.len(),
            NodeId::Clause(id) => id.index() < arenas.clauses.nodes.len(),
        };
        is_present.then(|| self.get_node(id))
    }
}
