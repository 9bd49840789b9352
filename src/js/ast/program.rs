//! A parsed script or module.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::ops::{Index, Range};
use std::sync::{Arc, OnceLock};

use super::navigate::ParentIndex;
use super::{Arenas, Expression, Id, List, Node, Statement, Stored};
use crate::diagnostic::{Error, Source};
use crate::js::{SourceType, StringTable};
use crate::text::{LineBreaks, Position};

/// A parsed script or module. Index it with an [`Id`] for a [`Node`], or with a [`List`] for ids.
#[derive(Clone)]
pub struct Program<'a> {
    source: Cow<'a, str>,
    source_type: SourceType,
    strings: StringTable<'a>,
    body: List<Statement>,
    pub(in crate::js) arenas: Arenas,
    shared_source: OnceLock<Arc<Source>>,
    pub(super) parents: OnceLock<ParentIndex>,
}

impl<'a> Program<'a> {
    pub(in crate::js) fn new(
        source: &'a str,
        source_type: SourceType,
        strings: StringTable<'a>,
        body: List<Statement>,
        arenas: Arenas,
    ) -> Self {
        Self {
            source: source.into(),
            source_type,
            strings,
            body,
            arenas,
            shared_source: OnceLock::new(),
            parents: OnceLock::new(),
        }
    }

    /// Returns the text that was parsed.
    #[inline]
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Returns the program with its own copy of the source.
    pub fn into_owned(self) -> Program<'static> {
        let Self { source, source_type, strings, body, arenas, shared_source, parents } = self;
        let (source, strings) = (source.into_owned().into(), strings.into_owned());
        Program { source, source_type, strings, body, arenas, shared_source, parents }
    }

    /// Returns whether it was read as a script or as a module.
    pub fn get_source_type(&self) -> SourceType {
        self.source_type
    }

    /// Returns the top-level statements.
    pub fn body(&self) -> &[Id<Statement>] {
        &self[self.body]
    }

    /// Returns the table that holds every name and string.
    pub fn strings(&self) -> &StringTable<'a> {
        &self.strings
    }

    /// Returns the line and column at which `span` starts. Lines also end at U+2028 and U+2029.
    pub fn position(&self, span: Range<usize>) -> Position {
        self.shared_source().get_position(span.start)
    }

    /// Creates a problem of your own at `span`, as the S-expression program's `error` does.
    pub fn error(&self, span: Range<usize>, message: impl Display) -> Error {
        Error::from_user_text(self.shared_source(), span, &message)
    }

    pub(in crate::js) fn list_regex_starts(&self) -> Vec<u32> {
        let regexes = self
            .arenas
            .expressions
            .nodes
            .iter()
            .filter(|node| matches!(node.value, Expression::Regex));
        regexes.map(|node| node.span().start as u32).collect()
    }

    pub(in crate::js) fn shared_source(&self) -> &Arc<Source> {
        self.shared_source.get_or_init(|| Source::new(&self.source, LineBreaks::Unicode))
    }
}

impl fmt::Debug for Program<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program")
            .field("source_type", &self.source_type)
            .field("body", &self.body())
            .field("arenas", &self.arenas)
            .finish_non_exhaustive()
    }
}

/// # Panics
/// May panic on an id from another program.
impl<T: Stored> Index<Id<T>> for Program<'_> {
    type Output = Node<T>;

    #[inline]
    fn index(&self, id: Id<T>) -> &Node<T> {
        T::arena(&self.arenas).get_node(id)
    }
}

/// # Panics
/// May panic on a list from another program.
impl<T: Stored> Index<List<T>> for Program<'_> {
    type Output = [Id<T>];

    #[inline]
    fn index(&self, list: List<T>) -> &[Id<T>] {
        T::arena(&self.arenas).get_list(list)
    }
}
