//! Exported names are unique, and the local names that are exported are declared.

use std::collections::HashMap;

use super::Scopes;
use crate::js::error::{Cause, SyntaxError};
use crate::js::{Identifier, StringId};

#[derive(Default)]
pub(in crate::js) struct Exports {
    exported_names: HashMap<StringId, Identifier>,
    local_names: Vec<Identifier>,
}

impl Exports {
    pub(in crate::js) fn add_exported_name(&mut self, name: Identifier) -> Result<(), SyntaxError> {
        let first = self.exported_names.insert(name.value, name);
        first.map_or(Ok(()), |first| {
            Err(SyntaxError::new(Cause::DuplicateExport, name.span()).with_related(first.span()))
        })
    }

    pub(in crate::js) fn add_local_name(&mut self, name: Identifier) {
        self.local_names.push(name);
    }

    /// `scopes` must be at the end of the top level.
    pub(in crate::js) fn iter_undeclared(
        &self,
        scopes: &Scopes,
    ) -> impl Iterator<Item = SyntaxError> {
        self.local_names
            .iter()
            .filter(|name| !scopes.is_declared(name.value))
            .map(|name| SyntaxError::new(Cause::UndeclaredExport, name.span()))
    }
}
