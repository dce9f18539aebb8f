import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { chromium, firefox } from "playwright-core";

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

/** The options of a test that drives what only Chromium lets a test drive: touches, permissions and its own flags. */
export const CHROMIUM_ONLY = { skip: !!process.env.IN_FIREFOX };
/** A name for this machine that browsers do not take for a secure one. */
export const PLAIN_HOST = "plain.test";

const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** CHROMIUM or FIREFOX may name a browser of your own. Firefox has WebGL only with a display. */
export function launch(flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]) {
  if (process.env.IN_FIREFOX) {
    const firefoxUserPrefs = {
      "network.dns.localDomains": PLAIN_HOST,
      "network.proxy.type": 0,
      "services.settings.server": "data:,#remote-settings-dummy/v1",
      "messaging-system.rsexperimentloader.enabled": false,

      "webgl.force-enabled": true,
      "ui.prefersReducedMotion": 1,
    };
    const executablePath = process.env.FIREFOX ?? onPath("firefox-esr");
    return firefox.launch({ channel: "moz-firefox", executablePath, headless: false, firefoxUserPrefs });
  }
  const quiet = [
    "--disable-background-networking",
    "--disable-quic",
    "--no-first-run",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`,
  ];
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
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

export const frames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** The guide's examples in one language, in order. */
export function examples(language) {
  const guide = readFileSync("node_modules/vantage-camera/README.md", "utf8");
  return [...guide.matchAll(new RegExp("```" + language + "\n(.*?)```", "gs"))].map((match) => match[1]);
}
