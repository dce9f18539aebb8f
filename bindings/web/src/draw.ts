import type { Bridge } from "./bridge.js";
import type { View } from "./classes.js";
import type { Vec3, Vec3Like } from "./types.js";

const WHITE = 0xffffff;

export interface DebugDrawing {
  lines: { from: Vec3; to: Vec3; colour: number }[];
  /** In pixels. */
  screenLines: { from: Vec3; to: Vec3; colour: number }[];
  labels: { at: Vec3; text: string; colour: number }[];
}

function triples(flat: unknown[] = [], names: [string, string, string]): unknown[] {
  return Array.from({ length: flat.length / 3 }, (_, i) =>
    Object.fromEntries(names.map((name, n) => [name, flat[3 * i + n]])),
  );
}

/** This frame's debug drawing. A colour is 0xRRGGBB. */
export class Draw {
  readonly #bridge: Bridge;

  /** @internal */
  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  line(from: Vec3Like, to: Vec3Like, colour = WHITE): void {
    this.#bridge.call("draw_line", from, to, colour);
  }

  sphere(centre: Vec3Like, radius: number, colour = WHITE): void {
    this.#bridge.call("draw_sphere", centre, radius, colour);
  }

  label(at: Vec3Like, text: string, colour = WHITE): void {
    this.#bridge.call("draw_label", at, text, colour);
  }

  /** What the library's own colours mean. */
  legend(): { colour: number; meaning: string }[] {
    return this.#bridge.call("debug_legend") as { colour: number; meaning: string }[];
  }

  /** What the cameras and scripts have drawn for a view. */
  of(view: View): DebugDrawing {
    const [lines, screenLines, labels] = this.#bridge.call("debug_draw", view) as unknown[][];
    return {
      lines: triples(lines, ["from", "to", "colour"]),
      screenLines: triples(screenLines, ["from", "to", "colour"]),
      labels: triples(labels, ["at", "text", "colour"]),
    } as DebugDrawing;
  }
}
