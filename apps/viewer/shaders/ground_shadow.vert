// A vertex of the ground in a shadow map. piece.glsl is prepended.
uniform mat4 to_clip;
uniform vec3 planet_centre;  // Relative to the eye.
uniform vec3 key_light;

void main() {
    PieceVertex vertex = piece_vertex();
    // This mesh is coarser than the one that is seen, so it is sunk and moved back from the light. Otherwise
    // it would shade the hollows that it spans.
    float cell = 2.0 * origin_spacing.w * float(stride);
    vec3 sunk = vertex.position - normalize(vertex.position - planet_centre) * cell * (vertex.is_skirt ? 1.0 : 0.08) - key_light * cell;
    gl_Position = to_clip * vec4(sunk, 1.0);
    // A mountain far towards the sun is flattened onto the map's near plane, and still casts its shadow.
    gl_Position.z = max(gl_Position.z, -1.0);
}
