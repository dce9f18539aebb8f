// A visitor's own levels.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { MeshoptEncoder } from "meshoptimizer";
import { close, write } from "./kit.js";
import { drop, open, reported, reporter, shows } from "./visitor.js";

const FLOOR = "\ufeff# été\r\n  v 90 5 90\r\n  v 110 5 90\r\n\tv 110 5 110\r\nv 90 5 110\r\n f 1 2 3 4\r\nl 1 3\r\n";

const CORNERS = Buffer.from(new Float32Array([0, 0, 0, 0, 0, 30, 30, 0, 0]).buffer);

function glb(changes = {}, corners = CORNERS) {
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
    buffers: [{ byteLength: 36 }],
    ...changes,
  }).padEnd(1000);
  const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
  return Buffer.concat([
    Buffer.from("glTF"),
    words(2, 1028 + corners.length, 1000),
    Buffer.from(`JSON${json}`),
    words(corners.length, 0x4e4942),
    corners,
  ]);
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
    ["apart.glb", glb({ buffers: [{ byteLength: 36, uri: "other.bin" }] }), "another file"],
    ["lost.glb", glb({ accessors: [] }), "damaged, so export it again.$"],
    ["wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n", "no floor"],
    ["notes.txt", FLOOR, "not a .glb"],
  ]) {
    await drop(page, name, content);
    assert.match(await page.textContent("#notice"), new RegExp(`cannot be played in: .*${reason}`));
  }
  assert((await reported(page, ({ x }) => x > 90)).time > time);
  await page.click("#built-in-level");
  await reported(page, ({ x }) => Math.abs(x) < 1);
});

test("Draco and meshopt are read, and an example that cannot use the level says so", async (t) => {
  const bare = {
    materials: undefined,
    textures: undefined,
    images: undefined,
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  };
  write("plain.glb", glb(bare));
  execFileSync("draco_transcoder", ["-i", "plain.glb", "-o", "draco.glb"]);
  assert(readFileSync("draco.glb").includes("KHR_draco_mesh_compression"));
  await MeshoptEncoder.ready;
  const packed = Buffer.from(MeshoptEncoder.encodeGltfBuffer(CORNERS, 3, 12, "ATTRIBUTES"));
  const compression = { buffer: 0, byteLength: packed.length, byteStride: 12, count: 3, mode: "ATTRIBUTES" };
  const meshopt = glb(
    {
      ...bare,
      nodes: [{ mesh: 0, translation: [0, -20, 0] }],
      extensionsUsed: ["EXT_meshopt_compression"],
      extensionsRequired: ["EXT_meshopt_compression"],
      bufferViews: [{ buffer: 1, byteLength: 36, extensions: { EXT_meshopt_compression: compression } }],
      buffers: [{ byteLength: packed.length }, { byteLength: 36 }],
    },
    packed,
  );

  const page = await open(t, reporter());
  await drop(page, "draco.glb", readFileSync("draco.glb"));
  close((await reported(page, ({ y }) => y < -1)).y, -7, 0.05);
  await drop(page, "meshopt.glb", meshopt);
  close((await reported(page, ({ y }) => y < -10)).y, -20, 0.05);
  await page.selectOption("#example", "#example=map");
  await shows(page, "#level-note", "does not use your level");
});
