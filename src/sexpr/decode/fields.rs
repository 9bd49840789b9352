//! Structs and maps: the params of a call, by name.

use std::collections::HashMap;
use std::ops::Range;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, Visitor};

use super::decoder::{Input, Params};
use super::error::{ControlFlow, DecodeError, Result};
use super::sequence::{FieldSource, Matches, decode_seed};
use super::{DecodeSession, FieldProperty};
use crate::diagnostic::{Kind, Message};
use crate::sexpr::messages::describe_missing_child;
use crate::sexpr::{Call, Expr, Exprs};

const POSITION_NAMES: [&str; 10] = ["$0", "$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum FieldState {
    Absent,
    /// It holds the one value that starts at this offset.
    Single(u32),
    Bool(u32),
    Sequence,
}

/// The value of the latest key.
enum Entry<'p> {
    Param(Expr<'p>),
    Field(usize, FieldSource<'p>),
}

struct StructEntries<'d, 'p> {
    session: &'d DecodeSession<'p>,
    fields: &'static [&'static str],
    states: Vec<FieldState>,
    exprs: Exprs<'p>,
    position: usize,
    /// The index and the expressions of `$rest` and of `$children`, if the struct has them.
    collections: [Option<(usize, Vec<Expr<'p>>)>; 2],
    /// The number of fields that have been checked for absence.
    checked_count: usize,
    entry: Option<Entry<'p>>,
}

pub(super) fn visit_struct<'p, V: Visitor<'p>>(
    session: &DecodeSession<'p>,
    params: &Params<'p>,
    fields: &'static [&'static str],
    visitor: V,
) -> Result<V::Value> {
    let collections =
        ["$rest", "$children"].map(|name| Some((find_field(fields, name)?, Vec::new())));
    let mut entries = StructEntries {
        session,
        fields,
        states: vec![FieldState::Absent; fields.len()],
        exprs: params.exprs.clone(),
        position: 0,
        collections,
        checked_count: 0,
        entry: None,
    };
    visitor.visit_map(&mut entries).map_err(|error| match error.control_flow() {
        Some(ControlFlow::MissingField(name)) => {
            let message = match name.strip_prefix('$') {
                Some(index) => Message::new(
                    format!("missing the value at argument index {index}"),
                    "too few values",
                ),
                None => describe_missing_child(
                    name,
                    params.exprs.clone().filter(|expr| {
                        expr.as_call().is_some_and(|call| !fields.contains(&call.name()))
                    }),
                ),
            };
            if let Some(index) = find_field(fields, name) {
                session.add_property(fields, index, FieldProperty::IsRequired);
            }
            DecodeError::new(Kind::MissingField, message)
        }
        _ => error,
    })
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn find_field(fields: &[&str], name: &str) -> Option<usize> {
    fields.iter().position(|field| {
        field.len() == name.len()
            && field.as_bytes().first() == name.as_bytes().first()
            && *field == name
    })
}

impl<'p> StructEntries<'_, 'p> {
    /// Returns the key and the entry of `expr`, or `None` if it has been or will be read with
    /// others.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn classify_expr(&mut self, expr: Expr<'p>) -> Result<Option<(&'p str, Entry<'p>)>> {
        let name = match expr {
            Expr::Call(call) => call.name(),
            Expr::Identifier(identifier) => identifier.name(),
            _ => "$",
        };
        let is_field = |&index: &usize| {
            !name.starts_with('$')
                && (expr.as_call().is_some()
                    || !self.session.has_property(self.fields, index, FieldProperty::IsNotFlag))
        };
        if let Some(index) = find_field(self.fields, name).filter(is_field) {
            let origin = expr.as_call().map_or_else(
                || FieldSource::Flag(Some(expr).into()),
                |call| FieldSource::Calls(Some(call), self.exprs.clone()),
            );
            return match self.states[index] {
                FieldState::Single(start) | FieldState::Bool(start)
                    if expr.as_call().is_some()
                        || self.states[index] == FieldState::Bool(start) =>
                {
                    Err(DecodeError::from_repetition(
                        name,
                        start as usize..start as usize + 1,
                        expr.span(),
                    ))
                }
                FieldState::Sequence if expr.as_call().is_some() => Ok(None),
                FieldState::Single(_) | FieldState::Bool(_) | FieldState::Sequence => {
                    self.session.add_property(self.fields, index, FieldProperty::IsNotFlag);
                    Ok(None)
                }
                FieldState::Absent => {
                    self.states[index] = FieldState::Single(expr.span().start as u32);
                    Ok(Some((name, Entry::Field(index, origin))))
                }
            };
        }
        let is_call = expr.as_call().is_some();
        let field = if is_call { None } else { self.find_next_position() };
        Ok(match (field, &mut self.collections[usize::from(is_call)]) {
            (Some(field), _) => Some((field, Entry::Param(expr))),
            (None, Some((_, exprs))) => {
                exprs.push(expr);
                None
            }
            // serde skips an unknown key, unless the struct denies those.
            (None, None) => Some((
                if is_call && !name.starts_with('$') { name } else { "$" },
                Entry::Param(expr),
            )),
        })
    }

    fn find_next_position(&mut self) -> Option<&'static str> {
        let index = match POSITION_NAMES.get(self.position) {
            Some(name) => find_field(self.fields, name),
            None => self.fields.iter().position(|field| {
                field.strip_prefix('$').is_some_and(|digits| digits.parse() == Ok(self.position))
            }),
        };
        self.position += 1;
        self.states[index?] = FieldState::Sequence;
        Some(self.fields[index?])
    }

    /// Returns the next field that no single expression provides.
    fn find_remaining_field(&mut self) -> Option<(usize, FieldSource<'p>)> {
        if let Some((index, exprs)) = self.collections.iter_mut().find_map(Option::take) {
            self.states[index] = FieldState::Sequence;
            return Some((index, FieldSource::Exprs(exprs)));
        }
        let is_required = |&index: &usize| {
            self.states[index] == FieldState::Absent
                && self.session.has_property(self.fields, index, FieldProperty::IsRequired)
        };
        let index = (self.checked_count..self.fields.len()).find(is_required)?;
        self.checked_count = index + 1;
        Some((index, FieldSource::Absent))
    }
}

impl<'p> MapAccess<'p> for StructEntries<'_, 'p> {
    type Error = DecodeError;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_key_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        while let Some(expr) = self.exprs.next() {
            if let Some((key, entry)) = self.classify_expr(expr)? {
                self.entry = Some(entry);
                let locate = |error: DecodeError| {
                    error.with_span(expr.as_call().map_or(expr.span(), Call::name_span))
                };
                return seed
                    .deserialize(BorrowedStrDeserializer::new(key))
                    .map(Some)
                    .map_err(locate);
            }
        }
        let Some((index, origin)) = self.find_remaining_field() else { return Ok(None) };
        self.entry = Some(Entry::Field(index, origin));
        seed.deserialize(self.fields[index].into_deserializer()).map(Some)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_value_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<S::Value> {
        match self.entry.take() {
            Some(Entry::Param(expr)) => decode_seed(self.session, Input::Param(expr), seed),
            Some(Entry::Field(index, origin)) => {
                let mut matches = Matches::new(self.fields[index], origin);
                let result = decode_seed(self.session, Input::Field(&mut matches), seed);
                if matches.take_flag().is_some() {
                    self.session.add_property(self.fields, index, FieldProperty::IsNotFlag);
                } else if matches.is_sequence {
                    self.states[index] = FieldState::Sequence;
                } else if let (true, FieldState::Single(start)) =
                    (matches.is_bool, self.states[index])
                {
                    self.states[index] = FieldState::Bool(start);
                }
                result
            }
            None => Err(serde::de::Error::custom("a value was requested before its key")),
        }
    }
}

pub(super) struct MapEntries<'d, 'p> {
    session: &'d DecodeSession<'p>,
    exprs: Exprs<'p>,
    name_spans: HashMap<std::borrow::Cow<'p, str>, Range<usize>>,
    call: Option<Call<'p>>,
}

impl<'d, 'p> MapEntries<'d, 'p> {
    pub(super) fn new(session: &'d DecodeSession<'p>, exprs: Exprs<'p>) -> Self {
        Self { session, exprs, name_spans: HashMap::new(), call: None }
    }
}

impl<'p> MapAccess<'p> for MapEntries<'_, 'p> {
    type Error = DecodeError;

    fn next_key_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(expr) = self.exprs.next() else { return Ok(None) };
        self.call = expr.as_call();
        let name = self
            .call
            .and_then(Call::callee)
            .ok_or_else(|| DecodeError::from_mismatch("a call", expr))?;
        if let Some(first) = self.name_spans.insert(name.text().unwrap_or_default(), name.span()) {
            return Err(DecodeError::from_repetition(name.raw(), first, name.span()));
        }
        decode_seed(self.session, Input::Param(name), seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<S::Value> {
        let call = self.call.take().ok_or_else(|| {
            <DecodeError as serde::de::Error>::custom("a value was requested before its key")
        })?;
        decode_seed(self.session, Input::Params(Params::from_owner(call)), seed)
    }
}
