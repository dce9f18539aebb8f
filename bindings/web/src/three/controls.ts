import { MathUtils, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { FollowCamera, FollowCameraSettings, OrbitCamera, Target, View } from "../classes.js";
import { DomInput, type Gesture } from "../dom/dom_input.js";
import type { Blend } from "../types.js";
import { World } from "../world.js";
import { type ColliderOptions, Colliders } from "./colliders.js";
import { type ThreeCamera, applyView, isFlat, originalOf, showKind } from "./lens.js";
import { Moves } from "./moves.js";

export interface VantageControlsOptions {
  /** A world of your own, which `dispose` leaves alone. */
  world?: World;
  /** Where keys are listened for. By default, the element's whole document. */
  keysFrom?: EventTarget;
}

const LENS = ["fov", "nearClip", "farClip", "orthoHeight"] as const;
type Lens = Partial<Record<(typeof LENS)[number], number>>;

const position = new Vector3();
const rotation = new Quaternion();

/** Drives a three.js camera. It starts as an orbit round the origin, from where the camera is. */
export class VantageControls extends Moves {
  readonly world: World;
  readonly view: View;
  /** The camera that it starts with. */
  readonly orbit: OrbitCamera;
  /** The part of the element that the view fills, in CSS pixels from its top left. Null is all of it. */
  viewport: { x: number; y: number; width: number; height: number } | null = null;

  readonly #ownsWorld: boolean;
  readonly #colliders: Colliders;
  readonly #targets = new Map<Object3D, Target>();
  /** What each camera from `follow` has of the orbit's lens. */
  readonly #lentLenses = new WeakMap<object, Lens>();
  readonly #shown = { pose: new Matrix4(), projection: new Matrix4() };
  readonly #wishes = { enabled: true, pointerLock: true };
  #domInput: DomInput | undefined;
  #isAwake = false;
  /** A coarse timer can give a frame no time, and then a still picture is no sign of rest. */
  #hadNoTime = false;
  #isUpdating = false;
  #isDisposed = false;

  constructor(
    public camera: ThreeCamera,
    domElement: HTMLElement | null = null,
    private readonly options: VantageControlsOptions = {},
  ) {
    super();
    this.#ownsWorld = !options.world;
    this.world = options.world ?? new World();
    this.view = this.world.view;
    this.#colliders = new Colliders(this.world, this.#targets);

    if (camera.up.y < camera.up.length()) this.view.up = camera.up;
    this.orbit = this.world.create("OrbitCamera", { nearClip: camera.near, farClip: camera.far });
    if (isFlat(camera)) {
      const { left, right, top, bottom, zoom } = camera;
      const shift = [(zoom * (left + right)) / (right - left) / 2, (zoom * (top + bottom)) / (top - bottom) / 2];
      this.orbit.set({ orthoHeight: Math.abs(top - bottom) / zoom, shift });
    } else {
      this.orbit.fov = MathUtils.degToRad(camera.getEffectiveFOV());
    }
    void this.setLookAt(...camera.getWorldPosition(position).toArray(), 0, 0, 0);
    this.saveState();
    this.view.activate(this.orbit);
    if (this.#ownsWorld) this.view.control = null; // until something is tracked
    this.world.watchers.add(this.#invalidate);
    if (domElement) this.connect(domElement);
  }

  get domElement(): HTMLElement | null {
    return this.#domInput?.element ?? null;
  }

  /** False ignores the player. Cameras still move. */
  get enabled(): boolean {
    return this.#wishes.enabled;
  }

  set enabled(isOn: boolean) {
    this.#wish({ enabled: isOn });
  }

  /** A click locks the pointer, for cameras that look by the mouse. Without the lock, a drag looks. */
  get pointerLock(): boolean {
    return this.#wishes.pointerLock;
  }

  set pointerLock(isOn: boolean) {
    this.#wish({ pointerLock: isOn });
  }

  /** Whether it needs more updates, though nothing else may happen: it moves, blends or plays a sequence. */
  get active(): boolean {
    return this.#isLive() && (this.#isAwake || this.#hadNoTime || this.view.blending || this.view.borrower !== null);
  }

  connect(element: HTMLElement): void {
    this.disconnect();
    const { keysFrom } = this.options;
    this.#domInput = new DomInput(this.world, element, {
      keysFrom,
      onInput: this.#invalidate,
      onGesture: this.#onGesture,
    });
    this.#wish({});
  }

  disconnect(): void {
    this.#domInput?.dispose();
    this.#domInput = undefined;
  }

  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.world.watchers.delete(this.#invalidate);
    this.disconnect();
    this.#colliders.removeAll();
    this.#targets.clear();
    this.noteArrival(true);
    showKind(this.camera);
    if (this.#ownsWorld) this.world.dispose();
  }

  /** Call this in each frame, after moving your objects. It says whether the picture has changed. */
  update(delta: number): boolean {
    if (!this.#isLive()) return false;
    this.#hadNoTime = !(delta > 0);
    this.#isUpdating = true;
    try {
      this.fitView();
      this.#lendLens();
      this.#domInput?.update();
      for (const [object, target] of this.#targets) this.#publish(object, target);
      this.#colliders.update();
      this.world.step(Math.max(delta, 0)); // a timer's first delta can be negative
    } finally {
      this.#isUpdating = false;
    }
    applyView(this.view, this.camera);
    this.noteArrival();

    for (const [name, value] of [...this.world.notifications()])
      this.dispatchEvent({ type: "notification", name, value });
    return this.#announceChange();
  }

  /**
   * Makes an object the target of this name, as in Lua's `vt.target "player"`. Its front is -Z. With no name it takes
   * the object's, or "player", and adds a number if another tracked object has that.
   */
  track(object: Object3D, name = this.#freeName(object)): Target {
    const target = this.world.target(name);
    for (const [other, each] of this.#targets) if (each === target) this.#targets.delete(other);
    this.#targets.set(object, target);
    this.#colliders.reviewBodies();
    this.#publish(object, target);
    if (name === "player") this.view.control ??= target;
    return target;
  }

  /** Its target stays where it is. */
  untrack(object: Object3D): void {
    if (this.#targets.delete(object)) this.#colliders.reviewBodies();
  }

  /** Shows a third-person camera that follows this object, whose origin is at its feet. It shares the orbit's lens. */
  follow(object: Object3D, settings: FollowCameraSettings = {}, blend?: Blend): FollowCamera {
    const target = this.#targets.get(object) ?? this.track(object);
    const lens: Lens = Object.fromEntries(
      LENS.filter((key) => !(key in settings)).map((key) => [key, this.orbit[key]]),
    );
    const camera = this.world.create("FollowCamera", { ...lens, ...settings, target });
    this.#lentLenses.set(camera, lens);
    this.view.activate(camera, blend);
    this.view.control = target;
    return camera;
  }

  /** Keeps cameras out of every mesh under this object, wherever they move. */
  addCollider(object: Object3D, options: ColliderOptions = {}): void {
    this.#colliders.add(object, options);
    if (this.orbit.exists()) this.orbit.collide = true;
  }

  removeCollider(object: Object3D): void {
    this.#colliders.remove(object);
  }

  protected fitView(): void {
    const { camera, view } = this;
    const { offset } = originalOf(camera);
    const whole = isFlat(camera)
      ? Math.abs((camera.right - camera.left) / (camera.top - camera.bottom))
      : camera.aspect;
    const aspect = offset ? offset.width / offset.height : whole;
    const { clientWidth = view.height * aspect, clientHeight = view.height } = this.domElement ?? {};
    let { x, y, width, height } = this.viewport ?? { x: 0, y: 0, width: clientWidth, height: clientHeight };
    if (offset) {
      // The element shows a part of a larger picture, and the view is all of that.
      const [across, down] = this.domElement || this.viewport ? [width / offset.width, height / offset.height] : [1, 1];
      [x, y] = [x - across * offset.offsetX, y - down * offset.offsetY];
      [width, height] = [across * offset.fullWidth, down * offset.fullHeight];
    }
    const now = [view.x, view.y, view.width, view.height];
    const hasChanged = [x, y, width, height].some((each, i) => Math.fround(each) !== now[i]);
    if (hasChanged && width >= 1 && height >= 1) view.set({ x, y, width, height });
  }

  #isLive(): boolean {
    return !this.#isDisposed && this.view.exists();
  }

  #wish(wishes: { enabled?: boolean; pointerLock?: boolean }): void {
    Object.assign(this.#wishes, wishes);
    if (this.#domInput) Object.assign(this.#domInput, this.#wishes);
  }

  #freeName(object: Object3D): string {
    const taken = new Set([...this.#targets].filter(([other]) => other !== object).map(([, target]) => target.name));
    const stem = object.name || "player";
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem} ${String(number)}`;
    return name;
  }

  #publish(object: Object3D, target: Target): void {
    target.transform = { position: object.getWorldPosition(position), rotation: object.getWorldQuaternion(rotation) };
  }

  #lendLens(): void {
    const { camera } = this.view;
    const lens = camera && this.#lentLenses.get(camera);
    if (!lens || !camera.is("Camera") || !this.orbit.exists()) return;
    for (const key of LENS) if (key in lens && lens[key] !== this.orbit[key]) camera[key] = lens[key] = this.orbit[key];
  }

  readonly #invalidate = (): void => {
    if (!this.#isUpdating) this.dispatchEvent({ type: "invalidate" });
  };

  readonly #onGesture = (type: Gesture): void => {
    if (type === "control") this.#setAwake(true);
    this.dispatchEvent({ type });
  };

  #setAwake(isAwake: boolean): void {
    if (isAwake === this.#isAwake) return;
    this.#isAwake = isAwake;
    this.dispatchEvent({ type: isAwake ? "wake" : "rest" });
  }

  #announceChange(): boolean {
    const { pose, projection } = this.#shown;
    const isMoving = !pose.equals(this.camera.matrixWorld) || !projection.equals(this.camera.projectionMatrix);
    pose.copy(this.camera.matrixWorld);
    projection.copy(this.camera.projectionMatrix);
    if (isMoving || !this.#hadNoTime) this.#setAwake(isMoving);
    if (isMoving) this.dispatchEvent({ type: "change" });
    return isMoving;
  }
}
