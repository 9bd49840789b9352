//! Unicode property escapes. `tools/list_unicode_properties.sh` generates their names.

use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::{anychar, char};
use nom::combinator::opt;
use nom::sequence::{delimited, terminated};

use super::escape::Operand;
use super::{Parsed, PatternSyntax, fail_at};
use crate::js::error::PatternError;

/// A line for each table: its name, and then its entries, each between spaces.
const TABLES: &str = include_str!("unicode_properties.txt");

fn has_entry(table: &str, entry: &str) -> bool {
    TABLES
        .lines()
        .find_map(|line| line.strip_prefix(table))
        .is_some_and(|entries| entries.contains(&format!(" {entry} ")))
}

/// ```text
/// property = [pP] "{" (name "=")? value "}"
/// ```
pub(super) fn parse_property(input: &str, mode: PatternSyntax) -> Parsed<'_, Operand> {
    let word =
        || take_while1(|character: char| character.is_ascii_alphanumeric() || character == '_');
    let result: Parsed<'_, _> =
        (anychar, delimited(char('{'), (opt(terminated(word(), char('='))), word()), char('}')))
            .parse(input);
    match result {
        Ok((rest, (_, (None | Some("General_Category" | "gc"), value))))
            if has_entry("categories", value) =>
        {
            Ok((rest, Operand::Characters))
        }
        Ok((rest, (_, (Some("Script" | "sc" | "Script_Extensions" | "scx"), value))))
            if has_entry("scripts", value) =>
        {
            Ok((rest, Operand::Characters))
        }
        Ok((rest, (_, (None, value)))) if has_entry("binary", value) => {
            Ok((rest, Operand::Characters))
        }
        Ok((rest, ('p', (None, value))))
            if mode == PatternSyntax::UnicodeSets && has_entry("strings", value) =>
        {
            Ok((rest, Operand::Strings))
        }
        _ => fail_at(input, PatternError::UnknownProperty),
    }
}
