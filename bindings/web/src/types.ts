// Plain values. classes.ts, which is generated, has the classes.
import type { BlendSettings, Classes, Collider, Layer, Provider, VantageObject } from "./classes.js";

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
export type { BlendSettings };

export interface Hit {
  distance: number;
  /** Of the sphere's centre. */
  position: Vec3;
  normal: Vec3;
  collider: Collider;
}

export type TurnCause = "player" | "leash" | "recentre" | "lock" | "whiskers" | "slope" | "platform" | "recoil";

/** Why a view's last picture is as it is. */
export interface Explanation {
  camera?: Provider;
  /** The director or cutscene that chose it. */
  chosenBy?: VantageObject;
  reason: string;
  stages: { name: string; moved: number; turned: number }[];
  boom?: {
    wanted: number;
    free: number;
    length: number;
    aside: number;
    cause?: "wall" | "foresight" | "hold" | "recovering";
    collider?: Collider;
    /** Seconds until the boom meets it. */
    ahead?: number;
  };
  /** In rad/s. */
  turn: Record<TurnCause, number>;
  layers: { layer: Layer; strength: number }[];
  plots: Record<string, number>;
  /** All this in a few lines. */
  text: string;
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

export interface MethodInfo {
  name: string;
  doc: string;
  arguments: PropertyInfo[];
  results: PropertyInfo[];
}

export interface ObjectMethods {
  /** False once it has been destroyed. */
  exists(): boolean;
  /** Whether it is of this class, or of one that is based on it. */
  is<Name extends keyof Classes>(className: Name): this is Classes[Name];
}
