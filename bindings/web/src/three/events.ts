import type { Gesture } from "../dom/dom_input.js";

export interface VantageControlsEvents extends Record<Gesture, object> {
  /** The picture has changed in this update. */
  change: object;
  /** It has begun to change, or the player has begun to move it. */
  wake: object;
  /** It has stopped. */
  rest: object;
  /** Input, or a call of yours, is waiting for an update. A page that draws on demand should draw. */
  invalidate: object;
  /** A personality called `vt.notify`. */
  notification: { name: string; value: unknown };
}
