//! Updates the fields of a struct: its positions, its flags and its named children.

use super::{Anchor, Slot, Updater, match_spelling, write_value};
use crate::sexpr::decode::Origin;
use crate::sexpr::edit::{Part, Value};
use crate::sexpr::encode::{self, Field, Shape, Writer, check_positions, get_field_order};
use crate::sexpr::{Call, Expr};

/// One field of the call `owner`, with its two values.
#[derive(Clone, Copy)]
struct FieldChange<'s, 'p> {
    owner: Expr<'p>,
    /// As the source spells it, which may be an alias.
    name: &'s str,
    old: &'s Shape,
    new: &'s Shape,
}

fn find_shape<'s>(fields: &'s [Field], name: &str) -> Option<&'s Shape> {
    fields.iter().find(|field| field.0 == name).map(|field| &field.1)
}

impl<'p> Updater<'p> {
    pub(super) fn update_struct(
        &mut self,
        owner: Expr<'p>,
        old: &[Field],
        new: &[Field],
    ) -> encode::Result {
        check_positions(new)?;
        let removed = old.iter().filter(|(name, _)| find_shape(new, name).is_none());
        let mut changes: Vec<_> = (new.iter().chain(removed))
            .map(|(name, _)| {
                let [old, new] =
                    [old, new].map(|fields| find_shape(fields, name).unwrap_or(&Shape::None));
                FieldChange { owner, name, old, new }
            })
            .collect();
        changes.sort_by_key(|change| get_field_order(change.name));
        let position_count =
            changes.partition_point(|change| get_field_order(change.name) < usize::MAX);
        let (positions, others) = changes.split_at(position_count);
        self.update_positions(owner, positions)?;
        for &change in others.iter().filter(|change| change.old != change.new) {
            let result = if change.name == "$children" {
                let (old, new) = (change.old.elements(), change.new.elements());
                self.update_sequence(
                    Slot::Child,
                    Anchor::EndOf(owner),
                    &self.list_exprs(change),
                    old,
                    new,
                )
            } else {
                let name = self.find_source_name(change, old)?;
                self.update_named(FieldChange { name, ..change })
            };
            result.map_err(|error| error.with_field(change.name))?;
        }
        Ok(())
    }

    /// `changes` has `$0`, `$1` and so on, and then any `$rest`.
    fn update_positions(
        &mut self,
        owner: Expr<'p>,
        changes: &[FieldChange<'_, 'p>],
    ) -> encode::Result {
        let callee = owner.as_call().and_then(Call::callee);
        let mut anchor = callee.map_or(Anchor::EndOf(owner), Anchor::After);
        // A position that only has its default is written if a later one is.
        let mut unwritten = Vec::new();
        for &change in changes {
            let (FieldChange { name, old, new, .. }, exprs) = (change, self.list_exprs(change));
            if old != new && exprs.is_empty() {
                for shape in unwritten.drain(..) {
                    self.insert_value(anchor, write_value(Slot::Param, shape)?);
                }
            }
            match exprs.first() {
                _ if name == "$rest" => self.update_sequence(
                    Slot::Param,
                    anchor,
                    &exprs,
                    old.elements(),
                    new.elements(),
                )?,
                None if old == new => unwritten.push(new),
                None => self.insert_value(anchor, write_value(Slot::Param, new)?),
                Some(&expr) if *new == Shape::None => self.editor.remove_expr(expr),
                Some(&expr) => self.update_element(Slot::Param, expr, old, new)?,
            }
            anchor = exprs.first().copied().map_or(anchor, Anchor::After);
        }
        Ok(())
    }

    fn update_named(&mut self, change: FieldChange<'_, 'p>) -> encode::Result {
        let FieldChange { owner, name, old, new } = change;
        let has_name = |expr: &Expr<'_>| expr.as_call().is_some_and(|call| call.has_name(name));
        let calls: Vec<_> = owner.iter_children().filter(has_name).collect();
        // The bare name of the field, and any value after it.
        let mut flag = self.list_exprs(change);
        flag.retain(|expr| expr.as_call().is_none());
        match (&flag[..], &calls[..], new.strip_some()) {
            (_, &[first, ..], Shape::Sequence(elements)) if !elements.is_empty() => {
                let old = old.strip_some().elements();
                if !elements[0].is_one_param() {
                    return self.update_sequence(
                        Slot::Named(name),
                        Anchor::EndOf(owner),
                        &calls,
                        old,
                        elements,
                    );
                }
                let params: Vec<_> = calls.iter().flat_map(|call| call.iter_children()).collect();
                self.update_sequence(Slot::Param, Anchor::EndOf(first), &params, old, elements)?;
            }
            (&[flag], [], Shape::Scalar(Part::Bool(false))) => {
                self.cleared_flags.push((name.into(), flag))
            }
            (&[_, value], _, &Shape::Flag(is_set) | &Shape::Scalar(Part::Bool(is_set))) => {
                self.editor.replace_expr(value, match_spelling(value, &Part::Bool(is_set)))
            }
            (_, &[call], &Shape::Flag(is_set)) if call.iter_children().next().is_some() => self
                .update_element(Slot::Named(name), call, old, &Shape::Scalar(Part::Bool(is_set)))?,
            (_, &[call], shape)
                if !matches!(shape, Shape::None | Shape::Flag(_) | Shape::Sequence(_)) =>
            {
                self.update_element(Slot::Named(name), call, old, new)?
            }
            _ => {
                for expr in flag.into_iter().chain(calls) {
                    self.editor.remove_expr(expr);
                }
                self.insert_field(change)?;
            }
        }
        Ok(())
    }

    fn insert_field(
        &mut self,
        FieldChange { owner, name, new, .. }: FieldChange<'_, 'p>,
    ) -> encode::Result {
        let mut writer = Writer::default();
        writer.write_field(name, new)?;
        // KiCad reads a flag only before the children.
        let flag_owner = owner.as_call().filter(|_| matches!(writer.0[..], [Part::Atom(_)]));
        let last_atom = flag_owner.and_then(|call| {
            call.iter_elements().take_while(|expr| expr.as_call().is_none()).last()
        });
        self.insert_value(last_atom.map_or(Anchor::EndOf(owner), Anchor::After), Value(writer.0));
        Ok(())
    }

    /// Returns the alias under which the source gives a field, or else its own name.
    ///
    /// serde does not say whose alias a name is, but it lists the names of one field together.
    fn find_source_name<'s>(
        &self,
        change: FieldChange<'s, 'p>,
        fields: &[Field],
    ) -> encode::Result<&'s str> {
        let origins = self.find_origins(change.owner);
        let needs_source = |name: &&str| {
            let is_empty = |shape: &Shape| match shape {
                Shape::Sequence(elements) => elements.is_empty(),
                _ => matches!(shape, Shape::None | Shape::Flag(false)),
            };
            !find_shape(fields, name).is_none_or(is_empty)
                && origins.iter().all(|origin| origin.field != *name)
        };
        let is_encoded = |name: &&&str| find_shape(fields, name).is_some();
        for origin in origins.iter().filter(|origin| find_shape(fields, &origin.field).is_none()) {
            let Some(index) = origin.names.iter().position(|name| origin.field == *name) else {
                continue;
            };
            let (before, after) = origin.names.split_at(index);
            let neighbors =
                before.iter().rfind(is_encoded).into_iter().chain(after.iter().find(is_encoded));
            match neighbors.copied().filter(needs_source).collect::<Vec<_>>()[..] {
                [name] if name == change.name => return Ok(origin.names[index]),
                [first, second] if [first, second].contains(&change.name) => {
                    return Err(format!(
                        "`{}` could be an alias of `{first}` or of `{second}`",
                        origin.field
                    )
                    .as_str()
                    .into());
                }
                _ => {}
            }
        }
        Ok(change.name)
    }

    fn find_origins(&self, owner: Expr<'p>) -> &[Origin<'p>] {
        let id = Some(owner.id());
        let start = self.origins.partition_point(|origin| origin.owner < id);
        &self.origins[start..self.origins.partition_point(|origin| origin.owner <= id)]
    }

    fn list_exprs(&self, change: FieldChange<'_, 'p>) -> Vec<Expr<'p>> {
        let origins = self.find_origins(change.owner).iter();
        origins.filter(|origin| origin.field == change.name).map(|origin| origin.expr).collect()
    }
}
