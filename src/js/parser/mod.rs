//! The grammar: a file for each family of productions.
//!
//! A production is a method of [`Cursor`], which is nom's input. Statements, declarations, classes
//! and modules are composed of `combinators`. Expressions are recursive descent, and use those only
//! for brackets and lists.
//!
//! Nothing backtracks over a token: a `match` on the current one selects a production, and what
//! could be an expression or a pattern is read as an expression and converted. A syntax error is
//! `Err::Failure`. An early error is recorded, and parsing continues.

mod class;
mod combinators;
mod cursor;
mod declaration;
mod expression;
mod flags;
mod function;
mod iteration;
mod member;
mod module;
mod object;
mod pattern;
mod primary;
mod statement;
mod synchronize;

use cursor::{Cursor, Parsed, State};
pub use cursor::{MAX_NESTING, Tracer};
pub(super) use expression::get_precedence;
use flags::GrammarFlags;

use super::error::SyntaxError;
use super::{Expression, List, Program, SourceType};
use crate::diagnostic::{ErrorList, Storage};

/// What the parser does at a syntax error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ErrorHandling {
    /// Continues at the next statement after this many errors, and stops at the next.
    StopAfter(usize),
    /// Always continues at the next statement.
    Recover(Storage),
}

pub(super) struct Outcome<'a> {
    /// It lacks each malformed statement, and is empty if the parser has stopped.
    pub(super) program: Program<'a>,
    pub(super) syntax_errors: ErrorList<SyntaxError>,
    pub(super) early_errors: ErrorList<SyntaxError>,
    pub(super) has_module_declaration: bool,
}

impl Outcome<'_> {
    pub(super) fn is_valid(&self) -> bool {
        self.syntax_errors.count_errors() + self.early_errors.count_errors() == 0
    }

    /// Returns whether more input could make the source valid.
    pub(super) fn is_incomplete(&self) -> bool {
        let first = self.syntax_errors.errors.first();
        self.early_errors.count_errors() == 0
            && first.is_some_and(|error| error.is_unexpected_eof(self.program.source()))
    }
}

pub(super) fn run_parser<T: Tracer>(
    source: &str,
    source_type: SourceType,
    mode: ErrorHandling,
) -> Outcome<'_> {
    let state = State::new(source, source_type, mode);
    let flags = GrammarFlags::IN
        | match source_type {
            SourceType::Script => GrammarFlags::empty(),
            SourceType::Module => GrammarFlags::MODULE | GrammarFlags::STRICT | GrammarFlags::AWAIT,
            SourceType::CommonJs => GrammarFlags::RETURN | GrammarFlags::NEW_TARGET,
        };
    let input = Cursor::<T>::new(&state, flags);
    let body = input.parse_program().map_or_else(
        |failure| {
            input.record_failure(failure);
            List::EMPTY
        },
        |(_, body)| body,
    );

    let (arenas, mut early_errors) = (state.arenas.into_inner(), state.early_errors.into_inner());
    let syntax_errors = state.syntax_errors.into_inner();
    if syntax_errors.count_errors() == 0 {
        let is_still_literal =
            |id| matches!(arenas.expressions.get_node(id).value, Expression::Object(_));
        let literal_errors = state
            .literal_errors
            .into_inner()
            .into_iter()
            .filter_map(|(id, error)| is_still_literal(id).then_some(error));
        let scopes = state.scopes.borrow();
        literal_errors
            .chain(state.exports.borrow().iter_undeclared(&scopes))
            .for_each(|error| early_errors.push_error(error));
    }
    let program = Program::new(source, source_type, state.lexer.into_inner().strings, body, arenas);
    Outcome {
        program,
        syntax_errors,
        early_errors,
        has_module_declaration: state.has_module_declaration.get(),
    }
}
