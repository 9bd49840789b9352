//! Visiting every expression without recursion.

use std::iter::FusedIterator;
use std::mem::replace;

use super::{Expr, Exprs};

/// A step of a [`Walk`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'p> {
    /// Comes before everything inside the expression.
    Enter(Expr<'p>),
    /// Comes after everything inside the expression.
    Leave(Expr<'p>),
}

/// An iterator that enters and leaves each expression, in source order.
///
/// ```
/// use callex::{Event, Expr};
///
/// let program = callex::parse("(add (quote (skipped)) (neg 2))")?;
/// let (mut walk, mut names) = (program.walk(), Vec::new());
/// while let Some(event) = walk.next() {
///     match event {
///         Event::Enter(Expr::Call(call)) if call.name() == "quote" => walk.skip_subtree(),
///         Event::Leave(Expr::Call(call)) => names.push(call.name()),
///         _ => {}
///     }
/// }
/// assert_eq!(names, ["quote", "neg", "add"]);
/// # Ok::<(), callex::Error>(())
/// ```
#[derive(Clone)]
pub struct Walk<'p> {
    siblings: Exprs<'p>,
    /// Each open call, with the siblings that follow it.
    open: Vec<(Expr<'p>, Exprs<'p>)>,
    step: Step<'p>,
}

/// What the latest event leaves to do.
#[derive(Clone, Copy, Debug)]
enum Step<'p> {
    Advance,
    Descend(Expr<'p>),
    Leave(Expr<'p>),
}

impl<'p> Walk<'p> {
    pub(super) fn new(siblings: Exprs<'p>) -> Self {
        Self { siblings, open: Vec::new(), step: Step::Advance }
    }

    /// After an [`Event::Enter`], makes the next event that expression's [`Event::Leave`]. At any
    /// other time it does nothing.
    pub fn skip_subtree(&mut self) {
        if let Step::Descend(expr) = self.step {
            self.step = Step::Leave(expr);
        }
    }
}

impl<'p> Iterator for Walk<'p> {
    type Item = Event<'p>;

    #[inline]
    fn next(&mut self) -> Option<Event<'p>> {
        match replace(&mut self.step, Step::Advance) {
            Step::Descend(expr @ (Expr::Call(_) | Expr::List(_) | Expr::Prefixed(_))) => {
                self.open.push((expr, replace(&mut self.siblings, expr.iter_children())))
            }
            Step::Descend(expr) | Step::Leave(expr) => return Some(Event::Leave(expr)),
            Step::Advance => {}
        }
        if let Some(expr) = self.siblings.next() {
            self.step = Step::Descend(expr);
            return Some(Event::Enter(expr));
        }
        let (call, siblings) = self.open.pop()?;
        self.siblings = siblings;
        Some(Event::Leave(call))
    }
}

impl FusedIterator for Walk<'_> {}

/// Only the depth. A derived `Debug` would print each open subtree once for each ancestor.
impl std::fmt::Debug for Walk<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Walk").field("depth", &self.open.len()).finish_non_exhaustive()
    }
}
