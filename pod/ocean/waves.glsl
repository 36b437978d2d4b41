// Gerstner waves: the formula of podsim's package ocean, in GLSL ES 3.00.
uniform int waveCount;
uniform highp vec4 waves[16];       // wave vector x and y, amplitude, sideways reach
uniform highp float wavePhases[16]; // at the origin, at the time drawn

// wavePoint returns where the water that rests at q is, and the normal there.
// Both points are relative to the origin that wavePhases was made for.
highp vec3 wavePoint(highp vec2 q, out highp vec3 normal) {
  highp vec3 point = vec3(q, 0.), alongX = vec3(1., 0., 0.), alongY = vec3(0., 1., 0.);
  for (int i = 0; i < waveCount; i++) {
    // GPUs promise little of sin and cos outside one turn.
    highp float angle = mod(dot(waves[i].xy, q) + wavePhases[i] + 3.14159265, 6.28318531) - 3.14159265;
    highp float s = sin(angle), c = cos(angle);
    highp vec3 axes = vec3(waves[i].w * normalize(waves[i].xy), waves[i].z);
    point += axes * vec3(-s, -s, c);
    alongX -= axes * vec3(c, c, s) * waves[i].x;
    alongY -= axes * vec3(c, c, s) * waves[i].y;
  }
  normal = normalize(cross(alongX, alongY));
  return point;
}
