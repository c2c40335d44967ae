// Transforms an instance of a stone into a shadow cascade. instance.glsl is prepended, and its
// `instance_position` gives the vertex relative to the eye.
uniform mat4 to_clip;

layout(location = 2) in vec2 model_uv;
out vec2 uv;

void main() {
    uv = model_uv;
    gl_Position = to_clip * vec4(instance_position(), 1.0);
    gl_Position.z = max(gl_Position.z, -1.0);
}
