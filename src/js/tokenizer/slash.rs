//! Decides whether a `/` starts a regex, without a parser to drive the lexer.
//!
//! The previous token nearly always decides. Where it cannot, the parser runs once and is asked. A
//! guess remains only for text after the first syntax error.

use std::cell::OnceCell;

use crate::js::parser::{Mode, run_parser};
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

/// The parser's answers, computed on first use.
pub(super) struct ParserOracle<'a> {
    source: &'a str,
    source_type: Option<SourceType>,
    answers: OnceCell<Answers>,
}

struct Answers {
    source_type: SourceType,
    /// In ascending order.
    regex_starts: Vec<u32>,
    /// The offset up to which the parser has read.
    end: usize,
}

impl<'a> ParserOracle<'a> {
    pub(super) fn new(source: &'a str, source_type: Option<SourceType>) -> Self {
        Self { source, source_type, answers: OnceCell::new() }
    }

    pub(super) fn get_source_type(&self) -> SourceType {
        self.source_type.unwrap_or_else(|| self.get_answers().source_type)
    }

    pub(super) fn is_regex(&self, previous: TokenKind, slash: Token) -> bool {
        let answers = self.get_answers();
        if slash.span().start < answers.end {
            answers.regex_starts.binary_search(&slash.span.start).is_ok()
        } else {
            !previous.can_end_operand()
        }
    }

    #[cold]
    fn get_answers(&self) -> &Answers {
        self.answers.get_or_init(|| {
            let mut outcome = self.source_type.map_or_else(
                || parse_either(self.source),
                |source_type| run_parser::<()>(self.source, source_type, Mode::StopAtFirstError),
            );
            let end = outcome
                .syntax_errors
                .get_errors()
                .first()
                .map_or(usize::MAX, |error| error.span.start as usize);
            Answers {
                source_type: outcome.program.get_source_type(),
                regex_starts: outcome.program.list_regex_starts(),
                end,
            }
        })
    }
}
