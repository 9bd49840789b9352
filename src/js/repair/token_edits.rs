//! Lists the corrections that insert, delete or replace one token, each with its cost.

use std::ops::{Range, RangeInclusive};

use super::error_context::{ErrorContext, Imbalance};
use super::indentation::{locate_unclosed_block, locate_unopened_blocks, pair_braces};
use super::model::{Spacing, StyleModel, Symbol};
use super::search::Candidate;
use super::weights::WEIGHTS;
use super::window::Window;
use crate::js::Token;
use crate::js::TokenKind::{self, *};
use crate::js::error::{Cause, SyntaxError};
use crate::text::{TextEdit, find_line_end, hash_text, measure_indentation};

/// The number of tokens by which the parser can pass a mistake that is not a bracket.
const MAX_DETECTION_DELAY: usize = 3;
/// The tokens that are suggested.
const SEPARATORS: [TokenKind; 6] = [Comma, Dot, Colon, Assign, Arrow, Semicolon];
/// Each of these stands for tokens that cannot be guessed. It only competes with the suggestions.
const PLACEHOLDERS: [(TokenKind, &str); 8] = [
    (Name, "$_"),
    (String, "''"),
    (Plus, "+"),
    (Question, "?"),
    (If, "if"),
    (Function, "function"),
    (Case, "case"),
    (Const, "var"),
];

struct Generator<'a> {
    context: ErrorContext<'a>,
    symbols: &'a [Symbol],
    window: Window<'a>,
    candidates: &'a mut Vec<Candidate>,
}

pub(super) fn list_token_edits(context: ErrorContext<'_>, imbalance: Imbalance) -> Vec<Candidate> {
    let symbols = &Symbol::from_tokens(context.text, context.tokens)[..];
    let error_index = context.before.len();
    let model = StyleModel::new(symbols, error_index);
    let blocks = pair_braces(&symbols[..error_index]);
    let brace_centers = match imbalance.get_surplus(OpenBrace) {
        1.. => Vec::from_iter(
            locate_unclosed_block(&symbols[..error_index], &blocks).into_iter().flatten(),
        ),
        ..0 => locate_unopened_blocks(&symbols[..symbols.len().min(error_index + 1)], &blocks),
        0 => Vec::new(),
    };
    // After a missing `}` every later line is misplaced, so a `}` near the error would gain too.
    let is_brace_located =
        imbalance.get_surplus(OpenBrace) > 0 && !brace_centers.contains(&error_index);
    let mut centers = [&brace_centers[..], &[error_index]].concat();
    centers.sort_unstable();
    centers.dedup();

    let mut candidates = Vec::new();
    for center in centers {
        let window = Window::new(&model, symbols, &blocks, center);
        let mut generator = Generator { context, symbols, window, candidates: &mut candidates };
        if center == error_index {
            generator.add_local_edits();
        }
        for open in [OpenParen, OpenBracket, OpenBrace] {
            let is_expected = open.closer().map(Cause::ExpectedToken) == Some(context.error.cause);
            let is_at_error = center == error_index;
            let is_searched =
                if open == OpenBrace { !(is_at_error && is_brace_located) } else { is_at_error };
            if is_searched {
                generator.add_bracket_edits(open, imbalance.get_surplus(open), is_expected);
            }
        }
    }
    candidates
}

impl Generator<'_> {
    fn get_token(&self, position: usize) -> Option<Token> {
        Some(self.context.tokens[*self.window.indexes.get(position)?])
    }

    /// Returns the positions of the window from `distance` before its center up to that.
    fn list_positions(&self, distance: usize) -> RangeInclusive<usize> {
        self.window.center.saturating_sub(distance)..=self.window.center
    }

    fn add_local_edits(&mut self) {
        // A missing keyword is noticed only after the parens that follow it.
        let open_paren = self
            .context
            .find_preceding_parens()
            .and_then(|index| self.window.indexes.binary_search(&index).ok());
        let before_parens =
            open_paren.into_iter().flat_map(|position| position.saturating_sub(1)..=position);
        let nearby = self.list_positions(MAX_DETECTION_DELAY);
        for position in
            before_parens.filter(|position| !nearby.contains(position)).chain(nearby.clone())
        {
            for kind in SEPARATORS {
                let error = SyntaxError::new(Cause::MissingToken(kind), self.get_span(position));
                self.add_insertion(position, kind, kind.text().unwrap_or_default(), Some(error));
            }
            for (kind, text) in PLACEHOLDERS {
                self.add_insertion(position, kind, text, None);
            }
            self.add_deletion(position);
        }
        self.add_deletion(self.window.center + 1);
        match (self.get_token(self.window.center).map(Token::kind), self.context.error.cause) {
            (Some(Semicolon), Cause::ExpectedToken(expected)) if expected.is_closer() => {
                self.add_replacement(Comma)
            }
            (Some(found), Cause::ExpectedToken(expected))
                if found.is_closer() && expected.is_closer()
                    || [found, expected]
                        .iter()
                        .all(|kind| matches!(kind, Comma | Colon | Semicolon)) =>
            {
                self.add_replacement(expected)
            }
            _ => {}
        }
    }

    /// `surplus` is the number of `open` brackets in the source minus that of their closers.
    fn add_bracket_edits(&mut self, open: TokenKind, surplus: i32, is_closer_expected: bool) {
        let close = open.closer().unwrap_or(open);
        let (missing, extra) = match surplus {
            ..0 => (open, close),
            0 if !is_closer_expected => return,
            _ => (close, open),
        };
        let mut positions =
            self.list_positions(if surplus == 0 { MAX_DETECTION_DELAY } else { usize::MAX });
        // The parser notices a wrong paren or square bracket within the statement.
        let is_statement_start = |&position: &usize| {
            self.window.get_previous_symbol(position).kind == Semicolon
                && self.window.get_symbol(position).is_some_and(Symbol::starts_line)
                && position + MAX_DETECTION_DELAY < self.window.center
        };
        if let Some(start) =
            positions.clone().rfind(is_statement_start).filter(|_| open != OpenBrace)
        {
            positions = start..=self.window.center;
        }
        for position in positions {
            // A block directly inside another one is never what is missing.
            let is_doubled = missing == OpenBrace
                && [position.wrapping_sub(1), position]
                    .iter()
                    .any(|&other| self.get_token(other).map(Token::kind) == Some(OpenBrace));
            if !is_doubled
                && let Some(error) = self.describe_missing_bracket(position, open, missing)
            {
                self.add_insertion(
                    position,
                    missing,
                    missing.text().unwrap_or_default(),
                    Some(error),
                );
            }
            match self.get_token(position).map(Token::kind) {
                Some(kind) if kind == extra => self.add_deletion(position),
                Some(Name) if surplus != 0 => self.add_name_split(position, missing),
                _ => {}
            }
        }
    }

    fn describe_missing_bracket(
        &self,
        position: usize,
        open: TokenKind,
        missing: TokenKind,
    ) -> Option<SyntaxError> {
        let gap = self.get_gap(position)?;
        if missing == open {
            return Some(SyntaxError::new(Cause::MissingOpener(open), gap.start..gap.start));
        }
        let previous = self.window.get_previous_symbol(position).kind;
        let can_close = previous == open
            || previous.can_end_operand()
            || matches!(previous, CloseBrace | Semicolon | Comma);
        let opener =
            self.find_opener(position).filter(|opener| can_close && opener.kind == open)?;
        Some(
            SyntaxError::new(Cause::UnclosedBracket(missing), opener.span())
                .with_related(gap.start..gap.start),
        )
    }

    /// Returns the innermost bracket that is open before `position`.
    fn find_opener(&self, position: usize) -> Option<Token> {
        let end = self.window.indexes.get(..position)?.last()? + 1;
        let mut depth = 0;
        let is_open = |token: &&Token| {
            depth += token.kind.depth_change();
            depth > 0
        };
        self.context.tokens[..end].iter().rev().find(is_open).copied()
    }

    fn get_span(&self, position: usize) -> Range<usize> {
        self.get_token(position)
            .map_or(self.context.text.len()..self.context.text.len(), Token::span)
    }

    /// Returns the bytes between the token at `position` and the one before it, unless the window
    /// leaves out what is there.
    fn get_gap(&self, position: usize) -> Option<Range<usize>> {
        let index = self.window.indexes.get(position).copied().unwrap_or(self.context.tokens.len());
        let previous = index.checked_sub(1);
        let is_contiguous = self.window.indexes.get(..position)?.last().copied() == previous;
        let start = previous.map_or(self.get_span(position).start, |previous| {
            self.context.tokens[previous].span().end
        });
        is_contiguous.then(|| start..self.get_span(position).start)
    }

    /// Adds the insertion of `text` before `position`, at the offset in the gap that costs least.
    fn add_insertion(
        &mut self,
        position: usize,
        kind: TokenKind,
        text: &str,
        error: Option<SyntaxError>,
    ) {
        let Some(gap) = self.get_gap(position) else { return };
        let source = self.context.text;
        let whitespace = &source[gap.clone()];
        let own_line = (kind == CloseBrace).then(|| self.format_closer_line(position)).flatten();
        let mut layouts = vec![
            (gap.start, "", ""),
            (gap.end, "", ""),
            (gap.start, " ", ""),
            (gap.start, "", " "),
            (gap.end, "", " "),
        ];
        layouts.extend(whitespace.starts_with(' ').then_some((gap.start + 1, "", "")));
        layouts.extend(whitespace.ends_with(' ').then(|| (gap.end - 1, "", "")));
        layouts.extend(own_line.as_deref().map(|line| (gap.start, line, "")));
        // These end a line. A `}` starts one only before a clause or more punctuation.
        let is_before_statement = self.get_token(position).is_some_and(|next| {
            next.kind.is_identifier_name() && !matches!(next.kind, Else | Catch | Finally | While)
        });
        if matches!(kind, Comma | Colon | Semicolon | OpenBrace)
            || (kind == CloseBrace && is_before_statement)
        {
            layouts.retain(|layout| !source[gap.start..layout.0].contains(['\n', '\r']));
        }
        let previous = self.window.get_previous_symbol(position);
        let is_word = |kind: TokenKind| kind.is_identifier_name() || kind == Number;
        let measure_layout = |(offset, before, after): (usize, &str, &str)| {
            let left = [&source[gap.start..offset], before].concat();
            let right = Spacing::from_gap(&[after, &source[offset..gap.end]].concat());
            let indentation = measure_indentation(left.as_bytes()).unwrap_or(previous.indentation);
            let spacing =
                if gap.start == 0 { Spacing::LineBreak } else { Spacing::from_gap(&left) };
            let mut symbols = vec![Symbol::new(kind, text, spacing, indentation)];
            symbols.extend(
                self.window.get_symbol(position).map(|next| Symbol { spacing: right, ..next }),
            );
            let merges = |other: TokenKind, spacing| {
                spacing == Spacing::Touching && is_word(other) && is_word(kind)
            };
            let is_merged = merges(previous.kind, spacing)
                || symbols.get(1).is_some_and(|next| merges(next.kind, right));
            // A line that holds only blanks shows where a closer was.
            let is_added = !after.is_empty()
                || before == " "
                || (!before.is_empty() && !whitespace.contains(before));
            let prior = WEIGHTS.insertion + WEIGHTS.added_whitespace * f32::from(is_added);
            let edit = TextEdit::insert_text(offset, [before, text, after].concat());
            (!is_merged).then(|| {
                (prior + self.window.compute_local_cost(position, &symbols), prior, symbols, edit)
            })
        };
        let best =
            layouts.into_iter().filter_map(measure_layout).min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, prior, symbols, edit)) = best {
            let cost = prior + self.window.compute_change(position..position + 1, &symbols);
            // A `;` makes two statements of nearly anything.
            let candidate = Candidate::new(error, vec![edit], cost).with_brackets(Some(kind), None);
            self.candidates.push(if kind == Semicolon {
                candidate.into_guess()
            } else {
                candidate
            });
        }
    }

    /// Returns a line break and the indentation of the opener, if that ends its line.
    fn format_closer_line(&self, position: usize) -> Option<std::string::String> {
        let (source, open) = (self.context.text, self.find_opener(position)?.span());
        let line_end = &source[find_line_end(source, open.end)..];
        let line_break =
            ["\r\n", "\n", "\r"].into_iter().find(|text| line_end.starts_with(text))?;
        let line = &source[source[..open.start].rfind(['\n', '\r']).map_or(0, |index| index + 1)..];
        Some(
            [line_break, &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]].concat(),
        )
    }

    fn add_deletion(&mut self, position: usize) {
        let (Some(token), Some(before)) = (self.get_token(position), self.get_gap(position)) else {
            return;
        };
        let Some(after) = self.get_gap(position + 1) else { return };
        let (source, span) = (self.context.text, token.span());
        let neighbors = [position.wrapping_sub(1), position + 1].map(|other| self.get_token(other));
        let is_duplicate =
            neighbors.iter().flatten().any(|other| source[other.span()] == source[span.clone()]);
        let is_before_clause =
            neighbors[1].is_some_and(|next| matches!(next.kind, Else | Catch | Finally));
        let joins_statements = token.kind == Semicolon && !is_before_clause;
        let is_template = matches!(token.kind, TemplateSpan | TemplateTail | Illegal);
        let is_keyword = token.kind != Name && token.kind.is_identifier_name();
        if is_template || ((joins_statements || is_keyword) && !is_duplicate) {
            return;
        }
        let start = before.start + source[before.clone()].trim_end_matches(' ').len();
        let end = after.end - source[after.clone()].trim_start_matches(' ').len();
        let is_first_on_line = token.after_line_terminator;
        let removals =
            [span.start..end, if is_first_on_line { span.clone() } else { start..span.end }];
        let measure_removal = |removed: Range<usize>| {
            let gap =
                [&source[before.start..removed.start], &source[removed.end..after.end]].concat();
            let spacing = if position == 0 { Spacing::LineBreak } else { Spacing::from_gap(&gap) };
            let next = self.window.get_symbol(position + 1).map(|next| Symbol { spacing, ..next });
            let is_word_char =
                |character: char| character.is_alphanumeric() || "_$".contains(character);
            let is_merged = source[..removed.start].ends_with(is_word_char)
                && source[removed.end..].starts_with(is_word_char);
            (!is_merged).then(|| {
                (self.window.compute_change(position..position + 2, next.as_slice()), removed)
            })
        };
        let best =
            removals.into_iter().filter_map(measure_removal).min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((change, removed)) = best {
            let prior = match token.kind {
                _ if is_duplicate || is_before_clause => 0.0,
                OpenBrace => WEIGHTS.open_brace_deletion,
                _ => WEIGHTS.deletion,
            };
            let error = SyntaxError::new(Cause::ExtraToken, span);
            let candidate = Candidate::new(
                Some(error),
                vec![TextEdit::replace_span(removed, "")],
                prior + change,
            );
            let candidate = candidate.with_brackets(None, Some(token.kind));
            let loses_text = match token.kind {
                // `f(a, , b)` and `a..b` may lack a name.
                Comma | Dot => true,
                _ if is_duplicate => false,
                // `a := 1` is a declaration, `return [;` has a value, and a brace had a partner.
                Colon | OpenBracket | OpenBrace | CloseBrace => true,
                kind => !TokenKind::PUNCTUATORS.contains(&kind),
            };
            self.candidates.push(if loses_text { candidate.into_guess() } else { candidate });
        }
    }

    /// Adds the replacement of the token at the error.
    fn add_replacement(&mut self, kind: TokenKind) {
        let position = self.window.center;
        let (Some(token), Some(old)) = (self.get_token(position), self.window.get_symbol(position))
        else {
            return;
        };
        let symbol = Symbol::new(kind, "", old.spacing, old.indentation);
        let cost =
            WEIGHTS.replacement + self.window.compute_change(position..position + 1, &[symbol]);
        let edit = TextEdit::replace_span(token.span(), kind.text().unwrap_or_default());
        let error = SyntaxError::new(Cause::WrongToken(kind), token.span());
        self.candidates.push(
            Candidate::new(Some(error), vec![edit], cost)
                .with_brackets(Some(kind), Some(token.kind)),
        );
    }

    /// A name that occurs once may be two names that have lost the `bracket` between them.
    fn add_name_split(&mut self, position: usize, bracket: TokenKind) {
        const MAX_NAME_BYTES: usize = 48;
        let (span, source) = (self.get_span(position), self.context.text);
        let (Some(whole), name) = (self.window.get_symbol(position), &source[span.clone()]) else {
            return;
        };
        let count_name = |name: &str| {
            let hash = hash_text(name);
            self.symbols.iter().filter(|symbol| symbol.text_hash == hash).take(2).count()
        };
        if name.len() > MAX_NAME_BYTES || bracket.is_closer() || count_name(name) > 1 {
            return;
        }
        let get_kind = |part: &str| match part.starts_with(|first: char| first.is_ascii_digit()) {
            true => Number,
            false => TokenKind::from_keyword(part),
        };
        let is_known = |part: &str| usize::from(get_kind(part) != Name || count_name(part) > 0);
        let splits = name
            .char_indices()
            .skip(1)
            .map(|(index, _)| (is_known(&name[..index]) + is_known(&name[index..]), index));
        let Some((known_count, index)) = splits.max() else { return };
        let create_symbol =
            |kind, text| Symbol::new(kind, text, Spacing::Touching, whole.indentation);
        let (left, right) = name.split_at(index);
        let first = Symbol { spacing: whole.spacing, ..create_symbol(get_kind(left), left) };
        let symbols = [first, create_symbol(bracket, ""), create_symbol(get_kind(right), right)];
        let prior = WEIGHTS.split_name - WEIGHTS.known_name * known_count as f32;
        let cost = prior + self.window.compute_change(position..position + 1, &symbols);
        let offset = span.start + index;
        let error = SyntaxError::new(Cause::MissingOpener(bracket), offset..offset);
        let edit = TextEdit::insert_text(offset, bracket.text().unwrap_or_default());
        self.candidates.push(
            Candidate::new(Some(error), vec![edit], cost)
                .with_brackets(Some(bracket), None)
                .into_guess(),
        );
    }
}
