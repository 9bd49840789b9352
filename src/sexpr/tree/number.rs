//! From a number's text to a value, without rounding an integer or overflowing.

use std::any::type_name;
use std::str::FromStr;

use crate::sexpr::error::Cause;

/// The types that a [`Number`](super::Number) converts to: every primitive integer and float.
pub trait FromNumber: sealed::Primitive {}

mod sealed {
    pub trait Primitive: std::str::FromStr {
        /// The value if this is a float type.
        const AS_FLOAT: Option<fn(&Self) -> f64>;
    }
}

macro_rules! primitives {
    ($as_float:expr => $($type:ty)*) => {$(
        impl FromNumber for $type {}
        impl sealed::Primitive for $type {
            const AS_FLOAT: Option<fn(&Self) -> f64> = $as_float;
        }
    )*};
}

primitives!(None => u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
primitives!(Some(|&value| value.into()) => f32);
primitives!(Some(|&value| value) => f64);

/// No integer type holds a value with more digits.
const MAX_DIGITS: i64 = 39;

/// Converts `text`, which is in the notation of `f64::from_str`.
#[inline]
pub(crate) fn convert_decimal<T: FromNumber>(text: &str) -> Result<T, Cause> {
    let value = match (text.parse::<T>(), T::AS_FLOAT) {
        (Ok(value), Some(as_float)) => is_in_float_range(as_float(&value), text).then_some(value),
        (Ok(value), None) => Some(value),
        (Err(_), _) if is_named_value(text) => None,
        (Err(_), _) => parse_exact_integer(text)?,
    };
    value.ok_or(Cause::OutOfRange { type_name: type_name::<T>() })
}

/// Returns whether `text` is `inf` or `nan`.
fn is_named_value(text: &str) -> bool {
    text.contains(['n', 'N'])
}

/// Returns whether the conversion of `text` to `value` has neither overflowed nor underflowed.
#[inline]
fn is_in_float_range(value: f64, text: &str) -> bool {
    let mut mantissa = text.bytes().take_while(|byte| !matches!(byte, b'e' | b'E'));
    (value.is_finite() || is_named_value(text))
        && (value != 0.0 || !mantissa.any(|byte| matches!(byte, b'1'..=b'9')))
}

/// Reads `2.0`, `1e3` or `-0` by moving the point among the digits. `None` is out of range.
fn parse_exact_integer<T: FromStr>(text: &str) -> Result<Option<T>, Cause> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let saturated_exponent = if exponent.starts_with('-') { i32::MIN } else { i32::MAX };

    let digits = format!("{}{fraction}", whole.trim_start_matches(['+', '-']));
    let digits = digits.trim_start_matches('0');
    let significant = digits.trim_end_matches('0');
    let zeros = i64::from(exponent.parse().unwrap_or(saturated_exponent))
        + (digits.len() - significant.len()) as i64
        - fraction.len() as i64;
    let sign = if text.starts_with('-') { "-" } else { "" };
    match zeros {
        _ if significant.is_empty() => Ok("0".parse().ok()),
        ..0 => Err(Cause::NotAnInteger),
        0..MAX_DIGITS => {
            Ok(format!("{sign}{significant}{}", "0".repeat(zeros as usize)).parse().ok())
        }
        _ => Ok(None),
    }
}
