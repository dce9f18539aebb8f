// Keeps an entry's edits in the browser. Whatever replaces an edit puts it aside first, so that none is lost.
import { type Entry, entryAt } from "./entry.js";
import * as storage from "./storage.js";

const EDITS = "vantage";

export interface Version {
  text: string;
  time: Date;
}

export class ScriptStore {
  readonly key: string;
  readonly #tag: string;
  /** What the storage held when this tab last read or wrote it. */
  #seen = "";

  constructor(readonly entry: Entry) {
    this.key = EDITS + entry.fragment;
    this.#tag = storage.digest(entry.fragment);
  }

  /** Shared scripts and opened files that have an edit, or an earlier version. */
  static editedEntries(): Entry[] {
    const entries = storage.keysFrom(`${EDITS}#`).map((key) => entryAt(key.slice(EDITS.length)));
    return entries.filter((entry) => entry.isShared);
  }

  read(): string {
    return (this.#seen = storage.read(this.key) ?? this.entry.original);
  }

  /** False if it will last only until the page closes. */
  write(text: string): boolean {
    const stored = storage.read(this.key) ?? this.entry.original;
    if (stored !== this.#seen && stored !== text) this.putAside(stored); // another tab's, of which no word has come
    this.#seen = text;
    const isNeeded = text !== this.entry.original || (this.entry.isShared && this.versions().length > 0);
    return storage.write(this.key, isNeeded ? text : null);
  }

  putAside(text: string): void {
    if (text === this.entry.original || this.versions().some((each) => each.text === text)) return;
    storage.write(`vantage-earlier ${this.#tag} ${String(Date.now())} ${storage.digest(text)}`, text);
  }

  /** The newest is first. */
  versions(): Version[] {
    const keys = storage.keysFrom(`vantage-earlier ${this.#tag} `).reverse();
    return keys.map((key) => ({ text: storage.read(key) ?? "", time: new Date(Number(key.split(" ")[2])) }));
  }

  /** The texts that have run well, the newest first. */
  get good(): string[] {
    return storage.keysFrom(`vantage-good ${this.#tag} `).map((key) => storage.read(key) ?? "");
  }

  set good(texts: string[]) {
    for (const place of [0, 1, 2]) storage.write(`vantage-good ${this.#tag} ${String(place)}`, texts[place] ?? null);
  }
}
