//! Recovery, suggestions, printing, decoding and editing, each against an oracle. The first byte
//! selects the syntax and the second the edits.
#![no_main]

mod oracle;

use std::collections::BTreeMap;

use callex::dialect::{Dialect, RuleError, Text, lex_delimited};
use callex::nom::bytes::complete::{take_till, take_while1};
use callex::nom::character::char;
use callex::nom::{IResult, Parser};
use callex::{Event, Expr, Flag, Program, Syntax, TokenKind, Value};

#[derive(Debug, PartialEq, serde::Deserialize, serde::Serialize)]
struct Record {
    #[serde(rename = "$0", default)]
    name: Option<String>,
    a: Flag,
    b: Vec<i8>,
    c: Vec<Record>,
    d: Option<BTreeMap<String, (u8, bool)>>,
    e: Option<Result<Box<Record>, ()>>,
}

/// A dialect whose delimiters have several bytes.
struct Guillemets;

impl Dialect for Guillemets {
    fn lex_literal<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        let string =
            |input| lex_delimited(input, char('«'), take_till(|next| next == '»'), char('»'));
        let name = take_while1(char::is_alphanumeric).map(|_| TokenKind::Name);
        string.map(|_| TokenKind::String).or(name).parse_complete(input)
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [selector, edits, text @ ..] = data else { return };
    let Ok(source) = str::from_utf8(text) else { return };
    let Some(&syntax) = Syntax::ALL.get(usize::from(selector % 8)) else {
        return oracle::check_error(source, |text| Guillemets::parse(text).err());
    };
    oracle::check_error(source, |text| syntax.parse(text).err());
    let (program, error) = syntax.recover(source);
    program.iter_comments().for_each(drop);
    program.find_expr_at(source.len() / 2);
    if error.is_none() {
        syntax.tokenize(source).unwrap();
        for text in [program.to_string(), format!("{program:#}")] {
            assert_eq!(syntax.parse(&text).unwrap(), program);
        }
        check_decoding(syntax, &program);
        check_edit(syntax, &program, *edits);
    }
});

/// Decoding inverts encoding, and an update without a change leaves the bytes.
fn check_decoding(syntax: Syntax, program: &Program<'_>) {
    let Some(call) = program.body().find_map(Expr::as_call) else { return };
    let Ok(record) = call.decode::<Record>() else { return };
    let mut editor = program.start_edit();
    editor.update_call(call, &record).unwrap();
    assert_eq!(editor.finish().unwrap(), program.source());
    if let Ok(text) = Value::encode("a", &record).and_then(|value| syntax.format_value(&value)) {
        assert_eq!(
            syntax.parse(&text).unwrap().child("a").unwrap().decode::<Record>().unwrap(),
            record
        );
    }
}

/// The model applies the edit to the list of tokens.
fn check_edit(syntax: Syntax, program: &Program<'_>, selector: u8) {
    let exprs = program
        .walk()
        .filter_map(|event| if let Event::Enter(expr) = event { Some(expr) } else { None });
    let Some(target) = exprs.take(1 + usize::from(selector / 4 % 16)).last() else { return };
    let (mut editor, span) = (program.start_edit(), target.span());
    let (replaced, inserted): (_, &[&str]) = match selector % 4 {
        0 => {
            editor.replace_expr(target, 7);
            (span, &["7"])
        }
        1 => {
            editor.insert_before(target, 7);
            (span.start..span.start, &["7"])
        }
        2 => {
            editor.insert_after(target, Value::new_call("a", [7]));
            (span.end..span.end, &["(", "a", "7", ")"])
        }
        _ => {
            editor.remove_expr(target);
            (span, &[])
        }
    };
    let Ok(output) = editor.finish() else { return };
    let list_tokens = |source: &str, range: std::ops::Range<usize>| -> Vec<String> {
        let spans = syntax.tokenize(source).unwrap().into_iter().map(|token| token.span());
        spans.filter(|span| range.contains(&span.start)).map(|span| source[span].into()).collect()
    };
    let mut expected = list_tokens(program.source(), 0..replaced.start);
    expected.extend(inserted.iter().map(|&text| text.into()));
    expected.extend(list_tokens(program.source(), replaced.end..usize::MAX));
    assert_eq!(list_tokens(&output, 0..usize::MAX), expected);
}
