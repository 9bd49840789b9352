//! The tree that a peer's users would build, and the outline by which all trees are compared.

use std::ops::Range;

use crate::flat::{self, Kind};
use crate::reference;

pub enum Node<'a> {
    Call { name: &'a [u8], params: Vec<Node<'a>>, span: Range<usize> },
    Leaf { kind: Kind, text: &'a [u8], span: Range<usize> },
}

/// Each expression in pre-order, with its span and the length of its name or text.
pub type Outline = Vec<(Kind, Range<usize>, usize)>;

pub fn outline_nodes(nodes: &[Node<'_>]) -> Outline {
    let outline = |node: &Node<'_>| match node {
        Node::Call { name, params, span } => {
            [vec![(Kind::Call, span.clone(), name.len())], outline_nodes(params)].concat()
        }
        Node::Leaf { kind, text, span } => vec![(*kind, span.clone(), text.len())],
    };
    nodes.iter().flat_map(outline).collect()
}

pub fn outline_reference(exprs: &[reference::Expr<'_>]) -> Outline {
    use reference::Expr;
    let outline = |expr: &Expr<'_>| match expr {
        Expr::Call { name, params, span } => {
            [vec![(Kind::Call, span.clone(), name.len())], outline_reference(params)].concat()
        }
        Expr::Number { value, span } => vec![(Kind::Number, span.clone(), value.len())],
        Expr::String { value, span } => vec![(Kind::String, span.clone(), value.len() + 2)],
    };
    exprs.iter().flat_map(outline).collect()
}

pub fn outline_flat(nodes: &[flat::Node]) -> Outline {
    let span = |node: &flat::Node| node.start as usize..node.end as usize;
    let (mut nodes, mut outline) = (nodes.iter(), Vec::new());
    while let Some(node) = nodes.next() {
        let text = if node.kind == Kind::Call { nodes.next().unwrap_or(node) } else { node };
        outline.push((node.kind, span(node), span(text).len()));
    }
    outline
}

pub fn outline_callex(program: &callex::Program<'_>) -> Outline {
    use callex::{Event, Expr};
    let entered = program
        .walk()
        .filter_map(|event| if let Event::Enter(expr) = event { Some(expr) } else { None });
    let outline = entered.map(|expr| match expr {
        Expr::Call(call) => (Kind::Call, expr.span(), call.name().len()),
        Expr::Number(_) => (Kind::Number, expr.span(), expr.span().len()),
        Expr::String(_) => (Kind::String, expr.span(), expr.span().len()),
        _ => (Kind::Name, expr.span(), expr.span().len()),
    });
    outline.collect()
}
