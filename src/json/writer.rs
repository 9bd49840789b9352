//! Writes an [`Object`] as JSON text, without serde's per-key escaping.

use std::io::{self, Write};

use super::{Fields, JsonOptions, Object, Root, Scalar, list_all_fields};
use crate::text::is_terminal_unsafe;

const FLUSH_THRESHOLD_BYTES: usize = 1 << 16;
/// Deeper levels are not indented further, which keeps the output linear in the input.
const MAX_INDENTED_DEPTH: usize = 64;

pub(crate) fn write_root<O: Object>(
    root: Root<O, impl Iterator<Item = O>>,
    output: &mut dyn Write,
    options: JsonOptions,
) -> io::Result<()> {
    let mut writer =
        Writer { buffer: Vec::with_capacity(1024), output, result: Ok(()), options, depth: 0 };
    match root {
        Root::Object(object) => writer.write_object(Some(object)),
        Root::Array(items) => {
            writer.write_array(items, |writer, item| writer.write_object(Some(item)))
        }
    }
    writer.flush_buffer();
    writer.result
}

/// Each item is written with a comma after it, and the end of its container removes the last one.
struct Writer<'o> {
    buffer: Vec<u8>,
    output: &'o mut dyn Write,
    result: io::Result<()>,
    options: JsonOptions,
    depth: usize,
}

impl Writer<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn push_text(&mut self, text: &str) {
        self.buffer.extend_from_slice(text.as_bytes());
    }

    fn flush_buffer(&mut self) {
        if self.result.is_ok() {
            self.result = self.output.write_all(&self.buffer);
        }
        self.buffer.clear();
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn start_line(&mut self) {
        #[cold]
        fn push_indentation(buffer: &mut Vec<u8>, depth: usize) {
            buffer.push(b'\n');
            buffer.resize(buffer.len() + 2 * depth.min(MAX_INDENTED_DEPTH), b' ');
        }
        if self.options.is_indented {
            push_indentation(&mut self.buffer, self.depth);
        }
    }

    #[inline(always)]
    fn write_container(&mut self, [open, close]: [u8; 2], write_items: impl FnOnce(&mut Self)) {
        self.buffer.push(open);
        self.depth += 1;
        write_items(self);
        self.depth -= 1;
        if self.buffer.pop_if(|byte| *byte == b',').is_some() {
            self.start_line();
        }
        self.buffer.push(close);
    }

    fn write_object<O: Object>(&mut self, object: Option<O>) {
        let Some(object) = object else { return self.push_text("null") };
        O::guard_stack(|| {
            self.write_container(*b"{}", |writer| {
                list_all_fields(object, writer.options.has_spans, writer)
            })
        });
        if self.buffer.len() >= FLUSH_THRESHOLD_BYTES {
            self.flush_buffer();
        }
    }

    #[inline(always)]
    fn write_array<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        write_item: impl Fn(&mut Self, T),
    ) {
        self.write_container(*b"[]", |writer| {
            for item in items {
                writer.start_line();
                write_item(writer, item);
                writer.buffer.push(b',');
            }
        });
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn write_field(&mut self, key: &'static str, write_value: impl FnOnce(&mut Self)) {
        self.start_line();
        self.buffer.push(b'"');
        self.push_text(key);
        self.push_text("\":");
        if self.options.is_indented {
            self.buffer.push(b' ');
        }
        write_value(self);
        self.buffer.push(b',');
    }

    fn write_integer(&mut self, value: impl itoa::Integer) {
        self.push_text(itoa::Buffer::new().format(value));
    }

    fn write_string(&mut self, text: &str) {
        self.buffer.push(b'"');
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~') & !matches!(byte, b'"' | b'\\')) {
            self.push_text(text);
        } else {
            text.chars().for_each(|character| self.write_character(character));
        }
        self.buffer.push(b'"');
    }

    fn write_character(&mut self, character: char) {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => {
                self.buffer.extend(character.escape_default().map(|escape| escape as u8))
            }
            ' '..='~' => self.buffer.push(character as u8),
            _ if is_terminal_unsafe(character) => {
                self.push_text(&format!("\\u{:04x}", u32::from(character)))
            }
            _ => self.push_text(character.encode_utf8(&mut [0; 4])),
        }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn write_scalar(&mut self, value: Scalar<'_>) {
        match value {
            Scalar::Null => self.push_text("null"),
            Scalar::Boolean(value) => self.push_text(if value { "true" } else { "false" }),
            Scalar::Integer(value) => self.write_integer(value),
            Scalar::Pair(pair) => self.write_array(pair.into_iter(), Self::write_integer),
            Scalar::Utf16Text(units) => {
                let escapes: String = units.iter().map(|unit| format!("\\u{unit:04x}")).collect();
                self.push_text(&format!("\"{escapes}\""));
            }
            Scalar::Float(f64::INFINITY) => self.push_text("1e999"),
            Scalar::Float(value) => self.push_text(&format!("{value:?}")),
            Scalar::Text(text) => self.write_string(text),
            Scalar::Keyword(text) => {
                ["\"", text, "\""].into_iter().for_each(|part| self.push_text(part))
            }
            Scalar::Bytes(bytes) => self.write_array(bytes.iter().copied(), Self::write_integer),
            Scalar::Utf16(units) => self.write_array(units.iter().copied(), Self::write_integer),
        }
    }
}

impl Fields for Writer<'_> {
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn add_scalar(&mut self, key: &'static str, value: Scalar<'_>) {
        self.write_field(
            key,
            #[inline(always)]
            |writer| writer.write_scalar(value),
        );
    }

    #[inline]
    fn add_object(&mut self, key: &'static str, object: Option<impl Object>) {
        self.write_field(key, |writer| writer.write_object(object));
    }

    #[inline]
    fn add_array(
        &mut self,
        key: &'static str,
        items: impl Iterator<Item = Option<impl Object>> + Clone,
    ) {
        self.write_field(key, |writer| writer.write_array(items, Self::write_object));
    }
}
