//! Lists the scopes and the identifiers of a tree, in source order.
//!
//! A task runs at once, by recursion, while that is shallow. Otherwise it is deferred to a stack on
//! the heap, and so is every later task of its step, which keeps the order.

use super::{BindingKind, NONE, Occurrence, Role, ScopeData};
use crate::js::ast::Field;
use crate::js::{
    Clause, Declaration, Expression, ForHead, Id, List, NodeId, Program, ScopeKind, SourceType,
    Statement, StringId, TokenKind, VariableKind,
};

#[derive(Clone, Copy)]
enum Task {
    Visit(NodeId),
    /// Visits a pattern or an identifier, whose names have this role.
    Bind(Id<Expression>, Role),
    Enter(ScopeKind),
    Leave,
    SetStrict(bool),
    /// Marks the current scope as one whose names are only known at run time.
    MarkDynamic,
    /// Marks the current scope as a function that has its own `arguments`.
    MarkArguments,
}

struct Collector<'p> {
    program: &'p Program<'p>,
    scopes: Vec<ScopeData>,
    occurrences: Vec<Occurrence>,
    current: u32,
    is_strict: bool,
    depth: u32,
    /// In source order.
    deferred: Vec<Task>,
}

pub(super) fn collect_names(program: &Program<'_>) -> (Vec<ScopeData>, Vec<Occurrence>) {
    let occurrences = Vec::with_capacity(program.arenas.expressions.nodes.len() / 3);
    let mut collector = Collector {
        program,
        scopes: Vec::new(),
        occurrences,
        current: NONE,
        is_strict: false,
        depth: 0,
        deferred: Vec::new(),
    };
    collector.is_strict = program.get_source_type() == SourceType::Module
        || collector.has_strict_directive(program.body());
    collector.push_task(Task::Enter(ScopeKind::from_source_type(program.get_source_type())));
    collector.push_visits(program.body().iter().copied());
    let mut stack: Vec<_> = collector.deferred.drain(..).rev().collect();
    while let Some(task) = stack.pop() {
        collector.run_task(task);
        stack.extend(collector.deferred.drain(..).rev());
    }
    (collector.scopes, collector.occurrences)
}

impl Collector<'_> {
    #[inline(always)]
    fn push_task(&mut self, task: Task) {
        const MAX_RECURSION_DEPTH: u32 = 48;
        if self.deferred.is_empty() && self.depth < MAX_RECURSION_DEPTH {
            self.depth += 1;
            self.run_task(task);
            self.depth -= 1;
        } else {
            self.deferred.push(task);
        }
    }

    #[inline(always)]
    fn push_tasks(&mut self, tasks: impl IntoIterator<Item = Task>) {
        for task in tasks {
            self.push_task(task);
        }
    }

    #[inline(always)]
    fn run_task(&mut self, task: Task) {
        let current = self.current as usize;
        match task {
            Task::Visit(NodeId::Expression(id)) => match self.program[id].value {
                Expression::Identifier(name) => self.add_occurrence(id, name, Role::Read),
                _ => self.visit_expression(id),
            },
            Task::Visit(NodeId::Statement(id)) => self.visit_statement(id),
            Task::Visit(NodeId::Clause(id)) => self.visit_clause(id),
            Task::Visit(NodeId::Declarator(_) | NodeId::Label(_)) => {}
            Task::Bind(id, role) => self.bind_pattern(id, role),
            Task::Enter(kind) => self.enter_scope(kind),
            Task::Leave => {
                let ScopeData { parent, is_dynamic, .. } = self.scopes[current];
                self.scopes[parent as usize].is_dynamic |= is_dynamic;
                self.current = parent;
            }
            Task::SetStrict(is_strict) => self.is_strict = is_strict,
            Task::MarkDynamic => self.scopes[current].is_dynamic = true,
            Task::MarkArguments => self.scopes[current].arguments_scope = self.current,
        }
    }

    fn enter_scope(&mut self, kind: ScopeKind) {
        let current = self.current as usize;
        let index = self.scopes.len() as u32;
        let variable_scope =
            if kind.holds_variables() { index } else { self.scopes[current].variable_scope };
        let arguments_scope =
            self.scopes.get(current).map_or(NONE, |parent| parent.arguments_scope);
        let first_occurrence = self.occurrences.len() as u32;
        self.scopes.push(ScopeData {
            kind,
            parent: self.current,
            variable_scope,
            arguments_scope,
            first_occurrence,
            is_dynamic: false,
        });
        self.current = index;
    }

    #[inline(always)]
    fn add_occurrence(&mut self, id: Id<Expression>, name: StringId, role: Role) {
        let (name, scope) = (name.0, self.current);
        self.occurrences.push(Occurrence { id, name, scope, binding: NONE, next: NONE, role });
    }

    #[inline(always)]
    fn push_visits<T: Into<NodeId>>(&mut self, ids: impl IntoIterator<Item = T>) {
        self.push_tasks(ids.into_iter().map(|id| Task::Visit(id.into())));
    }

    fn push_children(&mut self, id: impl Into<NodeId>) {
        let program = self.program;
        program.list_fields_dynamically(id.into(), &mut |_, field| match field {
            Field::Child(child) => self.push_visits(child),
            Field::Children(list) => self.push_visits(list.ids(program)),
            Field::Flag(_) | Field::Keyword(_) => {}
        });
    }

    fn push_scope(&mut self, kind: ScopeKind, push_contents: impl FnOnce(&mut Self)) {
        self.push_task(Task::Enter(kind));
        push_contents(self);
        self.push_task(Task::Leave);
    }

    fn push_declaration(&mut self, pattern: Option<Id<Expression>>, kind: BindingKind) {
        self.push_tasks(pattern.map(|id| Task::Bind(id, Role::Declaration(kind))));
    }

    fn has_strict_directive(&self, body: &[Id<Statement>]) -> bool {
        let get_directive = |&id: &Id<Statement>| match self.program[id].value {
            Statement::Directive(string) => Some(self.program.get_node(string).raw()),
            _ => None,
        };
        body.iter()
            .map_while(get_directive)
            .any(|text| matches!(text, "'use strict'" | "\"use strict\""))
    }

    fn bind_pattern(&mut self, id: Id<Expression>, role: Role) {
        let program = self.program;
        match program[id].value {
            Expression::Identifier(name) => self.add_occurrence(id, name, role),
            Expression::ArrayPattern(parts) | Expression::ObjectPattern(parts) => {
                self.push_tasks(program[parts].iter().map(|&part| Task::Bind(part, role)))
            }
            Expression::Property { key, value, is_computed, .. } => {
                self.push_visits(is_computed.then_some(key));
                self.push_task(Task::Bind(value, role));
            }
            Expression::AssignmentPattern { left, right } => {
                self.push_tasks([Task::Bind(left, role), Task::Visit(right.into())])
            }
            Expression::Rest(argument) => self.push_task(Task::Bind(argument, role)),
            _ => self.push_visits([id]),
        }
    }

    fn visit_expression(&mut self, id: Id<Expression>) {
        use Expression::*;
        let program = self.program;
        match program[id].value {
            String(_) | Number(_) | Boolean(_) | Null | This | MetaProperty { .. } => {}
            Template(parts) | Array(parts) | Object(parts) | Sequence(parts) => {
                self.push_visits(program[parts].iter().copied())
            }
            Unary { argument, .. } => self.push_visits([argument]),
            Member { object, .. } => self.push_visits([object]),
            Binary { left, right, .. }
            | Logical { left, right, .. }
            | ComputedMember { object: left, property: right, .. } => {
                self.push_visits([left, right])
            }
            Property { key, value, is_computed, .. } => {
                self.push_visits(is_computed.then_some(key).into_iter().chain([value]))
            }
            Assignment { operator, left, right } => {
                let role =
                    if operator == TokenKind::Assign { Role::Write } else { Role::ReadWrite };
                self.push_tasks([Task::Bind(left, role), Task::Visit(right.into())]);
            }
            Update { argument, .. } => self.push_task(Task::Bind(argument, Role::ReadWrite)),
            Call { callee, arguments, is_optional } => {
                if matches!(program[callee].value, Identifier(_))
                    && !is_optional
                    && program.get_node(callee).name() == Some("eval")
                {
                    self.push_task(Task::MarkDynamic);
                }
                self.push_visits([callee]);
                self.push_visits(program[arguments].iter().copied());
            }
            Function { id: None, params, body, .. } => {
                self.push_function(Some(Task::MarkArguments), params, body.into())
            }
            Function { id, params, body, .. } => {
                self.push_scope(ScopeKind::ExpressionName, |this| {
                    this.push_declaration(id, BindingKind::ExpressionName);
                    this.push_function(Some(Task::MarkArguments), params, body.into());
                })
            }
            Arrow { params, body, .. } => self.push_function(None, params, body),
            Class { id, super_class, body } => self.push_scope(ScopeKind::ExpressionName, |this| {
                this.push_declaration(id, BindingKind::ExpressionName);
                this.push_class(super_class, body);
            }),
            _ => self.push_children(id),
        }
    }

    fn push_function(&mut self, mark: Option<Task>, params: List<Expression>, body: NodeId) {
        let program = self.program;
        let statements = match program.get_node(body).as_statement() {
            Some(Statement::Block(statements)) => &program[statements],
            _ => &[],
        };
        let is_simple = program[params]
            .iter()
            .all(|&id| matches!(program[id].value, Expression::Identifier(_)));
        let was_strict = self.is_strict;
        self.push_task(Task::SetStrict(was_strict || self.has_strict_directive(statements)));
        self.push_scope(ScopeKind::Function, |this| {
            this.push_tasks(mark);
            program[params]
                .iter()
                .for_each(|&id| this.push_declaration(Some(id), BindingKind::Parameter));
            match body {
                NodeId::Expression(_) => this.push_visits([body]),
                _ if is_simple => this.push_visits(statements.iter().copied()),
                _ => this.push_scope(ScopeKind::FunctionBody, |this| {
                    this.push_visits(statements.iter().copied())
                }),
            }
        });
        self.push_task(Task::SetStrict(was_strict));
    }

    fn push_class(&mut self, super_class: Option<Id<Expression>>, body: Id<Clause>) {
        let was_strict = self.is_strict;
        self.push_task(Task::SetStrict(true));
        self.push_visits(super_class);
        self.push_tasks([Task::Visit(body.into()), Task::SetStrict(was_strict)]);
    }

    fn visit_statement(&mut self, id: Id<Statement>) {
        let program = self.program;
        match program[id].value {
            Statement::Expression(expression) | Statement::Return(Some(expression)) => {
                self.push_visits([expression])
            }
            Statement::Block(body) => self.push_scope(ScopeKind::Block, |this| {
                this.push_visits(program[body].iter().copied())
            }),
            Statement::Declaration(declaration) => self.visit_declaration(declaration),
            Statement::For { .. } => {
                self.push_scope(ScopeKind::Block, |this| this.push_children(id))
            }
            Statement::ForIn { left, right, body }
            | Statement::ForOf { left, right, body }
            | Statement::ForAwaitOf { left, right, body } => {
                self.push_scope(ScopeKind::Block, |this| {
                    this.push_task(match left {
                        ForHead::Expression(target) => Task::Bind(target, Role::Write),
                        ForHead::Declaration(declaration) => Task::Visit(declaration.into()),
                    });
                    this.push_visits([NodeId::from(right), body.into()]);
                })
            }
            Statement::If { test, consequent, alternate } => {
                self.push_visits([test]);
                for branch in [consequent].into_iter().chain(alternate) {
                    // Annex B reads a function there as if it were in a block.
                    match program[branch].value {
                        Statement::Declaration(Declaration::Function { .. }) => {
                            self.push_scope(ScopeKind::Block, |this| this.push_visits([branch]))
                        }
                        _ => self.push_visits([branch]),
                    }
                }
            }
            Statement::Switch { discriminant, cases } => {
                self.push_visits([discriminant]);
                self.push_scope(ScopeKind::Switch, |this| {
                    this.push_visits(program[cases].iter().copied())
                });
            }
            Statement::With { object, body } => {
                self.push_visits([object]);
                self.push_scope(ScopeKind::Block, |this| {
                    this.push_tasks([Task::MarkDynamic, Task::Visit(body.into())])
                });
            }
            Statement::ExportNamed { source: Some(_), .. } | Statement::ExportAll { .. } => {}
            _ => self.push_children(id),
        }
    }

    fn visit_declaration(&mut self, declaration: Declaration) {
        match declaration {
            Declaration::Variable { kind, declarations } => {
                let kind = match kind {
                    VariableKind::Var => BindingKind::Var,
                    VariableKind::Let => BindingKind::Let,
                    VariableKind::Const | VariableKind::Using | VariableKind::AwaitUsing => {
                        BindingKind::Const
                    }
                };
                for &id in &self.program[declarations] {
                    self.push_declaration(Some(self.program[id].value.id), kind);
                    self.push_visits(self.program[id].value.init);
                }
            }
            Declaration::Function { id, params, body, is_async, is_generator } => {
                let is_sloppy = !(self.is_strict || is_async || is_generator);
                let role = if is_sloppy {
                    Role::SloppyFunction
                } else {
                    Role::Declaration(BindingKind::Function)
                };
                self.push_tasks(id.map(|id| Task::Bind(id, role)));
                self.push_function(Some(Task::MarkArguments), params, body.into());
            }
            Declaration::Class { id, super_class, body } => {
                self.push_declaration(id, BindingKind::Class);
                self.push_class(super_class, body);
            }
        }
    }

    fn visit_clause(&mut self, id: Id<Clause>) {
        match self.program[id].value {
            Clause::Catch { param, body } => self.push_scope(ScopeKind::Block, |this| {
                this.push_declaration(param, BindingKind::CatchParameter);
                this.push_visits([body]);
            }),
            Clause::Method { key, value, is_computed, .. } => {
                self.push_visits(is_computed.then_some(key).into_iter().chain([value]))
            }
            Clause::Field { key, value, is_computed, .. } => {
                self.push_visits(is_computed.then_some(key));
                self.push_scope(ScopeKind::Function, |this| this.push_visits(value));
            }
            Clause::StaticBlock(_) => {
                self.push_scope(ScopeKind::Function, |this| this.push_children(id))
            }
            Clause::ImportSpecifier { local, .. }
            | Clause::ImportDefault(local)
            | Clause::ImportNamespace(local) => {
                self.push_declaration(Some(local), BindingKind::Import)
            }
            Clause::ExportSpecifier { local, .. } => self.push_visits([local]),
            Clause::ImportAttribute { .. } => {}
            Clause::SwitchCase { .. } | Clause::ClassBody(_) => self.push_children(id),
        }
    }
}
