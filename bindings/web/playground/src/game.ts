// The viewer's game, which game/play.c puts in this page's build of the library.
import { type Exports, runtime } from "../../src/runtime.js";

interface GameExports extends Exports {
  _play_make_level(corners: number, triangleCount: number): number;
  _play_free_level(level: number): void;
  _play_level_triangles(level: number): number;
  _play_model(which: Model): number;
  _play_start(level: number, world: number, twin: number): void;
  _play_set_autopilot(isOn: boolean): void;
  _play_step(dt: number): void;
  _game_takes_keys(world: number): number;
  _game_lay_out(world: number, width: number, height: number): void;
}

/** In the order of render/models.h. */
export enum Model {
  Player,
  Partner,
  Enemy,
  SecondEnemy,
  Car,
  Hero,
  Flatland,
}

export interface Triangles {
  xyz: Float32Array;
  /** One 0xRRGGBB for each. */
  colours: Uint32Array;
}

export function game(): GameExports {
  return runtime().exports as GameExports;
}

/** Copies a `soup`, which starts with its corners, its colours and its count. */
export function trianglesAt(soup: number): Triangles {
  const { buffer } = game().HEAPU8;
  const [corners, colours, count = 0] = new Uint32Array(buffer, soup, 3);
  return {
    xyz: new Float32Array(buffer, corners, 9 * count).slice(),
    colours: new Uint32Array(buffer, colours, count).slice(),
  };
}

export function makeLevel(xyz: Float32Array): number {
  const corners = game()._malloc(xyz.byteLength);
  if (!corners) throw new Error("there is not enough memory for it");
  new Float32Array(game().HEAPU8.buffer, corners, xyz.length).set(xyz);
  const level = game()._play_make_level(corners, xyz.length / 9);
  game()._free(corners);
  return level;
}
