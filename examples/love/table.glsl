// A colour table: square slices side by side, with red across a slice, green down
// it, and blue from slice to slice.

uniform Image table;
uniform float side, share;

vec3 lookUp(vec3 cell, float slice) {
    return Texel(table, (cell.rg + 0.5 + vec2(slice * side, 0.0)) / vec2(side * side, side)).rgb;
}

vec4 effect(vec4 unusedTint, Image picture, vec2 place, vec2 unusedPixel) {
    vec4 colour = Texel(picture, place);
    vec3 cell = colour.rgb * (side - 1.0);
    vec3 graded = mix(lookUp(cell, floor(cell.b)), lookUp(cell, ceil(cell.b)), fract(cell.b));
    return vec4(mix(colour.rgb, graded, share), colour.a);
}
