//! callex's results in the reference's types, so that `==` compares them, spans and all.

use super::reference::{Expr, Token, TokenKind};

pub fn convert_tokens<'a>(tokens: &[callex::Token<'a>]) -> Vec<Token<'a>> {
    let token = |token: &callex::Token<'a>| {
        let (kind, value) = match token.kind() {
            callex::TokenKind::OpenParen => (TokenKind::OpenParen, token.raw()),
            callex::TokenKind::CloseParen => (TokenKind::CloseParen, token.raw()),
            callex::TokenKind::Name => (TokenKind::Name, token.raw()),
            callex::TokenKind::Number => (TokenKind::Number, token.raw()),
            _ => (TokenKind::String, token.raw().trim_matches('"')),
        };
        Token { kind, value, span: token.span() }
    };
    tokens.iter().map(token).collect()
}

pub fn convert_tree(exprs: callex::Exprs<'_>) -> Vec<Expr<'_>> {
    exprs.map(convert_expression).collect()
}

fn convert_expression(expr: callex::Expr<'_>) -> Expr<'_> {
    let span = expr.span();
    match expr {
        callex::Expr::Call(call) => {
            Expr::Call { name: call.name(), params: convert_tree(call.params()), span }
        }
        callex::Expr::Number(number) => Expr::Number { value: number.text(), span },
        callex::Expr::String(string) => {
            Expr::String { value: string.raw().trim_matches('"'), span }
        }
        _ => unreachable!("a valid classic program has only calls, numbers and strings"),
    }
}
