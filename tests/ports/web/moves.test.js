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

const seen = (controls, ...point) => new THREE.Vector3(...point).project(controls.camera).toArray().slice(0, 2);

test("a move's promise is kept when it arrives, when the orbit is left, and at dispose", async (t) => {
  const controls = open(t);
  let arrivals = 0;
  for (const end of [
    () => run(controls, 2),
    () => (controls.follow(new THREE.Object3D()), run(controls, 0.02)),
    () => controls.dispose(),
  ]) {
    const before = arrivals;
    controls.view.activate(controls.orbit);
    controls.update(1 / 60);
    controls.truck(3, 0, true).then(() => arrivals++);
    await run(controls, 0.05);
    assert.equal(arrivals, before);
    await end();
    assert.equal(arrivals, before + 1);
  }
});

test("truck, forward and dolly move as camera-controls' do, and reset eases the pose alone back", (t) => {
  const controls = open(t);
  controls.setLookAt(0, 3, 4, 0, 0, 0);
  controls.truck(2, 5);
  close(controls.getTarget(), [2, -4, 3]);
  controls.forward(3);
  controls.dolly(2.5);
  controls.update(1 / 60);
  close(controls.camera.position, [2, -2.5, 2]);
  controls.orbit.maxDistance = 99;
  controls.reset(true);
  controls.update(1 / 60);
  assert(controls.camera.position.z < 8);
  run(controls, 2);
  close([...controls.camera.position, controls.orbit.maxDistance], [3, 4, 12, 99]);
});

test("a turn of more than half a circle goes all the way round", (t) => {
  const controls = open(t);
  const start = controls.azimuthAngle;
  controls.orbit.halfLife = 0.2;
  controls.update(1 / 60);
  for (const [move, wanted] of [
    [() => controls.rotate(3 * Math.PI, 0, true), 3 * Math.PI],
    [() => controls.rotateTo(start, 1, true), -3 * Math.PI],
  ]) {
    let turned = 0;
    move();
    for (let i = 0; i < 300; i++) {
      const { x, z } = controls.camera.position;
      controls.update(1 / 60);
      const now = controls.camera.position;
      turned += Math.atan2(z * now.x - x * now.z, x * now.x + z * now.z);
    }
    close(turned, wanted);
  }
});

test("setOrbitPoint leaves the picture, and turns then go round the point", (t) => {
  const controls = open(t);
  controls.update(1 / 60);
  const place = seen(controls, 2, 1, 3);
  controls.setOrbitPoint(2, 1, 3);
  assert.equal(
    controls.update(1 / 60) && controls.camera.position.distanceTo(new THREE.Vector3(3, 4, 12)) > 1e-4,
    false,
  );
  controls.rotate(1, 0.2);
  controls.update(1 / 60);
  close(seen(controls, 2, 1, 3), place);
  assert.throws(() => controls.setOrbitPoint(300, 0, 300), /in front/);
});

test("a sphere, and a box with room at some sides, just fit", (t) => {
  const controls = open(t);
  controls.setLookAt(0, 0, 9, 0, 0, 0);
  controls.fitToSphere(new THREE.Sphere(new THREE.Vector3(1, 2, 3), 2));
  close(controls.getPosition(), [1, 2, 3 + 2 / Math.sin(THREE.MathUtils.degToRad(25))]);
  controls.fitToBox(new THREE.Box3(new THREE.Vector3(-1, -1, 0), new THREE.Vector3(1, 1, 0)), false, {
    paddingTop: 2,
    paddingLeft: 1,
  });
  controls.update(1 / 60);
  close([...seen(controls, -0.5, 3, 0), seen(controls, 0, -1, 0)[1]], [0, 1, -1]);
});

test("an orthographic fit leaves the eye far enough away to turn", (t) => {
  const controls = open(t, new THREE.OrthographicCamera(-4, 4, 2, -2));
  controls.setLookAt(0, 0, 9, 0, 0, 0);
  controls.fitToBox(new THREE.Mesh(new THREE.BoxGeometry(0.1, 0.1, 0.1)));
  close(controls.orbit.distance, 9);
  controls.fitToBox(new THREE.Mesh(new THREE.BoxGeometry(40, 1, 1)));
  assert(controls.orbit.distance > 20);
});

test("it takes the camera's up", (t) => {
  const camera = new THREE.PerspectiveCamera();
  camera.up.set(0, 0, 1);
  const controls = open(t, camera);
  controls.update(1 / 60);
  close(camera.position, [3, 4, 12]);
  controls.rotate(Math.PI / 2, 0);
  controls.update(1 / 60);
  close(camera.position, [-4, 3, 12]);
  close(new THREE.Vector3(1, 0, 0).applyQuaternion(camera.quaternion).z, 0);
});
