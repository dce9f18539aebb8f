// Runs each edit, and goes back to the last good script when one fails.
import { VantageError } from "../../src/error.js";
import type { Session } from "./session.js";
import { trial } from "./script_store.js";

const PROVING_SECONDS = 0.5; // a script that has run this long with no fault is good

export class Runner {
  #good: string;
  #onTrial: { text: string; seconds: number } | undefined;
  #fault: VantageError | undefined;

  /** `good` stands in if the first text does not run. */
  constructor(
    private readonly session: Session,
    private readonly report: (fault?: VantageError) => void,
    text: string,
    good: string,
  ) {
    this.#good = good;
    if (!this.run(text)) session.run(good);
  }

  run(text: string): boolean {
    this.#fault = undefined;
    try {
      if (text === trial.failed) throw new VantageError("This text froze the page, so it waits for you to change it.");
      trial.begin(text);
      this.session.run(text);
    } catch (error) {
      trial.end();
      if (!(error instanceof VantageError)) throw error;
      this.report(error);
      return false;
    }
    this.#onTrial = { text, seconds: 0 };
    this.report();
    return true;
  }

  /** The world is busy when this is called, so `afterFrame` deals with it. */
  noteFault(fault: VantageError): void {
    this.#fault ??= fault;
  }

  afterFrame(seconds: number): void {
    if (this.#fault) {
      this.report(this.#fault);
      if (this.#onTrial && this.#onTrial.text !== this.#good) this.#goBack();
      this.#fault = undefined;
      this.#endTrial();
    } else if (this.#onTrial && (this.#onTrial.seconds += seconds) >= PROVING_SECONDS) {
      this.#good = this.#onTrial.text;
      this.#endTrial();
    }
  }

  #goBack(): void {
    try {
      this.session.run(this.#good);
    } catch (error) {
      if (!(error instanceof VantageError)) throw error; // the faulty script stays, with that callback off
    }
  }

  #endTrial(): void {
    this.#onTrial = undefined;
    trial.end();
  }
}
