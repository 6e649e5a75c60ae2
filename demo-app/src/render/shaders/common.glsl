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
    return mix(vec3(0.74, 0.78, 0.80), vec3(0.16, 0.36, 0.68), pow(clamp(direction.y, 0.0, 1.0), 0.55));
}

vec4 for_display(vec3 light) {
    return vec4(pow(light, vec3(1.0 / 2.2)), 1.0);
}
