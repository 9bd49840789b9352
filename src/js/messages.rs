//! The text of each [`SyntaxError`].

use std::ops::Range;

use super::MAX_NESTING;
use super::error::{Cause, Expectation, Extension, PatternError, SyntaxError};
use crate::diagnostic::{
    Applicability, Describe, Kind, Message, Source, Template, format_found_text,
};
use crate::text::TextRange;

#[rustfmt::skip]
fn get_template(cause: Cause) -> Template {
    use Kind::*;
    match cause {
        Cause::UnexpectedCharacter => (UnexpectedCharacter, "unexpected character {}",
            "invalid start of token", "remove it, or put it in a string"),
        Cause::MissingPrivateName => (UnexpectedCharacter, "unexpected character {}",
            "expected an identifier after `#`", "a comment starts with `//`"),
        Cause::UnterminatedComment => (UnterminatedComment, "unterminated comment",
            "comment starts here", "add `*/` at its end"),
        Cause::UnterminatedString => (UnterminatedString, "unterminated string",
            "string starts here", "add {} on this line, or use a template for several lines"),
        Cause::UnterminatedRegex => (UnterminatedRegex, "unterminated regex", "regex starts here",
            "add `/` on this line, and close each `[` before it"),
        Cause::UnterminatedTemplate => (UnterminatedTemplate, "unterminated template",
            "template text starts here", "add a backtick at its end"),
        Cause::UnterminatedSubstitution => (UnterminatedTemplate, "unterminated substitution",
            "substitution starts here", "add `}` after its expression"),
        Cause::InvalidHexEscape => (InvalidEscape, "invalid escape {}",
            "expected 2 hexadecimal digits", "write `\\x41`, or `\\\\` for a backslash"),
        Cause::InvalidUnicodeEscape => (InvalidEscape, "invalid escape {}",
            "expected a code point up to 10FFFF",
            "write `\\u0041` or `\\u{41}`, or `\\\\` for a backslash"),
        Cause::InvalidNameEscape => (InvalidEscape, "invalid escape {} in an identifier",
            "not an identifier character", "write a `\\u` escape of a letter"),
        Cause::OctalEscapeInTemplate => (InvalidEscape, "octal escape {} in a template",
            "only strings have these", "write a hexadecimal escape, such as `\\x41`"),
        Cause::MisplacedSeparator => (InvalidNumber, "misplaced separator in {}", "invalid number",
            "put each `_` between two digits, and none after a leading `0`"),
        Cause::MissingDigits => (InvalidNumber, "missing digits in {}", "expected a digit",
            "add a digit after the prefix or the exponent"),
        Cause::InvalidDigit => (InvalidNumber, "invalid digit in {}", "not a digit of this base",
            "use the digits of the prefix's base"),
        Cause::InvalidBigInt => (InvalidNumber, "invalid BigInt {}", "not a plain integer",
            "remove the `n`, or the fraction, exponent or leading zero"),
        Cause::BigIntTooLong => (TooLarge,
            "BigInt with a radix prefix exceeds the maximum of 16384 bytes", "too long",
            "write it in decimal"),
        Cause::IdentifierAfterNumber => (InvalidNumber,
            "identifier starts immediately after a numeric literal in {}", "invalid number",
            "add an operator between them, or start a name with a letter"),
        Cause::UnknownRegexFlag => (InvalidRegexFlag, "unknown flag {}", "invalid flag",
            "use `d`, `g`, `i`, `m`, `s`, `u`, `v` or `y`"),
        Cause::DuplicateRegexFlag => (InvalidRegexFlag, "duplicate flag {}", "invalid flag", ""),
        Cause::ConflictingRegexFlags => (InvalidRegexFlag,
            "flags `u` and `v` are mutually exclusive", "invalid flag", "remove one of them"),
        Cause::Pattern(PatternError::TooDeep) => (TooDeep,
            "regex nesting depth exceeds the maximum of {e}", "first level beyond the limit", ""),
        Cause::Pattern(PatternError::NothingToRepeat) => (InvalidRegex,
            "nothing to repeat before {}", "invalid pattern",
            "put `\\` before it to match it literally"),
        Cause::Pattern(PatternError::LoneBracket) => (InvalidRegex, "unmatched {} in a regex",
            "invalid pattern", "put `\\` before it to match it literally"),
        Cause::Pattern(PatternError::UnterminatedGroup) => (InvalidRegex,
            "unterminated group in a regex", "invalid pattern", "add `)`"),
        Cause::Pattern(PatternError::UnterminatedClass) => (InvalidRegex,
            "unterminated character class", "invalid pattern", "add `]`"),
        Cause::Pattern(PatternError::QuantifierOrder) => (InvalidRegex,
            "the minimum of a quantifier exceeds its maximum", "invalid pattern",
            "swap the numbers"),
        Cause::Pattern(PatternError::RangeOrder) => (InvalidRegex,
            "character range is out of order", "invalid pattern", "swap its ends, or write `\\-`"),
        Cause::Pattern(PatternError::ClassInRange) => (InvalidRegex,
            "character class as an end of a range", "invalid pattern", "write `\\-` for a hyphen"),
        Cause::Pattern(PatternError::InvalidEscape) => (InvalidRegex, "invalid escape in a regex",
            "invalid pattern", "with the `u` or `v` flag, only syntax characters may be escaped"),
        Cause::Pattern(PatternError::InvalidGroup) => (InvalidRegex, "invalid group in a regex",
            "invalid pattern",
            "write `(?:`, `(?=`, `(?!`, `(?<name>` or distinct modifiers, as in `(?i-m:`"),
        Cause::Pattern(PatternError::InvalidGroupName) => (InvalidRegex, "invalid group name",
            "invalid pattern", "write an identifier between `<` and `>`"),
        Cause::Pattern(PatternError::DuplicateGroupName) => (InvalidRegex, "duplicate group name",
            "invalid pattern", "rename it, or put the groups in different alternatives"),
        Cause::Pattern(PatternError::UnknownGroup) => (InvalidRegex,
            "reference to a group that does not exist", "invalid pattern", ""),
        Cause::Pattern(PatternError::UnknownProperty) => (InvalidRegex, "unknown Unicode property",
            "invalid pattern",
            "write a name such as `\\p{L}` or `\\p{Script=Greek}`, with its exact case"),
        Cause::Pattern(PatternError::InvalidSetOperation) => (InvalidRegex,
            "invalid character or operation in a class with the `v` flag", "invalid pattern",
            "escape the character, or nest the operands in brackets"),
        Cause::Pattern(PatternError::NegatedStrings) => (InvalidRegex,
            "negated class may contain strings", "invalid pattern", ""),

        Cause::Expected(_) | Cause::ExpectedToken(_) | Cause::WrongToken(_) => (Expected,
            "expected {e}, found {}", "expected {e}", ""),
        Cause::MisplacedModuleDeclaration => (InvalidContext,
            "{} declaration outside the top level of a module", "not allowed here",
            "move it to the top level, and read the source as a module"),
        Cause::TooDeep => (TooDeep, "nesting depth exceeds the maximum of {e}",
            "first level beyond the limit", "move the inner part to a variable or a function"),
        Cause::ElseWithoutIf => (Expected, "`else` without a matching `if`",
            "no `if` directly precedes this",
            "put braces around the statements of the `if`, with no `;` after its condition"),
        Cause::UnnamedDeclaration => (Expected, "expected the name of the declaration, found {}",
            "expected an identifier", "add a name, or assign it to a variable"),
        Cause::SplitIdentifier => (Expected, "{} is not one identifier",
            "an identifier has no space or hyphen", "join the words, as in `userName`"),
        Cause::Unsupported(Extension::Jsx) => (Unsupported, "JSX is not supported", "JSX element",
            "compile it to JavaScript first"),
        Cause::Unsupported(Extension::TypeScript) => (Unsupported, "TypeScript is not supported",
            "TypeScript syntax", "remove the types, or compile it to JavaScript first"),
        Cause::Unsupported(Extension::Decorator) => (Unsupported,
            "decorators are a proposal, and are not supported", "decorator",
            "compile it to JavaScript first"),
        Cause::Unsupported(Extension::Html) => (Unsupported, "HTML is not JavaScript", "HTML tag",
            "keep only the text between `<script>` and `</script>`"),
        Cause::MergeConflict => (MergeConflict, "unresolved merge conflict", "conflict marker",
            "keep one version, and remove the lines with `<<<<<<<`, `=======` and `>>>>>>>`"),

        Cause::ForeignWord => (Expected, "{} is not a keyword or an operator of JavaScript",
            "unknown here", ""),
        Cause::ForeignPunctuation => (UnexpectedCharacter, "unexpected character {}",
            "not ASCII punctuation", ""),
        Cause::MissingToken(_) => (Expected, "expected {e}, found {}", "no {e} precedes this", ""),
        Cause::MissingQuote => (UnterminatedString, "unterminated string", "string starts here",
            ""),
        Cause::MissingOpeningQuote => (UnterminatedString, "string without its opening quote",
            "string ends here", ""),
        Cause::MissingOpener(_) => (Expected, "missing {e}", "expected {e}", ""),
        Cause::ConditionAfterElse => (Expected, "`else` with a condition", "only `else if` has one",
            ""),
        Cause::MissingParens => (Expected, "expected `(`, found {}", "parens are required here",
            ""),
        Cause::ObjectAsArrowBody => (Expected, "object literal as the body of an arrow function",
            "this starts a block", ""),
        Cause::UnescapedQuote => (Expected, "unescaped {} in a string", "this ends the string", ""),
        Cause::ExtraToken => (Expected, "unexpected {}", "extra token", ""),
        Cause::UnclosedBracket(_) => (UnclosedBracket, "unclosed {}", "this {} is never closed",
            ""),

        Cause::HashbangAfterBom => (UnexpectedCharacter, "`#!` after a byte order mark",
            "must be the first bytes of the file", "save the file without a byte order mark"),
        Cause::ReservedWord => (ReservedWord, "{} is a reserved word", "cannot be an identifier",
            "choose another name"),
        Cause::ReservedInContext => (ReservedWord, "{} is reserved in this context",
            "cannot be an identifier here", "choose another name"),
        Cause::InvalidTarget => (InvalidTarget, "invalid assignment target {}",
            "not a variable, a property or a pattern", "to compare, write `===`"),
        Cause::InvalidBindingTarget => (InvalidTarget, "invalid binding {}",
            "not an identifier or a pattern", ""),
        Cause::RestNotLast => (InvalidTarget, "rest element {} is not last", "followed by a comma",
            "move it to the end, without a comma after it"),
        Cause::ShorthandInitializer => (InvalidTarget, "`=` in an object literal",
            "only a pattern has defaults", ""),
        Cause::UnaryBeforePower => (AmbiguousOperators, "unary expression {} is the base of `**`",
            "needs parens", "put parens around it, or around the power"),
        Cause::MixedNullish => (AmbiguousOperators, "`??` is mixed with `||` or `&&`",
            "needs parens", "put parens around one of the operations"),
        Cause::InvalidOptionalChain => (AmbiguousOperators,
            "optional chain with `new` or a template", "not allowed here",
            "put parens around the chain"),
        Cause::MisplacedDeclaration => (MisplacedDeclaration,
            "{} declaration is not allowed as the body of a statement", "needs a block",
            "put braces around it"),
        Cause::MisplacedUsing => (MisplacedDeclaration,
            "`using` declaration at the top level of a script or directly in a `case`",
            "needs a block", "put braces around it"),
        Cause::ReturnOutsideFunction => (MisplacedJump, "`return` outside a function",
            "no enclosing function", ""),
        Cause::BreakOutsideLoop => (MisplacedJump, "`break` outside a loop or `switch`",
            "no enclosing loop", ""),
        Cause::ContinueOutsideLoop => (MisplacedJump, "`continue` does not target a loop",
            "no such enclosing loop", ""),
        Cause::UndefinedLabel => (MisplacedJump, "undefined label {}",
            "no enclosing statement has this label", ""),
        Cause::DuplicateLabel => (DuplicateLabel, "duplicate label {}", "declared again here",
            "rename one of them"),
        Cause::LineBreakAfterThrow => (Expected, "line break after `throw`",
            "expected an expression on this line", ""),
        Cause::LineBreakBeforeArrow => (Expected, "line break before `=>`",
            "must be on the line of the parameters", ""),
        Cause::StrictOctal => (StrictOctal, "legacy octal literal or escape {} in strict code",
            "legacy octal", "write `0o17` for a number, or `\\x0f` in a string"),
        Cause::StrictAssignment => (StrictMode, "{} is assigned or declared in strict code",
            "not allowed in strict code", "choose another name"),
        Cause::StrictDelete => (StrictMode, "`delete` of the variable {} in strict code",
            "not a property", ""),
        Cause::StrictWith => (StrictMode, "`with` statement in strict code",
            "not allowed in strict code", "name the object in each access"),
        Cause::UseStrictWithComplexParameters => (StrictMode,
            "\"use strict\" in a function with default, rest or pattern parameters",
            "not allowed here", "move it outside the function"),
        Cause::Redeclaration => (Redeclaration, "{} is already declared", "declared again here",
            "rename one of them"),
        Cause::DuplicateParameter => (Redeclaration, "duplicate parameter {}",
            "declared again here", "rename one of them"),
        Cause::DuplicateExport => (Redeclaration, "duplicate export {}", "exported again here",
            "rename one with `as`"),
        Cause::DuplicateKey => (Redeclaration, "{} is defined twice", "defined again here",
            "remove one of them"),
        Cause::DuplicateDefault => (Redeclaration, "duplicate `default` clause", "given again here",
            "remove one of them"),
        Cause::UndeclaredPrivateName => (UndeclaredName, "private name {} is not declared",
            "no enclosing class declares it", "add it as a field of the class"),
        Cause::UndeclaredExport => (UndeclaredName, "exported name {} is not declared",
            "not declared at the top level", "declare or import it"),
        Cause::AwaitOutsideAsync => (InvalidContext, "`await` outside an `async` function",
            "needs an `async` function", ""),
        Cause::YieldOutsideGenerator => (InvalidContext, "`yield` outside a generator",
            "needs a generator", "declare the function with `function*`"),
        Cause::SuspensionInParameters => (InvalidContext, "{} in parameters", "not allowed here",
            "move it to the body"),
        Cause::MisplacedSuper => (InvalidContext, "misplaced `super`", "not allowed here",
            "call it in the constructor of a derived class, or read its properties in a method"),
        Cause::MisplacedMetaProperty => (InvalidContext, "misplaced {}", "not allowed here",
            "`new.target` needs a function, and `import.meta` a module"),
        Cause::ArgumentsInInitializer => (InvalidContext,
            "`arguments` in a class field or a static block", "not allowed here", ""),
        Cause::DeletedPrivateName => (InvalidTarget, "`delete` of the private member {}",
            "cannot be deleted", ""),
        Cause::MissingInitializer => (InvalidDeclaration, "missing initializer for {}",
            "expected `=` after this", "a constant or a pattern needs a value"),
        Cause::InvalidLoopHead => (InvalidDeclaration, "invalid head {} of a `for` loop",
            "not allowed here", "declare one variable without a value; `for await` needs `of`"),
        Cause::LetAsLexicalName => (InvalidDeclaration,
            "`let` as the name of a lexical declaration", "not allowed here",
            "choose another name"),
        Cause::InvalidAccessorParameters => (InvalidDeclaration,
            "invalid parameters of an accessor", "wrong parameters",
            "a getter has none, and a setter has one that is not a rest"),
        Cause::InvalidMemberName => (InvalidDeclaration,
            "this kind of class member cannot be named {}", "invalid name", "choose another name"),
        Cause::InvalidExportName => (InvalidDeclaration, "invalid import or export name {}",
            "not allowed here",
            "a string name must be valid Unicode, and cannot name a local variable"),
    }
}

fn format_expected(cause: Cause) -> String {
    match cause {
        Cause::ExpectedToken(kind)
        | Cause::MissingToken(kind)
        | Cause::MissingOpener(kind)
        | Cause::WrongToken(kind) => {
            format!("`{}`", kind.text().unwrap_or_default())
        }
        Cause::Expected(expectation) => String::from(match expectation {
            Expectation::Expression => "an expression",
            Expectation::Identifier => "an identifier",
            Expectation::PropertyName => "a property name",
            Expectation::String => "a string",
            Expectation::EndOfStatement => "`;` or a line break",
            Expectation::CatchOrFinally => "`catch` or `finally`",
            Expectation::CaseOrDefault => "`case`, `default` or `}`",
            Expectation::Declaration => "a declaration, `{`, `*` or `default`",
            Expectation::From => "`from`",
            Expectation::As => "`as`",
            Expectation::MetaProperty => "`new.target` or `import.meta`",
            Expectation::SuperSuffix => "`(`, `.` or `[` after `super`",
        }),
        _ => MAX_NESTING.to_string(),
    }
}

impl Describe for SyntaxError {
    fn kind(&self) -> Kind {
        get_template(self.cause).0
    }

    fn span(&self) -> Range<usize> {
        self.span.to_range()
    }

    fn format_message(&self, source: &Source) -> Message {
        let found = format_found_text(source.get_text(self.span()));
        let message =
            Message::from_template(get_template(self.cause), &found, &format_expected(self.cause));
        let guess = |message: Message, span: TextRange, text| {
            message
                .with_replacement(span.to_range(), text)
                .with_applicability(Applicability::Unsafe)
        };
        let message = match (self.cause, self.related) {
            (Cause::DuplicateRegexFlag, _) => message.with_replacement(self.span(), ""),
            (Cause::ShorthandInitializer, _) => message.with_replacement(self.span(), ":"),
            (Cause::MissingInitializer, Some(keyword)) => guess(message, keyword, "let"),
            (Cause::AwaitOutsideAsync, Some(start)) => guess(message, start, "async "),
            _ => message,
        };
        let related_label = match self.cause {
            Cause::ExpectedToken(_) => "to close this".into(),
            Cause::UnclosedBracket(closer) => {
                format!("expected {}", format_expected(Cause::ExpectedToken(closer)))
            }
            Cause::Redeclaration | Cause::DuplicateParameter | Cause::DuplicateLabel => {
                "first declared here".into()
            }
            Cause::DuplicateExport | Cause::DuplicateKey | Cause::DuplicateDefault => {
                "first given here".into()
            }
            Cause::MissingQuote | Cause::MissingOpeningQuote => format!("expected {found}"),
            Cause::AwaitOutsideAsync => "this function is not `async`".into(),
            _ => return message,
        };
        match self.related {
            Some(span) => message.with_secondary_label(span.to_range(), related_label),
            None => message,
        }
    }
}
