// The tarball, in the tools that real projects are built with, and with no plugin or setting.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { examples, launch, serve, visit, write } from "./kit.js";

const [browser, site] = [await launch(), await serve(".")];
after(() => Promise.all([browser.close(), site.close()]));

const IMPORTS = `import { PerspectiveCamera } from "three";
import { VantageControls } from "vantage-camera/three";`;
const USE = `const camera = new PerspectiveCamera();
const controls = new VantageControls(camera);
controls.setLookAt(0, 0, 7, 0, 0, 0);
controls.update(0.1);
const said = "the eye is at " + camera.position.z;`;
const MAIN = `${IMPORTS}${USE} document.body.append(said);`;

const works = async (t, url) => (await visit(t, browser, url)).getByText("the eye is at 7").waitFor();
const node = (...words) =>
  execFileSync("node", words, {
    encoding: "utf8",
    env: { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" },
  });

for (const name of ["vite6", "vite7", "vite"]) {
  test(`${name} serves it and builds it`, async (t) => {
    const { build, createServer } = await import(name);
    const root = `on-${name}`;
    write(`${root}/index.html`, '<!doctype html><body><script type="module" src="main.js"></script>');
    write(`${root}/main.js`, MAIN);
    const options = { root, logLevel: "silent", cacheDir: ".cache" };
    const server = await (await createServer({ ...options, server: { host: "127.0.0.1", port: 0 } })).listen();
    t.after(() => server.close());
    await works(t, server.resolvedUrls.local[0]);
    await build({ ...options, base: "./" });
    await works(t, `${site.url}${root}/dist/`);
  });
}

test("esbuild bundles it in its default format", async (t) => {
  write("on-esbuild/index.html", '<!doctype html><body><script src="out.js"></script>');
  assert.deepEqual(
    buildSync({ stdin: { contents: MAIN, resolveDir: "." }, bundle: true, outfile: "on-esbuild/out.js" }).warnings,
    [],
  );
  await works(t, `${site.url}on-esbuild/`);
});

test("require takes it", () => {
  write(
    "required.cjs",
    `${IMPORTS.replace(/import (.*) from (.*);/g, "const $1 = require($2);")}${USE} console.log(said);`,
  );
  assert.equal(node("--no-warnings", "required.cjs"), "the eye is at 7\n");
});

test("next builds it, with either of its bundlers", async (t) => {
  write("on-next/next.config.js", 'export default { output: "export", basePath: "/on-next/out" };');
  write(
    "on-next/app/layout.js",
    "export default function Layout({ children }) { return <html><body>{children}</body></html>; }",
  );
  write(
    "on-next/app/page.js",
    `"use client";
import { useEffect, useState } from "react";
import "vantage-camera/react";
${IMPORTS}
export default function Page() {
  const [text, setText] = useState("");
  useEffect(() => { ${USE} setText(said); }, []);
  return <p>{text}</p>;
}`,
  );
  for (const bundler of ["--turbopack", "--webpack"]) {
    node("node_modules/next/dist/bin/next", "build", "on-next", bundler);
    await works(t, `${site.url}on-next/out/`);
  }
});

test("the guide's Babylon.js recipe follows from behind, keeps out of a wall and turns the right way", async (t) => {
  const contents = `${examples("js").find((each) => each.includes("@babylonjs"))} Object.assign(window, { world, camera, player });`;
  buildSync({ stdin: { contents, resolveDir: "." }, bundle: true, format: "esm", outfile: "on-babylon/out.js" });
  write(
    "on-babylon/index.html",
    '<!doctype html><canvas width="400" height="200"></canvas><script type="module" src="out.js"></script>',
  );
  const page = await visit(t, browser, `${site.url}on-babylon/`);
  await page.waitForFunction(
    "window.world?.time() > 0.5 && Math.abs(camera.position.z + 2.5) < 0.2 && camera.getForwardRay().direction.z > 0.3",
  );
  const rightward = await page.evaluate("camera.getForwardRay().direction.x");
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.waitForFunction("world.input.isDown('mouse_left')");
  await page.evaluate("world.input.pushMouse(200, 0)");
  await page.waitForFunction(`camera.getForwardRay().direction.x > ${rightward} + 0.2`);
});
