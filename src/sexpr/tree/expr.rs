//! [`Expr`], a `Copy` view of any node, and [`Exprs`], an iterator over siblings.

use std::borrow::Cow;
use std::iter::FusedIterator;
use std::ops::Range;

use super::{Bytes, Call, Identifier, List, Node, NodeKind, Number, Prefixed, Program, Str, Walk};

/// One expression of a [`Program`]. Equality ignores layout, and `{}` prints it as source.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expr<'p> {
    /// `(add 2 3)`: a list that starts with an atom.
    Call(Call<'p>),
    /// `42`
    Number(Number<'p>),
    /// `"hello"`
    String(Str<'p>),
    /// `F.Cu`. The classic syntax has these only in partial trees.
    Identifier(Identifier<'p>),
    /// `()` or `((x 1))`: a list that does not start with an atom.
    List(List<'p>),
    /// `'x` or `#(1 2)`
    Prefixed(Prefixed<'p>),
    /// A string whose decoded bytes are not UTF-8.
    Bytes(Bytes<'p>),
}

/// A subtree, or a sequence of sibling subtrees.
#[derive(Clone, Copy)]
pub(super) struct View<'p> {
    pub(super) program: &'p Program<'p>,
    pub(super) nodes: &'p [Node],
}

impl<'p> View<'p> {
    #[inline]
    pub(super) fn span(self) -> Range<usize> {
        self.nodes[0].span.to_range()
    }

    #[inline]
    pub(super) fn raw(self) -> &'p str {
        &self.program.source()[self.span()]
    }

    /// Returns the subtrees after the first `node_count` nodes.
    #[inline]
    pub(super) fn skip_nodes(self, node_count: usize) -> Exprs<'p> {
        Exprs(Self { nodes: &self.nodes[node_count..], ..self })
    }

    #[inline]
    pub(super) fn to_expr(self) -> Expr<'p> {
        match self.nodes[0].kind {
            NodeKind::Call | NodeKind::NamelessCall => Expr::Call(Call(self)),
            NodeKind::List => Expr::List(List(self)),
            NodeKind::Prefixed => Expr::Prefixed(Prefixed(self)),
            NodeKind::Name => Expr::Identifier(Identifier(self)),
            NodeKind::Number => Expr::Number(Number(self)),
            NodeKind::String => Expr::String(Str(self)),
            NodeKind::Bytes => Expr::Bytes(Bytes(self)),
        }
    }
}

impl<'p> Expr<'p> {
    /// Returns the bytes of the source that it covers, with its parens or quotes.
    #[inline]
    pub fn span(self) -> Range<usize> {
        self.view().span()
    }

    /// Returns the decoded text of an atom or a string, so that `F.Cu`, `"F.Cu"` and `|F.Cu|` read
    /// alike, and a timestamp such as `598E1232` reads as text although it is a number.
    #[inline]
    pub fn text(self) -> Option<Cow<'p, str>> {
        match self {
            Self::String(string) => Some(string.value()),
            Self::Number(number) => Some(number.text().into()),
            Self::Identifier(identifier) => Some(self.program().decode_name(identifier.span())),
            _ => None,
        }
    }

    /// Returns the call, if this is one.
    #[inline]
    pub fn as_call(self) -> Option<Call<'p>> {
        if let Self::Call(call) = self { Some(call) } else { None }
    }

    /// Returns an iterator that enters and leaves this expression and all inside it.
    pub fn walk(self) -> Walk<'p> {
        Walk::new(Exprs(self.view()))
    }

    /// Returns a call's params, a list's elements or a prefix's argument. A leaf has none.
    #[inline]
    pub fn iter_children(self) -> Exprs<'p> {
        let view = self.view();
        view.skip_nodes(if view.nodes[0].kind == NodeKind::Call { 2 } else { 1 })
    }

    #[inline]
    pub(crate) fn program(self) -> &'p Program<'p> {
        self.view().program
    }

    /// Returns the source text of this expression.
    #[inline]
    pub fn raw(self) -> &'p str {
        self.view().raw()
    }

    #[inline]
    pub(super) fn view(self) -> View<'p> {
        let (Self::Call(Call(view))
        | Self::Number(Number(view))
        | Self::String(Str(view))
        | Self::Identifier(Identifier(view))
        | Self::List(List(view))
        | Self::Prefixed(Prefixed(view))
        | Self::Bytes(Bytes(view))) = self;
        view
    }
}

/// Implements `span`, conversion to [`Expr`], and equality by `$key` for each view.
macro_rules! implement_view {
    ($($view:ident as $variant:ident, |$left:ident, $right:ident| $is_equal:expr;)*) => {$(
        impl $view<'_> {
            /// Returns the bytes of the source that it covers, with any parens or quotes.
            #[inline]
            pub fn span(self) -> Range<usize> {
                self.0.span()
            }
        }

        impl<'p> From<$view<'p>> for Expr<'p> {
            fn from(view: $view<'p>) -> Self {
                Self::$variant(view)
            }
        }

        impl PartialEq for $view<'_> {
            fn eq(&self, $right: &Self) -> bool {
                let $left = self;
                $is_equal
            }
        }

        impl Eq for $view<'_> {}
    )*};
}

implement_view! {
    Call as Call, |a, b| a.name() == b.name() && a.params().eq(b.params());
    List as List, |a, b| a.elements().eq(b.elements());
    Prefixed as Prefixed, |a, b| a.prefix() == b.prefix() && a.argument() == b.argument();
    Number as Number, |a, b| a.text() == b.text();
    Str as String, |a, b| a.value() == b.value();
    Bytes as Bytes, |a, b| a.value() == b.value();
    Identifier as Identifier, |a, b| a.name() == b.name();
}

/// An iterator over a program's body, a call's params or a list's elements.
#[derive(Clone)]
pub struct Exprs<'p>(pub(super) View<'p>);

impl<'p> Exprs<'p> {
    pub(super) fn filter_calls(self, name: &str) -> impl Iterator<Item = Call<'p>> {
        self.filter_map(Expr::as_call).filter(move |call| call.has_name(name))
    }
}

impl<'p> Iterator for Exprs<'p> {
    type Item = Expr<'p>;

    #[inline]
    fn next(&mut self) -> Option<Expr<'p>> {
        let subtree_len = self.0.nodes.first()?.subtree_len as usize;
        Some(View { nodes: self.0.nodes.split_off(..subtree_len)?, ..self.0 }.to_expr())
    }
}

impl FusedIterator for Exprs<'_> {}
