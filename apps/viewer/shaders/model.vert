uniform mat4 to_clip;

layout(location = 0) in vec3 own_position;
layout(location = 1) in vec3 own_normal;
layout(location = 2) in vec2 own_uv;
layout(location = 3) in vec4 own_tangent;
layout(location = 4) in mat4 placement;

centroid out vec3 place;
centroid out vec3 vertex_normal;
centroid out vec4 tangent;
out vec2 uv;

void main() {
    mat3 turn = mat3(placement) / length(placement[0].xyz);
    place = (placement * vec4(own_position, 1.0)).xyz;
    vertex_normal = turn * own_normal;
    tangent = vec4(turn * own_tangent.xyz, own_tangent.w);
    uv = own_uv;
    gl_Position = to_clip * vec4(place, 1.0);
}
