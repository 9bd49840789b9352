//! Statements, declarations and their clauses.

use super::{Expression, Id, List, Node};
use crate::js::StringId;

/// The name of a label.
pub type Identifier = Node<StringId>;

/// A statement, or an item of a module.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields have their ESTree names")]
pub enum Statement {
    /// A declaration.
    Declaration(Declaration),
    /// `{ … }`
    Block(List<Statement>),
    /// `;`
    Empty,
    /// `debugger;`
    Debugger,
    /// `f();`
    Expression(Id<Expression>),
    /// A string at the start of a program or a function, such as `"use strict";`
    Directive(Id<Expression>),
    /// `if (test) consequent else alternate`
    If { test: Id<Expression>, consequent: Id<Statement>, alternate: Option<Id<Statement>> },
    /// `while (test) body`
    While { test: Id<Expression>, body: Id<Statement> },
    /// `do body while (test)`
    DoWhile { body: Id<Statement>, test: Id<Expression> },
    /// `for (init; test; update) body`
    For {
        init: Option<ForHead>,
        test: Option<Id<Expression>>,
        update: Option<Id<Expression>>,
        body: Id<Statement>,
    },
    /// `for (left in right) body`
    ForIn { left: ForHead, right: Id<Expression>, body: Id<Statement> },
    /// `for (left of right) body`
    ForOf { left: ForHead, right: Id<Expression>, body: Id<Statement> },
    /// `for await (left of right) body`
    ForAwaitOf { left: ForHead, right: Id<Expression>, body: Id<Statement> },
    /// `switch (discriminant) { cases }`
    Switch { discriminant: Id<Expression>, cases: List<Clause> },
    /// `try block handler finally finalizer`
    Try { block: Id<Statement>, handler: Option<Id<Clause>>, finalizer: Option<Id<Statement>> },
    /// `with (object) body`
    With { object: Id<Expression>, body: Id<Statement> },
    /// `return a;`
    Return(Option<Id<Expression>>),
    /// `throw a;`
    Throw(Id<Expression>),
    /// `label: body`
    Labeled { label: Identifier, body: Id<Statement> },
    /// `break label;`
    Break(Option<Identifier>),
    /// `continue label;`
    Continue(Option<Identifier>),
    /// `import a, { b } from "source" with { … };`
    Import { specifiers: List<Clause>, source: Id<Expression>, attributes: List<Clause> },
    /// `export { a as b } from "source";`
    ExportNamed {
        specifiers: List<Clause>,
        source: Option<Id<Expression>>,
        attributes: List<Clause>,
    },
    /// `export const a = 1;`
    ExportDeclaration(Id<Statement>),
    /// `export default a;`, with a declaration or an expression.
    ExportDefault(super::NodeId),
    /// `export * as exported from "source";`
    ExportAll { exported: Option<Id<Expression>>, source: Id<Expression>, attributes: List<Clause> },
}

/// A statement that binds names. Only `export default` can omit a function's or a class's `id`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields have their ESTree names")]
pub enum Declaration {
    /// `let a = 1, b`
    Variable { kind: VariableKind, declarations: List<Declarator> },
    /// `function f(a, b) {}`, whose body is a [`Statement::Block`].
    Function {
        id: Option<Id<Expression>>,
        params: List<Expression>,
        body: Id<Statement>,
        is_async: bool,
        is_generator: bool,
    },
    /// `class A extends B {}`, whose body is a [`Clause::ClassBody`].
    Class { id: Option<Id<Expression>>, super_class: Option<Id<Expression>>, body: Id<Clause> },
}

/// The keyword of a variable declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VariableKind {
    /// `var`
    Var,
    /// `let`
    Let,
    /// `const`
    Const,
    /// `using`
    Using,
    /// `await using`
    AwaitUsing,
}

/// One variable of a declaration, such as `a = 1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Declarator {
    /// An identifier or a pattern.
    pub id: Id<Expression>,
    /// The initial value.
    pub init: Option<Id<Expression>>,
}

/// The first part of the head of a `for` loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForHead {
    /// A variable declaration.
    Declaration(Id<Statement>),
    /// An expression or a pattern.
    Expression(Id<Expression>),
}

/// A part of a `switch`, a `try`, a class, an `import` or an `export`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields have their ESTree names")]
pub enum Clause {
    /// `case test: consequent`, or `default:` without a test.
    SwitchCase { test: Option<Id<Expression>>, consequent: List<Statement> },
    /// `catch (param) body`
    Catch { param: Option<Id<Expression>>, body: Id<Statement> },
    /// The braces of a class.
    ClassBody(List<Clause>),
    /// `static key() {}`, whose value is an [`Expression::Function`].
    Method {
        key: Id<Expression>,
        value: Id<Expression>,
        kind: MethodKind,
        is_computed: bool,
        is_static: bool,
    },
    /// `static key = value;`
    Field { key: Id<Expression>, value: Option<Id<Expression>>, is_computed: bool, is_static: bool },
    /// `static { … }`
    StaticBlock(List<Statement>),
    /// `imported as local`
    ImportSpecifier { imported: Id<Expression>, local: Id<Expression> },
    /// The `a` of `import a from "b"`.
    ImportDefault(Id<Expression>),
    /// `* as a`
    ImportNamespace(Id<Expression>),
    /// `local as exported`
    ExportSpecifier { local: Id<Expression>, exported: Id<Expression> },
    /// `type: "json"`
    ImportAttribute { key: Id<Expression>, value: Id<Expression> },
}

/// The form of a [`Clause::Method`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodKind {
    /// `constructor() {}`
    Constructor,
    /// `a() {}`
    Method,
    /// `get a() {}`
    Get,
    /// `set a(b) {}`
    Set,
}
