//! A linter with one rule of its own, whose warnings have a code and a suggestion.

mod support;

use callex::{Error, Event, Expr, Program, Syntax};

const RENAMED: [(&str, &str); 3] = [("plus", "add"), ("minus", "subtract"), ("times", "multiply")];

fn main() -> std::process::ExitCode {
    let about =
        "Reports calls to `plus`, `minus` and `times` outside `(quote …)`, in the extended syntax";
    support::run_linter("lint", about, |source| Ok(check_names(&Syntax::Extended.parse(source)?)))
}

fn check_names(program: &Program<'_>) -> Result<(), Error> {
    let (mut walk, mut warnings) = (program.walk(), Vec::new());
    while let Some(event) = walk.next() {
        let Event::Enter(Expr::Call(call)) = event else { continue };
        if call.name() == "quote" {
            walk.skip_subtree();
        } else if let Some(&(old_name, new_name)) =
            RENAMED.iter().find(|(name, _)| *name == call.name())
        {
            let warning = program
                .error(call.name_span(), format!("`{old_name}` has been renamed"))
                .with_label("deprecated name");
            warnings.push(
                warning
                    .with_code("lint::renamed")
                    .with_severity(miette::Severity::Warning)
                    .with_suggestion(call.name_span(), new_name),
            );
        }
    }
    Error::all(warnings)
}
