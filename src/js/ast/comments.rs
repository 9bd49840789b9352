//! The comments of a program, which are in the gaps between its tokens.

use super::{Expression, Program};
use crate::js::TokenKind;
use crate::js::lexer::Lexer;
use crate::text::Comment;

impl Program<'_> {
    /// Returns the comments in source order, with any `#!` line. It runs only the lexer: the tree
    /// shows where a regex starts and where a template continues.
    ///
    /// ```
    /// let program = callex::js::parse("a /* b */ / '//' // c")?;
    /// let comments: Vec<_> = program.iter_comments().map(|comment| comment.text()).collect();
    /// assert_eq!(comments, ["/* b */", "// c"]);
    /// # Ok::<(), callex::Error>(())
    /// ```
    pub fn iter_comments(&self) -> impl Iterator<Item = Comment<'_>> {
        let source = self.source();
        let mut lexer = Lexer::new(source, self.get_source_type());
        // A leaf is stored when it is consumed, so these are in source order.
        let literals = self.arenas.expressions.nodes.iter().filter_map(|node| match node.value {
            Expression::Regex => Some(node.span().start),
            Expression::TemplateElement { .. } => Some(node.span().start - 1),
            _ => None,
        });
        let mut literal_starts = literals.peekable();
        let mut token = lexer.scan_token(0);
        let mut offset = 0;
        std::iter::from_fn(move || {
            loop {
                let start = token.span().start;
                if let Some(index) = source[offset..start].find(['/', '<', '-', '#']) {
                    let start = offset + index;
                    offset = start + Lexer::measure_comment(source, start)?;
                    return Some(Comment::new(source, start..offset));
                }
                while literal_starts.next_if(|&other| other < start).is_some() {}
                let is_literal = literal_starts.peek() == Some(&start);
                offset = match token.kind {
                    TokenKind::End => return None,
                    TokenKind::Slash | TokenKind::SlashAssign if is_literal => {
                        lexer.rescan_regex(token).span().end
                    }
                    TokenKind::CloseBrace if is_literal => lexer.rescan_template(token).span().end,
                    _ => token.span().end,
                };
                token = lexer.scan_token(offset);
            }
        })
        .fuse()
    }
}
