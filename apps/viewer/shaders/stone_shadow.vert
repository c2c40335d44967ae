uniform mat4 to_clip;

void main() {
    gl_Position = to_clip * vec4(placed(), 1.0);
}
