// Sliders that edit the script's text, and the explanation of the picture.
import GUI, { type Controller } from "lil-gui";
import type { VantageObject } from "../../src/classes.js";
import { VantageError } from "../../src/error.js";
import { snake } from "../../src/names.js";
import { type Knob, knobsOf, partOf, rangeOf, valueOf, valueWith } from "./knobs.js";
import * as page from "./page.js";
import type { Film } from "./session.js";

const REFRESH_MILLISECONDS = 150;
const MOST_LISTED = 200;
const ON_SHOW = "The camera on show";

export interface TunedText {
  /** As it is in the editor. */
  current(): string;
  change(text: string): void;
  /** The changes since the last call are one step. */
  finish(): void;
}

interface Row {
  knob: Knob;
  held: { value: unknown };
  controller: Controller;
  isFixed: boolean;
}

function labelOf(object: VantageObject): string {
  return object.name ? `${object.name} (${object.class})` : object.class;
}

function isTunable(object: VantageObject): boolean {
  return object.is("Camera") || object.is("Modifier") || object.is("Control") || object.is("Behaviour");
}

function shortened(value: unknown): unknown {
  return typeof value === "number" ? Number(value.toPrecision(6)) : value;
}

export class Tuner {
  readonly #menu = page.element("tuned", HTMLSelectElement);
  #gui: GUI | undefined;
  #listed: VantageObject[] = [];
  #rows: Row[] = [];
  #shown: { object?: VantageObject; text?: string } = {};
  #isDragging = false;
  #refreshedAt = 0;

  constructor(private readonly text: TunedText) {}

  update(film: Film, now: number): void {
    if (now - this.#refreshedAt < REFRESH_MILLISECONDS) return;
    this.#refreshedAt = now;
    page.write("why", film.world.view.explain().text);
    if (this.#isDragging) return;

    this.#list(film);
    const object = this.#listed[this.#menu.selectedIndex - 1] ?? film.world.view.camera ?? undefined;
    if (object !== this.#shown.object || film.text !== this.#shown.text) this.#build(film, object);
    if (object) for (const row of this.#rows) this.#refresh(object, row);
  }

  #list(film: Film): void {
    const objects = film.world.objects().filter(isTunable).slice(0, MOST_LISTED);
    const isSame = objects.length === this.#listed.length && objects.every((each, i) => each === this.#listed[i]);
    if (isSame && this.#menu.length > 0) return;
    const chosen = this.#listed[this.#menu.selectedIndex - 1];
    this.#listed = objects;
    this.#menu.replaceChildren(new Option(ON_SHOW), ...objects.map((each) => new Option(labelOf(each))));
    this.#menu.selectedIndex = chosen ? objects.indexOf(chosen) + 1 : 0;
  }

  #build(film: Film, object: VantageObject | undefined): void {
    const container = page.element("sliders", HTMLElement);
    const scrolled = object === this.#shown.object ? container.scrollTop : 0;
    this.#shown = { ...(object && { object }), text: film.text };
    this.#gui?.destroy();
    const gui = (this.#gui = new GUI({ container }));
    const knobs = object ? knobsOf(object, film.world.properties(object.class), snake) : [];
    this.#rows = object ? knobs.map((knob) => this.#addRow(gui, film, object, knob)) : [];
    container.scrollTop = scrolled;
  }

  #addRow(gui: GUI, film: Film, object: VantageObject, knob: Knob): Row {
    const held = { value: shortened(valueOf(object, knob)) };
    const { value } = held;
    let controller: Controller;
    if (typeof value === "number") controller = gui.add(held as { value: number }, "value", ...rangeOf(knob, value));
    else if (typeof value === "string") controller = gui.add(held as { value: string }, "value", knob.about.choices);
    else controller = gui.add(held, "value");

    const refusal = this.#rewrite(film, object, knob, value, () => undefined);
    controller.domElement.title = refusal ?? knob.about.doc ?? "";
    controller.domElement.dataset.knob = knob.label;
    controller.disable(refusal !== undefined);
    controller.onChange((changed: unknown) => {
      this.#isDragging = true;
      this.#change(film, object, knob, shortened(changed));
    });
    controller.onFinishChange(() => {
      this.#isDragging = false;
      this.text.finish();
    });
    return { knob, held, controller, isFixed: refusal !== undefined };
  }

  /** Gives the reason, if the script cannot take the value. */
  #rewrite(
    film: Film,
    object: VantageObject,
    knob: Knob,
    part: unknown,
    take: (text: string) => void,
  ): string | undefined {
    try {
      take(film.rewrite(object, knob.about.name, valueWith(object, knob, part)));
      return undefined;
    } catch (error) {
      if (!(error instanceof VantageError)) throw error;
      return error.message.replace(/^script\.lua:(\d+):/, "Line $1:").replace(/^script\.lua: /, "");
    }
  }

  #change(film: Film, object: VantageObject, knob: Knob, part: unknown): void {
    if (this.text.current() !== film.text) {
      page.announce("The sliders edit the script that is running. Mend the error in the text first.");
      return;
    }
    const refusal = this.#rewrite(film, object, knob, part, (text) => {
      this.text.change(text);
    });
    this.#shown.text = film.text; // the rows still fit, and rebuilding them would take the keyboard's focus
    if (refusal) page.announce(refusal);
  }

  /** The name has the unit, and the effective value if layers have changed it. */
  #refresh(object: VantageObject, { knob, held, controller, isFixed }: Row): void {
    const base = shortened(valueOf(object, knob));
    const isLayered = object.is("Camera") || object.is("Modifier") || object.is("Control");
    const effective = isLayered ? shortened(partOf(object.effective(snake(knob.about.name)), knob.path)) : base;
    const differs = typeof effective === "number" && effective !== base;
    const notes = [
      knob.about.unit && `(${knob.about.unit})`,
      differs && `= ${effective.toFixed(2)}`,
      isFixed && "fixed",
    ];
    controller.name([knob.label, ...notes.filter(Boolean)].join(" "));
    if (base === held.value || typeof base !== typeof held.value) return;
    held.value = base;
    controller.updateDisplay();
  }
}
