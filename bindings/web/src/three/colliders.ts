// Keeps a collider for each mesh under some Object3Ds. A collider only moves and turns, so scale goes into its triangles.
import {
  type BufferGeometry,
  type InstancedMesh,
  Matrix3,
  Matrix4,
  type Mesh,
  type Object3D,
  Quaternion,
  Vector3,
} from "three";
import type { Collider, Target } from "../classes.js";
import type { World } from "../world.js";

export interface ColliderOptions {
  /** Bits. It blocks the cameras whose `collideMask` shares one. */
  layer?: number;
  /** The target whose body this is. It does not block the cameras that follow that target. */
  body?: Target;
  /** It never changes, so it is not looked at again. */
  static?: boolean;
}

interface Placed {
  collider: Collider;
  shape: string;
  revision: string;
  matrix: Matrix4;
}

interface Root {
  options: ColliderOptions;
  /** One for each instance. */
  meshes: Map<Mesh, (Placed | undefined)[]>;
}

const matrix = new Matrix4();
const rigid = new Matrix4();
const stretch = new Matrix3();
const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();

function revisionOf({ id, index, attributes, drawRange }: BufferGeometry): string {
  const points = attributes.position;
  const version = points && ("version" in points ? points.version : points.data.version);
  return [id, points?.count, version, index?.version, drawRange.start, drawRange.count].join();
}

function cornersOf({ index, attributes, drawRange }: BufferGeometry): Uint32Array {
  const end = Math.min(index?.count ?? attributes.position?.count ?? 0, drawRange.start + drawRange.count);
  const length = 3 * Math.floor((end - drawRange.start) / 3);
  return Uint32Array.from({ length }, (_, i) => index?.getX(drawRange.start + i) ?? drawRange.start + i);
}

export class Colliders {
  readonly #roots = new Map<Object3D, Root>();
  /** Colliders of one geometry at one scale share their triangles. */
  readonly #shapes = new Map<string, Set<Collider>>();

  constructor(private readonly world: World) {}

  add(object: Object3D, options: ColliderOptions): void {
    const root: Root = { options, meshes: new Map() };
    try {
      this.#refresh(object, root);
    } catch (error) {
      this.#clear(root);
      throw error;
    }
    this.remove(object);
    this.#roots.set(object, root);
  }

  remove(object: Object3D): void {
    this.#clear(this.#roots.get(object));
    this.#roots.delete(object);
  }

  removeAll(): void {
    for (const object of this.#roots.keys()) this.remove(object);
  }

  update(): void {
    for (const [object, root] of this.#roots) if (!root.options.static) this.#refresh(object, root);
  }

  #clear(root: Root | undefined): void {
    for (const placed of root?.meshes.values() ?? []) this.#shorten(placed, 0);
  }

  #refresh(object: Object3D, root: Root): void {
    const gone = new Set(root.meshes.keys());
    object.updateWorldMatrix(true, true);
    object.traverse((child) => {
      if (!("isMesh" in child)) return;
      const mesh = child as Mesh;
      gone.delete(mesh);
      const placed = root.meshes.get(mesh) ?? [];
      root.meshes.set(mesh, placed);
      this.#refreshMesh(mesh, placed, root.options);
    });
    for (const mesh of gone) {
      this.#shorten(root.meshes.get(mesh) ?? [], 0);
      root.meshes.delete(mesh);
    }
  }

  #refreshMesh(mesh: Mesh, placed: (Placed | undefined)[], options: ColliderOptions): void {
    const instances = "isInstancedMesh" in mesh ? (mesh as InstancedMesh) : undefined;
    const count = instances?.count ?? 1;
    const revision = revisionOf(mesh.geometry);
    this.#shorten(placed, count);
    for (let i = 0; i < count; i++) {
      if (instances) instances.getMatrixAt(i, matrix);
      else matrix.identity();
      matrix.premultiply(mesh.matrixWorld);
      const old = placed[i];
      if (old?.revision !== revision || !old.matrix.equals(matrix))
        placed[i] = this.#place(mesh.geometry, revision, old, options);
    }
  }

  /** Puts the geometry at `matrix`. One that is scaled to nothing has no collider. */
  #place(
    geometry: BufferGeometry,
    revision: string,
    old: Placed | undefined,
    options: ColliderOptions,
  ): Placed | undefined {
    matrix.decompose(position, rotation, scale);
    if (!(Math.abs(matrix.determinant()) > 0) || (geometry.attributes.position?.count ?? 0) < 3) {
      this.#drop(old);
      return undefined;
    }
    rigid.makeRotationFromQuaternion(rotation.normalize());
    stretch.setFromMatrix4(rigid.transpose().multiply(matrix));
    const unit = 1e-4 * 2 ** Math.floor(Math.log2(1.3 * scale.length())); // so that rounding in a turn makes no new shape
    const shape = `${revision} ${String(unit)} ${stretch.elements.map((each) => Math.round(each / unit)).join()}`;

    const collider = old?.shape === shape ? old.collider : this.#make(geometry, shape);
    const placed = { collider, shape, revision, matrix: matrix.clone() };
    try {
      collider.set({ transform: { position, rotation }, layer: options.layer, body: options.body });
    } catch (error) {
      if (collider !== old?.collider) this.#drop(placed);
      throw error;
    }
    if (collider !== old?.collider) this.#drop(old);
    return placed;
  }

  #make(geometry: BufferGeometry, shape: string): Collider {
    const alike = this.#shapes.get(shape) ?? new Set();
    const [twin] = alike;
    const collider = twin ? twin.instance() : this.#addMesh(geometry);
    collider.set({ layer: 1, body: null });
    this.#shapes.set(shape, alike.add(collider));
    return collider;
  }

  #addMesh(geometry: BufferGeometry): Collider {
    const points = geometry.getAttribute("position");
    const xyz = new Float32Array(3 * points.count);
    const point = new Vector3();
    for (let i = 0; i < points.count; i++)
      point
        .fromBufferAttribute(points, i)
        .applyMatrix3(stretch)
        .toArray(xyz, 3 * i);
    return this.world.addMesh(xyz, cornersOf(geometry));
  }

  #shorten(placed: (Placed | undefined)[], count: number): void {
    for (const each of placed.splice(count)) this.#drop(each);
  }

  #drop(placed: Placed | undefined): void {
    if (!placed) return;
    const alike = this.#shapes.get(placed.shape);
    alike?.delete(placed.collider);
    if (alike?.size === 0) this.#shapes.delete(placed.shape);
    if (placed.collider.exists()) placed.collider.destroy();
  }
}
