//! A parsed source.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Call, Exprs, Node, View, Walk};
use crate::diagnostic::{Describe, Error, Source};
use crate::sexpr::messages::create_missing_child_error;
use crate::sexpr::rules::Rules;
use crate::text::{LineBreaks, Position};

/// A parsed source: a list of expressions.
///
/// Two programs are equal if their trees are, whatever their layout and comments. `{}` prints one
/// on a single line, and `{:#}` indents it to fit 80 columns.
///
/// ```
/// let program = callex::parse("(add 2\n     (subtract 4 2))")?;
/// assert_eq!(program.to_string(), "(add 2 (subtract 4 2))");
/// assert_eq!(program, callex::parse("( add 2(subtract 4 2) )")?);
/// # Ok::<(), callex::Error>(())
/// ```
#[derive(Clone)]
pub struct Program<'a> {
    source: Cow<'a, str>,
    pub(super) nodes: Vec<Node>,
    pub(in crate::sexpr) rules: &'static Rules,
    indexes: OnceLock<Box<Indexes>>,
}

/// What is computed on first use.
#[derive(Clone, Default)]
pub(super) struct Indexes {
    /// The copy of the source that errors and positions share.
    source: OnceLock<Arc<Source>>,
    /// The index of each node's parent.
    pub(super) parents: OnceLock<Vec<u32>>,
    /// The offset of each case directive, and whether it starts the folding.
    pub(super) case_directives: OnceLock<Vec<(usize, bool)>>,
    /// The span of each unclosed call of a partial tree, in the order of their ends.
    pub(super) unclosed_calls: OnceLock<Vec<Range<usize>>>,
}

impl<'a> Program<'a> {
    #[inline]
    pub(in crate::sexpr) fn new(source: &'a str, nodes: Vec<Node>, rules: &'static Rules) -> Self {
        Self { source: Cow::Borrowed(source), nodes, rules, indexes: OnceLock::new() }
    }

    /// The text that was parsed. Every span is a range of its bytes.
    #[inline]
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The top-level expressions.
    pub fn body(&self) -> Exprs<'_> {
        Exprs(View { program: self, nodes: &self.nodes })
    }

    /// The top-level calls to `name`.
    pub fn children<'p>(&'p self, name: &str) -> impl Iterator<Item = Call<'p>> {
        self.body().filter_calls(name)
    }

    /// The first top-level call to `name`.
    pub fn child(&self, name: &str) -> Option<Call<'_>> {
        self.children(name).next()
    }

    /// The first top-level call to `name`.
    ///
    /// # Errors
    /// If there is none. The error points at any call with a similar name.
    pub fn require_child(&self, name: &str) -> Result<Call<'_>, Error> {
        self.child(name).ok_or_else(|| create_missing_child_error(self, None, name))
    }

    /// Every expression in source order, as it is entered and left.
    pub fn walk(&self) -> Walk<'_> {
        Walk::new(self.body())
    }

    /// The same program with its own copy of the source.
    ///
    /// ```
    /// let program = callex::parse(&String::from("(add 1 2)"))?.into_owned();
    /// assert_eq!(program.source(), "(add 1 2)");
    /// # Ok::<(), callex::Error>(())
    /// ```
    pub fn into_owned(mut self) -> Program<'static> {
        self.nodes.shrink_to_fit();
        Program {
            source: Cow::Owned(self.source.into_owned()),
            nodes: self.nodes,
            rules: self.rules,
            indexes: self.indexes,
        }
    }

    /// The line and column at which `span` starts. The first call indexes the source, and each
    /// later one takes constant time, however long the lines are.
    ///
    /// ```
    /// let program = callex::parse("(f\n  \"é\" 2)")?;
    /// let two = program.child("f").and_then(|f| f.param(1)).unwrap();
    /// assert_eq!(program.position(two.span()), callex::Position { line: 2, column: 7 });
    /// # Ok::<(), callex::Error>(())
    /// ```
    pub fn position(&self, span: Range<usize>) -> Position {
        self.shared_source().get_position(span.start)
    }

    /// A problem of your own at `span`. It renders as safely as callex's, whatever the span and the
    /// message hold. [`Error::all`] joins several into one report.
    ///
    /// ```
    /// let program = callex::parse("(ad 1 2)")?;
    /// let call = program.child("ad").unwrap();
    /// let error = program.error(call.name_span(), "unknown function").with_help("did you mean `add`?");
    /// assert_eq!(error.to_string(), "unknown function at line 1, column 2");
    /// # Ok::<(), callex::Error>(())
    /// ```
    pub fn error(&self, span: Range<usize>, message: impl Display) -> Error {
        Error::from_user_text(self.shared_source(), span, &message)
    }

    #[cold]
    pub(in crate::sexpr) fn create_error(&self, error: impl Describe) -> Error {
        Error::from_error(self.shared_source(), error)
    }

    pub(in crate::sexpr) fn set_unclosed_calls(&self, spans: Vec<Range<usize>>) {
        self.indexes().unclosed_calls.get_or_init(|| spans);
    }

    pub(super) fn indexes(&self) -> &Indexes {
        self.indexes.get_or_init(Box::default)
    }

    pub(in crate::sexpr) fn shared_source(&self) -> &Arc<Source> {
        self.indexes().source.get_or_init(|| Source::new(&self.source, LineBreaks::Ascii))
    }
}

impl PartialEq<Program<'_>> for Program<'_> {
    fn eq(&self, other: &Program<'_>) -> bool {
        self.body().eq(other.body())
    }
}

impl Eq for Program<'_> {}
