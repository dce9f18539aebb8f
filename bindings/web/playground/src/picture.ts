// Draws each view of each film in its part of the canvas.
import {
  Mesh,
  MeshBasicMaterial,
  OrthographicCamera,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";
import type { View } from "../../src/classes.js";
import { applyView } from "../../src/three/lens.js";
import type { Vec3 } from "../../src/types.js";
import { Overlay, type Pane } from "./overlay.js";
import { SKY, Scenery, isFlat } from "./scenery.js";
import type { Film } from "./session.js";

export interface Ways {
  debug: boolean;
  outside: boolean;
}

const HEADROOM = 2.5; // metres above the player's feet at which the outside view cuts roofs away
// SwiftShader paints a triangle black if a corner is exactly in the eye's plane, as a floor's is under a level eye at the spawn.
const OFF_THE_GRID = 0.0013;
const INSET_SHARE = 0.34;
const OUTSIDE_OFFSET = new Vector3(5, 11, 7); // from half way between the eye and the player, at the least

export class Picture {
  readonly scenery = new Scenery();
  readonly #renderer: WebGLRenderer;
  readonly #overlay: Overlay;
  readonly #eye = new PerspectiveCamera();
  readonly #outside = new PerspectiveCamera(45);
  /** For a divided picture: sky on one side of the y axis, and on the other a wall that only hides. */
  readonly #mask = new Scene();
  readonly #maskCamera = new OrthographicCamera(-1, 1, 1, -1, 0, 1);
  #size = "";

  /** Throws if there is no WebGL. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    overlay: HTMLCanvasElement,
  ) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.autoClear = false;
    this.#renderer.localClippingEnabled = true;
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.shadowMap.autoUpdate = false;
    this.#renderer.setClearColor(SKY);
    this.#renderer.setScissorTest(true);
    this.#overlay = new Overlay(overlay);
    const half = (side: number, material: MeshBasicMaterial): Mesh =>
      new Mesh(new PlaneGeometry(1e4, 2e4).translate(side * 5e3, 0, -1e-5), material);
    this.#mask.add(half(-1, new MeshBasicMaterial({ color: SKY, depthWrite: false })));
    this.#mask.add(half(1, new MeshBasicMaterial({ colorWrite: false })));
  }

  /** The films stand side by side. */
  draw(films: Film[], ways: Ways): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const scale = Math.min(devicePixelRatio, 2);
    if (this.#size !== [width, height, scale].join()) this.#renderer.setDrawingBufferSize(width, height, scale);
    this.#size = [width, height, scale].join();
    this.#overlay.begin(width, height, scale);
    this.#renderer.shadowMap.needsUpdate = true;

    for (const [index, film] of films.entries()) {
      const whole = {
        x: Math.floor((index * width) / films.length),
        y: 0,
        width: Math.ceil(width / films.length),
        height,
      };
      this.scenery.place(film.world);
      if (ways.outside && !isFlat(film.world)) this.#drawFromOutside(film, whole);
      else this.#drawViews(film, whole.x, ways.debug || ways.outside);
    }
  }

  #drawViews(film: Film, left: number, debug: boolean): void {
    let isDivided = false;
    for (const view of film.views) {
      const pane = { x: left + view.x, y: view.y, width: view.width, height: view.height };
      const { split } = view;
      this.#enter(pane, !(split && isDivided));
      if (split && isDivided) this.#hideOtherSide(pane, split.normal);
      isDivided ||= split !== null;
      this.#drawView(film, view, pane);
      if (split) this.#overlay.seam(pane, split.normal, split.opening);
      if (!debug) continue;
      const drawing = film.world.draw.of(view);
      this.#overlay.debug(drawing, this.#eye, pane, left);
      this.#overlay.legend(film.world.draw.legend(), drawing, pane);
    }
  }

  #drawView(film: Film, view: View, pane: Pane): void {
    applyView(view, this.#eye);
    this.#eye.translateZ(OFF_THE_GRID).updateMatrixWorld();
    this.#renderer.render(this.scenery.sceneFor(view, film.world), this.#eye);
    this.#overlay.frame(pane, view.values?.bars);
    this.#overlay.crosshair(pane, view.values?.crosshair);
  }

  #drawFromOutside(film: Film, pane: Pane): void {
    const { view } = film.world;
    const eye = new Vector3(...view.position);
    const filmed: unknown = view.camera?.is("Camera") ? view.camera.subject : null;
    const subject = new Vector3(...((filmed as Vec3 | null) ?? view.control?.position ?? view.position));
    const feet = view.control?.position[1] ?? NaN;
    const ceiling = Math.abs(subject.y - feet) < HEADROOM && eye.distanceTo(subject) < 20 ? feet + HEADROOM : undefined;
    const middle = eye.clone().lerp(subject, 0.5);
    const distance = Math.max(1, eye.distanceTo(subject) / 7) * Math.max(1, pane.height / pane.width);
    this.#outside.position.copy(middle).addScaledVector(OUTSIDE_OFFSET, distance);
    this.#outside.lookAt(middle);
    Object.assign(this.#outside, { aspect: pane.width / pane.height, near: distance / 4, far: 2000 * distance });
    this.#outside.updateProjectionMatrix();
    this.#enter(pane, true);
    this.#renderer.render(this.scenery.sceneFor(undefined, film.world, ceiling), this.#outside);
    this.#overlay.frame(pane);
    this.#overlay.debug({ ...film.world.draw.of(view), screenLines: [] }, this.#outside, pane, 0);

    const [width, height] = [Math.round(view.width * INSET_SHARE), Math.round(view.height * INSET_SHARE)];
    const inset = { x: pane.x + pane.width - width - 10, y: pane.width < 500 ? 64 : 10, width, height };
    this.#enter(inset, true);
    this.#drawView(film, view, inset);
  }

  #enter({ x, y, width, height }: Pane, clearsColour: boolean): void {
    const bottom = this.canvas.clientHeight - y - height;
    this.#renderer.setViewport(x, bottom, width, height);
    this.#renderer.setScissor(x, bottom, width, height);
    this.#renderer.clear(clearsColour);
  }

  #hideOtherSide({ width, height }: Pane, [x = 1, y = 0]: number[]): void {
    Object.assign(this.#maskCamera, { left: -width / 2, right: width / 2, top: height / 2, bottom: -height / 2 });
    this.#maskCamera.updateProjectionMatrix();
    this.#mask.rotation.z = Math.atan2(-y, x);
    this.#renderer.render(this.#mask, this.#maskCamera);
  }
}
