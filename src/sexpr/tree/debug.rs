//! `Debug` as a tree and without spans, so that a failed comparison shows just what differs.

use std::fmt::{Debug, Formatter, Result};

use super::{Bytes, Call, Expr, Exprs, Identifier, List, Number, Prefixed, Program, Str};

impl Debug for Program<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str("Program ")?;
        self.body().fmt(f)
    }
}

impl Debug for Exprs<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl Debug for Expr<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Call(call) => call.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::String(string) => string.fmt(f),
            Self::Identifier(identifier) => identifier.fmt(f),
            Self::List(list) => list.fmt(f),
            Self::Prefixed(prefixed) => prefixed.fmt(f),
            Self::Bytes(bytes) => bytes.fmt(f),
        }
    }
}

impl Debug for List<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str("List ")?;
        self.elements().fmt(f)
    }
}

impl Debug for Prefixed<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "Prefixed({:?}) ", self.prefix())?;
        self.argument().fmt(f)
    }
}

impl Debug for Bytes<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "Bytes(\"{}\")", self.value().escape_ascii())
    }
}

impl Debug for Call<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "Call({:?}) ", self.name())?;
        self.params().fmt(f)
    }
}

impl Debug for Number<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "Number({})", self.text())
    }
}

impl Debug for Str<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "String({:?})", self.value())
    }
}

impl Debug for Identifier<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "Identifier({:?})", self.name())
    }
}
