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
