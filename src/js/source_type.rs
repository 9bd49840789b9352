//! The entry points, and the choice between a script and a module.

use super::parser::{ErrorHandling, Outcome, Tracer, run_parser};
use super::repair::explain_failure;
use super::{Program, Scanner, TokenKind, Tokens};
use crate::diagnostic::{Error, Storage};
use crate::text::LineBreaks;

/// How a source is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SourceType {
    /// Sloppy by default, with Annex B's syntax and without `import` and `export` declarations.
    Script,
    /// Always strict, with `import`, `export` and top-level `await`.
    Module,
    /// A script that is the body of a function, as Node runs it: it may `return` at the top level.
    CommonJs,
}

/// Parses `source` as a script, or as a module if only that reading is valid.
///
/// ```
/// use callex::js::{self, SourceType};
///
/// assert_eq!(js::parse("console.log([1, 2])")?.get_source_type(), SourceType::Script);
/// assert_eq!(js::parse("export default 1")?.get_source_type(), SourceType::Module);
/// assert!(js::parse("let a; let a").is_err());
/// # Ok::<(), callex::Error>(())
/// ```
///
/// # Errors
/// With the module's problems if the source has an `import` or `export` declaration, and else with
/// the script's.
pub fn parse(source: &str) -> Result<Program<'_>, Error> {
    Error::check_length(source)?;
    parse_either(source).map(|outcome| outcome.program).map_err(|is_incomplete| {
        let explain =
            |source: &str, storage| explain_failure(source, infer_source_type(source), storage);
        Error::from_search(source, LineBreaks::Unicode, explain).with_incomplete(is_incomplete)
    })
}

/// Parses `source` as Node would a `.js` file: as [`parse`] does, or else as CommonJS.
///
/// ```
/// let program = callex::js::parse_node_file("if (require.main !== module) return;")?;
/// assert_eq!(program.get_source_type(), callex::js::SourceType::CommonJs);
/// # Ok::<(), callex::Error>(())
/// ```
///
/// # Errors
/// With the problems of the module if it has an `import` or `export` declaration, and else with
/// those of CommonJS.
pub fn parse_node_file(source: &str) -> Result<Program<'_>, Error> {
    parse(source).or_else(|error| match infer_source_type(source) {
        SourceType::Module => Err(error),
        _ => SourceType::CommonJs.parse(source),
    })
}

/// Returns as much of the tree as can be read, and the error that [`parse`] would give.
pub fn recover(source: &str) -> (Program<'_>, Option<Error>) {
    parse(source)
        .map_or_else(|_| infer_source_type(source).recover(source), |program| (program, None))
}

/// Returns `Module` if `source` has an `import` or `export` declaration. It reads only tokens,
/// because a syntax error can hide a declaration from the parser.
fn infer_source_type(source: &str) -> SourceType {
    let (mut scanner, mut previous) =
        (Scanner::with_source_type(source, Some(SourceType::Module)), TokenKind::Semicolon);
    while let Some(token) = scanner.next() {
        let is_keyword = matches!(token.kind, TokenKind::Import | TokenKind::Export)
            && !matches!(previous, TokenKind::Dot | TokenKind::QuestionDot);
        if is_keyword
            && scanner.peek().is_some_and(|next| {
                next.kind.is_identifier_name()
                    || matches!(
                        next.kind,
                        TokenKind::OpenBrace | TokenKind::Star | TokenKind::String
                    )
            })
        {
            return SourceType::Module;
        }
        previous = token.kind;
    }
    SourceType::Script
}

/// Returns the valid reading, or else whether more input could make one valid.
pub(super) fn parse_either(source: &str) -> Result<Outcome<'_>, bool> {
    let parse_as = |source_type| run_parser::<()>(source, source_type, ErrorHandling::StopAfter(0));
    // A bundle has its `export` at the end, where the script would fail late. This only saves time.
    let is_statement_start =
        |offset: usize| matches!(source.as_bytes()[offset.saturating_sub(1)], b'\n' | b';' | b'}');
    let is_declaration = |offset: usize| {
        is_statement_start(offset) && matches!(source.as_bytes().get(offset + 6), Some(b' ' | b'{'))
    };
    let is_module_likely =
        memchr::memmem::find_iter(source.as_bytes(), "export").any(is_declaration);
    let mut is_incomplete = false;
    let mut try_type = |source_type| {
        let outcome: Outcome<'_> = parse_as(source_type);
        is_incomplete |= outcome.is_incomplete();
        outcome.is_valid().then_some(outcome)
    };
    let outcome = match is_module_likely.then(|| try_type(SourceType::Module)) {
        Some(Some(module)) if module.has_module_declaration => Some(module),
        Some(module) => try_type(SourceType::Script).or(module),
        None => try_type(SourceType::Script).or_else(|| try_type(SourceType::Module)),
    };
    outcome.ok_or(is_incomplete)
}

impl SourceType {
    /// Returns the type that a file's name decides: `.mjs` or `.cjs`. A `.js` file can have any, so
    /// use [`parse_node_file`] for it.
    pub fn from_path(path: impl AsRef<std::path::Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "mjs" => Some(Self::Module),
            "cjs" => Some(Self::CommonJs),
            _ => None,
        }
    }

    /// Returns the tree without each malformed statement, and the error that [`Self::parse`] would
    /// give.
    ///
    /// ```
    /// let (program, error) = callex::js::SourceType::Script.recover("a();\nb = ;\nc();");
    /// assert_eq!((program.body().len(), error.unwrap().problems().len()), (2, 1));
    /// ```
    pub fn recover(self, source: &str) -> (Program<'_>, Option<Error>) {
        self.parse(source).map(|program| (program, None)).unwrap_or_else(|error| {
            let text = if Error::check_length(source).is_ok() { source } else { "" };
            (
                run_parser::<()>(text, self, ErrorHandling::Recover(Storage::Bounded)).program,
                Some(error),
            )
        })
    }

    /// Parses `source` as this type only.
    ///
    /// ```
    /// use callex::js::SourceType;
    ///
    /// assert!(SourceType::Script.parse("with (a) b").is_ok());
    /// assert!(SourceType::Module.parse("with (a) b").is_err());
    /// ```
    ///
    /// # Errors
    /// With every syntax error and early error, in order.
    pub fn parse(self, source: &str) -> Result<Program<'_>, Error> {
        self.parse_with_tracer::<()>(source)
    }

    /// Parses `source`, and tells `T` of each main production. The `explore` example uses it.
    ///
    /// # Errors
    /// As for [`Self::parse`].
    pub fn parse_with_tracer<T: Tracer>(self, source: &str) -> Result<Program<'_>, Error> {
        Error::check_length(source)?;
        let outcome = run_parser::<T>(source, self, ErrorHandling::StopAfter(0));
        if outcome.is_valid() {
            return Ok(outcome.program);
        }
        let explain = move |source: &str, storage| explain_failure(source, self, storage);
        Err(Error::from_search(source, LineBreaks::Unicode, explain)
            .with_incomplete(outcome.is_incomplete()))
    }

    /// Returns the tokens of `source`, as [`tokenize`](super::tokenize) does, for this type only.
    ///
    /// # Errors
    /// With every malformed token, in order.
    pub fn tokenize(self, source: &str) -> Result<Tokens<'_>, Error> {
        Scanner::with_source_type(source, Some(self)).into_tokens()
    }
}
