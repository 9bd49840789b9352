#!/bin/sh
# Builds the page into dist/. It needs Node 20.19 and `rustup target add wasm32-unknown-unknown`.
set -eu
cd "$(dirname "$0")"

version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
PATH="$PWD/target/tools/bin:$PATH"
if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
    cargo install wasm-bindgen-cli --version "$version" --locked --debug --bin wasm-bindgen \
        --root target/tools
fi
[ -d node_modules ] || npm ci

cargo build --release --locked --target wasm32-unknown-unknown --target-dir target
wasm-bindgen --target web --remove-name-section --out-dir pkg \
    target/wasm32-unknown-unknown/release/playground.wasm
npx vite build --base ./
