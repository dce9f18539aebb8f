import { Box3, EventDispatcher, MathUtils, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { FollowCamera, FollowCameraSettings, OrbitCamera, Target, View } from "../classes.js";
import type { Blend } from "../types.js";
import { World } from "../world.js";
import { type ColliderOptions, Colliders } from "./colliders.js";
import { DomInput } from "./dom_input.js";
import { type ThreeCamera, applyView } from "./lens.js";
import { Pads, padsNow } from "./pads.js";

export interface VantageControlsOptions {
  /** A world of your own, which `dispose` leaves alone. */
  world?: World;
  /** Where keys are listened for. By default, the element's whole document. */
  keysFrom?: EventTarget;
}

export interface VantageControlsEvents {
  /** The picture has changed in this update. */
  change: object;
  /** It has begun to change. */
  wake: object;
  /** It has stopped. */
  rest: object;
  /** A personality called `vt.notify`. */
  notification: { name: string; value: unknown };
}

const position = new Vector3();
const rotation = new Quaternion();

/** Drives a three.js camera. It starts as an orbit round the origin, from where the camera is. */
export class VantageControls extends EventDispatcher<VantageControlsEvents> {
  readonly world: World;
  readonly view: View;
  /** The camera that it starts with. */
  readonly orbit: OrbitCamera;
  /** False ignores the player. Cameras still move. */
  enabled = true;
  /** A click locks the pointer, for cameras that look by the mouse. Without the lock, a drag looks. */
  pointerLock = true;
  /** The part of the element that the view fills, in CSS pixels from its top left. Null is all of it. */
  viewport: { x: number; y: number; width: number; height: number } | null = null;

  readonly #ownsWorld: boolean;
  readonly #colliders: Colliders;
  readonly #pads: Pads;
  readonly #targets = new Map<Object3D, Target>();
  readonly #shown = { pose: new Matrix4(), projection: new Matrix4() };
  #domInput: DomInput | undefined;
  #element: HTMLElement | null = null;
  #isMoving = false;

  constructor(
    public camera: ThreeCamera,
    domElement: HTMLElement | null = null,
    private readonly options: VantageControlsOptions = {},
  ) {
    super();
    this.#ownsWorld = !options.world;
    this.world = options.world ?? new World();
    this.view = this.world.view;
    this.#colliders = new Colliders(this.world);
    this.#pads = new Pads(this.world.input);

    const isFlat = "isOrthographicCamera" in camera;
    this.orbit = this.world.create("OrbitCamera", {
      orthoHeight: isFlat ? Math.abs(camera.top - camera.bottom) / camera.zoom : 0,
      fov: isFlat ? undefined : MathUtils.degToRad(camera.getEffectiveFOV()),
      nearClip: camera.near,
      farClip: camera.far,
    });
    camera.getWorldPosition(position);
    this.setLookAt(position.x, position.y, position.z, 0, 0, 0);
    this.view.activate(this.orbit);
    if (this.#ownsWorld) this.view.control = null; // until something is tracked
    if (domElement) this.connect(domElement);
  }

  get domElement(): HTMLElement | null {
    return this.#element;
  }

  connect(element: HTMLElement): void {
    this.disconnect();
    this.#element = element;
    this.#domInput = new DomInput(this.world.input, this, element, this.options.keysFrom ?? element.ownerDocument);
  }

  disconnect(): void {
    this.#domInput?.letGo();
    this.#domInput?.close();
    this.#domInput = undefined;
    this.#element = null;
  }

  dispose(): void {
    if (!this.view.exists()) return;
    this.disconnect();
    this.#colliders.removeAll();
    this.#targets.clear();
    if (this.#ownsWorld) this.world.dispose();
  }

  /** Call this in each frame, after moving your objects. It says whether the picture has changed. */
  update(delta: number): boolean {
    this.#fitView();
    this.#domInput?.update();
    this.#pads.poll(this.enabled && this.#element?.ownerDocument.hasFocus() ? padsNow() : []);
    for (const [object, target] of this.#targets) this.#publish(object, target);
    this.#colliders.update();

    this.world.step(delta);
    applyView(this.view, this.camera);

    for (const [name, value] of this.world.notifications()) this.dispatchEvent({ type: "notification", name, value });
    return this.#announceChange();
  }

  /** Makes an object the target of this name, as in Lua's `vt.target "player"`. Its front is -Z. */
  track(object: Object3D, name = object.name || "player"): Target {
    const target = this.world.target(name);
    for (const [other, each] of this.#targets) if (each === target) this.#targets.delete(other);
    this.#targets.set(object, target);
    this.#publish(object, target);
    if (name === "player") this.view.control ??= target;
    return target;
  }

  /** Its target stays where it is. */
  untrack(object: Object3D): void {
    this.#targets.delete(object);
  }

  /** Shows a third-person camera that follows this object, whose origin is at its feet. */
  follow(object: Object3D, settings: FollowCameraSettings = {}, blend?: Blend): FollowCamera {
    const target = this.#targets.get(object) ?? this.track(object);
    const { fov, nearClip, farClip, orthoHeight } = this.orbit;
    const camera = this.world.create("FollowCamera", { fov, nearClip, farClip, orthoHeight, ...settings, target });
    this.view.activate(camera, blend);
    this.view.control = target;
    return camera;
  }

  /** Keeps cameras out of every mesh under this object, wherever they move. */
  addCollider(object: Object3D, options: ColliderOptions = {}): void {
    this.#colliders.add(object, options);
    this.orbit.collide = true;
  }

  removeCollider(object: Object3D): void {
    this.#colliders.remove(object);
  }

  /** Sends the orbit to an eye and a point. */
  setLookAt(x: number, y: number, z: number, pointX: number, pointY: number, pointZ: number, smoothly = false): void {
    const distance = Math.hypot(x - pointX, y - pointY, z - pointZ);
    const { yaw, pitch } = this.world.angles(this.world.lookAt([x, y, z], [pointX, pointY, pointZ]).rotation);
    const turn = MathUtils.euclideanModulo(yaw - this.orbit.yaw + Math.PI, 2 * Math.PI) - Math.PI; // the short way
    this.orbit.set({ point: [pointX, pointY, pointZ], distance: distance || 1, yaw: this.orbit.yaw + turn, pitch });
    if (!smoothly) this.orbit.snap();
  }

  /** Sends the orbit to frame an object or a box. */
  fitToBox(subject: Object3D | Box3, smoothly = false, padding = 0): void {
    const box = "isBox3" in subject ? subject : new Box3().setFromObject(subject);
    this.#fitView();
    this.orbit.fitBox(box.min, box.max, padding);
    if (!smoothly) this.orbit.snap();
  }

  #publish(object: Object3D, target: Target): void {
    target.transform = { position: object.getWorldPosition(position), rotation: object.getWorldQuaternion(rotation) };
  }

  #fitView(): void {
    const { camera, view } = this;
    const aspect =
      "aspect" in camera ? camera.aspect : Math.abs((camera.right - camera.left) / (camera.top - camera.bottom));
    const { clientWidth = view.height * aspect, clientHeight = view.height } = this.#element ?? {};
    const { x, y, width, height } = this.viewport ?? { x: 0, y: 0, width: clientWidth, height: clientHeight };
    const hasChanged =
      x !== view.x || y !== view.y || Math.fround(width) !== view.width || Math.fround(height) !== view.height;
    if (hasChanged && width >= 1 && height >= 1) view.set({ x, y, width, height });
  }

  #announceChange(): boolean {
    const { pose, projection } = this.#shown;
    const wasMoving = this.#isMoving;
    const isMoving = !pose.equals(this.camera.matrixWorld) || !projection.equals(this.camera.projectionMatrix);
    this.#isMoving = isMoving;
    pose.copy(this.camera.matrixWorld);
    projection.copy(this.camera.projectionMatrix);
    if (isMoving !== wasMoving) this.dispatchEvent({ type: isMoving ? "wake" : "rest" });
    if (isMoving) this.dispatchEvent({ type: "change" });
    return isMoving;
  }
}
