//! One input for each kind of problem.

use callex::{Error, Expr, MAX_DEPTH, MAX_SOURCE, Syntax};

use crate::support::language::{JsGoal, Reader};

/// What is done to a source.
#[derive(Clone, Copy)]
pub enum Trigger {
    Parse(Reader, &'static str),
    Run(fn() -> Result<(), Error>),
}

impl Trigger {
    pub fn trigger_error(self) -> Option<Error> {
        match self {
            Self::Parse(reader, source) => reader.check_source(source).err(),
            Self::Run(action) => action().err(),
        }
    }
}

const CLASSIC: Reader = Reader::Sexpr(Syntax::Classic);
const EXTENDED: Reader = Reader::Sexpr(Syntax::Extended);
const SCHEME: Reader = Reader::Sexpr(Syntax::Scheme);
const JS: Reader = Reader::Js(JsGoal::ScriptOrModule);

use Trigger::{Parse, Run};

#[rustfmt::skip]
pub const ERROR_CASES: &[(&str, Trigger)] = &[
    ("Quotes from a word processor", Parse(CLASSIC, "(say “hello world”)")),
    ("A number that needs the extended syntax", Parse(CLASSIC, "(scale -1.5)")),
    ("An invisible character", Parse(CLASSIC, "(add 1\u{200B} 2)")),
    ("A missing quote, with more strings after it", Parse(CLASSIC, "(greet \"Ada)\n(greet \"Grace\")\n(greet \"Edsger\")\n")),
    ("A string that touches an atom", Parse(EXTENDED, "(layers \"F.Cu\"B.Cu)")),
    ("A missing paren, found by the indentation", Parse(CLASSIC, "(list\n  (add 1 2)\n  (neg 3\n  (mul 4 5))\n")),
    ("An extra paren, found by the indentation", Parse(CLASSIC, "(list\n  (add 1 2))\n  (neg 3)\n  (mul 4 5))\n")),
    ("An infix operator", Parse(CLASSIC, "(2 + 3)")),
    ("A name as an argument", Parse(CLASSIC, "(add pi 1)")),
    ("A name that would otherwise read as log(10, 100)", Parse(CLASSIC, "(log10 100)")),
    ("Several mistakes in one run", Parse(CLASSIC, "(add 1, 2)\n(mul x 3)\n(say \"hi)\n(neg 4\n(max 5 6)\n")),
    ("Text that formats read differently", Parse(EXTENDED, "(value 10k;1%)")),
    ("A quoted symbol without its end", Parse(SCHEME, "(define |two words 2)")),
    ("A prefix without an expression", Parse(SCHEME, "(list 'a ')")),
    ("An unresolved merge", Parse(JS, "<<<<<<< HEAD\na();\n=======\nb();\n>>>>>>> main\n")),
    ("Nesting beyond the limit", Run(|| CLASSIC.check_source(&("(f ".repeat(MAX_DEPTH + 9) + &")".repeat(MAX_DEPTH + 9))))),
    ("An identifier where a number is requested", Run(|| decode_first::<f64>("(x left)"))),
    ("A number too large for its type", Run(|| decode_first::<u8>("(alpha 256)"))),
    ("A fraction where an integer is requested", Run(|| decode_first::<u32>("(pins 2.5)"))),
    ("A misspelled child", Run(|| decode_first::<Pad>("(pad (sise 1 2) (shape rect))"))),
    ("A misspelled variant", Run(|| decode_first::<Pad>("(pad (size 1 2) (shape rekt))"))),
    ("A surplus value", Run(|| decode_first::<Pad>("(pad (size 1 2 3) (shape rect))"))),
    ("A value that the syntax cannot write", Run(|| {
        let program = callex::parse("(scale 2)")?;
        let mut editor = program.start_edit();
        editor.append_param(program.require_child("scale")?, f64::NAN);
        editor.finish().map(drop)
    })),
    ("A problem of the application's own", Run(|| {
        Err(callex::parse("(ad 1 2)")?.error(1..3, "unknown function").with_label("not defined").with_suggestion(1..3, "add"))
    })),
    ("JavaScript: a misspelled keyword", Parse(JS, "fucntion add(a, b) {\n  return a + b;\n}\n")),
    ("JavaScript: a missing brace", Parse(JS, "function f() {\n  if (a) {\n    b();\n  return 1;\n}\n")),
    ("JavaScript: full-width punctuation", Parse(JS, "console.log（1）;")),
    ("JavaScript: a string broken over two lines", Parse(JS, "say('hello\nworld')")),
    ("JavaScript: an unterminated comment", Parse(JS, "a = 1 /* one")),
    ("JavaScript: an unterminated regex", Parse(JS, "pattern = /[a-z/g")),
    ("JavaScript: an unterminated template", Parse(JS, "say(`hello)")),
    ("JavaScript: a repeated flag", Parse(JS, "pattern = /a/gig")),
    ("JavaScript: an invalid pattern", Parse(JS, "pattern = /[z-a]/")),
    ("JavaScript: a short hexadecimal escape", Parse(JS, "path = 'C:\\xyz'")),
    ("JavaScript: a doubled separator", Parse(JS, "n = 1__000")),
    ("JavaScript: a type annotation", Parse(JS, "let n: number = 1;")),
    ("JavaScript: a keyword as a name", Parse(JS, "var class = 1")),
    ("JavaScript: an assignment to a sum", Parse(JS, "if (a + 1 = b) {}")),
    ("JavaScript: operators that need parens", Parse(JS, "a = b ?? c || d")),
    ("JavaScript: a declaration as a loop's body", Parse(JS, "while (a) let b = 1")),
    ("JavaScript: a jump without a target", Parse(JS, "if (done) break")),
    ("JavaScript: a label inside itself", Parse(JS, "top: { top: ; }")),
    ("JavaScript: octal in strict code", Parse(JS, "'use strict'; mode = 0755")),
    ("JavaScript: `with` in strict code", Parse(JS, "'use strict'; with (Math) max(1)")),
    ("JavaScript: a redeclaration", Parse(JS, "let a = 1;\nlet a = 2;\n")),
    ("JavaScript: an undeclared private name", Parse(JS, "class A { f() { return this.#count } }")),
    ("JavaScript: `await` without `async`", Parse(JS, "function f() {\n  await g();\n}\n")),
    ("JavaScript: a constant without a value", Parse(JS, "const limit;")),
    ("A source beyond the limit", Run(|| {
        // Zeroed memory that is never written is not resident.
        let mut bytes = vec![0; MAX_SOURCE + 1];
        bytes[MAX_SOURCE - 49..].copy_from_slice("(add 1 2) ".repeat(5).as_bytes());
        CLASSIC.check_source(str::from_utf8(&bytes).unwrap_or_default())
    })),
];

#[derive(serde::Deserialize)]
#[expect(dead_code, reason = "only its errors are shown")]
struct Pad {
    size: (f64, f64),
    shape: Shape,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum Shape {
    Circle,
    Rect,
}

fn decode_first<T: serde::de::DeserializeOwned>(source: &str) -> Result<(), Error> {
    Syntax::Extended
        .parse(source)?
        .body()
        .map(Expr::decode::<T>)
        .try_for_each(|result| result.map(drop))
}
