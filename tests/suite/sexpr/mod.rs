mod data;
#[cfg(feature = "serde")]
mod decode;
mod dialect;
mod differential;
mod edit;
mod errors;
mod formats;
mod grammar;
#[cfg(feature = "serde")]
mod json;
mod limits;
#[cfg(feature = "serde")]
mod mapping;
mod navigate;
mod print;
mod recovery;
mod suggestions;
mod token;
mod tree;
#[cfg(feature = "serde")]
mod update;
