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

function reach(controls, x = 0) {
  controls.update(1 / 60);
  return controls.world.sweep([x, 0, 0], [x, 0, 50])?.distance ?? 50;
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

test("a collider moves, scales, shears, changes and leaves with its mesh", (t) => {
  const controls = open(t);
  const wall = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2));
  const level = new THREE.Group().add(wall);
  wall.position.z = 5;
  controls.addCollider(level);
  close(reach(controls), 4);
  wall.position.z = 7;
  close(reach(controls), 6);
  wall.scale.z = -3;
  close(reach(controls), 4);
  wall.scale.z = 1;
  wall.rotation.y = Math.PI / 4;
  level.scale.z = 2;
  close(reach(controls, 0.1), 2 * (7 - Math.SQRT2 + 0.1));
  wall.geometry.scale(0.5, 0.5, 0.5);
  close(reach(controls, 0.1), 2 * (7 - Math.SQRT1_2 + 0.1));
  wall.scale.setScalar(0);
  close(reach(controls), 50);
  wall.scale.setScalar(1);
  wall.removeFromParent();
  close(reach(controls), 50);
  assert.equal(controls.world.objects().filter((each) => each.is("Collider")).length, 0);
});

test("each instance is a collider, and a turning one keeps its own", (t) => {
  const controls = open(t);
  const posts = new THREE.InstancedMesh(new THREE.BoxGeometry(1, 1, 1), undefined, 3);
  for (let i = 0; i < 3; i++) posts.setMatrixAt(i, new THREE.Matrix4().makeTranslation(3 * i, 0, 4 + i));
  controls.addCollider(posts);
  close(
    [0, 3, 6].map((x) => reach(controls, x)),
    [3.5, 4.5, 5.5],
  );
  const first = controls.world.sweep([0, 0, 0], [0, 0, 9]).collider;
  for (let turn = 0; turn < 6; turn += 0.1) {
    posts.setMatrixAt(0, new THREE.Matrix4().makeRotationZ(turn).setPosition(0, 0, 9));
    close(reach(controls), 8.5);
  }
  assert(first.exists());
  posts.count = 2;
  close(reach(controls, 6), 50);
  controls.removeCollider(posts);
  close(reach(controls), 50);
});

test("a bad mesh is refused whole", (t) => {
  const controls = open(t);
  const bad = new THREE.Mesh(new THREE.BoxGeometry());
  bad.geometry.attributes.position.setX(0, NaN);
  assert.throws(() =>
    controls.addCollider(new THREE.Group().add(new THREE.Mesh(new THREE.BoxGeometry().translate(0, 0, 4)), bad)),
  );
  close(reach(controls), 50);
});
