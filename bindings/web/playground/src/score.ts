// Counts pops and cuts, as `vantage run` does.
import { type Camera, Vector3 } from "three";
import type { View } from "../../src/classes.js";

const POP_METRES = 0.2; // in a frame at 60 fps or more
const HEAD_HEIGHT = 1.7;
const SETTLING_FRAMES = 3;

export class Score {
  pops = 0;
  cuts = 0;
  #frames = 0;
  #head = new Vector3();
  #shown: unknown;
  #wasTravelling = false;
  #wasPopping = false;

  /** A pop is the head leaping in the eye's own frame, as it does when a boom snaps in. */
  watch(view: View, eye: Camera, dt: number): void {
    const { camera, control } = view;
    const head = new Vector3(0, HEAD_HEIGHT, 0).add(new Vector3(...(control?.position ?? [0, 0, 0])));
    head.applyMatrix4(eye.matrixWorldInverse);
    const own = camera?.is("Camera") ? camera : undefined;
    const isTravelling = view.blending || own?.settling === true;
    const isSteady = !view.cut && camera === this.#shown && !isTravelling && !this.#wasTravelling;
    const hasBoom = own?.collide === true && own.boomLength > 0 && !view.firstPerson;
    const isPopping = hasBoom && isSteady && head.distanceTo(this.#head) > POP_METRES * Math.max(60 * dt, 1);

    if (++this.#frames > SETTLING_FRAMES) {
      if (isPopping && !this.#wasPopping) this.pops++;
      if (view.cut) this.cuts++;
    }
    this.#head = head;
    this.#shown = camera;
    this.#wasTravelling = isTravelling;
    this.#wasPopping = isPopping;
  }
}
