//! Walking, parents and the node at an offset. A parse that does not use them pays nothing.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;

use super::fields::Field;
use super::{Clause, Declarator, Expression, ForHead, Id, Identifier, Program, Statement};

/// The key of a node of any family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant has its family's name")]
pub enum NodeId {
    Statement(Id<Statement>),
    Expression(Id<Expression>),
    Declarator(Id<Declarator>),
    Clause(Id<Clause>),
    /// The label of this labeled statement, `break` or `continue`.
    Label(Id<Statement>),
}

macro_rules! implement_from_id {
    ($($family:ident)*) => {$(
        impl From<Id<$family>> for NodeId {
            #[inline]
            fn from(id: Id<$family>) -> Self {
                Self::$family(id)
            }
        }
    )*};
}

implement_from_id!(Statement Expression Declarator Clause);

impl From<ForHead> for NodeId {
    fn from(head: ForHead) -> Self {
        match head {
            ForHead::Declaration(id) => id.into(),
            ForHead::Expression(id) => id.into(),
        }
    }
}

impl NodeId {
    /// Returns the index of its family, and its index in that family.
    fn indexes(self) -> (usize, usize) {
        match self {
            Self::Statement(id) => (0, id.index()),
            Self::Expression(id) => (1, id.index()),
            Self::Declarator(id) => (2, id.index()),
            Self::Clause(id) => (3, id.index()),
            Self::Label(id) => (4, id.index()),
        }
    }
}

/// The parent of each node, by [`NodeId::indexes`].
pub(super) type ParentIndex = [Vec<Option<NodeId>>; 5];

/// A `Copy` view of any node of a [`Program`].
#[derive(Clone, Copy)]
pub struct NodeRef<'p> {
    pub(in crate::js) program: &'p Program<'p>,
    pub(in crate::js) id: NodeId,
}

impl<'p> NodeRef<'p> {
    /// Returns its key.
    pub fn get_id(self) -> NodeId {
        self.id
    }

    /// Returns the expression or the pattern, if this is one.
    pub fn as_expression(self) -> Option<Expression> {
        if let NodeId::Expression(id) = self.id { Some(self.program[id].value) } else { None }
    }

    /// Returns the statement, if this is one.
    pub fn as_statement(self) -> Option<Statement> {
        if let NodeId::Statement(id) = self.id { Some(self.program[id].value) } else { None }
    }

    /// Returns the bytes of the source that it covers.
    #[inline]
    pub fn span(self) -> Range<usize> {
        match self.id {
            NodeId::Statement(id) => self.program[id].span(),
            NodeId::Expression(id) => self.program[id].span(),
            NodeId::Declarator(id) => self.program[id].span(),
            NodeId::Clause(id) => self.program[id].span(),
            NodeId::Label(_) => self.label().map_or(0..0, |label| label.span()),
        }
    }

    /// Returns its ESTree type, such as `CallExpression`.
    pub fn get_type_name(self) -> &'static str {
        let mut name = "";
        self.program.list_fields_dynamically(self.id, &mut |key, field| {
            if let ("type", Field::Keyword(keyword)) = (key, field) {
                name = keyword;
            }
        });
        name
    }

    /// Returns its children in source order.
    pub fn iter_children(self) -> impl DoubleEndedIterator<Item = Self> {
        let mut children = Vec::new();
        self.push_children(&mut children);
        children.into_iter().map(move |id| Self { id, ..self })
    }

    /// Returns the node that contains this one, or `None` at the top level. The first call indexes
    /// the program, and each later one takes constant time.
    pub fn find_parent(self) -> Option<Self> {
        let (family, index) = self.id.indexes();
        let parents = self.program.parents.get_or_init(|| index_parents(self.program));
        Some(Self { id: (*parents[family].get(index)?)?, ..self })
    }

    /// Returns an iterator that enters and leaves this node and all inside it.
    pub fn walk(self) -> Walk<'p> {
        Walk { program: self.program, pending: vec![self.id], open: Vec::new(), entered: None }
    }

    pub(in crate::js) fn label(self) -> Option<Identifier> {
        let NodeId::Label(id) = self.id else { return None };
        match self.program[id].value {
            Statement::Labeled { label, .. } => Some(label),
            Statement::Break(label) | Statement::Continue(label) => label,
            _ => None,
        }
    }

    fn push_children(self, children: &mut Vec<NodeId>) {
        match self.as_expression() {
            Some(
                Expression::Template(parts)
                | Expression::Array(parts)
                | Expression::ArrayPattern(parts),
            ) => {
                children.extend(
                    self.program[parts]
                        .iter()
                        .filter(|&&id| !matches!(self.program[id].value, Expression::Elision))
                        .map(|&id| NodeId::from(id)),
                );
            }
            _ => self.program.list_fields(self.id, |_, field| match field {
                Field::Child(child) => children.extend(child),
                Field::Children(list) => children.extend(list.ids(self.program)),
                Field::Flag(_) | Field::Keyword(_) => {}
            }),
        }
    }
}

impl PartialEq for NodeRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self.program, other.program) && self.id == other.id
    }
}

impl Eq for NodeRef<'_> {}

impl fmt::Debug for NodeRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {:?}", self.get_type_name(), self.span())
    }
}

/// A step of a [`Walk`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'p> {
    /// Comes before everything inside the node.
    Enter(NodeRef<'p>),
    /// Comes after everything inside the node.
    Leave(NodeRef<'p>),
}

/// An iterator that enters and leaves each node in source order, without recursion.
#[derive(Clone)]
pub struct Walk<'p> {
    program: &'p Program<'p>,
    /// The nodes still to enter, the next one last.
    pending: Vec<NodeId>,
    /// Each open node, with the length of `pending` at which it is left.
    open: Vec<(NodeId, usize)>,
    /// The node of the latest event, if that was `Enter` and its children are not skipped.
    entered: Option<NodeRef<'p>>,
}

impl Walk<'_> {
    /// After an [`Event::Enter`], makes the next event that node's [`Event::Leave`].
    pub fn skip_subtree(&mut self) {
        self.entered = None;
    }
}

impl<'p> Iterator for Walk<'p> {
    type Item = Event<'p>;

    fn next(&mut self) -> Option<Event<'p>> {
        if let Some(node) = self.entered.take() {
            let start = self.pending.len();
            node.push_children(&mut self.pending);
            self.pending[start..].reverse();
        }
        if let Some((id, _)) = self.open.pop_if(|(_, length)| *length == self.pending.len()) {
            return Some(Event::Leave(self.program.get_node(id)));
        }
        let node = self.program.get_node(self.pending.pop()?);
        self.open.push((node.id, self.pending.len()));
        Some(Event::Enter(*self.entered.insert(node)))
    }
}

impl FusedIterator for Walk<'_> {}

impl fmt::Debug for Walk<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Walk").field("depth", &self.open.len()).finish_non_exhaustive()
    }
}

impl Program<'_> {
    /// Returns a view of the node `id`.
    ///
    /// # Panics
    /// The node's methods may panic on an id from another program. [`Self::find_node`] does not.
    pub fn get_node(&self, id: impl Into<NodeId>) -> NodeRef<'_> {
        NodeRef { program: self, id: id.into() }
    }

    /// Returns an iterator that enters and leaves every node.
    ///
    /// ```
    /// use callex::js::{self, Event};
    ///
    /// let program = js::parse("f(1)")?;
    /// let Some(Event::Enter(node)) = program.walk().nth(1) else { panic!() };
    /// assert_eq!((node.get_type_name(), program.walk().count()), ("CallExpression", 8));
    /// # Ok::<(), callex::Error>(())
    /// ```
    pub fn walk(&self) -> Walk<'_> {
        Walk {
            program: self,
            pending: self.body().iter().rev().map(|&id| id.into()).collect(),
            open: Vec::new(),
            entered: None,
        }
    }

    /// Returns the innermost node that covers the byte at `offset`.
    ///
    /// ```
    /// let program = callex::js::parse("f(a + 1)")?;
    /// let parent = program.find_node_at(2).and_then(|node| node.find_parent());
    /// assert_eq!(parent.unwrap().get_type_name(), "BinaryExpression");
    /// # Ok::<(), callex::Error>(())
    /// ```
    pub fn find_node_at(&self, offset: usize) -> Option<NodeRef<'_>> {
        let index = self.body().partition_point(|&id| self[id].span().end <= offset);
        let covers_offset = |node: &NodeRef<'_>| node.span().contains(&offset);
        let outermost = self.body().get(index).map(|&id| self.get_node(id)).filter(covers_offset);
        let find_child = |node: &NodeRef<'_>| {
            let mut found = None;
            self.list_fields_dynamically(node.id, &mut |_, field| {
                let child = match field {
                    Field::Child(child) => child,
                    Field::Children(list) => list.find_last_from(self, offset),
                    Field::Flag(_) | Field::Keyword(_) => None,
                };
                let is_node =
                    |child: &NodeRef<'_>| child.as_expression() != Some(Expression::Elision);
                found = child
                    .map(|id| self.get_node(id))
                    .filter(covers_offset)
                    .filter(is_node)
                    .or(found);
            });
            found
        };
        std::iter::successors(outermost, find_child).last()
    }
}

fn index_parents(program: &Program<'_>) -> ParentIndex {
    let (mut parents, mut open) = (ParentIndex::default(), Vec::new());
    for event in program.walk() {
        let Event::Enter(node) = event else {
            open.pop();
            continue;
        };
        let (family, index) = node.id.indexes();
        let parents: &mut Vec<_> = &mut parents[family];
        parents.resize(parents.len().max(index + 1), None);
        parents[index] = open.last().copied();
        open.push(node.id);
    }
    parents
}
