//! `import` and `export` declarations.

use std::collections::HashMap;

use nom::Parser;
use nom::combinator::cut;
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::combinators::*;
use super::function::Naming;
use super::statement::StatementContext;
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::js::TokenKind::*;
use crate::js::early_errors::BindingKind;
use crate::js::error::{Cause, Expectation};
use crate::js::strings::ContextualKeyword;
use crate::js::{Clause, Expression, Id, Identifier, List, NodeId, Statement, Token};

impl<T: Tracer> Cursor<'_, '_, T> {
    fn parse_module_keyword(self, context: StatementContext) -> Parsed<Self, Token> {
        self.state.has_module_declaration.set(true);
        if context == StatementContext::TopLevel && self.has_flags(GrammarFlags::MODULE) {
            match_token(self.kind()).parse(self)
        } else {
            self.fail_with(Cause::MisplacedModuleDeclaration)
        }
    }

    fn parse_as_keyword(self) -> Parsed<Self, Token> {
        match_word(ContextualKeyword::As, Expectation::As).parse(self)
    }

    fn parse_from_keyword(self) -> Parsed<Self, Token> {
        match_word(ContextualKeyword::From, Expectation::From).parse(self)
    }

    fn parse_imported_binding(self) -> Parsed<Self> {
        self.parse_binding_identifier(Some(BindingKind::Lexical))
    }

    /// ```text
    /// import = "import" (import_clause "from")? module_request semicolon
    /// ```
    pub(super) fn parse_import(self, context: StatementContext) -> Parsed<Self, Statement> {
        let keyword = |input: Self| input.parse_module_keyword(context);
        let clause = terminated(as_list(Self::parse_import_clause), cut(Self::parse_from_keyword));
        let specifiers =
            opt_if(|input| !input.is_at(String), clause).map(|list| list.unwrap_or(List::EMPTY));
        delimited(keyword, (specifiers, Self::parse_module_request), Self::parse_semicolon)
            .map(|(specifiers, (source, attributes))| Statement::Import {
                specifiers,
                source,
                attributes,
            })
            .parse(self)
    }

    /// ```text
    /// import_clause = identifier ("," named_imports)? | named_imports
    /// ```
    fn parse_import_clause(self) -> Parsed<Self, ()> {
        let default = as_element(as_node(Self::parse_imported_binding.map(Clause::ImportDefault)));
        match self.kind() {
            Star | OpenBrace => self.parse_named_imports(),
            _ => terminated(default, opt((match_token(Comma), Self::parse_named_imports)))
                .parse(self),
        }
    }

    /// ```text
    /// named_imports = "*" "as" identifier | "{" (import_specifier ("," import_specifier)* ","?)? "}"
    /// ```
    fn parse_named_imports(self) -> Parsed<Self, ()> {
        let namespace = preceded(
            (match_token(Star), cut(Self::parse_as_keyword)),
            Self::parse_imported_binding,
        );
        let specifier = as_element(as_node(Self::parse_import_specifier));
        match self.kind() {
            Star => as_element(as_node(namespace.map(Clause::ImportNamespace))).parse(self),
            _ => {
                in_brackets(OpenBrace, separate_by_commas(Some(CloseBrace), specifier)).parse(self)
            }
        }
    }

    /// ```text
    /// import_specifier = (export_name "as")? identifier
    /// ```
    fn parse_import_specifier(self) -> Parsed<Self, Clause> {
        let is_renamed = |input: Self| {
            input.is_at(String) || input.peek_after(input.token()).is_word(ContextualKeyword::As)
        };
        let imported =
            opt_if(is_renamed, terminated(Self::parse_export_name, cut(Self::parse_as_keyword)));
        let (rest, (imported, local)) = (imported, Self::parse_imported_binding).parse(self)?;
        let imported = imported.unwrap_or_else(|| rest.copy_node(local));
        Ok((rest, Clause::ImportSpecifier { imported, local }))
    }

    fn copy_node(self, id: Id<Expression>) -> Id<Expression> {
        let node = self.get_node(id);
        self.push_node(node.span().into(), node.value)
    }

    /// ```text
    /// module_request = string ("with" "{" (attribute ("," attribute)* ","?)? "}")?
    /// attribute      = export_name ":" string
    /// ```
    fn parse_module_request(self) -> Parsed<Self, (Id<Expression>, List<Clause>)> {
        let string = |input: Self| match input.kind() {
            String => Ok((input, input.consume_literal())),
            _ => input.fail_with(Cause::Expected(Expectation::String)),
        };
        let mut key_spans = HashMap::new();
        let key = validate(Self::parse_export_name, |rest, &key| {
            let name = rest.get_export_name(key);
            if let Some(first) = key_spans.insert(name.value, name.span()) {
                rest.report_conflict(Cause::DuplicateKey, name.span(), first);
            }
        });
        let attribute = separated_pair(key, expect_token(Colon), string)
            .map(|(key, value)| Clause::ImportAttribute { key, value });
        let attributes =
            opt(preceded(match_token(With), comma_list(OpenBrace, as_node(attribute))));
        (string, attributes.map(|list| list.unwrap_or(List::EMPTY))).parse(self)
    }

    /// ```text
    /// export_name = identifier_name | string
    /// ```
    fn parse_export_name(self) -> Parsed<Self> {
        let name = self.token().to_identifier();
        match self.kind() {
            String => {
                let is_unicode = self.state.lexer.borrow().strings[name.value].as_str().is_some();
                self.report_if(!is_unicode, Cause::InvalidExportName, name.span());
                Ok((self, self.consume_literal()))
            }
            kind if kind.is_identifier_name() => Ok((self, self.consume_name())),
            _ => self.fail_with(Cause::Expected(Expectation::Identifier)),
        }
    }

    /// Returns the text of `id`, which [`Self::parse_export_name`] has returned.
    fn get_export_name(self, id: Id<Expression>) -> Identifier {
        let node = self.get_node(id);
        let (Expression::Identifier(name) | Expression::String(name)) = node.value else {
            unreachable!("an export name is an identifier or a string");
        };
        Identifier::new(name, node.span().into())
    }

    /// Records a name under which something is exported, which must be unique.
    pub(super) fn add_export(self, name: Identifier) {
        self.report_if_error(self.state.exports.borrow_mut().add_exported_name(name));
    }

    /// ```text
    /// export = "export" (export_all | export_list | export_default | declaration)
    /// ```
    pub(super) fn parse_export(self, context: StatementContext) -> Parsed<Self, Statement> {
        let (rest, _) = self.parse_module_keyword(context)?;
        let declaration = as_node(|input: Self| input.parse_declaration(context));
        match rest.kind() {
            Star => terminated(Self::parse_export_all, Self::parse_semicolon).parse(rest),
            OpenBrace => terminated(Self::parse_export_list, Self::parse_semicolon).parse(rest),
            Default => rest.parse_export_default(),
            Var | Let | Const | Function | Class | Async if rest.is_at_declaration(context) => {
                in_flags(|flags| flags | GrammarFlags::EXPORTED, declaration)
                    .map(Statement::ExportDeclaration)
                    .parse(rest)
            }
            _ => rest.fail_with(Cause::Expected(Expectation::Declaration)),
        }
    }

    /// ```text
    /// export_all = "*" ("as" export_name)? "from" module_request
    /// ```
    fn parse_export_all(self) -> Parsed<Self, Statement> {
        let name = validate(Self::parse_export_name, |rest, &id| {
            rest.add_export(rest.get_export_name(id))
        });
        let exported = preceded(match_token(Star), opt(preceded(Self::parse_as_keyword, name)));
        separated_pair(exported, cut(Self::parse_from_keyword), Self::parse_module_request)
            .map(|(exported, (source, attributes))| Statement::ExportAll {
                exported,
                source,
                attributes,
            })
            .parse(self)
    }

    /// ```text
    /// export_list      = "{" (export_specifier ("," export_specifier)* ","?)? "}" ("from" module_request)?
    /// export_specifier = export_name ("as" export_name)?
    /// ```
    fn parse_export_list(self) -> Parsed<Self, Statement> {
        let mut locals = Vec::new();
        let specifier = |input: Self| {
            let alias = opt(preceded(Self::parse_as_keyword, Self::parse_export_name));
            let (rest, (local, alias)) = (Self::parse_export_name, alias).parse(input)?;
            let exported = alias.unwrap_or_else(|| rest.copy_node(local));
            rest.add_export(rest.get_export_name(exported));
            locals.push(local);
            Ok((rest, Clause::ExportSpecifier { local, exported }))
        };
        let request = opt(preceded(Self::parse_from_keyword, Self::parse_module_request));
        let (rest, (specifiers, request)) =
            (comma_list(OpenBrace, as_node(specifier)), request).parse(self)?;
        for local in locals.into_iter().filter(|_| request.is_none()) {
            let name = rest.get_export_name(local);
            match rest.get_node(local).value {
                Expression::String(_) => rest.report(Cause::InvalidExportName, name.span()),
                // A reserved word cannot have been declared, so it needs no check of its own.
                _ => rest.state.exports.borrow_mut().add_local_name(name),
            }
        }
        let (source, attributes) = request.unzip();
        let attributes = attributes.unwrap_or(List::EMPTY);
        Ok((rest, Statement::ExportNamed { specifiers, source, attributes }))
    }

    /// ```text
    /// export_default = "default" (function | class | assignment semicolon)
    /// ```
    fn parse_export_default(self) -> Parsed<Self, Statement> {
        let keyword = validate(match_token(Default), |rest, keyword| {
            rest.add_export(keyword.to_identifier())
        });
        let declaration = |input: Self| match input.kind() {
            Class => input.parse_class(Naming::DefaultExport),
            _ => input.parse_function(Naming::DefaultExport),
        };
        let exported = |input: Self| {
            if matches!(input.kind(), Function | Class) || input.is_at_async_function() {
                as_node(declaration.map(Statement::Declaration)).map(NodeId::from).parse(input)
            } else {
                terminated(Self::parse_assignment, Self::parse_semicolon)
                    .map(NodeId::from)
                    .parse(input)
            }
        };
        preceded(keyword, exported).map(Statement::ExportDefault).parse(self)
    }
}
