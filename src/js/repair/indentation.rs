//! Finds where the indentation contradicts the braces. The parser notices a missing or an extra
//! brace only much later, because each enclosing block then pairs with another's brace.

use super::model::Symbol;
use crate::js::TokenKind::*;

/// The number of contradictions that are examined for one brace.
const MAX_SITES: usize = 3;

/// The indexes of a `{` and of its `}`, if braces alone are counted.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub(super) open: usize,
    pub(super) close: Option<usize>,
}

/// Returns the blocks in the order of their openers.
pub(super) fn pair_braces(symbols: &[Symbol]) -> Vec<Block> {
    let (mut blocks, mut stack) = (Vec::<Block>::new(), Vec::new());
    for (index, symbol) in symbols.iter().enumerate() {
        if symbol.kind == OpenBrace {
            stack.push(blocks.len());
            blocks.push(Block { open: index, close: None });
        } else if symbol.kind == CloseBrace
            && let Some(position) = stack.pop()
        {
            blocks[position].close = Some(index);
        }
    }
    blocks
}

/// Returns the indexes of the `{` that lacks its `}`, and of the token before which that belongs.
///
/// It starts at the innermost block that is open after `symbols`, and descends into each child
/// whose closer is indented less than the child.
pub(super) fn locate_unclosed_block(symbols: &[Symbol], blocks: &[Block]) -> Option<[usize; 2]> {
    let root = blocks.iter().rposition(|block| block.close.is_none())?;
    let mut candidate = blocks[root];
    for block in &blocks[root + 1..] {
        let Some(close) =
            block.close.filter(|_| candidate.close.is_none_or(|end| block.open < end))
        else {
            break;
        };
        let (open, first) = (symbols[block.open], symbols[block.open + 1]);
        // In a wrapper whose body is not indented, the closer that a block takes is aligned with
        // it.
        let is_outdented_inside = first.starts_line()
            && first.indentation > open.indentation
            && open.indentation == symbols[candidate.open].indentation
            && find_block_end(&symbols[..close], block.open).is_some();
        if symbols[close].indentation < open.indentation || is_outdented_inside {
            candidate = *block;
        }
    }
    Some([candidate.open, find_block_end(symbols, candidate.open).unwrap_or(symbols.len())])
}

/// Returns the index of the first token after `open` that starts a line which is not indented under
/// it.
fn find_block_end(symbols: &[Symbol], open: usize) -> Option<usize> {
    (open + 1..symbols.len()).find(|&index| {
        let indentation =
            symbols[index].indentation + u32::from(symbols[index].kind.can_be_unindented());
        symbols[index].starts_line() && indentation <= symbols[open].indentation
    })
}

/// Returns the index of each `}` that is indented further than its `{`, and of the first line of
/// the block that it ends.
pub(super) fn locate_unopened_blocks(symbols: &[Symbol], blocks: &[Block]) -> Vec<usize> {
    let is_too_deep = |&close: &usize, open: usize| {
        symbols[close].indentation > symbols[open].indentation
            && (symbols[close].starts_line() || symbols[close - 1].kind == CloseBrace)
    };
    let closers = blocks
        .iter()
        .filter_map(|block| block.close.filter(|close| is_too_deep(close, block.open)));
    let mut closers: Vec<_> = closers.collect();
    closers.sort_unstable();
    // Only the earliest of a cascade is the cause, and each later one is indented less.
    let mut causes = closers
        .chunk_by(|&a, &b| symbols[a].indentation > symbols[b].indentation)
        .map(|run| run[0])
        .collect::<Vec<_>>();
    causes.extend(symbols.len().checked_sub(1).filter(|&last| symbols[last].kind == CloseBrace));
    let find_first_line = |close: usize| {
        let lines = (0..close).rev().filter(|&index| {
            symbols[index].starts_line() && !symbols[index].kind.can_be_unindented()
        });
        lines.take_while(|&index| symbols[index].indentation > symbols[close].indentation).last()
    };
    let nearest = causes.into_iter().rev().take(MAX_SITES);
    nearest.flat_map(|close| [Some(close), find_first_line(close)]).flatten().collect()
}
