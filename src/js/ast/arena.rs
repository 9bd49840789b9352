//! How nodes and lists of them are stored: an arena for each family, with one pool for its lists.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::Range;

use super::{Clause, Declarator, Expression, Statement};
use crate::text::TextRange;

/// Offsets need 31 bits, which leaves this one for a flag.
const PARENTHESIZED_BIT: u32 = 1 << 31;

/// The low two bits of a [`List`] are its length up to this, and the rest is its offset in the
/// pool.
const LONG_LIST: usize = 3;

/// A value with its location in the source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node<T> {
    /// What it is.
    pub value: T,
    start: u32,
    end: u32,
}

impl<T> Node<T> {
    #[inline(always)]
    pub(in crate::js) fn new(value: T, span: TextRange) -> Self {
        Self { value, start: span.start, end: span.end }
    }

    /// Returns the bytes of the source that it covers, without any parens around it.
    #[inline]
    pub fn span(&self) -> Range<usize> {
        (self.start & !PARENTHESIZED_BIT) as usize..self.end as usize
    }

    /// Returns whether it is an expression in parens of its own.
    #[inline]
    pub fn is_parenthesized(&self) -> bool {
        self.start & PARENTHESIZED_BIT != 0
    }

    pub(in crate::js) fn mark_parenthesized(&mut self) {
        self.start |= PARENTHESIZED_BIT;
    }
}

/// The key of a node in its [`Program`](super::Program).
pub struct Id<T>(NonZeroU32, PhantomData<fn() -> T>);

/// The key of a list of nodes. Indexing its [`Program`](super::Program) gives a slice of [`Id`]s.
pub struct List<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    #[inline(always)]
    fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32), PhantomData)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl<T> List<T> {
    pub(in crate::js) const EMPTY: Self = Self(0, PhantomData);
}

/// A derive would require each trait of `T` too.
macro_rules! implement_key {
    ($($key:ident)*) => {$(
        impl<T> Clone for $key<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $key<T> {}

        impl<T> PartialEq for $key<T> {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl<T> Eq for $key<T> {}

        impl<T> Hash for $key<T> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.0.hash(state);
            }
        }

        impl<T> fmt::Debug for $key<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($key), self.0)
            }
        }
    )*};
}

implement_key!(Id List);

#[derive(Clone, Debug)]
pub struct Arena<T> {
    pub(in crate::js) nodes: Vec<Node<T>>,
    /// The elements of each list. A list of `LONG_LIST` or more is preceded by its length, as an
    /// index.
    pool: Vec<Id<T>>,
    /// The elements of the lists that are being parsed.
    pending: Vec<Id<T>>,
    /// A source has at most about one node of a family for each byte.
    source_length: usize,
}

impl<T> Arena<T> {
    fn new(source_length: usize, bytes_per_node: usize) -> Self {
        let capacity = (source_length / bytes_per_node).min(1 << 13);
        let pool = Vec::with_capacity(capacity / 2);
        Self { nodes: Vec::with_capacity(capacity), pool, pending: Vec::new(), source_length }
    }

    #[inline(always)]
    pub(in crate::js) fn push_node(&mut self, node: Node<T>) -> Id<T> {
        let id = Id::from_index(self.nodes.len());
        if self.nodes.len() == self.nodes.capacity() {
            self.grow_nodes(node.end);
        }
        self.nodes.push(node);
        id
    }

    /// Extrapolates from the nodes up to `offset`, which copies and wastes less than doubling does.
    #[cold]
    #[inline(never)]
    fn grow_nodes(&mut self, offset: u32) {
        let (count, remaining_bytes) =
            (self.nodes.len(), self.source_length.saturating_sub(offset as usize));
        let estimate =
            (count as f64 * 1.1 * remaining_bytes as f64 / f64::from(offset.max(1))) as usize;
        self.nodes
            .reserve_exact(estimate.min(remaining_bytes).min(16 * count).max(count / 64) + 32);
    }

    #[inline(always)]
    pub(in crate::js) fn get_node(&self, id: Id<T>) -> &Node<T> {
        &self.nodes[id.index()]
    }

    #[inline(always)]
    pub(in crate::js) fn get_node_mut(&mut self, id: Id<T>) -> &mut Node<T> {
        &mut self.nodes[id.index()]
    }

    /// Returns the mark to pass to [`Self::finish_list`].
    #[inline(always)]
    pub(in crate::js) fn start_list(&self) -> usize {
        self.pending.len()
    }

    #[inline(always)]
    pub(in crate::js) fn push_element(&mut self, id: Id<T>) {
        reserve_bounded(&mut self.pending, 1, self.source_length);
        self.pending.push(id);
    }

    #[inline]
    pub(in crate::js) fn finish_list(&mut self, mark: usize) -> List<T> {
        let elements = &self.pending[mark..];
        let list = List((self.pool.len() << 2 | elements.len().min(LONG_LIST)) as u32, PhantomData);
        if elements.is_empty() {
            return List::EMPTY;
        }
        reserve_bounded(&mut self.pool, elements.len() + 1, self.source_length / 2);
        if elements.len() >= LONG_LIST {
            self.pool.push(Id::from_index(elements.len()));
        }
        elements.iter().for_each(|&id| self.pool.push(id));
        self.pending.truncate(mark);
        list
    }

    #[inline]
    pub(in crate::js) fn get_list(&self, list: List<T>) -> &[Id<T>] {
        match (list.0 as usize >> 2, list.0 as usize & LONG_LIST) {
            (start, LONG_LIST) => &self.pool[start + 1..][..self.pool[start].index()],
            (start, length) => &self.pool[start..][..length],
        }
    }
}

/// Doubles the capacity, but not far beyond `limit`, which keeps memory within its bound.
#[inline(always)]
fn reserve_bounded<T>(items: &mut Vec<T>, count: usize, limit: usize) {
    #[cold]
    #[inline(never)]
    fn grow<T>(items: &mut Vec<T>, count: usize, limit: usize) {
        items.reserve_exact(
            items.len().min(limit.saturating_sub(items.len())).max(items.len() / 16).max(count)
                + 16,
        );
    }
    if items.capacity() - items.len() < count {
        grow(items, count, limit);
    }
}

/// A family of nodes. It is public only so that `Program` can be indexed by any [`Id`].
pub trait Stored: Copy {
    fn arena(arenas: &Arenas) -> &Arena<Self>;
    fn arena_mut(arenas: &mut Arenas) -> &mut Arena<Self>;
}

macro_rules! define_arenas {
    ($($field:ident: $family:ident, one for $bytes:literal bytes;)*) => {
        #[derive(Clone, Debug)]
        pub struct Arenas {
            $(pub(in crate::js) $field: Arena<$family>,)*
        }

        impl Arenas {
            pub(in crate::js) fn for_source(source_length: usize) -> Self {
                Self { $($field: Arena::new(source_length, $bytes),)* }
            }
        }

        $(impl Stored for $family {
            #[inline(always)]
            fn arena(arenas: &Arenas) -> &Arena<Self> {
                &arenas.$field
            }

            #[inline(always)]
            fn arena_mut(arenas: &mut Arenas) -> &mut Arena<Self> {
                &mut arenas.$field
            }
        })*
    };
}

define_arenas! {
    expressions: Expression, one for 12 bytes;
    statements: Statement, one for 64 bytes;
    declarators: Declarator, one for 256 bytes;
    clauses: Clause, one for 1024 bytes;
}

const _: () = assert!(size_of::<Node<Expression>>() == 24 && size_of::<Node<Statement>>() <= 28);
