//! A model of a source's own style: which token follows which, what each bracket holds, and how
//! tokens are spaced and indented. It gives the cost of reading a run of tokens, in nats.

use std::sync::LazyLock;

use super::weights::WEIGHTS;
use crate::js::TokenKind::{self, *};
use crate::js::{Scanner, Token};
use crate::text::{FrequencyModel, LineLayout, hash_text, mix_hash};

/// The number of tokens on each side of an error from which the model learns.
pub(super) const TRAINING_RADIUS: usize = 3_000;
/// The tokens this near to an error are not learned, or the model would confirm the mistake.
const EXCLUDED_RADIUS: usize = 16;

/// Ordinary code, which the model learns first so that it can judge a short source.
static SAMPLE: LazyLock<Vec<Symbol>> = LazyLock::new(|| {
    let text = include_str!("sample.js");
    Symbol::from_tokens(text, &Scanner::new(text).collect::<Vec<_>>())
});

/// The whitespace before a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    Touching,
    Space,
    Spaces,
    LineBreak,
}

impl Spacing {
    pub(super) fn from_gap(gap: &str) -> Self {
        match gap.len() {
            _ if gap.contains(['\n', '\r']) => Self::LineBreak,
            0 => Self::Touching,
            1 => Self::Space,
            _ => Self::Spaces,
        }
    }
}

/// What the model reads of a token.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    /// Every binary operator is `Plus`.
    pub(super) kind: TokenKind,
    pub(super) text_hash: u32,
    pub(super) spacing: Spacing,
    /// That of its line. After a `)` it is that of the opener's line, so that the `{` after a
    /// condition of several lines counts as on its first.
    pub(super) indentation: u32,
}

impl Symbol {
    pub(super) fn new(kind: TokenKind, text: &str, spacing: Spacing, indentation: u32) -> Self {
        let text_hash = if kind == Name { hash_text(text) } else { kind as u32 };
        let is_operator = (Less as u8..=NullishAssign as u8).contains(&(kind as u8))
            && !matches!(kind, Arrow | Increment | Decrement);
        Self { kind: if is_operator { Plus } else { kind }, text_hash, spacing, indentation }
    }

    pub(super) fn from_tokens(text: &str, tokens: &[Token]) -> Vec<Self> {
        let (mut indentation, mut previous_end, mut paren_indentations) = (0, 0, Vec::new());
        let convert_token = |token: &Token| {
            let span = token.span();
            let spacing = match token.after_line_terminator {
                true => Spacing::LineBreak,
                false => Spacing::from_gap(&text[previous_end..span.start]),
            };
            if spacing == Spacing::LineBreak {
                indentation = LineLayout::measure_at(text, span.start).indentation;
            }
            previous_end = span.end;
            let symbol = Self::new(token.kind, &text[span], spacing, indentation);
            match token.kind {
                OpenParen => paren_indentations.push(indentation),
                CloseParen => {
                    indentation =
                        paren_indentations.pop().map_or(indentation, |open| indentation.min(open))
                }
                _ => {}
            }
            symbol
        };
        tokens.iter().map(convert_token).collect()
    }

    pub(super) fn starts_line(self) -> bool {
        self.spacing == Spacing::LineBreak
    }
}

/// An open bracket.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// The hash of its kind and of the kind of the token before it.
    class: u32,
    /// The hash of its kind and of the text of the token before it, such as a callee.
    owner: u32,
    comma_count: u32,
    indentation: Option<u32>,
    child_indentation: Option<u32>,
}

/// The context of the next token.
#[derive(Clone)]
pub(super) struct Reader {
    /// The latest two symbols, the latest first.
    previous: [Symbol; 2],
    frame: Frame,
    outer_frames: Vec<Frame>,
}

impl Reader {
    pub(super) fn new() -> Self {
        let start = Symbol::new(Semicolon, "", Spacing::LineBreak, 0);
        Self { previous: [start; 2], frame: Frame::default(), outer_frames: Vec::new() }
    }

    pub(super) fn previous_symbol(&self) -> Symbol {
        self.previous[0]
    }

    /// Forgets the outer brackets that no short run of tokens can close, so that a copy is cheap.
    pub(super) fn truncate_frames(&mut self) {
        self.outer_frames.drain(..self.outer_frames.len().saturating_sub(8));
    }

    #[inline]
    pub(super) fn read_symbol(&mut self, mut symbol: Symbol) {
        let previous = self.previous[0];
        if symbol.starts_line() && !symbol.kind.can_be_unindented() {
            self.frame.child_indentation.get_or_insert(symbol.indentation);
        }
        if symbol.kind.closer().is_some() {
            let frame = Frame {
                class: mix_hash(symbol.kind as u32, previous.kind as u32),
                owner: mix_hash(previous.text_hash, symbol.kind as u32),
                indentation: Some(symbol.indentation),
                ..Frame::default()
            };
            self.outer_frames.push(std::mem::replace(&mut self.frame, frame));
        } else if symbol.kind.is_closer() {
            symbol.text_hash = self.frame.owner;
            self.frame = self.outer_frames.pop().unwrap_or_default();
        } else if symbol.kind == Comma {
            self.frame.comma_count += 1;
        }
        self.previous = [symbol, previous];
    }

    /// Returns the contexts of the next token, each from the least specific to the most.
    #[inline]
    fn list_contexts(&self) -> ([u32; 4], [u32; 4]) {
        let [last, second] = self.previous;
        let kind = mix_hash(1, last.kind as u32);
        let text = mix_hash(last.text_hash, second.kind as u32);
        let sequence = [
            kind,
            mix_hash(kind, second.kind as u32 + 256),
            text,
            mix_hash(text, second.text_hash),
        ];
        let Frame { class, owner, comma_count, .. } = self.frame;
        let is_after_operand = last.kind.can_end_operand() && !last.kind.is_closer();
        let kind = mix_hash(2, if is_after_operand { Name } else { last.kind } as u32);
        let position = mix_hash(kind, comma_count.min(16));
        (
            sequence,
            [kind, mix_hash(kind, class), mix_hash(position, class), mix_hash(position, owner)],
        )
    }

    fn compute_indentation_cost(&self, symbol: Symbol) -> f32 {
        let Frame { indentation: open, child_indentation: child, .. } = self.frame;
        let is_sibling = matches!(self.previous[0].kind, Semicolon | Comma | CloseBrace);
        match (open, child) {
            _ if !symbol.starts_line() || symbol.kind.can_be_unindented() => 0.0,
            _ if symbol.kind.is_closer() => {
                WEIGHTS.misplaced_line * f32::from(open != Some(symbol.indentation))
            }
            (_, Some(child))
                if child == symbol.indentation && open.is_none_or(|open| open <= child) =>
            {
                0.0
            }
            (Some(open), _) if symbol.indentation <= open => WEIGHTS.misplaced_line,
            (_, Some(_)) if is_sibling => WEIGHTS.misaligned_sibling,
            _ => 0.0,
        }
    }
}

pub(super) struct StyleModel(FrequencyModel);

impl StyleModel {
    /// Learns from the `symbols` around the one at `error_index`.
    pub(super) fn new(symbols: &[Symbol], error_index: usize) -> Self {
        let range = error_index.saturating_sub(TRAINING_RADIUS)
            ..symbols.len().min(error_index + TRAINING_RADIUS);
        let mut model = FrequencyModel::new(SAMPLE.len() + range.len());
        let own =
            range.map(|index| (symbols[index], index.abs_diff(error_index) > EXCLUDED_RADIUS));
        let mut reader = Reader::new();
        for (symbol, is_counted) in SAMPLE.iter().map(|&symbol| (symbol, true)).chain(own) {
            if is_counted {
                let (sequence, structure) = reader.list_contexts();
                model.count_outcome(sequence, symbol.kind as u32);
                model.count_outcome(structure, symbol.kind as u32);
                model.count_outcome(
                    list_spacing_contexts(reader.previous[0], symbol),
                    symbol.spacing as u32,
                );
            }
            reader.read_symbol(symbol);
        }
        Self(model)
    }

    /// Reads `symbols`, and returns their cost.
    pub(super) fn compute_cost(
        &self,
        reader: &mut Reader,
        symbols: impl IntoIterator<Item = Symbol>,
    ) -> f32 {
        let read_symbol = |symbol: Symbol| {
            let (sequence, structure) = reader.list_contexts();
            let estimate =
                |contexts| self.0.estimate_probability(contexts, symbol.kind as u32, 0.02).ln();
            let spacing = list_spacing_contexts(reader.previous[0], symbol);
            let cost = reader.compute_indentation_cost(symbol)
                - WEIGHTS.sequence_factor * estimate(sequence)
                - WEIGHTS.structure_factor * estimate(structure)
                - WEIGHTS.spacing_factor
                    * self.0.estimate_probability(spacing, symbol.spacing as u32, 0.25).ln();
            reader.read_symbol(symbol);
            cost
        };
        symbols.into_iter().map(read_symbol).sum()
    }
}

fn list_spacing_contexts(left: Symbol, right: Symbol) -> [u32; 2] {
    [mix_hash(3, right.kind as u32), mix_hash(mix_hash(4, left.kind as u32), right.kind as u32)]
}
