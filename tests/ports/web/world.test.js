import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { VantageError, createWorld, memoryUsed } from "vantage-camera";
import { close, run } from "./kit.js";

const BOOM = (distance) => `local vt = require "vantage"
local boom = vt.CursorCamera { name = "boom", target = vt.target "player", distance = ${distance} }
return { init = function() vt.camera(boom) end, on_event = function(name, value) vt.notify(name, value.x + vt.params.n) end }`;

async function open(t, options) {
  const world = await createWorld(options);
  world.target("player").position = [0, 0, 0];
  t.after(() => world.dispose());
  return world;
}

test("what a page downloads is under 600 KB gzipped", () => {
  const options = { bundle: true, minify: true, write: false, external: ["three"] };
  const [bundle] = buildSync({
    ...options,
    stdin: { contents: 'export * from "vantage-camera/three"', resolveDir: "." },
    format: "esm",
  }).outputFiles;
  const size = gzipSync(bundle.contents).length;
  assert(size > 100 * 1024 && size < 600 * 1024, `${size} bytes`);
});

test("an infinite limit is no limit", async (t) => {
  const orbit = (await open(t)).create("OrbitCamera", { maxDistance: Infinity, minDistance: 0, minYaw: -1, maxYaw: 1 });
  orbit.set({ minYaw: -Infinity, minPoint: [-Infinity, 0, -Infinity] });
  orbit.maxYaw = Infinity;
  orbit.set({ yaw: 3, distance: 5000, point: [-9000, -1, 0] });
  close([orbit.yaw, orbit.distance, ...orbit.point], [3, 5000, -9000, 0, 0]);
  assert.throws(() => (orbit.distance = Infinity), /distance/);
});

test("every class can be made, and every property read and written back", async (t) => {
  const world = await open(t);
  for (const { name } of world.classes().filter((each) => each.creatable)) {
    const object = world.create(name, name === "Path" ? { points: [[0, 0, 0]] } : {});
    for (const property of world.properties(name).filter((each) => !each.readOnly && !each.workingState)) {
      if (property.name === "set") continue; // a Layer's, which reads as the method
      const value = object[property.name];
      object[property.name] = value;
      assert.deepEqual(object[property.name], value, `${name}.${property.name}`);
    }
  }
});

test("every function and method that Lua has is here", async (t) => {
  const world = await open(t);
  const elsewhere =
    /^(vec3|quat|transform|describe|new|provider|property|spawn|exists|state|camera|cursor|set_cursor|\w+_cursor|last_fault|set_time_scale)$/;
  const listed = readFileSync(`${process.env.ROOT}/tests/hosts/interface.txt`, "utf8");
  const names = [...listed.matchAll(/^lua (vt\.input\.|vt\.|object:)([a-z_\d]+)$/gm)];
  const owners = { "vt.input.": world.input, "vt.": world, "object:": world.view };
  const missing = names.filter(
    ([, owner, name]) => !(name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()) in owners[owner]),
  );
  assert(names.length > 70);
  assert.deepEqual(
    missing.filter(([, owner, name]) => owner !== "vt." || !elsewhere.test(name)).map(([line]) => line),
    [],
  );
});

test("a target keeps its rotation when it moves, and refuses a bad place", async (t) => {
  const player = (await open(t)).target("player");
  player.transform = { position: [1, 2, 3], rotation: [0, 1, 0, 0] };
  player.position = [4, 5, 6];
  assert.throws(() => (player.position = [NaN, 0, 0]), /Target.position/);
  assert.throws(() => (player.transform = { position: [0, 0, 0], rotation: [0, 0, 0, 0] }), /Target.transform/);
  assert.deepEqual(player.transform, { position: [4, 5, 6], rotation: [0, 1, 0, 0] });
});

test("a wall stops the boom, and a sweep names it", async (t) => {
  const world = await open(t);
  const wall = world.addMesh([-9, 0, 2, 9, 0, 2, 0, 9, 2], [0, 1, 2]);
  world.step(1 / 60);
  close(world.view.position, [0, 1.7, 1.794]);
  const hit = world.sweep([0, 1, 0], [0, 1, 5], 0.5);
  close(hit.distance, 1.5);
  assert.equal(hit.collider, wall);
  assert.equal(world.sweep([0, 1, 0], [0, 1, 5], 0.5, { mask: 2 }), null);
});

test("a mistake throws our message, and changes nothing", async (t) => {
  const world = await open(t);
  const camera = world.create("CursorCamera");
  const other = (await open(t)).target("player");
  const circle = [];
  circle.push(circle, circle);
  for (const [action, message] of [
    [() => camera.set({ distance: 9, halfLife: -1 }), /half_life: expected a number from 0/],
    [() => (camera.distance = NaN), /distance/],
    [() => (camera.distanse = 1), /did you mean 'distance'/],
    [() => (camera.boomLength = 1), /read-only/],
    [() => (camera.pivot = [1, 2]), /pivot/],
    [() => (camera.target = other), /another world/],
    [() => (camera.target = new Date()), /cannot take a Date/],
    [() => camera.play(), /Sequence/],
    [() => world.create("Orbit"), /no class 'Orbit'/],
    [() => (world.params.loop = circle), /holds itself/],
    [() => world.addMesh([0, 0, 0], [0, 1, 7]), /ind/],
    [() => world.step(), /dt/],
    [() => world.restore(new Uint8Array(40)), /save/],
    [() => world.load(undefined), /text of a Lua script/],
  ]) {
    assert.throws(action, (error) => error instanceof VantageError && message.test(error.message), String(action));
  }
  assert.equal(camera.distance, 4);
  camera.destroy();
  assert.throws(() => camera.distance, /destroyed/);
  world.dispose();
  assert.throws(() => world.step(1), /disposed/);
  assert.throws(() => world.view.position, /disposed/);
});

test("a blend takes a curve, and can be waited for", async (t) => {
  const world = await open(t);
  world.view.activate(world.create("FixedCamera"));
  world.step(0);
  world.view.activate(world.create("FixedCamera", { position: [10, 0, 0] }), {
    duration: 1,
    curve: (x) => x * x,
    maxSpeed: 100,
  });
  const heard = [];
  world.waitBlend().then(() => heard.push("blend"));
  world.every(0.25, () => heard.push("tick"));
  world.after(0.1, () => heard.push("cancelled")).cancel();
  run(world, 0.5);
  close(world.view.position[0], 2.5, 0.01);
  run(world, 0.6);
  await setTimeout();
  assert.deepEqual(heard, ["tick", "tick", "tick", "tick", "blend"]);
});

test("nested names are in camelCase, and the user's own keys are left alone", async (t) => {
  const world = await open(t);
  const pose = world.lookAt([1, 2, 3], [0, 0, 0]);
  const film = world.create("AnimatedCamera", {
    keys: [{ time: 0, transform: pose, nearClip: 0.5 }],
    values: { filmGrain: 1 },
  });
  const started = [];
  const shots = [{ camera: film, duration: 1, onStart: () => started.push(world.time()) }];
  world.create("StateDirector", { cameras: { onFoot: film }, state: "onFoot" });
  world.create("Sequence", { shots }).play();
  run(world, 0.1);
  assert.deepEqual([world.view.nearClip, world.view.values, started.length], [0.5, { filmGrain: 1 }, 1]);
  assert.equal(film.keys[0].nearClip, 0.5);
});

test("a personality talks to the game, reloads, and outlasts a broken text", async (t) => {
  const faults = [];
  const world = await open(t, { onFault: (fault) => faults.push(fault) });
  const script = world.load(`\ufeff${BOOM('require "parts.reach"').replaceAll("\n", "\r\n")}`, {
    name: "été/caméra.lua",
    modules: { "parts.reach": "return 3" },
  });
  world.params.n = 10;
  world.emit("hit", [1, 2, 3]);
  world.step(1 / 60);
  assert.deepEqual([[...world.notifications()], { ...world.params }], [[["hit", 11]], { n: 10 }]);
  close(world.view.position[2], 3);

  assert.throws(() => script.reload(BOOM("= ="), { "parts.reach": "return 9" }), { file: "été/caméra.lua", line: 2 });
  assert.throws(() => script.reload("while true do end"), /time|ms/);
  script.reload(BOOM('2 * require "parts.reach"'));
  assert.deepEqual([world.find("boom").distance, script.error, faults], [6, null, []]);
  assert.equal(script.eval("vt.find('boom').distance"), "6");

  world.emit("hit");
  world.step(1 / 60);
  assert.deepEqual([faults.length, faults[0].line, script.error.line], [1, 3, 3]);
});

test("runaway scripts are stopped", async (t) => {
  for (const body of [
    "while true do end",
    "local function f() return 1 + f() end f()",
    "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e6) .. i end",
    "local function f() string.gsub('x', 'x', f) end f()",
    "error(select(2, load(('('):rep(9999))))",
  ]) {
    const faults = [];
    const world = await open(t, { onFault: (fault) => faults.push(fault) });
    world.load(`return { update = function() ${body} end }`);
    run(world, 0.1);
    assert.equal(faults.length, 1, body);
    close(world.view.position[2], 4);
  }
});

test("a class in JavaScript collides, and takes input", async (t) => {
  const world = await open(t);
  const make = world.defineCamera("Overhead", {
    properties: { target: { type: "provider" }, topHeight: 5, collide: true },
    update(self, shot) {
      shot.pivot = self.target.position;
      shot.nearClip = 0.05;
      return world.lookAt([0, self.topHeight, 0], self.target.position, [0, 0, -1]);
    },
    onKey: (self, { key, down }) => key === "u" && down && (self.topHeight = 20),
  });
  world.addBox([-5, 10, -5], [5, 11, 5]);
  world.view.activate(make({ target: () => [0, 1, 0], topHeight: 7 }));
  world.step(1 / 60);
  close([...world.view.position, world.view.nearClip], [0, 7, 0, 0.05]);
  world.input.pushKey("u", true);
  run(world, 3);
  close(world.view.position[1], 9.794);
});

test("a class in JavaScript extends a built-in one, and another of its own", async (t) => {
  const world = await open(t);
  const moved = (step) => (_, shot) => shot.transform.position.map((x, axis) => x + step[axis]);
  world.defineCamera("Raised", { extends: "CursorCamera", defaults: { shoulder: 1 }, update: moved([0, 1, 0]) });
  const make = world.defineCamera("Back", {
    extends: "Raised",
    defaults: { nearClip: 0.05 },
    update: moved([0, 0, 2]),
  });
  world.view.activate(make({ target: [0, 0, 0] }));
  world.step(1 / 60);
  close([...world.view.position, world.view.nearClip], [1, 2.7, 6, 0.05]);
});

test("an exception in a callback comes out of the step, and the world goes on", async (t) => {
  const world = await open(t, { onFault: () => {} });
  const target = () => {
    assert.throws(() => world.dispose(), /inside its own callback/);
    throw new RangeError("mine");
  };
  world.view.activate(world.create("TrackingCamera", { target }));
  assert.throws(() => world.step(1 / 60), RangeError);
  world.view.activate(world.create("FixedCamera", { position: [1, 2, 3] }));
  world.step(1 / 60);
  close(world.view.position, [1, 2, 3]);
});

test("saves and packets are those of the other platforms", async (t) => {
  const [world, far] = [await open(t), await open(t)];
  const script = world.load(BOOM(3));
  run(world, 0.1);
  const saved = world.save();
  world.find("boom").distance = 9;
  world.restore(saved);
  assert.equal(world.find("boom").distance, 3);
  script.destroy();

  const remote = far.create("RemoteCamera", { delay: 0 });
  far.view.activate(remote);
  remote.receive(world.view.pack());
  run(far, 0.1);
  close(far.view.position, [0, 1.7, 3], 0.01);
  far.view.unpackState(readFileSync(`${process.env.ROOT}/tests/formats/state-1-mix.bin`));
  assert(far.view.camera.is("Mix") && far.view.camera.is("Camera"));
});

test("follow lags a steady goal by its speed times the half-life over ln 2", async (t) => {
  const world = await open(t);
  let value = [0, 0, 0];
  for (let i = 0; i < 100; i++) value = world.follow(value, [0.3 * i, 0, 0], [0.3 * (i + 1), 0, 0], 0.2, 0.1);
  close(value, [30 - (3 * 0.2) / Math.LN2, 0, 0]);
  close(world.damp(8, 0, 0.5, 1), 2);
});

test("cameras that are destroyed or dropped, and worlds that are disposed, leave no memory behind", async () => {
  const before = await memoryUsed();
  const world = await createWorld();
  const counts = [];
  for (let round = 0; round < 12; round++) {
    for (let i = 0; i < 300; i++) {
      const camera = world.create("FlexiCam", { target: () => [0, 0, 0], modifiers: [world.create("Noise")] });
      if (i % 2) camera.destroy();
    }
    for (let i = 0; i < 3; i++) {
      await setTimeout(1);
      globalThis.gc();
      world.step(0);
    }
    counts.push(await memoryUsed());
  }
  assert(counts[11] <= counts[3] + 4096, String(counts));
  world.load(BOOM(3));
  world.dispose();
  close(await memoryUsed(), before, 256);
});

test("the look takes a pushed turn, a gyro and recoil, and a view picks", async (t) => {
  const world = await open(t);
  const [hero, foe] = [world.target("player"), world.target("foe")];
  hero.position = [0, 0, 0];
  foe.position = [-4, 1, -9];
  world.view.activate(world.create("CursorCamera", { target: hero }));
  const look = world.view.directionCursor;
  look.gyroSensitivity = 1;
  look.kick({ pitch: 0.2, halfLife: 0.5 });
  world.input.pushLook(0.1, 0);
  world.input.pushGyro([0, 0.4, 0]);
  world.step(0.5);
  close(look.yaw, 0.3);
  close(look.pitch, 0.1);
  assert.equal(world.view.pick([foe], { range: 20 }), foe);
});

test("a layer takes names in camel case, and keeps its method `set`", async (t) => {
  const world = await open(t);
  const camera = world.create("CursorCamera", { target: world.target("player") });
  const layer = world.create("Layer", { camera, set: { halfLife: 2 } });
  layer.set({ add: { halfLife: 1 } });
  world.step(0.1);
  close(camera.effective("half_life"), 3);
  close(camera.halfLife, 0);
  assert.equal(world.methods("Volume").find((each) => each.name === "weightAt").arguments[0].type, "point");
});

test("a view explains itself, and a script's constructor is rewritten", async () => {
  const world = await createWorld();
  const text = `local vt = require "vantage"
    vt.camera(vt.CursorCamera { target = vt.target "player", half_life = 0.5 }) -- é
    return { update = function() vt.plot("top_speed", 3) end }`;
  const script = world.load(text, { name: "rig.lua" });
  const wall = world.addBox([-9, 0, 2], [9, 9, 3]);
  world.target("player").position = [0, 0, 0];
  world.step(0.1);
  const why = world.view.explain();
  assert.equal(why.boom.collider, wall);
  assert.deepEqual(why.plots, { top_speed: 3 });
  assert.deepEqual(script.rewrite(why.camera, { halfLife: 0.25 }), {
    text: text.replace("0.5", "0.25"),
    path: "rig.lua",
  });
  assert.throws(() => script.rewrite(why.camera, { target: [0, 0, 0] }), /rig.lua:2: target is an expression/);
  world.dispose();
});
