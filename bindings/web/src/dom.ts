export { DomInput, type DomInputOptions, type Gesture } from "./dom/dom_input.js";
