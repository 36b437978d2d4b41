// A cover: a tiling picture, revealed through a depth mask and confined by two effects.
// docs/rendering.md gives the formula, and podsim.h the shapes.

varying vec2 tile; // Where this pixel is, in tiles.

#ifdef VERTEX
uniform mat4 toTiles;

vec4 position(mat4 projection, vec4 pixel) {
    tile = (toTiles * pixel).xy;
    return projection * pixel;
}
#endif

#ifdef PIXEL
uniform mat4 toCopies;
uniform Image picture, mask, effectPicture;
uniform bool masked, advanced;
uniform float opacity;
uniform int shapes[2];
uniform vec4 areas[2]; // x, y, inner, outer

const float softness = 0.15;

float factor(int shape, vec4 area) {
    vec2 offset = tile - area.xy;
    float square = max(abs(offset.x), abs(offset.y));
    float reach = shape <= 2 ? length(offset) : shape <= 4 ? square : abs(offset.y);
    float e = clamp((max(area.z, area.w) - reach) / max(area.w - area.z, 0.01), 0.0, 1.0);
    if (shape >= 6) {
        e = square < area.w ? Texel(effectPicture, offset / (2.0 * area.w) + 0.5).r : 0.0;
    }
    return shape == 0 ? 1.0 : shape == 2 || shape == 4 || shape == 7 ? 1.0 - e : e;
}

vec4 effect(vec4 tint, Image unused, vec2 unusedPlace, vec2 unusedPixel) {
    vec2 at = (toCopies * vec4(tile, 0.0, 1.0)).xy;
    float e = factor(shapes[0], areas[0]) * factor(shapes[1], areas[1]);
    float shown = advanced ? opacity * e : opacity;
    if (masked) {
        shown = clamp((shown * (1.0 + softness) - 1.0 + Texel(mask, at).r) / softness, 0.0, 1.0);
    }
    return Texel(picture, at) * tint * shown * (advanced ? 1.0 : e);
}
#endif
