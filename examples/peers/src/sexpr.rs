//! The parsers of S-expressions.

use callex::Syntax;

use crate::table::{BenchmarkCase, Role};
use crate::tree::{self, Outline, outline_flat, outline_nodes};
use crate::with_logos::{Classic, Extended};
use crate::{flat, reference, with_chumsky, with_lexpr, with_logos, with_nom, with_winnow};

/// Creates cases that run only if they find the `expected` nodes in `source`.
struct OutputValidator<'a> {
    source: &'a str,
    expected: Outline,
}

impl<'a> OutputValidator<'a> {
    fn create_case<T>(
        &self,
        name: &'static str,
        role: Role,
        parse: impl Fn(&'a str) -> Option<Vec<T>> + 'a,
        outline: fn(&[T]) -> Outline,
    ) -> BenchmarkCase<'a> {
        let is_correct = parse(self.source).is_some_and(|tree| outline(&tree) == self.expected);
        BenchmarkCase::new(name, role, is_correct, parse)
    }

    /// For a peer whose tree has another shape, so that only its acceptance can be checked.
    fn create_unchecked_case<T>(
        &self,
        name: &'static str,
        parse: impl Fn(&'a str) -> Option<T> + 'a,
    ) -> BenchmarkCase<'a> {
        BenchmarkCase::new(name, Role::Peer, parse(self.source).is_some(), parse)
    }
}

/// It converts numbers and builds typed commands, which is more work than callex does.
fn parse_with_smt2parser(source: &str) -> Option<Vec<smt2parser::concrete::Command>> {
    smt2parser::CommandStream::new(source.as_bytes(), smt2parser::concrete::SyntaxBuilder, None)
        .collect::<Result<_, _>>()
        .ok()
}

/// It counts tokens and builds nothing, which is less work than callex does.
fn count_wast_tokens(source: &str) -> Option<usize> {
    use wast::lexer::{Lexer, TokenKind};
    let is_token = |kind| {
        !matches!(kind, TokenKind::Whitespace | TokenKind::LineComment | TokenKind::BlockComment)
    };
    Lexer::new(source)
        .allow_confusing_unicode(true)
        .iter(0)
        .map(|token| token.ok().map(|token| usize::from(is_token(token.kind))))
        .sum()
}

pub fn list_cases(syntax: Syntax, source: &str) -> Result<Vec<BenchmarkCase<'_>>, callex::Error> {
    let validator =
        OutputValidator { source, expected: tree::outline_callex(&syntax.parse(source)?) };
    let mut cases =
        vec![BenchmarkCase::new("callex", Role::Callex, true, move |source| syntax.parse(source))];
    let lexpr = validator.create_unchecked_case("lexpr", with_lexpr::parse_values);
    cases.extend(match syntax {
        Syntax::Classic => vec![
            validator.create_case("winnow", Role::Peer, with_winnow::parse_nested, outline_nodes),
            validator.create_case(
                "logos",
                Role::Peer,
                with_logos::parse_nested::<Classic>,
                outline_nodes,
            ),
            validator.create_case(
                "chumsky",
                Role::Peer,
                with_chumsky::parse_nested(),
                outline_nodes,
            ),
            validator.create_case("plain nom", Role::Peer, with_nom::parse_nested, outline_nodes),
            lexpr,
            validator.create_case(
                "by hand",
                Role::Other,
                |source| reference::parse(source).ok(),
                tree::outline_reference,
            ),
            validator.create_case(
                "winnow, flat",
                Role::FlatPeer,
                with_winnow::parse_flat,
                outline_flat,
            ),
            validator.create_case(
                "logos, flat",
                Role::FlatPeer,
                with_logos::parse_flat::<Classic>,
                outline_flat,
            ),
            validator.create_case("by hand, flat", Role::Comparison, flat::parse, outline_flat),
        ],
        Syntax::Scheme => vec![lexpr],
        Syntax::SmtLib => {
            vec![lexpr, validator.create_unchecked_case("smt2parser", parse_with_smt2parser)]
        }
        Syntax::Wat => {
            let is_correct = count_wast_tokens(source) == Some(syntax.tokenize(source)?.len());
            vec![BenchmarkCase::new("wast, lexer only", Role::Peer, is_correct, count_wast_tokens)]
        }
        _ => vec![
            BenchmarkCase::new(
                "callex, extended",
                Role::Comparison,
                Syntax::Extended.parse(source).is_ok(),
                |source| Syntax::Extended.parse(source),
            ),
            validator.create_case(
                "logos",
                Role::Peer,
                with_logos::parse_nested::<Extended>,
                outline_nodes,
            ),
            lexpr,
            validator.create_unchecked_case("kiutils_sexpr", |source| {
                kiutils_sexpr::parse_rootless(source).ok()
            }),
            validator.create_case(
                "logos, flat",
                Role::FlatPeer,
                with_logos::parse_flat::<Extended>,
                outline_flat,
            ),
        ],
    });
    Ok(cases)
}
