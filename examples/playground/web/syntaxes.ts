// Each syntax with its sample and its file names, and the views that apply to it.
import type { ViewName } from "./protocol";

type Syntax = { title: string; files?: RegExp; sample: string };

const SCRIPT = `function greet(name, count = 2) {
  const text = "héllo " + name + " →";
  return text.repeat(count) + names[0];
}
greet("world");
`;

export const SYNTAXES: Record<string, Syntax> = {
  classic: { title: "Classic", sample: "(add 2 (subtract 4 2))" },
  extended: {
    title: "Extended",
    sample: '; a server\n(server "main"\n  (port 8080)\n  (ratio -0.5))\n',
  },
  kicad: {
    title: "KiCad",
    files: /\.(kicad_\w+|net)$|-lib-table$/,
    sample: '(footprint "R_0805"\n  (pad 1 smd rect (at -0.9 0) (layers F.Cu)))\n',
  },
  scheme: {
    title: "Scheme",
    files: /\.(scm|sld|ss|sexp|pddl)$/,
    sample: "(define (square x) (* x x))\n(map square '(1 #x10 3/4))\n",
  },
  smtlib: {
    title: "SMT-LIB",
    files: /\.smt2$/,
    sample: "(declare-const x (_ BitVec 8))\n(assert (bvugt x #x0f))\n(check-sat)\n",
  },
  wat: {
    title: "WebAssembly text",
    files: /\.was?t$/,
    sample: '(module\n  (func (export "one") (result i32)\n    (i32.const 1)))\n',
  },
  egglog: { title: "egglog", files: /\.egg$/, sample: "(rewrite (| a b) (| b a))\n(run 10)\n" },
  js: { title: "JavaScript", files: /\.js$/, sample: SCRIPT },
  "js-script": { title: "JavaScript: script", sample: "with (Math) x = max(010, 2);\n" },
  "js-module": {
    title: "JavaScript: module",
    files: /\.mjs$/,
    sample: 'import { a } from "./a.js";\nexport const b = await a();\n',
  },
  "js-commonjs": {
    title: "JavaScript: CommonJS",
    files: /\.cjs$/,
    sample: "if (require.main !== module) return;\n",
  },
};

export function listViews(syntax: string): [ViewName, string][] {
  const views: [ViewName, string][] = [
    ["Tree", "Tree"],
    ["Tokens", "Tokens"],
    ["Json", "JSON"],
    ["Steps", "Steps"],
  ];
  if (syntax === "classic") views.push(["HandWritten", "Hand-written"]);
  if (syntax.startsWith("js")) views.push(["Scanner", "V8 scanner"], ["Strings", "String table"]);
  return views;
}
