// Reads a visitor's GLB or OBJ.
import { type InstancedMesh, Matrix4, type Mesh, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { Level, floorArea } from "./level.js";

const MAX_BYTES = 200e6;
const MAX_TRIANGLES = 2e6;
const MAX_METRES = 1e5;
const LEAST_FLOOR = 1; // square metres

/** Its reason is fit to show. */
class Refusal extends Error {}

/** The loader turns an object that has one line or point into lines, and drops its faces. */
function parseObj(text: string): Object3D {
  return new OBJLoader().parse(
    text
      .replace(/\r\n?/g, "\n")
      .replace(/\\\n/g, " ")
      .replace(/^[ \t]*[lp][ \t].*/gm, ""),
  );
}

async function parseGlb(file: File): Promise<Object3D> {
  const bytes = await file.arrayBuffer();
  if ((await file.slice(0, 4).text()) !== "glTF") throw new Refusal("it does not start as a GLB does");
  if (bytes.byteLength < 20 || new DataView(bytes).getUint32(8, true) > bytes.byteLength)
    throw new Refusal("it is damaged or cut short");
  if (new DataView(bytes).getUint32(4, true) !== 2) throw new Refusal("it is not glTF 2");
  const draco = new DRACOLoader();
  // Only the shapes are used, so no texture is read.
  const loader = new GLTFLoader()
    .setDRACOLoader(draco)
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => {
      const json = parser.json as { buffers?: { uri?: string }[]; materials?: object[]; scenes?: object[] };
      if (json.buffers?.some(({ uri }) => uri && !uri.startsWith("data:")))
        throw new Refusal("its shapes are in another file");
      if (!json.scenes?.length) throw new Refusal("it has no scene");
      json.materials?.fill({});
      return { name: "shapes_only" };
    });
  try {
    return (await loader.parseAsync(bytes, "")).scene;
  } finally {
    draco.dispose();
  }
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
      if (corners > 3 * MAX_TRIANGLES) throw new Refusal("it has more than 2,000,000 triangles");
    }
  });
  if (corners === 0) throw new Refusal("it has no triangles");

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
  if (!xyz.every(Number.isFinite)) throw new Refusal("a face has a corner that is missing or is not a number");
  if (!xyz.every((each) => Math.abs(each) <= MAX_METRES))
    throw new Refusal("it reaches more than 100 km from the origin");
  return xyz;
}

export async function readLevel(file: File): Promise<Level> {
  if (!/\.(glb|obj)$/i.test(file.name)) throw new Refusal("it is not a .glb, an .obj or a .lua file");
  if (file.size > MAX_BYTES) throw new Refusal("it is larger than 200 MB");
  let xyz: Float32Array;
  try {
    xyz = trianglesOf(/\.obj$/i.test(file.name) ? parseObj(await file.text()) : await parseGlb(file));
  } catch (cause) {
    throw cause instanceof Refusal ? cause : new Error("it is damaged, so export it again", { cause });
  }
  let floor = 0;
  for (let i = 0; i < xyz.length / 9 && floor < LEAST_FLOOR; i++) floor += floorArea(xyz, i);
  if (floor < LEAST_FLOOR) throw new Refusal("it has no floor to stand on. It must be in metres, with Y up");
  return new Level(xyz);
}
