//! The tree. Nodes are in arenas and refer to each other by [`Id`], so nothing recurses on drop.

mod arena;
mod comments;
mod details;
mod expression;
mod fields;
mod navigate;
mod program;
mod statement;

pub(super) use arena::{Arenas, Stored};
pub use arena::{Id, List, Node};
pub use expression::{Expression, Fixity, PropertyKind};
pub(super) use fields::Field;
pub use navigate::{Event, NodeId, NodeRef, Walk};
pub use program::Program;
pub use statement::{
    Clause, Declaration, Declarator, ForHead, Identifier, MethodKind, Statement, VariableKind,
};
