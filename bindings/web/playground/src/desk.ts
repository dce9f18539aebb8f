// The script that is open: its editor, its stored edits, and its earlier versions.
import type { CompletionSource } from "@codemirror/autocomplete";
import { Editor } from "./editor.js";
import { type Entry, entryAt, fragmentFor } from "./entry.js";
import { exampleNamed } from "./gallery.js";
import * as page from "./page.js";
import { ScriptStore } from "./script_store.js";

const MAX_BYTES = 200e3;

export class Desk {
  readonly editor: Editor;
  store = new ScriptStore(entryAt(location.hash));

  constructor(
    private readonly onEdit: (text: string) => void,
    completions: CompletionSource,
  ) {
    this.editor = new Editor(page.element("editor", HTMLElement), this.#keep, completions);
    window.addEventListener("storage", ({ key }) => {
      if (key === this.store.key) this.#followOtherTab();
      else if (key?.startsWith("vantage-earlier")) page.showVersions(this.store.versions());
    });
    this.open(location.hash);
  }

  get entry(): Entry {
    return this.store.entry;
  }

  open(fragment: string): void {
    this.store = new ScriptStore(entryAt(fragment));
    this.editor.open(this.entry.fragment, this.store.read());
    page.showEntry(page.element("example", HTMLSelectElement), this.entry, ScriptStore.editedEntries());
    page.showVersions(this.store.versions());
    page.button("revert").disabled = this.editor.text === this.entry.original;
  }

  /** A file opens beside the examples, and replaces nothing. */
  async openFile(file: File): Promise<void> {
    if (file.size > MAX_BYTES) throw new Error("it is larger than 200 KB");
    const example = exampleNamed(/^\w+/.exec(file.name)?.[0] ?? null) ?? this.entry.example;
    const text = await file.text();
    const fragment = fragmentFor(example, text, file.name);
    if (fragment === this.entry.fragment) this.replace(this.entry.original);
    else location.hash = fragment;
  }

  /** What was there goes under "Earlier". */
  replace(text: string): void {
    if (text === this.editor.text) return;
    this.store.putAside(this.editor.text);
    if (this.editor.text !== this.entry.original) page.announce('The text that was here is kept under "Earlier".');
    this.editor.replace(text);
    page.showVersions(this.store.versions());
  }

  download(): void {
    page.download(this.entry.fileName, this.editor.text);
  }

  share(): Promise<void> {
    return page.share(new URL(fragmentFor(this.entry.example, this.editor.text), location.href).href);
  }

  #followOtherTab(): void {
    this.editor.follow(this.store.read());
  }

  readonly #keep = (text: string, isOwn: boolean): void => {
    if (isOwn && !this.store.write(text))
      page.announce("This browser will not store your edits. Download them before you leave.");
    page.button("revert").disabled = text === this.entry.original;
    page.showVersions(this.store.versions());
    this.onEdit(text);
  };
}
