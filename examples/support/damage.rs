//! Damages valid sources, and classifies what the suggestions make of them.

use std::fmt;
use std::ops::Range;

use callex::{JsonOptions, WriteJson};

use super::language::{Reader, parse_js, tokenize_js};

/// A mistake in one token. `None` stands for any token.
#[derive(Clone, Copy)]
pub enum Damage {
    Missing(Option<&'static str>),
    Repeated(Option<&'static str>),
    MissingOpeningQuote,
    MissingClosingQuote,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// The fixed source has the original tree.
    pub restored: usize,
    /// The fixed source is valid, and has another tree.
    pub wrong: usize,
}

#[derive(Debug, Default)]
pub struct Tally {
    pub trial_count: usize,
    pub safe: Counts,
    pub all: Counts,
    /// For each wrong safe fix, the first line that it changed, and the original of the damaged
    /// line.
    pub wrong_lines: Vec<[String; 2]>,
}

impl fmt::Display for Damage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(text) => write!(formatter, "missing {}", text.unwrap_or("token")),
            Self::Repeated(text) => write!(formatter, "repeated {}", text.unwrap_or("token")),
            Self::MissingOpeningQuote => formatter.write_str("missing opening quote"),
            Self::MissingClosingQuote => formatter.write_str("missing closing quote"),
        }
    }
}

impl Damage {
    /// Returns what replaces `token`, or `None` if this damage does not apply to it.
    fn replace_token(self, token: &str) -> Option<String> {
        let is_string =
            token.len() > 1 && token.starts_with(['"', '\'']) && token.ends_with(['"', '\'']);
        match self {
            Self::Missing(text) => text.is_none_or(|text| text == token).then(String::new),
            Self::Repeated(None) => Some(format!("{token} {token}")),
            Self::Repeated(Some(text)) => (text == token).then(|| token.repeat(2)),
            Self::MissingOpeningQuote => is_string.then(|| token[1..].into()),
            Self::MissingClosingQuote => is_string.then(|| token[..token.len() - 1].into()),
        }
    }
}

pub fn list_damages(reader: Reader) -> &'static [Damage] {
    use Damage::{Missing, MissingClosingQuote, MissingOpeningQuote, Repeated};
    match reader {
        Reader::Sexpr(_) => &[
            Missing(Some(")")),
            Repeated(Some(")")),
            Missing(Some("(")),
            Repeated(Some("(")),
            MissingClosingQuote,
            MissingOpeningQuote,
        ],
        Reader::Js(_) => &[
            Missing(Some(")")),
            Missing(Some("]")),
            Missing(Some("}")),
            Missing(None),
            Repeated(None),
            MissingClosingQuote,
            MissingOpeningQuote,
        ],
    }
}

/// Damages random tokens of `sources` until `trial_count` results were invalid, or for 20 times as
/// many attempts.
pub fn run_trials(
    reader: Reader,
    sources: &[String],
    damage: Damage,
    trial_count: usize,
    seed: u64,
) -> Tally {
    let (mut random, mut tally) = (fastrand::Rng::with_seed(seed), Tally::default());
    for _ in 0..20 * trial_count {
        let Some(source) = random.choice(sources).filter(|_| tally.trial_count < trial_count)
        else {
            break;
        };
        let mut spans = list_token_spans(reader, source);
        random.shuffle(&mut spans);
        let damage_span = |span: Range<usize>| {
            let replacement = damage.replace_token(&source[span.clone()])?;
            Some([&source[..span.start], &replacement, &source[span.end..]].concat())
        };
        let Some(damaged) = spans.into_iter().find_map(damage_span) else { continue };
        let Err(error) = reader.check_source(&damaged) else { continue };
        let expected = format_tree(reader, source);
        let count_result = |fixed: &str, counts: &mut Counts| {
            let tree = if fixed == source { expected.clone() } else { format_tree(reader, fixed) };
            let is_wrong = tree.is_some() && tree != expected;
            counts.restored += usize::from(tree == expected);
            counts.wrong += usize::from(is_wrong);
            is_wrong
        };
        let fixed = error.apply_suggestions(&damaged);
        if count_result(&fixed, &mut tally.safe) {
            let find_changed_line = |text: &str| {
                let mut pairs = text.lines().zip(damaged.lines()).enumerate();
                let (index, (line, _)) = pairs.find(|(_, (line, other))| line != other)?;
                Some(format!("{}: {line}", index + 1))
            };
            tally
                .wrong_lines
                .push([&fixed, source].map(|text| find_changed_line(text).unwrap_or_default()));
        }
        count_result(&error.apply_all_suggestions(&damaged), &mut tally.all);
        tally.trial_count += 1;
    }
    tally
}

fn list_token_spans(reader: Reader, source: &str) -> Vec<Range<usize>> {
    match reader {
        Reader::Sexpr(syntax) => {
            syntax.tokenize(source).iter().flatten().map(|token| token.span()).collect()
        }
        Reader::Js(source_type) => tokenize_js(source, source_type)
            .iter()
            .flat_map(|tokens| tokens.iter())
            .map(|token| token.span())
            .collect(),
    }
}

fn format_tree(reader: Reader, source: &str) -> Option<Vec<u8>> {
    let (mut json, options) = (Vec::new(), JsonOptions::default());
    match reader {
        Reader::Sexpr(syntax) => syntax.parse(source).ok()?.write_json(&mut json, options),
        Reader::Js(source_type) => {
            parse_js(source, source_type).ok()?.write_json(&mut json, options)
        }
    }
    .ok()?;
    Some(json)
}
