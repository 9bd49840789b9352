mod data;
#[cfg(feature = "serde")]
mod decode;
mod dialect;
mod differential;
mod edit;
mod errors;
mod grammar;
#[cfg(feature = "serde")]
mod json;
mod limits;
mod navigate;
mod print;
mod recovery;
mod suggestions;
mod token;
mod tree;
