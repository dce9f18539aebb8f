// The browser's names for keys and pads, as Vantage's.
import type { AxisName, KeyName } from "../classes.js";
import { snake } from "../names.js";

const RENAMED: Partial<Record<string, KeyName>> = {
  Equal: "equals",
  Backquote: "grave",
  ContextMenu: "menu",
  BracketLeft: "left_bracket",
  BracketRight: "right_bracket",
  Quote: "apostrophe",
  NumpadAdd: "keypad_plus",
  NumpadSubtract: "keypad_minus",
  NumpadDecimal: "keypad_period",
};
const SIDED: Partial<Record<string, string>> = { Shift: "shift", Control: "ctrl", Alt: "alt", Meta: "super" };
const SAME =
  /^(F([1-9]|1[0-2])|Space|Enter|Escape|Tab|Backspace|Insert|Delete|Home|End|Page(Up|Down)|(Caps|Num|Scroll)Lock|PrintScreen|Pause|Minus|Backslash|Semicolon|Comma|Period|Slash)$/;

/** From a KeyboardEvent's `code`, which is the key's place and not its letter. */
export function keyNamed(code: string): KeyName | undefined {
  const [, stem = "", side] = /^(.+)(Left|Right)$/.exec(code) ?? [];
  const plain = /^(?:Key|Digit|Arrow)(.+)$/.exec(code)?.[1];
  const keypad = /^Numpad(\d|Divide|Multiply|Enter)$/.exec(code)?.[1];
  if (plain) return plain.toLowerCase() as KeyName;
  if (keypad) return `keypad_${keypad.toLowerCase()}` as KeyName;
  if (side && SIDED[stem]) return `${side.toLowerCase()}_${SIDED[stem]}` as KeyName;
  return SAME.test(code) ? (snake(code).slice(1) as KeyName) : RENAMED[code];
}

/** By the bits of a PointerEvent's `buttons`. */
export const MOUSE_BUTTONS: KeyName[] = ["mouse_left", "mouse_right", "mouse_middle", "mouse_x1", "mouse_x2"];

/** In the order of the standard gamepad, whose triggers are buttons. */
export const PAD_BUTTONS: (KeyName | { axis: AxisName })[] = [
  "pad_a",
  "pad_b",
  "pad_x",
  "pad_y",
  "pad_left_shoulder",
  "pad_right_shoulder",
  { axis: "left_trigger" },
  { axis: "right_trigger" },
  "pad_back",
  "pad_start",
  "pad_left_stick",
  "pad_right_stick",
  "pad_up",
  "pad_down",
  "pad_left",
  "pad_right",
  "pad_guide",
];
export const PAD_AXES: AxisName[] = ["left_x", "left_y", "right_x", "right_y"];
