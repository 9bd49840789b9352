//! [`Scanner`]: the lexer with the little state that it needs when no parser drives it.

use std::collections::VecDeque;

use super::Tokens;
use super::slash::{RegexOffsets, SlashGoal, classify_slash};
use crate::diagnostic::{Error, ErrorList};
use crate::js::error::{Cause, SyntaxError};
use crate::js::lexer::Lexer;
use crate::js::{SourceType, StringTable, Token, TokenKind};
use crate::text::{LineBreaks, MAX_SOURCE, preallocate_for_source};

/// A stream of tokens with two of lookahead, like V8's `Scanner`.
///
/// Scanning cannot fail: a malformed token is [`Illegal`](TokenKind::Illegal), and [`Self::finish`]
/// explains.
///
/// ```
/// use callex::js::{Scanner, TokenKind};
///
/// let mut scanner = Scanner::new("'hello' + ' world'");
/// let hello = scanner.next().unwrap();
/// assert_eq!(scanner.current(), Some(hello));
/// assert_eq!(scanner.peek().unwrap().kind(), TokenKind::Plus);
/// assert_eq!(scanner.peek_ahead().unwrap().span(), 10..18);
///
/// let strings = scanner.finish()?;
/// assert_eq!(strings[hello.literal().unwrap()].as_str(), Some("hello"));
/// # Ok::<(), callex::Error>(())
/// ```
pub struct Scanner<'a> {
    source: &'a str,
    lexer: Lexer<'a>,
    regex_offsets: RegexOffsets<'a>,
    offset: usize,
    /// The kinds of the latest two tokens, the latest first.
    previous: [TokenKind; 2],
    /// For each open `(`, the goal of a `/` after its `)`.
    paren_goals: Vec<SlashGoal>,
    goal_after_paren: SlashGoal,
    brace_depth: isize,
    /// The offset of each open `${`, and the brace depth there.
    substitutions: Vec<(u32, isize)>,
    errors: ErrorList<SyntaxError>,
    current: Option<Token>,
    lookahead: VecDeque<Token>,
}

impl<'a> Scanner<'a> {
    /// Creates a scanner before the first token of `source`.
    pub fn new(source: &'a str) -> Self {
        Self::with_source_type(source, None)
    }

    pub(in crate::js) fn with_source_type(
        source: &'a str,
        source_type: Option<SourceType>,
    ) -> Self {
        let text = if source.len() <= MAX_SOURCE { source } else { "" };
        Self {
            source,
            lexer: Lexer::new(text, source_type.unwrap_or(SourceType::Script)),
            regex_offsets: RegexOffsets::new(text, source_type),
            offset: 0,
            previous: [TokenKind::Semicolon; 2],
            paren_goals: Vec::new(),
            goal_after_paren: SlashGoal::Division,
            brace_depth: 0,
            substitutions: Vec::new(),
            errors: ErrorList::default(),
            current: None,
            lookahead: VecDeque::new(),
        }
    }

    /// Returns the token that `next` gave last.
    pub fn current(&self) -> Option<Token> {
        self.current
    }

    /// Returns the token that `next` will give.
    pub fn peek(&mut self) -> Option<Token> {
        self.look_ahead(0)
    }

    /// Returns the token after that.
    pub fn peek_ahead(&mut self) -> Option<Token> {
        self.look_ahead(1)
    }

    /// Returns the names and strings so far.
    pub fn strings(&self) -> &StringTable<'a> {
        &self.lexer.strings
    }

    /// Scans the remaining tokens, and returns the table.
    ///
    /// # Errors
    /// With every malformed token, in order.
    pub fn finish(mut self) -> Result<StringTable<'a>, Error> {
        Error::check_length(self.source)?;
        self.scan_remaining();
        if self.errors.errors.is_empty() {
            return Ok(self.lexer.strings);
        }
        let is_incomplete =
            self.errors.errors.iter().all(|error| error.is_unexpected_eof(self.source));
        let source_type = self.regex_offsets.source_type;
        let explain = move |source: &str, storage| {
            let mut scanner = Scanner::with_source_type(source, source_type);
            scanner.errors = ErrorList::new(storage);
            scanner.scan_remaining();
            scanner.errors
        };
        Err(Error::from_list(self.source, LineBreaks::Unicode, self.errors, explain)
            .with_incomplete(is_incomplete))
    }

    fn scan_remaining(&mut self) {
        self.by_ref().for_each(drop);
        let is_explained =
            self.errors.errors.last().is_some_and(|last| last.is_unexpected_eof(self.source));
        if !is_explained && let Some(&(offset, _)) = self.substitutions.last() {
            let span = offset as usize..offset as usize + 2;
            self.errors.push_error(SyntaxError::new(Cause::UnterminatedSubstitution, span));
        }
    }

    pub(in crate::js) fn into_tokens(mut self) -> Result<Tokens<'a>, Error> {
        let mut list = preallocate_for_source(self.lexer.source.len());
        while let Some(token) = self.scan_token() {
            list.push(token.copy_fields());
        }
        Ok(Tokens { source: self.source, list, strings: self.finish()? })
    }

    fn look_ahead(&mut self, index: usize) -> Option<Token> {
        while self.lookahead.len() <= index {
            let token = self.scan_next()?;
            self.lookahead.push_back(token);
        }
        Some(self.lookahead[index])
    }

    #[inline(never)]
    fn scan_next(&mut self) -> Option<Token> {
        self.scan_token()
    }

    #[inline(always)]
    fn scan_token(&mut self) -> Option<Token> {
        let mut token = self.lexer.scan_token(self.offset);
        if self.lexer.has_html_comment {
            token = self.rescan_after_html_comment().copy_fields();
        }
        match token.kind {
            TokenKind::OpenParen => self.paren_goals.push(match self.previous_kind() {
                TokenKind::If | TokenKind::While | TokenKind::For | TokenKind::With => {
                    SlashGoal::Regex
                }
                TokenKind::Await if self.previous[1] == TokenKind::For => SlashGoal::Regex,
                _ => SlashGoal::Division,
            }),
            TokenKind::CloseParen => {
                self.goal_after_paren = self.paren_goals.pop().unwrap_or(SlashGoal::Division)
            }
            TokenKind::OpenBrace => self.brace_depth += 1,
            TokenKind::CloseBrace
                if self
                    .substitutions
                    .last()
                    .is_none_or(|&(_, depth)| depth != self.brace_depth) =>
            {
                self.brace_depth -= 1
            }
            TokenKind::CloseBrace
            | TokenKind::Slash
            | TokenKind::SlashAssign
            | TokenKind::TemplateSpan
            | TokenKind::Illegal => token = self.resolve_token(token.copy_fields()).copy_fields(),
            TokenKind::End => return None,
            _ => {}
        }
        (self.offset, self.previous) = (token.span().end, [token.kind, self.previous[0]]);
        Some(token)
    }

    /// A keyword after `.` is a property's name.
    #[inline(always)]
    fn previous_kind(&self) -> TokenKind {
        if matches!(self.previous[1], TokenKind::Dot | TokenKind::QuestionDot)
            && self.previous[0].is_identifier_name()
        {
            TokenKind::PrivateName
        } else {
            self.previous[0]
        }
    }

    #[cold]
    fn rescan_after_html_comment(&mut self) -> Token {
        self.lexer.source_type = self.regex_offsets.get_source_type();
        let token = self.lexer.scan_token(self.offset);
        self.lexer.has_html_comment = false;
        token
    }

    /// Rescans a regex or the continuation of a template, and records an open substitution or an
    /// error.
    #[inline(never)]
    fn resolve_token(&mut self, token: Token) -> Token {
        let token = match token.kind {
            TokenKind::Slash | TokenKind::SlashAssign if self.is_regex(token) => {
                self.lexer.rescan_regex(token)
            }
            TokenKind::CloseBrace => {
                self.substitutions.pop();
                self.lexer.rescan_template(token)
            }
            _ => token,
        };
        if token.kind == TokenKind::TemplateSpan {
            self.substitutions.push((token.span.end - 2, self.brace_depth));
        } else if token.kind == TokenKind::Illegal
            && !self
                .errors
                .errors
                .last()
                .is_some_and(|last| last.is_same_multiline_string(self.lexer.error, self.source))
        {
            self.errors.push_error(self.lexer.error);
        }
        token
    }

    fn is_regex(&self, slash: Token) -> bool {
        let previous = self.previous_kind();
        match if previous == TokenKind::CloseParen {
            self.goal_after_paren
        } else {
            classify_slash(previous, slash)
        } {
            SlashGoal::Unknown => self.regex_offsets.is_regex(previous, slash),
            goal => goal == SlashGoal::Regex,
        }
    }
}

impl Iterator for Scanner<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        self.current = self.lookahead.pop_front().or_else(|| self.scan_next());
        self.current
    }
}

impl std::fmt::Debug for Scanner<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Scanner")
            .field("current", &self.current)
            .field("lookahead", &self.lookahead)
            .finish_non_exhaustive()
    }
}
