//! The call expression as a combinator, for grammars of your own.
//!
//! [`call`] takes your rule for an argument, so you can add a literal or build your own nodes.
//! This grammar evaluates as it reads:
//!
//! ```
//! use callex::grammar::{Depth, Fault, call};
//! use callex::nom::{IResult, Parser, branch::alt, combinator::all_consuming};
//! use callex::{Error, Span, token};
//!
//! fn sum(input: Span<'_>, depth: Depth) -> IResult<Span<'_>, u64, Fault> {
//!     let number = token::number.map_opt(|digits: Span<'_>| digits.parse().ok());
//!     let call = call(depth, token::trivia, token::callee, sum);
//!     alt((number, call.map(|call| call.arguments.iter().sum()))).parse(input)
//! }
//!
//! fn evaluate(source: &str) -> Result<u64, Error> {
//!     let result = all_consuming(|input| sum(input, Depth::TOP)).parse(Span::new(source));
//!     result.map(|(_, total)| total).map_err(|failure| Error::from_nom(source, failure))
//! }
//!
//! assert_eq!(evaluate("(sum 1 (sum 2 3))").unwrap(), 6);
//! assert_eq!(evaluate("(sum 1").unwrap_err().to_string(), "unclosed call to `sum` at line 1, column 1");
//! ```

mod call;
mod depth;
mod open_call;
pub(super) mod program;

pub use call::{CallParts, call};
pub use depth::Depth;

pub use super::error::Fault;
