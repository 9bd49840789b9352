//! [`Syntax`]: the built-in dialects as a value.

use std::path::Path;

use super::dialect::{Classic, Dialect, Egglog, Extended, KiCad, Scheme, SmtLib, Wat};
use super::{Program, Token, Value};
use crate::diagnostic::Error;

/// A built-in S-expression syntax. All have the same grammar and the same kind of tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// A small call language: names of letters, whole numbers and strings without escapes.
    #[default]
    Classic,
    /// A call language with identifiers, decimal numbers, escapes and `;` comments.
    Extended,
    /// KiCad's boards, schematics, libraries, netlists and design rules.
    KiCad,
    /// R7RS Scheme and PDDL.
    Scheme,
    /// SMT-LIB 2.6.
    SmtLib,
    /// The WebAssembly text format.
    Wat,
    /// egglog.
    Egglog,
}

/// Calls a function of the dialect that `$syntax` names.
macro_rules! dispatch {
    ($syntax:expr, $function:ident($argument:expr)) => {
        match $syntax {
            Syntax::Classic => Classic::$function($argument),
            Syntax::Extended => Extended::$function($argument),
            Syntax::KiCad => KiCad::$function($argument),
            Syntax::Scheme => Scheme::$function($argument),
            Syntax::SmtLib => SmtLib::$function($argument),
            Syntax::Egglog => Egglog::$function($argument),
            Syntax::Wat => Wat::$function($argument),
        }
    };
}

impl std::str::FromStr for Syntax {
    type Err = Error;

    /// Reads the name of a variant in any case, such as `kicad`.
    fn from_str(name: &str) -> Result<Self, Error> {
        let names = Self::ALL.iter().map(|syntax| format!("{syntax:?}").to_ascii_lowercase());
        let index = names.clone().position(|known| known.eq_ignore_ascii_case(name));
        index.map(|index| Self::ALL[index]).ok_or_else(|| {
            let help = format!("expected one of {}", names.collect::<Vec<_>>().join(", "));
            Error::new(name, 0..name.len(), "unknown syntax").with_help(help)
        })
    }
}

impl Syntax {
    /// Every syntax.
    pub const ALL: &[Self] = &[
        Self::Classic,
        Self::Extended,
        Self::KiCad,
        Self::Scheme,
        Self::SmtLib,
        Self::Wat,
        Self::Egglog,
    ];

    /// Returns the syntax that a file's name implies, or `None` if it implies none.
    ///
    /// ```
    /// use callex::Syntax;
    ///
    /// assert_eq!(Syntax::from_path("board.kicad_pcb"), Some(Syntax::KiCad));
    /// assert_eq!(Syntax::from_path("notes.txt"), None);
    /// ```
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let name = path.as_ref().file_name()?.to_string_lossy().to_ascii_lowercase();
        match name.rsplit_once('.').map_or("", |(_, extension)| extension) {
            "scm" | "sld" | "ss" | "sexp" | "pddl" => Some(Self::Scheme),
            "egg" => Some(Self::Egglog),
            "smt2" => Some(Self::SmtLib),
            "wat" | "wast" => Some(Self::Wat),
            "kicad_pcb" | "kicad_sch" | "kicad_sym" | "kicad_mod" | "kicad_wks" | "kicad_dru"
            | "net" => Some(Self::KiCad),
            _ => name.ends_with("-lib-table").then_some(Self::KiCad),
        }
    }

    /// Parses `source` into a tree.
    ///
    /// ```
    /// let program = callex::Syntax::Extended.parse("(pad 1 (at -0.5 2) (layer F.Cu)) ; front")?;
    /// assert_eq!(program.to_string(), "(pad 1 (at -0.5 2) (layer F.Cu))");
    /// # Ok::<(), callex::Error>(())
    /// ```
    ///
    /// # Errors
    /// With every mistake in the source, in order.
    pub fn parse(self, source: &str) -> Result<Program<'_>, Error> {
        dispatch!(self, parse(source))
    }

    /// Returns as much of the tree as can be read, and the error that [`Self::parse`] would give.
    ///
    /// Each node is text that is in the source. Unknown characters and unterminated strings have
    /// none, and a missing name is empty. An unclosed call ends with its last token, or with the
    /// source if it is still open there.
    ///
    /// ```
    /// let (program, error) = callex::Syntax::Classic.recover("(add 1 @ (neg 2)");
    /// assert_eq!(program.to_string(), "(add 1 (neg 2))");
    /// assert_eq!(error.unwrap().problems().len(), 2);
    /// ```
    pub fn recover(self, source: &str) -> (Program<'_>, Option<Error>) {
        dispatch!(self, recover(source))
    }

    /// Returns the tokens of `source`, without trivia. The parens need not balance.
    ///
    /// ```
    /// let tokens = callex::Syntax::Extended.tokenize(r#"(say "a\tb""#)?;
    /// assert_eq!(tokens.iter().map(|token| token.value()).collect::<Vec<_>>(), ["(", "say", "a\tb"]);
    /// # Ok::<(), callex::Error>(())
    /// ```
    ///
    /// # Errors
    /// With every malformed token and missing space, in order.
    pub fn tokenize(self, source: &str) -> Result<Vec<Token<'_>>, Error> {
        dispatch!(self, tokenize(source))
    }

    /// Prints `value` as a new document, indented to fit 80 columns and ending in LF.
    ///
    /// ```
    /// use callex::{Syntax, Value};
    ///
    /// let value = Value::new_call("descr", ["2\" bolt"]);
    /// assert_eq!(Syntax::SmtLib.format_value(&value)?, "(descr \"2\"\" bolt\")\n");
    /// assert!(Syntax::Classic.format_value(&value).is_err());
    /// # Ok::<(), callex::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the syntax cannot write `value`.
    pub fn format_value(self, value: &Value) -> Result<String, Error> {
        dispatch!(self, format_value(value))
    }
}
