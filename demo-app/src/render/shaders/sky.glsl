// A gradient behind everything.

uniform mat4 from_clip;
VARYING vec4 far_point;

#ifdef VERTEX
void main() {
    far_point = from_clip * vec4(position.xy, 0.99, 1.0);
    gl_Position = vec4(position.xy, 0.0, 1.0);
}
#else
void main() {
    result = for_display(sky_colour(normalize(far_point.xyz / far_point.w)));
}
#endif
