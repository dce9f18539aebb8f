// The solid parts of a three.js mesh: which triangles, and where.
import { type BatchedMesh, type BufferGeometry, type InstancedMesh, Matrix4, type Mesh, type Object3D } from "three";

/** A run of a geometry's corners. `key` changes whenever they do. */
export interface Part {
  geometry: BufferGeometry;
  start: number;
  count: number;
  key: string;
}

const serials = new WeakMap<object, number>();
let lastSerial = 0;
const matrix = new Matrix4();

function serialOf(attribute: object | null | undefined): number {
  if (attribute && !serials.has(attribute)) serials.set(attribute, ++lastSerial);
  return (attribute && serials.get(attribute)) ?? 0;
}

function partOf(geometry: BufferGeometry, range: { start: number; count: number }): Part {
  const { index, attributes } = geometry;
  const points = attributes.position;
  const start = Math.max(range.start, 0);
  const end = Math.min(points ? (index ?? points).count : 0, range.start + range.count);
  const count = 3 * Math.max(Math.floor((end - start) / 3), 0);
  const version = points && ("version" in points ? points.version : points.data.version);
  return {
    geometry,
    start,
    count,
    key: [serialOf(points), version, serialOf(index), index?.version, start, count].join(),
  };
}

/** A geometry that a shader repeats, as a Line2's is, does not say where its triangles are. */
export function isSolid(object: Object3D): object is Mesh {
  return "isMesh" in object && !("isInstancedBufferGeometry" in (object as Mesh).geometry);
}

function batchedPart(batch: BatchedMesh, id: number): Part | undefined {
  try {
    return partOf(batch.geometry, batch.getGeometryRangeAt(batch.getGeometryIdAt(id)));
  } catch {
    return undefined; // three.js has no other way to say that an instance was deleted
  }
}

/** Visits each instance with its matrix in the world, which must not be kept. */
export function eachPiece(mesh: Mesh, visit: (id: number, part: Part, matrix: Matrix4) => void): void {
  if ("isBatchedMesh" in mesh) {
    const batch = mesh as BatchedMesh;
    for (let id = 0, found = 0; found < batch.instanceCount && id < batch.maxInstanceCount; id++) {
      const part = batchedPart(batch, id);
      if (!part) continue;
      found++;
      visit(id, part, batch.getMatrixAt(id, matrix).premultiply(mesh.matrixWorld));
    }
    return;
  }
  const part = partOf(mesh.geometry, mesh.geometry.drawRange);
  const instances = "isInstancedMesh" in mesh ? (mesh as InstancedMesh) : undefined;
  for (let id = 0; id < (instances?.count ?? 1); id++) {
    if (instances) instances.getMatrixAt(id, matrix);
    else matrix.identity();
    visit(id, part, matrix.premultiply(mesh.matrixWorld));
  }
}
