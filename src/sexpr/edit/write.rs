//! Writes a [`Value`] with the literals of a dialect.

use std::borrow::Cow;

use super::copy::map_lines;
use super::{Part, Value};
use crate::diagnostic::quote_text;
use crate::sexpr::rules::Rules;
use crate::sexpr::token::raw::RawKind;
use crate::text::MAX_DEPTH;

/// The text of a value. Its lines end in LF.
#[derive(Clone, Debug, Default)]
pub(in crate::sexpr) struct Written {
    pub(in crate::sexpr) text: String,
    /// Whether it has copied text with lines of its own, or is one copy.
    pub(in crate::sexpr) has_layout: bool,
}

struct Writer<'v> {
    rules: &'v Rules,
    /// A reused buffer, in which a token is lexed.
    line: String,
}

impl Value {
    /// Returns the value on one line, except for copied text, or why `rules` cannot write it.
    pub(in crate::sexpr) fn format_text(&self, rules: &Rules) -> Result<Written, String> {
        let mut writer = Writer { rules, line: String::new() };
        let (mut output, mut previous, mut index) = (Written::default(), &Part::Open, 0);
        // The index of each open list.
        let mut path = Vec::new();
        while let Some(part) = self.0.get(index) {
            index += 1;
            let mut separator = Cow::from(if matches!(previous, Part::Open) { "" } else { " " });
            let text = match part {
                Part::Copy(copy) if copy.dialect != (rules.get_id)() => continue,
                Part::Copy(copy) => {
                    let indentation = "  ".repeat(path.len().min(MAX_DEPTH));
                    let has_lines = copy.text.contains('\n');
                    output.has_layout |= has_lines || index == 1;
                    if has_lines && !separator.is_empty() {
                        separator = format!("\n{indentation}").into();
                    }
                    index += copy.part_count;
                    map_lines(rules, &copy.text, "\n", |blanks| [&indentation, blanks].concat())
                        .into()
                }
                Part::Open => {
                    path.push(index);
                    "(".into()
                }
                Part::Close => {
                    path.pop();
                    separator = "".into();
                    ")".into()
                }
                _ => {
                    writer.format_token(part).map_err(|reason| reason + &self.format_path(&path))?
                }
            };
            if let Part::Prefix(prefix) = previous {
                separator = rules.get_prefix_separator(prefix, &text).into();
            }
            output.text.extend([separator, text]);
            previous = part;
        }
        Ok(output)
    }

    fn format_path(&self, indexes: &[usize]) -> String {
        let get_name = |&index: &usize| match &self.0[index] {
            Part::Atom(name) => Some(&**name),
            _ => None,
        };
        let names: Vec<_> = indexes.iter().filter_map(get_name).collect();
        if names.is_empty() {
            String::new()
        } else {
            format!(" in {}", quote_text(&names.join(" > ")))
        }
    }
}

impl Writer<'_> {
    fn format_token<'t>(&mut self, part: &'t Part) -> Result<Cow<'t, str>, String> {
        let rules = self.rules;
        let (literal, text, noun) = match part {
            Part::Prefix(text) => {
                (self.verify_token(text.into(), &[RawKind::Prefix]), text.into(), "a prefix")
            }
            Part::Atom(text) => (
                self.verify_token(Cow::Borrowed(text), &[RawKind::Name, RawKind::Number]),
                Cow::Borrowed(&**text),
                "an atom",
            ),
            Part::Bool(value) => {
                let text = Cow::from(rules.booleans[usize::from(*value)]);
                (self.verify_token(text.clone(), &[RawKind::Name]), text, "a boolean")
            }
            Part::Number(text) => (self.format_number(text.into()), text.into(), "a number"),
            Part::Float(text) => {
                (self.format_number((rules.encode_float)(text)), text.into(), "a number")
            }
            Part::String(bytes) => (
                format_string(rules, bytes).map(Cow::Owned),
                String::from_utf8_lossy(bytes),
                "a string",
            ),
            Part::Open | Part::Close | Part::Copy(_) => return Ok("".into()),
        };
        literal.ok_or_else(|| format!("the syntax cannot write {} as {noun}", quote_text(&text)))
    }

    fn format_number<'t>(&mut self, text: Cow<'t, str>) -> Option<Cow<'t, str>> {
        match self.rules.negation.zip(text.strip_prefix('-')) {
            Some((name, magnitude)) => Some(
                format!("({name} {})", self.verify_token(magnitude.into(), &[RawKind::Number])?)
                    .into(),
            ),
            None => self.verify_token(text, &[RawKind::Number]),
        }
    }

    /// Returns `text` if it is one token of one of `kinds`.
    fn verify_token<'t>(&mut self, text: Cow<'t, str>, kinds: &[RawKind]) -> Option<Cow<'t, str>> {
        // After another token, so that an atom which starts with `#` is not a KiCad comment. A
        // prefix such as `#u8` is one only before a `(`.
        self.line.clear();
        self.line.extend(["( ", &text, if kinds == [RawKind::Prefix] { "(" } else { "" }]);
        let token = (self.rules.lex_raw_token)(&self.line, 1)?;
        (token.span() == (2..2 + text.len()) && kinds.contains(&token.kind)).then_some(text)
    }
}

fn format_string(rules: &Rules, bytes: &[u8]) -> Option<String> {
    let Ok(text) = str::from_utf8(bytes) else { return rules.encode_string(bytes) };
    let encoded = (rules.encode_data_text)(text);
    rules.encode_string(encoded.as_bytes()).filter(|_| (rules.decode_data_text)(&encoded) == text)
}
