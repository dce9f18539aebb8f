// The place that is played in: the built-in one, or the visitor's own file.
import { type InstancedMesh, Matrix4, type Mesh, type Object3D, Triangle } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { game, makeLevel, trianglesAt } from "./game.js";
import { meshOf, tiledMaterial } from "./meshes.js";

const MAX_BYTES = 200e6;
const MAX_TRIANGLES = 2e6;
const MAX_METRES = 1e5;
const FLOOR = 0xb9bfa8;
const WALL = 0xcfb9a3;

export class Level {
  readonly address: number;
  readonly mesh: ReturnType<typeof meshOf>;

  /** With no triangles, it is the built-in level. */
  constructor(xyz: Float32Array = new Float32Array()) {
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

function coloursOf(xyz: Float32Array): Uint32Array {
  const triangle = new Triangle();
  return Uint32Array.from({ length: xyz.length / 9 }, (_, i) => {
    triangle.a.fromArray(xyz, 9 * i);
    triangle.b.fromArray(xyz, 9 * i + 3);
    triangle.c.fromArray(xyz, 9 * i + 6);
    return Math.abs(triangle.getNormal(triangle.a.clone()).y) > 0.7 ? FLOOR : WALL;
  });
}

async function parse(file: File): Promise<Object3D> {
  if (/\.obj$/i.test(file.name)) return new OBJLoader().parse((await file.text()).replace(/\r\n?/g, "\n"));
  if (!/\.glb$/i.test(file.name)) throw new Error("it is not a .glb or an .obj file");
  const bytes = await file.arrayBuffer();
  if ((await file.slice(0, 4).text()) !== "glTF") throw new Error("it does not start as a GLB does");
  if (bytes.byteLength < 20 || new DataView(bytes).getUint32(8, true) > bytes.byteLength)
    throw new Error("it is damaged or cut short");
  // Only the shapes are used, so no texture is read.
  const loader = new GLTFLoader().register((parser) => {
    const json = parser.json as { buffers?: { uri?: string }[]; materials?: object[] };
    if (json.buffers?.some(({ uri }) => uri && !uri.startsWith("data:")))
      throw new Error("its shapes are in another file");
    json.materials?.fill({});
    return { name: "shapes_only" };
  });
  return (await loader.parseAsync(bytes, "")).scene;
}

function trianglesOf(scene: Object3D): Float32Array {
  const parts: [Mesh, Matrix4][] = [];
  let corners = 0;
  const cornersIn = ({ geometry }: Mesh): number =>
    3 * Math.floor((geometry.index?.count ?? geometry.attributes.position?.count ?? 0) / 3);
  scene.updateMatrixWorld(true);
  scene.traverse((child) => {
    if (!("isMesh" in child)) return;
    const instances = "isInstancedMesh" in child ? (child as unknown as InstancedMesh) : undefined;
    for (let i = 0; i < (instances?.count ?? 1); i++) {
      const matrix = new Matrix4();
      instances?.getMatrixAt(i, matrix);
      parts.push([child as Mesh, matrix.premultiply(child.matrixWorld)]);
      corners += cornersIn(child as Mesh);
      if (corners > 3 * MAX_TRIANGLES) throw new Error("it has more than 2,000,000 triangles");
    }
  });
  if (corners === 0) throw new Error("it has no triangles");

  const xyz = new Float32Array(3 * corners);
  const point = scene.position.clone();
  let written = 0;
  for (const [mesh, matrix] of parts) {
    const points = mesh.geometry.getAttribute("position");
    for (let i = 0; i < cornersIn(mesh); i++) {
      point.fromBufferAttribute(points, mesh.geometry.index?.getX(i) ?? i);
      point.applyMatrix4(matrix).toArray(xyz, 3 * written++);
    }
  }
  if (!xyz.every(Number.isFinite)) throw new Error("a face has a corner that is missing or is not a number");
  if (!xyz.every((each) => Math.abs(each) <= MAX_METRES))
    throw new Error("it reaches more than 100 km from the origin");
  return xyz;
}

export async function readLevel(file: File): Promise<Level> {
  if (file.size > MAX_BYTES) throw new Error("it is larger than 200 MB");
  return new Level(trianglesOf(await parse(file)));
}
