// Colliders of the same triangles share them. A collider moves, turns and scales; only shear and mirroring need a copy.
import { Matrix3, Matrix4, Quaternion, Vector3 } from "three";
import type { Collider } from "../classes.js";
import type { World } from "../world.js";
import type { Part } from "./pieces.js";

export interface Shape {
  collider: Collider;
  key: string;
}

const SCALES = [1e-6, 1e6] as const;
const fitted = new Matrix4();
const rest = new Matrix3();
const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();

export class Shapes {
  readonly #alike = new Map<string, Set<Collider>>();

  constructor(private readonly world: World) {}

  /** Gives `old`, moved, or else a new shape. What has no triangles, or is scaled to nothing, has none. */
  place(part: Part, matrix: Matrix4, old: Shape | undefined): Shape | undefined {
    if (part.count === 0 || !(Math.abs(matrix.determinant()) > 0)) return undefined;
    matrix.decompose(position, rotation, scale);
    scale.setX(Math.abs(scale.x)).clampScalar(...SCALES);
    rest.setFromMatrix4(fitted.compose(position, rotation.normalize(), scale).invert().multiply(matrix));
    const key = `${part.key} ${rest.elements.map((each) => Math.round(each * 1e3)).join()}`;
    const shape = old?.key === key ? old : this.#make(part, key);
    try {
      shape.collider.set({ transform: { position, rotation }, scale });
    } catch (error) {
      if (shape !== old) this.drop(shape);
      throw error;
    }
    return shape;
  }

  drop(shape: Shape | undefined): void {
    if (!shape) return;
    const alike = this.#alike.get(shape.key);
    alike?.delete(shape.collider);
    if (alike?.size === 0) this.#alike.delete(shape.key);
    if (shape.collider.exists()) shape.collider.destroy();
  }

  #make(part: Part, key: string): Shape {
    const alike = this.#alike.get(key) ?? new Set();
    const [twin] = alike;
    const collider = twin ? twin.instance() : this.#addMesh(part);
    this.#alike.set(key, alike.add(collider));
    return { collider, key };
  }

  #addMesh({ geometry, start, count }: Part): Collider {
    const points = geometry.getAttribute("position");
    const xyz = new Float32Array(3 * count);
    const point = new Vector3();
    for (let i = 0; i < count; i++) {
      point.fromBufferAttribute(points, geometry.index?.getX(start + i) ?? start + i);
      point.applyMatrix3(rest).toArray(xyz, 3 * i);
    }
    return this.world.addMesh(xyz);
  }
}
