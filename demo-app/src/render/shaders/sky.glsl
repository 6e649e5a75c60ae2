// A gradient behind everything, with the sun and clouds.

uniform mat4 from_clip;
uniform vec4 sun;
VARYING vec4 far_point;

#ifdef VERTEX
void main() {
    far_point = from_clip * vec4(position.xy, 0.99, 1.0);
    gl_Position = vec4(position.xy, 0.0, 1.0);
}
#else
float noise(vec2 at) {
    vec2 cell = floor(at), t = smoothstep(0.0, 1.0, fract(at));
    vec4 corners = fract(sin(dot(cell, vec2(12.99, 78.23)) + vec4(0.0, 12.99, 78.23, 91.22)) * 437.585);
    return mix(mix(corners.x, corners.y, t.x), mix(corners.z, corners.w, t.x), t.y);
}

void main() {
    vec3 way = normalize(far_point.xyz / far_point.w), light = sky_colour(way);
    if (way.y > 0.0) {
        vec2 at = 2.2 * way.xz / (way.y + 0.16);
        float cloud = 0.6 * noise(at) + 0.28 * noise(2.3 * at) + 0.12 * noise(5.1 * at);
        light = mix(light, vec3(1.0, 0.98, 0.95), 0.8 * smoothstep(0.52, 0.8, cloud) * smoothstep(0.0, 0.2, way.y));
    }
    float toward = max(dot(way, sun.xyz), 0.0);
    result = for_display(light + vec3(1.0, 0.85, 0.6) * (0.3 * pow(toward, 24.0) + 3.0 * smoothstep(0.9992, 0.9996, toward)));
}
#endif
