// The page's elements, and the text that is put in them. None of it is ever read as HTML.
import { type Entry, fragmentFor } from "./entry.js";
import { GALLERY } from "./gallery.js";
import type { Version } from "./script_store.js";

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

/** `own` are the visitor's scripts, from links and files. */
export function showEntry(select: HTMLSelectElement, shown: Entry, own: Entry[]): void {
  for (const { fragment, fileName, original } of [...own, shown]) {
    if ([...select.options].some(({ value }) => value === fragment)) continue;
    const hint = fileName === "shared.lua" ? `From a link: ${original.replace(/^\W+/, "").slice(0, 24)}…` : fileName;
    select.prepend(new Option(hint, fragment));
  }
  select.value = shown.fragment;
  write("file-name", shown.fileName);
}

export function showVersions(versions: Version[]): void {
  const select = element("earlier", HTMLSelectElement);
  select.hidden = versions.length === 0;
  select.replaceChildren(
    new Option("Earlier", ""),
    ...versions.map(({ text, time }) => new Option(time.toLocaleString(), text)),
  );
}

let shownKeys = "";

/** It is written as `vt.params.help` is: "Tab: switch   F: fit". */
export function showKeys(help: string): void {
  if (shownKeys === help) return;
  shownKeys = help;
  const items = help
    .split(/ {2,}/)
    .filter(Boolean)
    .map((part) => {
      const item = document.createElement("li");
      const [, keys, meaning = part] = /^(.{1,40}?): (.*)$/.exec(part) ?? [];
      if (keys) item.append(Object.assign(document.createElement("kbd"), { textContent: keys }), " ");
      item.append(meaning);
      return item;
    });
  element("key-list", HTMLElement).replaceChildren(...items);
}

export async function share(link: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(link);
    announce("A link with your script is on the clipboard.");
  } catch {
    const field = Object.assign(element("link", HTMLInputElement), { value: link });
    element("sharing", HTMLDialogElement).showModal();
    field.select();
  }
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
