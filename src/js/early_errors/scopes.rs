//! Finds redeclarations in constant time for each name.
//!
//! Names are interned, so the innermost declaration of one is an index by its id. Each declaration
//! links to the one that it shadows, which is restored when its scope ends.

use crate::js::error::{Cause, SyntaxError};
use crate::js::{Identifier, SourceType, StringId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::js) enum BindingKind {
    Var,
    Parameter,
    Lexical,
    Function,
    /// A plain function in sloppy code, which a block may repeat (Annex B).
    SloppyFunction,
    /// A `var` may repeat it (Annex B).
    CatchIdentifier,
    CatchPattern,
}

impl BindingKind {
    /// Returns whether a declaration in a scope of the kind `scope` belongs to its function.
    #[inline]
    pub(in crate::js) fn is_hoisted_from(self, scope: ScopeKind) -> bool {
        match self {
            Self::Var | Self::Parameter => true,
            Self::Function | Self::SloppyFunction => {
                scope.holds_variables() && scope != ScopeKind::Module
            }
            _ => false,
        }
    }
}

/// What creates a scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScopeKind {
    /// The top level of a script.
    Script,
    /// The top level of a module.
    Module,
    /// A function, a field's initializer, a static block or the top level of CommonJS.
    Function,
    /// The body of a function whose parameters have defaults or patterns, which cannot see it.
    FunctionBody,
    /// The name of a function or a class expression.
    ExpressionName,
    /// A block, the head of a loop, a `catch` clause or the body of `with`.
    Block,
    /// The cases of a `switch`.
    Switch,
}

impl ScopeKind {
    pub(in crate::js) fn from_source_type(source_type: SourceType) -> Self {
        match source_type {
            SourceType::Script => Self::Script,
            SourceType::Module => Self::Module,
            SourceType::CommonJs => Self::Function,
        }
    }

    /// Returns whether a `var` stops at it.
    pub(in crate::js) fn holds_variables(self) -> bool {
        matches!(self, Self::Script | Self::Module | Self::Function | Self::FunctionBody)
    }
}

#[derive(Clone, Copy)]
struct Scope {
    kind: ScopeKind,
    start: u32,
    /// The number of lexical declarations outside it.
    lexical_base: u32,
    /// The numbers of lexical and hoisted declarations outside its function.
    function_bases: [u32; 2],
}

#[derive(Clone, Copy)]
struct Binding {
    name: Identifier,
    kind: BindingKind,
    /// The position of the declaration that it shadows.
    shadowed: u32,
}

/// A stack of declarations. Positions count from 1, and 0 is none.
#[derive(Default)]
struct Bindings {
    stack: Vec<Binding>,
    innermost: Vec<u32>,
}

impl Bindings {
    #[inline]
    fn get_position(&self, name: StringId) -> u32 {
        self.innermost.get(name.0 as usize).copied().unwrap_or(0)
    }

    /// Returns the declaration at `position`, if that is above `base`.
    #[inline]
    fn get_binding(&mut self, position: u32, base: u32) -> Option<&mut Binding> {
        (position > base).then(|| &mut self.stack[position as usize - 1])
    }

    #[inline]
    fn push_binding(&mut self, name: Identifier, kind: BindingKind) {
        let index = name.value.0 as usize;
        if index >= self.innermost.len() {
            self.innermost.resize(index + index / 2 + 64, 0);
        }
        self.stack.push(Binding { name, kind, shadowed: self.innermost[index] });
        self.innermost[index] = self.stack.len() as u32;
    }

    #[inline]
    fn truncate_to(&mut self, length: u32) {
        while self.stack.len() > length as usize
            && let Some(binding) = self.stack.pop()
        {
            self.innermost[binding.name.value.0 as usize] = binding.shadowed;
        }
    }
}

pub(in crate::js) struct Scopes {
    current: Scope,
    outer: Vec<Scope>,
    lexical: Bindings,
    /// One entry for each name that a function hoists, at its latest declaration.
    hoisted: Bindings,
    /// The first repeated parameter of each function whose parameters are being read, with its
    /// depth.
    duplicate_parameters: Vec<(usize, SyntaxError)>,
}

impl Scopes {
    pub(in crate::js) fn new(source_type: SourceType) -> Self {
        let kind = ScopeKind::from_source_type(source_type);
        let current = Scope { kind, start: 0, lexical_base: 0, function_bases: [0; 2] };
        Self {
            current,
            outer: Vec::new(),
            lexical: Bindings::default(),
            hoisted: Bindings::default(),
            duplicate_parameters: Vec::new(),
        }
    }

    #[inline]
    pub(in crate::js) fn enter_scope(&mut self, kind: ScopeKind, start: u32) {
        let lexical_base = self.lexical.stack.len() as u32;
        self.outer.push(self.current);
        self.current = match kind {
            // Parameters precede `start` in an arrow function, and every hoisted name is in this
            // scope.
            ScopeKind::Function => Scope {
                kind,
                start: 0,
                lexical_base,
                function_bases: [lexical_base, self.hoisted.stack.len() as u32],
            },
            _ => Scope { kind, start, lexical_base, ..self.current },
        };
    }

    #[inline]
    pub(in crate::js) fn exit_scope(&mut self) {
        self.lexical.truncate_to(self.current.lexical_base);
        if self.current.kind == ScopeKind::Function {
            self.hoisted.truncate_to(self.current.function_bases[1]);
            self.take_duplicate_parameter();
        }
        self.current = self.outer.pop().unwrap_or(self.current);
    }

    pub(in crate::js) fn allows_using(&self) -> bool {
        !matches!(self.current.kind, ScopeKind::Script | ScopeKind::Switch)
    }

    pub(in crate::js) fn is_declared(&self, name: StringId) -> bool {
        self.lexical.get_position(name) + self.hoisted.get_position(name) > 0
    }

    /// Returns a repetition among the current function's parameters, which only some functions
    /// forbid.
    pub(in crate::js) fn take_duplicate_parameter(&mut self) -> Option<SyntaxError> {
        self.duplicate_parameters
            .pop_if(|(depth, _)| *depth == self.outer.len())
            .map(|(_, error)| error)
    }

    pub(in crate::js) fn declare_name(
        &mut self,
        name: Identifier,
        kind: BindingKind,
    ) -> Result<(), SyntaxError> {
        let Scope {
            kind: scope_kind,
            start,
            lexical_base,
            function_bases: [function_base, hoisted_base],
        } = self.current;
        let create_error = |cause, first: Identifier| {
            SyntaxError::new(cause, name.span()).with_related(first.span())
        };
        let is_hoisted = kind.is_hoisted_from(scope_kind);
        let mut position = self.lexical.get_position(name.value);
        while let Some(&mut earlier) = self
            .lexical
            .get_binding(position, if is_hoisted { function_base } else { lexical_base })
        {
            match (earlier.kind, kind) {
                (BindingKind::CatchIdentifier, BindingKind::Var) => position = earlier.shadowed,
                (BindingKind::SloppyFunction, BindingKind::SloppyFunction) => return Ok(()),
                _ => return Err(create_error(Cause::Redeclaration, earlier.name)),
            }
        }
        match self.hoisted.get_binding(self.hoisted.get_position(name.value), hoisted_base) {
            Some(earlier) if kind == BindingKind::Parameter => {
                let error = create_error(Cause::DuplicateParameter, earlier.name);
                let first = self.take_duplicate_parameter().unwrap_or(error);
                self.duplicate_parameters.push((self.outer.len(), first));
            }
            Some(earlier) if is_hoisted => earlier.name = name,
            Some(earlier) if earlier.name.span().start >= start as usize => {
                return Err(create_error(Cause::Redeclaration, earlier.name));
            }
            _ if is_hoisted => self.hoisted.push_binding(name, kind),
            _ => self.lexical.push_binding(name, kind),
        }
        Ok(())
    }
}
