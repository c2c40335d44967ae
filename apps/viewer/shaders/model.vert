// Transforms an instance of a model, for the main pass and for the shadow maps.
uniform mat4 to_clip;

layout(location = 0) in vec3 model_position;
layout(location = 1) in vec3 model_normal;
layout(location = 2) in vec2 model_uv;
layout(location = 3) in vec4 model_tangent;
layout(location = 4) in mat4 placement;  // The instance's model matrix. Its scale is uniform.
layout(location = 8) in vec3 model_color;

centroid out vec3 position;
centroid out vec3 vertex_normal;
centroid out vec4 tangent;
centroid out vec3 vertex_color;
out vec2 uv;

void main() {
    mat3 rotation = mat3(placement) / length(placement[0].xyz);
    position = (placement * vec4(model_position, 1.0)).xyz;
    vertex_normal = rotation * model_normal;
    tangent = vec4(rotation * model_tangent.xyz, model_tangent.w);
    vertex_color = model_color;
    uv = model_uv;
    gl_Position = to_clip * vec4(position, 1.0);
}
