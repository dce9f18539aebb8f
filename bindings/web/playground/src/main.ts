import * as page from "./page.js";
import { Picture } from "./picture.js";
import { Playground } from "./playground.js";

const SWITCH_KEYS: Partial<Record<string, string>> = { F2: "debug", F3: "outside", F4: "tune" };

function listen(playground: Playground, canvas: HTMLElement, examples: HTMLSelectElement): void {
  const levelFile = page.element("level-file", HTMLInputElement);
  const actions: Record<string, () => unknown> = {
    autopilot: () => {
      playground.setAutopilot(!page.isOn("autopilot"));
    },
    compare: () => {
      page.turn("compare");
    },
    debug: () => {
      page.turn("debug");
    },
    outside: () => {
      page.turn("outside");
    },
    tune: () => {
      page.turn("tune");
    },
    restart: () => {
      playground.restart();
    },
    revert: () => {
      playground.replaceScript(playground.desk.entry.original);
    },
    download: () => {
      playground.desk.download();
    },
    share: () => playground.desk.share(),
    "open-level": () => {
      levelFile.click();
    },
    "built-in-level": () => {
      playground.useLevel();
    },
    explain: () => {
      page.element("counts", HTMLDialogElement).showModal();
    },
  };
  for (const [id, action] of Object.entries(actions)) page.button(id).onclick = action;
  for (const button of document.querySelectorAll<HTMLElement>("#switches button, #restart, #built-in-level")) {
    button.addEventListener("click", ({ detail }) => {
      if (detail > 0) playground.playerInput.giveBack(); // 0 is a press by the keyboard, which keeps its place
    });
  }

  canvas.addEventListener("keydown", ({ code, repeat }) => {
    if (SWITCH_KEYS[code] && !repeat) page.turn(SWITCH_KEYS[code]);
  });
  page.element("sliders", HTMLElement).addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      playground.desk.editor.undo();
    },
    true,
  );
  levelFile.onchange = () => {
    if (levelFile.files?.[0]) void playground.openFile(levelFile.files[0]);
    levelFile.value = "";
  };
  page.acceptDrops((file) => void playground.openFile(file));
  examples.onchange = () => {
    location.hash = examples.value;
    playground.playerInput.giveBack();
  };
  const earlier = page.element("earlier", HTMLSelectElement);
  earlier.onchange = () => {
    if (earlier.selectedIndex > 0) playground.replaceScript(earlier.value);
    earlier.selectedIndex = 0;
  };
  window.onhashchange = () => {
    playground.open(location.hash);
  };
}

function pictureOn(canvas: HTMLCanvasElement): Picture {
  try {
    return new Picture(canvas, page.element("overlay", HTMLCanvasElement));
  } catch (cause) {
    throw new Error("It draws with WebGL 2, which this browser does not have or has turned off.", { cause });
  }
}

try {
  const canvas = page.element("picture", HTMLCanvasElement);
  const examples = page.element("example", HTMLSelectElement);
  page.fillGallery(examples);
  page.turn("tune", matchMedia("(min-width: 821px)").matches);
  const playground = new Playground(canvas, pictureOn(canvas));
  listen(playground, canvas, examples);
  page.element("cover", HTMLElement).hidden = true;

  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    playground.frame((now - (last ?? now)) / 1000);
    last = now;
  });
} catch (error) {
  page.write("cover", `The playground cannot start. ${error instanceof Error ? error.message : String(error)}`);
  for (const control of document.querySelectorAll<HTMLButtonElement>("button, select")) control.disabled = true;
}
