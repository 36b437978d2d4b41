// The GLSL twins of the CPU renderer's kernels. All positions are in pixels, with y down.

/** Covers the rectangle `bounds`, given as left, top, right and bottom. */
export const vertex = `#version 300 es
uniform vec4 bounds;
uniform vec2 view;
out vec2 pixel;
void main() {
  pixel = mix(bounds.xy, bounds.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  gl_Position = vec4((pixel / view * 2. - 1.) * vec2(1, -1), 0, 1);
}`;

const fragment = (body: string) => `#version 300 es
precision highp float;
precision highp int;
uniform vec2 view;
uniform vec4 color;
uniform sampler2D image;
uniform float level;
uniform mat3x2 toImage;
in vec2 pixel;
out vec4 result;
${body}`;

export const sprite = fragment(`
uniform bool hardEdged;
uniform vec2 share;
void main() {
  vec2 uv = toImage * vec3(pixel, 1);
  if (hardEdged && (min(uv.x, uv.y) < 0. || max(uv.x, uv.y) > 1.)) discard;
  uv *= share;
  // Fade over the outermost texel, as if the image had a transparent border.
  vec2 inside = min(uv, 1. - uv) * vec2(textureSize(image, int(level)));
  vec2 edge = clamp(inside + .5, 0., 1.);
  result = textureLod(image, uv, level) * color * edge.x * edge.y;
}`);

export const cover = fragment(`
uniform sampler2D mask, effectImage;
uniform float maskLevel, opacity;
uniform bool masked, quad, advanced;
uniform ivec2 shapes;
uniform vec4 areas[2];
const float softness = .15;

float factor(int shape, vec4 area) {
  if (shape == 0) return 1.;
  vec2 from = pixel - area.xy, d = abs(from);
  float e;
  if (shape >= 6) {
    e = max(d.x, d.y) < area.w ? textureLod(effectImage, from / (2. * area.w) + .5, 0.).r : 0.;
  } else {
    float distance = shape <= 2 ? length(d) : shape <= 4 ? max(d.x, d.y) : d.y;
    e = clamp((area.w - distance) / max(area.w - area.z, 1e-4), 0., 1.);
  }
  return shape == 2 || shape == 4 || shape == 7 ? 1. - e : e;
}

vec2 quarter(vec2 uv) {
  uvec2 cell = uvec2(ivec2(floor(uv * 2.)) & 127);
  uint h = cell.x * 0x9E3779B1u ^ cell.y * 0x85EBCA77u;
  h = (h ^ h >> 15) * 0x2C1B3C6Du >> 30;
  return (fract(uv * 2.) + vec2(h & 1u, h >> 1)) * .5;
}

void main() {
  vec2 uv = toImage * vec3(pixel, 1);
  if (quad) uv = quarter(uv);
  float e = factor(shapes.x, areas[0]) * factor(shapes.y, areas[1]);
  float c = advanced ? opacity * e : opacity;
  if (masked) c = clamp((c * (1. + softness) - 1. + textureLod(mask, uv, maskLevel).r) / softness, 0., 1.);
  result = textureLod(image, uv, level) * color * (advanced ? c : c * e);
}`);

export const tint = fragment(`
uniform vec4 lower;
void main() { result = mix(color, lower, pixel.y / view.y); }`);

/** Looks the painted picture up in a colour table: a row of square slices, one for each blue. */
export const grade = fragment(`
uniform sampler2D painted;
uniform float blend;
void main() {
  vec3 before = texelFetch(painted, ivec2(gl_FragCoord.xy), 0).rgb;
  vec2 size = vec2(textureSize(image, 0));
  vec3 at = before * (size.y - 1.);
  float slice = min(floor(at.b), size.y - 2.);
  vec2 uv = (vec2(slice * size.y, 0) + at.rg + .5) / size;
  vec3 after = mix(textureLod(image, uv, 0.).rgb, textureLod(image, uv + vec2(1. / size.y, 0), 0.).rgb, at.b - slice);
  result = vec4(mix(before, after, blend), 1);
}`);
