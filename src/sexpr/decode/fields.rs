//! Structs and maps: the params of a call, by name.

use std::any::TypeId;
use std::collections::HashMap;
use std::ops::Range;

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, Visitor};

use super::decoder::{Input, Params};
use super::error::{ControlFlow, DecodeError, Result};
use super::scalar::{find_negated_number, is_flag_value};
use super::sequence::{FieldSource, Matches, decode_seed};
use super::{DecodeSession, FieldProperty};
use crate::diagnostic::{Kind, Message};
use crate::sexpr::messages::describe_missing_child;
use crate::sexpr::tree::is_same_name;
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
    /// A call, for the positional field with this index.
    Call(usize, Expr<'p>),
    Field(usize, FieldSource<'p>),
}

struct StructEntries<'d, 'p> {
    session: &'d DecodeSession<'p>,
    owner: TypeId,
    params: &'d Params<'p>,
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
        owner: typeid::of::<V>(),
        params,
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
                session.add_property(typeid::of::<V>(), index, FieldProperty::IsRequired);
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
            _ => return Ok(self.classify_unnamed(expr, "$")),
        };
        let is_field = |&index: &usize| {
            !self.fields[index].starts_with('$')
                && (expr.as_call().is_some()
                    || !self
                        .session
                        .has_property(self.owner, index, |known| known == FieldProperty::IsNotFlag))
        };
        let find_decoded = || {
            let decoded =
                expr.as_call().map_or_else(|| expr.text(), |call| Some(call.decoded_name()))?;
            (decoded != name || name.starts_with(':'))
                .then(|| self.fields.iter().position(|field| is_same_name(&decoded, field)))?
        };
        match find_field(self.fields, name).or_else(find_decoded).filter(is_field) {
            Some(_) if expr.as_call().is_none() && self.session.is_hidden(expr) => Ok(None),
            Some(index) => self.classify_named(expr, index),
            None => Ok(self.classify_unnamed(expr, name)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn classify_named(
        &mut self,
        expr: Expr<'p>,
        index: usize,
    ) -> Result<Option<(&'p str, Entry<'p>)>> {
        let (name, call) = (self.fields[index], expr.as_call());
        match (self.states[index], call) {
            (FieldState::Single(start), Some(_)) | (FieldState::Bool(start), _) => Err(
                DecodeError::from_repetition(name, start as usize..start as usize + 1, expr.span()),
            ),
            (FieldState::Sequence, Some(_)) => Ok(None),
            (FieldState::Single(_) | FieldState::Sequence, None) => {
                self.session.add_property(self.owner, index, FieldProperty::IsNotFlag);
                Ok(None)
            }
            (FieldState::Absent, _) => {
                self.states[index] = FieldState::Single(expr.span().start as u32);
                let source = match call {
                    Some(_) => {
                        self.session.record_origin(self.params, self.fields, name, expr);
                        FieldSource::Calls(call, self.exprs.clone())
                    }
                    None => self.read_flag(name, expr),
                };
                Ok(Some((name, Entry::Field(index, source))))
            }
        }
    }

    fn read_flag(&mut self, name: &str, flag: Expr<'p>) -> FieldSource<'p> {
        let has_positions = self.fields.iter().any(|field| field.starts_with('$'));
        let value = self.exprs.clone().next().filter(|&next| is_flag_value(next, has_positions));
        for expr in [flag].into_iter().chain(value.and_then(|_| self.exprs.next())) {
            self.session.record_origin(self.params, self.fields, name, expr);
        }
        FieldSource::Flag(Some(flag).into(), value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn classify_unnamed(&mut self, expr: Expr<'p>, name: &'p str) -> Option<(&'p str, Entry<'p>)> {
        let call = expr.as_call().filter(|_| find_negated_number(expr).is_none());
        let accepts_expr = |&index: &usize| {
            let refuses = |call: Call<'_>, known| match known {
                FieldProperty::AcceptsOnly(names) => !names.iter().any(|name| call.has_name(name)),
                _ => false,
            };
            call.is_none_or(|call| {
                !self.session.has_property(self.owner, index, |known| refuses(call, known))
            })
        };
        if let Some(index) = self.find_next_position().filter(accepts_expr) {
            self.position += 1;
            self.states[index] = FieldState::Sequence;
            self.session.record_origin(self.params, self.fields, self.fields[index], expr);
            return Some((
                self.fields[index],
                call.map_or(Entry::Param(expr), |_| Entry::Call(index, expr)),
            ));
        }
        let Some((index, exprs)) = &mut self.collections[usize::from(call.is_some())] else {
            // serde skips an unknown key, unless the struct denies those.
            return Some((
                if call.is_some() && !name.starts_with('$') { name } else { "$" },
                Entry::Param(expr),
            ));
        };
        self.session.record_origin(self.params, self.fields, self.fields[*index], expr);
        exprs.push(expr);
        None
    }

    fn find_next_position(&self) -> Option<usize> {
        match POSITION_NAMES.get(self.position) {
            Some(name) => find_field(self.fields, name),
            None => self.fields.iter().position(|field| {
                crate::sexpr::encode::parse_position(field) == Some(self.position)
            }),
        }
    }

    /// Returns the next field that no single expression provides.
    fn find_remaining_field(&mut self) -> Option<(usize, FieldSource<'p>)> {
        if let Some((index, exprs)) = self.collections.iter_mut().find_map(Option::take) {
            self.states[index] = FieldState::Sequence;
            return Some((index, FieldSource::Exprs(exprs)));
        }
        let is_required = |&index: &usize| {
            self.states[index] == FieldState::Absent
                && self
                    .session
                    .has_property(self.owner, index, |known| known == FieldProperty::IsRequired)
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
            Some(Entry::Call(index, call)) => decode_seed(self.session, Input::Param(call), seed)
                .inspect_err(|error| {
                    if let Some(ControlFlow::RefusedCall(offset, names)) = error.control_flow()
                        && offset == call.span().start
                    {
                        self.session.add_property(
                            self.owner,
                            index,
                            FieldProperty::AcceptsOnly(names),
                        );
                    }
                }),
            Some(Entry::Field(index, origin)) => {
                let mut matches = Matches::new(self.fields[index], origin);
                let result = decode_seed(self.session, Input::Field(&mut matches), seed);
                if matches.take_flag().is_some() {
                    self.session.add_property(self.owner, index, FieldProperty::IsNotFlag);
                } else if matches.is_sequence {
                    self.states[index] = FieldState::Sequence;
                } else if let (true, FieldState::Single(start)) =
                    (matches.is_bool, self.states[index])
                {
                    self.states[index] = FieldState::Bool(start);
                }
                result
            }
            None => Err(DecodeError::from_early_value()),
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
        let call = self.call.take().ok_or_else(DecodeError::from_early_value)?;
        decode_seed(self.session, Input::Params(Params::from_owner(call)), seed)
    }
}
