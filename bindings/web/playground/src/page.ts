// The page's elements, and the text that is put in them. None of it is ever read as HTML.
import { GALLERY } from "./gallery.js";
import { type Entry, fragmentFor } from "./script_store.js";

const NOTICE_MILLISECONDS = 7000;

export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}`);
  return found;
}

export function button(id: string): HTMLButtonElement {
  return element(id, HTMLButtonElement);
}

export function write(id: string, text: string | number): void {
  const target = element(id, HTMLElement);
  if (target.textContent !== String(text)) target.textContent = String(text);
}

export function isOn(id: string): boolean {
  return button(id).ariaPressed === "true";
}

export function turn(id: string, on = !isOn(id)): void {
  button(id).ariaPressed = String(on);
}

let noticeTimer = 0;

export function announce(text: string): void {
  write("notice", text);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => {
    write("notice", "");
  }, NOTICE_MILLISECONDS);
}

export function fillGallery(select: HTMLSelectElement): void {
  for (const [label, examples] of Object.entries(GALLERY)) {
    const group = Object.assign(document.createElement("optgroup"), { label });
    group.append(...examples.map((example) => new Option(example.title, fragmentFor(example))));
    select.append(group);
  }
}

export function showEntry(select: HTMLSelectElement, { fragment, isShared, example }: Entry): void {
  if (![...select.options].some(({ value }) => value === fragment)) select.prepend(new Option("From a link", fragment));
  select.value = fragment;
  write("file-name", isShared ? "shared.lua" : `${example.id}.lua`);
}

let shownKeys = "";

/** Both are as `vt.params.help` is: "Tab: switch   F: fit". */
export function showKeys(walking: string, help: string): void {
  if (shownKeys === walking + help) return;
  shownKeys = walking + help;
  const itemsOf = (text: string, className: string): HTMLElement[] =>
    text
      .split(/ {2,}/)
      .filter(Boolean)
      .map((part) => {
        const item = Object.assign(document.createElement("li"), { className });
        const [, keys, meaning = part] = /^(.{1,40}?): (.*)$/.exec(part) ?? [];
        if (keys) item.append(Object.assign(document.createElement("kbd"), { textContent: keys }), " ");
        item.append(meaning);
        return item;
      });
  element("key-list", HTMLElement).replaceChildren(...itemsOf(walking, "walking"), ...itemsOf(help, ""));
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function acceptDrops(take: (file: File) => void): void {
  const listen = (type: "dragover" | "dragleave" | "drop"): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation(); // or the editor would take the file as text
      document.body.classList.toggle("dropping", type === "dragover");
      const file = event.dataTransfer.files[0];
      if (type === "drop" && file) take(file);
    };
    window.addEventListener(type, listener, true);
  };
  (["dragover", "dragleave", "drop"] as const).forEach(listen);
}
