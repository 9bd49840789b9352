//! The one definition of each node's ESTree type and fields. Walking and JSON both read it.

use super::{
    Clause, Declaration, Expression, Fixity, ForHead, Id, List, MethodKind, NodeId, Program,
    PropertyKind, Statement, VariableKind,
};
use crate::js::TokenKind;

/// The value of one field of a node.
#[derive(Clone, Copy)]
pub(in crate::js) enum Field {
    Child(Option<NodeId>),
    Children(NodeList),
    Flag(bool),
    Keyword(&'static str),
}

/// A list of nodes of any family.
#[derive(Clone, Copy)]
pub(in crate::js) enum NodeList {
    Statements(List<Statement>),
    Expressions(List<Expression>),
    Declarators(List<super::Declarator>),
    Clauses(List<Clause>),
    /// Every second part of a template, from this index on.
    TemplateParts(List<Expression>, usize),
}

impl NodeList {
    /// Returns the node at `index`, or `None` past the end.
    #[inline]
    pub(in crate::js) fn get_id(self, program: &Program<'_>, index: usize) -> Option<NodeId> {
        Some(match self {
            Self::Statements(list) => (*program[list].get(index)?).into(),
            Self::Expressions(list) => (*program[list].get(index)?).into(),
            Self::Declarators(list) => (*program[list].get(index)?).into(),
            Self::Clauses(list) => (*program[list].get(index)?).into(),
            Self::TemplateParts(list, first) => (*program[list].get(first + 2 * index)?).into(),
        })
    }

    /// Returns the last node that starts at or before `offset`, in logarithmic time.
    pub(in crate::js) fn find_last_from(
        self,
        program: &Program<'_>,
        offset: usize,
    ) -> Option<NodeId> {
        let get_before = |index| {
            self.get_id(program, index).filter(|&id| program.get_node(id).span().start <= offset)
        };
        let bits = (0..u32::BITS).take_while(|bit| get_before(1 << bit).is_some()).count();
        let steps = (0..bits).rev().map(|bit| 1 << bit);
        get_before(
            steps.fold(0, |index, step| get_before(index + step).map_or(index, |_| index + step)),
        )
    }

    #[inline]
    pub(in crate::js) fn ids(self, program: &Program<'_>) -> impl Iterator<Item = NodeId> + Clone {
        (0..).map_while(move |index| self.get_id(program, index))
    }
}

macro_rules! implement_from {
    ($($($type:ty),+ => |$value:ident| $field:expr;)*) => {$($(
        impl From<$type> for Field {
            #[inline(always)]
            fn from($value: $type) -> Self {
                $field
            }
        }
    )+)*};
}

implement_from! {
    NodeId => |id| Self::Child(Some(id));
    Option<NodeId> => |id| Self::Child(id);
    ForHead, Id<Statement>, Id<Expression>, Id<Clause> => |id| Self::Child(Some(id.into()));
    Option<ForHead>, Option<Id<Statement>>, Option<Id<Expression>>,
        Option<Id<Clause>> => |id| Self::Child(id.map(Into::into));
    List<Statement> => |list| Self::Children(NodeList::Statements(list));
    List<Expression> => |list| Self::Children(NodeList::Expressions(list));
    List<super::Declarator> => |list| Self::Children(NodeList::Declarators(list));
    List<Clause> => |list| Self::Children(NodeList::Clauses(list));
    NodeList => |list| Self::Children(list);
    bool => |flag| Self::Flag(flag);
    &'static str => |keyword| Self::Keyword(keyword);
    TokenKind => |operator| Self::Keyword(operator.text().unwrap_or_default());
    VariableKind => |kind| Self::Keyword(match kind {
        VariableKind::Var => "var",
        VariableKind::Let => "let",
        VariableKind::Const => "const",
        VariableKind::Using => "using",
        VariableKind::AwaitUsing => "await using",
    });
    PropertyKind => |kind| Self::Keyword(match kind {
        PropertyKind::Get => "get",
        PropertyKind::Set => "set",
        _ => "init",
    });
    MethodKind => |kind| Self::Keyword(match kind {
        MethodKind::Constructor => "constructor",
        MethodKind::Method => "method",
        MethodKind::Get => "get",
        MethodKind::Set => "set",
    });
}

/// Matches `$node`, and passes the type and the fields of the matching row to `$visit`. A field is
/// `key = value`, or `key` for the variable of that name.
macro_rules! visit_fields {
    ($visit:ident, $node:expr; $(
        $pattern:pat => $type:ident($($key:ident $(= $value:expr)?),*),
    )*) => {
        match $node {$(
            $pattern => {
                $visit("type", stringify!($type).into());
                $($visit(stringify!($key), visit_fields!(@value $key $($value)?).into());)*
            }
        )*}
    };
    (@value $key:ident) => { $key };
    (@value $key:ident $value:expr) => { $value };
}

impl Program<'_> {
    /// Is [`Self::list_fields`] compiled once, for callers that are not hot. Each copy is 15 KB.
    #[inline(never)]
    pub(in crate::js) fn list_fields_dynamically(
        &self,
        id: NodeId,
        visit: &mut dyn FnMut(&'static str, Field),
    ) {
        self.list_fields(id, visit);
    }

    /// Passes each field of the node `id` to `visit`, the type first. Children come in source
    /// order, except in a template.
    #[inline]
    pub(in crate::js) fn list_fields(
        &self,
        id: NodeId,
        mut visit: impl FnMut(&'static str, Field),
    ) {
        match id {
            NodeId::Statement(id) => {
                list_statement_fields(self[id].value, NodeId::Label(id), visit)
            }
            NodeId::Expression(id) => list_expression_fields(self[id].value, visit),
            NodeId::Clause(id) => list_clause_fields(self[id].value, visit),
            NodeId::Declarator(id) => visit_fields! { visit, self[id].value;
                super::Declarator { id, init } => VariableDeclarator(id, init),
            },
            NodeId::Label(_) => visit("type", "Identifier".into()),
        }
    }
}

fn list_statement_fields(
    node: Statement,
    label: NodeId,
    mut visit: impl FnMut(&'static str, Field),
) {
    use Statement::*;
    let no_clauses = List::<Clause>::EMPTY;
    visit_fields! { visit, node;
        Declaration(self::Declaration::Variable { kind, declarations }) =>
            VariableDeclaration(declarations, kind),
        Declaration(self::Declaration::Function { id, params, body, is_async, is_generator }) =>
            FunctionDeclaration(id, expression = false, generator = is_generator, async = is_async,
                params, body),
        Declaration(self::Declaration::Class { id, super_class, body }) =>
            ClassDeclaration(id, superClass = super_class, body),
        Block(body) => BlockStatement(body),
        Empty => EmptyStatement(),
        Debugger => DebuggerStatement(),
        Expression(expression) | Directive(expression) => ExpressionStatement(expression),
        If { test, consequent, alternate } => IfStatement(test, consequent, alternate),
        While { test, body } => WhileStatement(test, body),
        DoWhile { body, test } => DoWhileStatement(body, test),
        For { init, test, update, body } => ForStatement(init, test, update, body),
        ForIn { left, right, body } => ForInStatement(left, right, body),
        ForOf { left, right, body } => ForOfStatement(await = false, left, right, body),
        ForAwaitOf { left, right, body } => ForOfStatement(await = true, left, right, body),
        Switch { discriminant, cases } => SwitchStatement(discriminant, cases),
        Try { block, handler, finalizer } => TryStatement(block, handler, finalizer),
        With { object, body } => WithStatement(object, body),
        Return(argument) => ReturnStatement(argument),
        Throw(argument) => ThrowStatement(argument),
        Labeled { body, .. } => LabeledStatement(label = label, body),
        Break(name) => BreakStatement(label = name.and(Some(label))),
        Continue(name) => ContinueStatement(label = name.and(Some(label))),
        Import { specifiers, source, attributes } =>
            ImportDeclaration(specifiers, source, attributes),
        ExportNamed { specifiers, source, attributes } =>
            ExportNamedDeclaration(declaration = None::<NodeId>, specifiers, source, attributes),
        ExportDeclaration(declaration) => ExportNamedDeclaration(declaration,
            specifiers = no_clauses, source = None::<NodeId>, attributes = no_clauses),
        ExportDefault(declaration) => ExportDefaultDeclaration(declaration),
        ExportAll { exported, source, attributes } =>
            ExportAllDeclaration(exported, source, attributes),
    }
}

fn list_expression_fields(node: Expression, mut visit: impl FnMut(&'static str, Field)) {
    use Expression::*;
    visit_fields! { visit, node;
        String(_) | Number(_) | BigInt | Regex | Boolean(_) | Null => Literal(),
        This => ThisExpression(),
        Super => Super(),
        Identifier(_) => Identifier(),
        PrivateName(_) => PrivateIdentifier(),
        Template(parts) => TemplateLiteral(expressions = NodeList::TemplateParts(parts, 1),
            quasis = NodeList::TemplateParts(parts, 0)),
        TemplateElement { is_tail, .. } => TemplateElement(tail = is_tail),
        TaggedTemplate { tag, quasi } => TaggedTemplateExpression(tag, quasi),
        Array(elements) => ArrayExpression(elements),
        Elision => Elision(),
        Object(properties) => ObjectExpression(properties),
        Property { key, value, kind, is_computed } => Property(method = kind == PropertyKind::Method,
            shorthand = kind == PropertyKind::Shorthand, computed = is_computed, key, value, kind),
        Spread { argument, .. } => SpreadElement(argument),
        Function { id, params, body, is_async, is_generator } => FunctionExpression(id,
            expression = false, generator = is_generator, async = is_async, params, body),
        Arrow { params, body, is_async } => ArrowFunctionExpression(id = None::<NodeId>,
            expression = matches!(body, NodeId::Expression(_)), generator = false, async = is_async,
            params, body),
        Class { id, super_class, body } => ClassExpression(id, superClass = super_class, body),
        Unary { operator, argument } => UnaryExpression(operator, prefix = true, argument),
        Update { operator, fixity, argument } =>
            UpdateExpression(operator, prefix = fixity == Fixity::Prefix, argument),
        Binary { operator, left, right } => BinaryExpression(left, operator, right),
        Logical { operator, left, right } => LogicalExpression(left, operator, right),
        Assignment { operator, left, right } => AssignmentExpression(operator, left, right),
        Conditional { test, consequent, alternate } =>
            ConditionalExpression(test, consequent, alternate),
        Sequence(expressions) => SequenceExpression(expressions),
        Call { callee, arguments, is_optional } =>
            CallExpression(callee, arguments, optional = is_optional),
        New { callee, arguments } => NewExpression(callee, arguments),
        Member { object, property, is_optional } =>
            MemberExpression(object, property, computed = false, optional = is_optional),
        ComputedMember { object, property, is_optional } =>
            MemberExpression(object, property, computed = true, optional = is_optional),
        Chain(expression) => ChainExpression(expression),
        MetaProperty { meta, property } => MetaProperty(meta, property),
        Import { source, options } => ImportExpression(source, options),
        Await(argument) => AwaitExpression(argument),
        Yield { argument, is_delegate } => YieldExpression(delegate = is_delegate, argument),
        ArrayPattern(elements) => ArrayPattern(elements),
        ObjectPattern(properties) => ObjectPattern(properties),
        AssignmentPattern { left, right } => AssignmentPattern(left, right),
        Rest(argument) => RestElement(argument),
    }
}

fn list_clause_fields(node: Clause, mut visit: impl FnMut(&'static str, Field)) {
    use Clause::*;
    visit_fields! { visit, node;
        SwitchCase { test, consequent } => SwitchCase(test, consequent),
        Catch { param, body } => CatchClause(param, body),
        ClassBody(body) => ClassBody(body),
        Method { key, value, kind, is_computed, is_static } =>
            MethodDefinition(static = is_static, computed = is_computed, key, kind, value),
        Field { key, value, is_computed, is_static } =>
            PropertyDefinition(static = is_static, computed = is_computed, key, value),
        StaticBlock(body) => StaticBlock(body),
        ImportSpecifier { imported, local } => ImportSpecifier(imported, local),
        ImportDefault(local) => ImportDefaultSpecifier(local),
        ImportNamespace(local) => ImportNamespaceSpecifier(local),
        ExportSpecifier { local, exported } => ExportSpecifier(local, exported),
        ImportAttribute { key, value } => ImportAttribute(key, value),
    }
}
