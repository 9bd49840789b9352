//! Lists the corrections of a misspelled keyword, of another language's word and of look-alike
//! punctuation.

use super::error_context::ErrorContext;
use super::search::Candidate;
use super::weights::WEIGHTS;
use crate::diagnostic::Applicability::{self, Safe, Unsafe};
use crate::diagnostic::find_near_name;
use crate::js::Token;
use crate::js::TokenKind::{self, *};
use crate::js::error::{Cause, SyntaxError};
use crate::text::{TextEdit, find_line_end, normalize_char};

/// Words and operators of other languages, with JavaScript's. A safe one has only this meaning, at
/// the same precedence.
const FOREIGN_WORDS: &[(&[&str], &str, Applicability)] = &[
    (&["elif", "elseif", "elsif"], "else if", Safe),
    (&["and"], "&&", Safe),
    (&["or"], "||", Safe),
    (&["def", "fn", "func", "fun"], "function", Safe),
    (&["except"], "catch", Safe),
    (&["raise"], "throw", Safe),
    (&["form"], "from", Safe),
    (&["=<"], "<=", Safe),
    (&["===="], "===", Safe),
    (&["is not", "<>"], "!==", Unsafe),
    (&["is"], "===", Unsafe),
    (&["not"], "!", Unsafe),
    (&["mod"], "%", Unsafe),
    (&["foreach"], "for", Unsafe),
    (&["val", "final"], "const", Unsafe),
    (&["local", "int", "float", "double", "String", "string", "boolean", "bool"], "let", Unsafe),
    (&["->"], "=>", Unsafe),
    (&["#"], "//", Unsafe),
];

/// A shorter word is near a keyword by chance too often for a safe correction.
const MIN_SAFE_MISSPELLING_BYTES: usize = 5;

/// A wrong word is the token itself, the one before it, or the one before a preceding or enclosing
/// `(`.
pub(super) fn list_word_corrections(context: ErrorContext<'_>) -> Vec<Candidate> {
    let before_opener = context
        .split_at_opener()
        .filter(|(_, inner)| inner[0].kind == OpenParen)
        .and_then(|(outer, _)| outer.last());
    let tokens = [
        context.before.last(),
        context.after.first(),
        context.find_token_before_parens(),
        before_opener,
    ];
    let mut candidates = Vec::new();
    for token in tokens.into_iter().flatten().filter(|token| !is_used_as_name(context, token)) {
        let start = token.span().start;
        let corrections =
            find_foreign_word(context, token).or_else(|| find_near_keyword(context, token));
        candidates.extend(corrections.map(|(length, replacement, applicability)| {
            let error = SyntaxError::new(Cause::ForeignWord, start..start + length);
            let edit = TextEdit::replace_span(start..start + length, replacement);
            let candidate = Candidate::new(Some(error), vec![edit], WEIGHTS.distinctive_pattern);
            if applicability == Safe { candidate } else { candidate.into_guess() }
        }));
    }
    candidates
}

/// Returns whether the source also has the name of `token` where only a variable or a property can
/// be.
fn is_used_as_name(context: ErrorContext<'_>, token: &Token) -> bool {
    let is_use = |pair: &[Token]| {
        (pair[0].kind, pair[0].payload) == (Name, token.payload)
            && matches!(pair[1].kind, Dot | Comma | CloseParen | Assign | Semicolon | Colon)
    };
    token.kind == Name && context.tokens.windows(2).any(is_use)
}

fn find_foreign_word(
    context: ErrorContext<'_>,
    token: &Token,
) -> Option<(usize, &'static str, Applicability)> {
    let rest = &context.text[token.span().start..];
    let is_word_char = |character: char| character.is_alphanumeric() || "_$".contains(character);
    let is_match = |word: &&&str| {
        rest.strip_prefix(**word)
            .is_some_and(|after| !(word.ends_with(is_word_char) && after.starts_with(is_word_char)))
    };
    let (word, replacement, applicability) =
        FOREIGN_WORDS.iter().find_map(|&(words, replacement, applicability)| {
            Some((*words.iter().find(is_match)?, replacement, applicability))
        })?;
    let following = &context.tokens
        [context.tokens.partition_point(|other| other.span.start <= token.span.start)..];
    let is_low_operator = |token: &Token| {
        matches!(token.kind, CloseParen | Semicolon | Comma | And | Or | Question)
            || matches!(context.get_text(Some(token)), "and" | "or")
    };
    let is_operand_part =
        |token: &&Token| matches!(token.kind, Name | This | Dot) && !is_low_operator(token);
    match word {
        // `not` binds less tightly than a comparison, and `!` more tightly.
        "not"
            if following
                .iter()
                .find(|token| !is_operand_part(token))
                .is_some_and(|next| !is_low_operator(next)) =>
        {
            None
        }
        "->" if rest[2..].starts_with(is_word_char) => Some((2, ".", Unsafe)),
        _ => Some((word.len(), replacement, applicability)),
    }
}

fn find_near_keyword(
    context: ErrorContext<'_>,
    token: &Token,
) -> Option<(usize, &'static str, Applicability)> {
    let name =
        Some(context.get_text(Some(token))).filter(|name| token.kind == Name && name.len() > 1)?;
    let keywords = TokenKind::KEYWORDS.iter().filter_map(|keyword| keyword.text());
    let keyword = find_near_name(name, keywords.map(|keyword| (keyword, keyword)))?;
    let is_certain = name.len() >= MIN_SAFE_MISSPELLING_BYTES || name.eq_ignore_ascii_case(keyword);
    Some((name.len(), keyword, Applicability::safe_if(is_certain)))
}

/// Replaces the look-alike punctuation from the error to the end of its line: that outside strings,
/// and the quotes of those strings.
pub(super) fn correct_punctuation(context: ErrorContext<'_>) -> Option<Candidate> {
    let start = context.error.span.start as usize;
    let line = &context.text[start..find_line_end(context.text, start)];
    line.chars().next().filter(|&first| normalize_char(first) != first)?;
    let (mut edits, mut open_quote) = (Vec::new(), None::<char>);
    for (index, character) in line.char_indices() {
        let (ascii, end) = (normalize_char(character), index + character.len_utf8());
        let is_apostrophe = line[..index].ends_with(char::is_alphanumeric)
            && line[end..].starts_with(char::is_alphabetic);
        let is_delimiter = match open_quote {
            Some(open) if open.is_ascii() => character == open && !line[..index].ends_with('\\'),
            Some(open) => normalize_char(open) == ascii && !is_apostrophe,
            None if line[index..].starts_with("//") || line[index..].starts_with("/*") => break,
            None => matches!(ascii, '"' | '\'' | '`'),
        };
        if ascii != character && (open_quote.is_none() || is_delimiter) {
            edits.push(TextEdit::replace_span(start + index..start + end, ascii));
        }
        if is_delimiter {
            open_quote = open_quote.xor(Some(character));
        }
    }
    let error = SyntaxError::new(Cause::ForeignPunctuation, edits.first()?.span.clone());
    Some(Candidate::new(Some(error), edits, WEIGHTS.distinctive_pattern))
}
