//! Regex patterns in the three modes.

use pretty_assertions::assert_eq;

#[test]
fn pattern_is_valid_only_in_the_expected_modes() {
    // The modes are no flag (`-`), `u` and `v`.
    let cases = [
        (r"(?<a>.)\k<a>\1(?:b)*?(?<=c)[^d-f]{1,2}", "-uv"),
        (r"(?<a>.)|(?<a>.)", "-uv"),
        (r"(?i-m:a)\p{Script=Greek}\P{Lu}\u{1F600}", "-uv"),
        (r"(?<a>.)(?<a>.)", ""),
        (r"((?<a>.)|b)(?<a>.)", ""),
        (r"(?<a>.)\k<b>", ""),
        (r"(?i-i:a)", ""),
        (r"(?<1>.)", ""),
        (r"a**", ""),
        (r"(?<=a)*", ""),
        (r"a{2,1}", ""),
        (r"[b-a]", ""),
        (r"(a", ""),
        (r"a)", ""),
        (r"\k\8\c\a]{", "-"),
        (r"(?=a)*", "-"),
        (r"[\d-a]", "-"),
        (r"\p{greek}", "-"),
        (r"[😀-😁]", "uv"),
        (r"[(|]", "-u"),
        (r"[\p{RGI_Emoji}\q{ab|c}]", "-v"),
        (r"[[a-z]&&[^b]]", "-v"),
        (r"[^\q{ab}]", "-"),
        (r"[a&&b--c]", ""),
    ];
    for (pattern, expected) in cases {
        let is_valid = |flag: &char| {
            callex::js::parse(&format!("/{pattern}/{}", flag.to_string().replace('-', ""))).is_ok()
        };
        assert_eq!("-uv".chars().filter(is_valid).collect::<String>(), expected, "{pattern}");
    }
}

#[test]
fn each_pattern_error_has_its_own_message() {
    let cases = [
        (r"/a**/", "nothing to repeat before `*`"),
        (r"/]/u", "unmatched `]` in a regex"),
        (r"/(a/", "unterminated group in a regex"),
        (r"/[[a]/v", "unterminated character class"),
        (r"/a{2,1}/", "the minimum of a quantifier exceeds its maximum"),
        (r"/[b-a]/", "character range is out of order"),
        (r"/[\d-a]/u", "character class as an end of a range"),
        (r"/\a/u", "invalid escape in a regex"),
        (r"/(?i-i:a)/", "invalid group in a regex"),
        (r"/(?<1>.)/", "invalid group name"),
        (r"/(?<a>.)(?<a>.)/", "duplicate group name"),
        (r"/(?<a>.)\k<b>/", "reference to a group that does not exist"),
        (r"/\p{greek}/u", "unknown Unicode property"),
        (r"/[a&&b--c]/v", "invalid character or operation in a class with the `v` flag"),
        (r"/[^\q{ab}]/v", "negated class may contain strings"),
    ];
    for (source, expected) in cases {
        assert_eq!(callex::js::parse(source).unwrap_err().problems()[0].message(), expected);
    }
}
