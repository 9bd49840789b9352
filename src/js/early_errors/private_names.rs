//! A class declares each private name once, and an enclosing class declares each one that is used.

use std::collections::HashMap;

use crate::js::error::{Cause, SyntaxError};
use crate::js::{Identifier, MethodKind, StringId};
use crate::text::TextRange;

#[derive(Default)]
struct Class {
    declarations: HashMap<StringId, (Identifier, MethodKind, bool)>,
    references: Vec<(StringId, TextRange)>,
}

#[derive(Default)]
pub(in crate::js) struct PrivateNames(Vec<Class>);

impl PrivateNames {
    pub(in crate::js) fn enter_class(&mut self) {
        self.0.push(Class::default());
    }

    /// Passes the unresolved references to the enclosing class, or returns them if there is none.
    pub(in crate::js) fn exit_class(&mut self) -> Vec<(StringId, TextRange)> {
        let Class { declarations, mut references } = self.0.pop().unwrap_or_default();
        references.retain(|(name, _)| !declarations.contains_key(name));
        if let Some(outer) = self.0.last_mut() {
            outer.references.append(&mut references);
        }
        references
    }

    /// Returns `false` outside every class.
    pub(in crate::js) fn add_reference(&mut self, name: StringId, span: TextRange) -> bool {
        let Some(class) = self.0.last_mut() else { return false };
        if !class.declarations.contains_key(&name) {
            class.references.push((name, span));
        }
        true
    }

    /// A field counts as a method. Only a getter and a setter may share a name.
    pub(in crate::js) fn declare_name(
        &mut self,
        name: Identifier,
        kind: MethodKind,
        is_static: bool,
    ) -> Result<(), SyntaxError> {
        let Some(class) = self.0.last_mut() else { return Ok(()) };
        let Some((first, first_kind, is_first_static)) =
            class.declarations.insert(name.value, (name, kind, is_static))
        else {
            return Ok(());
        };
        class.declarations.insert(name.value, (first, MethodKind::Method, is_static));
        let is_pair = matches!(
            (first_kind, kind),
            (MethodKind::Get, MethodKind::Set) | (MethodKind::Set, MethodKind::Get)
        ) && is_static == is_first_static;
        if is_pair {
            Ok(())
        } else {
            Err(SyntaxError::new(Cause::Redeclaration, name.span()).with_related(first.span()))
        }
    }
}
