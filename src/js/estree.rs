//! The JSON form of tokens and trees. A tree's is acorn's ESTree.

use std::ops::Range;

use super::ast::Field;
use super::lexer::split_radix;
use super::{
    Expression, Literal, NodeRef, Program, SourceType, Statement, Token, TokenKind, Tokens,
};
use crate::json::{
    Fields, JsonOptions, Object, Root, Scalar, WriteJson, implement_serialize, write_root,
};
use crate::text::{LineBreaks, Utf16Index, Utf16Position, convert_integer};

implement_serialize!(Program<'_>, |program| Root::from_object(Formatted(program, None)));
implement_serialize!(NodeRef<'_>, |node| Root::from_object(Formatted(*node, None)));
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

/// The JSON of a tree as JavaScript tools expect it, from [`Program::to_estree`].
#[derive(Debug)]
pub struct Estree<'p> {
    program: &'p Program<'p>,
    index: Utf16Index<'p>,
}

impl Program<'_> {
    /// Returns the tree for ESTree consumers. Each node has `start`, `end`, `range` and `loc` in
    /// UTF-16 code units, and `1e999` and a lone surrogate keep their values.
    ///
    /// ```
    /// use callex::WriteJson;
    ///
    /// let mut json = Vec::new();
    /// callex::js::parse("'é', 1e999")?.to_estree().write_json(&mut json, Default::default())?;
    /// assert!(String::from_utf8(json)?.contains(r#""value":1e999,"raw":"1e999","start":5,"end":10"#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_estree(&self) -> Estree<'_> {
        Estree {
            program: self,
            index: Utf16Index::with_line_breaks(self.source(), LineBreaks::Unicode),
        }
    }
}

/// It always has positions, so `has_spans` is ignored.
impl WriteJson for Estree<'_> {
    fn write_json(
        &self,
        output: &mut dyn std::io::Write,
        options: JsonOptions,
    ) -> std::io::Result<()> {
        let root = Root::from_object(Formatted(self.program, Some(&self.index)));
        write_root(root, output, JsonOptions { has_spans: false, ..options })
    }
}

/// A program or a node, with an index if it is for ESTree consumers.
#[derive(Clone, Copy)]
struct Formatted<'p, T>(T, Option<&'p Utf16Index<'p>>);

impl Object for Formatted<'_, &Program<'_>> {
    fn list_fields(self, fields: &mut impl Fields) {
        let Self(program, index) = self;
        fields.add_type("Program");
        fields.add_array(
            "body",
            program.body().iter().map(|&id| Some(Formatted(program.get_node(id), index))),
        );
        let is_module = program.get_source_type() == SourceType::Module;
        fields
            .add_scalar("sourceType", Scalar::Keyword(if is_module { "module" } else { "script" }));
        index.inspect(|index| add_positions(fields, index, 0..program.source().len()));
    }

    fn span(self) -> Option<Range<usize>> {
        Some(0..self.0.source().len())
    }
}

#[cold]
fn add_positions(fields: &mut impl Fields, index: &Utf16Index<'_>, span: Range<usize>) {
    let range = [span.start, span.end].map(|offset| index.get_utf16_offset(offset) as u64);
    fields.add_scalar("start", Scalar::Integer(range[0]));
    fields.add_scalar("end", Scalar::Integer(range[1]));
    fields.add_scalar("range", Scalar::Pair(range));
    fields.add_object("loc", Some(Detail::Location(index, span.start, span.end)));
}

impl Object for Formatted<'_, NodeRef<'_>> {
    fn list_fields(self, fields: &mut impl Fields) {
        let (Self(node, index), program) = (self, self.0.program);
        let format_child = |id| Formatted(program.get_node(id), index);
        program.list_fields(node.id, |key, field| match field {
            Field::Child(child) => fields.add_object(key, child.map(format_child)),
            Field::Children(list) => {
                let is_present = |child: &Formatted<'_, NodeRef<'_>>| {
                    !matches!(child.0.as_expression(), Some(Expression::Elision))
                };
                fields.add_array(
                    key,
                    list.ids(program).map(|id| Some(format_child(id)).filter(is_present)),
                );
            }
            Field::Flag(flag) => fields.add_scalar(key, Scalar::Boolean(flag)),
            Field::Keyword(keyword) => fields.add_scalar(key, Scalar::Keyword(keyword)),
        });
        add_leaf_fields(
            node,
            if index.is_some() { Values::Exact } else { Values::Portable },
            fields,
        );
        index.inspect(|index| add_positions(fields, index, node.span()));
    }

    fn span(self) -> Option<Range<usize>> {
        Some(self.0.span())
    }

    /// A chain such as `a + a + …` is as deep as it is long.
    #[inline(always)]
    fn guard_stack<T>(write_object: impl FnOnce() -> T) -> T {
        crate::text::stack::run_with_stack(write_object)
    }
}

/// How infinity and a lone surrogate are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Values {
    /// As null, which every JSON reader accepts.
    Portable,
    /// As `1e999` and `\ud800`, which JavaScript reads.
    Exact,
}

/// Adds the names and the values, which only JSON needs.
#[inline(never)]
fn add_leaf_fields(node: NodeRef<'_>, values: Values, fields: &mut impl Fields) {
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
            return fields.add_object(
                "value",
                Some(Detail::Template(raw, cooked.map(|id| &strings[id]), values)),
            );
        }
        Expression::String(value) => add_string(fields, "value", &strings[value], values),
        Expression::Number(f64::INFINITY) if values == Values::Exact => {
            fields.add_scalar("value", Scalar::Float(f64::INFINITY))
        }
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
    Template(&'p str, Option<&'p Literal<'p>>, Values),
    Location(&'p Utf16Index<'p>, usize, usize),
    Position(Utf16Position),
}

impl Object for Detail<'_> {
    fn list_fields(self, fields: &mut impl Fields) {
        match self {
            Self::Regex(raw) => {
                let (pattern, flags) = raw[1..].rsplit_once('/').unwrap_or_default();
                fields.add_scalar("pattern", Scalar::Text(pattern));
                fields.add_scalar("flags", Scalar::Text(flags));
            }
            Self::Location(index, start, end) => {
                fields.add_object("start", Some(Self::Position(index.get_position(start))));
                fields.add_object("end", Some(Self::Position(index.get_position(end))));
            }
            Self::Position(position) => {
                fields.add_scalar("line", Scalar::Integer(position.line as u64 + 1));
                fields.add_scalar("column", Scalar::Integer(position.character as u64));
            }
            Self::Template(raw, cooked, values) => {
                fields.add_scalar(
                    "raw",
                    Scalar::Text(&raw.replace("\r\n", "\n").replace('\r', "\n")),
                );
                match cooked {
                    Some(cooked) => add_string(fields, "cooked", cooked, values),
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

fn add_string(fields: &mut impl Fields, key: &'static str, literal: &Literal<'_>, values: Values) {
    match (literal, values) {
        (Literal::Utf16(units), Values::Exact) => fields.add_scalar(key, Scalar::Utf16Text(units)),
        _ => add_literal(fields, key, literal),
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
