// Shrinks a depth buffer, keeping the nearest depth of each block.

uniform sampler2D depth;
// The size of the result.
uniform vec4 size;

#ifdef VERTEX
void main() {
    gl_Position = vec4(position.xy, 0.0, 1.0);
}
#else
void main() {
    ivec2 whole = textureSize(depth, 0), block = ivec2(ceil(vec2(whole) / size.xy));
    float nearest = 1.0;
    for (int y = 0; y < block.y; y++) {
        for (int x = 0; x < block.x; x++) {
            nearest = min(nearest, texelFetch(depth, min(ivec2(gl_FragCoord.xy) * block + ivec2(x, y), whole - 1), 0).r);
        }
    }
    gl_FragDepth = nearest;
    result = vec4(0.0);
}
#endif
