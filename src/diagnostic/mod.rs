//! Problems as plain data, and their rendering for miette. This module knows no language.
//!
//! A language implements [`Describe`] for its small error type. A [`Problem`] holds one with a
//! handle on the source, and formats its [`Message`] on first use. An [`Error`] is a list of
//! problems.

mod error;
mod findings;
mod kind;
mod list;
mod message;
mod near_name;
mod problem;
mod report;
mod sanitize;
mod snippet;
mod source;
mod suggestion;

pub use error::{Error, NomError};
pub use kind::Kind;
pub(crate) use list::{ErrorList, Storage};
pub(crate) use message::{Describe, Message, Template};
pub(crate) use near_name::find_near_name;
pub use problem::Problem;
pub use sanitize::escape_for_terminal;
pub(crate) use sanitize::{format_found_text, quote_text};
pub(crate) use source::Source;
pub use suggestion::Applicability;
pub(crate) use suggestion::Suggestion;
