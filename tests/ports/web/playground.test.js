// Playing in the playground.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { CHROMIUM_ONLY, frames, launch, visit, write } from "./kit.js";
import { PHONE, drop, open, reported, reporter, retype, shows, site } from "./visitor.js";

test("every shipped script is in the gallery, runs, and shows its keys", async (t) => {
  const page = await open(t, undefined, {});
  const shipped = readdirSync(`${process.env.ROOT}/scripts`).filter((name) => name.endsWith(".lua"));
  assert.equal(await page.locator("#example option").count(), shipped.length);
  for (const name of shipped) {
    await page.selectOption("#example", `#example=${name.slice(0, -4)}`);
    await shows(page, "#file-name", name);
    await frames(page);
    assert.match(await page.textContent("#status"), /^Running/, name);
    const help = /vt.params.help = "([^:"]{1,20})/.exec(readFileSync(`${process.env.ROOT}/scripts/${name}`, "utf8"))[1];
    await shows(page, "#key-list", help);
  }
});

test("text from a script, a link or a file's name stays text", async (t) => {
  const markup = "<img id=planted src=x>";
  const page = await open(
    t,
    `local vt = require "vantage" vt.params.help = "${markup}: ${markup}" print "${markup}"
    return { on_key = function() error "${markup}" end }`,
  );
  await shows(page, "#key-list", markup);
  await page.press("#picture", "g");
  await shows(page, "#status.bad", markup);
  await drop(page, `${markup}.obj`, "");
  assert.equal(await page.locator("#planted").count(), 0);
});

test("the keyboard reaches the game and walks, and Tab leads out until play begins", async (t) => {
  const page = await open(t, reporter());
  const focus = () => page.evaluate(() => document.activeElement.id);
  const stops = [];
  await page.locator("#intro a").last().focus();
  for (let i = 0; i < 3; i++) stops.push((await page.keyboard.press("Tab"), await focus()));
  assert.deepEqual(stops, ["explain", "picture", "autopilot"]);
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.down("w");
  await reported(page, ({ z }) => z < -2);
  await page.keyboard.down("Tab");
  await reported(page, ({ tab }) => tab === 1);
  await page.keyboard.up("Tab");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await focus(), "autopilot");
});

test("on a phone nothing overflows, and the stick and the buttons play", CHROMIUM_ONLY, async (t) => {
  const page = await open(t, reporter(), PHONE);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  const screen = await page.context().newCDPSession(page);
  const { x, y, width } = await page.locator("#stick").boundingBox();
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + width / 2, y: y + 5 }] });
  await reported(page, ({ z }) => z < -2);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.tap("#buttons button");
  await reported(page, ({ y }) => y > 0.3);
});

test("the same play pops and lunges with a plain boom, and the switches change the picture", async (t) => {
  // The boom swings round among the pillars.
  const page = await open(
    t,
    reporter(6, 'vt.input.push_mouse(-8, 0, 0, 0) vt.target("player").position = { -2, 0, -13 }'),
  );
  await page.click("#compare");
  await reported(page, ({ time }) => time > 11);
  const [pops, twinPops] = [Number(await page.textContent("#pops")), Number(await page.textContent("#twin-pops"))];
  assert(twinPops >= 3 && pops <= twinPops / 3, `${pops} and ${twinPops}`);
  const [lunges, twinLunges] = [await page.textContent("#lunges"), await page.textContent("#twin-lunges")].map(Number);
  assert(twinLunges >= 3 && lunges <= twinLunges / 2, `${lunges} and ${twinLunges}`);
  const needless = Number(await page.textContent("#needless"));
  assert(needless > 0 && needless < 80, `${needless}%`);

  await page.click("#compare");
  await retype(page, reporter());
  await page.click("#restart");
  const seen = new Set();
  for (const id of ["#restart", "#debug", "#outside"]) {
    await page.click(id);
    await frames(page);
    seen.add(await page.evaluate(() => document.getElementById("overlay").toDataURL()));
  }
  assert.equal(seen.size, 3);
});

test("it says so when there is no WebGL", CHROMIUM_ONLY, async (t) => {
  const plain = await launch(["--disable-3d-apis"]);
  const page = await visit(t, plain, site.url);
  t.after(() => plain.close());
  await shows(page, "#cover", "WebGL");
});

async function choose(page, name) {
  await page.selectOption("#example", `#example=${name}`);
  await shows(page, "#file-name", `${name}.lua`);
}

test("after a menu or a switch, the keys are the game's", async (t) => {
  const page = await open(t);
  await choose(page, "racing");
  await shows(page, "#key-list", "get out");
  assert.doesNotMatch(await page.textContent("#key-list"), /walk|drive.*drive/);
  await page.keyboard.down("c");
  await shows(page, "#key-list", "walk");
  await page.keyboard.up("c");
  await shows(page, "#why", "on foot");
  await page.click("#debug");
  await page.focus("#example");
  await page.keyboard.down("x");
  await shows(page, "#banner", "You died");
  assert.equal(await page.textContent("#file-name"), "racing.lua");
});

test("the list of keys follows the camera, and a click that takes the pointer reaches both pictures", async (t) => {
  const page = await open(t);
  await choose(page, "default");
  await page.click("#compare");
  await page.click("#picture");
  await page.keyboard.press("4");
  await shows(page, "#key-list", "fly");
  assert.doesNotMatch(await page.textContent("#key-list"), /jump|die/);
});

test("it says what it is, links to a guide that it holds, and compares only what can differ", async (t) => {
  const page = await open(t);
  await choose(page, "platformer");
  await page.locator("#compare:disabled").waitFor();
  await page.click("#explain");
  await shows(page, "dialog[open]", "Lunges");
  for (const href of await page.locator("#intro a").evaluateAll((links) => links.map((link) => link.href))) {
    await page.goto(href);
    await page.locator("h1[id]").waitFor();
  }
});

test("the player's own zoom is no pop", async (t) => {
  const page = await open(t, reporter());
  await page.hover("#picture");
  for (const steps of [3, -3]) {
    const { distance, time } = await reported(page);
    await page.mouse.wheel(0, 100 * steps);
    await reported(page, (now) => now.distance !== distance && now.time > time + 0.7);
  }
  assert.deepEqual([await page.textContent("#pops"), await page.textContent("#lunges")], ["0", "0"]);
});

test(
  "on a phone, a second player has a stick, the hints are of touch, and the picture stays in sight",
  CHROMIUM_ONLY,
  async (t) => {
    const page = await open(t, undefined, PHONE);
    await drop(page, "floor.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n");
    assert((await page.locator("#example").boundingBox()).width > 140);
    await choose(page, "co_op");
    await page.locator("#second-stick").waitFor();
    await shows(page, "#key-list", "Right stick");
    await page.getByRole("button", { name: "Die" }).tap();
    await shows(page, "#banner", "You died");
    await page.locator(".cm-line").last().tap();
    await page.locator("#status").scrollIntoViewIfNeeded();
    assert((await page.locator("#stage").boundingBox()).y >= 0);
  },
);

test("a level eye over a corner of the floor paints nothing black", async (t) => {
  const page = await open(t, 'return { init = function() require("vantage").view():clear_camera() end }');
  await frames(page);
  write("first_person.png", await page.locator("#picture").screenshot());
  const corner = "first_person.png -gravity southeast -crop 30%x15%+9+9 -format %[fx:mean.g] info:";
  assert(Number(execFileSync("convert", corner.split(" "))) > 0.4);
});
