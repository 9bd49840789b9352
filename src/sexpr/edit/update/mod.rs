//! [`Editor::update_call`]: the difference between two encoded values, as edits of the source.

mod align;

use std::borrow::Cow;

use align::{Step, align_elements};
use serde::{Deserialize, Serialize};

use super::{Editor, Part, Value};
use crate::diagnostic::{Error, Kind};
use crate::sexpr::decode::scalar::BOOLEANS;
use crate::sexpr::decode::{Origin, decode_with_origins};
use crate::sexpr::encode::{
    self, Field, Shape, ShapeSerializer, Writer, check_positions, parse_position,
};
use crate::sexpr::token::raw::RawKind;
use crate::sexpr::{Call, Expr};

/// How the elements of a sequence are written.
#[derive(Clone, Copy)]
enum Slot<'s> {
    Param,
    Child,
    /// Each is the params of a call with this name.
    Named(&'s Cow<'static, str>),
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
    cleared_flags: Vec<(Cow<'static, str>, Expr<'p>)>,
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
        Slot::Named(name) => writer.write_call(name.clone(), shape)?,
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
        use std::collections::HashMap;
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

    fn update_struct(&mut self, owner: Expr<'p>, old: &[Field], new: &[Field]) -> encode::Result {
        check_positions(new)?;
        let find_shape =
            |fields: &'_ [Field], name: &str| fields.iter().position(|field| field.0 == name);
        let removed = old.iter().filter(|(name, _)| find_shape(new, name).is_none());
        let mut fields: Vec<_> = new
            .iter()
            .map(|(name, shape)| (name, shape))
            .chain(removed.map(|(name, _)| (name, &Shape::None)))
            .collect();
        fields.sort_by_key(|(name, _)| {
            parse_position(name).unwrap_or(usize::MAX - usize::from(*name == "$rest"))
        });
        // A new position goes after the previous one, and the first after the name of the call.
        let mut position_anchor =
            owner.as_call().and_then(Call::callee).map_or(Anchor::EndOf(owner), Anchor::After);
        // A position that only has its default is written if a later one is.
        let mut unwritten = Vec::new();
        for (name, new) in fields {
            let old = find_shape(old, name).map_or(&Shape::None, |index| &old[index].1);
            let exprs = self.list_origins(owner, name);
            let is_position = parse_position(name).is_some();
            if old != new && (is_position || name == "$rest") && exprs.is_empty() {
                for shape in unwritten.drain(..) {
                    self.insert_value(position_anchor, write_value(Slot::Param, shape)?);
                }
            }
            match (&**name, exprs.first()) {
                (_, None) if old == new && is_position => unwritten.push(new),
                _ if old == new => {}
                ("$rest", _) => self.update_sequence(
                    Slot::Param,
                    position_anchor,
                    &exprs,
                    old.elements(),
                    new.elements(),
                )?,
                ("$children", _) => self.update_sequence(
                    Slot::Child,
                    Anchor::EndOf(owner),
                    &exprs,
                    old.elements(),
                    new.elements(),
                )?,
                (_, Some(&expr)) if is_position && *new == Shape::None => {
                    self.editor.remove_expr(expr)
                }
                (_, Some(&expr)) if is_position => {
                    self.update_element(Slot::Param, expr, old, new)?
                }
                (_, None) if is_position => {
                    self.insert_value(position_anchor, write_value(Slot::Param, new)?)
                }
                _ => self
                    .update_field(owner, name, &exprs, old, new)
                    .map_err(|error| error.with_field(name))?,
            }
            position_anchor = exprs
                .first()
                .filter(|_| is_position)
                .map_or(position_anchor, |&expr| Anchor::After(expr));
        }
        Ok(())
    }

    /// `flag` has the bare name of the field and any value after it, if the source has those.
    #[expect(clippy::ptr_arg, reason = "a clone of a static name allocates nothing")]
    fn update_field(
        &mut self,
        owner: Expr<'p>,
        name: &Cow<'static, str>,
        flag: &[Expr<'p>],
        old: &Shape,
        new: &Shape,
    ) -> encode::Result {
        let calls = owner
            .iter_children()
            .filter(|expr| expr.as_call().is_some_and(|call| call.has_name(name)));
        let calls: Vec<_> = calls.collect();
        let mut writer = Writer::default();
        match (flag, &calls[..], old.strip_some(), new.strip_some()) {
            (_, _, Shape::Sequence(old), Shape::Sequence(elements))
                if !calls.is_empty() && !elements.is_empty() =>
            {
                return match elements[0].is_one_param() {
                    true => {
                        let params: Vec<_> =
                            calls.iter().flat_map(|call| call.iter_children()).collect();
                        self.update_sequence(
                            Slot::Param,
                            Anchor::EndOf(calls[0]),
                            &params,
                            old,
                            elements,
                        )
                    }
                    false => self.update_sequence(
                        Slot::Named(name),
                        Anchor::EndOf(owner),
                        &calls,
                        old,
                        elements,
                    ),
                };
            }
            (&[flag], [], _, Shape::Scalar(Part::Bool(false))) => {
                self.cleared_flags.push((name.clone(), flag))
            }
            (&[_, value], _, _, &Shape::Flag(is_set) | &Shape::Scalar(Part::Bool(is_set))) => {
                self.editor.replace_expr(value, match_spelling(value, &Part::Bool(is_set)))
            }
            (_, &[call], _, &Shape::Flag(is_set)) if call.iter_children().next().is_some() => {
                return self.update_element(
                    Slot::Named(name),
                    call,
                    old,
                    &Shape::Scalar(Part::Bool(is_set)),
                );
            }
            (_, &[call], _, shape)
                if !matches!(shape, Shape::None | Shape::Flag(_) | Shape::Sequence(_)) =>
            {
                return self.update_element(Slot::Named(name), call, old, new);
            }
            _ => {
                flag.iter().chain(&calls).for_each(|&expr| self.editor.remove_expr(expr));
                writer.write_field(name, new)?;
            }
        }
        // KiCad reads a flag only before the children.
        let is_flag = matches!(writer.0[..], [Part::Atom(_)]);
        let last_atom = owner.as_call().filter(|_| is_flag).and_then(|call| {
            call.iter_elements().take_while(|expr| expr.as_call().is_none()).last()
        });
        self.insert_value(last_atom.map_or(Anchor::EndOf(owner), Anchor::After), Value(writer.0));
        Ok(())
    }

    fn list_origins(&self, owner: Expr<'p>, field: &str) -> Vec<Expr<'p>> {
        let id = Some(owner.id());
        let origins = &self.origins[self.origins.partition_point(|origin| origin.owner < id)..];
        let origins = origins.iter().take_while(|origin| origin.owner == id);
        origins.filter(|origin| *origin.field == *field).map(|origin| origin.expr).collect()
    }

    /// Inserts each expression of `values`, which may have none or several.
    fn insert_value(&mut self, anchor: Anchor<'p>, values: Value) {
        let mut depth = 0;
        let ends_expression = |part: &Part| {
            depth += i32::from(*part == Part::Open) - i32::from(*part == Part::Close);
            depth == 0 && !matches!(part, Part::Prefix(_) | Part::Copy(_))
        };
        for value in values.0.split_inclusive(ends_expression).map(|parts| Value(parts.into())) {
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
        (Expr::Identifier(_) | Expr::Number(_), Part::String(bytes)) => {
            str::from_utf8(bytes).ok().filter(is_atom)
        }
        (_, Part::Bool(value)) => BOOLEANS
            .iter()
            .find(|pair| pair.contains(&old.raw()))
            .map(|pair| pair[usize::from(*value)]),
        _ => None,
    };
    atom.map_or_else(|| Value(vec![part.clone()]), Value::new_atom)
}
