// Put before every shader.

#ifdef VERTEX
#define VARYING out
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 extra;
#else
#define VARYING in
out vec4 result;
#endif

// In linear light.
vec3 sky_colour(vec3 direction) {
    return mix(vec3(0.72, 0.80, 0.86), vec3(0.10, 0.30, 0.70), pow(clamp(direction.y, 0.0, 1.0), 0.55));
}

// Bright light rolls off, and doesn't clip.
vec4 for_display(vec3 light) {
    return vec4(pow(light / pow(1.0 + pow(light, vec3(4.0)), vec3(0.25)), vec3(1.0 / 2.2)), 1.0);
}
