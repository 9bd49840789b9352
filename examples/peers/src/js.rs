//! The parsers and scanners of JavaScript.

use std::cell::RefCell;

use callex::js::SourceType;
use oxc_allocator::Allocator;
use oxc_parser::ParseOptions;

use crate::table::{BenchmarkCase, Role};

/// callex interns every name and string, and keeps the tokens. ress does neither.
pub fn list_scanners(source: &str) -> Result<Vec<BenchmarkCase<'_>>, callex::Error> {
    let token_count = callex::js::tokenize(source)?.len();
    Ok(vec![
        BenchmarkCase::new("callex", Role::Callex, true, callex::js::tokenize),
        BenchmarkCase::new(
            "ress",
            Role::Comparison,
            count_ress_tokens(source) == Some(token_count),
            count_ress_tokens,
        ),
    ])
}

/// The peers are told the source type, which callex has to find.
pub fn list_parsers(source: &str) -> Result<Vec<BenchmarkCase<'_>>, callex::Error> {
    let is_module = callex::js::parse(source)?.get_source_type() == SourceType::Module;
    let parse_with_swc = move |source: &str| {
        let input = swc_ecma_parser::StringInput::new(
            source,
            swc_common::BytePos(1),
            swc_common::BytePos(1 + source.len() as u32),
        );
        let mut parser = swc_ecma_parser::Parser::new(Default::default(), input, None);
        if is_module { parser.parse_module().is_ok() } else { parser.parse_script().is_ok() }
    };
    Ok(vec![
        BenchmarkCase::new("callex", Role::Callex, true, callex::js::parse),
        BenchmarkCase::new("callex, with scopes", Role::Comparison, true, |source| {
            callex::js::parse(source).map(|program| program.resolve_scopes().iter_bindings().len())
        }),
        create_oxc_case("oxc, parser only", source, is_module, false),
        create_oxc_case("oxc, validating", source, is_module, true),
        BenchmarkCase::new("swc", Role::Comparison, parse_with_swc(source), parse_with_swc),
    ])
}

fn count_ress_tokens(source: &str) -> Option<usize> {
    let is_token =
        |item: ress::Item<&str>| usize::from(!item.token.is_comment() && !item.token.is_eof());
    ress::Scanner::new(source).map(|item| item.ok().map(is_token)).sum()
}

/// oxc with one arena that is reset between runs, as its docs advise. To measure memory it is new.
fn create_oxc_case<'a>(
    name: &'static str,
    source: &'a str,
    is_module: bool,
    is_validating: bool,
) -> BenchmarkCase<'a> {
    let reused_arena = RefCell::new(Allocator::default());
    let parse = move |source: &str| {
        reused_arena.borrow_mut().reset();
        let (reused_arena, new_arena) =
            (reused_arena.borrow(), cfg!(feature = "memory").then(Allocator::default));
        let source_type =
            if is_module { oxc_span::SourceType::mjs() } else { oxc_span::SourceType::script() };
        let options =
            ParseOptions { parse_regular_expression: is_validating, ..ParseOptions::default() };
        let parsed = oxc_parser::Parser::new(
            new_arena.as_ref().unwrap_or(&reused_arena),
            source,
            source_type,
        )
        .with_options(options)
        .parse();
        let has_early_errors = is_validating
            && !oxc_semantic::SemanticBuilder::new()
                .with_check_syntax_error(true)
                .build(&parsed.program)
                .diagnostics
                .is_empty();
        parsed.diagnostics.is_empty() && !has_early_errors
    };
    BenchmarkCase::new(name, Role::Comparison, parse(source), parse)
}
