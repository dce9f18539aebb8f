// One play, filmed twice: by the script as it is written, and by the same script with a plain boom.
import { PerspectiveCamera } from "three";
import type { KeyName, VantageObject, View } from "../../src/classes.js";
import { VantageError } from "../../src/error.js";
import type { Script } from "../../src/script.js";
import { VantageControls } from "../../src/three/controls.js";
import { World, type WorldOptions } from "../../src/world.js";
import { MODULES } from "./gallery.js";
import { game } from "./game.js";
import type { Level } from "./level.js";
import { Score } from "./score.js";

export const SCRIPT_NAME = "script.lua";
const LIMITS = { loadSeconds: 0.25, callbackSeconds: 0.05 };
// These make a matched pose their own, which would undo the edit.
const ADOPTING = ["FreeCamera", "OrbitCamera", "TrackingCamera"];
const LONGEST_STEP = 1 / 60; // a slow frame is played in parts, so that a pop means the same on any machine

export class Film {
  readonly world: World;
  readonly controls: VantageControls;
  readonly score = new Score();
  /** Of the script that is running. */
  text = "";
  #script: Script | undefined;

  constructor(level: Level, canvas: HTMLElement, options: WorldOptions) {
    this.world = new World(options);
    const stockCamera = this.world.view.camera;
    this.controls = new VantageControls(new PerspectiveCamera(), canvas, { world: this.world, keysFrom: canvas });
    this.controls.addCollider(level.mesh, { static: true });
    this.world.view.camera = stockCamera; // for a script that shows none of its own
    this.controls.orbit.destroy();
  }

  get views(): View[] {
    return this.world.objects().filter((each) => each.is("View"));
  }

  /** Throws if the text does not load, and then the old script goes on. */
  run(text: string): void {
    if (!this.#script) {
      this.#script = this.world.load(text, { name: SCRIPT_NAME, modules: MODULES, limits: LIMITS });
      this.text = text;
      return;
    }
    this.#script.reload(text);
    this.text = text;
    // An edit would take effect in one frame. A match eases to it.
    for (const view of this.views) {
      const { camera } = view;
      const isFree = !view.blending && !view.borrower && !view.firstPerson;
      if (isFree && camera?.is("Camera") && !ADOPTING.includes(camera.class)) camera.match(view);
    }
  }

  restartScript(): void {
    this.#script?.restart();
  }

  /** Throws if the script cannot take the value as a literal. */
  rewrite(object: VantageObject, property: string, value: unknown): string {
    const rewritten = this.#script?.rewrite(object, { [property]: value });
    if (rewritten?.path !== SCRIPT_NAME) throw new VantageError("It is not made in this script's own text.");
    return rewritten.text;
  }

  complete(code: string): string[] {
    return this.#script?.complete(code) ?? [];
  }

  layOut(width: number, height: number): void {
    game()._game_lay_out(this.world.address, width, height);
    const { view } = this.world;
    this.controls.viewport = { x: view.x, y: view.y, width: view.width, height: view.height };
  }

  step(dt: number): void {
    this.controls.update(dt);
    this.score.watch(this.world, this.controls.camera, dt);
  }

  dispose(): void {
    this.controls.dispose();
    this.world.dispose();
  }
}

export class Session {
  readonly film: Film;
  readonly twin: Film;

  constructor(
    readonly level: Level,
    canvas: HTMLElement,
    options: WorldOptions,
  ) {
    this.film = new Film(level, canvas, options);
    this.twin = new Film(level, canvas, { onFault: () => undefined, onLog: () => undefined });
    this.twin.controls.pointerLock = false;
    game()._play_start(level.address, this.film.world.address, this.twin.world.address);
  }

  get films(): Film[] {
    return [this.film, this.twin];
  }

  /** Whether a plain boom could film the play in another way. */
  get canDiffer(): boolean {
    return this.film.world.objects().some((each) => each.is("Camera") && each.foresight + each.slide > 0);
  }

  set autopilot(isOn: boolean) {
    game()._play_set_autopilot(isOn);
  }

  run(text: string): void {
    this.film.run(text);
    try {
      this.twin.run(text);
    } catch (error) {
      if (!(error instanceof VantageError)) throw error; // a script that is close to a limit may pass only once
    }
  }

  restartScript(): void {
    for (const film of this.films) {
      try {
        film.restartScript();
      } catch (error) {
        if (!(error instanceof VantageError)) throw error; // it goes on as it was
      }
    }
  }

  /** Holds a key for one step. */
  tap(key: KeyName): void {
    for (const down of [true, false]) {
      for (const { world } of this.films) world.input.pushKey(key, down);
      this.advance(LONGEST_STEP);
    }
  }

  advance(seconds: number): void {
    for (const each of this.twin.world.objects())
      if (each.is("Camera") && each.foresight + each.slide > 0) each.set({ foresight: 0, slide: 0 });
    const parts = Math.max(Math.round(seconds / LONGEST_STEP), 1);
    for (let i = 0; i < parts; i++) {
      game()._play_step(seconds / parts);
      for (const film of this.films) film.step(seconds / parts);
    }
  }

  dispose(): void {
    for (const film of this.films) film.dispose();
  }
}
