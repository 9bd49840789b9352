//! Timing several parsers fairly on a noisy machine.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// A parser that builds its result and drops it.
pub type ParseFn<'a> = Box<dyn Fn(&'a str) + 'a>;

const SAMPLE_DURATION: Duration = Duration::from_millis(5);

/// Each one's best MB/s over `rounds`. They take turns, so that noise falls on all alike.
pub fn measure_throughput<'a>(
    source: &'a str,
    parsers: &[&ParseFn<'a>],
    rounds: usize,
) -> Vec<f64> {
    let mut best = vec![0.0; parsers.len()];
    for _ in 0..rounds {
        for (parse, best) in parsers.iter().zip(&mut best) {
            // An untimed run, so that none pays to compact the heap that the one before it left.
            parse(source);
            *best = measure_sample(source, parse).max(*best);
        }
    }
    best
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
