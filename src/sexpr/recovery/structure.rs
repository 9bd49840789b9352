//! A model of one file's own structure: which children each call name has, in which order, after
//! how many it ends, and how they are laid out. It gives the cost of reading a run of tokens.

use super::{RawKind, RawToken};
use crate::sexpr::rules::Forms;
use crate::text::{LineLayout, measure_indentation};

/// The cost, in nats, of a reading that is itself an error.
const ERROR_COST: f32 = 14.0;
/// The cost of a `)` that closes nothing.
const UNMATCHED_COST: f32 = 40.0;
/// The weight of a less specific estimate, in observations.
const SMOOTHING: f32 = 3.0;
/// How much each earlier occurrence of an unusual layout lowers its cost.
const LAYOUT_LEARNING_RATE: f32 = 0.2;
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
                _ => text.bytes().take(64).fold(0, |hash, byte| mix_hash(hash, byte.into())),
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
    spans_lines: bool,
    is_after_multiline_child: bool,
}

/// A child or the end of a list, in its context.
pub(super) struct Observation {
    frame: Frame,
    /// The kind of the child, with a call's name or an atom's text.
    class: u32,
    /// The kind alone, with whether it starts a line.
    shape: u32,
    /// The cost of an unusual layout, which falls each time that a list of this name has it.
    layout_cost: f32,
    error_cost: f32,
}

impl Observation {
    fn layout_key(&self) -> u32 {
        mix_hash(self.frame.name, 30 + self.layout_cost as u32)
    }
}

/// Removes the next symbol from `symbols`, with any before it that a repair has deleted.
#[inline]
fn take_symbol(symbols: &mut &[Symbol]) -> Option<Symbol> {
    let is_deleted = |symbol: &Symbol| {
        matches!(
            symbol.token.kind,
            RawKind::ExtraOpenParen | RawKind::ExtraCloseParen | RawKind::ForeignComment
        )
    };
    std::iter::from_fn(|| symbols.split_off_first()).find(|symbol| !is_deleted(symbol)).copied()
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
        RawKind::OpenParen if !has_callee && forms != Forms::Lists => ERROR_COST,
        RawKind::CloseParen if stack.len() == 1 || first.token != symbol.token => UNMATCHED_COST,
        RawKind::Name if forms == Forms::CallsAndLiterals => ERROR_COST,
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
    frame.spans_lines |= first.starts_line;
    frame.is_after_multiline_child = false;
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
        parent.spans_lines |= closed.spans_lines;
        parent.is_after_multiline_child = closed.spans_lines;
        stack.pop();
    }
    Some(observation)
}

/// Returns the cost of `symbol` under the conventions that nearly all styles share.
fn compute_layout_cost(frame: &Frame, symbol: Symbol, kind: RawKind) -> f32 {
    let (column, is_close) = (symbol.layout.column, kind == RawKind::CloseParen);
    match (frame.open, frame.child_column) {
        _ if !symbol.starts_line => 5.0 * f32::from(frame.is_after_multiline_child && !is_close),
        (Some(open), _) if is_close => {
            4.0 * f32::from(column != open.indentation && column != open.column)
        }
        (Some(open), _) if column <= open.indentation => 10.0,
        (None, _) if frame.first_child_column == Some(0) && column > 0 => 10.0,
        (_, Some(sibling_column)) if sibling_column != column && !is_close => 6.0,
        (Some(open), _) if column <= open.column => 3.0,
        (Some(open), None)
            if column > open.column + 4
                && frame.first_child_column.is_some_and(|first| first != column) =>
        {
            3.0
        }
        _ => 0.0,
    }
}

/// The count of each context and of each outcome in it, by hash. A collision only blurs an
/// estimate.
pub(super) struct StructureModel(Vec<u16>);

impl StructureModel {
    pub(super) fn new(token_count: usize) -> Self {
        Self(vec![0; (token_count * 32).next_power_of_two().min(1 << 18)])
    }

    pub(super) fn count_observation(&mut self, observation: &Observation) {
        let (classes, shapes) = list_keys(observation);
        for key in classes.into_iter().chain(shapes).flatten().chain([observation.layout_key()]) {
            let index = key as usize & (self.0.len() - 1);
            self.0[index] = self.0[index].saturating_add(1);
        }
    }

    /// Returns the negative logarithm of the probability of `observation`.
    pub(super) fn compute_cost(&self, observation: &Observation) -> f32 {
        let get_count = |key: u32| f32::from(self.0[key as usize & (self.0.len() - 1)]);
        let refine = |estimate: f32, [context, outcome]: [u32; 2]| {
            (get_count(outcome) + SMOOTHING * estimate)
                / (get_count(context).max(get_count(outcome)) + SMOOTHING)
        };
        let (classes, shapes) = list_keys(observation);
        observation.error_cost
            + observation.layout_cost
                / (1.0 + LAYOUT_LEARNING_RATE * get_count(observation.layout_key()))
            - 0.5
                * (classes.into_iter().fold(0.02, refine) * shapes.into_iter().fold(0.2, refine))
                    .ln()
    }
}

/// Returns the keys of a context and of the outcome in it, from the least specific context to the
/// most.
fn list_keys(
    &Observation { frame, class, shape, .. }: &Observation,
) -> ([[u32; 2]; 4], [[u32; 2]; 4]) {
    let create_keys = |outcome: u32, contexts: [[u32; 2]; 4]| {
        contexts.map(|[owner, detail]| {
            [mix_hash(owner, detail), mix_hash(mix_hash(owner, detail), outcome)]
        })
    };
    (
        create_keys(
            class,
            [[0, 20], [frame.role, 21], [frame.name, 22], [frame.name, frame.previous_child]],
        ),
        create_keys(
            shape,
            [
                [1, frame.child_count],
                [frame.role, 10 + frame.child_count],
                [frame.name, 23],
                [frame.name, frame.child_count],
            ],
        ),
    )
}

fn mix_hash(hash: u32, value: u32) -> u32 {
    (hash.rotate_left(5) ^ value).wrapping_add(1).wrapping_mul(0x9E37_79B1).rotate_left(15)
}
