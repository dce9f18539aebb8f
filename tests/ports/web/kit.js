import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { chromium } from "playwright-core";

export function close(got, want, tolerance = 1e-3) {
  const wanted = [want].flat();
  const numbers = [got.toArray?.() ?? got].flat();
  const fits = numbers.length === wanted.length && numbers.every((each, i) => Math.abs(each - wanted[i]) <= tolerance);
  assert(fits, `got ${numbers}, want ${wanted} within ${tolerance}`);
}

export function run(stepped, seconds) {
  for (let i = 0; i < Math.round(seconds * 60); i++) (stepped.step ?? stepped.update).call(stepped, 1 / 60);
}

export function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** CHROMIUM may name a browser of your own. */
export function launch(flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const quiet = [
    "--disable-background-networking",
    "--disable-quic",
    "--no-first-run",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: [...quiet, ...flags],
  });
}

/** Serves a folder on a free port of this machine. */
export async function serve(folder) {
  const server = spawn("python3", ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder, "0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [line] = await once(server.stdout, "data");
  return { url: `http://127.0.0.1:${/port (\d+)/.exec(line)[1]}/`, close: () => server.kill() };
}

/** A page that fails its test on an uncaught error, or on a request to another origin. */
export async function visit(test, browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 900, height: 420 }, ...options });
  const page = await context.newPage();
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on(
    "request",
    (request) => new URL(request.url()).origin !== new URL(url).origin && troubles.push(request.url()),
  );
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && troubles.push(message.text()));
  page.setDefaultTimeout(30000);
  test.after(async () => {
    await context.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(url);
  return page;
}
