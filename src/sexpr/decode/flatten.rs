//! Structs with a flattened field, of which serde gives neither the names nor the types.
//!
//! The decoder learns them from what serde refuses, and then starts again. To learn whether a bare
//! atom is a flag, it offers that name with a probe: bytes that no usual type accepts.

use std::any::TypeId;
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;

use serde::de::value::CowStrDeserializer;
use serde::de::{DeserializeSeed, Expected, MapAccess, Unexpected, Visitor};

use super::DecodeSession;
use super::buffered::{Form, Layout, ScalarForm, find_named_call, infer_scalar};
use super::decoder::{Decoder, Input, Params};
use super::error::{ControlFlow, DecodeError, Result};
use super::scalar::is_flag_value;
use super::sequence::{FieldSource, Matches};
use super::value::BUFFERED_VALUE;
use crate::diagnostic::Kind;
use crate::sexpr::messages::describe_missing_child;
use crate::sexpr::{Call, Expr};

/// Bounds the restarts, because the keys of a flattened map come from the source.
const MAX_LEARNED_FIELDS: usize = 256;
/// The first byte of a probe, which no UTF-8 has. The name follows it.
const PROBE_MARKER: u8 = 0xFF;

/// What is known of one name of a struct.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct FlatField {
    form: Form,
    /// `None` unless it is known to be a field.
    is_flag: Option<bool>,
    /// If it is absent, it is given as an empty sequence.
    is_required: bool,
}

/// What a type has refused.
pub(super) enum Refusal {
    Probe {
        name: String,
        is_flag: bool,
    },
    Absence(&'static str),
    /// As serde describes the two.
    Value {
        found: String,
        expected: String,
    },
}

thread_local! {
    /// A flattened `Option` discards its error, so the result cannot carry this.
    static LATEST_REFUSAL: RefCell<Option<Refusal>> = const { RefCell::new(None) };
}

impl Refusal {
    pub(super) fn from_mismatch(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let expected = expected.to_string();
        match found {
            Unexpected::Bytes([PROBE_MARKER, name @ ..]) => Self::Probe {
                name: String::from_utf8_lossy(name).into(),
                is_flag: expected == "a boolean",
            },
            _ => Self::Value { found: found.to_string(), expected },
        }
    }

    pub(super) fn record(self) {
        LATEST_REFUSAL.set(Some(self));
    }
}

enum Content<'p> {
    Calls(Vec<Call<'p>>),
    Position(Expr<'p>),
    /// With any value after it.
    Flag(Expr<'p>, Option<Expr<'p>>),
    Probe,
    Absent,
}

/// The params of a call, by key: each child, position and flag.
pub(super) struct Entries<'d, 'p> {
    session: &'d DecodeSession<'p>,
    /// The type of the visitor, if the struct has a flattened field.
    owner: Option<TypeId>,
    entries: Vec<(Cow<'p, str>, Content<'p>)>,
    indexes: HashMap<Cow<'p, str>, usize>,
    next_index: usize,
}

impl<'d, 'p> Entries<'d, 'p> {
    pub(super) fn new(
        session: &'d DecodeSession<'p>,
        params: &Params<'p>,
        owner: Option<TypeId>,
    ) -> Self {
        let mut this =
            Self { session, owner, entries: Vec::new(), indexes: HashMap::new(), next_index: 0 };
        for call in params.exprs.clone().filter_map(find_named_call) {
            if let Content::Calls(calls) =
                this.add_entry(call.decoded_name(), Content::Calls(Vec::new()))
            {
                calls.push(call);
            }
        }
        this.add_atoms(params);
        let known = session.flat_fields.borrow();
        for (_, name, _) in
            known.iter().filter(|known| Some(known.0) == owner && known.2.is_required)
        {
            this.add_entry(name.clone().into(), Content::Absent);
        }
        this
    }

    fn add_atoms(&mut self, params: &Params<'p>) {
        let mut exprs =
            params.exprs.clone().filter(|&expr| find_named_call(expr).is_none()).peekable();
        let mut position = 0;
        while let Some(expr) = exprs.next() {
            let name =
                expr.text().filter(|_| self.owner.is_some() && matches!(expr, Expr::Identifier(_)));
            match name.map(|name| (self.get_field(&name).is_flag, name)) {
                Some((Some(true), _)) if self.session.is_hidden(expr) => continue,
                Some((Some(true), name)) => {
                    let value = exprs.next_if(|&next| is_flag_value(next, true));
                    for expr in [expr].into_iter().chain(value) {
                        self.session.record_origin(params, &[], &name, expr);
                    }
                    self.entries.push((name.clone(), Content::Flag(expr, value)));
                    self.indexes.insert(name, self.entries.len() - 1);
                    continue;
                }
                Some((None, name)) => _ = self.add_entry(name, Content::Probe),
                Some((Some(false), _)) | None => {}
            }
            let key = format!("${position}");
            self.session.record_origin(params, &[], &key, expr);
            self.add_entry(key.into(), Content::Position(expr));
            position += 1;
        }
    }

    /// Adds `content` unless `key` has some already, and returns what it then has.
    fn add_entry(&mut self, key: Cow<'p, str>, content: Content<'p>) -> &mut Content<'p> {
        let index = *self.indexes.entry(key.clone()).or_insert(self.entries.len());
        if index == self.entries.len() {
            self.entries.push((key, content));
        }
        &mut self.entries[index].1
    }

    fn get_field(&self, name: &str) -> FlatField {
        let fields = self.session.flat_fields.borrow();
        let known = fields.iter().rfind(|known| Some(known.0) == self.owner && known.1 == name);
        known.map_or(FlatField::default(), |known| known.2)
    }

    fn learn_field(&self, name: &str, update: impl FnOnce(FlatField) -> FlatField) {
        let old = self.get_field(name);
        let (new, mut fields) = (update(old), self.session.flat_fields.borrow_mut());
        if let Some(owner) = self.owner.filter(|_| new != old && fields.len() < MAX_LEARNED_FIELDS)
        {
            fields.push((owner, name.into(), new));
        }
    }

    /// Learns what `refusal` shows, and returns the expression that was refused.
    fn learn_from(&self, refusal: Refusal) -> Option<Expr<'p>> {
        match refusal {
            Refusal::Probe { name, is_flag } => {
                self.learn_field(&name, |old| FlatField { is_flag: Some(is_flag), ..old })
            }
            Refusal::Absence(name) => {
                self.learn_field(name, |old| FlatField { is_required: true, ..old })
            }
            Refusal::Value { found, expected } => {
                let causes = self.entries.iter().filter_map(|(name, content)| {
                    let old = self.get_field(name).form;
                    let (expr, new) = content.propose_form(old, &found, &expected)?;
                    Some((new == old, name, expr, new))
                });
                let (_, name, expr, form) = causes.min_by_key(|cause| cause.0)?;
                self.learn_field(name, |old| FlatField { form, ..old });
                return Some(expr);
            }
        }
        None
    }
}

impl<'p> Content<'p> {
    /// If this could be what was `found`, returns its first expression and the next form to try.
    fn propose_form(&self, old: Form, found: &str, expected: &str) -> Option<(Expr<'p>, Form)> {
        let (first, call_count, params): (_, _, Vec<_>) = match self {
            Self::Calls(calls) => (
                (*calls.first()?).into(),
                calls.len(),
                calls.iter().flat_map(|call| call.params()).collect(),
            ),
            Self::Position(expr) => (*expr, 0, vec![*expr]),
            _ => return None,
        };
        let is_found = |&expr: &Expr<'_>| {
            let text = expr.text().unwrap_or_default();
            infer_scalar(expr, old).unwrap_or(Unexpected::Str(&text)).to_string() == found
        };
        let expects = |words: &[&str]| words.iter().any(|word| expected.contains(word));
        let with_layout = |layout| Form { layout, ..old };
        let with_scalar = |scalar| Form { scalar, ..old };
        let is_nested = params.len() > 1 || params.iter().any(|expr| expr.as_call().is_some());
        let new = if params.iter().any(is_found) {
            match (old.layout, old.scalar) {
                (Layout::Inferred, _) if expects(&["a sequence"]) && params.len() == 1 => {
                    with_layout(Layout::Params)
                }
                (Layout::Inferred | Layout::Params, _)
                    if expects(&["tuple", "array", "struct"]) =>
                {
                    with_layout(Layout::Calls)
                }
                (_, ScalarForm::Inferred) if expects(&["string"]) => with_scalar(ScalarForm::Text),
                (_, ScalarForm::Text) if !expects(&["string"]) => with_scalar(ScalarForm::NotText),
                _ => old,
            }
        } else if is_nested && matches!(found, "map" | "sequence") {
            match old.layout {
                Layout::Inferred if expects(&["a sequence"]) => with_layout(Layout::Calls),
                Layout::Inferred if call_count > 1 => with_layout(Layout::Params),
                _ => old,
            }
        } else {
            return None;
        };
        Some((first, new))
    }
}

impl<'p> MapAccess<'p> for Entries<'_, 'p> {
    type Error = DecodeError;

    fn next_key_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let key = self.entries.get(self.next_index).map(|entry| entry.0.clone());
        self.next_index += 1;
        // serde now reads its buffer, so any later refusal or `Value` is a flattened field's.
        if key.is_none() && self.owner.is_some() {
            LATEST_REFUSAL.take();
            BUFFERED_VALUE.take();
        }
        key.map(|key| seed.deserialize(CowStrDeserializer::new(key))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<S::Value> {
        let entry = self.entries.get(self.next_index.wrapping_sub(1));
        let (name, content) = entry.ok_or_else(DecodeError::from_early_value)?;
        let form = self.get_field(name).form;
        let source = match *content {
            Content::Position(expr) => {
                return seed
                    .deserialize(Decoder::new(self.session, Input::Param(expr)).with_form(form));
            }
            Content::Probe => {
                // A field that is not flattened refuses it here.
                let probe = [&[PROBE_MARKER], name.as_bytes()].concat();
                let result = seed.deserialize(ProbeDeserializer(&probe));
                if let Some(refusal) = LATEST_REFUSAL.take().filter(|_| result.is_err()) {
                    self.learn_from(refusal);
                }
                return result;
            }
            Content::Calls(ref calls) => {
                FieldSource::Grouped(calls.iter().rev().copied().collect())
            }
            Content::Flag(flag, value) => FieldSource::Flag(Some(flag).into(), value),
            Content::Absent => FieldSource::Absent,
        };
        let mut matches = Matches::new("", source);
        let result = seed
            .deserialize(Decoder::new(self.session, Input::Field(&mut matches)).with_form(form));
        match content {
            Content::Calls(calls) if calls.len() > 1 && !matches.is_sequence => {
                Err(DecodeError::from_repetition(name, calls[0].span(), calls[1].span()))
            }
            _ => result,
        }
    }
}

/// Gives its bytes to any type, and is `Some` to an option.
struct ProbeDeserializer<'b>(&'b [u8]);

impl<'p> serde::Deserializer<'p> for ProbeDeserializer<'_> {
    type Error = DecodeError;

    fn deserialize_any<V: Visitor<'p>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bytes(self.0)
    }

    fn deserialize_option<V: Visitor<'p>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'p>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

pub(super) fn visit_flattened<'p, V: Visitor<'p>>(
    session: &DecodeSession<'p>,
    params: &Params<'p>,
    visitor: V,
) -> Result<V::Value> {
    let mut entries = Entries::new(session, params, Some(typeid::of::<V>()));
    let result = visitor.visit_map(&mut entries);
    let has_read_all = entries.next_index > entries.entries.len();
    if !has_read_all {
        return result;
    }
    let cause = LATEST_REFUSAL.take().and_then(|refusal| entries.learn_from(refusal));
    let absent = entries.entries.iter().rfind(|entry| matches!(entry.1, Content::Absent));
    result.map_err(|error| match (error.control_flow(), cause, absent) {
        (Some(ControlFlow::MissingField(_)), ..) => error,
        (_, None, Some((name, _))) => {
            DecodeError::new(Kind::MissingField, describe_missing_child(name, params.exprs.clone()))
        }
        _ => error
            .append_text(", under `flatten`")
            .with_span(cause.map_or(params.label_span(), Expr::span)),
    })
}
