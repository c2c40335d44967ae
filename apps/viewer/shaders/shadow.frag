// The shadow pass writes only depth. cut_out.glsl is prepended.
in vec2 uv;

void main() {
    if (is_hole(uv)) discard;
}
