//! The JSON form of trees and tokens.

use std::ops::Range;

use super::token::TokenKind;
use super::{Expr, Program, Token};
use crate::json::{Fields, Object, Root, Scalar, implement_serialize};

implement_serialize!(Program<'_>, |program| Root::from_object(program));
implement_serialize!(Expr<'_>, |expr| Root::from_object(*expr));
implement_serialize!(Token<'_>, |token| Root::from_object(token));
implement_serialize!(foreign Vec<Token<'_>>, |tokens| Root::Array(tokens.iter()));

impl Object for &Program<'_> {
    fn list_fields(self, fields: &mut impl Fields) {
        fields.add_type("Program");
        fields.add_array("body", self.body().map(Some));
    }

    fn span(self) -> Option<Range<usize>> {
        Some(0..self.source().len())
    }
}

impl Object for Expr<'_> {
    #[inline]
    fn list_fields(self, fields: &mut impl Fields) {
        match self {
            Self::Call(call) => {
                fields.add_type("CallExpression");
                fields.add_scalar("name", Scalar::Text(&normalize_line_breaks(call.name())));
                fields.add_array("params", call.params().map(Some));
            }
            Self::List(list) => {
                fields.add_type("ListExpression");
                fields.add_array("elements", list.elements().map(Some));
            }
            Self::Prefixed(prefixed) => {
                fields.add_type("PrefixExpression");
                fields.add_scalar("prefix", Scalar::Text(prefixed.prefix()));
                fields.add_object("argument", Some(prefixed.argument()));
            }
            Self::Number(number) => {
                fields.add_type("NumberLiteral");
                fields.add_scalar("value", Scalar::Text(number.text()));
            }
            Self::String(string) => {
                fields.add_type("StringLiteral");
                fields.add_scalar("value", Scalar::Text(&string.value()));
            }
            Self::Bytes(bytes) => {
                fields.add_type("BytesLiteral");
                fields.add_scalar("value", Scalar::Bytes(&bytes.value()));
            }
            Self::Identifier(identifier) => {
                fields.add_type("Identifier");
                fields.add_scalar("name", Scalar::Text(&normalize_line_breaks(identifier.name())));
            }
        }
    }

    fn span(self) -> Option<Range<usize>> {
        Some(self.span())
    }
}

impl Object for &Token<'_> {
    fn list_fields(self, fields: &mut impl Fields) {
        fields.add_type(match self.kind() {
            TokenKind::OpenParen | TokenKind::CloseParen => "paren",
            TokenKind::Name => "name",
            TokenKind::Number => "number",
            TokenKind::String => "string",
            TokenKind::Bytes => "bytes",
            TokenKind::Prefix => "prefix",
            TokenKind::DatumComment => "datumComment",
        });
        match self.kind() {
            TokenKind::Bytes => fields.add_scalar("value", Scalar::Bytes(&self.get_bytes())),
            _ => fields.add_scalar("value", Scalar::Text(&self.value())),
        }
    }

    fn span(self) -> Option<Range<usize>> {
        Some(self.span())
    }
}

/// Only a quoted symbol can have a line break, and it ends with its delimiter.
#[inline]
fn normalize_line_breaks(name: &str) -> std::borrow::Cow<'_, str> {
    let is_quoted = name.as_bytes().last().is_some_and(u8::is_ascii_punctuation);
    if is_quoted && name.contains('\r') { name.replace("\r\n", "\n").into() } else { name.into() }
}
