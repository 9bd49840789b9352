//! Timing several parsers fairly on a noisy machine.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// A parser that builds its result and drops it.
pub type ParseFn<'a> = Box<dyn Fn(&'a str) + 'a>;

const SAMPLE_DURATION: Duration = Duration::from_millis(5);

/// Returns each parser's MB/s. They take turns, and each is compared with the first in the same
/// round, so a ratio to the first is the median of paired runs.
pub fn measure_throughput<'a>(
    source: &'a str,
    parsers: &[&ParseFn<'a>],
    round_count: usize,
) -> Vec<f64> {
    let measure_turn = |parse: &&ParseFn<'a>| {
        // An untimed run, so that none pays to compact the heap that the one before it left.
        parse(source);
        measure_sample(source, parse)
    };
    let rounds: Vec<Vec<f64>> =
        (0..round_count.max(1)).map(|_| parsers.iter().map(measure_turn).collect()).collect();
    let compute_median = |get_value: &dyn Fn(&Vec<f64>) -> f64| {
        let mut values: Vec<_> = rounds.iter().map(get_value).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    let get_speed = |index| {
        compute_median(&|round| round[0]) * compute_median(&|round| round[index] / round[0])
    };
    (0..parsers.len()).map(get_speed).collect()
}

fn measure_sample<'a>(source: &'a str, parse: &ParseFn<'a>) -> f64 {
    let (start, mut run_count) = (Instant::now(), 0);
    while run_count == 0 || start.elapsed() < SAMPLE_DURATION {
        let batch = run_count / 4 + 1;
        (0..batch).for_each(|_| parse(black_box(source)));
        run_count += batch;
    }
    (run_count * source.len()) as f64 / start.elapsed().as_secs_f64() / 1e6
}
