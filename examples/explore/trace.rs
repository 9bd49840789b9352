//! Records the rules as they run, by wrapping the real ones. `parse` itself has no tracing code.

use std::cell::RefCell;
use std::marker::PhantomData;

use callex::dialect::{self, Dialect, Forms, RuleError, Text};
use callex::js::{SourceType, Tracer};
use callex::nom::IResult;
use callex::{Syntax, TokenKind};

use crate::support::language::{Reader, parse_js};
use crate::view::{MAX_ROWS, format_indented};

#[derive(Default)]
struct Trace {
    rows: Vec<String>,
    /// The row of each rule that is running.
    open_rows: Vec<usize>,
    /// Recovery runs the rules again after the grammar has failed, which is not recorded.
    is_finished: bool,
}

thread_local!(static TRACE: RefCell<Trace> = RefCell::default());

fn record_step(name: &str, offset: usize, is_match: Option<bool>) {
    TRACE.with_borrow_mut(|trace| match is_match {
        _ if trace.is_finished => {}
        None => {
            let row = (trace.rows.len() <= MAX_ROWS).then(|| {
                format!("{:30} at {offset:<6}", format_indented(trace.open_rows.len(), name))
            });
            trace.open_rows.push(trace.rows.len());
            trace.rows.extend(row);
        }
        Some(is_match) => {
            if let Some(row) = trace.open_rows.pop().and_then(|index| trace.rows.get_mut(index)) {
                *row += if is_match { "matched" } else { "failed" };
            }
            trace.is_finished = !is_match && trace.open_rows.is_empty();
        }
    });
}

fn trace_rule<I: Text, O, E>(
    name: &str,
    input: I,
    rule: impl FnOnce(I) -> IResult<I, O, E>,
) -> IResult<I, O, E> {
    record_step(name, input.get_offset(), None);
    let result = rule(input);
    record_step(name, input.get_offset(), Some(result.is_ok()));
    result
}

struct Traced<D>(PhantomData<D>);

impl<D: Dialect> Dialect for Traced<D> {
    const FORMS: Forms = D::FORMS;

    fn is_whitespace(character: char) -> bool {
        D::is_whitespace(character)
    }

    fn lex_comment<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        D::lex_comment(input)
    }

    fn lex_literal<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        trace_rule("literal", input, D::lex_literal)
    }

    fn lex_callee<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        trace_rule("callee", input, D::lex_callee)
    }

    fn lex_prefix<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        D::lex_prefix(input)
    }

    fn can_follow_literal(character: char) -> bool {
        D::can_follow_literal(character)
    }

    fn trace_production(name: &'static str, offset: usize, is_match: Option<bool>) {
        record_step(name, offset, is_match);
    }
}

#[derive(Clone, Copy)]
struct JsTracer;

impl Tracer for JsTracer {
    fn trace_production(name: &'static str, offset: usize, is_match: Option<bool>) {
        record_step(name, offset, is_match);
    }
}

pub fn trace_source(reader: Reader, source: &str) -> Vec<String> {
    match reader {
        Reader::Sexpr(Syntax::Extended) => drop(Traced::<dialect::Extended>::parse(source)),
        Reader::Sexpr(Syntax::KiCad) => drop(Traced::<dialect::KiCad>::parse(source)),
        Reader::Sexpr(Syntax::Scheme) => drop(Traced::<dialect::Scheme>::parse(source)),
        Reader::Sexpr(Syntax::SmtLib) => drop(Traced::<dialect::SmtLib>::parse(source)),
        Reader::Sexpr(Syntax::Wat) => drop(Traced::<dialect::Wat>::parse(source)),
        Reader::Sexpr(Syntax::Egglog) => drop(Traced::<dialect::Egglog>::parse(source)),
        Reader::Sexpr(_) => drop(Traced::<dialect::Classic>::parse(source)),
        Reader::Js(goal) => {
            let source_type = parse_js(source, goal)
                .map_or(SourceType::Script, |program| program.get_source_type());
            drop(source_type.parse_with_tracer::<JsTracer>(source));
        }
    }
    TRACE.take().rows
}
