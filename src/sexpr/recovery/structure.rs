//! A model of one file's own structure: which children each call name has, in which order, after
//! how many it ends, and how they are laid out. It gives the cost of reading a run of tokens.

use super::weights::WEIGHTS;
use super::{RawKind, RawToken};
use crate::sexpr::rules::Forms;
use crate::text::{FrequencyModel, LineLayout, hash_text, measure_indentation, mix_hash};

const MAX_COUNTED_CHILDREN: u32 = 8;

/// What the model reads of a token.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    pub(super) token: RawToken,
    /// The hash of an atom's text, or whether a string has no, one or more spaces.
    text_hash: u32,
    layout: LineLayout,
    starts_line: bool,
}

impl Symbol {
    /// Returns the symbols of `tokens`, which follow the offset `previous_end`.
    pub(super) fn from_tokens(
        source: &str,
        tokens: &[RawToken],
        mut previous_end: usize,
    ) -> Vec<Self> {
        let mut layout = LineLayout::measure_at(source, previous_end);
        let convert_token = |&token: &RawToken| {
            let span = token.span();
            let gap = source.as_bytes().get(previous_end..span.start).unwrap_or_default();
            let indentation = measure_indentation(gap);
            layout = indentation.map_or(
                LineLayout { column: layout.column + gap.len() as u32, ..layout },
                |column| LineLayout { column, indentation: column },
            );
            let text = if token.kind.is_atom() { &source[span.clone()] } else { "" };
            let text_hash = match token.kind {
                RawKind::String | RawKind::UnterminatedString => source[span.clone()]
                    .bytes()
                    .take(64)
                    .filter(|&byte| byte == b' ')
                    .take(2)
                    .count()
                    as u32,
                _ => hash_text(text),
            };
            let symbol = Self { token, text_hash, layout, starts_line: indentation.is_some() };
            (layout.column, previous_end) =
                (layout.column + span.len() as u32, span.end.max(previous_end));
            symbol
        };
        tokens.iter().map(convert_token).collect()
    }

    /// Returns a paren that is inserted directly before or after this symbol.
    pub(super) fn create_paren(self, kind: RawKind, offset: usize) -> Self {
        Self {
            token: RawToken::new(kind, offset..offset),
            text_hash: 0,
            starts_line: self.starts_line && kind == RawKind::OpenParen,
            ..self
        }
    }

    /// Returns the symbols of `tokens`, the first of which replaces this one.
    pub(super) fn replace_with(self, source: &str, tokens: &[RawToken]) -> Vec<Self> {
        let mut symbols = Self::from_tokens(source, tokens, self.token.span().start);
        symbols[0].starts_line = self.starts_line;
        symbols
    }

    pub(super) fn starts_line(self) -> bool {
        self.starts_line
    }
}

/// An open list.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    name: u32,
    /// The hash of its position in its parent, which describes a list whose name is rare.
    role: u32,
    is_plain_list: bool,
    first_child_column: Option<u32>,
    child_count: u32,
    previous_child: u32,
    /// `None` for the top level and for a list that starts before the tokens that are read.
    open: Option<LineLayout>,
    /// The column of the latest child that starts a line.
    child_column: Option<u32>,
    /// Whether the previous child is a list that starts its line.
    is_after_leading_list: bool,
}

/// A child or the end of a list, in its context.
pub(super) struct Observation {
    frame: Frame,
    /// The kind of the child, with a call's name or an atom's text.
    class: u32,
    /// The kind alone, with whether it starts a line.
    shape: u32,
    layout_cost: f32,
    error_cost: f32,
}

/// Each list of contexts runs from the least specific to the most. A literal only keeps two hashes
/// apart.
impl Observation {
    fn class_contexts(&self) -> [u32; 4] {
        let Frame { name, role, previous_child, .. } = self.frame;
        [mix_hash(0, 20), mix_hash(role, 21), mix_hash(name, 22), mix_hash(name, previous_child)]
    }

    fn layout_context(&self) -> u32 {
        mix_hash(self.frame.name, 30 + self.layout_cost as u32)
    }

    fn shape_contexts(&self) -> [u32; 4] {
        let Frame { name, role, child_count: index, .. } = self.frame;
        [mix_hash(1, index), mix_hash(role, 10 + index), mix_hash(name, 23), mix_hash(name, index)]
    }
}

/// Removes the next symbol from `symbols`, with any before it that a repair has deleted.
#[inline]
fn take_symbol(symbols: &mut &[Symbol]) -> Option<Symbol> {
    let mut symbols = std::iter::from_fn(|| symbols.split_off_first());
    symbols.find(|symbol| !symbol.token.kind.is_deleted()).copied()
}

/// Reads the start of a child or the end of a list from `symbols`, inside the lists of `stack`.
#[inline]
pub(super) fn read_observation(
    symbols: &mut &[Symbol],
    stack: &mut Vec<Frame>,
    forms: Forms,
) -> Option<Observation> {
    let first = take_symbol(symbols)?;
    let mut symbol = first;
    while matches!(symbol.token.kind, RawKind::Prefix | RawKind::DatumComment) {
        symbol = take_symbol(symbols)?;
    }
    let kind = match symbol.token.kind {
        RawKind::UnterminatedString => RawKind::String,
        kind => kind,
    };
    let is_callee = |next: &Symbol| {
        next.token.kind == RawKind::Name
            || (next.token.kind.is_word() && forms != Forms::CallsAndLiterals)
    };
    let has_callee = kind == RawKind::OpenParen
        && take_symbol(&mut &**symbols).is_some_and(|next| is_callee(&next));
    let callee = if has_callee { take_symbol(symbols) } else { None };
    let error_cost = match kind {
        RawKind::OpenParen if !has_callee && forms != Forms::Lists => WEIGHTS.invalid_form,
        RawKind::CloseParen if stack.len() == 1 || first.token != symbol.token => WEIGHTS.imbalance,
        RawKind::Name if forms == Forms::CallsAndLiterals => WEIGHTS.invalid_form,
        _ => 0.0,
    };
    let frame = stack.last_mut()?;
    let text_hash = if kind == RawKind::Number { 0 } else { callee.unwrap_or(symbol).text_hash };
    let class = mix_hash(text_hash, kind as u32);
    let observation = Observation {
        frame: *frame,
        class,
        shape: 2 * kind as u32 + u32::from(first.starts_line),
        layout_cost: compute_layout_cost(frame, first, kind),
        error_cost,
    };

    let role = mix_hash(
        if frame.is_plain_list { frame.role } else { frame.name },
        frame.child_count.min(2),
    );
    frame.first_child_column.get_or_insert(first.layout.column);
    frame.previous_child = class;
    frame.child_count = MAX_COUNTED_CHILDREN.min(frame.child_count + 1);
    frame.is_after_leading_list = false;
    if first.starts_line {
        frame.child_column = Some(first.layout.column);
    }
    if kind == RawKind::OpenParen {
        stack.push(Frame {
            name: if has_callee { class } else { role },
            role,
            is_plain_list: !has_callee,
            open: Some(first.layout),
            ..Frame::default()
        });
    } else if kind == RawKind::CloseParen
        && let [.., parent, closed] = &mut stack[..]
    {
        parent.is_after_leading_list =
            closed.open.is_some_and(|open| open.column == open.indentation);
        stack.pop();
    }
    Some(observation)
}

/// Returns the cost of `symbol` under the conventions that nearly all styles share.
fn compute_layout_cost(frame: &Frame, symbol: Symbol, kind: RawKind) -> f32 {
    let column = symbol.layout.column;
    match (frame.open, frame.child_column) {
        (Some(open), _) if kind == RawKind::CloseParen && symbol.starts_line => {
            WEIGHTS.misaligned_close
                * f32::from(column != open.indentation && column != open.column)
        }
        _ if kind == RawKind::CloseParen => 0.0,
        _ if !symbol.starts_line => {
            WEIGHTS.after_leading_list * f32::from(frame.is_after_leading_list)
        }
        (Some(open), _) if column <= open.indentation => WEIGHTS.misplaced_line,
        (None, _) if frame.first_child_column == Some(0) && column > 0 => WEIGHTS.misplaced_line,
        (_, Some(sibling)) if sibling != column => WEIGHTS.misaligned_sibling,
        (Some(open), _) if column <= open.column => WEIGHTS.unusual_indentation,
        (Some(open), None)
            if column > open.column + 4
                && frame.first_child_column.is_some_and(|first| first != column) =>
        {
            WEIGHTS.unusual_indentation
        }
        _ => 0.0,
    }
}

/// The statistics of the observations of one source.
pub(super) struct StructureModel(FrequencyModel);

impl StructureModel {
    pub(super) fn new(token_count: usize) -> Self {
        Self(FrequencyModel::new(token_count))
    }

    pub(super) fn count_observation(&mut self, observation: &Observation) {
        self.0.count_outcome(observation.class_contexts(), observation.class);
        self.0.count_outcome(observation.shape_contexts(), observation.shape);
        self.0.count_outcome([observation.layout_context()], 0);
    }

    /// Returns the negative logarithm of the probability of `observation`.
    pub(super) fn compute_cost(&self, observation: &Observation) -> f32 {
        const CLASS_PRIOR: f32 = 0.02;
        const SHAPE_PRIOR: f32 = 0.2;
        let Observation { class, shape, layout_cost, error_cost, .. } = *observation;
        let class = self.0.estimate_probability(observation.class_contexts(), class, CLASS_PRIOR);
        let shape = self.0.estimate_probability(observation.shape_contexts(), shape, SHAPE_PRIOR);
        let layout_count = self.0.get_count(observation.layout_context());
        error_cost + layout_cost / (1.0 + WEIGHTS.layout_learning_rate * layout_count)
            - WEIGHTS.class_factor * class.ln()
            - WEIGHTS.shape_factor * shape.ln()
    }
}
