// Keeps a collider for each mesh, and each instance, under some Object3Ds.
import type { Matrix4, Mesh, Object3D } from "three";
import type { Target } from "../classes.js";
import { VantageError } from "../error.js";
import type { World } from "../world.js";
import { eachPiece, isSolid } from "./pieces.js";
import { type Shape, Shapes } from "./shapes.js";

export interface ColliderOptions {
  /** Bits. It blocks the cameras whose `collideMask` shares one. */
  layer?: number;
  /** The target whose body this is, which does not block its own cameras. By default, the tracked object that a mesh is under. */
  body?: Target;
  /** It never changes, so it is not looked at again. */
  static?: boolean;
}

interface Placed {
  shape: Shape | undefined;
  part: string;
  matrix: Matrix4;
  body: Target | null;
  /** The last refresh that found it. */
  seen: number;
}

interface Root {
  options: ColliderOptions;
  /** By instance. */
  meshes: Map<Mesh, Map<number, Placed>>;
}

type OnBad = (error: VantageError) => void;

export class Colliders {
  readonly #roots = new Map<Object3D, Root>();
  readonly #shapes: Shapes;
  #refreshes = 0;
  #bodiesHaveChanged = false;

  constructor(
    world: World,
    private readonly targets: ReadonlyMap<Object3D, Target>,
  ) {
    this.#shapes = new Shapes(world);
  }

  add(object: Object3D, options: ColliderOptions): void {
    const root: Root = { options, meshes: new Map() };
    try {
      this.#refresh(object, root, (error) => {
        throw error;
      });
    } catch (error) {
      this.#dropUnseen(root, NaN);
      throw error;
    }
    this.remove(object);
    this.#roots.set(object, root);
  }

  remove(object: Object3D): void {
    const root = this.#roots.get(object);
    if (root) this.#dropUnseen(root, NaN);
    this.#roots.delete(object);
  }

  removeAll(): void {
    for (const object of this.#roots.keys()) this.remove(object);
  }

  reviewBodies(): void {
    this.#bodiesHaveChanged = true;
  }

  /** A mesh that has gone bad is reported once, and has no collider until it changes again. */
  update(): void {
    for (const [object, root] of this.#roots)
      if (!root.options.static || this.#bodiesHaveChanged) this.#refresh(object, root, console.warn);
    this.#bodiesHaveChanged = false;
  }

  #refresh(object: Object3D, root: Root, onBad: OnBad): void {
    this.#refreshes++;
    object.updateWorldMatrix(true, true);
    object.traverse((mesh) => {
      if (!isSolid(mesh)) return;
      const pieces = root.meshes.get(mesh) ?? new Map<number, Placed>();
      root.meshes.set(mesh, pieces);
      this.#refreshMesh(mesh, pieces, root.options, onBad);
    });
    this.#dropUnseen(root, this.#refreshes);
  }

  #refreshMesh(mesh: Mesh, pieces: Map<number, Placed>, options: ColliderOptions, onBad: OnBad): void {
    const body = options.body ?? this.#bodyOver(mesh);
    let fault: VantageError | undefined;
    eachPiece(mesh, (id, part, matrix) => {
      const old = pieces.get(id);
      if (old) old.seen = this.#refreshes;
      if (old?.part === part.key && old.body === body && old.matrix.equals(matrix)) return;
      const placed: Placed = { shape: undefined, part: part.key, matrix: matrix.clone(), body, seen: this.#refreshes };
      try {
        placed.shape = this.#shapes.place(part, matrix, old?.shape);
        if (placed.shape !== old?.shape || body !== old?.body)
          placed.shape?.collider.set({ layer: options.layer, body });
      } catch (error) {
        if (!(error instanceof VantageError)) throw error;
        if (old?.shape || old?.part !== part.key) fault = error;
      }
      if (placed.shape !== old?.shape) this.#shapes.drop(old?.shape);
      pieces.set(id, placed);
    });
    const name = mesh.name ? `"${mesh.name}"` : `with the id ${String(mesh.id)}`;
    if (fault) onBad(new VantageError(`the mesh ${name} cannot be a collider: ${fault.message}`));
  }

  #bodyOver(object: Object3D | null): Target | null {
    return object && (this.targets.get(object) ?? this.#bodyOver(object.parent));
  }

  #dropUnseen(root: Root, refresh: number): void {
    for (const [mesh, pieces] of root.meshes) {
      for (const [id, placed] of pieces) {
        if (placed.seen === refresh) continue;
        this.#shapes.drop(placed.shape);
        pieces.delete(id);
      }
      if (pieces.size === 0) root.meshes.delete(mesh);
    }
  }
}
