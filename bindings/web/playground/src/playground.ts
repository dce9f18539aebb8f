// Joins the script, the play and the picture.
import { complete } from "./completion.js";
import { Desk } from "./desk.js";
import { hasFrozen, markOf } from "./freeze_guard.js";
import { legendOf } from "./legend.js";
import { Level } from "./level.js";
import { readLevel } from "./level_files.js";
import { Log, showReport } from "./messages.js";
import * as page from "./page.js";
import type { Picture } from "./picture.js";
import { PlayerInput } from "./player_input.js";
import { Runner } from "./runner.js";
import { historyOnShow } from "./scenery.js";
import { Session } from "./session.js";
import { TouchControls } from "./touch_controls.js";
import { Tuner } from "./tuner.js";

const TYPING_MILLISECONDS = 120;
const LONGEST_FRAME = 0.25;
const IS_TOUCHED = matchMedia("(pointer: coarse)");

export class Playground {
  readonly desk: Desk;
  readonly playerInput: PlayerInput;
  readonly #touch: TouchControls;
  readonly #log = new Log();
  readonly #tuner = new Tuner({
    current: () => this.desk.editor.text,
    change: (text) => {
      // A value that the script refuses is left out of the text, so that the drag can go on.
      if (!this.#run(text)) return;
      this.desk.editor.tune(text);
      clearTimeout(this.#typing);
    },
    finish: () => {
      this.desk.editor.endTuning();
    },
  });
  #level = new Level();
  #play: { session: Session; runner: Runner };
  #typing = 0;
  #hasNewInput = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly picture: Picture,
  ) {
    this.desk = new Desk(this.#onEdit, (context) => complete(this.#play.session.film, context));
    this.playerInput = new PlayerInput(canvas, this.#takeOver);
    this.#touch = new TouchControls(() => this.#play.session.films.map(({ world }) => world.input), this.#takeOver);
    this.#chooseAutopilot();
    this.#play = this.#begin();
    // A mark that goes away was another tab's, which was only busy.
    window.addEventListener("storage", ({ key }) => {
      const { text } = this.desk.editor;
      if (this.#play.runner.isHeldBack && key === markOf(text) && !hasFrozen(text)) this.restart();
    });
  }

  open(fragment: string): void {
    this.desk.open(fragment);
    this.#chooseAutopilot();
    this.restart();
  }

  restart(): void {
    this.#play.session.dispose();
    this.#play = this.#begin();
  }

  /** Another text may need what its own `init` sets up. */
  replaceScript(text: string): void {
    this.desk.replace(text);
    this.restart();
  }

  setAutopilot(isOn: boolean): void {
    page.turn("autopilot", isOn);
    this.#play.session.autopilot = isOn;
  }

  async openFile(file: File): Promise<void> {
    const isScript = /\.lua$/i.test(file.name);
    try {
      if (isScript) await this.desk.openFile(file);
      else this.useLevel(await readLevel(file));
      page.announce(`${isScript ? "Opened" : "Playing in"} ${file.name}.`);
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      page.announce(`${file.name} cannot be ${isScript ? "opened" : "played in"}: ${reason}.`);
    }
  }

  useLevel(level = new Level()): void {
    const old = this.#level;
    this.#level = level;
    this.restart();
    old.dispose();
    page.button("built-in-level").hidden = level.isBuiltIn;
  }

  frame(seconds: number): void {
    const { session, runner } = this.#play;
    const { world } = session.film;
    const legend = legendOf(world, this.desk.entry.example);
    const shown = this.#compares(session) ? session.films : [session.film];
    const { clientWidth, clientHeight } = this.canvas;
    for (const film of session.films)
      film.layOut(Math.max(Math.ceil(clientWidth / shown.length), 8), Math.max(clientHeight, 8));
    this.#touch.update(legend, session.film.views.length > 1);
    if (Math.hypot(world.input.axis("left_x", 1), world.input.axis("left_y", 1)) > 0.5) this.#takeOver();
    runner.play(Math.min(seconds, LONGEST_FRAME), this.#hasNewInput);
    this.#hasNewInput = false;

    this.picture.draw(shown, { debug: page.isOn("debug"), outside: page.isOn("outside") });
    page.showKeys(IS_TOUCHED.matches ? legend.touch : legend.keys);
    page.write("banner", historyOnShow(world) ? "Replay" : world.params.dead ? "You died. Back in a moment." : "");
    this.#showScores(session, shown.length > 1);
    this.#log.show();
    page.element("tuning", HTMLElement).hidden = !page.isOn("tune");
    if (page.isOn("tune")) this.#tuner.update(session.film, performance.now());
    else world.view.explaining = false;
  }

  #chooseAutopilot(): void {
    page.turn(
      "autopilot",
      !this.desk.entry.example.isByHand && !matchMedia("(prefers-reduced-motion: reduce)").matches,
    );
  }

  #begin(): { session: Session; runner: Runner } {
    const { editor, store, entry } = this.desk;
    const session = new Session(this.#level, this.canvas, {
      onFault: (fault) => {
        runner.noteFault(fault);
      },
      onLog: this.#log.add,
    });
    const runner = new Runner(session, store, (report) => {
      editor.mark(...showReport(report));
    });
    this.#play = { session, runner };
    this.#run(editor.text);
    this.picture.scenery.setLevel(this.#level.mesh);
    page.write("level-note", this.#level.isBuiltIn ? "" : (entry.example.levelNote ?? ""));
    session.autopilot = page.isOn("autopilot");
    if (entry.example.startsInCar) session.tap("c");
    return this.#play;
  }

  #run(text: string): boolean {
    clearTimeout(this.#typing);
    this.#log.clear();
    return this.#play.runner.run(text);
  }

  readonly #onEdit = (text: string): void => {
    clearTimeout(this.#typing);
    this.#typing = window.setTimeout(() => this.#run(text), TYPING_MILLISECONDS);
  };

  readonly #takeOver = (): void => {
    this.#hasNewInput = true;
    this.setAutopilot(false);
  };

  /** Two pictures that cannot differ would only mislead. */
  #compares(session: Session): boolean {
    const button = page.button("compare");
    button.disabled = !session.canDiffer;
    button.title = button.disabled
      ? "No camera in this script has foresight or slide, so there is nothing to compare"
      : "The same play, beside a camera with no foresight and no slide";
    return page.isOn("compare") && !button.disabled;
  }

  #showScores({ film, twin }: Session, compares: boolean): void {
    page.element("twin-score", HTMLElement).hidden = !compares;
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
