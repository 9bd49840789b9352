//! Binds each identifier, in constant time for each.
//!
//! Names are interned, so the innermost binding of one is an index by its id. The scopes are
//! entered in source order, each with all of its declarations, which is what hoisting means.

use std::collections::HashSet;

use super::{BindingData, BindingKind, NONE, Occurrence, Role, ScopeData};
use crate::js::ScopeKind;
use crate::js::early_errors::BindingKind as Rule;

pub(super) struct Resolution {
    pub(super) bindings: Vec<BindingData>,
    /// Each declaration that another binding of its name hides, as in `catch (e) { var e }`.
    pub(super) hidden_declarations: Vec<(u32, u32)>,
}

/// Sets the `binding` of each of `occurrences`, and links those of one binding by `next`.
/// `arguments` is the id of that name, if it occurs.
pub(super) fn resolve_names(
    scopes: &[ScopeData],
    occurrences: &mut [Occurrence],
    name_count: usize,
    arguments: Option<u32>,
) -> Resolution {
    let first_declarations = group_declarations(scopes, occurrences, arguments);
    let (mut bindings, mut hidden_declarations) = (Vec::<BindingData>::new(), Vec::new());
    // `shadowed` has the earlier entry of `innermost` for each visible binding, and `open` has the
    // length of `shadowed` outside each open scope.
    let (mut innermost, mut shadowed, mut open) = (vec![NONE; name_count], Vec::new(), Vec::new());
    let leave_until = |scope: u32,
                       open: &mut Vec<(u32, usize)>,
                       shadowed: &mut Vec<(u32, u32)>,
                       innermost: &mut [u32]| {
        while let Some((_, length)) = open.pop_if(|top| top.0 != scope) {
            shadowed
                .drain(length..)
                .rev()
                .for_each(|(name, binding)| innermost[name as usize] = binding);
        }
    };
    for (index, scope) in (0..).zip(scopes) {
        leave_until(scope.parent, &mut open, &mut shadowed, &mut innermost);
        open.push((index, shadowed.len()));
        let (mut position, uses_arguments) = first_declarations[index as usize];
        let mut declare_name = |name: u32, kind| {
            // A `var` in the body is the parameter of its name.
            let is_same = |earlier: &BindingData| {
                earlier.scope == index
                    || (scope.kind == ScopeKind::FunctionBody
                        && earlier.scope == scope.parent
                        && matches!(kind, BindingKind::Var | BindingKind::Function))
            };
            if !bindings.get(innermost[name as usize] as usize).is_some_and(is_same) {
                shadowed.push((
                    name,
                    std::mem::replace(&mut innermost[name as usize], bindings.len() as u32),
                ));
                bindings.push(BindingData { name, kind, scope: index, first_occurrence: NONE });
            }
            innermost[name as usize]
        };
        while let Some(declaration) = occurrences.get_mut(position as usize) {
            declaration.binding = declare_name(
                declaration.name,
                declaration.role.declared_kind().unwrap_or(BindingKind::Var),
            );
            position = declaration.next;
        }
        if let Some(name) = arguments.filter(|_| uses_arguments) {
            declare_name(name, BindingKind::Arguments);
        }
        let end = scopes
            .get(index as usize + 1)
            .map_or(occurrences.len() as u32, |next| next.first_occurrence);
        for position in scope.first_occurrence..end {
            let occurrence = &mut occurrences[position as usize];
            leave_until(occurrence.scope, &mut open, &mut shadowed, &mut innermost);
            let visible = innermost[occurrence.name as usize];
            match occurrence.role.declared_kind() {
                None => occurrence.binding = visible,
                Some(_) => hidden_declarations
                    .extend((visible != occurrence.binding).then_some((position, visible))),
            }
        }
    }
    for (position, occurrence) in occurrences.iter_mut().enumerate().rev() {
        let binding = bindings.get_mut(occurrence.binding as usize);
        occurrence.next = binding.map_or(NONE, |binding| {
            std::mem::replace(&mut binding.first_occurrence, position as u32)
        });
    }
    Resolution { bindings, hidden_declarations }
}

/// Links the declarations of each scope by `next`. Returns the first of each, and whether it needs
/// an `arguments` binding.
fn group_declarations(
    scopes: &[ScopeData],
    occurrences: &mut [Occurrence],
    arguments: Option<u32>,
) -> Vec<(u32, bool)> {
    let is_hoisted = |occurrence: &Occurrence| {
        let rule = match occurrence.role.declared_kind() {
            Some(BindingKind::Var) => Rule::Var,
            Some(BindingKind::Function) => Rule::Function,
            _ => Rule::Lexical,
        };
        rule.is_hoisted_from(scopes[occurrence.scope as usize].kind)
    };
    // Annex B hoists a function out of its block, unless a `var` of its name would be an error or
    // would be a parameter.
    let block_functions =
        occurrences.iter().filter(|other| other.role == Role::SloppyFunction && !is_hoisted(other));
    let names: HashSet<_> = block_functions.map(|function| function.name).collect();
    let is_obstacle = |other: &&Occurrence| {
        other.role.declared_kind().is_some_and(|kind| kind != BindingKind::CatchParameter)
            && !is_hoisted(other)
            && names.contains(&other.name)
    };
    let obstacles: HashSet<_> = occurrences
        .iter()
        .take_while(|_| !names.is_empty())
        .filter(is_obstacle)
        .map(|other| (other.scope, other.name))
        .collect();
    let can_leave_block = |function: &Occurrence| {
        let target = scopes[function.scope as usize].variable_scope;
        let outermost = if scopes[target as usize].kind == ScopeKind::FunctionBody {
            scopes[target as usize].parent
        } else {
            target
        };
        let ancestors = std::iter::successors(Some(function.scope), |&scope| {
            (scope != outermost).then(|| scopes[scope as usize].parent)
        });
        !ancestors.skip(1).any(|scope| obstacles.contains(&(scope, function.name)))
    };

    let mut groups = vec![(NONE, false); scopes.len()];
    for (position, occurrence) in occurrences.iter_mut().enumerate().rev() {
        let scope = &scopes[occurrence.scope as usize];
        if occurrence.role.declared_kind().is_some() {
            let leaves_block = is_hoisted(occurrence)
                || (occurrence.role == Role::SloppyFunction && can_leave_block(occurrence));
            let home = if leaves_block { scope.variable_scope } else { occurrence.scope };
            occurrence.next = std::mem::replace(&mut groups[home as usize].0, position as u32);
        } else if Some(occurrence.name) == arguments && scope.arguments_scope != NONE {
            groups[scope.arguments_scope as usize].1 = true;
        }
    }
    groups
}
