//! A token: V8's `TokenDesc`.

use std::ops::Range;

use super::strings::ContextualKeyword;
use super::{Identifier, StringId};
use crate::text::TextRange;

macro_rules! token_kinds {
    (
        reserved { $($reserved:ident $reserved_text:literal)* }
        contextual { $($contextual:ident $contextual_text:literal)* }
        punctuators { $($punctuator:ident $punctuator_text:literal)* }
    ) => {
        /// What a [`Token`] is. As in V8, each keyword and punctuator is a kind of its own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum TokenKind {
            $(#[doc = concat!("`", $punctuator_text, "`")] $punctuator,)*
            $(#[doc = concat!("`", $reserved_text, "`")] $reserved,)*
            $(#[doc = concat!("`", $contextual_text, "`, which can also be a name")] $contextual,)*
            /// A name that is no keyword.
            Name,
            /// A reserved word spelled with an escape, which can only name a property.
            EscapedKeyword,
            /// `#name`
            PrivateName,
            /// `'text'` or `"text"`
            String,
            /// `1.5`, `0xFF` and the like.
            Number,
            /// `10n`
            BigInt,
            /// `/pattern/flags`
            Regex,
            /// The text of a template up to a `${`, from its backtick or a `}`.
            TemplateSpan,
            /// The text of a template to its closing backtick, from its opening one or a `}`.
            TemplateTail,
            /// A malformed token. [`Scanner::finish`](super::Scanner::finish) says what is wrong.
            Illegal,
            /// The end of the source. Only the parser sees it.
            #[doc(hidden)]
            End,
        }

        impl TokenKind {
            /// In the order of their discriminants, which start at 0.
            pub(super) const PUNCTUATORS: &[Self] = &[$(Self::$punctuator),*];

            /// The reserved and the contextual keywords.
            pub(super) const KEYWORDS: &[Self] = &[$(Self::$reserved,)* $(Self::$contextual),*];

            /// Returns whether this is a reserved word, or `async`, `await`, `let`, `of` or
            /// `yield`.
            pub fn is_keyword(self) -> bool {
                matches!(self, $(Self::$reserved)|* $(| Self::$contextual)*)
            }

            /// Returns the spelling of a keyword or a punctuator.
            pub const fn text(self) -> Option<&'static str> {
                match self {
                    $(Self::$punctuator => Some($punctuator_text),)*
                    $(Self::$reserved => Some($reserved_text),)*
                    $(Self::$contextual => Some($contextual_text),)*
                    _ => None,
                }
            }

            /// The keyword that `name` spells, or else [`Self::Name`].
            pub(super) fn from_keyword(name: &str) -> Self {
                match name {
                    $($reserved_text => Self::$reserved,)*
                    $($contextual_text => Self::$contextual,)*
                    _ => Self::Name,
                }
            }

            /// Whether it can name a variable in a sloppy script.
            #[inline]
            pub(super) fn is_identifier(self) -> bool {
                matches!(self, Self::Name $(| Self::$contextual)*)
            }

            /// Whether it can name a property: any name or keyword.
            #[inline]
            pub(super) fn is_identifier_name(self) -> bool {
                self.is_identifier() || matches!(self, Self::EscapedKeyword $(| Self::$reserved)*)
            }
        }
    };
}

token_kinds! {
    reserved {
        Break "break"  Case "case"  Catch "catch"  Class "class"  Const "const"  Continue "continue"
        Debugger "debugger"  Default "default"  Delete "delete"  Do "do"  Else "else"  Enum "enum"
        Export "export"  Extends "extends"  False "false"  Finally "finally"  For "for"
        Function "function"  If "if"  Import "import"  In "in"  Instanceof "instanceof"  New "new"
        Null "null"  Return "return"  Super "super"  Switch "switch"  This "this"  Throw "throw"
        True "true"  Try "try"  Typeof "typeof"  Var "var"  Void "void"  While "while"  With "with"
    }
    contextual { Async "async"  Await "await"  Let "let"  Of "of"  Yield "yield" }
    punctuators {
        OpenParen "("  CloseParen ")"  OpenBracket "["  CloseBracket "]"  OpenBrace "{"  CloseBrace "}"
        Dot "."  Semicolon ";"  Comma ","  Colon ":"  Question "?"  Assign "="  Not "!"  BitNot "~"
        Less "<"  Greater ">"  Plus "+"  Minus "-"  Star "*"  Slash "/"  Percent "%"
        BitAnd "&"  BitOr "|"  BitXor "^"
        Arrow "=>"  Increment "++"  Decrement "--"  Power "**"  And "&&"  Or "||"  Nullish "??"
        Equal "=="  NotEqual "!="  StrictEqual "==="  StrictNotEqual "!=="  LessEqual "<="
        GreaterEqual ">="  ShiftLeft "<<"  ShiftRight ">>"  ShiftUnsigned ">>>"
        PlusAssign "+="  MinusAssign "-="  StarAssign "*="  SlashAssign "/="  PercentAssign "%="
        PowerAssign "**="  ShiftLeftAssign "<<="  ShiftRightAssign ">>="  ShiftUnsignedAssign ">>>="
        BitAndAssign "&="  BitOrAssign "|="  BitXorAssign "^="  AndAssign "&&="  OrAssign "||="
        NullishAssign "??="  Ellipsis "..."  QuestionDot "?."
    }
}

/// One token of JavaScript, in 16 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub(super) span: TextRange,
    /// A string's id or a small integer, as the kind decides.
    pub(super) payload: u32,
    pub(super) kind: TokenKind,
    pub(super) word: ContextualKeyword,
    pub(super) spelling: Spelling,
    pub(super) after_line_terminator: bool,
}

pub(super) const NO_PAYLOAD: u32 = u32::MAX;

/// What the grammar needs to know of how a token is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    Plain,
    Escaped,
    /// A number with a leading zero, or a string with an octal escape. Strict code forbids both.
    LegacyOctal,
}

impl TokenKind {
    /// Returns the bracket that closes this one.
    pub(super) fn closer(self) -> Option<Self> {
        match self {
            Self::OpenParen => Some(Self::CloseParen),
            Self::OpenBracket => Some(Self::CloseBracket),
            Self::OpenBrace => Some(Self::CloseBrace),
            _ => None,
        }
    }

    pub(super) fn is_closer(self) -> bool {
        matches!(self, Self::CloseParen | Self::CloseBracket | Self::CloseBrace)
    }

    pub(super) fn depth_change(self) -> i32 {
        i32::from(self.closer().is_some()) - i32::from(self.is_closer())
    }

    /// Returns whether some styles start a line with this token in the column of the block around
    /// it.
    pub(super) fn can_be_unindented(self) -> bool {
        matches!(self, Self::Case | Self::Default | Self::Dot)
    }

    /// Returns whether an operand can end with this token, so that a `/` after it is likely a
    /// division.
    pub(super) fn can_end_operand(self) -> bool {
        use TokenKind::*;
        matches!(self, Name | PrivateName | This | Super | Async | Let | Of | EscapedKeyword)
            || matches!(self, String | Number | BigInt | Regex | TemplateTail | Null | True | False)
            || matches!(self, CloseParen | CloseBracket | Increment | Decrement | Illegal)
    }
}

impl Token {
    #[inline(always)]
    pub(super) fn new(kind: TokenKind, span: Range<usize>) -> Self {
        Self {
            span: span.into(),
            payload: NO_PAYLOAD,
            kind,
            word: ContextualKeyword::Other,
            spelling: Spelling::Plain,
            after_line_terminator: false,
        }
    }

    /// Returns a copy that is read one field at a time. A token that a call returns in memory is
    /// otherwise copied with one wide load, which stalls behind the narrow stores that wrote it.
    #[inline(always)]
    pub(super) fn copy_fields(&self) -> Self {
        let Self { span, payload, kind, word, spelling, after_line_terminator } = *self;
        let span = TextRange { start: span.start, end: span.end };
        Self { span, payload, kind, word, spelling, after_line_terminator }
    }

    /// Returns the text of a name or a string with its span.
    #[inline(always)]
    pub(super) fn to_identifier(self) -> Identifier {
        Identifier::new(StringId(self.payload), self.span)
    }

    /// Returns whether this is the name `word`, written without escapes.
    #[inline(always)]
    pub(super) fn is_word(self, word: ContextualKeyword) -> bool {
        self.word == word && self.kind == TokenKind::Name && self.spelling == Spelling::Plain
    }

    /// What the token is.
    #[inline]
    pub fn kind(self) -> TokenKind {
        self.kind
    }

    /// The bytes of the source that it covers.
    #[inline]
    pub fn span(self) -> Range<usize> {
        self.span.to_range()
    }

    /// Whether it is the first token, or a line ends between it and the one before, in a comment
    /// or not. Automatic semicolons depend on this.
    #[inline]
    pub fn after_line_terminator(self) -> bool {
        self.after_line_terminator
    }

    /// The decoded text of a name, keyword, private name or string, in the scanner's table.
    #[inline]
    pub fn literal(self) -> Option<StringId> {
        (self.kind != TokenKind::Number && self.payload != NO_PAYLOAD)
            .then_some(StringId(self.payload))
    }

    /// The value of a small integer: a decimal one below 2³¹, with no leading zero.
    #[inline]
    pub fn smi(self) -> Option<u32> {
        (self.kind == TokenKind::Number && self.payload != NO_PAYLOAD).then_some(self.payload)
    }
}
