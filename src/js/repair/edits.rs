//! The edits that correct an error. Trials and suggestions both take them from here.

use std::ops::Range;

use crate::js::TokenKind;
use crate::js::error::{Cause, SyntaxError};
use crate::text::{TextEdit, normalize_char};

/// Words and operators of other languages, with JavaScript's.
pub(super) const FOREIGN_WORDS: &[(&str, &str)] = &[
    ("elif", "else if"),
    ("elseif", "else if"),
    ("elsif", "else if"),
    ("and", "&&"),
    ("or", "||"),
    ("not", "!"),
    ("is", "==="),
    ("mod", "%"),
    ("def", "function"),
    ("fn", "function"),
    ("func", "function"),
    ("fun", "function"),
    ("except", "catch"),
    ("raise", "throw"),
    ("foreach", "for"),
    ("val", "const"),
    ("final", "const"),
    ("local", "let"),
    ("int", "let"),
    ("float", "let"),
    ("double", "let"),
    ("String", "let"),
    ("string", "let"),
    ("boolean", "let"),
    ("bool", "let"),
    ("form", "from"),
    ("====", "==="),
    ("=<", "<="),
    ("<>", "!=="),
    ("->", "=>"),
    (":=", "="),
    ("#", "//"),
];

/// Returns the edits in source order. `get_text` returns nothing for a range that is out of bounds.
pub(in crate::js) fn list_edits<'t>(
    error: SyntaxError,
    get_text: &dyn Fn(Range<usize>) -> &'t str,
) -> Vec<TextEdit> {
    let (span, related) = (error.span.to_range(), error.related.map(|range| range.to_range()));
    match (error.cause, related) {
        (Cause::MisspelledKeyword(keyword), _) => {
            vec![TextEdit::replace_span(span, keyword.text().unwrap_or_default())]
        }
        (Cause::ForeignWord(index), _) => {
            vec![TextEdit::replace_span(span, FOREIGN_WORDS[usize::from(index)].1)]
        }
        (Cause::ExtraToken | Cause::DuplicateRegexFlag, removed) => {
            vec![TextEdit::replace_span(removed.unwrap_or(span), "")]
        }
        (Cause::WrongToken(kind), second) => {
            let spans =
                [Some(span.clone()), second.filter(|second| *second != span)].into_iter().flatten();
            spans
                .map(|span| TextEdit::replace_span(span, kind.text().unwrap_or_default()))
                .collect()
        }
        (Cause::ShorthandInitializer, _) => vec![TextEdit::replace_span(span, ":")],
        (Cause::MissingInitializer, Some(keyword)) => vec![TextEdit::replace_span(keyword, "let")],
        (Cause::AwaitOutsideAsync, Some(start)) => vec![TextEdit::replace_span(start, "async ")],
        (Cause::ConditionAfterElse, _) => vec![TextEdit::replace_span(span, "else if")],
        (Cause::MissingOpener(TokenKind::OpenBrace), _)
            if !get_text(span.start.saturating_sub(1)..span.start).ends_with(' ') =>
        {
            vec![TextEdit::replace_span(span, " {")]
        }
        (Cause::MissingOpener(kind), _) => {
            vec![TextEdit::replace_span(span, kind.text().unwrap_or_default())]
        }
        (Cause::MissingQuote | Cause::MissingOpeningQuote, Some(gap)) => {
            vec![TextEdit::replace_span(gap, get_text(span))]
        }
        (Cause::MissingToken(TokenKind::Plus), Some(gap)) => {
            vec![TextEdit::replace_span(gap, " +")]
        }
        (Cause::MissingToken(kind), Some(gap)) => {
            vec![TextEdit::replace_span(gap, kind.text().unwrap_or_default())]
        }
        (Cause::MissingParens, Some(gap)) if gap.is_empty() => {
            vec![TextEdit::replace_span(gap, "()")]
        }
        (Cause::MissingParens | Cause::ObjectAsArrowBody, Some(contents)) => {
            vec![
                TextEdit::insert_text(contents.start, "("),
                TextEdit::insert_text(contents.end, ")"),
            ]
        }
        (Cause::UnescapedQuote, Some(run)) => {
            let (text, quote) = (get_text(run.clone()), get_text(span));
            text.match_indices(quote)
                .map(|(index, _)| TextEdit::insert_text(run.start + index, "\\"))
                .collect()
        }
        (Cause::UnclosedBracket(closer), Some(gap)) => {
            let next = get_text(span.end..span.end + 1);
            let line_break = if next == "\r" { "\r\n" } else { next };
            let mut text = closer.text().unwrap_or_default().to_owned();
            // A brace that ends its line is closed on a line of its own, with the same indentation.
            if closer == TokenKind::CloseBrace && line_break.ends_with('\n') {
                let line = (0..span.start.min(256))
                    .map(|length| get_text(span.start - length - 1..span.start))
                    .find(|line| line.starts_with('\n'))
                    .unwrap_or("\n");
                text = format!(
                    "{line_break}{}{text}",
                    &line[1..line.len() - line[1..].trim_start().len()]
                );
            }
            vec![TextEdit::replace_span(gap, text)]
        }
        (Cause::ForeignPunctuation, Some(run)) => {
            list_ascii_replacements(get_text(run.clone()), run.start)
        }
        _ => Vec::new(),
    }
}

/// Replaces the punctuation in `text` that is outside strings, and the quotes of those strings.
pub(super) fn list_ascii_replacements(text: &str, offset: usize) -> Vec<TextEdit> {
    let (mut edits, mut open_quote) = (Vec::new(), None);
    for (index, character) in text.char_indices() {
        let ascii = normalize_char(character);
        let is_delimiter = match open_quote {
            Some(open) if char::is_ascii(&open) => character == open,
            Some(open) => normalize_char(open) == ascii,
            None if text[index..].starts_with("//") => break,
            None => matches!(ascii, '"' | '\'' | '`'),
        };
        if ascii != character && (open_quote.is_none() || is_delimiter) {
            edits.push(TextEdit::replace_span(
                offset + index..offset + index + character.len_utf8(),
                ascii,
            ));
        }
        if is_delimiter {
            open_quote = open_quote.xor(Some(character));
        }
    }
    edits
}
