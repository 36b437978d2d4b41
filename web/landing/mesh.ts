/** Vertices on the GPU. `layout` gives the number of floats in each attribute. */
export class Mesh {
  private readonly array: WebGLVertexArrayObject;
  private readonly buffer: WebGLBuffer;
  private indexBuffer?: WebGLBuffer;
  private readonly stride: number;
  private count = 0;

  /** If `instanced`, each vertex stands for a strip of four that the shader places. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    layout: readonly number[],
    private readonly instanced = false,
  ) {
    this.array = gl.createVertexArray();
    this.buffer = gl.createBuffer();
    this.stride = layout.reduce((sum, size) => sum + size);
    gl.bindVertexArray(this.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    let offset = 0;
    for (const [location, size] of layout.entries()) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 4 * this.stride, 4 * offset);
      gl.vertexAttribDivisor(location, Number(instanced));
      offset += size;
    }
  }

  fill(vertices: ArrayLike<number>, indexes?: Uint16Array): this {
    const { gl } = this;
    gl.bindVertexArray(this.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), this.instanced ? gl.STREAM_DRAW : gl.STATIC_DRAW);
    this.count = indexes?.length ?? vertices.length / this.stride;
    if (indexes) {
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (this.indexBuffer ??= gl.createBuffer()));
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indexes, gl.STATIC_DRAW);
    }
    return this;
  }

  draw(): void {
    const { gl } = this;
    gl.bindVertexArray(this.array);
    if (this.instanced) gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, this.count);
    else if (this.indexBuffer) gl.drawElements(gl.TRIANGLES, this.count, gl.UNSIGNED_SHORT, 0);
    else gl.drawArrays(gl.TRIANGLES, 0, this.count);
  }
}
