//! Builds the tree from repaired tokens, with a fault for each malformed token and each repair. It
//! keeps its stack on the heap.

use std::ops::Range;

use super::cascade::FaultCollector;
use super::word::{create_bare_name_fault, find_unexpected_characters};
use super::{Goal, RawKind, RawToken};
use crate::diagnostic::ErrorList;
use crate::sexpr::Program;
use crate::sexpr::error::{Cause, Fault};
use crate::sexpr::messages::Diagnosis;
use crate::sexpr::rules::Forms;
use crate::sexpr::rules::Rules;
use crate::sexpr::tree::{Marker, NodeKind, TreeBuilder};
use crate::text::{MAX_DEPTH, MAX_PROBLEMS, TextRange, measure_first_char, measure_indentation};

/// An open list, prefix or datum comment.
struct Frame {
    marker: Marker,
    open: RawToken,
    /// `None` until the first element of a list.
    kind: Option<NodeKind>,
    callee: TextRange,
    is_after_bare_name: bool,
}

struct Builder<'a> {
    source: &'a str,
    rules: &'a Rules,
    tokens: &'a [RawToken],
    /// The index of the token after the current one.
    next_index: usize,
    stack: Vec<Frame>,
    tree: TreeBuilder,
    faults: FaultCollector<'a>,
    unclosed_calls: Vec<Range<usize>>,
}

pub(super) fn build_tree<'a>(
    source: &'a str,
    rules: &'static Rules,
    tokens: Vec<RawToken>,
    goal: Goal,
    faults: FaultCollector<'a>,
) -> (Program<'a>, ErrorList<Diagnosis>) {
    let mut depth = 0;
    let is_node = |token: &&RawToken| {
        depth += token.kind.depth_change();
        goal == Goal::PartialTree
            && depth <= MAX_DEPTH as i32
            && !matches!(token.kind, RawKind::CloseParen | RawKind::ExtraCloseParen)
    };
    let tree = TreeBuilder::with_capacity(tokens.iter().filter(is_node).count());
    let mut builder = Builder {
        source,
        rules,
        tokens: &tokens,
        next_index: 0,
        stack: Vec::new(),
        tree,
        faults,
        unclosed_calls: Vec::new(),
    };
    while let Some(token) = builder.take_token() {
        let is_reported = builder.check_token(token);
        if goal == Goal::PartialTree {
            builder.add_token(token, is_reported);
        } else if builder.is_foreign_paren(token) {
            builder.report(Cause::ForeignParen { close: None }, token.span());
        }
    }
    let end = tokens
        .iter()
        .rfind(|token| token.kind != RawKind::ForeignComment)
        .map_or(0, |token| token.span().end);
    while !builder.stack.is_empty() {
        builder.close_list(RawToken::new(RawKind::CloseParen, end..end));
    }
    let program = Program::new(source, builder.tree.finish_tree(), rules);
    program.set_unclosed_calls(builder.unclosed_calls);
    (program, builder.faults.into_list())
}

impl Builder<'_> {
    fn take_token(&mut self) -> Option<RawToken> {
        let token = self.peek_token(0)?;
        self.next_index += 1;
        Some(token)
    }

    fn peek_token(&self, distance: usize) -> Option<RawToken> {
        self.tokens.get(self.next_index + distance).copied()
    }

    fn report(&mut self, cause: Cause, span: Range<usize>) {
        self.faults.add_fault(Fault::new(cause, span));
    }

    fn is_foreign_paren(&self, token: RawToken) -> bool {
        matches!(token.kind, RawKind::OpenParen | RawKind::CloseParen | RawKind::ExtraCloseParen)
            && !matches!(&self.source.as_bytes()[token.span()], b"(" | b")" | b"")
    }

    fn is_callee(&self, token: RawToken) -> bool {
        token.kind.is_atom()
            && (self.rules.measure_callee)(self.source, token.span().start).is_some()
    }

    /// Reports what is wrong with `token` in any position, and returns whether it is malformed.
    fn check_token(&mut self, token: RawToken) -> bool {
        let span = token.span();
        let fault = match token.kind {
            RawKind::InvalidWord => find_unexpected_characters(self.source, self.rules, span),
            RawKind::ForeignComment => Some(Fault::new(Cause::ForeignComment, span)),
            RawKind::Malformed => (self.rules.diagnose_token)(self.source, span.start),
            RawKind::UnterminatedString => Some(Fault::new(
                Cause::UnterminatedString { expected_offset: span.end as u32 },
                span.start..span.start + measure_first_char(&self.source[span]),
            )),
            RawKind::EscapedQuoteString => self.source[span.clone()].find("\\\"").map(|index| {
                Fault::new(
                    Cause::EscapedQuote { string: span.clone().into() },
                    span.start + index..span.start + index + 2,
                )
            }),
            RawKind::Name | RawKind::Number | RawKind::String | RawKind::Bytes => {
                if let Some(next) = self.peek_token(0).filter(|&next| token.is_adjacent_to(next))
                    && !matches!(
                        next.kind,
                        RawKind::InvalidWord | RawKind::Malformed | RawKind::UnterminatedString
                    )
                    && self.source[next.span()]
                        .starts_with(|character| !(self.rules.can_follow_literal)(character))
                {
                    self.report(Cause::MissingSpace, next.span());
                }
                None
            }
            _ => None,
        };
        if let Some(fault) = fault {
            self.faults.add_fault(fault);
        }
        fault.is_some()
    }

    fn add_token(&mut self, token: RawToken, is_reported: bool) {
        let span = token.span();
        match token.kind {
            RawKind::ForeignComment => {}
            RawKind::ExtraOpenParen => self.report(
                Cause::ExtraOpenParen { is_name_required: self.rules.forms != Forms::Lists },
                span,
            ),
            RawKind::ExtraCloseParen if self.is_foreign_paren(token) => {
                self.report(Cause::UnexpectedCharacter { word: span.clone().into() }, span)
            }
            RawKind::ExtraCloseParen => self.report(Cause::UnmatchedParen, span),
            RawKind::CloseParen => self.close_list(token),
            RawKind::DatumComment => self.open_frame(token),
            _ if self.start_element(token, is_reported) => {}
            RawKind::OpenParen | RawKind::Prefix => self.open_frame(token),
            kind => {
                let node_kind = match kind {
                    _ if is_reported => None,
                    RawKind::Number => Some(NodeKind::Number),
                    RawKind::String => Some(NodeKind::String),
                    RawKind::Bytes => Some(NodeKind::Bytes),
                    _ => Some(NodeKind::Name),
                };
                if node_kind == Some(NodeKind::Name) && self.rules.forms == Forms::CallsAndLiterals
                {
                    self.report_bare_name(token);
                }
                if let Some(kind) = node_kind {
                    self.tree.push_leaf(kind, span.clone());
                }
                self.finish_prefixes(node_kind.map(|_| span.end));
            }
        }
    }

    /// Decides the kind of the open list if `token` is its first element. Returns whether it is the
    /// name.
    fn start_element(&mut self, token: RawToken, is_reported: bool) -> bool {
        let Some(&Frame { kind: None, open, is_after_bare_name, .. }) = self.stack.last() else {
            return false;
        };
        let (span, is_name) =
            (token.span(), token.kind == RawKind::InvalidWord || self.is_callee(token));
        if token.kind == RawKind::InvalidWord && !is_reported {
            let starts_with_letter = self.source[span.clone()].starts_with(char::is_alphabetic);
            self.report(
                if starts_with_letter && self.rules.has_letter_names() {
                    Cause::NameWithDigits
                } else {
                    Cause::MissingName
                },
                span.clone(),
            );
        } else if !is_name
            && self.rules.forms != Forms::Lists
            && !is_reported
            && !is_after_bare_name
            && !self.is_foreign_paren(open)
        {
            self.report_missing_name(open, token);
        }
        let nameless_kind =
            if self.rules.forms == Forms::Lists { NodeKind::List } else { NodeKind::NamelessCall };
        if let Some(frame) = self.stack.last_mut() {
            frame.kind = Some(if is_name { NodeKind::Call } else { nameless_kind });
            if is_name {
                frame.callee = span.clone().into();
                self.tree.push_leaf(NodeKind::Name, span);
            }
        }
        is_name
    }

    fn report_missing_name(&mut self, open: RawToken, first: RawToken) {
        if let [Some(operator), Some(_), Some(close)] =
            [0, 1, 2].map(|distance| self.peek_token(distance))
            && matches!(&self.source[operator.span()], "+" | "-" | "*" | "/")
            && first.kind == RawKind::Number
            && close.kind == RawKind::CloseParen
        {
            self.next_index += 1;
            self.report(
                Cause::InfixOperator { call: (open.span().start..close.span().end).into() },
                first.span(),
            );
        } else if !first.is_inserted() {
            self.report(Cause::MissingName, first.span());
        }
    }

    fn report_bare_name(&mut self, name: RawToken) {
        let fault = match self.find_call_end(name).filter(|_| name.kind == RawKind::Name) {
            Some(end) => Fault::new(Cause::CallWithoutParens { end: end as u32 }, name.span()),
            None => create_bare_name_fault(self.source, self.rules, name.span()),
        };
        self.faults.add_fault(fault);
    }

    /// Returns the end of `add 2 3` at the top level, or the end of the name in `add(2 3)`.
    fn find_call_end(&self, name: RawToken) -> Option<usize> {
        const MAX_ARGUMENT_TOKENS: usize = 64;
        let next = self.peek_token(0)?;
        if next.kind == RawKind::OpenParen
            && name.is_adjacent_to(next)
            && self.peek_token(1).is_some_and(|first| !self.is_callee(first))
        {
            return Some(name.span().end);
        }
        let (mut end, mut depth) = (name.span().end, 0);
        for token in self.tokens[self.next_index..]
            .iter()
            .take(MAX_ARGUMENT_TOKENS)
            .take_while(|_| self.stack.is_empty())
        {
            let gap = self.source.as_bytes().get(end..token.span().start)?;
            if depth == 0
                && (measure_indentation(gap).is_some()
                    || matches!(token.kind, RawKind::ForeignComment | RawKind::Name))
            {
                break;
            }
            (end, depth) = (token.span().end, depth + token.kind.depth_change());
        }
        (depth == 0 && end > name.span().end).then_some(end)
    }

    fn open_frame(&mut self, open: RawToken) {
        if self.stack.is_empty() {
            self.faults.start_top_level_expression();
        }
        if self.stack.len() == MAX_DEPTH {
            self.report(Cause::TooDeep, open.span());
            let mut depth = open.kind.depth_change();
            while depth > 0
                && let Some(token) = self.take_token()
            {
                depth += token.kind.depth_change();
            }
            return;
        }
        if let (true, Some(name)) = (open.is_inserted(), self.peek_token(0)) {
            self.report(
                Cause::MissingOpenParen {
                    is_bare_name: self.rules.forms == Forms::CallsAndLiterals,
                },
                name.span(),
            );
        }
        let previous = self.next_index.checked_sub(2).map(|index| self.tokens[index]);
        let is_after_bare_name = previous.is_some_and(|previous| previous.is_adjacent_to(open))
            && self.faults.last_cause()
                == Some(Cause::CallWithoutParens { end: open.span().start as u32 });
        self.stack.push(Frame {
            marker: self.tree.start_node(open.span().start),
            open,
            kind: (open.kind != RawKind::OpenParen).then_some(NodeKind::Prefixed),
            callee: TextRange::default(),
            is_after_bare_name,
        });
    }

    /// Ends the prefixes of an expression that ends at `end`, or removes them if it has no node.
    fn finish_prefixes(&mut self, end: Option<usize>) {
        while let Some(frame) = self.stack.pop_if(|frame| frame.open.kind != RawKind::OpenParen) {
            match end {
                Some(end) if frame.open.kind == RawKind::Prefix => {
                    self.tree.finish_node(frame.marker, NodeKind::Prefixed, end)
                }
                _ => self.tree.discard_node(frame.marker),
            }
            if frame.open.kind == RawKind::DatumComment {
                return;
            }
        }
    }

    fn close_list(&mut self, close: RawToken) {
        while let Some(frame) = self.stack.pop_if(|frame| frame.open.kind != RawKind::OpenParen) {
            self.report(Cause::MissingExpression, frame.open.span());
            self.tree.discard_node(frame.marker);
        }
        self.start_element(close, false);
        let Some(Frame { marker, open, kind, callee, is_after_bare_name }) = self.stack.pop()
        else {
            return;
        };
        let (open_span, mut end, kind) =
            (open.span(), close.span().end, kind.unwrap_or(NodeKind::List));
        // The suggestion for a name before its paren already replaces that paren.
        match (self.is_foreign_paren(open) && !is_after_bare_name, self.is_foreign_paren(close)) {
            (true, _) if kind == NodeKind::NamelessCall => self.report(
                Cause::UnexpectedCharacter { word: open_span.clone().into() },
                open_span.clone(),
            ),
            (true, is_close_foreign) => self.report(
                Cause::ForeignParen { close: is_close_foreign.then(|| close.span().into()) },
                open_span.clone(),
            ),
            (false, true) => self.report(Cause::ForeignParen { close: None }, close.span()),
            (false, false) => {}
        }
        if close.is_inserted() {
            self.report(
                Cause::UnclosedCall { callee, expected_offset: end as u32, count: 1 },
                open_span.clone(),
            );
            if self.next_index == self.tokens.len() {
                end = self.source.len();
            }
            if self.unclosed_calls.len() < MAX_PROBLEMS {
                self.unclosed_calls.push(open_span.start..end);
            }
        }
        self.tree.finish_node(marker, kind, end);
        self.finish_prefixes(Some(end));
    }
}
