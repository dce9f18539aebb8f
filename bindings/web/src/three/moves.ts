// The moves that camera-controls' users know, made on an OrbitCamera.
import { Box3, EventDispatcher, MathUtils, type Object3D, Quaternion, Sphere, Vector3 } from "three";
import type { OrbitCamera, OrbitCameraSettings, View } from "../classes.js";
import { VantageError } from "../error.js";
import type { World } from "../world.js";
import type { VantageControlsEvents } from "./events.js";

/** Room in metres: one number for all sides, or some of them. */
export type Padding =
  number | { paddingLeft?: number; paddingRight?: number; paddingTop?: number; paddingBottom?: number };

const Y = new Vector3(0, 1, 0);

function shortTurn(angle: number): number {
  return MathUtils.euclideanModulo(angle + Math.PI, 2 * Math.PI) - Math.PI;
}

/** Each move gives a promise, which is kept when the orbit has come to rest or is no longer shown. */
export abstract class Moves extends EventDispatcher<VantageControlsEvents> {
  abstract readonly world: World;
  abstract readonly view: View;
  abstract readonly orbit: OrbitCamera;

  #arrivals: (() => void)[] = [];
  #saved: OrbitCameraSettings = {};
  #azimuth = 0;
  #hasSnapped = false;

  /** The orbit's `yaw`, with all the whole turns that it has made. */
  get azimuthAngle(): number {
    return (this.#azimuth += shortTurn(this.orbit.yaw - this.#azimuth));
  }

  /** From straight above. */
  get polarAngle(): number {
    return this.orbit.pitch + Math.PI / 2;
  }

  /** The point that the orbit is going to look at. */
  getTarget(out = new Vector3()): Vector3 {
    return out.fromArray(this.orbit.point);
  }

  /** Where its eye is going. */
  getPosition(out = new Vector3()): Vector3 {
    const [right, up, back] = this.orbit.focalOffset;
    return out.copy(this.#axis(right, up, back + this.orbit.distance)).add(this.getTarget());
  }

  /** Sends the orbit to an eye and a point, the short way round. */
  setLookAt(
    x: number,
    y: number,
    z: number,
    pointX: number,
    pointY: number,
    pointZ: number,
    smoothly = false,
  ): Promise<void> {
    const back = new Vector3(x - pointX, y - pointY, z - pointZ).applyQuaternion(this.#basis().invert());
    const level = Math.hypot(back.x, back.z);
    const yaw = level > 1e-6 * Math.abs(back.y) ? Math.atan2(back.x, back.z) : this.orbit.yaw;
    const pose = { distance: back.length() || 1, yaw, pitch: Math.atan2(-back.y, level) };
    return this.#go({ point: [pointX, pointY, pointZ], focalOffset: [0, 0, 0], ...pose }, smoothly);
  }

  /** Turns to a point, from where the eye is. */
  setTarget(x: number, y: number, z: number, smoothly = false): Promise<void> {
    return this.setLookAt(...this.getPosition().toArray(), x, y, z, smoothly);
  }

  setPosition(x: number, y: number, z: number, smoothly = false): Promise<void> {
    return this.setLookAt(x, y, z, ...this.orbit.point, smoothly);
  }

  /** Moves the point, and the eye with it. */
  moveTo(x: number, y: number, z: number, smoothly = false): Promise<void> {
    return this.#go({ point: [x, y, z] }, smoothly);
  }

  /** Moves right and down in the picture, in metres. */
  truck(right: number, down: number, smoothly = false): Promise<void> {
    return this.#go({ point: this.#axis(right, -down, 0).add(this.getTarget()) }, smoothly);
  }

  /** Moves ahead on the level. */
  forward(metres: number, smoothly = false): Promise<void> {
    return this.#go({ point: this.#axis(0, 0, -metres, 0).add(this.getTarget()) }, smoothly);
  }

  /** Comes closer by this many metres. */
  dolly(metres: number, smoothly = false): Promise<void> {
    return this.dollyTo(this.orbit.distance - metres, smoothly);
  }

  dollyTo(distance: number, smoothly = false): Promise<void> {
    return this.#go(
      { distance: MathUtils.clamp(distance, Math.max(this.orbit.minDistance, 1e-4), this.orbit.maxDistance) },
      smoothly,
    );
  }

  /** The turn may be of more than 180 degrees. */
  rotate(azimuth: number, polar: number, smoothly = false): Promise<void> {
    this.#prepare(smoothly);
    const before = this.azimuthAngle;
    const { yaw, minYaw, maxYaw } = this.orbit;
    this.orbit.turnBy(azimuth, polar);
    this.#azimuth = before + (maxYaw - minYaw < 2 * Math.PI - 1e-4 ? this.orbit.yaw - yaw : azimuth);
    return this.#go({}, smoothly);
  }

  rotateTo(azimuth: number, polar: number, smoothly = false): Promise<void> {
    return this.rotate(azimuth - this.azimuthAngle, polar - this.polarAngle, smoothly);
  }

  /** Frames an object or a box, from the direction that it has. */
  fitToBox(subject: Object3D | Box3, smoothly = false, padding: Padding = 0): Promise<void> {
    const box = "isBox3" in subject ? subject : new Box3().setFromObject(subject);
    this.fitView();
    this.#prepare(smoothly);
    this.orbit.fitBox(box.min, box.max, typeof padding === "number" ? padding : 0);
    if (typeof padding !== "number") {
      const { paddingLeft = 0, paddingRight = 0, paddingTop = 0, paddingBottom = 0 } = padding;
      const centre = box.getCenter(new Vector3());
      const corners = Array.from({ length: 8 }, (_, i) =>
        new Vector3(box[i & 1 ? "max" : "min"].x, box[i & 2 ? "max" : "min"].y, box[i & 4 ? "max" : "min"].z).sub(
          centre,
        ),
      );
      this.#frame(corners, (paddingLeft + paddingRight) / 2, (paddingTop + paddingBottom) / 2);
      this.orbit.focalOffset = [(paddingRight - paddingLeft) / 2, (paddingTop - paddingBottom) / 2, 0];
    }
    return this.#go({}, smoothly);
  }

  fitToSphere(subject: Object3D | Sphere, smoothly = false): Promise<void> {
    const sphere = "radius" in subject ? subject : new Box3().setFromObject(subject).getBoundingSphere(new Sphere());
    const box = sphere.getBoundingBox(new Box3());
    this.fitView();
    this.#prepare(smoothly);
    this.orbit.fitBox(box.min, box.max);
    const narrowing = Math.min(this.view.width / this.view.height, 1);
    if (this.orbit.orthoHeight > 0) return this.#go({ orthoHeight: (2 * sphere.radius) / narrowing }, smoothly);
    return this.dollyTo(sphere.radius / Math.sin(Math.atan(Math.tan(this.orbit.fov / 2) * narrowing)), smoothly);
  }

  /** Goes round this point from now on. The picture does not change, so the point need not be in its middle. */
  setOrbitPoint(x: number, y: number, z: number): void {
    const seen = this.getPosition()
      .sub(new Vector3(x, y, z))
      .applyQuaternion(this.#facing().invert());
    if (!(seen.z > 0)) throw new VantageError("setOrbitPoint: the point must be in front of the camera");
    void this.#go({ point: [x, y, z], distance: seen.z, focalOffset: [seen.x, seen.y, 0] }, false);
  }

  /** Notes the orbit's pose, for `reset`. At first, it is the pose that the camera came with. */
  saveState(): void {
    const { point, distance, yaw, pitch, orthoHeight, focalOffset } = this.orbit;
    this.#saved = { point, distance, yaw, pitch, orthoHeight, focalOffset };
  }

  reset(smoothly = false): Promise<void> {
    return this.#go(this.#saved, smoothly);
  }

  /** Gives the view its element's size. */
  protected abstract fitView(): void;

  /** Call this after each step, and with true when there will be no more. */
  protected noteArrival(isLast = false): void {
    this.#hasSnapped = false;
    if (!isLast && this.orbit.exists()) {
      this.#azimuth = this.azimuthAngle;
      if (this.#arrivals.length === 0 || (this.view.camera === this.orbit && !this.orbit.resting)) return;
    }
    for (const arrive of this.#arrivals.splice(0)) arrive();
  }

  /** A snap waits for the next step, and would swallow a smooth move that came before that. */
  #prepare(smoothly: boolean): void {
    if (!smoothly || !this.#hasSnapped) return;
    this.#hasSnapped = false;
    this.world.step(0);
  }

  #go(goals: OrbitCameraSettings, smoothly: boolean): Promise<void> {
    this.#prepare(smoothly);
    this.orbit.set(goals);
    if (smoothly) return new Promise((resolve) => this.#arrivals.push(resolve));
    this.orbit.snap();
    this.#hasSnapped = true;
    return Promise.resolve();
  }

  /** Backs off until these corners, measured from the point, have this much room at the sides and above. */
  #frame(corners: Vector3[], beside: number, above: number): void {
    const aspect = this.view.width / this.view.height;
    const intoPicture = this.#facing().invert();
    const reaches = corners.map((corner) => {
      const { x, y, z } = corner.applyQuaternion(intoPicture);
      return { half: Math.max((Math.abs(x) + beside) / aspect, Math.abs(y) + above), z };
    });
    if (this.orbit.orthoHeight > 0) this.orbit.orthoHeight = 2 * Math.max(...reaches.map(({ half }) => half));
    else this.orbit.distance = Math.max(...reaches.map(({ half, z }) => z + half / Math.tan(this.orbit.fov / 2)));
  }

  #basis(): Quaternion {
    return new Quaternion().setFromUnitVectors(Y, new Vector3(...this.view.up).normalize());
  }

  #facing(pitch = this.orbit.pitch): Quaternion {
    return this.#basis().multiply(new Quaternion(...this.world.euler(this.orbit.yaw, pitch)));
  }

  /** From the picture's axes to the world's. */
  #axis(right: number, up: number, back: number, pitch?: number): Vector3 {
    return new Vector3(right, up, back).applyQuaternion(this.#facing(pitch));
  }
}
