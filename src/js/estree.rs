//! The JSON form of tokens and trees. A tree's is acorn's ESTree.

use std::ops::Range;

use super::ast::Field;
use super::lexer::split_radix;
use super::{
    Expression, Literal, NodeRef, Program, SourceType, Statement, Token, TokenKind, Tokens,
};
use crate::json::{Fields, Object, Root, Scalar, implement_serialize};
use crate::text::convert_integer;

implement_serialize!(Program<'_>, |program| Root::from_object(program));
implement_serialize!(NodeRef<'_>, |node| Root::from_object(*node));
implement_serialize!(Tokens<'_>, |tokens| Root::Array(tokens.iter().map(|&token| (tokens, token))));

impl Object for (&Tokens<'_>, Token) {
    fn list_fields(self, fields: &mut impl Fields) {
        let (tokens, token) = self;
        let (type_name, has_raw_value) = match token.kind {
            TokenKind::String => ("string", false),
            TokenKind::PrivateName => ("privateName", false),
            TokenKind::Number => ("number", false),
            TokenKind::TemplateSpan | TokenKind::TemplateTail => ("template", false),
            TokenKind::BigInt => ("bigint", true),
            TokenKind::Regex => ("regex", true),
            kind if kind.is_identifier_name() => ("name", false),
            _ => ("punctuator", true),
        };
        fields.add_type(type_name);
        if let Some(literal) = token.literal().map(|id| &tokens.strings()[id]) {
            add_literal(fields, "value", literal);
            if token.kind == TokenKind::String {
                fields.add_scalar("oneByte", Scalar::Boolean(literal.is_one_byte()));
            }
        } else if let Some(number) = tokens.number(token) {
            fields.add_scalar("value", convert_number(number));
            fields.add_scalar("smi", Scalar::Boolean(token.smi().is_some()));
        } else if has_raw_value {
            fields.add_scalar("value", Scalar::Text(tokens.raw(token)));
        }
        fields.add_scalar("afterLineTerminator", Scalar::Boolean(token.after_line_terminator));
        fields.add_scalar("start", Scalar::Integer(token.span.start.into()));
        fields.add_scalar("end", Scalar::Integer(token.span.end.into()));
    }

    /// A token always lists its span.
    fn span(self) -> Option<Range<usize>> {
        None
    }
}

impl Object for &Program<'_> {
    fn list_fields(self, fields: &mut impl Fields) {
        fields.add_type("Program");
        fields.add_array("body", self.body().iter().map(|&id| Some(self.get_node(id))));
        let is_module = self.get_source_type() == SourceType::Module;
        let source_type = if is_module { "module" } else { "script" };
        fields.add_scalar("sourceType", Scalar::Keyword(source_type));
    }

    fn span(self) -> Option<Range<usize>> {
        Some(0..self.source().len())
    }
}

impl Object for NodeRef<'_> {
    fn list_fields(self, fields: &mut impl Fields) {
        let program = self.program;
        let is_present = |node: &Self| !matches!(node.as_expression(), Some(Expression::Elision));
        program.list_fields(self.id, |key, field| match field {
            Field::Child(child) => fields.add_object(key, child.map(|id| program.get_node(id))),
            Field::Children(list) => {
                let nodes =
                    list.ids(program).map(|id| Some(program.get_node(id)).filter(is_present));
                fields.add_array(key, nodes);
            }
            Field::Flag(flag) => fields.add_scalar(key, Scalar::Boolean(flag)),
            Field::Keyword(keyword) => fields.add_scalar(key, Scalar::Keyword(keyword)),
        });
        add_leaf_fields(self, fields);
    }

    fn span(self) -> Option<Range<usize>> {
        Some(self.span())
    }

    /// A chain such as `a + a + …` is as deep as it is long.
    #[inline(always)]
    fn guard_stack<T>(write_object: impl FnOnce() -> T) -> T {
        super::parser::grow_stack_if_needed(write_object)
    }
}

/// Adds the names and the values, which only JSON needs.
#[inline(never)]
fn add_leaf_fields(node: NodeRef<'_>, fields: &mut impl Fields) {
    let (source, strings) = (node.program.source(), node.program.strings());
    let Some(expression) = node.as_expression() else {
        if let Some(label) = node.label() {
            add_literal(fields, "name", &strings[label.value]);
        } else if let Some(Statement::Directive(string)) = node.as_statement() {
            let span = node.program[string].span();
            fields.add_scalar("directive", Scalar::Text(&source[span.start + 1..span.end - 1]));
        }
        return;
    };
    let raw = &source[node.span()];
    match expression {
        Expression::Identifier(name) | Expression::PrivateName(name) => {
            return add_literal(fields, "name", &strings[name]);
        }
        Expression::TemplateElement { cooked, .. } => {
            return fields
                .add_object("value", Some(Detail::Template(raw, cooked.map(|id| &strings[id]))));
        }
        Expression::String(value) => add_literal(fields, "value", &strings[value]),
        Expression::Number(value) => fields.add_scalar("value", convert_number(value)),
        Expression::Boolean(value) => fields.add_scalar("value", Scalar::Boolean(value)),
        Expression::Null | Expression::BigInt | Expression::Regex => {
            fields.add_scalar("value", Scalar::Null)
        }
        _ => return,
    }
    fields.add_scalar("raw", Scalar::Text(raw));
    match expression {
        Expression::BigInt => {
            fields.add_scalar("bigint", Scalar::Text(&format_bigint(&raw[..raw.len() - 1])))
        }
        Expression::Regex => fields.add_object("regex", Some(Detail::Regex(raw))),
        _ => {}
    }
}

/// An object that is not a node.
#[derive(Clone, Copy)]
enum Detail<'p> {
    Regex(&'p str),
    Template(&'p str, Option<&'p Literal<'p>>),
}

impl Object for Detail<'_> {
    fn list_fields(self, fields: &mut impl Fields) {
        match self {
            Self::Regex(raw) => {
                let (pattern, flags) = raw[1..].rsplit_once('/').unwrap_or_default();
                fields.add_scalar("pattern", Scalar::Text(pattern));
                fields.add_scalar("flags", Scalar::Text(flags));
            }
            Self::Template(raw, cooked) => {
                fields.add_scalar(
                    "raw",
                    Scalar::Text(&raw.replace("\r\n", "\n").replace('\r', "\n")),
                );
                match cooked {
                    Some(cooked) => add_literal(fields, "cooked", cooked),
                    None => fields.add_scalar("cooked", Scalar::Null),
                }
            }
        }
    }

    fn span(self) -> Option<Range<usize>> {
        None
    }
}

#[inline]
fn add_literal(fields: &mut impl Fields, key: &'static str, literal: &Literal<'_>) {
    fields.add_scalar(key, literal.as_str().map_or(Scalar::Null, Scalar::Text));
    if let Literal::Utf16(units) = literal {
        fields.add_scalar("utf16", Scalar::Utf16(units));
    }
}

/// A whole number has no point, as in JavaScript, and infinity is null.
fn convert_number(number: f64) -> Scalar<'static> {
    match number {
        _ if number.fract() == 0.0 && number < 2f64.powi(53) => Scalar::Integer(number as u64),
        _ if number.is_finite() => Scalar::Float(number),
        _ => Scalar::Null,
    }
}

fn format_bigint(text: &str) -> String {
    split_radix(text)
        .map_or_else(|| text.replace('_', ""), |(radix, digits)| convert_integer(digits, radix))
}
