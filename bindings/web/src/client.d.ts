// With the Vite plugin, add `/// <reference types="vantage-camera/client" />` to one of your files.
declare module "*.lua" {
  const personality: import("./script.js").Personality;
  export default personality;
}
