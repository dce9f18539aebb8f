import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import { VantageControls } from "vantage-camera/three";
import { close, run } from "./kit.js";

function open(t, camera = new THREE.PerspectiveCamera(50, 2, 0.2, 500)) {
  camera.position.set(3, 4, 12);
  const controls = new VantageControls(camera);
  t.after(() => controls.dispose());
  return controls;
}

test("it starts where the camera is, and says when the picture changes", (t) => {
  const controls = open(t);
  const heard = [];
  for (const type of ["wake", "rest"]) controls.addEventListener(type, () => heard.push(type));
  assert.deepEqual([controls.update(1 / 60), controls.update(1 / 60)], [true, false]);
  close(controls.camera.position, [3, 4, 12]);
  close([controls.camera.fov, controls.camera.aspect, controls.camera.near], [50, 2, 0.2]);
  controls.setLookAt(0, 9, 1, 0, 1, 0, true);
  controls.update(1 / 60);
  assert(controls.camera.position.y < 8);
  run(controls, 2);
  close(controls.camera.position, [0, 9, 1]);
  assert.deepEqual(heard, ["wake", "rest", "wake", "rest"]);
});

test("rotateTo's angles are as the guide says", (t) => {
  const controls = open(t);
  controls.orbit.set({ yaw: 0.7, pitch: 1.1 - Math.PI / 2, distance: 5 });
  run(controls, 2);
  close(controls.camera.position, new THREE.Vector3().setFromSphericalCoords(5, 1.1, 0.7).toArray());
});

test("either kind of camera shows either kind of lens, with shift, under a parent", (t) => {
  for (const camera of [new THREE.PerspectiveCamera(), new THREE.OrthographicCamera(-4, 4, 2, -2)]) {
    const controls = open(t, camera);
    const parent = new THREE.Group().add(camera);
    parent.position.set(5, 6, 7);
    parent.rotation.y = 1;
    for (const orthoHeight of [0, 6]) {
      controls.orbit.set({ orthoHeight, shift: [0.2, -0.1], dutch: 0.2 });
      run(controls, 2);
      const { x, y } = new THREE.Vector3(1, 0.5, 0).project(camera);
      const { width, height } = controls.view;
      close([(width * (1 + x)) / 2, (height * (1 - y)) / 2], controls.view.project([1, 0.5, 0]).slice(0, 2), 0.05);
    }
  }
});

test("it fits an object in the picture", (t) => {
  const controls = open(t);
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(2, 30, 2).translate(40, 0, 0));
  controls.fitToBox(mesh);
  controls.update(1 / 60);
  const heights = [15, -15].flatMap((y) =>
    [39, 41].flatMap((x) => [-1, 1].map((z) => new THREE.Vector3(x, y, z).project(controls.camera).y)),
  );
  close(Math.max(...heights.map(Math.abs)), 0.95, 0.051);
});

test("it follows an object inside a moving parent, whose own body does not block", (t) => {
  const controls = open(t);
  const body = new THREE.Mesh(new THREE.BoxGeometry(2, 6, 2));
  const cart = new THREE.Group().add(body);
  controls.addCollider(body, { body: controls.track(body) });
  controls.follow(body, { pitch: 0, distance: 5 });
  cart.position.x = 20;
  run(controls, 6);
  close(controls.camera.position, [20, 1.7, 5], 0.05);
});

test("objects with no name, or one name, are targets of their own", (t) => {
  const controls = open(t);
  const [a, b] = [new THREE.Object3D(), new THREE.Object3D()];
  b.position.x = 30;
  controls.follow(a);
  run(controls, 1);
  const before = controls.camera.position.clone();
  controls.follow(b, {}, 2);
  controls.update(1 / 60);
  assert(controls.camera.position.distanceTo(before) < 0.1);
  assert.deepEqual([controls.track(a).name, controls.track(b).name], ["player", "player 2"]);
});

test("a camera that follows takes the orbit's lens, except what it was given", (t) => {
  const controls = open(t);
  controls.follow(new THREE.Object3D(), { farClip: 77 });
  controls.orbit.set({ fov: Math.PI / 6, farClip: 900 });
  run(controls, 0.1);
  close([controls.camera.fov, controls.camera.far], [30, 77]);
});

test("a negative time, and an update after dispose, are harmless", (t) => {
  const controls = open(t);
  controls.update(-0.02);
  controls.update(0);
  assert(controls.active);
  close(controls.camera.position, [3, 4, 12]);
  controls.dispose();
  assert.equal(controls.update(1 / 60), false);
});

test("a view offset and an off-centre frustum stay", (t) => {
  const tile = new THREE.PerspectiveCamera(50, 2);
  tile.setViewOffset(800, 400, 400, 100, 400, 200);
  for (const camera of [tile, new THREE.OrthographicCamera(0, 8, 3, -1)]) {
    const before = [...camera.projectionMatrix.elements];
    const controls = open(t, camera);
    run(controls, 0.1);
    close(camera.projectionMatrix.elements, before);
    controls.orbit.shift = [0.25, 0];
    run(controls, 0.1);
    controls.orbit.shift = camera === tile ? [0, 0] : [0.5, 0.25];
    run(controls, 0.1);
    close(camera.projectionMatrix.elements, before);
  }
});

test("a raycaster agrees with the picture, whichever kind the camera was", (t) => {
  for (const camera of [new THREE.PerspectiveCamera(), new THREE.OrthographicCamera(-4, 4, 2, -2)]) {
    const controls = open(t, camera);
    const wasFlat = camera.isOrthographicCamera;
    controls.orbit.orthoHeight = wasFlat ? 0 : 6;
    run(controls, 1);
    const [point, raycaster] = [new THREE.Vector3(1, 0.5, 2), new THREE.Raycaster()];
    raycaster.setFromCamera(point.clone().project(camera), camera);
    close(raycaster.ray.distanceToPoint(point), 0);
    controls.dispose();
    assert.equal(camera.isOrthographicCamera, wasFlat);
  }
});
