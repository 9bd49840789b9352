//! [`Window`]: the tokens around one suspicious index, in which the cost of an edit is measured.

use std::ops::Range;

use super::indentation::Block;
use super::model::{Reader, StyleModel, Symbol};

/// The numbers of tokens before and after the index.
const RADIUS: (usize, usize) = (96, 32);

pub(super) struct Window<'a> {
    model: &'a StyleModel,
    /// The index of each token. The inside of a block whose braces are aligned is left out.
    pub(super) indexes: Vec<usize>,
    /// The position of the suspicious index in `indexes`, which may be its length.
    pub(super) center: usize,
    symbols: Vec<Symbol>,
    /// The context and the total cost before each token, and after the last.
    checkpoints: Vec<(Reader, f32)>,
}

impl<'a> Window<'a> {
    pub(super) fn new(
        model: &'a StyleModel,
        symbols: &[Symbol],
        blocks: &[Block],
        center: usize,
    ) -> Self {
        let find_aligned_opener = |close: usize| {
            let earlier = blocks[..blocks.partition_point(|block| block.open < close)].iter();
            let open = symbols[close]
                .starts_line()
                .then(|| earlier.rev().find(|block| block.close == Some(close)))??
                .open;
            (symbols[open].indentation == symbols[close].indentation).then_some(open)
        };
        let step_back = |&index: &usize| match symbols[index].kind {
            crate::js::TokenKind::CloseBrace => find_aligned_opener(index).or(index.checked_sub(1)),
            _ => index.checked_sub(1),
        };
        let mut indexes: Vec<_> =
            std::iter::successors(center.checked_sub(1), step_back).take(RADIUS.0).collect();
        indexes.reverse();
        let position = indexes.len();
        indexes.extend(center..symbols.len().min(center + RADIUS.1));

        let mut reader = Reader::new();
        for &symbol in &symbols[..indexes.first().copied().unwrap_or(0)] {
            reader.read_symbol(symbol);
        }
        reader.truncate_frames();
        let symbols: Vec<_> = indexes.iter().map(|&index| symbols[index]).collect();
        let mut checkpoints = vec![(reader.clone(), 0.0)];
        for (position, &symbol) in symbols.iter().enumerate() {
            let cost = checkpoints[position].1 + model.compute_cost(&mut reader, [symbol]);
            checkpoints.push((reader.clone(), cost));
        }
        Self { model, indexes, center: position, symbols, checkpoints }
    }

    pub(super) fn get_symbol(&self, position: usize) -> Option<Symbol> {
        self.symbols.get(position).copied()
    }

    pub(super) fn get_previous_symbol(&self, position: usize) -> Symbol {
        self.checkpoints[position].0.previous_symbol()
    }

    /// Returns the cost of `symbols` alone at `position`.
    pub(super) fn compute_local_cost(&self, position: usize, symbols: &[Symbol]) -> f32 {
        self.model.compute_cost(&mut self.checkpoints[position].0.clone(), symbols.iter().copied())
    }

    /// Returns by how much the cost of the window changes if `symbols` replace those at
    /// `positions`.
    pub(super) fn compute_change(&self, positions: Range<usize>, symbols: &[Symbol]) -> f32 {
        let (reader, start_cost) = &self.checkpoints[positions.start];
        let rest = self.symbols.get(positions.end..).unwrap_or_default();
        let cost =
            self.model.compute_cost(&mut reader.clone(), symbols.iter().chain(rest).copied());
        start_cost + cost - self.checkpoints[self.symbols.len()].1
    }
}
