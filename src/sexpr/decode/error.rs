//! The error of the decoder, which gains its span as it is returned and its path at the end.

use std::fmt::{self, Display};
use std::ops::Range;

use super::flatten::Refusal;
use crate::diagnostic::{Error, Kind, Message, escape_for_terminal, find_near_name, quote_text};
use crate::sexpr::{Expr, Program};

pub(super) struct DecodeError(Box<Details>);

struct Details {
    kind: Kind,
    message: Message,
    span: Option<Range<usize>>,
    control_flow: Option<ControlFlow>,
}

/// An error that the caller may handle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ControlFlow {
    MissingField(&'static str),
    /// A sequence of scalars has no further element.
    EndOfSequence,
    /// The type cannot be read from the call at this offset, unless that has one of these names.
    RefusedCall(usize, &'static [&'static str]),
}

pub(super) type Result<T> = std::result::Result<T, DecodeError>;

impl DecodeError {
    #[cold]
    pub(super) fn new(kind: Kind, message: Message) -> Self {
        Self(Box::new(Details { kind, message, span: None, control_flow: None }))
    }

    #[cold]
    pub(super) fn from_control_flow(control_flow: ControlFlow) -> Self {
        let mut error =
            Self::new(Kind::MissingField, Message::new("expected a value", "missing value"));
        error.0.control_flow = Some(control_flow);
        error
    }

    #[cold]
    pub(super) fn from_mismatch(expected: &str, found: Expr<'_>) -> Self {
        let message = Message::new(
            format!("expected {expected}, found {}", quote_text(found.raw())),
            format!("expected {expected}"),
        );
        Self::new(Kind::Expected, message).with_span(found.span()).with_refusal(found, &[])
    }

    pub(super) fn with_refusal(mut self, call: Expr<'_>, names: &'static [&'static str]) -> Self {
        self.0.control_flow = Some(ControlFlow::RefusedCall(call.span().start, names));
        self
    }

    pub(super) fn from_early_value() -> Self {
        serde::de::Error::custom("a value was requested before its key")
    }

    pub(super) fn append_text(self, text: &str) -> Self {
        Self(Box::new(Details { message: self.0.message.append_text(text), ..*self.0 }))
    }

    #[cold]
    pub(super) fn from_surplus(surplus: Expr<'_>, expected_count: usize) -> Self {
        let text = format!(
            "surplus value {}, expected {expected_count} value{}",
            quote_text(surplus.raw()),
            if expected_count == 1 { "" } else { "s" }
        );
        Self::new(Kind::SurplusValue, Message::new(text, "surplus value").with_hint("remove it"))
            .with_span(surplus.span())
    }

    #[cold]
    pub(super) fn from_repetition(name: &str, first: Range<usize>, second: Range<usize>) -> Self {
        let message = Message::new(format!("repeated {}", quote_text(name)), "repeated here")
            .with_secondary_label(first, "first given here");
        Self::new(Kind::SurplusValue, message.with_hint("remove one of them")).with_span(second)
    }

    /// Sets the span, unless a more exact one is set.
    #[cold]
    pub(super) fn with_span(mut self, span: Range<usize>) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    pub(super) fn control_flow(&self) -> Option<ControlFlow> {
        self.0.control_flow
    }

    pub(super) fn into_report(self, program: &Program<'_>) -> Error {
        const MAX_PATH_NAMES: usize = 8;
        let Details { kind, message, span, .. } = *self.0;
        let span = span.unwrap_or(0..0);
        let innermost = program.find_expr_at(span.start).filter(|_| !span.is_empty());
        let calls =
            std::iter::successors(innermost, |expr| expr.find_parent()).filter_map(Expr::as_call);
        let mut names: Vec<_> =
            calls.take(MAX_PATH_NAMES).map(|call| escape_for_terminal(call.name(), 40)).collect();
        names.reverse();
        let message = if names.is_empty() {
            message
        } else {
            message.append_text(&format!(" in `{}`", names.join(" > ")))
        };
        program.create_error((kind, span, message))
    }

    fn from_unknown_name(noun: &str, name: &str, known_names: &[&str]) -> Self {
        let known_names = known_names.iter().filter(|known| !known.starts_with('$'));
        let hint = match find_near_name(name, known_names.clone().map(|known| (*known, known))) {
            Some(near) => format!("did you mean {}?", quote_text(near)),
            None if known_names.clone().next().is_none() => "remove it".into(),
            None => format!(
                "expected one of {}",
                known_names.take(16).map(|known| quote_text(known)).collect::<Vec<_>>().join(", ")
            ),
        };
        Self::new(
            Kind::UnknownName,
            Message::new(format!("unknown {noun} {}", quote_text(name)), format!("unknown {noun}"))
                .with_hint(hint),
        )
    }
}

impl serde::de::Error for DecodeError {
    fn custom<T: Display>(text: T) -> Self {
        Self::new(Kind::Expected, Message::from_user_text(&text))
    }

    fn invalid_type(found: serde::de::Unexpected<'_>, expected: &dyn serde::de::Expected) -> Self {
        Refusal::from_mismatch(found, expected).record();
        Self::custom(format_args!("expected {expected}, found {found}"))
    }

    fn invalid_value(found: serde::de::Unexpected<'_>, expected: &dyn serde::de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn missing_field(name: &'static str) -> Self {
        Refusal::Absence(name).record();
        let mut error = Self::new(
            Kind::MissingField,
            Message::new(format!("missing {}", quote_text(name)), "missing field"),
        );
        error.0.control_flow = Some(ControlFlow::MissingField(name));
        error
    }

    fn unknown_field(name: &str, expected: &'static [&'static str]) -> Self {
        if name.starts_with('$') {
            return Self::new(
                Kind::SurplusValue,
                Message::new("surplus value", "no field holds this").with_hint("remove it"),
            );
        }
        Self::from_unknown_name("field", name, expected)
    }

    fn unknown_variant(name: &str, expected: &'static [&'static str]) -> Self {
        Self::from_unknown_name("variant", name, expected)
    }
}

/// serde requires this. Only [`DecodeError::into_report`] reaches a user.
impl Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.message.get_text())
    }
}

impl fmt::Debug for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for DecodeError {}
