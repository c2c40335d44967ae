// A vertex of the ground in a shadow map. piece.glsl is prepended.
uniform mat4 to_clip;
uniform vec3 planet_centre;  // Relative to the eye.
uniform vec3 key_light;

void main() {
    PieceVertex vertex = piece_vertex();
    // This mesh is coarser than the one that is seen, so it is sunk and moved back from the light. Otherwise
    // it would shade the hollows that it spans.
    float error = tile_numbers.w;
    float depth = vertex.is_skirt ? 2.0 * (error + origin_spacing.w) : 0.7 * error;
    vec3 sunk = vertex.position - normalize(vertex.position - planet_centre) * depth - key_light * (error + origin_spacing.w);
    gl_Position = to_clip * vec4(sunk, 1.0);
    // A mountain far towards the sun is flattened onto the map's near plane, and still casts its shadow.
    gl_Position.z = max(gl_Position.z, -1.0);
}
