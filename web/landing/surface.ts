import type { Ground, Waves } from "./scene";

/** How high the land and the water are, for keeping the camera and the spray above them. */
export class Surface {
  constructor(
    readonly ground: Ground,
    private readonly waves?: Waves,
  ) {}

  land(x: number, y: number): number {
    const { axis, centimetres } = this.ground;
    const nearest = (at: number) => {
      const i = axis.findIndex((line) => line >= at - 0.5);
      return i < 0 ? axis.length - 1 : i;
    };
    return centimetres[nearest(y) * axis.length + nearest(x)]! / 100;
  }

  /** Water moves sideways too, so this first finds which water is here. It is -Infinity on a dry planet. */
  water(x: number, y: number): number {
    if (this.ground.seaLevel === null || !this.waves) return -Infinity;
    const { waveCount, waves, wavePhases } = this.waves;
    let [restX, restY, z] = [x, y, 0];
    for (let pass = 0; pass < 30; pass++) {
      let [nextX, nextY] = [x, y];
      z = this.ground.seaLevel;
      for (let i = 0; i < waveCount; i++) {
        const [kx, ky, amplitude, reach] = waves.slice(4 * i, 4 * i + 4) as [number, number, number, number];
        const angle = kx * restX + ky * restY + wavePhases[i]!;
        const shift = (reach * Math.sin(angle)) / Math.hypot(kx, ky);
        nextX += shift * kx;
        nextY += shift * ky;
        z += amplitude * Math.cos(angle);
      }
      [restX, restY] = [nextX, nextY];
    }
    return z;
  }

  height(x: number, y: number): number {
    return Math.max(this.land(x, y), this.water(x, y));
  }
}
