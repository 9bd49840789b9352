//! The baseline: the classic syntax by hand, in one loop, building callex's kind of flat tree.

use super::reference::is_whitespace;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Call,
    Name,
    Number,
    String,
}

/// 16 bytes, in pre-order. A call is followed by its name and its params.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub kind: Kind,
    pub start: u32,
    pub end: u32,
    /// The nodes of the subtree, with this one.
    pub subtree_len: u32,
}

impl Node {
    #[inline]
    pub fn new_leaf(kind: Kind, start: usize, end: usize) -> Self {
        Self { kind, start: start as u32, end: end as u32, subtree_len: 1 }
    }
}

/// An empty list with the capacity that callex reserves.
pub fn preallocate_nodes(source: &str) -> Vec<Node> {
    Vec::with_capacity((source.len() / 3 + 4).min(1 << 20))
}

/// The nodes, or `None` for any mistake.
pub fn parse(source: &str) -> Option<Vec<Node>> {
    const TOP: u32 = u32::MAX;
    let bytes = source.as_bytes();
    let mut nodes = preallocate_nodes(source);
    // While a call is open, its `subtree_len` holds the index of the call around it.
    let (mut open, mut depth, mut offset) = (TOP, 0, 0);
    loop {
        offset = skip_whitespace(source, offset);
        let start = offset;
        match bytes.get(offset) {
            Some(b'(') if depth < 256 => {
                let name = skip_whitespace(source, offset + 1);
                offset = skip_while(bytes, name, u8::is_ascii_alphabetic);
                if offset == name || bytes.get(offset).is_some_and(u8::is_ascii_digit) {
                    return None;
                }
                let call = Node { subtree_len: open, ..Node::new_leaf(Kind::Call, start, start) };
                (open, depth) = (nodes.len() as u32, depth + 1);
                nodes.extend([call, Node::new_leaf(Kind::Name, name, offset)]);
            }
            Some(b')') if depth > 0 => {
                offset += 1;
                let subtree_len = nodes.len() as u32 - open;
                let call = &mut nodes[open as usize];
                (open, depth) = (call.subtree_len, depth - 1);
                (call.end, call.subtree_len) = (offset as u32, subtree_len);
            }
            Some(b'0'..=b'9') => {
                offset = skip_while(bytes, offset + 1, u8::is_ascii_digit);
                nodes.push(Node::new_leaf(Kind::Number, start, offset));
            }
            Some(b'"') => {
                offset += memchr::memchr(b'"', &bytes[offset + 1..])? + 2;
                nodes.push(Node::new_leaf(Kind::String, start, offset));
            }
            None if depth == 0 => return Some(nodes),
            _ => return None,
        }
    }
}

#[inline(always)]
fn skip_while(bytes: &[u8], mut offset: usize, class: impl Fn(&u8) -> bool) -> usize {
    while bytes.get(offset).is_some_and(&class) {
        offset += 1;
    }
    offset
}

#[inline(always)]
fn skip_whitespace(source: &str, offset: usize) -> usize {
    let offset = skip_while(source.as_bytes(), offset, |byte| matches!(byte, b' ' | b'\t'..=b'\r'));
    match source.as_bytes().get(offset) {
        Some(0x80..) => source.len() - source[offset..].trim_start_matches(is_whitespace).len(),
        _ => offset,
    }
}
