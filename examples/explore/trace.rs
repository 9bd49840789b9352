//! Records the rules as they run, by wrapping the real ones. `parse` itself has no tracing code.

use std::borrow::Cow;
use std::cell::RefCell;
use std::marker::PhantomData;

use callex::dialect::{self, Dialect, Forms, RuleError, Text};
use callex::js::{SourceType, Tracer};
use callex::nom::IResult;
use callex::{Error, Program, Syntax, Token, TokenKind};

/// The start or the end of one rule.
#[derive(Clone, Copy)]
pub struct Step {
    pub rule: &'static str,
    /// The number of rules that are running around it.
    pub depth: usize,
    pub start: usize,
    /// At the end of a rule, whether it matched, and the offset after it.
    pub outcome: Option<(bool, usize)>,
}

#[derive(Default)]
struct Trace {
    steps: Vec<Step>,
    /// The start of each rule that is running.
    open_starts: Vec<usize>,
    /// It is 0 once the grammar has failed, because recovery runs the rules again.
    remaining_count: usize,
}

thread_local!(static TRACE: RefCell<Trace> = RefCell::default());

fn record_step(rule: &'static str, offset: usize, is_match: Option<bool>) {
    TRACE.with_borrow_mut(|trace| {
        let Some(remaining_count) = trace.remaining_count.checked_sub(1) else { return };
        let start = is_match.and_then(|_| trace.open_starts.pop()).unwrap_or(offset);
        let (depth, outcome) =
            (trace.open_starts.len(), is_match.map(|is_match| (is_match, offset.max(start))));
        trace.steps.push(Step { rule, depth, start, outcome });
        trace.open_starts.extend(is_match.is_none().then_some(offset));
        trace.remaining_count =
            if is_match == Some(false) && depth == 0 { 0 } else { remaining_count };
    });
}

fn record_steps(max_count: usize, parse: impl FnOnce()) -> Vec<Step> {
    TRACE.set(Trace { remaining_count: max_count, ..Trace::default() });
    parse();
    TRACE.take().steps
}

fn trace_rule<I: Text, O, E>(
    name: &'static str,
    input: I,
    rule: impl FnOnce(I) -> IResult<I, O, E>,
) -> IResult<I, O, E> {
    record_step(name, input.get_offset(), None);
    let result = rule(input);
    let end = result.as_ref().map_or(input, |(rest, _)| *rest).get_offset();
    record_step(name, end, Some(result.is_ok()));
    result
}

struct Traced<D>(PhantomData<D>);

impl<D: Dialect> Dialect for Traced<D> {
    const FORMS: Forms = D::FORMS;
    const CASE_DIRECTIVES: Option<[&'static str; 2]> = D::CASE_DIRECTIVES;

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

    fn decode_string(contents: &str) -> Cow<'_, [u8]> {
        D::decode_string(contents)
    }

    fn encode_string(value: &[u8]) -> Option<String> {
        D::encode_string(value)
    }

    fn decode_atom(atom: &str) -> Cow<'_, str> {
        D::decode_atom(atom)
    }

    fn decode_number(number: &str) -> Option<Cow<'_, str>> {
        D::decode_number(number)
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

macro_rules! call_traced {
    ($syntax:expr, $function:ident($source:expr)) => {
        match $syntax {
            Syntax::Extended => Traced::<dialect::Extended>::$function($source),
            Syntax::KiCad => Traced::<dialect::KiCad>::$function($source),
            Syntax::Scheme => Traced::<dialect::Scheme>::$function($source),
            Syntax::SmtLib => Traced::<dialect::SmtLib>::$function($source),
            Syntax::Wat => Traced::<dialect::Wat>::$function($source),
            Syntax::Egglog => Traced::<dialect::Egglog>::$function($source),
            _ => Traced::<dialect::Classic>::$function($source),
        }
    };
}

/// Is `Syntax::recover` on the wrapped rules, so that each grammar is compiled only once.
pub fn recover_sexpr(syntax: Syntax, source: &str) -> (Program<'_>, Option<Error>) {
    call_traced!(syntax, recover(source))
}

/// Is `Syntax::tokenize` on the wrapped rules.
pub fn tokenize_sexpr(syntax: Syntax, source: &str) -> Result<Vec<Token<'_>>, Error> {
    call_traced!(syntax, tokenize(source))
}

/// Returns the first `max_count` steps of parsing `source`.
pub fn trace_sexpr(syntax: Syntax, source: &str, max_count: usize) -> Vec<Step> {
    record_steps(max_count, || drop(call_traced!(syntax, parse(source))))
}

/// Is [`trace_sexpr`] for JavaScript.
pub fn trace_js(source_type: SourceType, source: &str, max_count: usize) -> Vec<Step> {
    record_steps(max_count, || drop(source_type.parse_with_tracer::<JsTracer>(source)))
}
