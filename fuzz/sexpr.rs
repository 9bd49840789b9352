//! Parsing, recovery, suggestions, printing, decoding and editing. The first byte selects the
//! syntax and the second the edits.
#![no_main]

use std::collections::BTreeMap;

use callex::{Event, Kind, Program, Syntax, Value};

#[derive(Debug, PartialEq, serde::Deserialize, serde::Serialize)]
struct Record {
    #[serde(rename = "$0", default)]
    name: Option<String>,
    #[serde(default)]
    a: bool,
    b: Vec<i8>,
    c: Vec<Record>,
    d: Option<BTreeMap<String, (u8, f32)>>,
    e: Option<Result<Box<Record>, ()>>,
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [selector, edits, text @ ..] = data else { return };
    let Ok(source) = str::from_utf8(text) else { return };
    let syntax = [
        Syntax::Classic,
        Syntax::Extended,
        Syntax::KiCad,
        Syntax::Scheme,
        Syntax::SmtLib,
        Syntax::Wat,
    ][usize::from(selector % 6)];
    let (program, error) = syntax.recover(source);
    let tokens = syntax.tokenize(source);
    assert!(error.is_some() || tokens.is_ok());
    for error in error.iter().chain(tokens.as_ref().err()) {
        assert!(
            error
                .problems()
                .iter()
                .all(|problem| source.get(problem.span()).is_some()
                    && problem.kind() != Kind::Expected),
            "{error:?}"
        );
        miette::GraphicalReportHandler::new().render_report(&mut String::new(), error).unwrap();
        error.apply_all_suggestions(source);
    }
    program.iter_comments().for_each(drop);
    program.find_expr_at(source.len() / 2);
    let _ = program.decode::<Record>();
    let printed = [program.to_string(), format!("{program:#}")];
    if error.is_none() {
        printed.iter().for_each(|text| assert_eq!(syntax.parse(text).unwrap(), program));
        check_edits(syntax, &program, *edits);
    }
});

fn check_edits(syntax: Syntax, program: &Program<'_>, edits: u8) {
    let mut editor = program.start_edit();
    let exprs = program
        .walk()
        .filter_map(|event| if let Event::Enter(expr) = event { Some(expr) } else { None });
    for (index, expr) in
        exprs.enumerate().skip(usize::from(edits % 8)).step_by(1 + usize::from(edits / 64)).take(3)
    {
        match (index + usize::from(edits / 8)) % 5 {
            0 => editor.replace_expr(expr, expr),
            1 => editor.insert_before(expr, program.source()),
            2 => editor.insert_after(expr, Value::new_atom(expr.text().unwrap_or("a".into()))),
            3 => editor.remove_expr(expr),
            _ => expr.as_call().into_iter().for_each(|call| editor.append_param(call, 1)),
        }
        if let callex::Expr::Number(number) = expr {
            let _ = (number.to::<i64>(), number.to::<f32>());
        }
    }
    if let Ok(output) = editor.finish() {
        syntax.parse(&output).unwrap();
    }
}
