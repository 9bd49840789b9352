//! Writes a [`Value`] with the literals of a dialect.

use super::copy::{CopiedText, map_lines};
use super::{Part, Value};
use crate::diagnostic::quote_text;
use crate::sexpr::rules::Rules;
use crate::sexpr::token::raw::RawKind;
use crate::text::MAX_DEPTH;

/// What precedes the text while it is written, so that no token is at the start of a line, where
/// KiCad's `#PWR01` would be a comment.
const CONTEXT: &str = "( ";

/// The text of a value. Its lines end in LF.
#[derive(Clone, Debug, Default)]
pub(in crate::sexpr) struct Written {
    pub(in crate::sexpr) text: String,
    /// Whether it has copied text with lines of its own, or is one copy.
    pub(in crate::sexpr) has_layout: bool,
}

struct Writer<'v> {
    rules: &'v Rules,
    output: Written,
    /// The index of the first element of each open list.
    path: Vec<usize>,
}

impl Value {
    /// Returns the value on one line, except for copied text, or why `rules` cannot write it.
    pub(in crate::sexpr) fn format_text(&self, rules: &Rules) -> Result<Written, String> {
        let mut text = String::with_capacity(CONTEXT.len() + 5 * self.0.len());
        text += CONTEXT;
        let mut writer =
            Writer { rules, output: Written { text, has_layout: false }, path: Vec::new() };
        let (mut previous, mut index) = (&Part::Open, 0);
        while let Some(part) = self.0.get(index) {
            index += 1;
            if matches!(part, Part::Copy(copy) if copy.dialect != (rules.get_id)()) {
                continue;
            }
            if !matches!(previous, Part::Open | Part::Prefix(_)) && !matches!(part, Part::Close) {
                writer.output.text.push(' ');
            }
            let start = writer.output.text.len();
            writer
                .write_part(part, index)
                .ok_or_else(|| self.describe_refusal(part, &writer.path))?;
            if let Part::Prefix(prefix) = previous {
                let separator = rules.get_prefix_separator(prefix, &writer.output.text[start..]);
                writer.output.text.insert_str(start, separator);
            }
            if let Part::Copy(copy) = part {
                index += copy.part_count;
            }
            previous = part;
        }
        writer.output.text.replace_range(..CONTEXT.len(), "");
        Ok(writer.output)
    }

    #[cold]
    fn describe_refusal(&self, part: &Part, path: &[usize]) -> String {
        let (text, noun) = match part {
            Part::Prefix(text) => (text.to_string(), "a prefix"),
            Part::Atom(text) => (text.to_string(), "an atom"),
            Part::Number(text) | Part::Float(text) => (text.to_string(), "a number"),
            Part::String(text) => (text.to_string(), "a string"),
            Part::Bytes(bytes) => (String::from_utf8_lossy(bytes).into(), "a string"),
            _ => ((*part == Part::Bool(true)).to_string(), "a boolean"),
        };
        let get_name = |&index: &usize| match &self.0[index] {
            Part::Atom(name) => Some(name.as_str()),
            _ => None,
        };
        let reason = format!("the syntax cannot write {} as {noun}", quote_text(&text));
        match &path.iter().filter_map(get_name).collect::<Vec<_>>()[..] {
            [] => reason,
            names => format!("{reason} in {}", quote_text(&names.join(" > "))),
        }
    }
}

/// Each method returns `None` if the dialect would not read the text back.
impl Writer<'_> {
    #[inline]
    fn write_part(&mut self, part: &Part, next_index: usize) -> Option<()> {
        let rules = self.rules;
        match part {
            Part::Open => {
                self.path.push(next_index);
                self.output.text.push('(');
            }
            Part::Close => {
                self.path.pop();
                self.output.text.push(')');
            }
            Part::Copy(copy) => self.write_copy(copy),
            Part::Prefix(text) => self.write_prefix(text)?,
            Part::Atom(text) => self.write_token(text).filter(|kind| kind.is_atom()).map(drop)?,
            Part::Bool(value) => self.write_token(rules.booleans[usize::from(*value)]).map(drop)?,
            Part::Number(text) => self.write_number(text)?,
            Part::Float(text) => self.write_number(&(rules.encode_float)(text))?,
            Part::Bytes(bytes) => self.output.text += &rules.encode_string(bytes)?,
            Part::String(text) => {
                let encoded = (rules.encode_data_text)(text);
                ((rules.decode_data_text)(&encoded) == text.as_str()).then_some(())?;
                self.output.text += &rules.encode_string(encoded.as_bytes())?;
            }
        }
        Some(())
    }

    /// A copy of several lines starts a line of its own.
    fn write_copy(&mut self, copy: &CopiedText) {
        let indentation = "  ".repeat(self.path.len().min(MAX_DEPTH));
        let is_first = self.output.text.len() == CONTEXT.len();
        if copy.text.contains('\n') && !is_first && self.output.text.ends_with(' ') {
            self.output.text.pop();
            self.output.text.extend(["\n", &indentation]);
        }
        self.output.has_layout |= is_first || copy.text.contains('\n');
        self.output.text +=
            &map_lines(self.rules, &copy.text, "\n", |blanks| [&indentation, blanks].concat());
    }

    /// A prefix such as `#u8` is one only before a `(`.
    fn write_prefix(&mut self, prefix: &str) -> Option<()> {
        let token = (self.rules.lex_raw_token)(&[prefix, "("].concat(), 0)?;
        self.output.text += prefix;
        (token.kind == RawKind::Prefix && token.span() == (0..prefix.len())).then_some(())
    }

    fn write_number(&mut self, text: &str) -> Option<()> {
        let Some((name, magnitude)) = self.rules.negation.zip(text.strip_prefix('-')) else {
            return (self.write_token(text)? == RawKind::Number).then_some(());
        };
        self.output.text.extend(["(", name, " "]);
        let kind = self.write_token(magnitude)?;
        self.output.text.push(')');
        (kind == RawKind::Number).then_some(())
    }

    /// Returns the kind of `text` if it is one token.
    #[inline]
    fn write_token(&mut self, text: &str) -> Option<RawKind> {
        let start = self.output.text.len();
        self.output.text += text;
        let token = (self.rules.lex_raw_token)(&self.output.text, start)?;
        (token.span() == (start..self.output.text.len())).then_some(token.kind)
    }
}
