// Sunlit surfaces with shadows, fog and a one-metre grid. Positions are relative to the eye.

uniform mat4 to_clip;
uniform mat4 to_shadow;
uniform mat4 model;
uniform vec4 sun;
// The eye's place within the grid's two-metre period, and how much fog there is.
uniform vec4 grid_origin;
// Its fourth part is how much of the surface is drawn.
uniform vec4 paint;
// The pattern's number, how much the surface glows, and whether its edges are bevelled.
uniform vec4 finish;
uniform sampler2DShadow shadows;
VARYING vec3 place;
VARYING vec3 normal;
// Metres from the model's centre along its own axes, and half its size.
VARYING vec3 local;
flat VARYING vec3 extent;

#ifdef VERTEX
void main() {
    place = (model * vec4(position, 1.0)).xyz;
    normal = transpose(inverse(mat3(model))) * extra.xyz;
    extent = 0.5 * vec3(length(model[0]), length(model[1]), length(model[2]));
    local = 2.0 * position * extent;
    gl_Position = to_clip * vec4(place, 1.0);
}
#else
float sunlight(vec3 n) {
    vec3 at = (to_shadow * vec4(place + n * 0.07, 1.0)).xyz * 0.5 + 0.5;
    vec2 texel = 0.7 / vec2(textureSize(shadows, 0));
    float lit = 0.0;
    for (int i = 0; i < 4; i++) {
        lit += texture(shadows, vec3(at.xy + texel * (vec2(i % 2, i / 2) * 2.0 - 1.0), at.z - 0.0002)) / 4.0;
    }
    float beyond_the_map = smoothstep(0.45, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5)));
    return max(lit, beyond_the_map) * max(dot(n, sun.xyz), 0.0);
}

float grid(vec3 n) {
    vec3 p = place + grid_origin.xyz;
    vec3 a = abs(n);
    vec2 uv = a.y > max(a.x, a.z) ? p.xz : a.x > a.z ? p.zy : p.xy;
    vec2 pixel = fwidth(uv) + 1e-5;
    vec2 line = 1.0 - smoothstep(0.008 - pixel, 0.008 + pixel, abs(fract(uv + 0.5) - 0.5));
    float distinct = 1.0 - smoothstep(0.03, 0.3, max(pixel.x, pixel.y));
    return (0.2 * max(line.x, line.y) + 0.06 * mod(floor(uv.x) + floor(uv.y), 2.0)) * distinct;
}

// A window every three metres, counted from the top of a wall and from its middle.
float window(vec3 n) {
    bool side = abs(n.x) > 0.5;
    vec2 uv = vec2(side ? local.z : local.x, extent.y - local.y), room = vec2(side ? extent.z : extent.x, 2.0 * extent.y);
    vec2 centre = vec2(round(uv.x / 2.6) * 2.6, floor(uv.y / 3.0) * 3.0 + 1.4), pixel = fwidth(uv);
    vec2 inside = smoothstep(pixel, -pixel, abs(uv - centre) - vec2(0.5, 0.7));
    return inside.x * inside.y * float(abs(n.y) < 0.5 && all(lessThan(abs(centre) + 0.8, room)));
}

vec3 surface_colour(vec3 n) {
    vec3 colour = pow(paint.rgb, vec3(2.2));
    int pattern = int(finish.x + 0.5);
    if (pattern == 1) colour *= 1.0 - grid(n);
    if (pattern == 2) colour = mix(colour, vec3(0.05, 0.08, 0.12), window(n));
    if (pattern == 3) colour *= 0.15 + 0.85 * smoothstep(0.2, 0.25, abs(fract((local.x + local.y + local.z) / 1.6) - 0.5) + 0.08);
    // The middle of the three gaps to a box's faces is the distance to an edge.
    vec3 gap = extent - abs(local);
    float edge = max(min(gap.x, gap.y), min(max(gap.x, gap.y), gap.z)), pixel = fwidth(edge) + 1e-4;
    return colour * (1.0 + 0.3 * finish.z * smoothstep(0.035 + pixel, 0.035 - pixel, edge) * min(0.03 / pixel, 1.0));
}

void main() {
    // Fading by dropping pixels needs no sorting.
    ivec2 cell = ivec2(gl_FragCoord.xy);
    int coarse = (cell.x ^ cell.y) & 1, fine = ((cell.x ^ cell.y) >> 1) & 1;
    if (paint.a < (float(coarse * 8 + (cell.y & 1) * 4 + fine * 2 + ((cell.y >> 1) & 1)) + 0.5) / 16.0) discard;

    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    vec3 ambient = mix(vec3(0.26, 0.22, 0.19), vec3(0.34, 0.40, 0.50), n.y * 0.5 + 0.5) * (1.0 + 0.18 * n.x + 0.08 * n.z);
    vec3 light = ambient + vec3(1.0, 0.88, 0.70) * sunlight(n) + finish.y;
    vec3 colour = surface_colour(n) * light;
    float fog = grid_origin.w * (1.0 - exp(-pow(length(place) / 260.0, 1.5)));
    result = for_display(mix(colour, sky_colour(vec3(0.0)), fog));
}
#endif
