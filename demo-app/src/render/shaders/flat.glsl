// Unlit shapes with a colour at each vertex: debug lines, and casters of shadows.

uniform mat4 to_clip;
uniform mat4 model;
VARYING vec4 colour;

#ifdef VERTEX
void main() {
    colour = extra;
    gl_Position = to_clip * model * vec4(position, 1.0);
}
#else
void main() {
    result = colour;
}
#endif
