//! lexpr's `Value`, its faster form. It owns its text, converts numbers and has no spans.

use lexpr::{Parser, Value};

pub fn parse_values(source: &str) -> Option<Vec<Value>> {
    Parser::from_str(source).value_iter().collect::<Result<_, _>>().ok()
}
