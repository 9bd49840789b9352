//! A JavaScript linter with two rules and their suggestions.

mod support;

use callex::Error;
use callex::js::{self, Event, Expression, Id, NodeRef, Program, Statement, TokenKind};

fn main() -> std::process::ExitCode {
    let about = "Reports `debugger` statements, and `==` and `!=` between `typeof` and a string";
    support::run_linter("js_lint", about, |source| Ok(check_program(&js::parse(source)?)))
}

fn check_program(program: &Program<'_>) -> Result<(), Error> {
    let warnings = program.walk().filter_map(|event| match event {
        Event::Enter(node) => {
            check_debugger(program, node).or_else(|| check_equality(program, node))
        }
        _ => None,
    });
    Error::all(warnings.map(|warning| warning.with_severity(miette::Severity::Warning)))
}

/// The `;` stays, because the statement may be a body or may separate two others.
fn check_debugger(program: &Program<'_>, node: NodeRef<'_>) -> Option<Error> {
    let Statement::Debugger = node.as_statement()? else { return None };
    let warning = program.error(node.span(), "`debugger` statement").with_code("js_lint::debugger");
    Some(
        warning
            .with_label("stops here when developer tools are open")
            .with_suggestion(node.span(), ";"),
    )
}

/// Both operands are strings, so the strict operator has the same result.
fn check_equality(program: &Program<'_>, node: NodeRef<'_>) -> Option<Error> {
    let Expression::Binary {
        operator: operator @ (TokenKind::Equal | TokenKind::NotEqual),
        left,
        right,
    } = node.as_expression()?
    else {
        return None;
    };
    let is_string = |id: Id<Expression>| {
        matches!(
            program[id].value,
            Expression::String(_) | Expression::Unary { operator: TokenKind::Typeof, .. }
        )
    };
    let gap = program[left].span().end..program[right].span().start;
    let token =
        js::Scanner::new(&program.source()[gap.clone()]).find(|token| token.kind() == operator);
    let span = token.filter(|_| is_string(left) && is_string(right))?.span();
    let span = gap.start + span.start..gap.start + span.end;
    let warning =
        program.error(span.clone(), "loose comparison of strings").with_code("js_lint::equality");
    Some(
        warning
            .with_label("converts types")
            .with_suggestion(span, format!("{}=", operator.text()?)),
    )
}
