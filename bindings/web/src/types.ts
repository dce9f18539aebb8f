// Plain values, and the methods of each class. classes.ts adds the properties.
import type { AxisName, Behaviour, Classes, Collider, KeyName, Provider, Target, VantageObject } from "./classes.js";

export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];
export interface Transform {
  position: Vec3;
  rotation: Quat;
}
/** Three numbers, or a three.js Vector3. */
export type Vec3Like = readonly number[] | { readonly isVector3: true };
/** Four numbers, or a three.js Quaternion. */
export type QuatLike = readonly number[] | { readonly isQuaternion: true };
export type TransformLike = { position: Vec3Like; rotation: QuatLike } | Vec3Like;
/** Anything with a pose: an object, a fixed place, or a function that is asked in each frame. */
export type Source = Provider | TransformLike | (() => TransformLike | null);
export type Clock = "game" | "real";

/** Seconds, or the whole of it. With none, a change of camera is a cut. */
export type Blend = number | BlendSettings;
export interface BlendSettings {
  duration?: number;
  curve?: "smooth" | "linear" | "ease_in" | "ease_out" | "smoother" | ((share: number) => number);
  freeze?: boolean;
  path?: "line" | "orbit";
  aim?: "rotation" | "subject";
  maxSpeed?: number;
  maxTurnSpeed?: number;
  clock?: Clock;
}

export interface Hit {
  distance: number;
  /** Of the sphere's centre. */
  position: Vec3;
  normal: Vec3;
  collider: Collider;
}

export interface ClassInfo {
  name: string;
  doc: string;
  base: string | null;
  creatable: boolean;
  roles: string[];
}

export interface PropertyInfo {
  name: string;
  type: string;
  default: unknown;
  unit: string | null;
  doc: string | null;
  readOnly: boolean;
  workingState: boolean;
  min: number | null;
  max: number | null;
  roles: string[];
  choices: string[];
}

export interface ObjectMethods {
  /** False once it has been destroyed. */
  exists(): boolean;
  /** Whether it is of this class, or of one that is based on it. */
  is<Name extends keyof Classes>(className: Name): this is Classes[Name];
  /** Ends it now. An unnamed camera, provider or modifier also ends when it is garbage and nothing uses it. */
  destroy(): void;
}

export interface TargetMethods {
  /** Moves it, and carries its followers along. A rotation turns them too, for portals. */
  teleport(position: Vec3Like, rotation?: QuatLike): void;
  /** A fixed tick's state, which is shown `delay` seconds late. */
  sample(time: number, position: Vec3Like, rotation?: QuatLike): void;
}

export interface CursorMethods {
  /** Whether it holds this key, as the active InputCursor. */
  isDown(key: KeyName): boolean;
  axis(axis: AxisName): number;
}

export interface CameraMethods extends CursorMethods {
  /** Takes that pose, and settles to its own. */
  match(source: Source): void;
  /** Drops all lag. */
  snap(): void;
}

export interface DirectionCursorMethods extends CursorMethods {
  lookAlong(direction: Vec3Like): void;
}

export interface RemoteCameraMethods {
  /** Takes a packet from a view's `pack`. */
  receive(packet: Uint8Array): void;
}

export interface OrbitCameraMethods {
  /** Goes to frame a box. */
  fitBox(min: Vec3Like, max: Vec3Like, padding?: number): void;
}

export interface Camera2DMethods {
  moveBy(dx: number, dy: number): void;
  /** Multiplies the zoom by e to this power, holding a pixel still. */
  zoomBy(amount: number, x?: number, y?: number): void;
  fling(vx: number, vy: number): void;
  flingZoom(speed: number): void;
  toWorld(x: number, y: number): [number, number];
  toScreen(x: number, y: number): [number, number];
}

export interface PathMethods {
  /** The pose at this distance along it. */
  at(travel: number): Transform;
}

export interface ColliderMethods {
  /** Another that shares its mesh. */
  instance(): Collider;
}

export interface SequenceMethods {
  play(from?: number): void;
  /** Cuts to its end. */
  skip(): void;
  duration(): number;
}

export interface ViewMethods {
  /** Shows a camera, by a cut or a blend. */
  activate(camera: Provider, blend?: Blend): void;
  /** Shows the control's own eye. */
  clearCamera(blend?: Blend): void;
  finishBlend(): void;
  /** Pins the active InputCursor; null lets go. */
  setCursor(cursor: VantageObject | null): void;
  /** For a director of your own: shows its choice now, or when the last cutscene ends. */
  direct(director: Behaviour, camera: Provider | null, blend?: Blend): void;
  /** For a cutscene of your own: directors wait until `giveBack`. */
  borrow(behaviour: Behaviour): void;
  giveBack(behaviour: Behaviour, blend?: Blend): void;
  /** A point's pixel, and its depth. */
  project(point: Vec3Like): Vec3;
  ray(x: number, y: number): { origin: Vec3; direction: Vec3 };
  /** What is under the middle of the picture. With nothing in range, the normal and the collider are null. */
  aim(options?: {
    range?: number;
    mask?: number;
  }): Hit | (Omit<Hit, "normal" | "collider"> & { normal: null; collider: null });
  /** Each is 16 numbers, by columns. */
  matrices(): { view: number[]; projection: number[] };
  /** The targets that a server must replicate for it. */
  interests(): Target[];
  /** Its pose in 24 bytes, for a RemoteCamera. */
  pack(): Uint8Array;
  /** Its active camera itself, for `unpackState`. */
  packState(): Uint8Array;
  unpackState(packet: Uint8Array): void;
}
