//! [`Editor::update_call`]: the difference between two encoded values, as edits of the source.

mod align;
mod fields;

use std::collections::HashMap;

use align::{Step, align_elements};
use serde::{Deserialize, Serialize};

use super::{Editor, Part, Value};
use crate::diagnostic::{Error, Kind};
use crate::sexpr::decode::scalar::BOOLEANS;
use crate::sexpr::decode::{Origin, decode_with_origins};
use crate::sexpr::encode::{self, Field, Shape, ShapeSerializer, Writer};
use crate::sexpr::token::raw::RawKind;
use crate::sexpr::{Call, Expr};

/// How the elements of a sequence are written.
#[derive(Clone, Copy)]
enum Slot<'s> {
    Param,
    Child,
    /// Each is the params of a call with this name.
    Named(&'s str),
}

/// Where a value goes that has no element beside it.
#[derive(Clone, Copy)]
enum Anchor<'p> {
    After(Expr<'p>),
    EndOf(Expr<'p>),
}

struct Updater<'p> {
    editor: Editor<'p>,
    origins: Vec<Origin<'p>>,
    /// The name of each `bool` that became false, with its flag.
    cleared_flags: Vec<(String, Expr<'p>)>,
}

impl<'p> Editor<'p> {
    /// Changes `call` so that it decodes to `value`. It decodes the call again as a `T`, and edits
    /// only what differs, so unknown children, comments and spellings stay.
    ///
    /// ```
    /// #[derive(serde::Deserialize, serde::Serialize)]
    /// struct Pad { at: (f64, f64), layers: Vec<String> }
    ///
    /// let program = callex::Syntax::KiCad.parse("(pad (at 1.50 2) (uuid x) (layers F.Cu))")?;
    /// let call = program.require_child("pad")?;
    /// let mut pad: Pad = call.decode()?;
    /// pad.at.1 = 12.5;
    /// pad.layers.push("B.Cu".into());
    /// let mut editor = program.start_edit();
    /// editor.update_call(call, &pad)?;
    /// assert_eq!(editor.finish()?, "(pad (at 1.50 12.5) (uuid x) (layers F.Cu \"B.Cu\"))");
    /// # Ok::<(), callex::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `call` does not decode as a `T`, or `value` cannot be encoded.
    pub fn update_call<T: Serialize + Deserialize<'p>>(
        &mut self,
        call: Call<'p>,
        value: &T,
    ) -> Result<(), Error> {
        let program = self.program;
        let locate = |error: encode::EncodeError| {
            program.create_error((Kind::InvalidEdit, call.name_span(), error.into_message()))
        };
        let new = value.serialize(ShapeSerializer::default()).map_err(locate)?;
        let compare = |hidden_flags| {
            let (old, origins) = decode_with_origins::<T>(call, hidden_flags)?;
            let old = old.serialize(ShapeSerializer::default()).map_err(locate)?;
            let mut updater =
                Updater { editor: program.start_edit(), origins, cleared_flags: Vec::new() };
            updater.update_root(call, &old, &new).map(|()| updater).map_err(locate)
        };
        let mut updater = compare(Vec::new())?;
        // An absent `bool` has its default, so a flag is removed only if the type then reads false.
        let flags = std::mem::take(&mut updater.cleared_flags);
        let mut ids: Vec<_> = flags.iter().map(|(_, flag)| flag.id()).collect();
        ids.sort_unstable();
        match (!ids.is_empty()).then(|| compare(ids)) {
            Some(Ok(without_flags)) if without_flags.cleared_flags.is_empty() => {
                updater = without_flags;
                flags.into_iter().for_each(|(_, flag)| updater.editor.remove_expr(flag));
            }
            _ => flags.into_iter().for_each(|(name, flag)| {
                updater.editor.replace_expr(flag, Value::new_call(name, [false]))
            }),
        }
        self.changes.append(&mut updater.editor.changes);
        Ok(())
    }
}

impl Shape {
    fn strip_some(&self) -> &Self {
        if let Self::Some(inner) = self { inner.strip_some() } else { self }
    }

    fn elements(&self) -> &[Self] {
        if let Self::Sequence(elements) | Self::Tuple(elements) = self { elements } else { &[] }
    }
}

fn write_value(slot: Slot<'_>, shape: &Shape) -> encode::Result<Value> {
    let mut writer = Writer::default();
    match slot {
        Slot::Param => writer.write_param(shape)?,
        Slot::Child => writer.write_child(shape)?,
        Slot::Named(name) => writer.write_call(name, shape)?,
    }
    Ok(Value(writer.0))
}

impl<'p> Updater<'p> {
    fn update_root(&mut self, call: Call<'p>, old: &Shape, new: &Shape) -> encode::Result {
        match old.strip_some() {
            Shape::Variant(name, _) | Shape::UnitVariant(name) if call.has_name(name) => {
                self.update_element(Slot::Child, call.into(), old, new)
            }
            Shape::Tokens(_) => self.update_element(Slot::Child, call.into(), old, new),
            _ => self.update_params(call.into(), call.params().collect(), old, new),
        }
    }

    /// Updates `exprs`, which are all that `owner` holds of the value.
    fn update_params(
        &mut self,
        owner: Expr<'p>,
        exprs: Vec<Expr<'p>>,
        old: &Shape,
        new: &Shape,
    ) -> encode::Result {
        match (old.strip_some(), new.strip_some()) {
            (old, new) if old == new => Ok(()),
            (Shape::Struct(_, old), Shape::Struct(_, new)) => self.update_struct(owner, old, new),
            (Shape::Map(old), Shape::Map(new)) => self.update_map(owner, &exprs, old, new),
            (Shape::Tuple(old), Shape::Tuple(new)) if old.len() == new.len() => {
                let mut pairs = exprs.iter().zip(old.iter().zip(new));
                pairs.try_for_each(|(&expr, (old, new))| {
                    self.update_element(Slot::Param, expr, old, new)
                })
            }
            (Shape::Sequence(old), Shape::Sequence(new)) => {
                self.update_sequence(Slot::Param, Anchor::EndOf(owner), &exprs, old, new)
            }
            (old, new) if exprs.len() == 1 && old.is_one_param() && new.is_one_param() => {
                self.update_element(Slot::Param, exprs[0], old, new)
            }
            _ => {
                let mut writer = Writer::default();
                writer.write_params(new)?;
                exprs.into_iter().for_each(|expr| self.editor.remove_expr(expr));
                self.insert_value(Anchor::EndOf(owner), Value(writer.0));
                Ok(())
            }
        }
    }

    fn update_element(
        &mut self,
        slot: Slot<'_>,
        expr: Expr<'p>,
        old: &Shape,
        new: &Shape,
    ) -> encode::Result {
        let params = || expr.iter_children().collect();
        match (slot, old.strip_some(), new.strip_some()) {
            (_, old, new) if old == new => return Ok(()),
            (Slot::Named(_), ..) | (_, Shape::Struct(..), Shape::Struct(..)) => {
                return self.update_params(expr, params(), old, new);
            }
            (_, Shape::Variant(old_name, old), Shape::Variant(new_name, new))
                if old_name == new_name =>
            {
                return self.update_params(expr, params(), old, new);
            }
            (_, Shape::Sequence(_), Shape::Sequence(_))
            | (_, Shape::Tuple(_), Shape::Tuple(_))
            | (_, Shape::Map(_), Shape::Map(_)) => {
                let elements = expr.as_call().map_or(expr.iter_children(), Call::iter_elements);
                return self.update_params(expr, elements.collect(), old, new);
            }
            (_, _, Shape::Scalar(part)) => {
                self.editor.replace_expr(expr, match_spelling(expr, part))
            }
            _ => self.editor.replace_expr(expr, write_value(slot, new)?),
        }
        Ok(())
    }

    /// `exprs` has the source of each element of `old`.
    fn update_sequence(
        &mut self,
        slot: Slot<'_>,
        mut anchor: Anchor<'p>,
        exprs: &[Expr<'p>],
        old: &[Shape],
        new: &[Shape],
    ) -> encode::Result {
        if exprs.len() != old.len() {
            return Err("its sequence does not encode to the elements that it decodes from".into());
        }
        let mut is_at_start = true;
        for step in align_elements(old, new) {
            let value = match step {
                Step::Keep(old_index, new_index) => {
                    (anchor, is_at_start) = (Anchor::After(exprs[old_index]), false);
                    self.update_element(slot, exprs[old_index], &old[old_index], &new[new_index])?;
                    continue;
                }
                Step::Remove(index) => {
                    self.editor.remove_expr(exprs[index]);
                    continue;
                }
                Step::Copy(index) => exprs[index].into(),
                Step::Insert(index) => write_value(slot, &new[index])?,
            };
            match exprs.first().filter(|_| is_at_start) {
                Some(&first) => self.editor.insert_before(first, value),
                None => self.insert_value(anchor, value),
            }
        }
        Ok(())
    }

    /// The order of a map's entries means nothing, so they are paired by key.
    fn update_map(
        &mut self,
        owner: Expr<'p>,
        exprs: &[Expr<'p>],
        old: &[Field],
        new: &[Field],
    ) -> encode::Result {
        let calls: HashMap<_, _> = exprs
            .iter()
            .filter_map(|expr| expr.as_call())
            .map(|call| (call.decoded_name(), call))
            .collect();
        let find_call =
            |key: &str| calls.get(key).copied().ok_or("a key is not spelled as it is encoded");
        let mut old: HashMap<_, _> = old.iter().map(|(key, shape)| (key, shape)).collect();
        for (key, new) in new {
            match old.remove(key) {
                Some(old) if old == new => {}
                Some(old) => {
                    self.update_element(Slot::Named(key), find_call(key)?.into(), old, new)?
                }
                None => {
                    self.insert_value(Anchor::EndOf(owner), write_value(Slot::Named(key), new)?)
                }
            }
        }
        old.into_keys()
            .try_for_each(|key| find_call(key).map(|call| self.editor.remove_expr(call)))
            .map_err(Into::into)
    }

    /// Inserts each expression of `values`, which may have none or several.
    fn insert_value(&mut self, anchor: Anchor<'p>, values: Value) {
        let mut depth = 0;
        for parts in values.0.split_inclusive(|part| part.ends_expression(&mut depth)) {
            let value = Value(parts.into());
            match anchor {
                Anchor::After(expr) => self.editor.insert_after(expr, value),
                Anchor::EndOf(Expr::Call(call)) => self.editor.append_param(call, value),
                Anchor::EndOf(list) => self.editor.append_element(list, value),
            }
        }
    }
}

/// Returns `part` with the quoting or the kind of boolean that `old` has, if it can have that.
fn match_spelling(old: Expr<'_>, part: &Part) -> Value {
    let rules = old.program().rules;
    let is_atom = |text: &&str| {
        let kind = rules.classify_token(text);
        let is_plain = rules.decode_atom(text) == *text
            && rules.can_start_line(text)
            && rules.tail_marker != Some(text);
        is_plain
            && (kind == Some(RawKind::Name)
                || (kind == Some(RawKind::Number) && matches!(old, Expr::Number(_))))
    };
    let atom = match (old, part) {
        (Expr::Identifier(_) | Expr::Number(_), Part::String(text)) => {
            Some(text.as_str()).filter(is_atom)
        }
        (_, Part::Bool(value)) => BOOLEANS
            .iter()
            .find(|pair| pair.contains(&old.raw()))
            .map(|pair| pair[usize::from(*value)]),
        _ => None,
    };
    atom.map_or_else(|| Value(vec![part.clone()]), Value::new_atom)
}
