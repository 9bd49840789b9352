//! The tree of each production, and precedence.

use callex::js::{self, Event, Expression, Id, Program, SourceType, Statement, TokenKind};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::sample::select;

use crate::strategies::create_seeded_config;

#[cfg(feature = "serde")]
#[test]
fn each_production_serializes_to_estree() {
    let format_case = |source: &str| {
        format!(
            "{source}\n{}\n",
            serde_json::to_string(&callex::WithSpans(&js::parse(source).unwrap())).unwrap()
        )
    };
    let actual: String = include_str!("productions.txt").lines().map(format_case).collect();
    snapbox::assert_data_eq!(
        actual,
        snapbox::IntoData::raw(snapbox::file!["productions.snapshot"])
    );
}

#[test]
fn tokenize_matches_leaves_of_each_production() {
    for source in include_str!("productions.txt").lines() {
        let (program, tokens) = (js::parse(source).unwrap(), js::tokenize(source).unwrap());
        let leaves = program.walk().filter_map(|event| match event {
            Event::Enter(node) if matches!(node.get_type_name(), "Identifier" | "Literal") => {
                Some(node.span())
            }
            _ => None,
        });
        leaves.for_each(|span| {
            assert!(tokens.iter().any(|token| token.span() == span), "{source} {span:?}")
        });
    }
}

#[test]
fn parse_reads_module_only_if_script_is_invalid() {
    let sources = [
        "await (a)",
        "await a",
        "import('a')",
        "import.meta",
        "a\nexport {}",
        "`\nexport {}`",
        "a <!--b\nexport {}",
    ];
    let is_module =
        sources.map(|source| js::parse(source).unwrap().get_source_type() == SourceType::Module);
    assert_eq!(is_module, [false, true, false, true, true, false, true]);
    assert_eq!(js::tokenize(sources[6]).unwrap()[1].kind(), TokenKind::Less);
}

#[test]
fn semicolon_is_inserted_only_where_the_specification_says() {
    let cases = [
        ("a\n++b", 2),
        ("a\n(b)", 1),
        ("a\n`b`", 1),
        ("do ; while (a) b", 2),
        ("async\nfunction f() {}", 2),
        ("let\na", 1),
        ("a => {}\n(b)", 2),
        ("if (a) let\nb", 2),
        ("using\na", 2),
    ];
    for (source, statement_count) in cases {
        assert_eq!(js::parse(source).unwrap().body().len(), statement_count, "{source:?}");
    }
}

/// An expression as text with only the parens that it needs, with all of them, and its precedence.
#[derive(Clone, Debug)]
struct Generated {
    minimal: String,
    full: String,
    precedence: usize,
}

const BINARY_OPERATORS: [&str; 12] =
    ["||", "&&", "|", "^", "&", "===", "in", ">>>", "-", "/", "**", "**"];

fn generate_expression() -> impl Strategy<Value = Generated> {
    let leaf = select(&["a", "1", "/b/", "this", "`c`", "[d]"][..]).prop_map(|text| Generated {
        minimal: text.into(),
        full: text.into(),
        precedence: 20,
    });
    leaf.prop_recursive(5, 32, 3, |inner| {
        (0..17usize, [inner.clone(), inner.clone(), inner]).prop_map(|(form, operands)| {
            let (template, precedence, minimums) = match form {
                0..10 => {
                    (format!("$0 {} $1", BINARY_OPERATORS[form]), form + 2, [form + 2, form + 3, 0])
                }
                10 | 11 => ("$0 ** $1".into(), 12, [14, 12, 0]),
                12 => ("$0 ? $1 : $2".into(), 1, [2, 0, 0]),
                13 => ("a = $0".into(), 0, [0; 3]),
                14 => ("a => $0".into(), 0, [0; 3]),
                15 => ("typeof $0".into(), 13, [13, 0, 0]),
                _ => ("$0 ($1)".into(), 20, [20, 0, 0]),
            };
            let fill = |format_operand: &dyn Fn(usize) -> String| {
                (0..3).fold(template.clone(), |text, index| {
                    text.replace(&format!("${index}"), &format_operand(index))
                })
            };
            let minimal = fill(&|index| {
                if operands[index].precedence < minimums[index] {
                    format!("({})", operands[index].minimal)
                } else {
                    operands[index].minimal.clone()
                }
            });
            Generated {
                minimal,
                full: format!("({})", fill(&|index| operands[index].full.clone())),
                precedence,
            }
        })
    })
}

fn format_with_parens(program: &Program<'_>, id: Id<Expression>) -> String {
    let format = |id| format_with_parens(program, id);
    match program[id].value {
        Expression::Binary { operator, left, right }
        | Expression::Logical { operator, left, right }
        | Expression::Assignment { operator, left, right } => {
            format!("({} {} {})", format(left), operator.text().unwrap(), format(right))
        }
        Expression::Conditional { test, consequent, alternate } => {
            format!("({} ? {} : {})", format(test), format(consequent), format(alternate))
        }
        Expression::Arrow { body: js::NodeId::Expression(body), .. } => {
            format!("(a => {})", format(body))
        }
        Expression::Unary { argument, .. } => format!("(typeof {})", format(argument)),
        Expression::Call { callee, arguments, .. } => {
            format!("({} ({}))", format(callee), format(program[arguments][0]))
        }
        _ => program.source()[program[id].span()].into(),
    }
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn generated_program_parses_back(expression in generate_expression(), context in select(&["$", "if (a) $; else ;", "b: for (;;) { $\n}", "function f() { $ }", "class A { static { $ } }", "try {} finally { $ }"][..])) {
        let source = context.replace('$', &expression.minimal);
        let program = js::parse(&source).unwrap();
        let find_expression = |event| if let Event::Enter(node) = event && let Some(Statement::Expression(id)) = node.as_statement() { Some(id) } else { None };
        assert_eq!(format_with_parens(&program, program.walk().find_map(find_expression).unwrap()), expression.full);
    }
}
