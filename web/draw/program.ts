/** A linked pair of shaders that finds its uniforms by name. */
export class Program {
  private readonly program: WebGLProgram;
  private readonly locations = new Map<string, WebGLUniformLocation | null>();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    vertex: string,
    fragment: string,
  ) {
    this.program = gl.createProgram();
    const logs = [this.attach(gl.VERTEX_SHADER, vertex), this.attach(gl.FRAGMENT_SHADER, fragment)];
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error([...logs, gl.getProgramInfoLog(this.program)].join("\n"));
    }
  }

  private attach(kind: number, source: string): string | null {
    const shader = this.gl.createShader(kind);
    if (!shader) return null;
    this.gl.shaderSource(shader, source);
    this.gl.compileShader(shader);
    this.gl.attachShader(this.program, shader);
    return this.gl.getShaderInfoLog(shader);
  }

  use(): this {
    this.gl.useProgram(this.program);
    return this;
  }

  at(name: string): WebGLUniformLocation | null {
    if (!this.locations.has(name)) this.locations.set(name, this.gl.getUniformLocation(this.program, name));
    return this.locations.get(name) ?? null;
  }
}
