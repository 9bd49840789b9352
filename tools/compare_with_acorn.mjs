// Compares callex's verdict and tree with acorn's on every file of some directories, such as a fuzzer's corpus.
// Usage: node tools/compare_with_acorn.mjs PARSE_EXAMPLE ACORN_DIRECTORY DIRECTORY...
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";

const [binary, acornDirectory, ...directories] = process.argv.slice(2);
const acorn = createRequire(import.meta.url)(path.resolve(acornDirectory));

/** Offsets are in other units, and `raw` stands for the values that JSON cannot hold. */
const isIgnored = (key, value) => ["start", "end", "utf16", "cooked"].includes(key) || (key === "value" && !value?.type && value?.raw === undefined);
const normalizeTree = (tree) => JSON.parse(JSON.stringify(tree, (key, value) => (isIgnored(key, value) ? undefined : value)));

function parseWithAcorn(source) {
  for (const sourceType of ["script", "module"]) {
    try { return normalizeTree(acorn.parse(source, { ecmaVersion: "latest", sourceType })); } catch {}
  }
}

let [fileCount, validCount, differenceCount] = [0, 0, 0];
for (const entry of directories.flatMap((directory) => fs.readdirSync(directory, { recursive: true, withFileTypes: true }))) {
  const file = path.join(entry.parentPath, entry.name);
  const run = entry.isFile() && spawnSync(binary, ["--syntax", "js", "--errors", "short", file], { encoding: "utf8", maxBuffer: 1 << 30 });
  if (!run || run.status === 2) continue;
  const expected = parseWithAcorn(fs.readFileSync(file, "utf8"));
  fileCount++;
  validCount += Boolean(expected);
  if (!isDeepStrictEqual(run.status === 0 ? normalizeTree(JSON.parse(run.stdout)) : undefined, expected) || run.status > 1) {
    differenceCount++;
    console.log(`${file}: acorn ${expected ? "accepts" : "rejects"}; callex ${run.stderr.split("\n")[0] || "accepts"}`);
  }
}
console.log(`${differenceCount} differences in ${fileCount} files, of which acorn accepts ${validCount}`);
process.exit(differenceCount ? 1 : 0);
