//! A compiler from calls to JavaScript: `(add 2 (subtract 4 2))` becomes `add(2, subtract(4, 2));`.

mod support;

use std::io::Write;
use std::process::ExitCode;

use callex::{Call, Error, Event, Expr, Number, Program};

/// The words that cannot name a function in a script, a module or strict code.
const RESERVED: &str = "await break case catch class const continue debugger default delete do \
    else enum export extends false finally for function if implements import in instanceof \
    interface let new null package private protected public return static super switch this throw \
    true try typeof var void while with yield";

/// Above this, a JavaScript number cannot tell neighboring integers apart.
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

fn main() -> ExitCode {
    let about = "Compiles calls in the classic syntax to JavaScript with the same meaning";
    support::run_on_file("compile", about, |input, output| {
        let script = callex::parse(&input.text).and_then(|program| compile_program(&program));
        Ok(output.write_all(script.map_err(|error| input.create_failure(error))?.as_bytes())?)
    })
}

fn compile_program(program: &Program<'_>) -> Result<String, Error> {
    let reserved: std::collections::HashSet<_> = RESERVED.split_whitespace().collect();
    let (mut script, mut errors) = (String::new(), Vec::new());
    for statement in program.body() {
        // Without parens, a leading "use strict" would be an instruction and not a value.
        let (open, close) =
            if matches!(statement, Expr::String(_)) { ("(", ");\n") } else { ("", ";\n") };
        script += open;
        let mut separator = "";
        for event in statement.walk() {
            if let Event::Enter(_) = event {
                script += separator;
            }
            separator = if let Event::Leave(_) = event { ", " } else { "" };
            match event {
                Event::Enter(Expr::Call(call)) if reserved.contains(call.name()) => {
                    errors.push(create_reserved_word_error(program, call))
                }
                Event::Enter(Expr::Call(call)) => script.extend([call.name(), "("]),
                Event::Leave(Expr::Call(_)) => script += ")",
                // From the value and not the text, because JavaScript reads `010` as eight.
                Event::Enter(Expr::Number(number)) => match number.to::<u64>() {
                    Ok(value) if value <= MAX_SAFE_INTEGER => script += &value.to_string(),
                    _ => errors.push(create_inexact_number_error(program, number)),
                },
                Event::Enter(Expr::String(string)) => push_string(&mut script, &string.value()),
                _ => {}
            }
        }
        script += close;
    }
    Error::all(errors).map(|()| script)
}

/// Rust's escapes are JavaScript's too, except that there `\0` and a digit would be octal.
fn push_string(script: &mut String, value: &str) {
    script.push('"');
    for character in value.chars() {
        match character {
            '\'' => script.push(character),
            '\0' => script.extend(character.escape_unicode()),
            _ => script.extend(character.escape_debug()),
        }
    }
    script.push('"');
}

fn create_reserved_word_error(program: &Program<'_>, call: Call<'_>) -> Error {
    let name = call.name();
    program
        .error(call.name_span(), format!("`{name}` is a reserved word in JavaScript"))
        .with_label("this cannot name a function")
        .with_help(format!("choose another name, such as `{name}Of`"))
}

fn create_inexact_number_error(program: &Program<'_>, number: Number<'_>) -> Error {
    program
        .error(number.span(), "number is too large for JavaScript to hold exactly")
        .with_label(format!("more than {MAX_SAFE_INTEGER}"))
        .with_help("put `\"` around it to pass it as a string")
}
