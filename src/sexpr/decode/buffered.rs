//! `flatten` and `untagged`, for which serde buffers values without saying what it expects.
//!
//! A value is first given in its most likely form. If a flattened field then refuses that, the
//! decoder learns the [`Form`] that it needs, and starts again.

use std::any::TypeId;
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;

use serde::de::value::CowStrDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, Unexpected, Visitor};

use super::DecodeSession;
use super::decoder::{Decoder, Input, Params};
use super::error::{ControlFlow, DecodeError, Result};
use super::scalar::{parse_bool, read_number};
use super::sequence::{FieldSource, Matches, visit_exprs};
use super::value::{BUFFERED_VALUE, LeafCount};
use crate::diagnostic::{Kind, Message, quote_text};
use crate::sexpr::{Call, Expr, Value};

/// Bounds the restarts, because the keys of a flattened map come from the source.
const MAX_LEARNED_FORMS: usize = 256;

/// How a buffered value is given to serde.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Form {
    scalar: ScalarForm,
    layout: Layout,
    is_not_flag: bool,
    /// If it is absent, it is an empty sequence.
    is_required: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ScalarForm {
    #[default]
    Inferred,
    Text,
    /// Text was tried, and another field with the same value was the one that needed it.
    NotText,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Layout {
    #[default]
    Inferred,
    /// A sequence of the params of all matching calls.
    Params,
    /// A sequence with an element for each matching call.
    Calls,
}

/// What a type refused, as serde describes it.
struct Mismatch {
    found: String,
    expected: String,
}

thread_local! {
    /// The latest mismatch. A flattened `Option` discards its error, so the result cannot carry it.
    static MISMATCH: RefCell<Option<Mismatch>> = const { RefCell::new(None) };
}

pub(super) fn record_mismatch(found: Unexpected<'_>, expected: &dyn de::Expected) {
    MISMATCH.set(Some(Mismatch { found: found.to_string(), expected: expected.to_string() }));
}

impl<'p> Decoder<'_, 'p> {
    pub(super) fn visit_any<V: Visitor<'p>>(mut self, visitor: V) -> Result<V::Value> {
        let (session, form) = (self.session, self.form);
        if let Input::Field(matches) = &mut self.input {
            let layout = if form.layout == Layout::Inferred && matches.is_repeated() {
                Layout::Calls
            } else {
                form.layout
            };
            if layout != Layout::Inferred || matches.is_absent() {
                return matches.visit_buffered(session, form, layout == Layout::Calls, visitor);
            } else if matches.peek_params().is_none_or(|mut params| params.next().is_none()) {
                return self.deserialize_bool(visitor);
            }
        }
        let params = match self.input {
            Input::Param(_) | Input::Element(_) => {
                return visit_outermost(session, self.into_expr()?, form, visitor);
            }
            Input::Root(call) => return visit_outermost(session, call.into(), form, visitor),
            _ => self.into_params()?,
        };
        let mut exprs = params.exprs.clone();
        let is_call = |expr| get_named_call(expr).is_some();
        let _guard =
            session.enter_buffer(|| exprs.clone().next().filter(|_| exprs.clone().count() == 1));
        match (exprs.next(), exprs.next()) {
            _ if params.exprs.clone().any(is_call) => {
                visitor.visit_map(Entries::new(session, &params, None))
            }
            (Some(expr), None) => visit_expr(session, expr, form, visitor),
            _ => visit_exprs(session, &mut params.exprs.clone(), form, visitor),
        }
    }
}

fn visit_outermost<'p, V: Visitor<'p>>(
    session: &DecodeSession<'p>,
    expr: Expr<'p>,
    form: Form,
    visitor: V,
) -> Result<V::Value> {
    let _guard = session.enter_buffer(|| Some(expr));
    visit_expr(session, expr, form, visitor)
}

/// Decrements the depth of buffering when it is dropped.
struct BufferGuard<'d>(&'d std::cell::Cell<u32>);

impl Drop for BufferGuard<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() - 1);
    }
}

impl<'p> DecodeSession<'p> {
    fn enter_buffer(&self, get_expr: impl FnOnce() -> Option<Expr<'p>>) -> BufferGuard<'_> {
        if self.buffer_depth.replace(self.buffer_depth.get() + 1) == 0 {
            let count_leaves = |expr| visit_expr(self, expr, Form::default(), LeafCount(0)).ok();
            BUFFERED_VALUE.set(
                get_expr().and_then(|expr| Some((Value::from_tokens(expr), count_leaves(expr)?))),
            );
        }
        BufferGuard(&self.buffer_depth)
    }

    fn get_form(&self, owner: Option<TypeId>, name: &str) -> Form {
        let forms = self.forms.borrow();
        let known = forms.iter().rfind(|known| Some(known.0) == owner && known.1 == name);
        known.map_or(Form::default(), |known| known.2)
    }
}

/// Returns `expr` if it is a call whose name is not a number.
fn get_named_call(expr: Expr<'_>) -> Option<Call<'_>> {
    let is_number = |expr| read_number(expr).is_some();
    expr.as_call().filter(|call| !is_number(expr) && !call.callee().is_some_and(is_number))
}

fn visit_expr<'p, V: Visitor<'p>>(
    session: &DecodeSession<'p>,
    expr: Expr<'p>,
    form: Form,
    visitor: V,
) -> Result<V::Value> {
    let decoder = Decoder::new(session, Input::Param(expr));
    match (expr, get_named_call(expr)) {
        // serde's form of a variant is a map with one entry.
        (_, Some(call)) => visitor.visit_map(VariantEntry { session, call, is_read: false }),
        (Expr::Prefixed(prefixed), _) => {
            visit_exprs(session, &mut [prefixed.argument()].into_iter(), form, visitor)
        }
        _ => match infer_scalar(expr, form) {
            Some(Unexpected::Unsigned(value)) => visitor.visit_u64(value),
            Some(Unexpected::Signed(value)) => visitor.visit_i64(value),
            Some(Unexpected::Float(value)) => visitor.visit_f64(value),
            Some(Unexpected::Bool(value)) => visitor.visit_bool(value),
            _ if matches!(expr, Expr::Call(_) | Expr::List(_)) => decoder.deserialize_seq(visitor),
            _ if matches!(expr, Expr::Bytes(_)) => decoder.deserialize_bytes(visitor),
            _ => decoder.deserialize_str(visitor),
        },
    }
}

/// Returns the number or the boolean that `expr` is given as.
fn infer_scalar(expr: Expr<'_>, form: Form) -> Option<Unexpected<'static>> {
    match read_number(expr) {
        _ if form.scalar == ScalarForm::Text || matches!(expr, Expr::String(_)) => None,
        Some(decimal) => (decimal.parse().ok().map(Unexpected::Unsigned))
            .or(decimal.parse().ok().map(Unexpected::Signed))
            .or(decimal.parse().ok().map(Unexpected::Float)),
        None => parse_bool(expr).map(Unexpected::Bool),
    }
}

struct VariantEntry<'d, 'p> {
    session: &'d DecodeSession<'p>,
    call: Call<'p>,
    is_read: bool,
}

impl<'p> MapAccess<'p> for VariantEntry<'_, 'p> {
    type Error = DecodeError;

    fn next_key_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let is_first = !std::mem::replace(&mut self.is_read, true);
        is_first
            .then(|| seed.deserialize(CowStrDeserializer::new(self.call.decoded_name())))
            .transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<S::Value> {
        match self.call.params().next() {
            Some(_) => seed.deserialize(Decoder::new(
                self.session,
                Input::Params(Params::from_owner(self.call)),
            )),
            None => seed.deserialize(de::value::UnitDeserializer::new()),
        }
    }
}

/// The params of a struct whose field names are unknown: each child, position and possible flag.
struct Entries<'d, 'p> {
    session: &'d DecodeSession<'p>,
    owner: Option<TypeId>,
    /// Each key with its expressions, of which an absent field has none.
    entries: Vec<(Cow<'p, str>, Vec<Expr<'p>>)>,
    next_index: usize,
}

impl<'d, 'p> Entries<'d, 'p> {
    fn new(session: &'d DecodeSession<'p>, params: &Params<'p>, owner: Option<TypeId>) -> Self {
        let (mut entries, mut indexes) = (Vec::<(Cow<'_, str>, Vec<_>)>::new(), HashMap::new());
        let (calls, others): (Vec<_>, Vec<_>) =
            params.exprs.clone().partition(|&expr| get_named_call(expr).is_some());
        for call in calls.into_iter().filter_map(Expr::as_call) {
            let index = *indexes.entry(call.decoded_name()).or_insert(entries.len());
            entries.extend((index == entries.len()).then(|| (call.decoded_name(), Vec::new())));
            entries[index].1.push(call.into());
        }
        for (position, &expr) in others.iter().enumerate() {
            let key = format!("${position}");
            session.record_origin(params, &[], &key, expr);
            entries.push((key.into(), vec![expr]));
            if let (Expr::Identifier(_), Some(name), Some(_)) = (expr, expr.text(), owner)
                && !session.get_form(owner, &name).is_not_flag
                && indexes.insert(name.clone(), 0).is_none()
            {
                session.record_origin(params, &[], &name, expr);
                entries.push((name, vec![expr]));
            }
        }
        for (_, name, _) in session
            .forms
            .borrow()
            .iter()
            .filter(|known| Some(known.0) == owner && known.2.is_required)
        {
            entries.extend(
                indexes
                    .insert(name.clone().into(), 0)
                    .is_none()
                    .then(|| (name.clone().into(), Vec::new())),
            );
        }
        Self { session, owner, entries, next_index: 0 }
    }

    /// Returns the first entry that explains `mismatch`, with the form that it needs, if any would
    /// do.
    fn explain_mismatch(&self, mismatch: &Mismatch) -> Option<(usize, Option<Form>)> {
        let expects = |words: &[&str]| words.iter().any(|word| mismatch.expected.contains(word));
        let explain_entry = |(index, (name, exprs)): (usize, &(Cow<'p, str>, Vec<Expr<'p>>))| {
            let old = self.session.get_form(self.owner, name);
            let is_flag = !name.starts_with('$') && matches!(exprs[..], [Expr::Identifier(_)]);
            let scalars: Vec<_> = exprs
                .iter()
                .flat_map(|&expr| expr.as_call().map_or(vec![expr], |call| call.params().collect()))
                .collect();
            let describe = |&expr: &Expr<'_>| {
                infer_scalar(expr, old)
                    .unwrap_or(Unexpected::Str(&expr.text().unwrap_or_default()))
                    .to_string()
            };
            let has_scalar = scalars.iter().any(|expr| describe(expr) == mismatch.found);
            let is_true = mismatch.found == Unexpected::Bool(true).to_string();
            let is_nested = ["map", "sequence"].contains(&&*mismatch.found)
                && !has_scalar
                && (scalars.len() > 1 || scalars.iter().any(|expr| expr.as_call().is_some()));
            let new = match old.layout {
                _ if is_flag => Form { is_not_flag: is_true.then_some(true)?, ..old },
                _ if !has_scalar && !is_nested => return None,
                Layout::Inferred
                    if expects(&["a sequence"]) && (is_nested || scalars.len() == 1) =>
                {
                    Form { layout: if is_nested { Layout::Calls } else { Layout::Params }, ..old }
                }
                Layout::Inferred if is_nested && exprs.len() > 1 => {
                    Form { layout: Layout::Params, ..old }
                }
                _ if is_nested => old,
                Layout::Inferred | Layout::Params if expects(&["tuple", "array", "struct"]) => {
                    Form { layout: Layout::Calls, ..old }
                }
                _ if old.scalar == ScalarForm::Inferred && expects(&["string"]) => {
                    Form { scalar: ScalarForm::Text, ..old }
                }
                _ if old.scalar == ScalarForm::Text && !expects(&["string"]) => {
                    Form { scalar: ScalarForm::NotText, ..old }
                }
                _ => old,
            };
            Some((index, (new != old).then_some(new)))
        };
        let explanations = self.entries.iter().enumerate().filter_map(explain_entry);
        explanations.min_by_key(|(_, form)| form.is_none())
    }

    fn learn_form(&self, name: &str, form: Form) {
        let mut forms = self.session.forms.borrow_mut();
        if let Some(owner) = self.owner.filter(|_| forms.len() < MAX_LEARNED_FORMS) {
            forms.push((owner, name.into(), form));
        }
    }
}

impl<'p> MapAccess<'p> for Entries<'_, 'p> {
    type Error = DecodeError;

    fn next_key_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((name, _)) = self.entries.get(self.next_index) else {
            // serde now reads its buffer, so any later mismatch or `Value` is a flattened field's.
            if self.owner.is_some() {
                MISMATCH.take();
                BUFFERED_VALUE.take();
            }
            self.next_index += 1;
            return Ok(None);
        };
        seed.deserialize(CowStrDeserializer::new(name.clone())).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<S::Value> {
        let (name, exprs) =
            self.entries.get(self.next_index).ok_or_else(DecodeError::from_early_value)?;
        self.next_index += 1;
        let source = match exprs[..] {
            [] => FieldSource::Absent,
            [flag @ Expr::Identifier(_)] => FieldSource::Flag(Some(flag).into(), None),
            _ => {
                FieldSource::Grouped(exprs.iter().rev().filter_map(|expr| expr.as_call()).collect())
            }
        };
        let mut matches = Matches::new("", source);
        let input = match exprs[..] {
            [expr] if name.starts_with('$') && get_named_call(expr).is_none() => Input::Param(expr),
            _ => Input::Field(&mut matches),
        };
        let form = self.session.get_form(self.owner, name);
        let result = seed.deserialize(Decoder::new(self.session, input).with_form(form));
        match exprs[..] {
            [_] if matches.take_flag().is_some() && !name.starts_with('$') => {
                self.learn_form(name, Form { is_not_flag: true, ..form })
            }
            [first, second, ..] if !matches.is_sequence => {
                return Err(DecodeError::from_repetition(name, first.span(), second.span()));
            }
            _ => {}
        }
        result
    }
}

/// Visits a struct that has a flattened field.
pub(super) fn visit_flattened<'p, V: Visitor<'p>>(
    session: &DecodeSession<'p>,
    params: &Params<'p>,
    visitor: V,
) -> Result<V::Value> {
    let mut entries = Entries::new(session, params, Some(typeid::of::<V>()));
    let result = visitor.visit_map(&mut entries);
    if entries.next_index <= entries.entries.len() {
        return result;
    }
    let mismatch = MISMATCH.take();
    let explanation = mismatch.and_then(|mismatch| entries.explain_mismatch(&mismatch));
    if let Some((index, Some(form))) = explanation {
        entries.learn_form(&entries.entries[index].0, form);
    }
    let absent = entries.entries.iter().find(|entry| entry.1.is_empty());
    result.map_err(|error| match (error.control_flow(), explanation, absent) {
        (Some(ControlFlow::MissingField(name)), ..) => {
            let form = session.get_form(entries.owner, name);
            if !form.is_required && !name.is_empty() {
                entries.learn_form(name, Form { is_required: true, ..form });
            }
            error
        }
        (_, None, Some((name, _))) => DecodeError::new(
            Kind::MissingField,
            Message::new(format!("missing child {}", quote_text(name)), "missing child"),
        ),
        _ => {
            let child = explanation.and_then(|(index, _)| entries.entries[index].1.first());
            error
                .append_text(", under `flatten`")
                .with_span(child.map_or(params.label_span(), |child| child.span()))
        }
    })
}
