//! The kinds of problem, each with its code.

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $code:literal,)*) => {
        /// The kind of a [`Problem`](super::Problem).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $kind,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// Returns the code that reports show, such as `callex::bare_name`.
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$kind => concat!("callex::", $code),)*
                }
            }
        }
    };
}

kinds! {
    /// A character that starts no token.
    UnexpectedCharacter = "unexpected_character",
    /// A string without its closing quote.
    UnterminatedString = "unterminated_string",
    /// A string that touches an atom or another string, in a syntax that forbids it.
    MissingSpace = "missing_space",
    /// A call or a list without its `)`.
    UnclosedCall = "unclosed_call",
    /// A closing bracket without an opening one.
    UnmatchedParen = "unmatched_paren",
    /// A `(` that no name follows, in a syntax without plain lists.
    MissingName = "missing_name",
    /// A name that does not start a call, in a syntax without identifiers.
    BareName = "bare_name",
    /// A name such as `log10`, in a syntax whose names have only letters.
    NameWithDigits = "name_with_digits",
    /// Nesting beyond the limit.
    TooDeep = "too_deep",
    /// A source longer than `MAX_SOURCE`.
    TooLarge = "too_large",
    /// Something other than what a grammar or a conversion expected.
    Expected = "expected",
    /// A number outside the range of the requested type.
    OutOfRange = "out_of_range",
    /// A fraction that was requested as an integer.
    NotAnInteger = "not_an_integer",
    /// A problem that the application created.
    Custom = "custom",
    /// A language extension that the parser does not read.
    Unsupported = "unsupported",
    /// A malformed escape in a string, a template or a name.
    InvalidEscape = "invalid_escape",
    /// A malformed number.
    InvalidNumber = "invalid_number",
    /// An unknown, repeated or conflicting flag on a regex.
    InvalidRegexFlag = "invalid_regex_flag",
    /// A block comment without its closing delimiter.
    UnterminatedComment = "unterminated_comment",
    /// A regex without its closing `/`.
    UnterminatedRegex = "unterminated_regex",
    /// A template without its closing backtick, or a `${` without its `}`.
    UnterminatedTemplate = "unterminated_template",
    /// A reserved word as a name.
    ReservedWord = "reserved_word",
    /// An assignment, update or binding of something that is not a valid target.
    InvalidTarget = "invalid_target",
    /// Operators that may be combined only with parens.
    AmbiguousOperators = "ambiguous_operators",
    /// A declaration in a position that does not allow it.
    MisplacedDeclaration = "misplaced_declaration",
    /// A `return`, `break` or `continue` without a target.
    MisplacedJump = "misplaced_jump",
    /// A label inside one of the same name.
    DuplicateLabel = "duplicate_label",
    /// A legacy octal number or escape in strict code.
    StrictOctal = "strict_octal",
    /// Text that other formats read differently, so that the syntax must be chosen explicitly.
    AmbiguousSyntax = "ambiguous_syntax",
    /// A quoted symbol without its closing delimiter.
    UnterminatedSymbol = "unterminated_symbol",
    /// A prefix or a datum comment without an expression after it.
    MissingExpression = "missing_expression",
    /// A required child or param that is absent.
    MissingField = "missing_field",
    /// A child or a variant whose name the decoded type does not have.
    UnknownName = "unknown_name",
    /// A repeated child or a surplus param where the decoded type holds one value.
    SurplusValue = "surplus_value",
    /// A value that cannot be written, or edits that cannot be applied together.
    InvalidEdit = "invalid_edit",
    /// A bracket without its closing bracket.
    UnclosedBracket = "unclosed_bracket",
    /// A name that is declared, exported or defined twice.
    Redeclaration = "redeclaration",
    /// A private name or an exported name without a declaration.
    UndeclaredName = "undeclared_name",
    /// A construct that strict code forbids.
    StrictMode = "strict_mode",
    /// A construct outside the function, class or module that it requires.
    InvalidContext = "invalid_context",
    /// A declaration, a parameter list or a class member of an invalid form.
    InvalidDeclaration = "invalid_declaration",
    /// A malformed regex pattern.
    InvalidRegex = "invalid_regex",
    /// The marker of an unresolved merge conflict.
    MergeConflict = "merge_conflict",
}
