// Drives the built page in Chromium. SCREENSHOTS=DIRECTORY also saves pictures of it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { preview } from "vite";

const server = await preview({ preview: { port: 0 } });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
after(() => Promise.all([browser.close(), server.close()]));

async function openPage(link = {}, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 560 }, ...options });
  await page.goto(`${server.resolvedUrls.local[0]}#${new URLSearchParams(link)}`);
  await waitForText(page, "#status", /problems/i);
  return page;
}
const waitForText = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();
const pressButton = (page, name) => page.getByRole("button", { name, exact: true }).click();
const getSource = (page) => page.locator(".cm-content").innerText();
const openFile = (page, name, text) =>
  page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
const saveScreenshot = (page, name) =>
  process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });

test("the module is at most 400 KB gzipped", () => {
  assert.ok(gzipSync(readFileSync("pkg/playground_bg.wasm")).length <= 400_000);
});

test("every sample parses and has every view", async () => {
  const page = await openPage();
  assert.equal(await getSource(page), "(add 2 (subtract 4 2))");
  for (const label of await page.locator("#syntax option").allTextContents()) {
    await page.selectOption("#syntax", { label });
    for (const button of await page.locator("#views button").all()) await button.click();
    await pressButton(page, "JSON");
    await waitForText(page, "#rows div", '"Program"');
    assert.equal(await page.innerText("#status"), "No problems", label);
  }
});

test("a row and its source select each other after non-ASCII text", async () => {
  const page = await openPage({ syntax: "js", source: 'let a = "😀<b>"; a[b] + a' });
  await page.locator("#rows div", { hasText: "MemberExpression computed" }).click();
  await waitForText(page, ".selected", /^a\[b\]$/);
  await page.locator(".cm-content").press("End");
  await waitForText(page, "[aria-selected=true]", "right: Identifier a");
  await waitForText(page, "#details", "References: 2");
  assert.equal(await page.locator("main b").count(), 0);
  await pressButton(page, "V8 scanner");
  await waitForText(page, "#rows div", "widens to two bytes at 😀");
  await saveScreenshot(page, "scanner");
});

test("a suggestion repairs the source, and a guess is marked", async () => {
  const page = await openPage({ source: "(list\n  (add 1 2\n  (neg 3))" });
  await pressButton(page, "Steps");
  await page.locator("#list").press("Home");
  for (let count = 0; count < 11; count++) await pressButton(page, "Forward");
  await waitForText(page, "#details", 'call = "(" callee expression* ")"');
  await saveScreenshot(page, "playground");
  await pressButton(page, "Hand-written");
  await waitForText(page, "#rows div", /at byte \d+/);
  await pressButton(page, "Fix: add `)` on line 2");
  await waitForText(page, "#status", "No problems");
  await openFile(page, "a.txt", "(add (neg 1 2)");
  await waitForText(page, "#problems button", /^Guess/);
});

test("a link restores the source on a small dark screen", async () => {
  const page = await openPage(
    { syntax: "scheme" },
    { viewport: { width: 375, height: 667 }, colorScheme: "dark" },
  );
  await page.locator(".cm-content").pressSequentially("(é & #)");
  await pressButton(page, "Copy link");
  const source = await getSource(page);
  await page.reload();
  await waitForText(page, "#rows div", "Call é");
  assert.deepEqual([await getSource(page), await page.inputValue("#syntax")], [source, "scheme"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await saveScreenshot(page, "phone");
});

test("large and deep sources are shown or refused", async () => {
  const page = await openPage();
  await openFile(page, "a.js", "f(a, 1);\n".repeat(120_000));
  await waitForText(page, "#rows div", "callee: Identifier f");
  assert.ok((await page.locator("#rows div").count()) < 50);
  for (const opener of ["(", "[", "a=>", "{", "function a(){", "x = {a:"]) {
    await openFile(page, "a.js", "a");
    await waitForText(page, "#status", "No problems");
    await openFile(page, "a.js", opener.repeat(5000));
    await waitForText(page, "#status", /^Problems|failed/);
    assert.match(await page.innerText("#problems"), /too_deep/, opener);
  }
  await openFile(page, "a.js", " ".repeat(2_000_001));
  await waitForText(page, "#status", "exceeds the limit");
});

test("a failed worker restarts and keeps the text", async () => {
  const page = await openPage();
  await page
    .workers()[0]
    .evaluate(() => setTimeout(() => reportError(new WebAssembly.RuntimeError("unreachable"))));
  await waitForText(page, "#status", "The parser failed");
  await page.locator(".cm-content").pressSequentially("(neg 1)");
  await waitForText(page, "#rows div", "Call neg");
  assert.equal(await getSource(page), "(neg 1)(add 2 (subtract 4 2))");
});
