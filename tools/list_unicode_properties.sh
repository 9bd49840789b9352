#!/bin/sh
# Regenerates the names that a regex may use in \p{…}, from the Unicode data in three npm packages
# by Mathias Bynens (MIT). It needs Node.js.
set -eu
output="$(cd "$(dirname "$0")/.." && pwd)/src/js/regex/unicode_properties.txt"
cd "$(mktemp -d)"
npm install --silent --ignore-scripts --prefix . unicode-property-aliases-ecmascript@3.0.0 \
    unicode-property-value-aliases-ecmascript@2.2.1 regenerate-unicode-properties@10.3.0
node > "$output" <<'SCRIPT'
const load = (name) => { const module = require(name); return module.default ?? module; };
const values = load("unicode-property-value-aliases-ecmascript"), properties = load("regenerate-unicode-properties");
const binary = properties.get("Binary_Property");
const aliases = [...load("unicode-property-aliases-ecmascript")].filter(([, name]) => binary.includes(name));
const tables = {
  binary: [binary, aliases],
  categories: [...values.get("General_Category")],
  scripts: [...values.get("Script")],
  strings: properties.get("Property_of_Strings"),
};
for (const [name, entries] of Object.entries(tables)) console.log(name, ...[...new Set(entries.flat(2))].sort(), ".");
SCRIPT
