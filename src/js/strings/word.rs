//! The names that are not reserved everywhere but that the grammar must recognize.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::js) enum ContextualKeyword {
    Other,
    As,
    Constructor,
    From,
    Get,
    Meta,
    Proto,
    Prototype,
    Set,
    Target,
    Using,
    // The rest are restricted as identifiers.
    Arguments,
    Await,
    Eval,
    Let,
    Static,
    /// Any other word that strict code reserves.
    StrictReserved,
    Yield,
}

impl ContextualKeyword {
    /// The length of the longest word or keyword.
    pub(super) const MAX_LENGTH: usize = "constructor".len();

    pub(super) fn from_text(text: &str) -> Self {
        match text {
            "arguments" => Self::Arguments,
            "as" => Self::As,
            "await" => Self::Await,
            "constructor" => Self::Constructor,
            "eval" => Self::Eval,
            "from" => Self::From,
            "get" => Self::Get,
            "let" => Self::Let,
            "meta" => Self::Meta,
            "__proto__" => Self::Proto,
            "prototype" => Self::Prototype,
            "set" => Self::Set,
            "static" => Self::Static,
            "target" => Self::Target,
            "using" => Self::Using,
            "yield" => Self::Yield,
            "implements" | "interface" | "package" | "private" | "protected" | "public" => {
                Self::StrictReserved
            }
            _ => Self::Other,
        }
    }

    #[inline(always)]
    pub(in crate::js) fn is_restricted(self) -> bool {
        self as u8 >= Self::Arguments as u8
    }
}
