// A full-screen triangle at the far plane.
out vec2 screen_position;

void main() {
    screen_position = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(screen_position, 1.0, 1.0);
}
