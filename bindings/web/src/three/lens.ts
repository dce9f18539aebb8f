// Puts a view's pose and lens on a three.js camera.
import { MathUtils, Matrix4, OrthographicCamera, PerspectiveCamera, Vector3 } from "three";
import type { View } from "../classes.js";

export type ThreeCamera = PerspectiveCamera | OrthographicCamera;
type ViewOffset = NonNullable<PerspectiveCamera["view"]>;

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

/** What a camera had of its own, before a view was put on it. */
interface Original {
  isFlat: boolean;
  /** From `setViewOffset`. */
  offset: ViewOffset | null;
  /** What was last written there, to tell it from the page's own. */
  written: string;
}

const originals = new WeakMap<ThreeCamera, Original>();

export function originalOf(camera: ThreeCamera): Original {
  const original = originals.get(camera) ?? { isFlat: "isOrthographicCamera" in camera, offset: null, written: "" };
  originals.set(camera, original);
  if (original.written !== describe(camera.view)) original.offset = camera.view?.enabled ? { ...camera.view } : null;
  original.written = describe(camera.view);
  return original;
}

export function isFlat(camera: ThreeCamera): camera is OrthographicCamera {
  return originalOf(camera).isFlat;
}

function describe(offset: ViewOffset | null): string {
  return offset?.enabled ? Object.values(offset).join() : "";
}

/** Raycasters and shaders go by these flags, so they must say which kind of picture it shows. */
export function showKind(camera: ThreeCamera, showsFlat = isFlat(camera)): void {
  originalOf(camera); // before its flags change
  const flags = camera as { isPerspectiveCamera?: boolean; isOrthographicCamera?: boolean };
  if ((flags.isOrthographicCamera ?? false) === showsFlat) return;
  if (showsFlat) delete flags.isPerspectiveCamera;
  else delete flags.isOrthographicCamera;
  flags[showsFlat ? "isOrthographicCamera" : "isPerspectiveCamera"] = true;
}

function applyPerspective(view: View, camera: PerspectiveCamera): void {
  const { width, height, shiftX, shiftY } = view;
  const original = originalOf(camera);
  const own = original.offset ?? { fullWidth: width, fullHeight: height, offsetX: 0, offsetY: 0, width, height };
  camera.fov = MathUtils.radToDeg(view.fov);
  camera.aspect = width / height;
  if (view.focusDistance > 0) camera.focus = view.focusDistance;
  if (original.offset || shiftX !== 0 || shiftY !== 0) {
    const [x, y] = [own.offsetX + shiftX * own.fullWidth, own.offsetY - shiftY * own.fullHeight];
    camera.view = { ...own, enabled: true, offsetX: x, offsetY: y };
  } else if (camera.view) {
    camera.view.enabled = false;
  }
  original.written = describe(camera.view);
  PerspectiveCamera.prototype.updateProjectionMatrix.call(camera);
}

function applyFlat(view: View, camera: OrthographicCamera): void {
  const { orthoHeight, shiftX, shiftY } = view;
  const orthoWidth = (orthoHeight * view.width) / view.height;
  camera.left = (shiftX - 0.5) * orthoWidth;
  camera.right = (shiftX + 0.5) * orthoWidth;
  camera.bottom = (shiftY - 0.5) * orthoHeight;
  camera.top = (shiftY + 0.5) * orthoHeight;
  const original = originalOf(camera);
  if (original.offset || camera.view) camera.view = original.offset && { ...original.offset };
  original.written = describe(camera.view);
  OrthographicCamera.prototype.updateProjectionMatrix.call(camera);
}

/** `controls.update` does this for its own view. Call it for each further view, as in a split screen. */
export function applyView(view: View, camera: ThreeCamera): void {
  const showsFlat = view.orthoHeight > 0;
  applyPose(view, camera);
  camera.near = view.nearClip;
  camera.far = view.farClip;
  camera.zoom = 1;
  // A camera of the other kind is lent what this kind of picture needs.
  if (!showsFlat && isFlat(camera)) Object.assign(camera, { filmOffset: 0 });
  showKind(camera, showsFlat);
  if (showsFlat) applyFlat(view, camera as OrthographicCamera);
  else applyPerspective(view, camera as PerspectiveCamera);
}
