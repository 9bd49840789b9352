//! Seeded programs in the classic syntax.

use fastrand::Rng;

const NAMES: [&str; 10] =
    ["add", "subtract", "mul", "concat", "f", "max", "lookup", "if", "list", "formatDate"];
const WORDS: [&str; 10] =
    ["the", "board", "revision", "of", "capacitor", "ground", "a", "2.54mm", "(spare)", "résumé"];

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Short tokens with single spaces, a top-level call to a line.
    Dense,
    /// The same, with each nested call on a line of its own.
    Indented,
    /// Mostly strings, of 5 to 40 words.
    Strings,
}

pub fn generate_program(style: Style, bytes: usize, seed: u64) -> String {
    let (mut rng, mut output) = (Rng::with_seed(seed), String::new());
    while output.len() < bytes {
        push_call(style, 0, &mut rng, &mut output);
        output.push('\n');
    }
    output
}

fn push_call(style: Style, depth: usize, rng: &mut Rng, output: &mut String) {
    output.push('(');
    output.push_str(NAMES[rng.usize(..NAMES.len())]);
    for _ in 0..rng.usize(1..=4) {
        let is_call = depth < 6 && rng.u8(..5) < 2;
        if is_call && style == Style::Indented {
            output.push('\n');
            output.push_str(&"  ".repeat(depth + 1));
        } else {
            output.push(' ');
        }
        match style {
            _ if is_call => push_call(style, depth + 1, rng, output),
            Style::Strings => push_string(rng.usize(5..=40), rng, output),
            _ if rng.u8(..6) == 0 => push_string(1, rng, output),
            _ => {
                let digits = rng.u32(1..=4);
                output.push_str(&rng.u32(..10u32.pow(digits)).to_string());
            }
        }
    }
    output.push(')');
}

fn push_string(words: usize, rng: &mut Rng, output: &mut String) {
    let words: Vec<_> = (0..words).map(|_| WORDS[rng.usize(..WORDS.len())]).collect();
    output.push_str(&format!("\"{}\"", words.join(" ")));
}
