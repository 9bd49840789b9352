//! The tests, through the public API only. They mirror `src/` and share one binary, so that they
//! link once.

#[cfg(feature = "js")]
mod accuracy;
mod diagnostic;
#[cfg(feature = "js")]
#[path = "../../examples/support/mod.rs"]
mod example_support;
#[cfg(all(feature = "js", feature = "serde"))]
mod examples;
#[cfg(feature = "js")]
mod js;
mod sexpr;
mod strategies;
mod support;
