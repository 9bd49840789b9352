//! The views of nodes that have children.

use std::ops::Range;

use super::{Expr, Exprs, FromNumber, NodeKind, View, Walk};
use crate::diagnostic::Error;
use crate::sexpr::error::{Cause, Fault};
use crate::sexpr::messages::create_missing_child_error;

/// A name and its params, in parens.
///
/// ```
/// let board = callex::Syntax::KiCad.parse(
///     "(board (footprint R1 (at 1.5 -2)) (footprint C1 (at 30 4 90)))",
/// )?;
/// let mut positions = Vec::new();
/// for footprint in board.require_child("board")?.children("footprint") {
///     let at = footprint.require_child("at")?;
///     positions.push((at.number::<f64>(0)?, at.number::<f64>(1)?));
/// }
/// assert_eq!(positions, [(1.5, -2.0), (30.0, 4.0)]);
/// # Ok::<(), callex::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Call<'p>(pub(super) View<'p>);

/// A list that is empty or does not start with an atom.
#[derive(Clone, Copy)]
pub struct List<'p>(pub(super) View<'p>);

/// A prefix and the expression that it applies to.
#[derive(Clone, Copy)]
pub struct Prefixed<'p>(pub(super) View<'p>);

impl<'p> Call<'p> {
    /// Returns the name. In a partial tree it is whatever was written, and empty if it is missing.
    #[inline]
    pub fn name(self) -> &'p str {
        &self.0.program.source()[self.name_span()]
    }

    /// Returns the bytes of the name.
    #[inline]
    pub fn name_span(self) -> Range<usize> {
        match self.0.nodes {
            [call, name, ..] if call.kind == NodeKind::Call => name.span.to_range(),
            _ => {
                let offset = self.0.program.find_end_of_open_paren(self.span().start);
                offset..offset
            }
        }
    }

    /// Returns the expressions after the name.
    #[inline]
    pub fn params(self) -> Exprs<'p> {
        Expr::Call(self).iter_children()
    }

    /// Returns the param at `index`, from 0. It takes `index` steps, so use [`Self::params`] for
    /// all.
    #[inline]
    pub fn param(self, index: usize) -> Option<Expr<'p>> {
        self.params().nth(index)
    }

    /// Converts the param at `index`, as [`Number::to`](super::Number::to) does.
    ///
    /// # Errors
    /// Also if there is no such param, or it is not a number.
    pub fn number<T: FromNumber>(self, index: usize) -> Result<T, Error> {
        let fault = match self.param(index) {
            Some(Expr::Number(number)) => return number.to(),
            Some(other) => Fault::new(
                Cause::NotANumber { callee: self.name_span().into(), index },
                other.span(),
            ),
            None => Fault::new(
                Cause::MissingParam {
                    callee: self.name_span().into(),
                    index,
                    param_count: self.params().count() as u32,
                },
                self.span(),
            ),
        };
        Err(self.0.program.create_error(fault))
    }

    /// Returns the params that are calls to `name`.
    pub fn children(self, name: &str) -> impl Iterator<Item = Call<'p>> {
        self.params().filter_calls(name)
    }

    /// Returns the first param that is a call to `name`.
    #[inline]
    pub fn child(self, name: &str) -> Option<Call<'p>> {
        self.children(name).next()
    }

    /// Returns the first param that is a call to `name`.
    ///
    /// # Errors
    /// If there is none. The error points at this call, and at any child with a similar name.
    pub fn require_child(self, name: &str) -> Result<Call<'p>, Error> {
        self.child(name).ok_or_else(|| create_missing_child_error(self.0.program, Some(self), name))
    }

    /// Returns an iterator that enters and leaves this call and all inside it.
    pub fn walk(self) -> Walk<'p> {
        Expr::Call(self).walk()
    }

    /// Returns the expression that contains this call, as [`Expr::find_parent`] does.
    pub fn find_parent(self) -> Option<Expr<'p>> {
        Expr::Call(self).find_parent()
    }

    /// Returns the name and the params.
    pub(crate) fn iter_elements(self) -> Exprs<'p> {
        self.0.skip_nodes(1)
    }

    /// Returns the last param, or else the name. It climbs from the last node, so that the time
    /// does not depend on the number of params.
    pub(crate) fn find_last_element(self) -> Expr<'p> {
        const MAX_SCANNED_NODES: usize = 64;
        if self.0.nodes.len() <= MAX_SCANNED_NODES {
            return self.0.skip_nodes(1).last().unwrap_or(self.into());
        }
        let last_node = self.0.skip_nodes(self.0.nodes.len() - 1).0.to_expr();
        let ancestors = std::iter::successors(Some(last_node), |expr| expr.find_parent());
        ancestors
            .take_while(|expr| expr.span().start > self.span().start)
            .last()
            .unwrap_or(last_node)
    }

    /// Returns the name as an atom, unless it is missing.
    pub(crate) fn callee(self) -> Option<Expr<'p>> {
        self.0.skip_nodes(1).next().filter(|_| self.0.nodes[0].kind == NodeKind::Call)
    }
}

impl<'p> List<'p> {
    /// Returns the expressions between the parens.
    pub fn elements(self) -> Exprs<'p> {
        self.0.skip_nodes(1)
    }
}

impl<'p> Prefixed<'p> {
    /// Returns the prefix, such as `'` or `#u8`.
    pub fn prefix(self) -> &'p str {
        let (program, start) = (self.0.program, self.span().start);
        (program.rules.lex_raw_token)(program.source(), start)
            .map_or("", |token| &program.source()[token.span()])
    }

    /// Returns the expression after the prefix.
    pub fn argument(self) -> Expr<'p> {
        self.0.skip_nodes(1).0.to_expr()
    }
}
