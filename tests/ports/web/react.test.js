// The components for React Three Fiber, under StrictMode and drawing on demand.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { close, examples, launch, serve, visit, write } from "./kit.js";

const [browser, site] = [await launch(), await serve(".")];
after(() => Promise.all([browser.close(), site.close()]));

async function open(t, app) {
  const contents = `${app}
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { _roots, addEffect } from "@react-three/fiber";
import { memoryUsed } from "vantage-camera";
Object.assign(window, { drawn: 0, memoryUsed, root: createRoot(document.querySelector("div")), state: () => [..._roots.values()][0]?.store.getState() });
addEffect(() => { window.drawn++; });
(window.show = (props) => root.render(<StrictMode><App {...props} /></StrictMode>))({});`;
  buildSync({
    stdin: { contents, resolveDir: ".", loader: "jsx" },
    jsx: "automatic",
    bundle: true,
    outfile: "on-react/out.js",
  });
  write(
    "on-react/index.html",
    '<!doctype html><body style="margin: 0"><div style="height: 400px"></div><script src="out.js"></script>',
  );
  const page = await visit(t, browser, `${site.url}on-react/`);
  await page.waitForFunction("state()?.controls");
  return page;
}

/** Waits until it has stopped drawing, and gives the eye. */
async function rested(page) {
  for (let last = -1, waits = 0; last !== (last = await page.evaluate("drawn")); waits++) {
    assert(waits < 40, `it never rests: ${await page.evaluate("state().camera.position.toArray()")}`);
    await page.waitForTimeout(500);
  }
  return page.evaluate("state().camera.position.toArray()");
}

test("an orbit sleeps, wakes for a drag, a call and a write, and leaves nothing behind", async (t) => {
  const page = await open(
    t,
    `import { Canvas } from "@react-three/fiber";
import { VantageControls } from "vantage-camera/react";
window.heard = [];
const hear = ({ type }) => heard.at(-1) !== type && heard.push(type);
function App({ distance = 5, isOn = true }) {
  return <Canvas frameloop="demand">{isOn && <VantageControls makeDefault orbit={{ inertia: 0, distance, point: [0, 0, 0] }}
    onControlStart={hear} onControl={hear} onControlEnd={hear} />}</Canvas>;
}`,
  );
  close(await rested(page), [0, 0, 5]);
  await page.mouse.move(300, 200);
  await page.mouse.down();
  await page.mouse.move(200, 200, { steps: 3 });
  await page.mouse.up();
  close(await rested(page), [5, 0, 0]);
  assert.deepEqual(await page.evaluate("heard"), ["controlstart", "control", "controlend"]);
  await page.evaluate("state().controls.moveTo(0, 2, 0, true)");
  await page.evaluate("show({ distance: 8 })");
  close(await rested(page), [8, 2, 0]);
  await page.evaluate("state().controls.orbit.yaw = 0");
  close(await rested(page), [0, 2, 8]);

  const used = await page.evaluate("memoryUsed()");
  await page.evaluate("show({ isOn: false })");
  await page.waitForFunction("!state().controls");
  assert((await page.evaluate("memoryUsed()")) < used / 2);
  assert.equal(await page.evaluate("state().events.connected.style.touchAction"), "");
});

test("the guide's example follows its player, and keeps out of the wall", async (t) => {
  const page = await open(t, examples("jsx")[0]);
  await page.waitForFunction(
    "state().controls.view.camera.class === 'FollowCamera' && Math.abs(state().camera.position.z - 2.5) < 0.15",
  );
  assert.equal(await page.evaluate("state().controls.world.objects().filter((each) => each.is('Collider')).length"), 1);
});

test("a personality runs once, and a new text is reloaded", async (t) => {
  const page = await open(
    t,
    `import { useRef } from "react";
import { Canvas } from "@react-three/fiber";
import { Personality, Track, VantageControls } from "vantage-camera/react";
function App({ distance = 3 }) {
  const hero = useRef(null);
  const script = 'local vt = require "vantage" local c = vt.CursorCamera { name = "c", target = vt.target "hero", distance = ' +
    distance + ' } return { init = function() vt.params.runs = (vt.params.runs or 0) + 1 vt.camera(c) end }';
  return <Canvas frameloop="demand"><mesh ref={hero} position-x={9} />
    <VantageControls makeDefault><Track object={hero} name="hero" /><Personality script={script} /></VantageControls></Canvas>;
}`,
  );
  close(await rested(page), [9, 1.7, 3]);
  await page.evaluate("show({ distance: 6 })");
  close(await rested(page), [9, 1.7, 6]);
  assert.equal(await page.evaluate("state().controls.world.params.runs"), 1);
});
