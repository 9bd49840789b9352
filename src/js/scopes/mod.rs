//! Scopes, bindings and references, which are computed on demand. The main type is [`Scopes`].

mod collect;
mod resolve;

use std::collections::HashMap;
use std::fmt;

use super::{Expression, Id, NodeRef, Program, ScopeKind, Statement, StringId};

/// The index of nothing.
const NONE: u32 = u32::MAX;

/// What declares a binding. If several do, it is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BindingKind {
    /// `var`
    Var,
    /// `let`
    Let,
    /// `const` or `using`
    Const,
    /// A function declaration.
    Function,
    /// A class declaration.
    Class,
    /// A function's parameter.
    Parameter,
    /// The parameter of `catch`.
    CatchParameter,
    /// An `import`.
    Import,
    /// The name of a function or a class expression, which is visible only inside it.
    ExpressionName,
    /// A function's implicit `arguments`, which has no declaration.
    Arguments,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Declaration(BindingKind),
    /// The name of a plain function declaration in sloppy code.
    SloppyFunction,
    Read,
    Write,
    ReadWrite,
}

impl Role {
    #[inline]
    fn declared_kind(self) -> Option<BindingKind> {
        match self {
            Self::Declaration(kind) => Some(kind),
            Self::SloppyFunction => Some(BindingKind::Function),
            _ => None,
        }
    }
}

/// An identifier that declares a name or refers to one.
#[derive(Clone, Copy)]
struct Occurrence {
    id: Id<Expression>,
    name: u32,
    scope: u32,
    binding: u32,
    /// The next occurrence of its binding.
    next: u32,
    role: Role,
}

#[derive(Clone, Copy)]
struct ScopeData {
    kind: ScopeKind,
    parent: u32,
    /// The innermost scope that holds a `var`, and the innermost that has `arguments`.
    variable_scope: u32,
    arguments_scope: u32,
    first_occurrence: u32,
    is_dynamic: bool,
}

#[derive(Clone, Copy)]
struct BindingData {
    name: u32,
    kind: BindingKind,
    scope: u32,
    first_occurrence: u32,
}

/// The scopes of a program, with every binding and reference.
///
/// ```
/// let program = callex::js::parse("let a = 1; function f(a) { return a + b }")?;
/// let scopes = program.resolve_scopes();
/// let kinds: Vec<_> = scopes.iter_references().map(|name| name.binding().map(|it| it.kind())).collect();
/// assert_eq!(kinds, [Some(callex::js::BindingKind::Parameter), None]);
/// # Ok::<(), callex::Error>(())
/// ```
pub struct Scopes<'p> {
    pub(in crate::js) program: &'p Program<'p>,
    scopes: Vec<ScopeData>,
    occurrences: Vec<Occurrence>,
    bindings: Vec<BindingData>,
    hidden_declarations: Vec<(u32, u32)>,
}

macro_rules! define_views {
    ($($(#[$doc:meta])* $view:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $view<'s> {
            pub(in crate::js) scopes: &'s Scopes<'s>,
            index: u32,
        }

        impl PartialEq for $view<'_> {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::addr_eq(self.scopes, other.scopes) && self.index == other.index
            }
        }

        impl Eq for $view<'_> {}

        impl fmt::Debug for $view<'_> {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(formatter, "{}({})", stringify!($view), self.index)
            }
        }
    )*};
}

define_views! {
    /// A region in which names are declared.
    Scope
    /// A variable, with all of its declarations.
    Binding
    /// An identifier that reads or writes a variable. One that declares it is not a reference.
    Reference
}

impl Program<'_> {
    /// Finds the scopes, and the binding of each identifier, in linear time.
    pub fn resolve_scopes(&self) -> Scopes<'_> {
        Scopes::with_new_names(self, &HashMap::new())
    }
}

impl<'p> Scopes<'p> {
    /// Resolves `program` as if each identifier in `new_names` had that name.
    pub(in crate::js) fn with_new_names(
        program: &'p Program<'p>,
        new_names: &HashMap<Id<Expression>, &str>,
    ) -> Self {
        let (scopes, mut occurrences) = collect::collect_names(program);
        let names = || program.strings().iter().map(|(id, literal)| (literal.as_str(), id.0));
        let name_count = names().len();
        if !new_names.is_empty() {
            let mut ids: HashMap<_, _> = names().collect();
            for occurrence in &mut occurrences {
                let unused_id = (name_count + ids.len()) as u32;
                if let Some(&name) = new_names.get(&occurrence.id) {
                    occurrence.name = *ids.entry(Some(name)).or_insert(unused_id);
                }
            }
        }
        let arguments = names().find(|name| name.0 == Some("arguments")).map(|name| name.1);
        let id_count =
            if new_names.is_empty() { name_count } else { 2 * name_count + new_names.len() };
        let resolve::Resolution { bindings, hidden_declarations } =
            resolve::resolve_names(&scopes, &mut occurrences, id_count, arguments);
        Self { program, scopes, occurrences, bindings, hidden_declarations }
    }

    /// Returns the first identifier that has another binding in `other`, a resolution of the same
    /// tree.
    pub(in crate::js) fn find_difference(&self, other: &Self) -> Option<Id<Expression>> {
        let get_identity = |scopes: &Self, binding: u32| {
            scopes.bindings.get(binding as usize).map(|data| (data.scope, data.first_occurrence))
        };
        let mut pairs = self.occurrences.iter().zip(&other.occurrences);
        let rebound = pairs
            .find(|(old, new)| get_identity(self, old.binding) != get_identity(other, new.binding));
        let [old, new] = [self, other].map(|scopes| {
            scopes
                .hidden_declarations
                .iter()
                .map(|hidden| hidden.0)
                .collect::<std::collections::BTreeSet<_>>()
        });
        let hidden = old
            .symmetric_difference(&new)
            .next()
            .map(|&position| &self.occurrences[position as usize]);
        rebound.map(|pair| pair.0).or(hidden).map(|occurrence| occurrence.id)
    }

    /// Returns the scopes in source order, the top level first.
    pub fn iter_scopes(&self) -> impl ExactSizeIterator<Item = Scope<'_>> {
        (0..self.scopes.len() as u32).map(|index| Scope { scopes: self, index })
    }

    /// Returns the bindings, in the order of their scopes.
    pub fn iter_bindings(&self) -> impl ExactSizeIterator<Item = Binding<'_>> {
        (0..self.bindings.len() as u32).map(|index| Binding { scopes: self, index })
    }

    /// Returns the references in source order.
    pub fn iter_references(&self) -> impl Iterator<Item = Reference<'_>> {
        self.filter_references(0..self.occurrences.len() as u32)
    }

    /// Returns the binding that the identifier at `offset` declares or refers to.
    pub fn find_binding_at(&self, offset: usize) -> Option<Binding<'_>> {
        let get_span = |occurrence: &Occurrence| self.program[occurrence.id].span();
        let index =
            self.occurrences.partition_point(|occurrence| get_span(occurrence).end <= offset);
        self.get_binding(
            self.occurrences
                .get(index)
                .filter(|occurrence| get_span(occurrence).start <= offset)?
                .binding,
        )
    }

    fn get_binding(&self, index: u32) -> Option<Binding<'_>> {
        (index != NONE).then_some(Binding { scopes: self, index })
    }

    fn filter_references(
        &self,
        indexes: impl Iterator<Item = u32>,
    ) -> impl Iterator<Item = Reference<'_>> {
        let references = indexes.map(|index| Reference { scopes: self, index });
        references.filter(|reference| reference.data().role.declared_kind().is_none())
    }
}

impl fmt::Debug for Scopes<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_list()
            .entries(self.iter_bindings().map(|binding| (binding.name(), binding.kind())))
            .finish()
    }
}

impl<'s> Scope<'s> {
    fn data(self) -> ScopeData {
        self.scopes.scopes[self.index as usize]
    }

    /// Returns what creates it.
    pub fn kind(self) -> ScopeKind {
        self.data().kind
    }

    /// Returns the enclosing scope, or `None` for the top level.
    pub fn find_parent(self) -> Option<Self> {
        (self.data().parent != NONE).then_some(Self { index: self.data().parent, ..self })
    }

    /// Returns whether it contains `with` or a direct `eval`, so that its names matter at run time.
    pub fn is_dynamic(self) -> bool {
        self.data().is_dynamic
    }

    /// Returns its own bindings.
    pub fn iter_bindings(self) -> impl Iterator<Item = Binding<'s>> {
        let count_before =
            |index| self.scopes.bindings.partition_point(|binding| binding.scope < index) as u32;
        (count_before(self.index)..count_before(self.index + 1))
            .map(move |index| Binding { scopes: self.scopes, index })
    }
}

impl<'s> Binding<'s> {
    fn data(self) -> BindingData {
        self.scopes.bindings[self.index as usize]
    }

    fn iter_indexes(self) -> impl Iterator<Item = u32> {
        let filter_index = |index: u32| (index != NONE).then_some(index);
        std::iter::successors(filter_index(self.data().first_occurrence), move |&index| {
            filter_index(self.scopes.occurrences[index as usize].next)
        })
    }

    /// Returns its decoded name.
    pub fn name(self) -> &'s str {
        self.scopes.program.strings()[StringId(self.data().name)].as_str().unwrap_or_default()
    }

    /// Returns what declares it.
    pub fn kind(self) -> BindingKind {
        self.data().kind
    }

    /// Returns the scope that holds it, after hoisting.
    pub fn scope(self) -> Scope<'s> {
        Scope { scopes: self.scopes, index: self.data().scope }
    }

    /// Returns the identifiers that declare it, in source order.
    pub fn iter_declarations(self) -> impl Iterator<Item = NodeRef<'s>> {
        let occurrences =
            self.iter_indexes().map(move |index| self.scopes.occurrences[index as usize]);
        let declarations =
            occurrences.filter(|occurrence| occurrence.role.declared_kind().is_some());
        declarations.map(move |occurrence| self.scopes.program.get_node(occurrence.id))
    }

    /// Returns its references in source order.
    pub fn iter_references(self) -> impl Iterator<Item = Reference<'s>> {
        self.scopes.filter_references(self.iter_indexes())
    }

    /// Returns whether an `export` before its declaration makes it public.
    pub fn is_exported(self) -> bool {
        self.scope().kind() == ScopeKind::Module
            && self.iter_declarations().any(|name| {
                let statement = name.iter_ancestors().find(|node| node.as_statement().is_some());
                matches!(
                    statement.and_then(NodeRef::find_parent).and_then(NodeRef::as_statement),
                    Some(Statement::ExportDeclaration(_) | Statement::ExportDefault(_))
                )
            })
    }
}

impl<'s> Reference<'s> {
    fn data(self) -> Occurrence {
        self.scopes.occurrences[self.index as usize]
    }

    /// Returns its identifier.
    pub fn node(self) -> NodeRef<'s> {
        self.scopes.program.get_node(self.data().id)
    }

    /// Returns its binding, or `None` for a global that the program does not declare.
    pub fn binding(self) -> Option<Binding<'s>> {
        self.scopes.get_binding(self.data().binding)
    }

    /// Returns the scope in which it occurs.
    pub fn scope(self) -> Scope<'s> {
        Scope { scopes: self.scopes, index: self.data().scope }
    }

    /// Returns whether it reads the variable, as `a` and `a += 1` do.
    pub fn is_read(self) -> bool {
        self.data().role != Role::Write
    }

    /// Returns whether it assigns the variable, as `a = 1` and `a++` do.
    pub fn is_write(self) -> bool {
        self.data().role != Role::Read
    }
}
