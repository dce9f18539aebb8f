import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { memoryUsed } from "vantage-camera";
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

const wallAt = (z) => new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2).translate(0, 0, z));

test("a BatchedMesh collides where its instances are, and a Line2 nowhere", (t) => {
  const controls = open(t);
  const batch = new THREE.BatchedMesh(4, 1000, 3000);
  const shapes = [new THREE.BoxGeometry(1, 1, 1), new THREE.BoxGeometry(1, 1, 4)].map((each) =>
    batch.addGeometry(each),
  );
  for (const i of [0, 1, 2])
    batch.setMatrixAt(batch.addInstance(shapes[i % 2]), new THREE.Matrix4().makeTranslation(3 * i + 3, 0, 9));
  controls.addCollider(new THREE.Group().add(batch, new Line2().translateZ(3)));
  batch.deleteInstance(0);
  close(
    [0, 3, 6, 9].map((x) => reach(controls, x)),
    [50, 50, 7, 8.5],
  );
});

test("a new position attribute, an empty draw range and a NaN are each followed", (t) => {
  const controls = open(t);
  const warn = t.mock.method(console, "warn", () => undefined);
  const wall = Object.assign(wallAt(5), { name: "east wall" });
  controls.addCollider(wall);
  wall.geometry.setAttribute("position", wallAt(8).geometry.attributes.position);
  close(reach(controls), 7);
  wall.geometry.setDrawRange(0, 0);
  close(reach(controls), 50);
  wall.geometry.setDrawRange(0, Infinity);
  wall.geometry.attributes.position.setX(0, NaN).needsUpdate = true;
  close([reach(controls), reach(controls)], [50, 50]);
  assert.equal(warn.mock.callCount(), 1);
  assert.match(warn.mock.calls[0].arguments[0].message, /"east wall".*not finite/);
  wall.geometry.attributes.position.setX(0, 1).needsUpdate = true;
  close(reach(controls), 7);
});

test("instances at every scale share one mesh", async (t) => {
  const controls = open(t);
  const rocks = new THREE.InstancedMesh(new THREE.SphereGeometry(1, 32, 16), undefined, 500);
  for (let i = 0; i < rocks.count; i++)
    rocks.setMatrixAt(i, new THREE.Matrix4().makeScale(1 + i / 700, 1, 1 + i / 100).setPosition(9 * i, 0, 20));
  const before = await memoryUsed();
  controls.addCollider(rocks, { static: true });
  close([reach(controls), reach(controls, 9 * 400)], [19, 15], 0.01);
  assert((await memoryUsed()) - before < 2000 * rocks.count); // a copy of the sphere takes 40 KB
});

test("what is followed does not block its own camera, though it is under a collider's root", (t) => {
  const controls = open(t);
  const player = new THREE.Group().add(new THREE.Mesh(new THREE.BoxGeometry(2, 6, 2)));
  controls.addCollider(new THREE.Group().add(player), { static: true });
  controls.follow(player, { pitch: 0, distance: 5 });
  run(controls, 2);
  close(controls.camera.position, [0, 1.7, 5], 0.05);
});
