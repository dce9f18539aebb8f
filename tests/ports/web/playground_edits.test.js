// Editing in the playground.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CHROMIUM_ONLY, PLAIN_HOST, frames } from "./kit.js";
import { STILL, drop, editorText, open, reported, reporter, retype, shows, site } from "./visitor.js";

test("an edit shows at once, and the play goes on with no cut", async (t) => {
  const page = await open(t, reporter());
  const { time } = await reported(page, ({ time }) => time > 1);
  await retype(page, reporter(7));
  assert((await reported(page, ({ distance }) => distance === 7)).time > time);
  assert.equal(await page.textContent("#cuts"), "0");
});

test("an error is marked on its line, an endless loop is stopped, and the last good script runs on", async (t) => {
  const good = reporter(4, "vt.params.help = ('T: %d %d'):format(camera.distance, vt.time() // 1)");
  const page = await open(t, good);
  for (const [text, line] of [
    [reporter("= 9"), 2],
    [reporter(9, "local x = nil + 1"), 3],
    [reporter(9, "while true do end"), 3],
    [`\n\n\nwhile true do end\n${reporter(9)}`, 4],
  ]) {
    await retype(page, good);
    const begun = (await reported(page)).time;
    await reported(page, ({ time }) => time > begun + 1);
    await retype(page, text);
    await shows(page, "#status.bad", `Line ${line}: `);
    assert.equal(
      (await page
        .locator(".cm-line")
        .nth(line - 1)
        .locator(".cm-lintRange-error")
        .count()) > 0,
      true,
    );
    await frames(page);
    const before = /T 4 \d+/.exec(await page.textContent("#key-list"))[0];
    await page.locator("#key-list li", { hasText: "T 4 ", hasNotText: before }).waitFor();
  }
});

test("completion offers classes, properties, choices, methods and callbacks", async (t) => {
  const page = await open(t);
  await retype(page, "");
  for (const [typed, offered] of [
    ["local c = vt.Flex", "FlexiCam"],
    [" { bind", "binding"],
    ['"wo', "world"],
  ]) {
    await page.keyboard.type(typed);
    await shows(page, ".cm-tooltip-autocomplete [aria-selected]", offered);
    await page.waitForTimeout(150);
    await page.keyboard.press(offered === "binding" ? "Tab" : "Enter");
  }
  assert.equal(await page.textContent(".cm-content"), 'local c = vt.FlexiCam { binding = "world"}');
  for (const [typed, offered] of [
    ["\nc:mat", "match"],
    ["\nvt.view():act", "activate"],
    ["\nfunction p.on_k", "on_key"],
    ["\nreturn { late", "late_update"],
  ]) {
    await page.keyboard.press("Escape");
    await page.keyboard.press("Control+End");
    await page.keyboard.type(typed);
    await shows(page, ".cm-tooltip-autocomplete [aria-selected]", offered);
  }
});

test(
  "edits outlast a reload and another example, and can be downloaded, shared and reverted",
  CHROMIUM_ONLY,
  async (t) => {
    const page = await open(t, undefined, { ...STILL, permissions: ["clipboard-read", "clipboard-write"] });
    const text = `-- café & #100% <b>\n${reporter(6)}`;
    await retype(page, text);
    await page.selectOption("#example", "#example=chase");
    await shows(page, "#file-name", "chase.lua");
    await page.reload();
    await shows(page, "#file-name", "chase.lua");
    await page.selectOption("#example", "#example=follow");
    await reported(page, ({ distance }) => distance === 6);

    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    assert.deepEqual([download.suggestedFilename(), readFileSync(await download.path(), "utf8")], ["follow.lua", text]);
    await page.click("#share");
    await shows(page, "#notice", "clipboard");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await page.click("#revert");
    await shows(page, ".cm-content", "FollowCamera");
    await page.goto(link);
    await reported(page, ({ distance }) => distance === 6);
    await shows(page, ".cm-content", "café & #100% <b>");
    await page.selectOption("#example", "#example=follow");
    await shows(page, ".cm-content", "FollowCamera");
  },
);

test("a slider edits the text as it moves, and one undo takes back the whole drag", async (t) => {
  const page = await open(t, reporter());
  await shows(page, "#why", "boom 4.0 of 4.0 m");
  const slider = page.locator('[data-knob="distance"] .lil-slider');
  await slider.scrollIntoViewIfNeeded();
  const box = await slider.boundingBox();
  const drag = async (shares) => {
    await page.mouse.move(box.x + shares[0] * box.width, box.y + 5);
    await page.mouse.down();
    for (const share of shares) {
      await page.mouse.move(box.x + share * box.width, box.y + 5);
      await reported(page, ({ distance }) => Math.abs(distance - 16 * share) < 0.3);
      await page.waitForTimeout(600); // longer than the editor joins typing for
    }
    await page.mouse.up();
    return editorText(page);
  };
  const before = await editorText(page);
  const first = await drag([0.3, 0.7, 0.41]);
  assert.equal(first.replace(/distance = 6\.\d,/, "distance = 4,"), before);
  await drag([0.2, 0.1]);
  await page.keyboard.press("Control+z");
  assert.equal(await editorText(page), first);
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+z");
  assert.equal(await editorText(page), before);
  await reported(page, ({ distance }) => distance === 4);
});

test("a value that is an expression has no live slider, and says why", async (t) => {
  const page = await open(t, reporter("2 + 2"));
  await shows(page, '[data-knob="distance"]', "fixed");
  assert.match(await page.getAttribute('[data-knob="distance"]', "title"), /^Line 2: distance is an expression/);
  assert(await page.locator('[data-knob="distance"] input').isDisabled());
  await page.locator('[data-knob="steady_aim"] input').click();
  await shows(page, ".cm-content", "slide = 0.6, steady_aim = true }");
});

/** Waits until the script has run for long enough to count as good. */
async function proven(page, distance) {
  const { time } = await reported(page, (now) => now.distance === distance);
  await reported(page, (now) => now.time > time + 0.8);
}

async function secondTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.locator("#cover").waitFor({ state: "hidden" });
  return other;
}

test("what Revert replaces is kept, through another example and a reload", async (t) => {
  const page = await open(t);
  await retype(page, reporter(6));
  await page.click("#revert");
  await page.selectOption("#example", "#example=chase");
  await shows(page, "#file-name", "chase.lua");
  await page.reload();
  await page.selectOption("#example", "#example=follow");
  await page.selectOption("#earlier", { index: 1 });
  await reported(page, ({ distance }) => distance === 6);
});

test("two tabs share their edits, and one that sits in the background stops neither", async (t) => {
  const page = await open(t);
  await retype(page, reporter(6));
  const other = await secondTab(page);
  await reported(other, ({ distance }) => distance === 6);
  await retype(other, reporter(7));
  await page.bringToFront();
  await shows(page, ".cm-content", "distance = 7");
  await page.locator(".cm-content").press("Control+Home");
  await page.keyboard.insertText("-- older tab\n");
  await other.bringToFront();
  await shows(other, ".cm-content", /older tab.*distance = 7/);
});

test("on plain http, Share shows its link, and edits to a link or a file stay in the menu", async (t) => {
  const page = await open(t, reporter(5), STILL, site.url.replace("127.0.0.1", PLAIN_HOST));
  await retype(page, reporter(6));
  const before = page.url();
  await page.click("#share");
  assert.match(await page.inputValue("dialog[open] #link"), /distance\+%3D\+6/);
  assert.equal(page.url(), before);
  await page.click("dialog[open] button");
  await drop(page, "mon été.lua", `\ufeff${reporter(8).replaceAll("\n", "\r\n")}`);
  await reported(page, ({ distance }) => distance === 8);
  await shows(page, "#file-name", "mon été.lua");
  await page.reload();
  await page.selectOption("#example", { label: 'From a link: local vt = require "vant…' });
  await reported(page, ({ distance }) => distance === 6);
});

test("Restart and a reload with a typo run the last good text, and say so", async (t) => {
  const page = await open(t);
  await retype(page, reporter(6));
  await proven(page, 6);
  await retype(page, reporter("= 9"));
  for (const again of [() => page.click("#restart"), () => page.reload()]) {
    await shows(page, "#status.bad", /^Line 2: .*The last good script is running/);
    await again();
    await reported(page, ({ distance }) => distance === 6);
  }
});

test("a late fault goes back to the script before, and never hides a newer error", async (t) => {
  const faulty = (distance) =>
    reporter(distance).replace("return {", 'return { on_key = function(e) assert(e.key ~= "g", "bad key") end,');
  const page = await open(t, reporter(6));
  for (const [distance, next, said] of [
    [7, faulty(7), /bad key.*last good/],
    [8, reporter("= 9"), /^Line 2: /],
  ]) {
    await retype(page, faulty(distance));
    await proven(page, distance);
    await retype(page, next);
    await page.waitForTimeout(400);
    await page.press("#picture", "g");
    await reported(page, ({ distance }) => distance === 6);
    await shows(page, "#status.bad", said);
  }
});

test("it shows a top-level print and a misspelt callback, and asks for a restart after an edit of init", async (t) => {
  const script = (word) =>
    `print "at the top"\nlocal p = {}\nfunction p.init()\n  print "${word}"\nend\nfunction p.updat() end\nreturn p`;
  const page = await open(t, script("one"));
  await shows(page, "#log", /did you mean 'update'.*at the top\s+one/s);
  await retype(page, script("two"));
  await shows(page, "#status", "Press Restart");
  await page.click("#restart");
  await shows(page, "#log", "two");
  await shows(page, "#status", "Change a number");
  await page.click("#revert");
  await shows(page, "#log", "one");
});

test("a text that froze a page waits, through any number of loads, until its mark goes", async (t) => {
  const page = await open(t, reporter());
  await page.evaluate(`const set = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, text) { window.mark = key.includes("running") ? key : window.mark; set.call(this, key, text); }; 0`);
  await retype(page, reporter(6));
  await proven(page, 6);
  const mark = await page.evaluate("localStorage.setItem(mark, ''), mark");
  for (let i = 0; i < 2; i++) {
    await page.reload();
    await shows(page, "#status.bad", "froze the page");
  }
  await (await secondTab(page)).evaluate((mark) => localStorage.removeItem(mark), mark);
  await page.bringToFront();
  await reported(page, ({ distance }) => distance === 6);
});
