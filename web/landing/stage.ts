import { drag } from "../lib/dom";
import { Camera } from "./camera";
import { Painter } from "./painter";
import { Puffs } from "./puffs";
import type { Scene, Vector } from "./scene";
import { Surface } from "./surface";

/** Draws landings in 3D on a canvas, whose size the page's styles must set. Dragging turns the camera, and the wheel zooms. */
export class Stage {
  readonly camera = new Camera();
  private readonly puffs = new Puffs();
  private painter: Painter;
  private latest?: { scene: Scene; surface: Surface };
  private due = false;

  /** Throws if the browser has no WebGL2. */
  constructor(private readonly canvas: HTMLCanvasElement) {
    const gl = canvas.getContext("webgl2", { alpha: false, preserveDrawingBuffer: true });
    if (!gl) throw new Error("The 3D view needs WebGL2, which this browser does not offer.");
    this.painter = new Painter(gl);
    canvas.style.touchAction = "none";
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault()); // This asks for it back.
    canvas.addEventListener("webglcontextrestored", () => {
      this.painter = new Painter(gl);
      this.redraw();
    });
    canvas.addEventListener("pointerdown", (press) => {
      let [lastX, lastY] = [0, 0];
      drag(press, (x, y) => {
        this.camera.turn((x - lastX) / 180, (y - lastY) / 250);
        [lastX, lastY] = [x, y];
        this.redraw();
      });
    });
    const zoom = (event: WheelEvent) => {
      event.preventDefault();
      this.camera.zoom(Math.exp(event.deltaY / 700));
      this.redraw();
    };
    canvas.addEventListener("wheel", zoom, { passive: false });
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  /** The direction on the map in which the camera looks, in radians from +x towards +y. */
  get heading(): number {
    return this.camera.heading;
  }

  /** Shows a scene on the next animation frame. Give it every scene, as only some hold the ground. */
  show(scene: Scene): void {
    const ground = scene.ground ?? this.latest?.surface.ground;
    if (!ground) return;
    const before = this.latest?.scene ?? scene;
    const shift: Vector = [before.origin[0] - scene.origin[0], before.origin[1] - scene.origin[1], 0];
    const surface = new Surface(ground, scene.waves);
    this.camera.follow(scene, shift, scene.tick - before.tick);
    this.puffs.advance(scene, surface, shift, scene.tick - before.tick);
    this.latest = { scene, surface };
    this.redraw();
  }

  private redraw(): void {
    if (this.due) return;
    this.due = true;
    requestAnimationFrame(() => {
      this.due = false;
      const { canvas, latest } = this;
      const [width, height] = [Math.round(canvas.clientWidth * devicePixelRatio), Math.round(canvas.clientHeight * devicePixelRatio)];
      if (!latest || !width || !height) return;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      this.painter.paint(latest.scene, latest.surface.ground, this.camera.sightline(latest.surface), this.puffs.instances());
      canvas.dataset["tick"] = String(latest.scene.tick);
    });
  }
}
