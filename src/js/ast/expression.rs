//! Expressions, patterns, and the parts of array, object and template literals.

use super::{Clause, Id, List, NodeId};
use crate::js::{StringId, TokenKind};

/// An expression, a pattern or a part of a literal. They are one family because the grammar reads a
/// pattern as an expression first. An operator is the kind of its token.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields have their ESTree names")]
pub enum Expression {
    /// `'hello'`
    String(StringId),
    /// `1.5`
    Number(f64),
    /// `10n`. Its span has the digits.
    BigInt,
    /// `/a/g`. Its span has the pattern and the flags.
    Regex,
    /// `true`
    Boolean(bool),
    /// `null`
    Null,
    /// `this`
    This,
    /// `super`
    Super,
    /// `a`
    Identifier(StringId),
    /// `#a`, without its `#`.
    PrivateName(StringId),
    /// `` `a${b}c` ``: [`Self::TemplateElement`]s, with an expression between each two.
    Template(List<Expression>),
    /// The text of a template. `cooked` is `None` if a tagged template has an invalid escape.
    TemplateElement { cooked: Option<StringId>, is_tail: bool },
    /// ``tag`a` ``
    TaggedTemplate { tag: Id<Expression>, quasi: Id<Expression> },
    /// `[a, , ...b]`
    Array(List<Expression>),
    /// The hole in `[a, , b]`. Walking skips it.
    Elision,
    /// `{ a: 1, ...b }`
    Object(List<Expression>),
    /// `a: 1`, `a` or `get a() {}` in an object or an object pattern.
    Property { key: Id<Expression>, value: Id<Expression>, kind: PropertyKind, is_computed: bool },
    /// `...a` in an array, an object or arguments.
    Spread { argument: Id<Expression>, is_followed_by_comma: bool },
    /// `function f(a) {}`, or the parameters and the body of a method.
    Function {
        id: Option<Id<Expression>>,
        params: List<Expression>,
        body: Id<super::Statement>,
        is_async: bool,
        is_generator: bool,
    },
    /// `a => b`, whose body is an expression, or `a => {}`, whose body is a block.
    Arrow { params: List<Expression>, body: NodeId, is_async: bool },
    /// `class A extends B {}`
    Class { id: Option<Id<Expression>>, super_class: Option<Id<Expression>>, body: Id<Clause> },
    /// `-a` or `typeof a`
    Unary { operator: TokenKind, argument: Id<Expression> },
    /// `++a` or `a--`
    Update { operator: TokenKind, fixity: Fixity, argument: Id<Expression> },
    /// `a + b`
    Binary { operator: TokenKind, left: Id<Expression>, right: Id<Expression> },
    /// `a && b`, `a || b` or `a ?? b`
    Logical { operator: TokenKind, left: Id<Expression>, right: Id<Expression> },
    /// `a = b` or `a += b`
    Assignment { operator: TokenKind, left: Id<Expression>, right: Id<Expression> },
    /// `test ? consequent : alternate`
    Conditional { test: Id<Expression>, consequent: Id<Expression>, alternate: Id<Expression> },
    /// `a, b`
    Sequence(List<Expression>),
    /// `f(a, b)` or `f?.(a)`
    Call { callee: Id<Expression>, arguments: List<Expression>, is_optional: bool },
    /// `new F(a)`
    New { callee: Id<Expression>, arguments: List<Expression> },
    /// `object.property`, whose property is an identifier or a private name.
    Member { object: Id<Expression>, property: Id<Expression>, is_optional: bool },
    /// `object[property]`
    ComputedMember { object: Id<Expression>, property: Id<Expression>, is_optional: bool },
    /// The whole of a chain that has a `?.`.
    Chain(Id<Expression>),
    /// `new.target` or `import.meta`
    MetaProperty { meta: Id<Expression>, property: Id<Expression> },
    /// `import(source, options)`
    Import { source: Id<Expression>, options: Option<Id<Expression>> },
    /// `await a`
    Await(Id<Expression>),
    /// `yield a` or `yield* a`
    Yield { argument: Option<Id<Expression>>, is_delegate: bool },
    /// `[a, b]` as a target.
    ArrayPattern(List<Expression>),
    /// `{ a, b }` as a target.
    ObjectPattern(List<Expression>),
    /// `a = 1` in a pattern or parameters.
    AssignmentPattern { left: Id<Expression>, right: Id<Expression> },
    /// `...a` in a pattern or parameters.
    Rest(Id<Expression>),
}

/// The side of its operand on which `++` or `--` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixity {
    /// `++a`
    Prefix,
    /// `a++`
    Postfix,
}

/// The form of an [`Expression::Property`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropertyKind {
    /// `a: 1`
    Init,
    /// `a`
    Shorthand,
    /// `a() {}`
    Method,
    /// `get a() {}`
    Get,
    /// `set a(b) {}`
    Set,
}
