import { BufferAttribute, BufferGeometry, Color, DoubleSide, type Material, Mesh, MeshLambertMaterial } from "three";
import type { Triangles } from "./game.js";

/** Tiles of a metre, so that the eye's motion shows on plain walls. */
export function tiledMaterial(): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ vertexColors: true, flatShading: true, side: DoubleSide });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `varying vec3 place;\n${shader.vertexShader}`.replace(
      "void main() {",
      "$& place = position;",
    );
    shader.fragmentShader = `varying vec3 place;\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      `$&
      vec3 cell = floor(place + 0.013);
      float sharpness = clamp(1.0 - 2.0 * length(fwidth(place)), 0.0, 1.0);
      diffuseColor.rgb *= 1.0 + 0.1 * sharpness * (mod(cell.x + cell.y + cell.z, 2.0) - 0.5);`,
    );
  };
  return material;
}

export function meshOf<Made extends Material>({ xyz, colours }: Triangles, material: Made): Mesh<BufferGeometry, Made> {
  const rgb = new Float32Array(xyz.length);
  const colour = new Color();
  for (const [i, hex] of colours.entries()) {
    for (let corner = 0; corner < 3; corner++) colour.setHex(hex).toArray(rgb, 9 * i + 3 * corner);
  }
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new BufferAttribute(xyz, 3));
  geometry.setAttribute("color", new BufferAttribute(rgb, 3));
  const mesh = new Mesh(geometry, material);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}
