//! A JavaScript linter with three rules, in ESLint's default configuration.

mod support;

use callex::Error;
use callex::js::{self, Binding, BindingKind, Event, Expression, NodeRef, Program, Statement};

fn main() -> std::process::ExitCode {
    let about = "Reports unused variables, `debugger`, and `==` between `typeof` and a string";
    support::run_linter("js_lint", about, |source| {
        let program = js::parse_node_file(source)?;
        let scopes = program.resolve_scopes();
        let unused = scopes.iter_bindings().filter_map(|binding| check_use(&program, binding));
        let others = program.walk().filter_map(|event| check_node(&program, event));
        Ok(Error::all(others.chain(unused).map(|it| it.with_severity(miette::Severity::Warning))))
    })
}

fn check_node(program: &Program<'_>, event: Event<'_>) -> Option<Error> {
    let Event::Enter(node) = event else { return None };
    if node.as_statement() == Some(Statement::Debugger) {
        let warning = program.error(node.span(), "`debugger` statement");
        // The `;` stays, because the statement may be a body or may separate two others.
        return Some(warning.with_code("js_lint::debugger").with_suggestion(node.span(), ";"));
    }
    let span = node.find_operator_span()?;
    let strict = ["===", "!=="].into_iter().find(|it| it[..2] == program.source()[span.clone()])?;
    let is_string = |operand: NodeRef<'_>| {
        let is_literal = matches!(operand.as_expression(), Some(Expression::String(_)));
        is_literal || operand.list_attributes().contains(&"typeof")
    };
    node.iter_children().all(is_string).then_some(())?;
    let warning = program.error(span.clone(), "loose comparison of strings");
    Some(warning.with_code("js_lint::equality").with_suggestion(span, strict))
}

fn check_use(program: &Program<'_>, binding: Binding<'_>) -> Option<Error> {
    let name = binding.iter_declarations().next()?;
    let parent = name.find_parent()?;
    // A function's use of itself does not count, and neither does `a += 1;` or `a = a + 1;`.
    let is_own = |node: NodeRef<'_>| {
        let is_update =
            node.find_parent().is_some_and(|it| it.get_type_name() == "ExpressionStatement")
                && matches!(node.get_type_name(), "AssignmentExpression" | "UpdateExpression");
        (is_update && node.iter_children().next().and_then(NodeRef::name) == name.name())
            || (node == parent
                && matches!(binding.kind(), BindingKind::Function | BindingKind::Class))
    };
    let is_use = |it: js::Reference<'_>| it.is_read() && !it.node().iter_ancestors().any(is_own);
    // A parameter is needed if a later one is used.
    let mut later = binding.scope().iter_bindings().skip_while(|&other| other != binding).skip(1);
    let is_needed = binding.kind() == BindingKind::Parameter
        && parent.get_type_name().contains("Function")
        && later.any(|it| it.kind() == binding.kind() && it.iter_references().next().is_some());
    let is_exempt = binding.is_exported() || binding.kind() == BindingKind::ExpressionName;
    (!binding.iter_references().any(is_use) && !is_exempt && !is_needed).then_some(())?;
    let warning = program.error(name.span(), format!("`{}` is never used", binding.name()));
    Some(warning.with_code("js_lint::unused"))
}
