// The shipped scripts, and what each needs of the page.
import type { KeyName } from "../../src/classes.js";

/** By their labels: a key, or steps of the wheel. */
export type Buttons = Record<string, KeyName | number>;

export interface Example {
  id: string;
  title: string;
  text: string;
  /** What a touch screen needs, beyond the game's own buttons. */
  buttons: Buttons;
  /** What fingers do, written as `vt.params.help` is. */
  touch?: string;
  /** The script itself reads W, A, S and D. */
  stickIsKeys?: boolean;
  /** Why it cannot make full use of the visitor's level. */
  levelNote?: string;
  startsInCar?: boolean;
  /** The autopilot would only spoil it. */
  isByHand?: boolean;
}

const files = import.meta.glob<string>("../../../../scripts/**/*.lua", {
  query: "?raw",
  import: "default",
  eager: true,
});

function textOf(path: string): string {
  const text = files[`../../../../scripts/${path}.lua`];
  if (text === undefined) throw new Error(`There is no script ${path}`);
  return text;
}

function example(id: string, title: string, buttons: Buttons = {}, more: Partial<Example> = {}): Example {
  return { id, title, text: textOf(id), buttons, ...more };
}

const ZOOM = { "Zoom +": 1, "Zoom −": -1 };
const FLAT = "This example is in 2D, so it does not use your level.";
const PLACED = "This example's places are those of the built-in level, so they will not suit yours.";

export const MODULES = { "shots.blender": textOf("shots/blender") };
export const FIRST = example("follow", "Follow, hands off");

export const GALLERY: Record<string, Example[]> = {
  "Third person": [
    FIRST,
    example("starter", "A starter", { Switch: "tab" }),
    example("default", "Five cameras", { Next: "tab", ...ZOOM }),
    example("action", "Aim, drive, and a kill-cam", { Aim: "mouse_right", Shoulder: "tab" }),
    example("adventure", "Layers and volumes", { Photo: "tab" }, { levelNote: PLACED }),
    example("lock_on", "Lock on", { Lock: "tab", Left: "q", Right: "e" }),
    example("shooter", "Shooter", { Fire: "mouse_left", Sights: "mouse_right", Shoulder: "tab" }),
    example("third_person", "Ideal offset", { "First person": "tab", ...ZOOM }),
    example("chase", "Chase", { Far: "tab" }),
    example("tracking", "Tracking post", { Fetch: "tab" }),
  ],
  Film: [
    example(
      "cutscene",
      "Cutscene",
      { "Skip or play": "tab", "+1 s": "period", "−1 s": "comma" },
      { isByHand: true, levelNote: PLACED },
    ),
    example("dialogue", "Dialogue", { "Leave or talk": "tab" }),
  ],
  "Other genres": [
    example("racing", "Racing", { Back: "tab", Replay: "r" }, { startsInCar: true }),
    example(
      "rts",
      "Strategy",
      { "↻": "e", "↺": "q", ...ZOOM },
      { isByHand: true, stickIsKeys: true, touch: "Stick: pan" },
    ),
    example(
      "inspect",
      "Model viewer",
      { Fit: "f", Ortho: "tab" },
      { isByHand: true, touch: "Drag: orbit   Two fingers: pan   Pinch: dolly" },
    ),
  ],
  "Two players": [
    example("split_screen", "Split screen", {}, { touch: "Right stick: the second player" }),
    example("co_op", "Shared screen", {}, { touch: "Right stick: the second player" }),
  ],
  "2D": [
    example("platformer", "Platformer", {}, { levelNote: FLAT }),
    example("map", "Map", { Follow: "tab", ...ZOOM }, { isByHand: true, levelNote: FLAT, touch: "Drag: pan" }),
  ],
};

export function exampleNamed(id: string | null): Example | undefined {
  return Object.values(GALLERY)
    .flat()
    .find((each) => each.id === id);
}
