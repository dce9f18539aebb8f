// Completes Lua from the library's own tables.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { snake } from "../../src/names.js";
import type { PropertyInfo } from "../../src/types.js";
import type { Film } from "./session.js";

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
  const made = [...code.matchAll(/(\w+)\s*=\s*(?:vt\.)?(\w+)/g)].find(([, variable]) => variable === owner)?.[2];
  const className =
    new Map([
      ["target", "Target"],
      ["view", "View"],
    ]).get(made ?? "") ?? made;
  return propertiesOf(film, className).map(optionFor);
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
  if (owner) {
    options = membersOf(film, owner, before);
  } else if (chosen) {
    options =
      settings.find(({ name }) => snake(name) === chosen)?.choices.map((label) => ({ label, type: "enum" })) ?? [];
  } else if (/(^|[{,])\s*$/.test(line) && (word.text || context.explicit)) {
    options = settings.map((each) => ({ ...optionFor(each), apply: `${snake(each.name)} = ` }));
  }
  return { from: word.from, options, validFor: /^\w*$/ };
}
