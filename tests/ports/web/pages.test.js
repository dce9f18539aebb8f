// The guide's own examples, and the controls' input, in a browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { after, test } from "node:test";
import { build, createServer } from "vite";
import { CHROMIUM_ONLY, PLAIN_HOST, close, examples, frames, launch, serve, visit, write } from "./kit.js";

const example = (word) => examples("js").find((each) => each.includes(word));
const [following, viteConfig, loading, plain] = ["WebGLRenderer", "plugins", "camera.lua", "behind`"].map(example);
const [importMap] = examples("html");
const EXPOSE = "Object.assign(window, { controls, camera, player });";
const PAGE = '<!doctype html><body style="margin: 0"><script type="module" src="main.js"></script>';

write("bare/main.js", following + EXPOSE);
write("bare/index.html", PAGE.replace("<body", `${importMap}<body`));
const [browser, site] = [await launch(), await serve(".")];
after(() => Promise.all([browser.close(), site.close()]));

async function open(t, url = `${site.url}bare/`, options = {}) {
  const page = await visit(t, browser, url, options);
  await page.waitForFunction(() => window.controls?.world.time() > 0.1);
  return page;
}

const read = async (page, expression) => (await frames(page), page.evaluate(expression));

test("the guide's example runs in Node", () => {
  write("plain.js", plain);
  assert.equal(execFileSync("node", ["plain.js"], { encoding: "utf8" }), "the eye is 1.8 m behind\n");
});

test("the types take what is right, and refuse what is wrong", () => {
  write("typed/camera.lua", "return {}");
  write(
    "typed/main.ts",
    `/// <reference types="vantage-camera/client" />
import { PerspectiveCamera, Vector3 } from "three";
import { createWorld, type Vec3 } from "vantage-camera";
import { VantageControls } from "vantage-camera/three";
import { DomInput } from "vantage-camera/dom";
import { Follow, useVantage } from "vantage-camera/react";
import personality from "./camera.lua";
const world = await createWorld();
new DomInput(world, document.body).enabled = useVantage()?.active ?? false;
Follow({ object: { current: null }, distance: 3 });
const orbit = world.create("OrbitCamera", { distance: 8, oneFinger: "pan" });
orbit.point = new Vector3();
export const point: Vec3 = orbit.point;
new VantageControls(new PerspectiveCamera()).world.load(personality);
const make = world.defineCamera<{ height: number }>("High", { properties: { height: 1 }, update: (self) => [0, self.height, 0] });
make({ height: 2, fov: 1 }).snap();
if (world.view.camera?.is("FollowCamera")) world.view.camera.leash = 2;
// @ts-expect-error
world.create("OrbitCamera", { distanse: 8 });
// @ts-expect-error
orbit.resting = true;
// @ts-expect-error
orbit.play();
// @ts-expect-error
world.input.pushKey("W", true);`,
  );
  const flags =
    "tsc --strict --noEmit --target es2022 --module esnext --moduleResolution bundler --skipLibCheck --types three typed/main.ts";
  execFileSync("npx", flags.split(" "), { stdio: "inherit" });
});

test("with no bundler, the guide's camera stays out of the wall and follows the keys", async (t) => {
  const page = await open(t);
  close(await read(page, "camera.position.z"), 2.5, 0.1);
  await page.keyboard.down("w");
  await page.waitForFunction("player.position.z < -3 && camera.position.z < 2");
  await page.evaluate("dispatchEvent(new Event('blur'))");
  assert.equal(await read(page, "controls.world.input.isDown('w')"), false);
  await page.evaluate("document.body.appendChild(document.createElement('input')).focus()");
  await page.keyboard.down("a");
  assert.equal(await read(page, "controls.world.input.isDown('a')"), false);
});

test("a drag orbits and the wheel dollies, unless it is disabled", async (t) => {
  const page = await open(t);
  await page.evaluate(
    "controls.orbit.set({ inertia: 0, yaw: 0, distance: 9, dollyToPointer: false }); controls.view.activate(controls.orbit)",
  );
  for (const enabled of [true, false]) {
    await read(page, `controls.enabled = ${enabled}`);
    await page.mouse.move(300, 200);
    await page.mouse.down();
    await page.mouse.move(342, 200, { steps: 3 });
    await page.mouse.up();
    await page.mouse.wheel(0, 100);
    await frames(page);
    close(await read(page, "[controls.orbit.yaw, controls.orbit.distance]"), [-0.2 * Math.PI, 9 * 1.15]);
  }
});

test("a click locks the pointer, and a camera that wants it free lets go", async (t) => {
  const page = await open(t);
  await page.mouse.click(300, 200);
  await page.waitForFunction("document.pointerLockElement");
  await page.evaluate("controls.view.activate(controls.orbit)");
  await page.waitForFunction("!document.pointerLockElement");
});

test("a finger looks, and a pinch zooms", CHROMIUM_ONLY, async (t) => {
  const page = await open(t, undefined, { hasTouch: true });
  await read(
    page,
    "window.boom = controls.world.create('CursorCamera', { target: controls.view.control }); controls.view.activate(boom)",
  );
  const yaw = await read(page, "controls.view.directionCursor.yaw");
  const screen = await page.context().newCDPSession(page);
  const touch = async (type, ...xs) => {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 200, id })) });
    await frames(page);
  };
  await touch("touchStart", 300);
  await touch("touchMove", 400);
  await touch("touchStart", 400, 500);
  await touch("touchMove", 400, 600);
  await touch("touchEnd");
  close(await read(page, "[controls.view.directionCursor.yaw, boom.distance]"), [yaw - 0.25, 2]);
});

test("a standard pad is a device of its own, and lets go when it is unplugged", async (t) => {
  const page = await open(t);
  const state =
    "[controls.world.input.axis('right_x', 1), controls.world.input.axis('left_trigger'), controls.world.input.isDown('pad_b', 1)]";
  await page.evaluate(
    "navigator.getGamepads = () => [{ mapping: 'standard', axes: [0, 0, 0.5, 0], buttons: { 1: { pressed: true }, 6: { value: 0.25 } } }]",
  );
  assert.deepEqual(await read(page, state), [0.5, 0.25, true]);
  await page.evaluate("navigator.getGamepads = () => [null, { mapping: '', axes: [-1, -1, -1, -1], buttons: [] }]");
  assert.equal(await read(page, "controls.world.input.axis('right_x')"), 0);
  assert.deepEqual(await read(page, state), [0, 0, false]);
});

test("keys have Vantage's names", async (t) => {
  const page = await open(t);
  const names = {
    Digit7: "7",
    F8: "f8",
    ArrowLeft: "left",
    PageDown: "page_down",
    ControlRight: "right_ctrl",
    Equal: "equals",
    BracketLeft: "left_bracket",
    Numpad4: "keypad_4",
    NumpadAdd: "keypad_plus",
    Slash: "slash",
    PrintScreen: "print_screen",
  };
  for (const code of [...Object.keys(names), "AudioVolumeUp", "F13", ""]) {
    await page.evaluate((code) => document.dispatchEvent(new KeyboardEvent("keydown", { code })), code);
  }
  assert.deepEqual(
    await read(page, `${JSON.stringify(Object.values(names))}.filter((key) => !controls.world.input.isDown(key))`),
    [],
  );
});

/** Puts the controls, as an orbit, on a new element of 400 by 200 pixels. */
async function orbitOn(t, setUp, url) {
  const page = await open(t, url);
  await page.evaluate(`document.querySelector("canvas").style.display = "none";
    window.box = document.createElement("div");
    box.style.cssText = "width: 400px; height: 200px; transform-origin: 0 0";
    document.body.append(box);
    ${setUp};
    controls.connect(box);
    controls.orbit.set({ inertia: 0, halfLife: 0, yaw: 0, pitch: 0, distance: 9, collide: false });
    controls.view.activate(controls.orbit)`);
  await frames(page);
  return page;
}

test("a button inside the element gets its click, and a drag goes on outside it", async (t) => {
  const page = await orbitOn(t, `box.innerHTML = "<button onclick='window.clicked = true'>Go</button>"`);
  await page.click("button");
  assert(await page.evaluate("window.clicked"));
  await page.mouse.move(380, 100);
  await page.mouse.down();
  await page.mouse.move(430, 100, { steps: 5 });
  await page.mouse.up();
  close(await read(page, "[controls.orbit.yaw, +controls.world.input.isDown('mouse_left')]"), [-Math.PI / 2, 0]);
  assert.equal(await page.evaluate("controls.enabled = false; box.style.touchAction"), "");
});

test("under a CSS scale, a dolly holds what is under the pointer", async (t) => {
  const page = await orbitOn(t, 'box.style.scale = "2"');
  await page.mouse.move(400, 200);
  await page.mouse.wheel(0, -300);
  await page.waitForFunction("controls.orbit.distance < 8");
  close(await read(page, "controls.orbit.point"), [0, 0, 0]);
});

test("arrow keys turn an orbit only once the visitor has turned to it", async (t) => {
  const page = await orbitOn(t, "");
  for (const [x, isDown] of [
    [600, false],
    [100, true],
    [600, false],
  ]) {
    await page.mouse.click(x, 100);
    await page.keyboard.down("ArrowLeft");
    assert.equal(await read(page, "controls.world.input.isDown('left')"), isDown);
    await page.keyboard.up("ArrowLeft");
  }
});

test("in a shadow root the mouse looks, typing is not play, and dispose frees the pointer", async (t) => {
  const page = await orbitOn(
    t,
    `window.shadow = document.body.appendChild(document.createElement("p")).attachShadow({ mode: "open" });
    shadow.append(box, document.createElement("input"))`,
  );
  await page.evaluate("controls.follow(player); shadow.querySelector('input').focus()");
  await page.keyboard.down("a");
  assert.equal(await read(page, "controls.world.input.isDown('a')"), false);
  await page.mouse.click(100, 100);
  await page.waitForFunction("shadow.pointerLockElement");
  const yaw = await read(page, "controls.view.directionCursor.yaw");
  await page.evaluate("box.dispatchEvent(new PointerEvent('pointermove', { pointerType: 'mouse', movementX: 100 }))");
  close(await read(page, "controls.view.directionCursor.yaw"), yaw - 0.25, 0.02);
  await page.evaluate("window.controls.world.input.isDown = () => false; controls.dispose()");
  await page.waitForFunction("!document.pointerLockElement");
});

test("on plain http, a loop that is paused as in a background tab takes any amount of input", async (t) => {
  const page = await orbitOn(t, "", `${site.url.replace("127.0.0.1", PLAIN_HOST)}bare/`);
  assert.equal(await page.evaluate("isSecureContext"), false);
  await page.keyboard.down("w");
  await page.evaluate(`for (let i = 0; i < 70000; i++) box.dispatchEvent(new PointerEvent("pointermove", { pointerType: "mouse" }));
    document.dispatchEvent(new KeyboardEvent("keyup", { code: "KeyW" }));
    controls.update(600)`);
  assert.equal(await read(page, "controls.world.input.isDown('w')"), false);
});

test("under Vite, a saved script or module changes the running page, and the site builds", async (t) => {
  const lua = (distance) => `local vt = require "vantage" -- \` \${x} </script>
local camera = vt.FollowCamera { target = vt.target "player", distance = ${distance} }
return { init = function() vt.camera(camera) end }`;
  const root = "site d'été";
  rmSync(root, { recursive: true, force: true }); // the run in another browser leaves its module there
  write(`${root}/vite.config.js`, viteConfig);
  write(`${root}/index.html`, PAGE);
  write(`${root}/main.js`, "console.error = (fault) => (window.fault = fault.message);" + following + loading + EXPOSE);
  write(`${root}/camera.lua`, lua(3));
  const server = await (
    await createServer({ root, logLevel: "silent", server: { host: "127.0.0.1", port: 0 } })
  ).listen();
  t.after(() => server.close());
  const page = await open(t, server.resolvedUrls.local[0]);
  await page.waitForFunction("controls.view.camera.distance === 3 && (window.first = controls.view.camera)");
  while (server.ws.clients.size === 0) await frames(page); // a change before that would reach nobody

  write(`${root}/camera.lua`, lua('require "parts.reach"'));
  await page.waitForFunction("window.fault?.includes('parts.reach')");
  write(`${root}/parts/reach.lua`, "return 6");
  await page.waitForFunction("first.distance === 6");
  await page.waitForTimeout(300); // the watcher drops a change that comes right after another
  write(`${root}/parts/reach.lua`, "return = =");
  await page.waitForFunction("fault.includes('parts/reach.lua:1:')");
  await page.waitForTimeout(300);
  write(`${root}/parts/reach.lua`, "return 7");
  await page.waitForFunction("first.distance === 7 && controls.view.camera === first");

  await build({ root, base: "./", logLevel: "silent" });
  assert.equal(await read(await open(t, `${site.url}${root}/dist/`), "controls.view.camera.distance"), 7);
});
