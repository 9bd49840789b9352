//! [`Value`]: an owned expression that any syntax can be asked to write.

use crate::diagnostic::quote_text;
use crate::sexpr::rules::Rules;
use crate::sexpr::token::raw::RawKind;
use crate::sexpr::tree::NodeCounts;
use crate::sexpr::{Event, Expr};

/// An owned expression.
///
/// A Rust string converts to a string literal, so text stays text. Numbers convert to numbers, and
/// an [`Expr`] to a copy of itself without comments.
///
/// ```
/// use callex::{Syntax, Value};
///
/// let value = Value::new_call("pad", [Value::from("1"), Value::new_atom("smd"), Value::new_call("at", [0.5, -2.0])]);
/// assert_eq!(Syntax::KiCad.format_value(&value)?, "(pad \"1\" smd (at 0.5 -2))\n");
/// # Ok::<(), callex::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value(pub(crate) Vec<Part>);

/// A value is a list of tokens, so that nothing recurses on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Open,
    Close,
    Prefix(String),
    Atom(String),
    Number(String),
    String(Vec<u8>),
}

impl Value {
    /// Creates a bare atom, such as `hide`. It must be one token in the syntax that writes it.
    pub fn new_atom(text: impl Into<String>) -> Self {
        Self(vec![Part::Atom(text.into())])
    }

    /// Creates a call.
    pub fn new_call(
        name: impl Into<String>,
        params: impl IntoIterator<Item = impl Into<Self>>,
    ) -> Self {
        Self::new_list(
            std::iter::once(Self::new_atom(name)).chain(params.into_iter().map(Into::into)),
        )
    }

    /// Creates a list. One that starts with an atom reads back as a call.
    pub fn new_list(elements: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let parts = elements.into_iter().flat_map(|element| element.into().0);
        Self([Part::Open].into_iter().chain(parts).chain([Part::Close]).collect())
    }

    /// Creates a string of any bytes, for a syntax whose escapes can write them.
    pub fn new_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self(vec![Part::String(bytes.into())])
    }

    /// Returns the value on one line, or the reason that `rules` cannot write one of its tokens.
    pub(in crate::sexpr) fn format_text(&self, rules: &Rules) -> Result<String, String> {
        let (mut output, mut previous) = (String::new(), &Part::Open);
        for part in &self.0 {
            let require_token = |text: &String, is_valid: fn(RawKind) -> bool, noun| {
                // After another token, so that an atom which starts with `#` is not a KiCad
                // comment. A prefix such as `#u8` is one only before a `(`.
                let line =
                    ["( ", text, if matches!(part, Part::Prefix(_)) { "(" } else { "" }].concat();
                let token = (rules.lex_raw_token)(&line, 1)
                    .filter(|token| token.span() == (2..2 + text.len()) && is_valid(token.kind));
                token.map(|_| text.clone()).ok_or_else(|| {
                    format!("the syntax cannot write {} as {noun}", quote_text(text))
                })
            };
            let text = match part {
                Part::Open => "(".into(),
                Part::Close => ")".into(),
                Part::Prefix(text) => {
                    require_token(text, |kind| kind == RawKind::Prefix, "a prefix")?
                }
                Part::Atom(text) => require_token(text, RawKind::is_atom, "an atom")?,
                Part::Number(text) => {
                    require_token(text, |kind| kind == RawKind::Number, "a number")?
                }
                Part::String(bytes) => rules.encode_string(bytes).ok_or_else(|| {
                    format!(
                        "the syntax cannot write {} as a string",
                        quote_text(&String::from_utf8_lossy(bytes))
                    )
                })?,
            };
            output += match (previous, part) {
                (Part::Prefix(prefix), _) => rules.get_prefix_separator(prefix, &text),
                (Part::Open, _) | (_, Part::Close) => "",
                _ => " ",
            };
            output += &text;
            previous = part;
        }
        Ok(output)
    }

    pub(in crate::sexpr) fn count_nodes(&self, counts: &mut NodeCounts) {
        for part in &self.0 {
            match part {
                Part::Open => counts.lists += 1,
                Part::Prefix(_) => counts.prefixes += 1,
                Part::Atom(_) | Part::Number(_) => counts.atoms += 1,
                Part::String(_) => counts.strings += 1,
                Part::Close => {}
            }
        }
    }
}

impl From<Expr<'_>> for Value {
    fn from(expr: Expr<'_>) -> Self {
        let mut parts = Vec::new();
        for event in expr.walk() {
            match event {
                Event::Enter(Expr::Call(call)) => {
                    parts.extend([Part::Open, Part::Atom(call.name().into())])
                }
                Event::Enter(Expr::List(_)) => parts.push(Part::Open),
                Event::Enter(Expr::Prefixed(prefixed)) => {
                    parts.push(Part::Prefix(prefixed.prefix().into()))
                }
                Event::Enter(Expr::Identifier(identifier)) => {
                    parts.push(Part::Atom(identifier.name().into()))
                }
                Event::Enter(Expr::Number(number)) => {
                    parts.push(Part::Number(number.text().into()))
                }
                Event::Enter(Expr::String(string)) => {
                    parts.push(Part::String(string.value().into_owned().into()))
                }
                Event::Enter(Expr::Bytes(bytes)) => parts.push(Part::String(bytes.value().into())),
                Event::Leave(Expr::Call(_) | Expr::List(_)) => parts.push(Part::Close),
                Event::Leave(_) => {}
            }
        }
        Self(parts)
    }
}

macro_rules! implement_from {
    ($($type:ty),* => |$value:ident| $part:expr) => {$(
        impl From<$type> for Value {
            fn from($value: $type) -> Self {
                Self(vec![$part])
            }
        }
    )*};
}

implement_from!(&str, &String, String, char, std::borrow::Cow<'_, str>
    => |text| Part::String(text.to_string().into()));
implement_from!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64
    => |number| Part::Number(number.to_string()));
