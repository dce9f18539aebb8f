// What can be tuned of an object: each number, tick and choice in its properties.
import type { VantageObject } from "../../src/classes.js";
import type { PropertyInfo } from "../../src/types.js";

const AXES = ["x", "y", "z", "w"];
const WHOLE_RANGE = 7; // a range no wider than this is shown whole

type Path = (string | number)[];

export interface Knob {
  label: string;
  about: PropertyInfo;
  /** From the property's value down to this part of it. */
  path: Path;
}

function fieldsOf(value: unknown): Record<string | number, unknown> {
  return value as Record<string | number, unknown>;
}

export function partOf(whole: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value && typeof value === "object" ? fieldsOf(value)[key] : undefined), whole);
}

export function valueOf(object: VantageObject, { about, path }: Knob): unknown {
  return partOf(object, [about.name, ...path]);
}

/** The whole value of the knob's property, with its own part changed. */
export function valueWith(object: VantageObject, { about, path }: Knob, part: unknown): unknown {
  const last = path.at(-1);
  if (last === undefined) return part;
  const whole = partOf(object, [about.name]);
  fieldsOf(partOf(whole, path.slice(0, -1)))[last] = part;
  return whole;
}

function knobsIn(value: unknown, knob: Knob): Knob[] {
  if (typeof value === "number" || typeof value === "boolean") return [knob];
  const isTuple =
    Array.isArray(value) && value.length <= AXES.length && value.every((item) => typeof item === "number");
  const isTable = knob.path.length === 0 && !!value && Object.getPrototypeOf(value) === Object.prototype;
  if (!isTuple && !isTable) return [];
  return Object.entries(value).flatMap(([key, part], index) =>
    knobsIn(part, {
      ...knob,
      label: `${knob.label} ${isTuple ? (AXES[index] ?? "") : key}`,
      path: [...knob.path, key],
    }),
  );
}

export function knobsOf(object: VantageObject, properties: PropertyInfo[], labelOf: (name: string) => string): Knob[] {
  return properties.flatMap((about) => {
    const knob = { label: labelOf(about.name), about, path: [] };
    if (about.readOnly || about.workingState || ["integer", "rotation", "transform"].includes(about.type)) return [];
    return about.type === "choice" ? [knob] : knobsIn(valueOf(object, knob), knob);
  });
}

/** Most ranges are far too wide to drag across, so a slider covers a few times the value that it starts from. */
export function rangeOf({ about }: Knob, value: number): [low: number, high: number, step: number] {
  const [min, max] = [about.min ?? -Infinity, about.max ?? Infinity];
  const size = Math.max(Math.abs(value), typeof about.default === "number" ? Math.abs(about.default) : 0, 0.4);
  const reach = max - min <= WHOLE_RANGE ? Infinity : 2 ** Math.ceil(Math.log2(2.5 * size));
  const [low, high] = [Math.max(min, -reach), Math.min(max, reach)];
  const step = 10 ** Math.floor(Math.log10((high - low) / 100));
  const onStep = (steps: number): number => Number((steps * step).toPrecision(6));
  return [onStep(Math.ceil(low / step)), onStep(Math.floor(high / step)), step];
}
