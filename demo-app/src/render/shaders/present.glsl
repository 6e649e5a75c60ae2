// Puts one eye's picture in its part of the window, with depth of field.

uniform mat4 model;
uniform sampler2D picture;
uniform sampler2D depth;
uniform sampler2D nearest;
// The near and far planes, the focus distance, and the blur at infinity as a fraction of the picture's height.
uniform vec4 lens;
// The picture's shift for each dioptre between two zero planes, and the zero plane that it was drawn with.
uniform vec4 stereo;
VARYING vec2 uv;

#ifdef VERTEX
void main() {
    uv = position.xy * 0.5 + 0.5;
    gl_Position = model * vec4(position, 1.0);
}
#else
const int TAPS = 32;
const float MOST_BLUR = 0.014;

float metres(float stored) {
    return lens.x * lens.y / (lens.y - stored * (lens.y - lens.x));
}

float blur_radius(float distance) {
    return min(0.5 * lens.w * abs(1.0 - lens.z / distance), MOST_BLUR);
}

void main() {
    // The zero plane comes from a depth that was read back a frame or two ago. If something nearer has appeared since,
    // shifting the picture moves the plane in to it.
    vec2 at = uv - vec2(stereo.x * max(1.0 / metres(texelFetch(nearest, ivec2(0), 0).r) - 1.0 / stereo.y, 0.0), 0.0);
    vec4 sum = vec4(texture(picture, at).rgb, 1.0);
    vec2 size = vec2(textureSize(picture, 0));
    if (lens.w * size.y > 1.0) {
        float distance = metres(texture(depth, at).r), own = blur_radius(distance);
        for (int i = 0; i < TAPS; i++) {
            float radius = MOST_BLUR * (float(i) + 0.5) / float(TAPS), turn = float(i) * 2.39996;
            vec2 tap = at + radius * vec2(cos(turn) * size.y / size.x, sin(turn));
            float there = metres(texture(depth, tap).r);
            // What is behind can't blur over something sharper in front.
            float reach = there > distance ? min(blur_radius(there), own) : blur_radius(there);
            sum += vec4(texture(picture, tap).rgb, 1.0) * smoothstep(radius - 0.001, radius + 0.001, reach);
        }
    }
    result = vec4(sum.rgb / sum.a, 1.0);
}
#endif
