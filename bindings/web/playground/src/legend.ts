// What the player can do just now, as keys and as buttons for a touch screen.
import type { World } from "../../src/world.js";
import type { Buttons, Example } from "./gallery.js";
import { game } from "./game.js";
import { historyOnShow, isFlat } from "./scenery.js";

export interface Legend {
  /** As `vt.params.help` is: "Tab: switch   F: fit". */
  keys: string;
  touch: string;
  buttons: Buttons;
  /** What the stick is for: nothing, the game's own walking, or a script that reads W, A, S and D. */
  stick: "none" | "walks" | "keys";
}

type OfGame = Omit<Legend, "stick">;

function ofGame(world: World): OfGame {
  const { driving, dead, steer } = world.params;
  if (historyOnShow(world)) return { keys: "", touch: "", buttons: { Skip: "space" } };
  if (!game()._game_takes_keys(world.address) || dead) return { keys: "", touch: "", buttons: {} };
  if (isFlat(world)) return { keys: "A, D: run   Space: jump", touch: "Stick: run", buttons: { Jump: "space" } };
  if (driving) return { keys: "W A S D: drive   C: get out", touch: "Stick: drive", buttons: { "Get out": "c" } };
  const moves = steer && !world.view.firstPerson ? "W, S: walk   A, D: turn" : "W A S D: walk";
  return {
    keys: `${moves}   Space: jump   Shift: run   C: drive   X: die`,
    touch: "Stick: walk",
    buttons: { Jump: "space", Run: "left_shift", Car: "c", Die: "x" },
  };
}

export function legendOf(world: World, example: Example): Legend {
  const own = ofGame(world);
  const { help } = world.params;
  const { cursor } = world.view;
  const flies = cursor?.is("FreeCamera") === true;
  const looks = world.view.capturesMouse && !world.view.borrower ? "Drag: look" : "";
  return {
    keys: [flies ? "W A S D: fly   E, Q: up, down" : own.keys, typeof help === "string" ? help.slice(0, 500) : ""].join(
      "   ",
    ),
    touch: [flies ? "Stick: fly" : own.touch, looks, example.touch ?? ""].join("   "),
    buttons: { ...own.buttons, ...(flies ? { Up: "e", Down: "q" } : {}), ...example.buttons },
    stick: own.keys ? "walks" : flies || example.stickIsKeys ? "keys" : "none",
  };
}
