// The playground, as a visitor uses it. Scripts say what they see with `print`, which the page shows.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { close, launch, serve, visit } from "./kit.js";

const [browser, site] = [await launch(), await serve(`${process.env.ROOT}/build/dist/web/playground`)];
after(() => Promise.all([browser.close(), site.close()]));

const STILL = { reducedMotion: "reduce" }; // so the autopilot starts off
const PHONE = { ...STILL, viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

const reporter = (distance = 4, more = "") => `local vt = require "vantage"
local camera = vt.CursorCamera { name = "c", target = vt.target "player", distance = ${distance}, foresight = 0.45, slide = 0.6 }
return { init = function() vt.camera(camera) end, update = function() ${more}
  local at = vt.target("player").position
  print(("[%f, %f, %f, %f, %f, %d]"):format(at.x, at.y, at.z, camera.distance, vt.time(), vt.input.is_down "tab" and 1 or 0))
end }`;

async function open(t, script, options = STILL) {
  const page = await visit(t, browser, site.url + (script ? `#${new URLSearchParams({ script })}` : ""), options);
  await page.locator("#cover").waitFor({ state: "hidden" });
  return page;
}

const shows = (page, id, text) => page.locator(id, { hasText: text }).waitFor();
const frames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function reported(page, fits = () => true) {
  let text;
  for (const deadline = Date.now() + 60000; Date.now() < deadline; await frames(page)) {
    text = await page.textContent("#status");
    const [x, y, z, distance, time, tab] = text.startsWith("[") ? JSON.parse(text) : [];
    const state = { x, y, z, distance, time, tab };
    if (time !== undefined && fits(state)) return state;
  }
  assert.fail(`waited for ${fits}, and the page says ${text}`);
}

async function retype(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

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

test("completion offers classes, their properties and their choices", async (t) => {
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
    await page.keyboard.press("Enter");
  }
  assert.equal(await page.textContent(".cm-content"), 'local c = vt.FlexiCam { binding = "world"}');
});

test("edits outlast a reload and another example, and can be downloaded, shared and reverted", async (t) => {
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
});

const FLOOR = "\ufeff# été\r\n  v 90 5 90\r\n  v 110 5 90\r\n\tv 110 5 110\r\nv 90 5 110\r\n f 1 2 3 4\r\n";

function glb(uri) {
  const corners = Buffer.from(new Float32Array([0, 0, 0, 0, 0, 30, 30, 0, 0]).buffer);
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, translation: [0, -7, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: "missing.png" }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [0, 0, 0], max: [30, 0, 30] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri }],
  }).padEnd(1000);
  const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
  return Buffer.concat([
    Buffer.from("glTF"),
    words(2, 1064, 1000),
    Buffer.from(`JSON${json}`),
    words(36, 0x4e4942),
    corners,
  ]);
}

async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await shows(page, "#notice", name);
}

test("a dropped level is played in, and a bad one leaves it there", async (t) => {
  const page = await open(t, reporter());
  await drop(page, "my level.GLB", glb());
  close((await reported(page, ({ y }) => y < -1)).y, -7, 0.05);
  await drop(page, "salle d'été.obj", FLOOR);
  const { time, y } = await reported(page, ({ x, time }) => x > 90 && time > 1);
  close(y, 5, 0.05);
  for (const [name, content, reason] of [
    ["empty.obj", "", "no triangles"],
    ["holes.obj", "v 0 0 0\nf 1 2 9\n", "missing"],
    ["huge.obj", "v 0 0 0\nv 1e9 0 0\nv 0 0 1\nf 1 2 3\n", "100 km"],
    ["text.glb", "hello", "does not start"],
    ["short.glb", glb().subarray(0, 500), "damaged"],
    ["apart.glb", glb("other.bin"), "another file"],
    ["notes.txt", FLOOR, "not a .glb"],
  ]) {
    await drop(page, name, content);
    assert.match(await page.textContent("#notice"), new RegExp(`cannot be played in: .*${reason}`));
  }
  assert((await reported(page, ({ x }) => x > 90)).time > time);
  await page.click("#built-in-level");
  await reported(page, ({ x }) => Math.abs(x) < 1);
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
  await drop(page, `${markup}.obj`, FLOOR);
  assert.equal(await page.locator("#planted").count(), 0);
});

test("the keyboard reaches the game and walks, and Tab leads out until play begins", async (t) => {
  const page = await open(t, reporter());
  const focus = () => page.evaluate(() => document.activeElement.id);
  const stops = [];
  for (let i = 0; i < 4; i++) stops.push((await page.keyboard.press("Tab"), await focus()));
  assert.deepEqual(stops, ["example", "open-level", "picture", "autopilot"]);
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

test("on a phone nothing overflows, and the stick and the buttons play", async (t) => {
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

test("it says so when there is no WebGL", async (t) => {
  const plain = await launch(["--disable-3d-apis"]);
  const page = await visit(t, plain, site.url);
  t.after(() => plain.close());
  await shows(page, "#cover", "WebGL");
});

const editorText = (page) => page.locator(".cm-content").innerText();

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
