//! Decoded and interned text: the literal buffer, the string table and a cache in front of it.

mod cache;
mod literal;
mod table;
mod word;

pub(super) use cache::IdentifierCache;
pub use literal::Literal;
pub(super) use literal::LiteralBuffer;
pub use table::{StringClass, StringId, StringTable};
pub(super) use word::ContextualKeyword;
