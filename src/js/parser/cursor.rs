//! [`Cursor`]: nom's input for the grammar, and its access to tokens, nodes and errors.

use std::cell::{Cell, Ref, RefCell};
use std::marker::PhantomData;
use std::ops::Range;

use nom::error::{ErrorKind, ParseError};
use nom::{Err, IResult};

use super::{ErrorHandling, GrammarFlags};
use crate::diagnostic::{ErrorList, Storage};
use crate::js::ast::{Arenas, Stored};
use crate::js::early_errors::{Exports, Labels, PrivateNames, Scopes};
use crate::js::error::{Cause, Expectation, SyntaxError};
use crate::js::lexer::Lexer;
use crate::js::strings::ContextualKeyword;
use crate::js::{Expression, Id, List, Node, SourceType, StringId, Token, TokenKind};
use crate::text::TextRange;
use crate::text::stack::{CAN_GROW_STACK, run_with_stack};

/// The maximum nesting depth of statements and expressions. Chains such as `a + a + …`, `else if`
/// and `.then().then()` do not nest.
///
/// It is 256 on WebAssembly, Android and iOS, where the stack cannot grow.
pub const MAX_NESTING: usize = if CAN_GROW_STACK { 2048 } else { 256 };

/// An observer of the grammar, for [`SourceType::parse_with_tracer`].
pub trait Tracer: Copy {
    /// Is called before (`None`) and after a production, with whether it matched. After a match,
    /// the offset is that of its end.
    fn trace_production(name: &'static str, offset: usize, is_match: Option<bool>);
}

/// Observes nothing, and compiles to nothing.
impl Tracer for () {
    #[inline(always)]
    fn trace_production(_: &'static str, _: usize, _: Option<bool>) {}
}

/// All that one parse mutates.
pub(super) struct State<'a> {
    pub(super) source: &'a str,
    pub(super) mode: ErrorHandling,
    pub(super) token: Cell<Token>,
    pub(super) previous_end: Cell<u32>,
    pub(super) lexer: RefCell<Lexer<'a>>,
    pub(super) arenas: RefCell<Arenas>,
    pub(super) scopes: RefCell<Scopes>,
    pub(super) labels: RefCell<Labels>,
    pub(super) private_names: RefCell<PrivateNames>,
    pub(super) exports: RefCell<Exports>,
    pub(super) function: Cell<FunctionState>,
    /// The number of open brackets, and that number at each open `${`. Only recovery reads them.
    pub(super) bracket_depth: Cell<u32>,
    pub(super) substitution_depths: RefCell<Vec<u32>>,
    pub(super) has_module_declaration: Cell<bool>,
    /// Errors of object literals, which are void if the literal turns out to be a pattern.
    pub(super) literal_errors: RefCell<Vec<(Id<Expression>, SyntaxError)>>,
    pub(super) early_errors: RefCell<ErrorList<SyntaxError>>,
    pub(super) syntax_errors: RefCell<ErrorList<SyntaxError>>,
}

/// What is known of the innermost function.
#[derive(Clone, Copy, Default)]
pub(super) struct FunctionState {
    /// The offset at which `async` could be inserted.
    pub(super) async_offset: Option<u32>,
    /// The latest `yield` or `await` operator, which an arrow's parameters must not contain.
    pub(super) suspension: Option<TextRange>,
    /// The latest `await` as an identifier, which an async arrow's parameters must not contain.
    pub(super) await_identifier: Option<TextRange>,
}

impl<'a> State<'a> {
    pub(super) fn new(source: &'a str, source_type: SourceType, mode: ErrorHandling) -> Self {
        let storage =
            if let ErrorHandling::Recover(storage) = mode { storage } else { Storage::Bounded };
        Self {
            source,
            mode,
            token: Token::new(TokenKind::End, 0..0).into(),
            previous_end: 0.into(),
            lexer: Lexer::new(source, source_type).into(),
            arenas: Arenas::for_source(source.len()).into(),
            scopes: Scopes::new(source_type).into(),
            labels: RefCell::default(),
            private_names: RefCell::default(),
            exports: RefCell::default(),
            function: Cell::default(),
            bracket_depth: 0.into(),
            substitution_depths: RefCell::default(),
            has_module_declaration: false.into(),
            literal_errors: RefCell::default(),
            early_errors: ErrorList::new(storage).into(),
            syntax_errors: ErrorList::new(storage).into(),
        }
    }

    /// All of a step is one call, which keeps the productions small.
    #[inline(never)]
    fn scan_next_token(&self) {
        let end = self.token.get().span.end;
        self.previous_end.set(end);
        self.token.set(self.lexer.borrow_mut().scan_token(end as usize).copy_fields());
    }
}

/// The parameters of the grammar, and a reference to the current token and the arenas.
///
/// It fits two registers. The position is shared, so a copy is no checkpoint: a production returns
/// `Err::Error` only before it has consumed a token.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'s, 'a, T> {
    pub(super) state: &'s State<'a>,
    /// The flags, and above them the nesting depth.
    bits: u32,
    tracer: PhantomData<T>,
}

/// Why the current token is not accepted.
#[derive(Clone, Copy)]
pub(super) struct Failure {
    pub(super) cause: Cause,
    /// The offset of the bracket that is to be closed, or `NO_OPENER`.
    pub(super) opener: u32,
}

const NO_OPENER: u32 = u32::MAX;
const _: () = assert!(size_of::<Failure>() == 8);

impl From<Cause> for Failure {
    #[inline(always)]
    fn from(cause: Cause) -> Self {
        Self { cause, opener: NO_OPENER }
    }
}

impl<I> ParseError<I> for Failure {
    fn from_error_kind(_: I, _: ErrorKind) -> Self {
        Cause::Expected(Expectation::Expression).into()
    }

    fn append(_: I, _: ErrorKind, inner: Self) -> Self {
        inner
    }
}

pub(super) type Parsed<I, O = Id<Expression>> = IResult<I, O, Failure>;

impl<'s, 'a, T: Tracer> Cursor<'s, 'a, T> {
    pub(super) fn new(state: &'s State<'a>, flags: GrammarFlags) -> Self {
        let cursor = Self { state, bits: 0, tracer: PhantomData }.with_flags(flags);
        cursor.advance();
        cursor
    }

    #[inline(always)]
    pub(super) fn flags(self) -> GrammarFlags {
        GrammarFlags::from_bits_retain(self.bits as u16)
    }

    #[inline(always)]
    pub(super) fn has_flags(self, flags: GrammarFlags) -> bool {
        self.flags().intersects(flags)
    }

    #[inline(always)]
    pub(super) fn with_flags(self, flags: GrammarFlags) -> Self {
        Self { bits: self.bits & !0xFFFF | u32::from(flags.bits()), ..self }
    }

    /// Returns the position of `rest` with the flags and the depth of `self`. The position is
    /// shared, so that is `self`, which is still in registers.
    #[inline(always)]
    pub(super) fn resume_after(self, rest: Self) -> Self {
        debug_assert!(std::ptr::eq(self.state, rest.state));
        self
    }

    #[inline(always)]
    pub(super) fn add_flags(self, flags: GrammarFlags) -> Self {
        self.with_flags(self.flags() | flags)
    }

    #[inline(always)]
    pub(super) fn token(self) -> Token {
        self.state.token.get().copy_fields()
    }

    #[inline(always)]
    pub(super) fn kind(self) -> TokenKind {
        self.token().kind
    }

    #[inline(always)]
    pub(super) fn start(self) -> u32 {
        self.token().span.start
    }

    #[inline(always)]
    pub(super) fn is_at(self, kind: TokenKind) -> bool {
        self.kind() == kind
    }

    /// Returns the span from `start` to the end of the latest consumed token.
    #[inline(always)]
    pub(super) fn span_from(self, start: u32) -> TextRange {
        TextRange { start, end: self.state.previous_end.get() }
    }

    /// Consumes the current token, and returns it.
    #[inline(always)]
    pub(super) fn advance(self) -> Token {
        let token = self.token();
        self.state.scan_next_token();
        token
    }

    /// Consumes the current token if it is of `kind`.
    #[inline(always)]
    pub(super) fn skip_token(self, kind: TokenKind) -> bool {
        self.is_at(kind) && {
            self.advance();
            true
        }
    }

    /// Returns the token after `token`, without consuming anything.
    #[inline(never)]
    pub(super) fn peek_after(self, token: Token) -> Token {
        self.state.lexer.borrow_mut().scan_token(token.span().end)
    }

    pub(super) fn get_word(self, name: StringId) -> ContextualKeyword {
        self.state.lexer.borrow().strings.get_word(name).1
    }

    /// Creates a node from `start` to the end of the latest consumed token.
    #[inline(always)]
    pub(super) fn finish_node<N: Stored>(self, start: u32, value: N) -> Id<N> {
        self.push_node(self.span_from(start), value)
    }

    #[inline(always)]
    pub(super) fn push_node<N: Stored>(self, span: TextRange, value: N) -> Id<N> {
        N::arena_mut(&mut self.state.arenas.borrow_mut()).push_node(Node::new(value, span))
    }

    #[inline(always)]
    pub(super) fn get_node<N: Stored>(self, id: Id<N>) -> Node<N> {
        *N::arena(&self.state.arenas.borrow()).get_node(id)
    }

    #[inline(always)]
    pub(super) fn update_node<N: Stored>(self, id: Id<N>, update: impl FnOnce(&mut Node<N>)) {
        update(N::arena_mut(&mut self.state.arenas.borrow_mut()).get_node_mut(id));
    }

    /// Returns the value of `id`, unless it is in parens.
    #[inline(always)]
    pub(super) fn find_unparenthesized(self, id: Id<Expression>) -> Option<Expression> {
        Some(self.get_node(id)).filter(|node| !node.is_parenthesized()).map(|node| node.value)
    }

    pub(super) fn iter_list<N: Stored + 's>(
        self,
        list: List<N>,
    ) -> impl ExactSizeIterator<Item = Id<N>> + Clone {
        let get_list =
            move || Ref::map(self.state.arenas.borrow(), |arenas| N::arena(arenas).get_list(list));
        (0..get_list().len()).map(move |index| get_list()[index])
    }

    #[inline(always)]
    pub(super) fn push_element<N: Stored>(self, id: Id<N>) {
        N::arena_mut(&mut self.state.arenas.borrow_mut()).push_element(id);
    }

    /// Records an early error.
    #[cold]
    pub(super) fn report(self, cause: Cause, span: Range<usize>) {
        self.report_error(SyntaxError::new(cause, span));
    }

    /// Records an early error that conflicts with the text at `first`.
    #[cold]
    pub(super) fn report_conflict(self, cause: Cause, span: Range<usize>, first: Range<usize>) {
        self.report_error(SyntaxError::new(cause, span).with_related(first));
    }

    #[inline(always)]
    pub(super) fn report_if_error(self, result: Result<(), SyntaxError>) {
        if let Err(error) = result {
            self.report_error(error);
        }
    }

    #[cold]
    pub(super) fn report_error(self, error: SyntaxError) {
        self.state.early_errors.borrow_mut().push_error(error);
    }

    #[inline(always)]
    pub(super) fn report_if(self, condition: bool, cause: Cause, span: Range<usize>) {
        if condition {
            self.report(cause, span);
        }
    }

    #[inline(always)]
    pub(super) fn fail_with<O>(self, cause: Cause) -> Parsed<Self, O> {
        Err(Err::Failure(cause.into()))
    }

    /// Records `failure` as a syntax error at the current token, unless one is already there.
    #[cold]
    pub(super) fn record_failure(self, failure: Err<Failure>) {
        let (Err::Error(Failure { cause, opener }) | Err::Failure(Failure { cause, opener })) =
            failure
        else {
            return;
        };
        let error = match SyntaxError::new(cause, self.token().span()) {
            _ if self.is_at(TokenKind::Illegal) => self.state.lexer.borrow().error,
            error if opener != NO_OPENER => {
                error.with_related(opener as usize..opener as usize + 1)
            }
            error => error,
        };
        let mut errors = self.state.syntax_errors.borrow_mut();
        let is_cascade = |last: &SyntaxError| {
            last.span == error.span
                || (self.is_at(TokenKind::End) && last.cause != Cause::TooDeep)
                || last.is_same_multiline_string(error, self.state.source)
        };
        if !errors.errors.last().is_some_and(is_cascade) {
            errors.push_error(error);
        }
    }

    /// Runs a recursive `production` one level deeper. This is the one guard of the stack.
    #[inline(always)]
    pub(super) fn enter_level<O>(
        self,
        name: &'static str,
        production: impl FnOnce(Self) -> Parsed<Self, O>,
    ) -> Parsed<Self, O> {
        const LEVELS_BETWEEN_STACK_CHECKS: u32 = 16;
        #[cold]
        #[inline(never)]
        fn run_checked<O>(
            is_too_deep: bool,
            production: impl FnOnce() -> Result<O, Err<Failure>>,
        ) -> Result<O, Err<Failure>> {
            if is_too_deep {
                Err(Err::Failure(Cause::TooDeep.into()))
            } else {
                run_with_stack(production)
            }
        }
        let depth = self.bits >> 16;
        let inner = Self { bits: self.bits + (1 << 16), ..self };
        let leave_level = |(rest, output)| (self.resume_after(rest), output);
        if depth.is_multiple_of(LEVELS_BETWEEN_STACK_CHECKS) && depth > 0 {
            return run_checked(depth as usize >= MAX_NESTING, || {
                inner.trace(name, production).map(leave_level)
            });
        }
        inner.trace(name, production).map(leave_level)
    }

    #[inline(always)]
    pub(super) fn trace<O>(
        self,
        name: &'static str,
        production: impl FnOnce(Self) -> Parsed<Self, O>,
    ) -> Parsed<Self, O> {
        let start = self.start() as usize;
        T::trace_production(name, start, None);
        let result = production(self);
        let end = if result.is_ok() { self.span_from(start as u32).end as usize } else { start };
        T::trace_production(name, end, Some(result.is_ok()));
        self.assert_unconsumed(start, &result);
        result.map(|(rest, output)| (self.resume_after(rest), output))
    }

    /// A copy of the cursor is no checkpoint, so `Err::Error` must leave the token at `start`.
    #[inline(always)]
    pub(super) fn assert_unconsumed<O>(self, start: usize, result: &Parsed<Self, O>) {
        let is_mismatch = matches!(result, Err(Err::Error(_)));
        debug_assert!(!is_mismatch || self.start() as usize == start, "backtracking to {start}");
    }
}
