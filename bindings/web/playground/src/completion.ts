// Completes Lua from the library's own tables.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { snake } from "../../src/names.js";
import type { PropertyInfo } from "../../src/types.js";
import type { Film } from "./session.js";

const CALLBACKS = {
  init: "()",
  update: "(dt, real_dt)",
  late_update: "(dt)",
  on_key: "(event)",
  on_mouse: "(event)",
  on_axis: "(event)",
  on_focus: "(event)",
  on_touch: "(event)",
  on_event: "(name, value)",
  on_reload: "()",
  fini: "()",
};

function callbackOptions(write: (name: string, parameters: string) => string): Completion[] {
  return Object.entries(CALLBACKS).map(([label, detail]) => ({
    label,
    detail,
    type: "function",
    apply: write(label, detail),
  }));
}

/** The class whose constructor's braces are still open at the end of this code. */
function openConstructor(code: string): string | undefined {
  const open: (string | undefined)[] = [];
  const bare = code.replace(/"[^"\n]*"|'[^'\n]*'|--.*/g, "");
  for (const [token, className] of bare.matchAll(/(?:(\w+)\s*\(?\s*)?\{|\}/g)) {
    if (token === "}") open.pop();
    else open.push(className === "impulse" ? "Impulse" : className);
  }
  return open.at(-1);
}

function propertiesOf({ world }: Film, className: string | undefined): PropertyInfo[] {
  if (!className || !world.classes().some(({ name }) => name === className)) return [];
  return world.properties(className).filter((each) => !each.workingState);
}

function optionFor({ name, type, unit, doc }: PropertyInfo): Completion {
  return { label: snake(name), type: "property", detail: unit ? `${type}, ${unit}` : type, info: doc ?? undefined };
}

function membersOf(film: Film, owner: string, code: string): Completion[] {
  if (/^vt\b/.test(owner)) {
    const classes = new Map(film.world.classes().map(({ name, doc }) => [name, doc]));
    return film.complete(`${owner}.`).map((path) => {
      const label = path.slice(path.lastIndexOf(".") + 1);
      return { label, type: classes.has(label) ? "class" : "function", info: classes.get(label) };
    });
  }
  return propertiesOf(film, classOf(owner, code)).map(optionFor);
}

const MADE_BY: Partial<Record<string, string>> = {
  target: "Target",
  view: "View",
  camera: "Camera",
  direction_cursor: "DirectionCursor",
  add_box: "Collider",
  add_mesh: "Collider",
};

/** Of a call such as `vt.view()`, or of a variable, by the call that it was given. */
function classOf(owner: string, code: string): string | undefined {
  let maker = /^vt\.(\w+)/.exec(owner)?.[1];
  for (const [, names = "", values = ""] of code.matchAll(/^\s*(?:local\s+)?([\w, ]+?)\s*=\s*(vt\..*|[A-Z].*)/gm)) {
    const makers = [...values.matchAll(/(?:^|,\s*)(?:vt\.)?(\w+)/g)];
    maker ??= makers[names.split(/\s*,\s*/).indexOf(owner)]?.[1];
  }
  return MADE_BY[maker ?? ""] ?? maker;
}

function methodsOf({ world }: Film, className: string | undefined): Completion[] {
  if (!className || !world.classes().some(({ name }) => name === className)) return [];
  return world.methods(className).map(({ name, doc, arguments: given }) => ({
    label: snake(name),
    type: "method",
    detail: `(${given.map((each) => snake(each.name)).join(", ")})`,
    info: doc,
  }));
}

export function complete(film: Film, context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/\w*/);
  if (!word) return null;
  const before = context.state.sliceDoc(0, word.from);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (line.includes("--")) return null;

  const owner = /([\w.]+)\.$/.exec(line)?.[1];
  const chosen = /(\w+)\s*=\s*["']$/.exec(line)?.[1];
  const settings = propertiesOf(film, openConstructor(before)).filter((each) => !each.readOnly);
  let options: Completion[] = [];
  const receiver = /(vt\.\w+\s*(?:\(.*\)|"[^"]*")|\w+):$/.exec(line)?.[1];
  if (/\bfunction\s+\w+\.$/.test(line)) {
    options = callbackOptions((name, parameters) => name + parameters);
  } else if (receiver) {
    options = methodsOf(film, classOf(receiver, before));
  } else if (owner) {
    options = membersOf(film, owner, before);
  } else if (chosen) {
    options =
      settings.find(({ name }) => snake(name) === chosen)?.choices.map((label) => ({ label, type: "enum" })) ?? [];
  } else if (/(^|[{,])\s*$/.test(line) && (word.text || context.explicit)) {
    options = settings.map((each) => ({ ...optionFor(each), apply: `${snake(each.name)} = ` }));
    if (openConstructor(before) === "return")
      options = callbackOptions((name, parameters) => `${name} = function${parameters}`);
  }
  return { from: word.from, options, validFor: /^\w*$/ };
}
