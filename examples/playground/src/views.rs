//! The rows of each view.

use std::collections::BTreeMap;
use std::ops::Range;

use callex::js::{self, Literal, Scanner};
use callex::{JsonOptions, WriteJson};

use crate::outline::{Row, format_excerpt, format_literal, iter_js_rows, iter_sexpr_rows};
use crate::{Document, Tree, View, reference, steps};

/// JSON and the hand-written parser recurse, and a browser's stack cannot grow.
const MAX_RECURSION_DEPTH: usize = 500;
const MAX_RELATED_SPANS: usize = 1_000;

type Rows<'d> = Box<dyn Iterator<Item = Row> + 'd>;

pub fn create_note(text: &str) -> Row {
    Row { depth: 0, label: text.into(), span: 0..0 }
}

fn list_lines<'d>(text: &str) -> Rows<'d> {
    let create_row = |line: &str| {
        let content = line.trim_start();
        Row {
            depth: (line.len() - content.len()) / 2,
            ..create_note(&callex::escape_for_terminal(content, 200))
        }
    };
    Box::new(text.lines().take(crate::MAX_ROWS + 1).map(create_row).collect::<Vec<_>>().into_iter())
}

pub fn iter_rows(document: &Document, view: View) -> Rows<'_> {
    let source = &document.source;
    let create_token_row = |kind: &dyn std::fmt::Debug, span: Range<usize>| Row {
        depth: 0,
        label: format!("{kind:?} {}", format_excerpt(&source[span.clone()])),
        span,
    };
    match (&document.tree, view) {
        (_, View::Steps) => Box::new(document.steps.iter().map(steps::create_row)),
        (Tree::Sexpr(_, program), View::Tree) => Box::new(iter_sexpr_rows(program)),
        (Tree::Js(program), View::Tree) => Box::new(iter_js_rows(program)),
        (Tree::Sexpr(syntax, _), View::Tokens) => {
            match crate::trace::tokenize_sexpr(*syntax, source) {
                Ok(tokens) => Box::new(
                    tokens
                        .into_iter()
                        .map(move |token| create_token_row(&token.kind(), token.span())),
                ),
                Err(_) => list_lines("A token is malformed. See the problems."),
            }
        }
        (Tree::Js(_), View::Tokens) => Box::new(
            Scanner::new(source).map(move |token| create_token_row(&token.kind(), token.span())),
        ),
        (Tree::Sexpr(_, program), View::Json) => list_json_lines(program),
        (Tree::Js(program), View::Json)
            if iter_js_rows(program).any(|row| row.depth > MAX_RECURSION_DEPTH) =>
        {
            list_lines(&format!(
                "The tree is deeper than {MAX_RECURSION_DEPTH} levels, so its JSON is not shown."
            ))
        }
        (Tree::Js(program), View::Json) => list_json_lines(&**program),
        (Tree::Js(_), View::Scanner) => iter_scanner_rows(source),
        (Tree::Js(_), View::Strings) => list_string_rows(source),
        (Tree::Sexpr(_, program), View::HandWritten) => {
            let ours = document
                .error
                .as_ref()
                .map_or_else(|| format!("{program:#}"), |error| format!("{error:#}"));
            list_lines(&format!(
                "callex\n{}\nHand-written parser\n{}",
                indent_lines(&ours),
                indent_lines(&run_reference(source))
            ))
        }
        _ => list_lines("This view is not for this syntax."),
    }
}

fn indent_lines(text: &str) -> String {
    text.lines().flat_map(|line| ["  ", line, "\n"]).collect()
}

fn run_reference(source: &str) -> String {
    let mut depths = source.bytes().scan(0usize, |depth, byte| {
        *depth = (*depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
        Some(*depth)
    });
    if depths.any(|depth| depth > MAX_RECURSION_DEPTH) {
        return "It has no nesting limit, so this source could overflow its stack.".into();
    }
    let format_tree = |exprs: Vec<_>| {
        exprs
            .iter()
            .map(|expr| format!("{expr:?}\n").replace("[", "[\n  ").replace("}, ", "},\n  "))
            .collect()
    };
    reference::parse(source).map_or_else(|error| error.to_string(), format_tree)
}

fn list_json_lines<'d>(tree: &dyn WriteJson) -> Rows<'d> {
    let mut json = Vec::new();
    let _ = tree.write_json(&mut json, JsonOptions { has_spans: false, is_indented: true });
    list_lines(&String::from_utf8_lossy(&json))
}

/// The state of the real scanner after each token.
fn iter_scanner_rows(source: &str) -> Rows<'_> {
    let mut scanner = Scanner::new(source);
    Box::new(std::iter::from_fn(move || {
        let token = scanner.next()?;
        let next =
            scanner.peek().map_or("(end)".into(), |next| format_excerpt(&source[next.span()]));
        let mut label =
            format!("current {:10} next {next:10}", format_excerpt(&source[token.span()]));
        label.extend(token.smi().map(|value| format!(" smi {value}")));
        label.extend(token.after_line_terminator().then_some(" after_line_terminator"));
        label.extend(token.literal().map(|id| describe_width(&scanner.strings()[id])));
        Some(Row { depth: 0, label, span: token.span() })
    }))
}

fn describe_width(literal: &Literal<'_>) -> String {
    match literal.as_str().map(|text| text.chars().find(|&character| character > '\u{FF}')) {
        Some(None) => " one-byte".into(),
        Some(Some(wide)) => {
            format!(" widens to two bytes at {}", format_excerpt(&wide.to_string()))
        }
        None => " two-byte".into(),
    }
}

/// Each entry of the string table under its class, with the number of later lookups that found it.
fn list_string_rows(source: &str) -> Rows<'_> {
    let (mut scanner, mut uses) = (Scanner::new(source), std::collections::HashMap::new());
    for token in scanner.by_ref() {
        token.literal().inspect(|&id| uses.entry(id).or_insert((0, token.span())).0 += 1);
    }
    let mut classes = BTreeMap::<_, (usize, Vec<_>)>::new();
    for (id, literal) in scanner.strings().iter() {
        let Some((count, span)) = uses.remove(&id) else { continue };
        let (hit_count, rows) =
            classes.entry(format!("{:?}", scanner.strings().class(id))).or_default();
        *hit_count += count - 1;
        rows.push(Row {
            depth: 1,
            label: format!("{}, hits: {}", format_literal(literal), count - 1),
            span,
        });
    }
    Box::new(classes.into_iter().flat_map(|(class, (hit_count, rows))| {
        [create_note(&format!("{class}, entries: {}, hits: {hit_count}", rows.len()))]
            .into_iter()
            .chain(rows)
    }))
}

/// Describes the variable of the identifier at `span`, and returns the spans of all its names.
pub fn describe_binding(tree: &Tree, span: Range<usize>) -> Option<(String, Vec<Range<usize>>)> {
    let Tree::Js(program) = tree else { return None };
    program.find_node_at(span.start).filter(|node| node.span() == span)?.name()?;
    let scopes = program.resolve_scopes();
    let binding = scopes.find_binding_at(span.start)?;
    let write_count = binding.iter_references().filter(|reference| reference.is_write()).count();
    let details = format!(
        "Binding `{}`: {:?} in a {:?} scope\nReferences: {}, of which writes: {write_count}",
        format_excerpt(binding.name()),
        binding.kind(),
        binding.scope().kind(),
        binding.iter_references().count(),
    );
    let names =
        binding.iter_declarations().chain(binding.iter_references().map(js::Reference::node));
    Some((details, names.take(MAX_RELATED_SPANS).map(js::NodeRef::span).collect()))
}
