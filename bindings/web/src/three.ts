import { start } from "./start.js";

export { VantageControls, type VantageControlsEvents, type VantageControlsOptions } from "./three/controls.js";
export type { ColliderOptions } from "./three/colliders.js";
export { applyView } from "./three/lens.js";

await start(); // so that `new VantageControls` need not wait
