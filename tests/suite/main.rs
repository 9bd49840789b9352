//! The tests, through the public API only. They mirror `src/` and share one binary, so that they
//! link once.

mod diagnostic;
#[cfg(all(feature = "js", feature = "serde"))]
mod examples;
#[cfg(feature = "js")]
mod js;
mod sexpr;
mod strategies;
mod support;
