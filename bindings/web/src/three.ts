export { VantageControls, type VantageControlsOptions } from "./three/controls.js";
export type { VantageControlsEvents } from "./three/events.js";
export type { ColliderOptions } from "./three/colliders.js";
export type { Padding } from "./three/moves.js";
export { applyView } from "./three/lens.js";
