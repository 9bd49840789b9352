//! Decides whether a `/` starts a regex, without a parser to drive the lexer.
//!
//! The previous token nearly always decides. Where it cannot, the parser runs once and is asked. A
//! guess remains only for text after the first syntax error.

use std::cell::OnceCell;

use crate::js::parser::{ErrorHandling, run_parser};
use crate::js::source_type::parse_either;
use crate::js::{SourceType, Token, TokenKind};

/// What the tokens so far say about a `/`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SlashGoal {
    Regex,
    Division,
    /// Only the grammar knows, as after `}`, `++`, `yield`, or a name that ends its line.
    Unknown,
}

/// Returns the goal of `slash` after a token of kind `previous`, which is not `)`.
pub(super) fn classify_slash(previous: TokenKind, slash: Token) -> SlashGoal {
    use TokenKind::*;
    match previous {
        CloseBrace | Increment | Decrement | Async | Await | Let | Of | Yield => SlashGoal::Unknown,
        // `var a`, `break label` and `import "a"` can end at a line break.
        Name | String if slash.after_line_terminator => SlashGoal::Unknown,
        _ if previous.can_end_operand() => SlashGoal::Division,
        _ => SlashGoal::Regex,
    }
}

/// The offsets at which the parser reads a regex, computed on first use.
pub(super) struct RegexOffsets<'a> {
    source: &'a str,
    pub(super) source_type: Option<SourceType>,
    parser_result: OnceCell<ParserResult>,
}

struct ParserResult {
    source_type: SourceType,
    /// In ascending order.
    regex_starts: Vec<u32>,
    /// The offset up to which the parser has read.
    end: usize,
}

impl<'a> RegexOffsets<'a> {
    pub(super) fn new(source: &'a str, source_type: Option<SourceType>) -> Self {
        Self { source, source_type, parser_result: OnceCell::new() }
    }

    pub(super) fn get_source_type(&self) -> SourceType {
        self.source_type.unwrap_or_else(|| self.parser_result().source_type)
    }

    pub(super) fn is_regex(&self, previous: TokenKind, slash: Token) -> bool {
        let parser_result = self.parser_result();
        if slash.span().start < parser_result.end {
            parser_result.regex_starts.binary_search(&slash.span.start).is_ok()
        } else {
            !previous.can_end_operand()
        }
    }

    #[cold]
    fn parser_result(&self) -> &ParserResult {
        self.parser_result.get_or_init(|| {
            let parse_as = |source_type| {
                run_parser::<()>(self.source, source_type, ErrorHandling::StopAfter(0))
            };
            let outcome = match self.source_type {
                Some(source_type) => parse_as(source_type),
                None => parse_either(self.source).unwrap_or_else(|_| parse_as(SourceType::Script)),
            };
            let end = outcome
                .syntax_errors
                .errors
                .first()
                .map_or(usize::MAX, |error| error.span.start as usize);
            ParserResult {
                source_type: outcome.program.get_source_type(),
                regex_starts: outcome.program.list_regex_starts(),
                end,
            }
        })
    }
}
