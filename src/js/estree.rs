//! The JSON form of tokens and trees. A tree's is acorn's ESTree.

use std::ops::Range;

use super::ast::FieldSink;
use super::{
    Expression, Literal, NodeId, NodeRef, Program, SourceType, Statement, Token, TokenKind, Tokens,
};
use crate::json::{Fields, Object, Root, Scalar, implement_serialize};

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
        fields.add_scalar(
            "sourceType",
            Scalar::Keyword(if self.get_source_type() == SourceType::Module {
                "module"
            } else {
                "script"
            }),
        );
    }

    fn span(self) -> Option<Range<usize>> {
        Some(0..self.source().len())
    }
}

impl Object for NodeRef<'_> {
    fn list_fields(self, fields: &mut impl Fields) {
        self.program.list_fields(self.id, &mut NodeFields { program: self.program, fields });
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

struct NodeFields<'f, F> {
    program: &'f Program<'f>,
    fields: &'f mut F,
}

impl<F: Fields> FieldSink for NodeFields<'_, F> {
    #[inline]
    fn add_optional_child(&mut self, key: &'static str, child: Option<NodeId>) {
        self.fields.add_object(key, child.map(|id| self.program.get_node(id)));
    }

    #[inline]
    fn add_children(&mut self, key: &'static str, children: impl Iterator<Item = NodeId> + Clone) {
        let program = self.program;
        self.fields.add_array(
            key,
            children.map(|id| {
                Some(program.get_node(id))
                    .filter(|node| !matches!(node.as_expression(), Some(Expression::Elision)))
            }),
        );
    }

    #[inline]
    fn add_flag(&mut self, key: &'static str, value: bool) {
        self.fields.add_scalar(key, Scalar::Boolean(value));
    }

    #[inline]
    fn add_keyword(&mut self, key: &'static str, value: &'static str) {
        self.fields.add_scalar(key, Scalar::Keyword(value));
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
    const LIMB_BASE: u128 = 10u128.pow(18);
    let radix = match text.as_bytes().get(1) {
        Some(b'x' | b'X') => 16,
        Some(b'o' | b'O') => 8,
        Some(b'b' | b'B') => 2,
        _ => return text.replace('_', ""),
    };
    // The least significant limb is first.
    let mut limbs = vec![0];
    for digits in text[2..].replace('_', "").as_bytes().chunks(15) {
        let mut carry = digits.iter().fold(0, |value, &digit| {
            value * radix + u128::from(char::from(digit).to_digit(16).unwrap_or(0))
        });
        for limb in &mut limbs {
            carry += *limb * radix.pow(digits.len() as u32);
            (*limb, carry) = (carry % LIMB_BASE, carry / LIMB_BASE);
        }
        while carry > 0 {
            limbs.push(carry % LIMB_BASE);
            carry /= LIMB_BASE;
        }
    }
    limbs
        .iter()
        .rev()
        .enumerate()
        .map(|(index, limb)| format!("{limb:0width$}", width = if index == 0 { 1 } else { 18 }))
        .collect()
}
