// Classes whose code is JavaScript.
import type { AxisName, Camera, KeyName, View } from "./classes.js";
import type { Transform, TransformLike, Vec3, Vec3Like } from "./types.js";

/** What `update` is given. It may change the pivot, the subject, the shake, `jumped` and the lens. */
export interface Shot {
  readonly dt: number;
  /** This is the first update after a sleep, a snap or a match: drop any lag. */
  readonly fresh: boolean;
  /** In `onPublish`: the view is not blending or settling. */
  readonly alone: boolean;
  /** The camera that a modifier or a control serves. */
  readonly camera: Camera | null;
  /** The pose so far. */
  readonly transform: Transform;
  /** Where the boom starts, for a camera that collides. */
  pivot: Vec3Like | null;
  subject: Vec3Like | null;
  shake: Vec3Like;
  shakeTurn: Vec3Like;
  /** The result does not follow from the last. */
  jumped: boolean;
  fov: number;
  nearClip: number;
  farClip: number;
  orthoHeight: number;
  shiftX: number;
  shiftY: number;
  dutch: number;
  focusDistance: number;
  fStop: number;
}

export interface PropertyDeclaration {
  type?: string;
  default?: unknown;
  min?: number;
  max?: number;
  unit?: string;
  doc?: string;
  choices?: string[];
  role?: string;
  /** `update` waits until this provider has a pose. */
  followed?: boolean;
  /** Teleports and origin shifts move this point. */
  motion?: boolean;
}

export interface InputEvent {
  device: number;
  view: View;
  x: number;
  y: number;
}

export interface TouchEvent extends InputEvent {
  id: number;
  phase: "down" | "move" | "up";
  fingers: number;
  dx: number;
  dy: number;
  pinch: number;
}

/** An input handler returns true to consume its event. */
export interface Definition<Self, Result = TransformLike | null> {
  /** Each is a default, whose type it takes, or a declaration. */
  properties?: Record<string, number | boolean | string | readonly number[] | PropertyDeclaration>;
  /** A camera or modifier class whose properties, methods and motion it has. `update` gets its result, and null keeps that. */
  extends?: string;
  /** For properties that it inherits. */
  defaults?: Record<string, unknown>;
  doc?: string;
  /** Passes the input that it leaves to the view's DirectionCursor. */
  look?: boolean;
  update?(self: Self, shot: Shot): Result;
  onKey?(self: Self, event: InputEvent & { key: KeyName; down: boolean }): unknown;
  onMouse?(self: Self, event: InputEvent & { dx: number; dy: number; wheel: number }): unknown;
  onAxis?(self: Self, event: InputEvent & { axis: AxisName; value: number }): unknown;
  onTouch?(self: Self, event: TouchEvent): unknown;
  onFocus?(self: Self, event: InputEvent & { hasFocus: boolean }): unknown;
  onSeek?(self: Self, time: number): void;
  /** Return true if it goes on at that velocity. */
  onMatch?(self: Self, pose: Transform, velocity: Vec3): unknown;
  onPublish?(self: Self, shot: Shot): TransformLike | null;
}
