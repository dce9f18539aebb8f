// camera-controls with three-mesh-bvh, and our own npm package, on the benchmark's level and path.
// Usage: node camera_controls.mjs FOLDER. It reads triangles.bin and strides.bin there. For each line on stdin it
// plays the path with each, writes eyes.bin and wasm_eyes.bin, and prints the seconds per frame of each.
import fs from "node:fs";
import readline from "node:readline";
import controlsPackage from "camera-controls";
import * as THREE from "three";
import { acceleratedRaycast, MeshBVH, SAH } from "three-mesh-bvh";
import { createWorld } from "vantage-camera";

globalThis.DOMRect ??= class {};
const CameraControls = controlsPackage.default; // Node takes its CommonJS build
CameraControls.install({ THREE });
const folder = process.argv[2];
const floats = (name) => new Float32Array(Uint8Array.from(fs.readFileSync(`${folder}/${name}`)).buffer);

const geometry = new THREE.BufferGeometry().setAttribute(
  "position",
  new THREE.BufferAttribute(floats("triangles.bin"), 3),
);
geometry.boundsTree = new MeshBVH(geometry, { strategy: SAH });
const mesh = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }));
mesh.raycast = (raycaster, hits) => {
  raycaster.firstHitOnly = true;
  acceleratedRaycast.call(mesh, raycaster, hits);
};

const camera = new THREE.PerspectiveCamera(60, 16 / 9, 0.1, 1000);
const controls = new CameraControls(camera);
controls.colliderMeshes = [mesh];
const strides = floats("strides.bin");
const frames = strides.length / 5;
const eyes = new Float32Array(3 * frames);

const world = await createWorld();
const player = world.target("player");
world.addMesh(floats("triangles.bin"));
world.view.camera.set({ distance: 5, recoverHalfLife: 0 });

function playTheirs() {
  for (let i = 0; i < frames; i++) {
    controls.moveTo(strides[5 * i], strides[5 * i + 1] + 1.7, strides[5 * i + 2], false);
    controls.rotateTo(strides[5 * i + 3], Math.PI / 2 + strides[5 * i + 4], false);
    controls._spherical.radius = controls._sphericalEnd.radius = 5; // dollyTo would cast its four rays again
    controls.update(1 / 60);
    camera.position.toArray(eyes, 3 * i);
  }
}

function playOurs() {
  let { yaw, pitch } = world.view.directionCursor;
  for (let i = 0; i < frames; i++) {
    const turn = yaw - strides[5 * i + 3];
    world.input.pushMouse(400 * (turn > Math.PI ? turn - 2 * Math.PI : turn), 400 * (pitch - strides[5 * i + 4]));
    yaw = strides[5 * i + 3];
    pitch = strides[5 * i + 4];
    player.position = [strides[5 * i], strides[5 * i + 1], strides[5 * i + 2]];
    world.step(1 / 60);
    const eye = world.view.position;
    for (let axis = 0; axis < 3; axis++) eyes[3 * i + axis] = eye[axis];
  }
}

function time(play, file) {
  const started = performance.now();
  play();
  const seconds = (performance.now() - started) / 1000 / frames;
  fs.writeFileSync(`${folder}/${file}`, eyes);
  return seconds;
}

readline.createInterface({ input: process.stdin }).on("line", () => {
  console.log(time(playTheirs, "eyes.bin"), time(playOurs, "wasm_eyes.bin"));
});
