//! JavaScript: a scanner modeled on V8's, and a parser for scripts and modules of ES2025.
//!
//! ```
//! use callex::js::{self, Expression, Statement, TokenKind};
//!
//! let program = js::parse("'hello' + ' world'")?;
//! let Statement::Expression(sum) = program[program.body()[0]].value else { panic!() };
//! let Expression::Binary { operator, right, .. } = program[sum].value else { panic!() };
//! let Expression::String(world) = program[right].value else { panic!() };
//! assert_eq!((operator, program.strings()[world].as_str()), (TokenKind::Plus, Some(" world")));
//! # Ok::<(), callex::Error>(())
//! ```

mod ast;
mod early_errors;
mod edit;
mod error;
#[cfg(feature = "serde")]
mod estree;
mod lexer;
mod messages;
mod parser;
mod regex;
mod repair;
mod scopes;
mod source_type;
mod strings;
mod token;
mod tokenizer;

pub use ast::{
    Clause, Declaration, Declarator, Event, Expression, Fixity, ForHead, Id, Identifier, List,
    MethodKind, Node, NodeId, NodeRef, Program, PropertyKind, Statement, VariableKind, Walk,
};
pub use early_errors::ScopeKind;
pub use edit::Editor;
#[cfg(feature = "serde")]
pub use estree::Estree;
pub use parser::{MAX_NESTING, Tracer};
pub use scopes::{Binding, BindingKind, Reference, Scope, Scopes};
pub use source_type::{SourceType, parse, parse_node_file, recover};
pub use strings::{Literal, StringClass, StringId, StringTable};
pub use token::{Token, TokenKind};
pub use tokenizer::{Scanner, Tokens, tokenize};
