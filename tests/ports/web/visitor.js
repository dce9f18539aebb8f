// The playground, as a visitor uses it. Scripts say what they see with `print`, which the page shows.
import assert from "node:assert/strict";
import { after } from "node:test";
import { frames, launch, serve, visit } from "./kit.js";

export const [browser, site] = [await launch(), await serve(`${process.env.ROOT}/build/dist/web/playground`)];
after(() => Promise.all([browser.close(), site.close()]));

export const STILL = { reducedMotion: "reduce" }; // so the autopilot starts off
export const PHONE = { ...STILL, viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

export const reporter = (distance = 4, more = "") => `local vt = require "vantage"
local camera = vt.CursorCamera { name = "c", target = vt.target "player", distance = ${distance}, foresight = 0.45, slide = 0.6 }
return { init = function() vt.camera(camera) end, update = function() ${more}
  local at = vt.target("player").position
  print(("[%f, %f, %f, %f, %f, %d]"):format(at.x, at.y, at.z, camera.distance, vt.time(), vt.input.is_down "tab" and 1 or 0))
end }`;

export async function open(t, script, options = STILL, url = site.url) {
  const page = await visit(t, browser, url + (script ? `#${new URLSearchParams({ script })}` : ""), options);
  await page.locator("#cover").waitFor({ state: "hidden" });
  return page;
}

export const shows = (page, id, text) => page.locator(id, { hasText: text }).waitFor();

export async function reported(page, fits = () => true) {
  let text;
  for (const deadline = Date.now() + 60000; Date.now() < deadline; await frames(page)) {
    text = (await page.textContent("#log")).split("\n").at(-1);
    const [x, y, z, distance, time, tab] = text.startsWith("[") ? JSON.parse(text) : [];
    const state = { x, y, z, distance, time, tab };
    if (time !== undefined && fits(state)) return state;
  }
  assert.fail(`waited for ${fits}, and the page says ${text}`);
}

export async function retype(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.locator(".cm-content").evaluate((editor, text) => {
    editor.dispatchEvent(
      Object.assign(new Event("paste", { bubbles: true }), { clipboardData: { getData: () => text } }),
    );
  }, text);
}

export async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await shows(page, "#notice", name);
}

export const editorText = (page) => page.locator(".cm-content").innerText();
