// Transforms an instance of a stone into a shadow cascade. instance.glsl is prepended, and its
// `instance_position` gives the vertex relative to the eye.
uniform mat4 to_clip;

void main() {
    gl_Position = to_clip * vec4(instance_position(), 1.0);
}
