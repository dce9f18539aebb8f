// The scenes that are drawn: the level with its actors, and the 2D one.
import {
  DirectionalLight,
  DoubleSide,
  Fog,
  HemisphereLight,
  type Material,
  type Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Plane,
  Scene,
  Vector3,
} from "three";
import type { History, Provider, VantageObject, View } from "../../src/classes.js";
import type { World } from "../../src/world.js";
import { Model, game, trianglesAt } from "./game.js";
import { meshOf } from "./meshes.js";

export const SKY = 0xb4d0e8;
const NO_CEILING = 1e9;
const SHADOW_REACH = 36;
const SHADOW_PIXELS = 2048;

const CAST = {
  player: Model.Player,
  player2: Model.Partner,
  car: Model.Car,
  enemy1: Model.Enemy,
  enemy2: Model.SecondEnemy,
  enemy3: Model.Enemy,
};

export class Scenery {
  readonly solid = new Scene();
  readonly flat = new Scene();
  readonly #sun = new DirectionalLight(0xfff2dd, 1.7);
  readonly #actors = new Map<string, Mesh>();
  readonly #ceiling = new Plane(new Vector3(0, -1, 0), NO_CEILING);
  readonly #fog = new Fog(SKY, 60, 260);

  constructor() {
    const model = (which: Model) => trianglesAt(game()._play_model(which));
    for (const [name, which] of Object.entries(CAST)) {
      const material = new MeshLambertMaterial({
        vertexColors: true,
        flatShading: true,
        side: DoubleSide,
        transparent: true,
      });
      const actor = meshOf(model(which), material);
      actor.receiveShadow = false;
      this.#actors.set(name, actor);
      this.solid.add(actor);
    }
    const paint = new MeshBasicMaterial({ vertexColors: true, side: DoubleSide, depthWrite: false });
    const hero = meshOf(model(Model.Hero), paint);
    hero.renderOrder = 1;
    this.#actors.set("hero", hero);
    this.flat.add(meshOf(model(Model.Flatland), paint), hero);

    const { shadow } = this.#sun;
    this.#sun.castShadow = true;
    shadow.mapSize.setScalar(SHADOW_PIXELS);
    shadow.bias = -0.0012;
    Object.assign(shadow.camera, {
      left: -SHADOW_REACH,
      right: SHADOW_REACH,
      top: SHADOW_REACH,
      bottom: -SHADOW_REACH,
      far: 160,
    });
    this.solid.add(this.#sun, this.#sun.target, new HemisphereLight(0xe6f0ff, 0x9a9384, 1.7));
  }

  setLevel(level: Mesh): void {
    (level.material as Material).clippingPlanes = [this.#ceiling];
    this.solid.add(level);
  }

  place(world: World): void {
    const history = historyOnShow(world);
    for (const [name, actor] of this.#actors) {
      const target = shownFor(world.find(name), history);
      actor.visible = target?.placed === true;
      if (!target) continue;
      actor.position.fromArray(target.position);
      actor.quaternion.fromArray(target.rotation);
      if (name === "player" && world.params.dead === true && !history)
        actor
          .translateY(0.3)
          .rotateX(Math.PI / 2)
          .translateY(-0.9);
    }
    // It moves in strides, so that shadows do not crawl.
    const middle = this.#sun.target.position
      .copy(this.#actors.get("player")?.position ?? new Vector3())
      .divideScalar(8)
      .round()
      .multiplyScalar(8);
    this.#sun.position.set(30, 62, 22).add(middle);
  }

  /** Fades the player whom this view's eye is close to. With no view, nobody fades, and the level ends at `ceiling`. */
  sceneFor(view: View | undefined, world: World, ceiling = NO_CEILING): Scene {
    this.#ceiling.constant = ceiling;
    for (const name of ["player", "player2"]) {
      const material = this.#actors.get(name)?.material as MeshLambertMaterial;
      const isSeated = name === "player" && world.params.driving === true;
      material.opacity = isSeated ? 0 : view?.control?.name === name && !historyOnShow(world) ? view.controlOpacity : 1;
    }
    const isFar = !view || view.camera?.is("OrbitCamera") === true;
    this.#fog.near = isFar ? 1e5 : 60;
    this.#fog.far = isFar ? 2e5 : 260;
    this.solid.fog = this.#fog;
    return isFlat(world) ? this.flat : this.solid;
  }
}

export function isFlat(world: World): boolean {
  return world.view.camera?.is("Camera2D") === true;
}

/** The History that a ReplayDirector is playing. */
export function historyOnShow({ view: { borrower } }: World): History | undefined {
  return borrower?.is("ReplayDirector") && borrower.history?.is("History") ? borrower.history : undefined;
}

/** A target that the history does not keep has no part in its replay. */
function shownFor(target: VantageObject | null, history: History | undefined): Provider | undefined {
  if (!target?.is("Target")) return undefined;
  if (!history) return target;
  return history.targets.includes(target) ? history.ghost(target) : undefined;
}
