//! Each of callex's entry points. One that takes a tree does not include parsing, unless it says
//! so.

use std::io::sink;

use callex::{Error, Event, Expr, JsonOptions, Syntax, Value, WriteJson, js};

use crate::table::{BenchmarkCase, Role};

fn create_case<T>(
    name: &'static str,
    run: impl Fn(&'static str) -> T + 'static,
) -> BenchmarkCase<'static> {
    BenchmarkCase::new(name, Role::Other, true, run)
}

fn render_report(error: &Error) -> String {
    let mut report = String::new();
    miette::GraphicalReportHandler::new()
        .render_report(&mut report, error)
        .map(|()| report)
        .unwrap_or_default()
}

pub fn list_sexpr_cases(
    syntax: Syntax,
    source: &'static str,
) -> Result<Vec<BenchmarkCase<'static>>, Error> {
    let program = &*Box::leak(Box::new(syntax.parse(source)?));
    let iter_exprs = |program: &'static callex::Program<'_>| {
        program
            .walk()
            .filter_map(|event| if let Event::Enter(expr) = event { Some(expr) } else { None })
    };
    let middle = iter_exprs(program)
        .filter_map(Expr::as_call)
        .find(|call| call.span().start >= source.len() / 2)
        .map_or(source.len(), |call| call.span().end);
    let damaged = &*[&source[..middle - 1], &source[middle..]].concat().leak();
    let values: &[Value] = program.body().map(Value::from).collect::<Vec<_>>().leak();
    Ok(vec![
        create_case("parse", move |source| syntax.parse(source)),
        create_case("tokenize", move |source| syntax.tokenize(source)),
        create_case("recover, one `)` missing", move |_| syntax.recover(damaged)),
        create_case("fail and render the report", move |_| {
            syntax.parse(damaged).map_err(|error| render_report(&error))
        }),
        create_case("fail and apply suggestions", move |_| {
            syntax.parse(damaged).map_err(|error| error.apply_suggestions(damaged))
        }),
        create_case("walk", move |_| program.walk().count()),
        create_case("parse and find every parent", move |source| {
            syntax.parse(source).map(|program| {
                program
                    .walk()
                    .filter(
                        |event| matches!(event, Event::Enter(expr) if expr.find_parent().is_some()),
                    )
                    .count()
            })
        }),
        create_case("comments", move |_| program.iter_comments().count()),
        create_case("print", move |_| program.to_string()),
        create_case("print indented", move |_| format!("{program:#}")),
        create_case("`write_json`", move |_| {
            program.write_json(&mut sink(), JsonOptions::default())
        }),
        create_case("serde_json", move |_| serde_json::to_vec(program)),
        create_case("`format_value`", move |_| {
            values.iter().map(|value| syntax.format_value(value)).collect::<Vec<_>>()
        }),
        create_case("replace every number", move |_| {
            let mut editor = program.start_edit();
            iter_exprs(program)
                .filter(|expr| matches!(expr, Expr::Number(_)))
                .for_each(|number| editor.replace_expr(number, 1));
            editor.finish()
        }),
        create_case("clone and `into_owned`", move |_| program.clone().into_owned()),
    ])
}

pub fn list_js_cases(source: &'static str) -> Result<Vec<BenchmarkCase<'static>>, Error> {
    let program = &*Box::leak(Box::new(js::parse(source)?));
    let tokens = js::tokenize(source)?;
    let middle = tokens[tokens.len() / 2..]
        .iter()
        .find(|token| token.kind() == js::TokenKind::CloseParen)
        .map_or(0..0, |token| token.span());
    let damaged = &*[&source[..middle.start], &source[middle.end..]].concat().leak();
    Ok(vec![
        create_case("parse", js::parse),
        create_case("tokenize", js::tokenize),
        create_case("`Scanner`", |source| js::Scanner::new(source).count()),
        create_case("fail and render the report", move |_| {
            js::parse(damaged).map_err(|error| render_report(&error))
        }),
        create_case("walk", move |_| program.walk().count()),
        create_case("parse and find every parent", |source| {
            let has_parent = |event: &js::Event<'_>| match event {
                js::Event::Enter(node) => node.find_parent().is_some(),
                _ => false,
            };
            js::parse(source).map(|program| program.walk().filter(has_parent).count())
        }),
        create_case("comments", move |_| program.iter_comments().count()),
        create_case("`write_json`", move |_| {
            program.write_json(&mut sink(), JsonOptions::default())
        }),
        create_case("serde_json", move |_| serde_json::to_vec(program)),
    ])
}
