// Counts pops, lunges, needless closeness and cuts, as `vantage run` does.
import { type Camera as Eye, Vector3 } from "three";
import type { Camera } from "../../src/classes.js";
import type { World } from "../../src/world.js";

const POP_METRES = 0.2; // in a frame at 60 fps or more
const LUNGE_SPEED = 4.8; // m/s of change, in the same
const LUNGE_SECONDS = 0.1; // within which two count as one
const NEEDLESS_METRES = 1;
const HEAD_HEIGHT = 1.7;
const SETTLING_FRAMES = 3;
const ZOOM_SECONDS = 0.5; // for which the eye may still be following the player's own zoom

/** A point that is watched from frame to frame. */
class Track {
  /** How far it moved in the last frame, and by how much its velocity changed. */
  step = 0;
  change = 0;
  #place = new Vector3();
  #velocity = new Vector3();

  moveTo(place: Vector3, dt: number): void {
    const velocity = dt > 0 ? place.clone().sub(this.#place).divideScalar(dt) : this.#velocity;
    this.step = place.distanceTo(this.#place);
    this.change = velocity.distanceTo(this.#velocity);
    this.#place = place;
    this.#velocity = velocity;
  }
}

/** Whether the eye is well inside the room that there is straight behind the head. */
function isNeedlesslyClose(world: World, camera: Camera, eye: Eye, head: Vector3): boolean {
  const { boomLength, fullBoomLength, collideRadius } = camera;
  if (boomLength >= fullBoomLength - NEEDLESS_METRES) return false;
  const end = eye.getWorldDirection(new Vector3()).multiplyScalar(-fullBoomLength).add(head);
  const hit = world.sweep(head, end, collideRadius);
  return !hit || boomLength < hit.distance - NEEDLESS_METRES;
}

export class Score {
  pops = 0;
  lunges = 0;
  cuts = 0;
  #frames = 0;
  #needlessFrames = 0;
  #steadyFrames = 0; // in a row, with no cut, switch or blend
  #sinceLunge = Infinity;
  readonly #head = new Track();
  readonly #seenHead = new Track(); // in the eye's own frame
  #shown: unknown;
  #wantedDistance: unknown;
  #sinceZoom = Infinity;
  #wasTravelling = false;
  #wasPopping = false;

  /** The percent of frames in which the eye was over 1 m closer than it had to be. */
  get needless(): number {
    return (100 * this.#needlessFrames) / Math.max(this.#frames, 1);
  }

  watch(world: World, eye: Eye, dt: number): void {
    const { view } = world;
    const { camera, control } = view;
    const head = new Vector3(0, HEAD_HEIGHT, 0).add(new Vector3(...(control?.position ?? [0, 0, 0])));
    this.#head.moveTo(head, dt);
    this.#seenHead.moveTo(head.clone().applyMatrix4(eye.matrixWorldInverse), dt);

    const own = camera?.is("Camera") ? camera : undefined;
    const isTravelling = view.blending || own?.settling === true;
    const { distance, idealDistance } = (own ?? {}) as Record<string, unknown>;
    const hasZoomed = camera === this.#shown && (distance ?? idealDistance) !== this.#wantedDistance;
    this.#sinceZoom = hasZoomed ? 0 : this.#sinceZoom + dt;
    this.#wantedDistance = distance ?? idealDistance;
    const isSteady =
      this.#sinceZoom > ZOOM_SECONDS && !view.cut && camera === this.#shown && !isTravelling && !this.#wasTravelling;
    this.#steadyFrames = isSteady ? this.#steadyFrames + 1 : 0;
    this.#shown = camera;
    this.#wasTravelling = isTravelling;
    if (++this.#frames <= SETTLING_FRAMES) return;

    const hasBoom = own?.collide === true && own.boomLength > 0 && !view.firstPerson;
    if (view.cut) this.cuts++;
    if (hasBoom && !isTravelling && isNeedlesslyClose(world, own, eye, head)) this.#needlessFrames++;
    this.#judgeMotion(hasBoom, dt);
  }

  /** A pop is the head leaping in the eye's frame. A lunge is a sudden change of its velocity that is not its own. */
  #judgeMotion(hasBoom: boolean, dt: number): void {
    const frames = Math.max(60 * dt, 1);
    const isPopping = hasBoom && this.#steadyFrames > 0 && this.#seenHead.step > POP_METRES * frames;
    if (isPopping && !this.#wasPopping) this.pops++;
    this.#wasPopping = isPopping;

    const change = this.#seenHead.change - this.#head.change;
    const isLunging = hasBoom && this.#steadyFrames > 1 && change > LUNGE_SPEED * frames;
    if (isLunging && this.#sinceLunge > LUNGE_SECONDS) this.lunges++;
    this.#sinceLunge = isLunging ? 0 : this.#sinceLunge + dt;
  }
}
