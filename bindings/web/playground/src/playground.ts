// Joins the editor, the play and the picture.
import type { VantageError } from "../../src/error.js";
import { complete } from "./completion.js";
import { Editor } from "./editor.js";
import { PlayerInput } from "./player_input.js";
import { Level, readLevel } from "./level.js";
import * as page from "./page.js";
import type { Picture } from "./picture.js";
import { Runner } from "./runner.js";
import { isFlat } from "./scenery.js";
import { SCRIPT_NAME, Session } from "./session.js";
import { type Entry, entryAt, fragmentFor, keep, textOf } from "./script_store.js";
import { Tuner } from "./tuner.js";

const TYPING_MILLISECONDS = 120;
const LONGEST_FRAME = 0.25;

export class Playground {
  readonly #editor: Editor;
  readonly #playerInput: PlayerInput;
  readonly #tuner = new Tuner({
    current: () => this.#editor.text,
    change: (text) => {
      // A value that the script refuses is left out of the text, so that the drag can go on.
      if (!this.#play.runner.run(text)) return;
      this.#editor.tune(text);
      clearTimeout(this.#typing);
    },
    finish: () => {
      this.#editor.endTuning();
    },
  });
  #entry: Entry = entryAt(location.hash);
  #level = new Level();
  #play: { session: Session; runner: Runner };
  #typing = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly picture: Picture,
  ) {
    this.#editor = new Editor(page.element("editor", HTMLElement), this.#onEdit, (context) =>
      complete(this.#play.session.film, context),
    );
    this.#playerInput = new PlayerInput(
      canvas,
      () => this.#play.session.films.map(({ world }) => world.input),
      () => {
        this.setAutopilot(false);
      },
    );
    this.#showEntry();
    this.#play = this.#begin();
  }

  open(fragment: string): void {
    this.#entry = entryAt(fragment);
    this.#showEntry();
    this.restart();
  }

  restart(): void {
    this.#play.session.dispose();
    this.#play = this.#begin();
  }

  setAutopilot(isOn: boolean): void {
    page.turn("autopilot", isOn);
    this.#play.session.autopilot = isOn;
  }

  revert(): void {
    this.#editor.replace(this.#entry.original);
  }

  undo(): void {
    this.#editor.undo();
  }

  download(): void {
    page.download(page.element("file-name", HTMLElement).textContent, this.#editor.text);
  }

  async share(): Promise<void> {
    const link = new URL(fragmentFor(this.#entry.example, this.#editor.text), location.href);
    try {
      await navigator.clipboard.writeText(link.href);
      page.announce("A link with your script is on the clipboard.");
    } catch {
      location.hash = link.hash;
      page.announce("The address bar now holds a link with your script.");
    }
  }

  /** With no file, it goes back to the built-in level. */
  async useLevel(file?: File): Promise<void> {
    let level: Level;
    try {
      level = file ? await readLevel(file) : new Level();
    } catch (error) {
      page.announce(
        `${file?.name ?? "The level"} cannot be played in: ${error instanceof Error ? error.message : String(error)}.`,
      );
      return;
    }
    const old = this.#level;
    this.#level = level;
    this.restart();
    old.dispose();
    page.button("built-in-level").hidden = !file;
    page.announce(file ? `Playing in ${file.name}.` : "");
  }

  frame(seconds: number): void {
    const { session, runner } = this.#play;
    const shown = page.isOn("compare") ? session.films : [session.film];
    const { clientWidth, clientHeight } = this.canvas;
    for (const film of session.films)
      film.layOut(Math.max(Math.ceil(clientWidth / shown.length), 8), Math.max(clientHeight, 8));
    this.#playerInput.poll();
    session.advance(Math.min(seconds, LONGEST_FRAME));
    runner.afterFrame(seconds);
    this.picture.draw(shown, { debug: page.isOn("debug"), outside: page.isOn("outside") });
    this.#showState(session);

    page.element("tuning", HTMLElement).hidden = !page.isOn("tune");
    if (page.isOn("tune")) this.#tuner.update(session.film, performance.now());
    else session.film.world.view.explaining = false;
  }

  #showEntry(): void {
    const text = textOf(this.#entry);
    this.#editor.open(text);
    page.turn("autopilot", !this.#entry.example.isByHand && !matchMedia("(prefers-reduced-motion: reduce)").matches);
    this.#playerInput.showButtons(this.#entry.example.buttons);
    page.showEntry(page.element("example", HTMLSelectElement), this.#entry);
    page.button("revert").disabled = text === this.#entry.original;
  }

  #begin(): { session: Session; runner: Runner } {
    clearTimeout(this.#typing);
    const faults: VantageError[] = [];
    let onFault = (fault: VantageError): unknown => faults.push(fault);
    const session = new Session(this.#level, this.canvas, { onFault: (fault) => onFault(fault), onLog: this.#showLog });
    const runner = new Runner(session, this.#showFault, this.#editor.text, this.#entry.example.text);
    onFault = runner.noteFault.bind(runner);
    faults.forEach(onFault);

    this.picture.scenery.solid.add(this.#level.mesh);
    session.autopilot = page.isOn("autopilot");
    if (this.#entry.example.startsInCar) session.tap("c");
    return { session, runner };
  }

  readonly #onEdit = (text: string): void => {
    if (!keep(this.#entry, text))
      page.announce("This browser will not store your edits. Download them before you leave.");
    page.button("revert").disabled = text === this.#entry.original;
    clearTimeout(this.#typing);
    this.#typing = window.setTimeout(() => this.#play.runner.run(text), TYPING_MILLISECONDS);
  };

  readonly #showFault = (fault?: VantageError): void => {
    const line = fault?.file === SCRIPT_NAME ? fault.line : undefined;
    const message = fault?.message.split("\n")[0]?.replace(/^script\.lua:(\d+:)? /, "") ?? "";
    this.#editor.mark(line, message);
    page.write(
      "status",
      fault ? `${line ? `Line ${String(line)}: ` : ""}${message}` : "Running. Change a number to see it at once.",
    );
    page.element("status", HTMLElement).classList.toggle("bad", fault !== undefined);
  };

  readonly #showLog = (text: string): void => {
    if (!page.element("status", HTMLElement).classList.contains("bad")) page.write("status", text.slice(0, 1000));
  };

  #showState({ film, twin }: Session): void {
    const { walk, driving, help: given } = film.world.params;
    const help = typeof given === "string" ? given.slice(0, 500) : "";
    let walking = driving
      ? `${help.includes("drive") ? "" : "W A S D: drive"}   C: get out`
      : "W A S D: walk   Space: jump   Shift: run   C: drive   X: die";
    if (isFlat(film.world)) walking = help.includes("jump") ? "" : "A, D: run   Space: jump";
    page.showKeys(walk === false ? "" : walking, help);
    this.#playerInput.sticksAsKeys = walk === false;

    page.element("twin-score", HTMLElement).hidden = !page.isOn("compare");
    for (const [prefix, { score }] of [
      ["", film],
      ["twin-", twin],
    ] as const) {
      page.write(`${prefix}pops`, score.pops);
      page.write(`${prefix}lunges`, score.lunges);
      page.write(`${prefix}needless`, score.needless.toFixed(0));
      page.write(`${prefix}cuts`, score.cuts);
    }
  }
}
