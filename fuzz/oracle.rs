//! The properties of an error, in any language.

use callex::Error;

/// The report renders, and the suggestion for a lone problem removes it.
pub fn check_error(source: &str, find_error: impl Fn(&str) -> Option<Error>) {
    let Some(error) = find_error(source) else { return };
    assert!(
        error.problems().iter().all(|problem| source.get(problem.span()).is_some()),
        "{error:?}"
    );
    miette::GraphicalReportHandler::new().render_report(&mut String::new(), &error).unwrap();
    let fixed = error.apply_all_suggestions(source);
    if let ([problem], Some(remaining)) = (error.problems(), find_error(&fixed)) {
        let is_same = |other: &callex::Problem| {
            (other.span(), other.message()) == (problem.span(), problem.message())
        };
        assert!(
            problem.applicability().is_none() || !remaining.problems().iter().any(is_same),
            "{fixed:?}"
        );
    }
}
