//! Runs a set of cases on some inputs, and formats the table of results.

use crate::timing::ParseFn;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Callex,
    /// A library, as its users would write it.
    Peer,
    /// A library that builds callex's kind of tree.
    FlatPeer,
    /// One that gets a ratio of its own.
    Comparison,
    Other,
}

pub struct BenchmarkCase<'a> {
    name: &'static str,
    role: Role,
    /// `None` if it cannot read the input, or finds other nodes than callex does.
    parse: Option<ParseFn<'a>>,
}

impl<'a> BenchmarkCase<'a> {
    pub fn new<T>(
        name: &'static str,
        role: Role,
        is_correct: bool,
        parse: impl Fn(&'a str) -> T + 'a,
    ) -> Self {
        let parse = move |source| drop(std::hint::black_box(parse(source)));
        Self { name, role, parse: is_correct.then(|| Box::new(parse) as ParseFn<'_>) }
    }
}

/// A Markdown table with a row for each input, all of which have the same cases.
#[derive(Default)]
pub struct Table {
    rows: Vec<Vec<String>>,
}

#[cfg(not(feature = "memory"))]
const UNIT: (&str, usize) = ("MB/s", 0);
#[cfg(not(feature = "memory"))]
use crate::timing::measure_throughput as measure_cases;

#[cfg(feature = "memory")]
const UNIT: (&str, usize) = ("Peak heap ÷ source", 1);
#[cfg(feature = "memory")]
fn measure_cases<'a>(source: &'a str, parsers: &[&ParseFn<'a>], _: usize) -> Vec<f64> {
    parsers
        .iter()
        .map(|parse| {
            crate::memory::measure_allocations(|| parse(source)).peak_bytes as f64
                / source.len() as f64
        })
        .collect()
}

impl Table {
    pub fn run_benchmark<'a>(
        &mut self,
        input: &str,
        source: &'a str,
        cases: &[BenchmarkCase<'a>],
        rounds: usize,
    ) {
        let parsers: Vec<_> = cases.iter().filter_map(|case| case.parse.as_ref()).collect();
        let mut measured = measure_cases(source, &parsers, rounds).into_iter();
        let results: Vec<_> = cases
            .iter()
            .map(|case| (case, case.parse.as_ref().and_then(|_| measured.next())))
            .collect();
        let select = |role| results.iter().filter(move |(case, _)| case.role == role);
        let find_best = |role| select(role).filter_map(|(_, speed)| *speed).reduce(f64::max);
        let groups = [(Role::Peer, "fastest peer"), (Role::FlatPeer, "fastest flat peer")]
            .into_iter()
            .filter(|&(role, _)| select(role).next().is_some());
        let ratios: Vec<_> = groups
            .map(|(role, title)| (title, find_best(role)))
            .chain(select(Role::Comparison).map(|&(case, speed)| (case.name, speed)))
            .collect();

        if self.rows.is_empty() {
            let names =
                [UNIT.0].into_iter().chain(cases.iter().map(|case| case.name)).map(String::from);
            self.rows
                .push(names.chain(ratios.iter().map(|(title, _)| format!("÷ {title}"))).collect());
        }
        let speed_cells =
            results.iter().map(|(_, speed)| speed.map(|speed| format!("{speed:.*}", UNIT.1)));
        let ratio_cells = ratios
            .iter()
            .map(|&(_, other)| Some(format!("{:.2}", find_best(Role::Callex)? / other?)));
        let cells = speed_cells.chain(ratio_cells).map(|cell| cell.unwrap_or_else(|| "–".into()));
        self.rows.push(std::iter::once(input.into()).chain(cells).collect());
    }

    pub fn transpose(self) -> Self {
        let columns = 0..self.rows.first().map_or(0, Vec::len);
        Self {
            rows: columns
                .map(|column| self.rows.iter().map(|row| row[column].clone()).collect())
                .collect(),
        }
    }

    pub fn print_markdown(&self) {
        for (index, row) in self.rows.iter().enumerate() {
            println!("| {} |", row.join(" | "));
            if index == 0 {
                println!("|---|{}", "--:|".repeat(row.len() - 1));
            }
        }
        println!();
    }
}
