// Puts a view's pose and lens on a three.js camera.
import { MathUtils, Matrix4, type OrthographicCamera, type PerspectiveCamera, Vector3 } from "three";
import type { View } from "../classes.js";

export type ThreeCamera = PerspectiveCamera | OrthographicCamera;

const local = new Matrix4();
const parentInverse = new Matrix4();
const unusedScale = new Vector3();

function applyPose(view: View, camera: ThreeCamera): void {
  const { position, rotation } = view.transform;
  camera.position.fromArray(position);
  camera.quaternion.fromArray(rotation);
  if (camera.parent) {
    camera.parent.updateWorldMatrix(true, false);
    local.compose(camera.position, camera.quaternion, unusedScale.set(1, 1, 1));
    local.premultiply(parentInverse.copy(camera.parent.matrixWorld).invert());
    local.decompose(camera.position, camera.quaternion, unusedScale);
  }
  camera.updateMatrixWorld();
}

/** `controls.update` does this for its own view. Call it for each further view, as in a split screen. */
export function applyView(view: View, camera: ThreeCamera): void {
  const { width, height, orthoHeight, shiftX, shiftY } = view;
  applyPose(view, camera);
  camera.near = view.nearClip;
  camera.far = view.farClip;
  camera.zoom = 1;
  if ("isPerspectiveCamera" in camera) {
    camera.fov = MathUtils.radToDeg(view.fov);
    camera.aspect = width / height;
    if (view.focusDistance > 0) camera.focus = view.focusDistance;
  } else if (orthoHeight > 0) {
    camera.top = orthoHeight / 2;
    camera.bottom = -camera.top;
    camera.right = (camera.top * width) / height;
    camera.left = -camera.right;
  }
  if (shiftX !== 0 || shiftY !== 0)
    camera.setViewOffset(width, height, shiftX * width, -shiftY * height, width, height);
  else camera.clearViewOffset();

  // A camera of the other kind cannot work this picture out for itself.
  if ("isPerspectiveCamera" in camera === orthoHeight > 0) {
    camera.projectionMatrix.fromArray(view.matrices().projection);
    camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
  }
}
