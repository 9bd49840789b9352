//! Measures how often a damaged file is explained and restored. It reproduces the figures in the
//! docs.

mod support;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use callex::{Error, Event, Expr, Kind, Syntax, WriteJson, js};
use clap::Parser;
use support::Input;
use support::language::{Language, Reader, parse_js};

/// Deletes or doubles one character of your files at a time, and counts the trials in which callex
/// reports one problem on the right line, and in which its suggestions restore the tree.
#[derive(Parser)]
#[command(name = "accuracy")]
struct Args {
    /// The language of the files
    #[arg(long, value_enum)]
    syntax: Language,
    /// The number of trials of each kind
    #[arg(long, default_value_t = 300)]
    trials: usize,
    /// The seed of the random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print the file and the position of each failed trial
    #[arg(long)]
    verbose: bool,
    /// Valid files, or directories of them. Any other file is skipped
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

/// A closing delimiter, and the offsets on whose lines its problem may be reported.
struct Site {
    offset: usize,
    accepted_offsets: Vec<usize>,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let reader = args.syntax.get_reader();
    support::run_command(|output| {
        let paths = args
            .paths
            .iter()
            .flat_map(|path| walkdir::WalkDir::new(path).sort_by_file_name())
            .flatten();
        let inputs = paths.filter_map(|entry| Input::read_file(entry.path()).ok());
        let files: Vec<_> = inputs
            .filter_map(|input| Some((list_sites(reader, &input.text).ok()?, input)))
            .collect();
        let damages: &[_] = match reader {
            Reader::Sexpr(_) => &[
                (")", "", Kind::UnclosedCall),
                (")", "))", Kind::UnmatchedParen),
                ("\"", "", Kind::UnterminatedString),
            ],
            Reader::Js(_) => &[
                (")", "", Kind::UnclosedBracket),
                ("]", "", Kind::UnclosedBracket),
                ("}", "", Kind::UnclosedBracket),
            ],
        };
        let mut random = fastrand::Rng::with_seed(args.seed);
        for &(delimiter, replacement, kind) in damages {
            let candidates = files.iter().map(|(sites, input)| {
                (
                    sites
                        .iter()
                        .filter(|site| input.text[site.offset..].starts_with(delimiter))
                        .collect::<Vec<_>>(),
                    input,
                )
            });
            let candidates: Vec<_> = candidates.filter(|(sites, _)| !sites.is_empty()).collect();
            let (mut located_count, mut restored_count, mut valid_count) = (0, 0, 0);
            for _ in 0..args.trials {
                let Some((sites, Input { name, text })) = random.choice(&candidates) else { break };
                let site = sites[random.usize(..sites.len())];
                let damaged =
                    [&text[..site.offset], replacement, &text[site.offset + 1..]].concat();
                let Err(error) = reader.check_source(&damaged) else {
                    valid_count += 1;
                    continue;
                };
                let get_line = |offset: usize| text[..offset].matches('\n').count() + 1;
                let is_located = matches!(error.problems(), [problem] if problem.kind() == kind && site.accepted_offsets.iter().any(|&offset| get_line(offset) == problem.line()));
                let is_restored = format_tree(reader, &error.apply_suggestions(&damaged))
                    == format_tree(reader, text);
                (located_count, restored_count) = (
                    located_count + usize::from(is_located),
                    restored_count + usize::from(is_restored),
                );
                if args.verbose && !(is_located && is_restored) {
                    let edits = error
                        .problems()
                        .iter()
                        .take(3)
                        .map(|problem| (problem.line(), problem.get_suggestion()));
                    writeln!(
                        output,
                        "{name:?} line {} offset {}: {:?}",
                        get_line(site.offset),
                        site.offset,
                        edits.collect::<Vec<_>>()
                    )?;
                }
            }
            let damage = if replacement.is_empty() { "missing" } else { "extra" };
            writeln!(
                output,
                "{damage} {delimiter} in {} files: located {located_count}, restored {restored_count}, still valid {valid_count}, of {}",
                candidates.len(),
                args.trials
            )?;
        }
        Ok(())
    })
}

fn format_tree(reader: Reader, source: &str) -> Option<Vec<u8>> {
    let mut json = Vec::new();
    match reader {
        Reader::Sexpr(syntax) => {
            syntax.parse(source).ok()?.write_json(&mut json, Default::default())
        }
        Reader::Js(source_type) => {
            parse_js(source, source_type).ok()?.write_json(&mut json, Default::default())
        }
    }
    .ok()
    .map(|()| json)
}

fn list_sites(reader: Reader, source: &str) -> Result<Vec<Site>, Error> {
    match reader {
        Reader::Sexpr(syntax) => list_sexpr_sites(syntax, source),
        Reader::Js(source_type) => parse_js(source, source_type)
            .and_then(|program| program.get_source_type().tokenize(source))
            .map(|tokens| list_js_sites(&tokens)),
    }
}

/// The `)` of one line are interchangeable, so the opener of any of them is accepted.
fn list_sexpr_sites(syntax: Syntax, source: &str) -> Result<Vec<Site>, Error> {
    let (program, mut sites) = (syntax.parse(source)?, Vec::new());
    let get_line = |offset| program.position(offset..offset).line;
    let ends: Vec<_> = program
        .walk()
        .filter_map(|event| if let Event::Leave(expr) = event { Some(expr) } else { None })
        .collect();
    for exprs in ends.chunk_by(|a, b| get_line(a.span().end - 1) == get_line(b.span().end - 1)) {
        let lists = exprs
            .iter()
            .filter(|expr| matches!(expr, Expr::Call(_) | Expr::List(_)))
            .map(|expr| expr.span());
        let accepted_offsets: Vec<_> =
            lists.clone().flat_map(|span| [span.start, span.end - 1]).take(64).collect();
        sites.extend(
            lists.map(|span| Site {
                offset: span.end - 1,
                accepted_offsets: accepted_offsets.clone(),
            }),
        );
        let strings =
            exprs.iter().filter(|expr| matches!(expr, Expr::String(_))).map(|expr| expr.span());
        sites.extend(
            strings.map(|span| Site { offset: span.end - 1, accepted_offsets: vec![span.start] }),
        );
    }
    Ok(sites)
}

fn list_js_sites(tokens: &[js::Token]) -> Vec<Site> {
    use js::TokenKind::{CloseBrace, CloseBracket, CloseParen, OpenBrace, OpenBracket, OpenParen};
    let (mut openers, mut sites, mut previous_end) = (Vec::new(), Vec::new(), 0);
    for token in tokens {
        let offset = token.span().start;
        match token.kind() {
            OpenParen | OpenBracket | OpenBrace => openers.push(offset),
            CloseParen | CloseBracket | CloseBrace => sites.extend(openers.pop().map(|opener| {
                Site { offset, accepted_offsets: vec![opener, offset, previous_end] }
            })),
            _ => {}
        }
        previous_end = token.span().end;
    }
    sites
}
