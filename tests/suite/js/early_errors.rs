//! A case for each early error, beside a valid source that is nearly the same.

use callex::js;
use pretty_assertions::assert_eq;

use crate::support::format_locations;

#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    ("var if", "1:5 reserved_word", "a.if"),
    (r"\u0069f", "1:1 reserved_word", r"a.\u0069f"),
    ("function* f() { var yield }", "1:21 reserved_word", "function f() { var yield }"),
    ("class A { static { await } }", "1:20 reserved_word", "class A { a = await }"),
    ("function static() { 'use strict' }", "1:10 reserved_word", "function static() {}"),
    ("a + 1 = 2", "1:1 invalid_target", "(a) = 2"),
    ("a?.b++", "1:1 invalid_target", "a.b++"),
    ("([a]) = b", "1:2 invalid_target", "[(a)] = b"),
    ("(a.b) => c", "1:2 invalid_target", "(a) => c"),
    ("[...a,] = b", "1:2 invalid_target", "[...a,]"),
    ("({ ...{ a } } = b)", "1:7 invalid_target", "[...{ a }] = b"),
    ("({ a = 1 })", "1:6 invalid_target", "({ a = 1 } = b)"),
    ("-a ** b", "1:1 ambiguous_operators", "(-a) ** b"),
    ("a ?? b || c", "1:6 ambiguous_operators", "a ?? (b || c)"),
    ("a?.b`c`", "1:5 ambiguous_operators", "(a?.b)`c`"),
    ("new a?.b()", "1:6 ambiguous_operators", "new a()?.b"),
    ("while (a) function f() {}", "1:11 misplaced_declaration", "if (a) function f() {}"),
    ("if (a) class A {}", "1:8 misplaced_declaration", "if (a) var b"),
    ("switch (a) { case 1: using b = c }", "1:22 misplaced_declaration", "{ using b = c }"),
    ("return", "1:1 misplaced_jump", "() => { return }"),
    ("while (a) () => { break }", "1:19 misplaced_jump", "switch (a) { default: break }"),
    ("a: { continue a }", "1:15 misplaced_jump", "a: { break a }"),
    ("a: () => { break a }", "1:18 misplaced_jump", "a: () => { a: break a }"),
    ("a: a: ;", "1:4 duplicate_label", "a: ; a: ;"),
    ("throw\na", "1:1 expected", "throw a"),
    ("a\n=> b", "2:1 expected", "a =>\nb"),
    ("'\\01'; 'use strict'", "1:1 strict_octal", "'\\0'; 'use strict'"),
    ("`\\01`", "1:2 invalid_escape", "a`\\01`"),
    ("'use strict'; eval = 1", "1:15 strict_mode", "eval = 1"),
    ("'use strict'; delete a", "1:22 strict_mode", "delete a"),
    ("'use strict'; with (a);", "1:15 strict_mode", "('use strict'); with (a);"),
    ("(a = 1) => { 'use strict' }", "1:14 strict_mode", "a => { 'use strict' }"),
    ("let a; { var a }", "1:14 redeclaration", "var a; { let a }"),
    ("{ { var a } let a }", "1:17 redeclaration", "{ var a } { let a }"),
    ("a => { let a }", "1:12 redeclaration", "a => { var a }"),
    ("{ function a() {} function* a() {} }", "1:29 redeclaration", "{ function a() {} function a() {} }"),
    ("try {} catch ([a]) { var a }", "1:26 redeclaration", "try {} catch (a) { var a }"),
    ("(a, a) => b", "1:5 redeclaration", "function f(a, a) {}"),
    ("function f(a, a, b = () => {}) {}", "1:15 redeclaration", "function f(a, b = a => {}) {}"),
    ("export default 1; export default 2", "1:26 redeclaration", "var a; export { a, a as b }"),
    ("({ __proto__: 1, '__proto__': 2 })", "1:18 redeclaration", "({ __proto__: a, __proto__: b } = c)"),
    ("import 'a' with { b: '', b: '' }", "1:26 redeclaration", "import 'a' with { b: '', c: '' }"),
    ("switch (a) { default: default: }", "1:23 redeclaration", "switch (a) { case 1: case 1: }"),
    ("class A { constructor() {} constructor() {} }", "1:28 redeclaration", "class A { constructor() {} static constructor() {} }"),
    ("class A { get #a() {} #a }", "1:23 redeclaration", "class A { get #a() {} set #a(b) {} }"),
    ("class A { a = this.#b }", "1:20 undeclared_name", "class A { a = class { b = this.#c }; #c }"),
    ("export { a }", "1:10 undeclared_name", "export { a }; { var a }"),
    ("{ import 'a' }", "1:3 invalid_context", "{ import('a') }"),
    ("() => await a", "1:7 invalid_context", "async () => await a"),
    ("function f() { yield 1 }", "1:16 invalid_context", "function* f() { yield 1 }"),
    ("function* f(a = yield) {}", "1:17 invalid_context", "function f(a = yield) {}"),
    ("async (await) => a", "1:8 invalid_context", "async (await)"),
    ("class A { constructor() { super() } }", "1:27 invalid_context", "({ a() { super.a } })"),
    ("() => new.target", "1:7 invalid_context", "function f() { () => new.target }"),
    ("class A { a = () => arguments }", "1:21 invalid_context", "class A { a = function () { arguments } }"),
    ("class A { #a; b() { delete this?.#a } }", "1:28 invalid_target", "class A { #a; b() { delete this.#a.b } }"),
    ("const a", "1:7 invalid_declaration", "for (const a of b);"),
    ("for (let a = 1 of b);", "1:6 invalid_declaration", "for (var a = 1 in b);"),
    ("for (async of a);", "1:6 invalid_declaration", "for (async of => a;;);"),
    ("let let", "1:5 invalid_declaration", "var let"),
    ("({ get a(b) {} })", "1:9 invalid_declaration", "({ set a([b]) {} })"),
    ("class A { static prototype() {} }", "1:18 invalid_declaration", "class A { prototype() {} }"),
    ("export { 'a' }", "1:10 invalid_declaration", "export { 'a' } from 'b'"),
    ("\u{FEFF}#!a", "1:1 unexpected_character", "#!a"),
];

#[test]
fn parse_reports_each_early_error_and_accepts_its_valid_neighbor() {
    for &(invalid, expected, valid) in CASES {
        assert_eq!(
            js::parse(invalid).map(drop).map_err(|error| format_locations(&error).join(", ")),
            Err(expected.into()),
            "{invalid}"
        );
        assert_eq!(js::parse(valid).err().map(|error| error.to_string()), None, "{valid}");
    }
}

#[test]
fn parse_reports_all_early_errors_in_one_run() {
    let error = js::parse("let a; let a;\nbreak;\u{2028}1 = 2").unwrap_err();
    assert_eq!(
        format_locations(&error),
        ["1:12 redeclaration", "2:1 misplaced_jump", "3:1 invalid_target"]
    );
}
