//! What the parser remembers in order to find the errors that a grammar cannot express.

mod exports;
mod labels;
mod private_names;
mod scopes;

pub(super) use exports::Exports;
pub(super) use labels::Labels;
pub(super) use private_names::PrivateNames;
pub use scopes::ScopeKind;
pub(super) use scopes::{BindingKind, Scopes};
