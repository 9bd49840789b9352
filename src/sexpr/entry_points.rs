//! The entry points of any dialect. Each runs the grammar first, and recovery only if that fails.

use super::edit::Written;
use super::error::ParseFailure;
use super::messages::Diagnosis;
use super::print::indent_written;
use super::recovery::{Goal, run_recovery};
use super::rules::Rules;
use super::{Program, Token, Value};
use crate::diagnostic::{Error, ErrorList, Kind, Message, Source, Storage};
use crate::text::LineBreaks;

#[inline(always)]
pub(super) fn parse_source<'a>(
    rules: &'static Rules,
    source: &'a str,
) -> Result<Program<'a>, Error> {
    Error::check_length(source)?;
    match (rules.parse_nodes)(source) {
        Ok(nodes) => Ok(Program::new(source, nodes, rules)),
        Err(failure) => Err(create_error(rules, source, failure, Goal::PartialTree, None)),
    }
}

pub(super) fn recover_source<'a>(
    rules: &'static Rules,
    source: &'a str,
) -> (Program<'a>, Option<Error>) {
    match Error::check_length(source).map(|()| (rules.parse_nodes)(source)) {
        Ok(Ok(nodes)) => (Program::new(source, nodes, rules), None),
        Ok(Err(failure)) => {
            let (program, faults) =
                run_recovery(source, rules, Goal::PartialTree, Storage::Bounded);
            (program, Some(create_error(rules, source, failure, Goal::PartialTree, Some(faults))))
        }
        Err(too_large) => (Program::new(source, Vec::new(), rules), Some(too_large)),
    }
}

pub(super) fn tokenize_source<'a>(
    rules: &'static Rules,
    source: &'a str,
    lex_tokens: impl FnOnce(&'a str) -> Result<Vec<Token<'a>>, nom::Err<ParseFailure>>,
) -> Result<Vec<Token<'a>>, Error> {
    Error::check_length(source)?;
    lex_tokens(source)
        .map_err(|failure| create_error(rules, source, failure, Goal::LexicalErrors, None))
}

#[cold]
fn create_error(
    rules: &'static Rules,
    source: &str,
    failure: nom::Err<ParseFailure>,
    goal: Goal,
    known_faults: Option<ErrorList<Diagnosis>>,
) -> Error {
    let is_incomplete = matches!(
        failure,
        nom::Err::Error(ParseFailure::UnexpectedEof)
            | nom::Err::Failure(ParseFailure::UnexpectedEof)
    );
    let explain = move |source: &str, storage| run_recovery(source, rules, goal, storage).1;
    let error = match known_faults {
        Some(faults) => Error::from_list(source, LineBreaks::Ascii, faults, explain),
        None => Error::from_search(source, LineBreaks::Ascii, explain),
    };
    error.with_incomplete(is_incomplete)
}

pub(super) fn format_document(rules: &'static Rules, value: &Value) -> Result<String, Error> {
    let create_error = |reason| {
        Error::from_error(
            &Source::new("", LineBreaks::Ascii),
            (Kind::InvalidEdit, 0..0, Message::new(reason, "in the new document")),
        )
    };
    let Written { text, has_layout } = value.format_text(rules).map_err(create_error)?;
    if !rules.can_start_line(&text) {
        return Err(create_error(
            "the syntax cannot write the value: an atom would start a comment".into(),
        ));
    }
    let program = parse_source(rules, &text)?;
    let indented = program.body().next().filter(|_| !has_layout).map(indent_written);
    Ok(indented.unwrap_or(text) + "\n")
}
