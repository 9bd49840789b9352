//! S-expressions: token rules, dialects, the grammar, recovery, the tree, decoding and editing.

#[cfg(feature = "serde")]
mod decode;
pub mod dialect;
mod edit;
#[cfg(feature = "serde")]
mod encode;
mod entry_points;
mod error;
pub mod grammar;
#[cfg(feature = "serde")]
mod json;
mod messages;
mod monomorphize;
mod print;
mod recovery;
mod rules;
mod syntax;
pub mod token;
mod tokenize;
mod tree;

#[cfg(feature = "serde")]
pub use decode::{Flag, Spanned};
pub use edit::{Editor, Value};
pub use syntax::Syntax;
pub use tokenize::Token;
pub use tree::{
    Bytes, Call, Event, Expr, ExprId, Exprs, FromNumber, Identifier, List, Number, Prefixed,
    Program, Str, Walk,
};
