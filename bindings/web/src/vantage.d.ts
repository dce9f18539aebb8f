// The loader that emscripten writes.
import type { Loader } from "./runtime.js";

declare const load: Loader;
export default load;
