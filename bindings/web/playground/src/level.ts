// The place that is played in: the built-in one, or the visitor's own file.
import { Triangle } from "three";
import { game, makeLevel, trianglesAt } from "./game.js";
import { meshOf, tiledMaterial } from "./meshes.js";

const FLOOR = 0xb9bfa8;
const WALL = 0xcfb9a3;

export class Level {
  readonly address: number;
  readonly isBuiltIn: boolean;
  readonly mesh: ReturnType<typeof meshOf>;

  /** With no triangles, it is the built-in level. */
  constructor(xyz: Float32Array = new Float32Array()) {
    this.isBuiltIn = xyz.length === 0;
    this.address = makeLevel(xyz);
    const triangles =
      xyz.length > 0 ? { xyz, colours: coloursOf(xyz) } : trianglesAt(game()._play_level_triangles(this.address));
    this.mesh = meshOf(triangles, tiledMaterial());
  }

  dispose(): void {
    game()._play_free_level(this.address);
    this.mesh.removeFromParent();
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }
}

const triangle = new Triangle();

/** The area of this triangle if it can be stood on, and else 0. */
export function floorArea(xyz: Float32Array, index: number): number {
  triangle.a.fromArray(xyz, 9 * index);
  triangle.b.fromArray(xyz, 9 * index + 3);
  triangle.c.fromArray(xyz, 9 * index + 6);
  return Math.abs(triangle.getNormal(triangle.a.clone()).y) > 0.7 ? triangle.getArea() : 0;
}

function coloursOf(xyz: Float32Array): Uint32Array {
  return Uint32Array.from({ length: xyz.length / 9 }, (_, i) => (floorArea(xyz, i) > 0 ? FLOOR : WALL));
}
