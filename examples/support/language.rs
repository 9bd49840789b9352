//! The `--syntax`, `--eval` and file arguments that several examples take.

use std::io;
use std::path::{Path, PathBuf};

use callex::js::{self, SourceType};
use callex::{Error, Syntax};
use clap::ValueEnum;
use miette::Diagnostic;

use super::{Failure, Input};

/// The values of `--syntax`.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Language {
    Classic,
    Extended,
    Kicad,
    Scheme,
    Smtlib,
    Wat,
    Egglog,
    /// A script, or a module if only that reading is valid
    Js,
    JsScript,
    JsModule,
    JsCommonjs,
}

/// The parser that a [`Language`] selects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Sexpr(Syntax),
    Js(JsGoal),
}

/// Which source types are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JsGoal {
    ScriptOrModule,
    /// Also CommonJS.
    NodeFile,
    Only(SourceType),
}

impl Language {
    pub fn get_reader(self) -> Reader {
        match self {
            Self::Classic => Reader::Sexpr(Syntax::Classic),
            Self::Extended => Reader::Sexpr(Syntax::Extended),
            Self::Kicad => Reader::Sexpr(Syntax::KiCad),
            Self::Scheme => Reader::Sexpr(Syntax::Scheme),
            Self::Smtlib => Reader::Sexpr(Syntax::SmtLib),
            Self::Wat => Reader::Sexpr(Syntax::Wat),
            Self::Egglog => Reader::Sexpr(Syntax::Egglog),
            Self::Js => Reader::Js(JsGoal::ScriptOrModule),
            Self::JsCommonjs => Reader::Js(JsGoal::Only(SourceType::CommonJs)),
            Self::JsScript => Reader::Js(JsGoal::Only(SourceType::Script)),
            Self::JsModule => Reader::Js(JsGoal::Only(SourceType::Module)),
        }
    }
}

impl Reader {
    pub fn from_path(path: &Path) -> Option<Self> {
        let is_js = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("js"));
        let goal =
            SourceType::from_path(path).map(JsGoal::Only).or(is_js.then_some(JsGoal::NodeFile));
        goal.map(Self::Js).or_else(|| Syntax::from_path(path).map(Self::Sexpr))
    }

    /// Selects JavaScript for a file without an extension whose `#!` line names node.
    pub fn from_shebang(path: &Path, text: &str) -> Option<Self> {
        let command = text.strip_prefix("#!")?.lines().next()?;
        let names_node =
            command.split([' ', '\t', '/']).any(|word| matches!(word, "node" | "nodejs"));
        (names_node && path.extension().is_none()).then_some(Self::Js(JsGoal::NodeFile))
    }

    pub fn check_source(self, source: &str) -> Result<(), Error> {
        match self {
            Self::Sexpr(syntax) => syntax.parse(source).map(drop),
            Self::Js(source_type) => parse_js(source, source_type).map(drop),
        }
    }
}

pub fn parse_js(source: &str, goal: JsGoal) -> Result<js::Program<'_>, Error> {
    match goal {
        JsGoal::ScriptOrModule => js::parse(source),
        JsGoal::NodeFile => js::parse_node_file(source),
        JsGoal::Only(source_type) => source_type.parse(source),
    }
}

pub fn tokenize_js(source: &str, goal: JsGoal) -> Result<js::Tokens<'_>, Error> {
    if let JsGoal::Only(source_type) = goal {
        source_type.tokenize(source)
    } else {
        js::tokenize(source)
    }
}

#[derive(clap::Args)]
pub struct SourceArgs {
    /// The language of the source [default: by the file's name, or else classic]
    #[arg(long, value_enum)]
    syntax: Option<Language>,
    /// The source text itself, in place of a file
    #[arg(long, short, value_name = "TEXT", conflicts_with = "file", allow_hyphen_values = true)]
    eval: Option<String>,
    /// The file to read, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

impl SourceArgs {
    pub fn select_reader(&self, text: &str) -> Reader {
        self.syntax
            .map(Language::get_reader)
            .or_else(|| Reader::from_path(&self.file))
            .or_else(|| Reader::from_shebang(&self.file, text))
            .unwrap_or(Reader::Sexpr(Syntax::Classic))
    }

    pub fn read_input(&self) -> Result<Input, Failure> {
        match self
            .eval
            .as_deref()
            .map_or_else(|| Input::read_file(&self.file), |text| Ok(Input::from_text(text)))
        {
            Err(Failure::Read { name, cause }) if cause.kind() == io::ErrorKind::NotFound => {
                Err(Failure::Read {
                    name,
                    cause: io::Error::other(format!("{cause}; pass source text with `--eval`")),
                })
            }
            result => result,
        }
    }
}

/// Returns a line with the flag for each syntax that the help of `error` names, or nothing.
pub fn format_syntax_flags(error: &Error) -> String {
    let help: String = error
        .problems()
        .iter()
        .take(100)
        .filter_map(Diagnostic::help)
        .map(|help| help.to_string())
        .collect();
    let names = [
        ("extended syntax", "extended"),
        ("KiCad", "kicad"),
        ("Scheme", "scheme"),
        ("SMT-LIB", "smtlib"),
        ("WAT", "wat"),
        ("as a module", "js-module"),
    ];
    let flags: Vec<_> = names
        .iter()
        .filter(|(name, _)| help.contains(name))
        .map(|(_, flag)| format!("`--syntax {flag}`"))
        .collect();
    if flags.is_empty() {
        String::new()
    } else {
        format!("note: select a syntax with {}\n", flags.join(" or "))
    }
}

/// Returns a line that names a better syntax for a `source` that `reader` has refused, or nothing.
pub fn format_syntax_note(error: &Error, reader: Reader, source: &str) -> String {
    // `add(1, 2)` and `a` are JavaScript too, but more likely a mistake in a call.
    let has_js_punctuation = source.contains(['=', '{', '.']) || source.contains(");");
    if reader == Reader::Sexpr(Syntax::Classic)
        && has_js_punctuation
        && js::parse_node_file(source).is_ok()
    {
        return "note: this is valid JavaScript; select it with `--syntax js`\n".into();
    }
    format_syntax_flags(error)
}
