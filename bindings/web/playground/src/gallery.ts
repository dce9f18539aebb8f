// The shipped scripts, and what each needs of the page.
import type { KeyName } from "../../src/classes.js";

export interface Example {
  id: string;
  title: string;
  text: string;
  /** Keys that a touch screen needs buttons for, by their labels. */
  buttons: Record<string, KeyName>;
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

function example(id: string, title: string, buttons: Example["buttons"] = { Tab: "tab", Jump: "space" }): Example {
  return { id, title, text: textOf(id), buttons };
}

export const MODULES = { "shots.blender": textOf("shots/blender") };
export const FIRST = example("follow", "Follow, hands off", { Jump: "space" });

export const GALLERY: Record<string, Example[]> = {
  "Third person": [
    FIRST,
    example("starter", "A starter"),
    example("default", "Five cameras"),
    example("action", "Aim, drive and die", { Aim: "mouse_right", Car: "c", Tab: "tab", Jump: "space" }),
    example("adventure", "Layers and volumes", { Sprint: "left_shift", Photo: "tab", Jump: "space" }),
    example("lock_on", "Lock on", { Lock: "tab", Left: "q", Right: "e", Jump: "space" }),
    example("shooter", "Shooter", { Fire: "mouse_left", Sights: "mouse_right", Shoulder: "tab", Jump: "space" }),
    example("third_person", "Ideal offset"),
    example("chase", "Chase"),
    example("tracking", "Tracking post", { Die: "x", Tab: "tab", Jump: "space" }),
  ],
  Film: [
    { ...example("cutscene", "Cutscene", { Tab: "tab" }), isByHand: true },
    example("dialogue", "Dialogue", { Tab: "tab" }),
  ],
  "Other genres": [
    { ...example("racing", "Racing", { Car: "c", Tab: "tab" }), startsInCar: true },
    { ...example("rts", "Strategy", { Q: "q", E: "e" }), isByHand: true },
    { ...example("inspect", "Model viewer", { Fit: "f", Tab: "tab" }), isByHand: true },
  ],
  "Two players": [
    example("split_screen", "Split screen", { Jump: "space" }),
    example("co_op", "Shared screen", { Jump: "space" }),
  ],
  "2D": [example("platformer", "Platformer", { Jump: "space" }), { ...example("map", "Map"), isByHand: true }],
};

export function exampleNamed(id: string | null): Example | undefined {
  return Object.values(GALLERY)
    .flat()
    .find((each) => each.id === id);
}
