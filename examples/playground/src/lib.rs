//! The playground's side of the worker. Results are JSON, with UTF-16 offsets.

#[path = "../../explore/outline.rs"]
mod outline;
mod problems;
#[path = "../../compare/reference.rs"]
#[allow(dead_code, reason = "the page shows only the result")]
mod reference;
mod steps;
#[path = "../../explore/trace.rs"]
mod trace;
mod views;

use std::ops::Range;

use callex::js::{self, SourceType};
use callex::{Error, Syntax, Utf16Index, Utf16Position};
use outline::Row;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// A longer list would be taller than a browser can scroll.
const MAX_ROWS: usize = 500_000;

/// What the list beside the editor shows.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Tree,
    Tokens,
    Json,
    Steps,
    Scanner,
    Strings,
    HandWritten,
}

enum Tree {
    Sexpr(Syntax, callex::Program<'static>),
    Js(Box<js::Program<'static>>),
}

/// One source in one syntax, with the rows of one view.
#[wasm_bindgen]
pub struct Document {
    source: String,
    tree: Tree,
    error: Option<Error>,
    view: Option<View>,
    rows: Vec<Row>,
    steps: Vec<trace::Step>,
}

#[wasm_bindgen]
impl Document {
    /// `language` is a value of the `parse` example's `--syntax`.
    #[wasm_bindgen(constructor)]
    pub fn new(language: &str, source: String) -> Result<Self, JsError> {
        let own_js =
            |(program, error): (js::Program<'_>, _)| (Tree::Js(program.into_owned().into()), error);
        let (tree, error) = match language {
            "js" => own_js(js::recover(&source)),
            "js-script" => own_js(SourceType::Script.recover(&source)),
            "js-module" => own_js(SourceType::Module.recover(&source)),
            "js-commonjs" => own_js(SourceType::CommonJs.recover(&source)),
            _ => {
                let syntax: Syntax = language.parse()?;
                let (program, error) = trace::recover_sexpr(syntax, &source);
                (Tree::Sexpr(syntax, program.into_owned()), error)
            }
        };
        Ok(Self { source, tree, error, view: None, rows: Vec::new(), steps: Vec::new() })
    }

    /// Returns the problems, with the report and the suggestions.
    pub fn describe_problems(&self) -> String {
        problems::describe_problems(self.error.as_ref(), &Utf16Index::new(&self.source)).to_string()
    }

    /// Computes the rows of `view`, and returns their number.
    pub fn select_view(&mut self, view: View) -> usize {
        if self.view.replace(view) != Some(view) {
            self.steps = match (&self.tree, view) {
                (Tree::Sexpr(syntax, _), View::Steps) => {
                    trace::trace_sexpr(*syntax, &self.source, MAX_ROWS + 1)
                }
                (Tree::Js(program), View::Steps) => {
                    trace::trace_js(program.get_source_type(), &self.source, MAX_ROWS + 1)
                }
                _ => Vec::new(),
            };
            let mut rows: Vec<_> = views::iter_rows(self, view).take(MAX_ROWS + 1).collect();
            if let Some(last) = rows.get_mut(MAX_ROWS) {
                *last = views::create_note(&format!("Only the first {MAX_ROWS} rows are shown."));
            }
            self.rows = rows;
        }
        self.rows.len()
    }

    /// Returns the last row that covers the cursor, which in a tree is the innermost.
    pub fn find_row(&self, line: usize, character: usize) -> Option<usize> {
        let offset =
            Utf16Index::new(&self.source).get_byte_offset(Utf16Position { line, character });
        let find_covering = |offset| self.rows.iter().rposition(|row| row.span.contains(&offset));
        find_covering(offset).or_else(|| find_covering(offset.checked_sub(1)?))
    }

    /// Returns `count` rows from `start` on, and the details of the `selected` one.
    pub fn describe_rows(&self, start: usize, count: usize, selected: Option<usize>) -> String {
        let index = Utf16Index::new(&self.source);
        let rows = self.rows.iter().skip(start).take(count);
        let rows: Vec<_> =
            rows.map(|row| json!({ "depth": row.depth, "label": row.label })).collect();
        let selection = selected.and_then(|position| {
            let span = self.rows.get(position)?.span.clone();
            let (details, related) = match self.view {
                Some(View::Steps) => {
                    let steps = self.steps.get(..=position)?;
                    (steps::describe_step(&self.source, steps), Vec::new())
                }
                _ => views::describe_binding(&self.tree, span.clone()).unwrap_or_default(),
            };
            let related: Vec<_> =
                related.into_iter().map(|span| convert_span(&index, span)).collect();
            let span = convert_span(&index, span);
            Some(json!({ "span": span, "details": details, "related": related }))
        });
        json!({ "rows": rows, "selection": selection }).to_string()
    }
}

fn convert_span(index: &Utf16Index<'_>, span: Range<usize>) -> Value {
    json!({ "from": index.get_utf16_offset(span.start), "to": index.get_utf16_offset(span.end) })
}
