//! The tree: one list of nodes, and `Copy` views of it.

mod call;
mod debug;
mod expr;
mod leaf;
mod name;
mod navigate;
mod node;
mod number;
mod program;
mod walk;

pub use call::{Call, List, Prefixed};
use expr::View;
pub use expr::{Expr, Exprs};
#[cfg(feature = "serde")]
pub(super) use leaf::convert_number;
pub use leaf::{Bytes, Identifier, Number, Str};
pub use navigate::ExprId;
pub(super) use node::{Marker, Node, NodeKind, TreeBuilder};
pub use number::FromNumber;
pub use program::Program;
pub use walk::{Event, Walk};
#[cfg(feature = "serde")]
pub(crate) use {name::is_same_name, number::convert_decimal};
