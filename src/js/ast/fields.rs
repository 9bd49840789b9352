//! The one definition of each node's ESTree type and fields. Walking and JSON both read it.

use super::{
    Clause, Declaration, Expression, Fixity, Id, List, MethodKind, NodeId, Program, PropertyKind,
    Statement, Stored, VariableKind,
};
use crate::js::TokenKind;

/// The receiver of a node's fields. Children come in source order, except in a template.
pub(in crate::js) trait FieldSink {
    fn add_optional_child(&mut self, key: &'static str, child: Option<NodeId>);
    fn add_children(&mut self, key: &'static str, children: impl Iterator<Item = NodeId> + Clone);
    fn add_flag(&mut self, _key: &'static str, _value: bool) {}
    fn add_keyword(&mut self, _key: &'static str, _value: &'static str) {}
}

/// Adapts a sink so that a node's fields read as one chain.
struct Writer<'w, S> {
    program: &'w Program<'w>,
    sink: &'w mut S,
}

impl<S: FieldSink> Writer<'_, S> {
    #[inline(always)]
    fn add_type(&mut self, name: &'static str) -> &mut Self {
        self.add_keyword("type", name)
    }

    #[inline(always)]
    fn add_keyword(&mut self, key: &'static str, value: &'static str) -> &mut Self {
        self.sink.add_keyword(key, value);
        self
    }

    #[inline(always)]
    fn add_flag(&mut self, key: &'static str, value: bool) -> &mut Self {
        self.sink.add_flag(key, value);
        self
    }

    #[inline(always)]
    fn add_child(&mut self, key: &'static str, child: impl Into<NodeId>) -> &mut Self {
        self.add_option(key, Some(child))
    }

    #[inline(always)]
    fn add_option(&mut self, key: &'static str, child: Option<impl Into<NodeId>>) -> &mut Self {
        self.sink.add_optional_child(key, child.map(Into::into));
        self
    }

    #[inline(always)]
    fn add_list<T: Stored>(&mut self, key: &'static str, list: List<T>) -> &mut Self
    where
        Id<T>: Into<NodeId>,
    {
        self.sink.add_children(key, self.program[list].iter().map(|&id| id.into()));
        self
    }

    fn add_operator(&mut self, operator: TokenKind) -> &mut Self {
        self.add_keyword("operator", operator.text().unwrap_or_default())
    }

    fn add_function(
        &mut self,
        id: Option<Id<Expression>>,
        params: List<Expression>,
        body: NodeId,
        [is_async, is_generator]: [bool; 2],
    ) -> &mut Self {
        self.add_option("id", id)
            .add_flag("expression", matches!(body, NodeId::Expression(_)))
            .add_flag("generator", is_generator)
            .add_flag("async", is_async);
        self.add_list("params", params).add_child("body", body)
    }

    fn write_statement(&mut self, id: Id<Statement>) -> &mut Self {
        let label = NodeId::Label(id);
        match self.program[id].value {
            Statement::Declaration(Declaration::Variable { kind, declarations }) => {
                let kind = match kind {
                    VariableKind::Var => "var",
                    VariableKind::Let => "let",
                    VariableKind::Const => "const",
                    VariableKind::Using => "using",
                    VariableKind::AwaitUsing => "await using",
                };
                self.add_type("VariableDeclaration")
                    .add_list("declarations", declarations)
                    .add_keyword("kind", kind)
            }
            Statement::Declaration(Declaration::Function {
                id,
                params,
                body,
                is_async,
                is_generator,
            }) => self.add_type("FunctionDeclaration").add_function(
                id,
                params,
                body.into(),
                [is_async, is_generator],
            ),
            Statement::Declaration(Declaration::Class { id, super_class, body }) => self
                .add_type("ClassDeclaration")
                .add_option("id", id)
                .add_option("superClass", super_class)
                .add_child("body", body),
            Statement::Block(body) => self.add_type("BlockStatement").add_list("body", body),
            Statement::Empty => self.add_type("EmptyStatement"),
            Statement::Debugger => self.add_type("DebuggerStatement"),
            Statement::Expression(expression) | Statement::Directive(expression) => {
                self.add_type("ExpressionStatement").add_child("expression", expression)
            }
            Statement::If { test, consequent, alternate } => self
                .add_type("IfStatement")
                .add_child("test", test)
                .add_child("consequent", consequent)
                .add_option("alternate", alternate),
            Statement::While { test, body } => {
                self.add_type("WhileStatement").add_child("test", test).add_child("body", body)
            }
            Statement::DoWhile { body, test } => {
                self.add_type("DoWhileStatement").add_child("body", body).add_child("test", test)
            }
            Statement::For { init, test, update, body } => self
                .add_type("ForStatement")
                .add_option("init", init)
                .add_option("test", test)
                .add_option("update", update)
                .add_child("body", body),
            Statement::ForIn { left, right, body } => self
                .add_type("ForInStatement")
                .add_child("left", left)
                .add_child("right", right)
                .add_child("body", body),
            value @ (Statement::ForOf { left, right, body }
            | Statement::ForAwaitOf { left, right, body }) => {
                self.add_type("ForOfStatement")
                    .add_flag("await", matches!(value, Statement::ForAwaitOf { .. }));
                self.add_child("left", left).add_child("right", right).add_child("body", body)
            }
            Statement::Switch { discriminant, cases } => self
                .add_type("SwitchStatement")
                .add_child("discriminant", discriminant)
                .add_list("cases", cases),
            Statement::Try { block, handler, finalizer } => self
                .add_type("TryStatement")
                .add_child("block", block)
                .add_option("handler", handler)
                .add_option("finalizer", finalizer),
            Statement::With { object, body } => {
                self.add_type("WithStatement").add_child("object", object).add_child("body", body)
            }
            Statement::Return(argument) => {
                self.add_type("ReturnStatement").add_option("argument", argument)
            }
            Statement::Throw(argument) => {
                self.add_type("ThrowStatement").add_child("argument", argument)
            }
            Statement::Labeled { body, .. } => {
                self.add_type("LabeledStatement").add_child("label", label).add_child("body", body)
            }
            Statement::Break(name) => {
                self.add_type("BreakStatement").add_option("label", name.and(Some(label)))
            }
            Statement::Continue(name) => {
                self.add_type("ContinueStatement").add_option("label", name.and(Some(label)))
            }
            Statement::Import { specifiers, source, attributes } => self
                .add_type("ImportDeclaration")
                .add_list("specifiers", specifiers)
                .add_child("source", source)
                .add_list("attributes", attributes),
            Statement::ExportNamed { specifiers, source, attributes } => {
                self.write_named_export(None, specifiers, source, attributes)
            }
            Statement::ExportDeclaration(declaration) => {
                self.write_named_export(Some(declaration), List::EMPTY, None, List::EMPTY)
            }
            Statement::ExportDefault(declaration) => {
                self.add_type("ExportDefaultDeclaration").add_child("declaration", declaration)
            }
            Statement::ExportAll { exported, source, attributes } => self
                .add_type("ExportAllDeclaration")
                .add_option("exported", exported)
                .add_child("source", source)
                .add_list("attributes", attributes),
        }
    }

    fn write_named_export(
        &mut self,
        declaration: Option<Id<Statement>>,
        specifiers: List<Clause>,
        source: Option<Id<Expression>>,
        attributes: List<Clause>,
    ) -> &mut Self {
        self.add_type("ExportNamedDeclaration")
            .add_option("declaration", declaration)
            .add_list("specifiers", specifiers);
        self.add_option("source", source).add_list("attributes", attributes)
    }

    fn write_expression(&mut self, id: Id<Expression>) -> &mut Self {
        match self.program[id].value {
            Expression::String(_)
            | Expression::Number(_)
            | Expression::BigInt
            | Expression::Regex
            | Expression::Boolean(_)
            | Expression::Null => self.add_type("Literal"),
            Expression::This => self.add_type("ThisExpression"),
            Expression::Super => self.add_type("Super"),
            Expression::Identifier(_) => self.add_type("Identifier"),
            Expression::PrivateName(_) => self.add_type("PrivateIdentifier"),
            Expression::Template(parts) => {
                let parts = self.program[parts].iter().map(|&id| id.into());
                self.add_type("TemplateLiteral")
                    .sink
                    .add_children("expressions", parts.clone().skip(1).step_by(2));
                self.sink.add_children("quasis", parts.step_by(2));
                self
            }
            Expression::TemplateElement { is_tail, .. } => {
                self.add_type("TemplateElement").add_flag("tail", is_tail)
            }
            Expression::TaggedTemplate { tag, quasi } => self
                .add_type("TaggedTemplateExpression")
                .add_child("tag", tag)
                .add_child("quasi", quasi),
            Expression::Array(elements) => {
                self.add_type("ArrayExpression").add_list("elements", elements)
            }
            Expression::Elision => self.add_type("Elision"),
            Expression::Object(properties) => {
                self.add_type("ObjectExpression").add_list("properties", properties)
            }
            Expression::Property { key, value, kind, is_computed } => {
                self.add_type("Property")
                    .add_flag("method", kind == PropertyKind::Method)
                    .add_flag("shorthand", kind == PropertyKind::Shorthand);
                let kind = match kind {
                    PropertyKind::Get => "get",
                    PropertyKind::Set => "set",
                    _ => "init",
                };
                self.add_flag("computed", is_computed)
                    .add_child("key", key)
                    .add_child("value", value)
                    .add_keyword("kind", kind)
            }
            Expression::Spread { argument, .. } => {
                self.add_type("SpreadElement").add_child("argument", argument)
            }
            Expression::Function { id, params, body, is_async, is_generator } => self
                .add_type("FunctionExpression")
                .add_function(id, params, body.into(), [is_async, is_generator]),
            Expression::Arrow { params, body, is_async } => self
                .add_type("ArrowFunctionExpression")
                .add_function(None, params, body, [is_async, false]),
            Expression::Class { id, super_class, body } => self
                .add_type("ClassExpression")
                .add_option("id", id)
                .add_option("superClass", super_class)
                .add_child("body", body),
            Expression::Unary { operator, argument } => self
                .add_type("UnaryExpression")
                .add_operator(operator)
                .add_flag("prefix", true)
                .add_child("argument", argument),
            Expression::Update { operator, fixity, argument } => self
                .add_type("UpdateExpression")
                .add_operator(operator)
                .add_flag("prefix", fixity == Fixity::Prefix)
                .add_child("argument", argument),
            Expression::Binary { operator, left, right } => self
                .add_type("BinaryExpression")
                .add_child("left", left)
                .add_operator(operator)
                .add_child("right", right),
            Expression::Logical { operator, left, right } => self
                .add_type("LogicalExpression")
                .add_child("left", left)
                .add_operator(operator)
                .add_child("right", right),
            Expression::Assignment { operator, left, right } => self
                .add_type("AssignmentExpression")
                .add_operator(operator)
                .add_child("left", left)
                .add_child("right", right),
            Expression::Conditional { test, consequent, alternate } => self
                .add_type("ConditionalExpression")
                .add_child("test", test)
                .add_child("consequent", consequent)
                .add_child("alternate", alternate),
            Expression::Sequence(expressions) => {
                self.add_type("SequenceExpression").add_list("expressions", expressions)
            }
            Expression::Call { callee, arguments, is_optional } => self
                .add_type("CallExpression")
                .add_child("callee", callee)
                .add_list("arguments", arguments)
                .add_flag("optional", is_optional),
            Expression::New { callee, arguments } => self
                .add_type("NewExpression")
                .add_child("callee", callee)
                .add_list("arguments", arguments),
            value @ (Expression::Member { object, property, is_optional }
            | Expression::ComputedMember { object, property, is_optional }) => {
                self.add_type("MemberExpression")
                    .add_child("object", object)
                    .add_child("property", property);
                self.add_flag("computed", matches!(value, Expression::ComputedMember { .. }))
                    .add_flag("optional", is_optional)
            }
            Expression::Chain(expression) => {
                self.add_type("ChainExpression").add_child("expression", expression)
            }
            Expression::MetaProperty { meta, property } => self
                .add_type("MetaProperty")
                .add_child("meta", meta)
                .add_child("property", property),
            Expression::Import { source, options } => self
                .add_type("ImportExpression")
                .add_child("source", source)
                .add_option("options", options),
            Expression::Await(argument) => {
                self.add_type("AwaitExpression").add_child("argument", argument)
            }
            Expression::Yield { argument, is_delegate } => self
                .add_type("YieldExpression")
                .add_flag("delegate", is_delegate)
                .add_option("argument", argument),
            Expression::ArrayPattern(elements) => {
                self.add_type("ArrayPattern").add_list("elements", elements)
            }
            Expression::ObjectPattern(properties) => {
                self.add_type("ObjectPattern").add_list("properties", properties)
            }
            Expression::AssignmentPattern { left, right } => {
                self.add_type("AssignmentPattern").add_child("left", left).add_child("right", right)
            }
            Expression::Rest(argument) => {
                self.add_type("RestElement").add_child("argument", argument)
            }
        }
    }

    fn write_clause(&mut self, id: Id<Clause>) -> &mut Self {
        match self.program[id].value {
            Clause::SwitchCase { test, consequent } => self
                .add_type("SwitchCase")
                .add_option("test", test)
                .add_list("consequent", consequent),
            Clause::Catch { param, body } => {
                self.add_type("CatchClause").add_option("param", param).add_child("body", body)
            }
            Clause::ClassBody(body) => self.add_type("ClassBody").add_list("body", body),
            Clause::Method { key, value, kind, is_computed, is_static } => {
                let kind = match kind {
                    MethodKind::Constructor => "constructor",
                    MethodKind::Method => "method",
                    MethodKind::Get => "get",
                    MethodKind::Set => "set",
                };
                self.add_type("MethodDefinition")
                    .add_flag("static", is_static)
                    .add_flag("computed", is_computed);
                self.add_child("key", key).add_keyword("kind", kind).add_child("value", value)
            }
            Clause::Field { key, value, is_computed, is_static } => self
                .add_type("PropertyDefinition")
                .add_flag("static", is_static)
                .add_flag("computed", is_computed)
                .add_child("key", key)
                .add_option("value", value),
            Clause::StaticBlock(body) => self.add_type("StaticBlock").add_list("body", body),
            Clause::ImportSpecifier { imported, local } => self
                .add_type("ImportSpecifier")
                .add_child("imported", imported)
                .add_child("local", local),
            Clause::ImportDefault(local) => {
                self.add_type("ImportDefaultSpecifier").add_child("local", local)
            }
            Clause::ImportNamespace(local) => {
                self.add_type("ImportNamespaceSpecifier").add_child("local", local)
            }
            Clause::ExportSpecifier { local, exported } => self
                .add_type("ExportSpecifier")
                .add_child("local", local)
                .add_child("exported", exported),
            Clause::ImportAttribute { key, value } => {
                self.add_type("ImportAttribute").add_child("key", key).add_child("value", value)
            }
        }
    }
}

impl Program<'_> {
    /// Passes the type, the flags and the children of the node `id` to `sink`.
    pub(in crate::js) fn list_fields(&self, id: NodeId, sink: &mut impl FieldSink) {
        let mut writer = Writer { program: self, sink };
        match id {
            NodeId::Statement(id) => writer.write_statement(id),
            NodeId::Expression(id) => writer.write_expression(id),
            NodeId::Clause(id) => writer.write_clause(id),
            NodeId::Declarator(id) => writer
                .add_type("VariableDeclarator")
                .add_child("id", self[id].value.id)
                .add_option("init", self[id].value.init),
            NodeId::Label(_) => writer.add_type("Identifier"),
        };
    }
}
