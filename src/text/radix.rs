//! Converts binary, octal and hexadecimal numbers and ratios to decimal text.
//!
//! The text is exact, or has enough digits to round to the same `f64`. So one decimal conversion
//! decides every range, fraction and rounding.

/// More significant bits than any `f64` or `u128` needs.
const MAX_SIGNIFICANT_BITS: usize = 192;
/// A power of two beyond the range of `f64`, even after scaling by the significant bits.
const MAX_BINARY_EXPONENT: i64 = 1400;

/// A natural number in base 10¹⁸, the least significant limb first.
struct Decimal(Vec<u64>);

impl Decimal {
    const LIMB_BASE: u128 = 10u128.pow(18);

    fn from_digits(digits: &[u32], radix: u32) -> Self {
        let mut decimal = Self(Vec::new());
        for chunk in digits.chunks(15) {
            let value =
                chunk.iter().fold(0, |value, &digit| value * u64::from(radix) + u64::from(digit));
            decimal.multiply_add(u64::from(radix).pow(chunk.len() as u32), value);
        }
        decimal
    }

    fn multiply_add(&mut self, factor: u64, addend: u64) {
        let mut carry = u128::from(addend);
        for limb in &mut self.0 {
            carry += u128::from(*limb) * u128::from(factor);
            *limb = (carry % Self::LIMB_BASE) as u64;
            carry /= Self::LIMB_BASE;
        }
        while carry > 0 {
            self.0.push((carry % Self::LIMB_BASE) as u64);
            carry /= Self::LIMB_BASE;
        }
    }

    fn format_digits(mut self) -> String {
        let first = self.0.pop().unwrap_or(0).to_string();
        self.0.iter().rfold(first, |text, limb| text + &format!("{limb:018}"))
    }
}

/// Returns all the digits of the integer `text`, in which other characters are skipped. The time is
/// quadratic in its length.
#[cfg(all(feature = "js", feature = "serde"))]
pub(crate) fn convert_integer(text: &str, radix: u32) -> String {
    let digits: Vec<_> = text.chars().filter_map(|digit| digit.to_digit(radix)).collect();
    Decimal::from_digits(&digits, radix).format_digits()
}

/// Returns `mantissa` × 2^`binary_exponent`. `radix` is a power of two, and `mantissa` may have a
/// point.
pub(crate) fn convert_radix(mantissa: &str, radix: u32, binary_exponent: i32) -> String {
    if let (Ok(integer), 0) = (u128::from_str_radix(mantissa, radix), binary_exponent) {
        return integer.to_string();
    }
    let bits_per_digit = radix.ilog2() as usize;
    let fraction_length = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let digits = mantissa.chars().filter_map(|digit| digit.to_digit(radix));
    let digits: Vec<_> = digits.skip_while(|&digit| digit == 0).collect();
    let (kept, dropped) = digits.split_at(digits.len().min(MAX_SIGNIFICANT_BITS / bits_per_digit));
    // The dropped digits only scale the value and, unless they are zero, break a tie.
    let mut decimal = Decimal::from_digits(kept, radix);
    decimal.multiply_add(2, dropped.iter().any(|&digit| digit != 0).into());
    let shift = (dropped.len() as i64 - fraction_length as i64) * bits_per_digit as i64;
    let exponent =
        (i64::from(binary_exponent) + shift - 1).clamp(-MAX_BINARY_EXPONENT, MAX_BINARY_EXPONENT);
    // 2⁻ⁿ is 5ⁿ × 10⁻ⁿ.
    let base: u64 = if exponent < 0 { 5 } else { 2 };
    for remaining in (1..=exponent.unsigned_abs() as u32).rev().step_by(24) {
        decimal.multiply_add(base.pow(remaining.min(24)), 0);
    }
    format!("{}e{}", decimal.format_digits(), exponent.min(0))
}

/// Returns `numerator` / `denominator`, or `None` if the denominator is zero or either exceeds 124
/// bits.
pub(crate) fn convert_ratio(numerator: &str, denominator: &str, radix: u32) -> Option<String> {
    /// A tie between two `f64` values above 2⁻¹²⁴ has fewer fraction digits.
    const MAX_FRACTION_DIGITS: usize = 200;
    let numerator = u128::from_str_radix(numerator, radix).ok()?;
    let denominator = u128::from_str_radix(denominator, radix).ok()?;
    let (mut text, mut remainder) =
        (format!("{}.", numerator.checked_div(denominator)?), numerator % denominator);
    for _ in 0..MAX_FRACTION_DIGITS {
        if remainder == 0 {
            return Some(text);
        }
        remainder = remainder.checked_mul(10)?;
        text.push(char::from(b'0' + (remainder / denominator) as u8));
        remainder %= denominator;
    }
    Some(text + "1")
}
