// The two lines under the editor: what is running, and what it prints.
import * as page from "./page.js";
import type { Report } from "./runner.js";
import { SCRIPT_NAME } from "./session.js";

const LOG_LINES = 3;
const RUNNING: Record<Report["running"], string> = {
  this: "Running. Change a number to see it at once.",
  "this, in part": "The rest of it runs, with that callback off.",
  "last good": "The last good script is running.",
  example: "The example's own script is running.",
  nothing: "No script is running.",
};

function withoutFile(message: string): string {
  return message.split("\n")[0]?.replace(/^script\.lua:(\d+:)? /, "") ?? "";
}

/** Gives the line to mark, and what to say there. */
export function showReport({ fault, running, needsRestart }: Report): [line: number | undefined, message: string] {
  const line = fault?.file === SCRIPT_NAME ? fault.line : undefined;
  const message = withoutFile(fault?.message ?? "");
  const trouble = fault ? `${line ? `Line ${String(line)}: ` : ""}${message.replace(/\.?$/, ".")} ` : "";
  const state = needsRestart && !fault ? "Running, but init has changed. Press Restart to run it." : RUNNING[running];
  page.write("status", trouble + state);
  page.element("status", HTMLElement).classList.toggle("bad", fault !== undefined);
  return [line, message];
}

/** Warnings stay until the next edit, however much is printed after them. */
export class Log {
  #warnings = new Set<string>();
  #lines: string[] = [];

  readonly add = (text: string, level: "print" | "warning"): void => {
    if (level === "print") this.#lines = [...this.#lines, text.slice(0, 1000)].slice(-LOG_LINES);
    else if (this.#warnings.size < LOG_LINES) this.#warnings.add(`Warning: ${withoutFile(text)}`);
  };

  clear(): void {
    this.#warnings.clear();
    this.#lines = [];
  }

  show(): void {
    page.write("log", [...this.#warnings, ...this.#lines].join("\n"));
  }
}
