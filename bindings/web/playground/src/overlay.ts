// Draws over the picture: debug lines, labels, letterbox bars, a crosshair and the seams between views.
import { type Camera, Vector4 } from "three";
import type { DebugDrawing } from "../../src/draw.js";
import type { Vec3 } from "../../src/types.js";

export interface Pane {
  x: number;
  y: number;
  width: number;
  height: number;
}

const NEAREST = 0.05; // metres ahead of the eye, at which a line is cut
const LEGEND_ROW = 16; // pixels
const INK = "#14171d";

function css(colour: number): string {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

export class Overlay {
  readonly #pen: CanvasRenderingContext2D;

  constructor(private readonly canvas: HTMLCanvasElement) {
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("This browser has no 2D canvas.");
    this.#pen = pen;
  }

  begin(width: number, height: number, scale: number): void {
    const [pixelsAcross, pixelsDown] = [Math.round(width * scale), Math.round(height * scale)];
    if (this.canvas.width !== pixelsAcross || this.canvas.height !== pixelsDown) {
      Object.assign(this.canvas, { width: pixelsAcross, height: pixelsDown });
    }
    this.#pen.setTransform(scale, 0, 0, scale, 0, 0);
    this.#pen.clearRect(0, 0, width, height);
    this.#pen.font = "12px system-ui, sans-serif";
  }

  /** Wipes a pane, and gives it an edge and bars that take this share of its height. */
  frame({ x, y, width, height }: Pane, bars = 0): void {
    const pen = this.#pen;
    pen.clearRect(x, y, width, height);
    pen.fillStyle = pen.strokeStyle = INK;
    pen.lineWidth = 2;
    pen.strokeRect(x, y, width, height);
    pen.fillRect(x, y, width, (height * bars) / 2);
    pen.fillRect(x, y + height, width, (-height * bars) / 2);
  }

  crosshair({ x, y, width, height }: Pane, opacity = 0): void {
    const [cx, cy, gap, arm] = [x + width / 2, y + height / 2, 4, 8];
    this.#pen.fillStyle = `rgb(255 255 255 / ${String(opacity)})`;
    for (const from of [gap, -gap - arm]) {
      this.#pen.fillRect(cx + from, cy - 1, arm, 2);
      this.#pen.fillRect(cx - 1, cy + from, 2, arm);
    }
  }

  seam({ x, y, width, height }: Pane, [nx = 0, ny = 0]: number[], opening: number): void {
    if (opening <= 0) return;
    const [cx, cy, reach] = [x + width / 2, y + height / 2, width + height];
    this.#within({ x, y, width, height }, () => {
      this.#pen.lineWidth = 5 * opening;
      this.#line([cx - ny * reach, cy + nx * reach], [cx + ny * reach, cy - nx * reach], INK);
    });
  }

  /** Screen lines are moved right by `shift`. */
  debug({ lines, screenLines, labels }: DebugDrawing, camera: Camera, pane: Pane, shift: number): void {
    const clip = (point: Vec3): Vector4 =>
      new Vector4(...point, 1).applyMatrix4(camera.matrixWorldInverse).applyMatrix4(camera.projectionMatrix);
    const pixel = ({ x, y, w }: Vector4): [number, number] => [
      pane.x + (pane.width * (1 + x / w)) / 2,
      pane.y + (pane.height * (1 - y / w)) / 2,
    ];
    this.#within(pane, () => {
      this.#pen.lineWidth = 1.5;
      for (const { from, to, colour } of lines) {
        const [near, far] = [clip(from), clip(to)].sort((a, b) => a.w - b.w) as [Vector4, Vector4];
        if (far.w <= NEAREST) continue;
        if (near.w < NEAREST) near.lerp(far, (NEAREST - near.w) / (far.w - near.w));
        this.#line(pixel(near), pixel(far), css(colour));
      }
      for (const { from, to, colour } of screenLines)
        this.#line([from[0] + shift, from[1]], [to[0] + shift, to[1]], css(colour));
      for (const { at, text, colour } of labels) {
        if (clip(at).w <= NEAREST) continue;
        Object.assign(this.#pen, { fillStyle: css(colour), strokeStyle: INK, lineWidth: 3 });
        this.#pen.strokeText(text, ...pixel(clip(at)));
        this.#pen.fillText(text, ...pixel(clip(at)));
      }
    });
  }

  /** Those of the legend's entries that the drawing uses, at the pane's bottom right. */
  legend(legend: { colour: number; meaning: string }[], { lines, screenLines }: DebugDrawing, pane: Pane): void {
    const used = new Set([...lines, ...screenLines].map(({ colour }) => colour));
    const shown = legend.filter(({ colour }) => used.has(colour));
    const width = Math.max(...shown.map(({ meaning }) => this.#pen.measureText(meaning).width)) + 16;
    const [left, top] = [pane.x + pane.width - width - 10, pane.y + pane.height - LEGEND_ROW * shown.length - 18];
    this.#pen.fillStyle = `${INK}cc`;
    this.#pen.fillRect(left, top, width, LEGEND_ROW * shown.length + 8);
    shown.forEach(({ colour, meaning }, row) => {
      this.#pen.fillStyle = css(colour);
      this.#pen.fillText(meaning, left + 8, top + LEGEND_ROW * (row + 1));
    });
  }

  #within({ x, y, width, height }: Pane, draw: () => void): void {
    this.#pen.save();
    this.#pen.beginPath();
    this.#pen.rect(x, y, width, height);
    this.#pen.clip();
    draw();
    this.#pen.restore();
  }

  #line(from: [number, number], to: [number, number], colour: string): void {
    this.#pen.strokeStyle = colour;
    this.#pen.beginPath();
    this.#pen.moveTo(...from);
    this.#pen.lineTo(...to);
    this.#pen.stroke();
  }
}
