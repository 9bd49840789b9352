//! [`Value`]: an owned expression that any syntax can be asked to write.

use super::Part;
use super::copy::CopiedText;
use crate::diagnostic::Error;
use crate::sexpr::{Call, Event, Expr, Syntax};

/// An owned expression.
///
/// A Rust string converts to a string literal, so text stays text. Numbers convert to numbers, and
/// an [`Expr`] to a copy of itself. In its own syntax, a copy keeps its comments and lines, which
/// `==` ignores.
///
/// ```
/// use callex::{Syntax, Value};
///
/// let value = Value::new_call("pad", [Value::from("1"), Value::new_atom("smd"), Value::new_call("at", [0.5, -2.0])]);
/// assert_eq!(Syntax::KiCad.format_value(&value)?, "(pad \"1\" smd (at 0.5 -2))\n");
/// # Ok::<(), callex::Error>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Value(pub(crate) Vec<Part>);

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.iter_tokens().eq(other.iter_tokens())
    }
}

impl Value {
    /// Creates a bare atom, such as `hide`. It must be one token in the syntax that writes it.
    pub fn new_atom(text: impl Into<String>) -> Self {
        Self(vec![Part::Atom(text.into().into())])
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
        Self(vec![Part::from_bytes(&bytes.into())])
    }

    /// Creates a number with `precision` digits after the point, such as `1.50`.
    pub fn new_decimal(number: f64, precision: u8) -> Self {
        Self(vec![Part::Float(compact_str::format_compact!(
            "{number:.0$}",
            usize::from(precision)
        ))])
    }

    /// Parses one expression, which keeps its comments and lines in the same syntax.
    ///
    /// # Errors
    /// If `source` is not exactly one expression.
    pub fn from_source(syntax: Syntax, source: &str) -> Result<Self, Error> {
        let program = syntax.parse(source)?;
        match (program.body().next(), program.body().nth(1)) {
            (Some(expr), None) => Ok(expr.into()),
            (_, second) => {
                Err(program
                    .error(second.map_or(0..0, Expr::span), "expected exactly one expression"))
            }
        }
    }

    pub(crate) fn iter_tokens(&self) -> impl Iterator<Item = &Part> {
        self.0.iter().filter(|part| !matches!(part, Part::Copy(_)))
    }

    /// Returns the tokens of `expr`, without its layout.
    pub(crate) fn from_tokens(expr: Expr<'_>) -> Self {
        let create_atom = |name: &str| Part::Atom(name.into());
        let mut parts = Vec::new();
        for event in expr.walk() {
            match event {
                Event::Enter(Expr::Call(call)) => {
                    parts.extend([Part::Open, create_atom(call.name())])
                }
                Event::Enter(Expr::List(_)) => parts.push(Part::Open),
                Event::Enter(Expr::Prefixed(prefixed)) => {
                    parts.push(Part::Prefix(prefixed.prefix().into()))
                }
                Event::Enter(Expr::Identifier(identifier)) => {
                    parts.push(create_atom(identifier.name()))
                }
                Event::Enter(Expr::Number(number)) => {
                    parts.push(Part::Number(number.text().into()))
                }
                Event::Enter(Expr::String(string)) => {
                    let text =
                        (expr.program().rules.decode_data_text)(&string.value()).into_owned();
                    parts.push(Part::String(text.into()))
                }
                Event::Enter(Expr::Bytes(bytes)) => parts.push(Part::from_bytes(&bytes.value())),
                Event::Leave(Expr::Call(_) | Expr::List(_)) => parts.push(Part::Close),
                Event::Leave(_) => {}
            }
        }
        Self(parts)
    }
}

impl From<Expr<'_>> for Value {
    fn from(expr: Expr<'_>) -> Self {
        let Self(mut parts) = Self::from_tokens(expr);
        if !matches!(expr, Expr::Identifier(_) | Expr::Number(_)) {
            parts.insert(0, Part::Copy(CopiedText::new(expr, parts.len()).into()));
        }
        Self(parts)
    }
}

impl From<Call<'_>> for Value {
    fn from(call: Call<'_>) -> Self {
        Expr::Call(call).into()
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
    => |text| Part::String(compact_str::ToCompactString::to_compact_string(&text)));
implement_from!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
    => |number| Part::from_integer(number));
implement_from!(f32, f64 => |number| Part::from_float(number));
implement_from!(bool => |value| Part::Bool(value));
