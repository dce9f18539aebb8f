// Runs each edit, goes back to the last good script when one fails, and says which is running.
import { VantageError } from "../../src/error.js";
import { guarded, hasFrozen } from "./freeze_guard.js";
import type { ScriptStore } from "./script_store.js";
import type { Session } from "./session.js";

const PROVING_SECONDS = 0.5; // a script that has run this long with no fault is good
const FROZE = "This text froze the page, so it waits for you to change it.";
const INIT = /^([ \t]*).*(?:function\s+(?:\w+[.:])?init\s*\(|\binit\s*=\s*function\b)(?:.*?\bend\b|[^]*?^\1end\b)/m;

export interface Report {
  /** What is wrong with the text in the editor. */
  fault?: VantageError;
  running: "this" | "last good" | "example" | "this, in part" | "nothing";
  needsRestart: boolean;
}

export class Runner {
  #wanted = "";
  #running: string | undefined;
  #fault: VantageError | undefined;
  #newFault: VantageError | undefined;
  #onTrialFor: number | undefined;
  #initThatRan: string | undefined;
  /** Those that have failed in this play, and so cannot stand in. */
  readonly #failed = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly store: ScriptStore,
    private readonly report: (report: Report) => void,
  ) {}

  /** Whether the editor's text waits because it is marked as running somewhere. */
  get isHeldBack(): boolean {
    return this.#running !== this.#wanted && this.#fault?.message === FROZE;
  }

  run(text: string): boolean {
    this.#wanted = text;
    this.#failed.delete(text);
    this.#fault = this.#load(text);
    if (this.#running === undefined) this.#standIn();
    this.#tell();
    return !this.#fault;
  }

  /** The world is busy when this is called, so `play` deals with it. */
  noteFault(fault: VantageError): void {
    this.#newFault ??= fault;
  }

  /** A new text, or a key, may reach code that has not run yet. */
  play(seconds: number, hasNewInput: boolean): void {
    const advance = (): void => {
      this.session.advance(seconds);
    };
    if (this.#running !== undefined && (hasNewInput || this.#onTrialFor !== undefined)) guarded(this.#running, advance);
    else advance();

    if (this.#newFault) this.#recover(this.#newFault);
    else if (this.#onTrialFor !== undefined && (this.#onTrialFor += seconds) >= PROVING_SECONDS) this.#approve();
  }

  #load(text: string): VantageError | undefined {
    const earlier = this.#newFault;
    this.#newFault = undefined;
    try {
      if (hasFrozen(text)) throw new VantageError(FROZE);
      guarded(text, () => {
        this.session.run(text);
      });
    } catch (error) {
      if (!(error instanceof VantageError)) throw error;
      this.#newFault = earlier;
      return error;
    }
    if (this.#running === undefined) this.#initThatRan = INIT.exec(text)?.[0];
    this.#running = text;
    this.#onTrialFor = 0;
    return undefined;
  }

  #approve(): void {
    const text = this.#running ?? "";
    this.#onTrialFor = undefined;
    this.store.good = [text, ...this.store.good.filter((each) => each !== text)];
  }

  /** A fault of a script that only stands in must not hide what is wrong with the editor's. */
  #recover(fault: VantageError): void {
    const text = this.#running ?? "";
    this.#newFault = this.#onTrialFor = undefined;
    if (text === this.#wanted) this.#fault ??= fault;
    this.#failed.add(text);
    this.store.good = this.store.good.filter((each) => each !== text);
    this.#standIn();
    this.#tell();
  }

  /** One whose `init` is not the one that ran may need what its own sets up. */
  #standIn(): void {
    const { original, example } = this.store.entry;
    for (const text of [...this.store.good, original, example.text]) {
      if (this.#failed.has(text) || (text === this.#wanted && this.#fault) || this.#load(text)) continue;
      if (INIT.exec(text)?.[0] !== this.#initThatRan) this.session.restartScript();
      this.#initThatRan = INIT.exec(text)?.[0];
      return;
    }
  }

  #tell(): void {
    const text = this.#running;
    let running: Report["running"] = text === this.store.entry.example.text ? "example" : "last good";
    if (text === undefined) running = "nothing";
    if (text === this.#wanted) running = this.#fault ? "this, in part" : "this";
    this.report({ fault: this.#fault, running, needsRestart: INIT.exec(text ?? "")?.[0] !== this.#initThatRan });
  }
}
