//! The errors of JavaScript, as ranges and values. `messages` has their text.

use std::ops::Range;

use super::TokenKind;
use crate::text::TextRange;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SyntaxError {
    pub(super) cause: Cause,
    pub(super) span: TextRange,
    /// A second range, whose meaning depends on the cause.
    pub(super) related: Option<TextRange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    // Malformed tokens.
    UnexpectedCharacter,
    MissingPrivateName,
    UnterminatedComment,
    UnterminatedString,
    UnterminatedRegex,
    UnterminatedTemplate,
    UnterminatedSubstitution,
    InvalidHexEscape,
    InvalidUnicodeEscape,
    InvalidNameEscape,
    OctalEscapeInTemplate,
    MisplacedSeparator,
    MissingDigits,
    InvalidDigit,
    InvalidBigInt,
    BigIntTooLong,
    IdentifierAfterNumber,
    UnknownRegexFlag,
    DuplicateRegexFlag,
    ConflictingRegexFlags,
    Pattern(PatternError),

    // Syntax errors, at the token that the parser cannot accept.
    Expected(Expectation),
    /// A closing bracket is related to its opener.
    ExpectedToken(TokenKind),
    MisplacedModuleDeclaration,
    TooDeep,
    Unsupported(Extension),
    ElseWithoutIf,
    UnnamedDeclaration,
    SplitIdentifier,
    MergeConflict,

    // Syntax errors whose correction has been verified.
    ForeignWord,
    ForeignPunctuation,
    MissingToken(TokenKind),
    /// The related range is where the quote belongs.
    MissingQuote,
    MissingOpeningQuote,
    /// The span is where it belongs.
    MissingOpener(TokenKind),
    ConditionAfterElse,
    MissingParens,
    ObjectAsArrowBody,
    UnescapedQuote,
    /// It has the token that belongs here.
    WrongToken(TokenKind),
    ExtraToken,
    /// The related range is where the closing bracket belongs.
    UnclosedBracket(TokenKind),

    // Early errors. Where there is an earlier occurrence, it is the related range.
    HashbangAfterBom,
    ReservedWord,
    ReservedInContext,
    InvalidTarget,
    InvalidBindingTarget,
    RestNotLast,
    ShorthandInitializer,
    UnaryBeforePower,
    MixedNullish,
    InvalidOptionalChain,
    MisplacedDeclaration,
    MisplacedUsing,
    ReturnOutsideFunction,
    BreakOutsideLoop,
    ContinueOutsideLoop,
    UndefinedLabel,
    DuplicateLabel,
    LineBreakAfterThrow,
    LineBreakBeforeArrow,
    StrictOctal,
    StrictAssignment,
    StrictDelete,
    StrictWith,
    UseStrictWithComplexParameters,
    Redeclaration,
    DuplicateParameter,
    DuplicateExport,
    DuplicateKey,
    DuplicateDefault,
    UndeclaredPrivateName,
    UndeclaredExport,
    /// The related range is where `async` belongs.
    AwaitOutsideAsync,
    YieldOutsideGenerator,
    SuspensionInParameters,
    MisplacedSuper,
    MisplacedMetaProperty,
    ArgumentsInInitializer,
    DeletedPrivateName,
    /// The related range is the keyword `const`, if that is the reason.
    MissingInitializer,
    InvalidLoopHead,
    LetAsLexicalName,
    InvalidAccessorParameters,
    InvalidMemberName,
    InvalidExportName,
}

/// What the parser requires next, where that is not one token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Expectation {
    Expression,
    Identifier,
    PropertyName,
    String,
    EndOfStatement,
    CatchOrFinally,
    CaseOrDefault,
    Declaration,
    From,
    As,
    MetaProperty,
    SuperSuffix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extension {
    Jsx,
    TypeScript,
    Decorator,
    Html,
}

/// What is wrong with the pattern of a regex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PatternError {
    NothingToRepeat,
    LoneBracket,
    UnterminatedGroup,
    UnterminatedClass,
    QuantifierOrder,
    RangeOrder,
    ClassInRange,
    InvalidEscape,
    InvalidGroup,
    InvalidGroupName,
    DuplicateGroupName,
    UnknownGroup,
    UnknownProperty,
    InvalidSetOperation,
    NegatedStrings,
    TooDeep,
}

impl Cause {
    pub(super) fn is_reserved_word(self) -> bool {
        matches!(self, Self::ReservedWord | Self::ReservedInContext)
    }
}

impl SyntaxError {
    #[inline]
    pub(super) fn new(cause: Cause, span: Range<usize>) -> Self {
        Self { cause, span: span.into(), related: None }
    }

    pub(super) fn with_related(self, span: Range<usize>) -> Self {
        Self { related: Some(span.into()), ..self }
    }

    /// Returns whether more input could correct it.
    pub(super) fn is_unexpected_eof(&self, source: &str) -> bool {
        let is_cut_off = |offset: u32| {
            source.get(offset as usize..).is_some_and(|rest| rest.trim_end().is_empty())
        };
        match self.cause {
            Cause::UnterminatedComment
            | Cause::UnterminatedTemplate
            | Cause::UnterminatedSubstitution => true,
            Cause::Expected(_) | Cause::ExpectedToken(_) => is_cut_off(self.span.start),
            _ => false,
        }
    }

    /// A string that is broken over two lines is one mistake, although its last quote opens
    /// another.
    pub(super) fn is_same_multiline_string(&self, later: Self, source: &str) -> bool {
        [self.cause, later.cause] == [Cause::UnterminatedString; 2]
            && source[self.span.to_range()] == source[later.span.to_range()]
            && self.related.is_some_and(|line| {
                source
                    .get(line.end as usize..later.span.start as usize)
                    .is_some_and(|gap| !gap.trim_start().contains(['\n', '\r']))
            })
    }
}
