//! `import` and `export` declarations.

use std::collections::HashMap;

use nom::Parser;
use nom::combinator::{cond, cut, opt};
use nom::sequence::{preceded, separated_pair, terminated};

use super::function::Naming;
use super::statement::StatementContext;
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::js::TokenKind::*;
use crate::js::early_errors::BindingKind;
use crate::js::error::{Cause, Expectation, SyntaxError};
use crate::js::strings::ContextualKeyword;
use crate::js::{
    Clause, Expression, Id, Identifier, List, Node, NodeId, Statement, StringId, Token,
};

fn convert_to_name(token: Token) -> Identifier {
    Node::new(StringId(token.payload), token.span)
}

impl<'s, 'a, T: Tracer> Cursor<'s, 'a, T> {
    fn parse_module_keyword(self, statement_context: StatementContext) -> Parsed<Self, Token> {
        self.state.has_module_declaration.set(true);
        if statement_context == StatementContext::TopLevel && self.has_flags(GrammarFlags::MODULE) {
            Ok((self, self.advance()))
        } else {
            self.fail_with(Cause::MisplacedModuleDeclaration)
        }
    }

    /// ```text
    /// import = "import" (import_clause "from")? module_request semicolon
    /// ```
    pub(super) fn parse_import(
        self,
        statement_context: StatementContext,
    ) -> Parsed<Self, Statement> {
        self.parse_module_keyword(statement_context)?;
        let clause = cond(
            !self.is_at(String),
            terminated(
                Self::parse_import_clause,
                cut(Self::match_word(ContextualKeyword::From, Expectation::From)),
            ),
        );
        let import = |(specifiers, (source, attributes)): (Option<_>, _)| Statement::Import {
            specifiers: specifiers.unwrap_or(List::EMPTY),
            source,
            attributes,
        };
        terminated((clause, Self::parse_module_request), Self::parse_semicolon)
            .map(import)
            .parse(self)
    }

    /// ```text
    /// import_clause = identifier | (identifier ",")? ("*" "as" identifier | "{" (import_specifier ","?)* "}")
    /// ```
    fn parse_import_clause(self) -> Parsed<Self, List<Clause>> {
        let binding = |input: Self| input.parse_binding_identifier(Some(BindingKind::Lexical));
        self.collect_list(|| {
            if !matches!(self.kind(), Star | OpenBrace) {
                self.push_element(Self::as_node(binding.map(Clause::ImportDefault)).parse(self)?.1);
                if !self.skip_token(Comma) {
                    return Ok(());
                }
            }
            if self.is_at(Star) {
                let namespace = preceded(
                    (
                        Self::match_token(Star),
                        cut(Self::match_word(ContextualKeyword::As, Expectation::As)),
                    ),
                    binding,
                );
                self.push_element(
                    Self::as_node(namespace.map(Clause::ImportNamespace)).parse(self)?.1,
                );
            } else {
                let (_, specifiers) =
                    Self::comma_list(OpenBrace, Self::as_node(Self::parse_import_specifier))
                        .parse(self)?;
                self.iter_list(specifiers).for_each(|id| self.push_element(id));
            }
            Ok(())
        })
    }

    /// ```text
    /// import_specifier = (export_name "as")? identifier
    /// ```
    fn parse_import_specifier(self) -> Parsed<Self, Clause> {
        let is_renamed =
            self.peek_after(self.token()).is_word(ContextualKeyword::As) || self.is_at(String);
        let imported = cond(
            is_renamed,
            terminated(
                Self::parse_export_name,
                cut(Self::match_word(ContextualKeyword::As, Expectation::As)),
            ),
        );
        let (_, (imported, local)) =
            (imported, |input: Self| input.parse_binding_identifier(Some(BindingKind::Lexical)))
                .parse(self)?;
        Ok((
            self,
            Clause::ImportSpecifier {
                imported: imported.unwrap_or_else(|| self.copy_node(local)),
                local,
            },
        ))
    }

    fn copy_node(self, id: Id<Expression>) -> Id<Expression> {
        let node = self.get_node(id);
        self.push_node(node.span().into(), node.value)
    }

    /// ```text
    /// module_request = string ("with" "{" (export_name ":" string ","?)* "}")?
    /// ```
    fn parse_module_request(self) -> Parsed<Self, (Id<Expression>, List<Clause>)> {
        let string = |input: Self| {
            if input.is_at(String) {
                Ok((input, input.consume_literal()))
            } else {
                input.fail_with(Cause::Expected(Expectation::String))
            }
        };
        let mut key_spans = HashMap::new();
        let key = |input: Self| {
            let (token, result) = (input.token(), input.parse_export_name()?);
            if let Some(first) = key_spans.insert(token.payload, token.span()) {
                input.report_error(
                    SyntaxError::new(Cause::DuplicateKey, token.span()).with_related(first),
                );
            }
            Ok(result)
        };
        let attribute = separated_pair(key, Self::expect_token(Colon), string)
            .map(|(key, value)| Clause::ImportAttribute { key, value });
        let attributes = opt(preceded(
            Self::match_token(With),
            Self::comma_list(OpenBrace, Self::as_node(attribute)),
        ));
        (string, attributes.map(|attributes| attributes.unwrap_or(List::EMPTY))).parse(self)
    }

    /// ```text
    /// export_name = identifier_name | string
    /// ```
    fn parse_export_name(self) -> Parsed<Self> {
        let token = self.token();
        match token.kind {
            String => {
                let is_unicode =
                    self.state.lexer.borrow().strings[StringId(token.payload)].as_str().is_some();
                self.report_if(!is_unicode, Cause::InvalidExportName, token.span());
                Ok((self, self.consume_literal()))
            }
            kind if kind.is_identifier_name() => Ok((self, self.consume_name())),
            _ => self.fail_with(Cause::Expected(Expectation::Identifier)),
        }
    }

    /// Parses the name under which something is exported, which must be unique.
    fn parse_exported_name(self) -> Parsed<Self> {
        let token = self.token();
        self.parse_export_name().inspect(|_| self.add_export(convert_to_name(token)))
    }

    pub(super) fn add_export(self, name: Identifier) {
        let result = self.state.exports.borrow_mut().add_exported_name(name);
        result.unwrap_or_else(|error| self.report_error(error));
    }

    /// ```text
    /// export = "export" (export_all | export_list | export_default | declaration)
    /// ```
    pub(super) fn parse_export(
        self,
        statement_context: StatementContext,
    ) -> Parsed<Self, Statement> {
        self.parse_module_keyword(statement_context)?;
        match self.kind() {
            Star => terminated(Self::parse_export_all, Self::parse_semicolon).parse(self),
            OpenBrace => terminated(Self::parse_export_list, Self::parse_semicolon).parse(self),
            Default => self.parse_export_default(),
            Var | Let | Const | Function | Class | Async
                if self.is_at_declaration(statement_context) =>
            {
                let declaration =
                    Self::in_flags(GrammarFlags::EXPORTED, GrammarFlags::NONE, |input: Self| {
                        input.parse_declaration(statement_context)
                    });
                Self::as_node(declaration).map(Statement::ExportDeclaration).parse(self)
            }
            _ => self.fail_with(Cause::Expected(Expectation::Declaration)),
        }
    }

    /// ```text
    /// export_all = "*" ("as" export_name)? "from" module_request
    /// ```
    fn parse_export_all(self) -> Parsed<Self, Statement> {
        let exported = preceded(
            Self::match_token(Star),
            opt(preceded(
                Self::match_word(ContextualKeyword::As, Expectation::As),
                Self::parse_exported_name,
            )),
        );
        let export = separated_pair(
            exported,
            cut(Self::match_word(ContextualKeyword::From, Expectation::From)),
            Self::parse_module_request,
        );
        export
            .map(|(exported, (source, attributes))| Statement::ExportAll {
                exported,
                source,
                attributes,
            })
            .parse(self)
    }

    /// ```text
    /// export_list = "{" (export_name ("as" export_name)? ","?)* "}" ("from" module_request)?
    /// ```
    fn parse_export_list(self) -> Parsed<Self, Statement> {
        let mut local_tokens = Vec::new();
        let specifier = |input: Self| {
            let token = input.token();
            let (_, (local, exported)) = (
                Self::parse_export_name,
                opt(preceded(
                    Self::match_word(ContextualKeyword::As, Expectation::As),
                    Self::parse_exported_name,
                )),
            )
                .parse(input)?;
            local_tokens.push(token);
            if exported.is_none() {
                input.add_export(convert_to_name(token));
            }
            Ok((
                input,
                Clause::ExportSpecifier {
                    local,
                    exported: exported.unwrap_or_else(|| input.copy_node(local)),
                },
            ))
        };
        let request = opt(preceded(
            Self::match_word(ContextualKeyword::From, Expectation::From),
            Self::parse_module_request,
        ));
        let (_, (specifiers, request)) =
            (Self::comma_list(OpenBrace, Self::as_node(specifier)), request).parse(self)?;
        for token in local_tokens.into_iter().filter(|_| request.is_none()) {
            match token.kind {
                String => self.report_if(true, Cause::InvalidExportName, token.span()),
                // A reserved word cannot have been declared, so it needs no check of its own.
                _ => self.state.exports.borrow_mut().add_local_name(convert_to_name(token)),
            }
        }
        let (source, attributes) = request.unzip();
        Ok((
            self,
            Statement::ExportNamed {
                specifiers,
                source,
                attributes: attributes.unwrap_or(List::EMPTY),
            },
        ))
    }

    /// ```text
    /// export_default = "default" (function | class | assignment semicolon)
    /// ```
    fn parse_export_default(self) -> Parsed<Self, Statement> {
        self.add_export(convert_to_name(self.advance()));
        let declaration = |input: Self| {
            if input.is_at(Class) {
                input.parse_class(Naming::DefaultExport)
            } else {
                input.parse_function(Naming::DefaultExport)
            }
        };
        let (_, exported) = if matches!(self.kind(), Function | Class)
            || self.is_at_async_function()
        {
            Self::as_node(declaration.map(Statement::Declaration)).map(NodeId::from).parse(self)
        } else {
            terminated(Self::parse_assignment, Self::parse_semicolon).map(NodeId::from).parse(self)
        }?;
        Ok((self, Statement::ExportDefault(exported)))
    }
}
