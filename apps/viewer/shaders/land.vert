// Geomorphs one piece of a terrain tile: a square of `piece_cells` x `piece_cells` cells of its mesh. There
// are no vertex attributes: vertices are numbered row by row over the piece and a skirt (a lowered rim)
// around it. atmosphere.glsl is prepended. Lengths are in metres.
uniform sampler2D positions;  // One texel for each vertex of the tile, relative to `origin`.
uniform sampler2D targets;  // The same vertices on the coarser parent tile's mesh.
uniform vec3 origin;  // The tile's origin, relative to the eye.
uniform vec2 first_vertex;  // The column and row of the piece's first vertex in the tile.
// The morph weights at the ends of the piece's first row, then of its last: 0 for `targets`, 1 for
// `positions`.
uniform vec4 weights;

// Centroid sampling, since values extrapolated to the centre of a pixel outside a thin triangle would be
// wild.
centroid out vec3 position;  // Relative to the eye.
centroid out vec3 in_scatter;
centroid out vec3 transmittance;
centroid out vec3 direct_light;
centroid out float weight;
out vec2 texel;  // In the tile's colour and normal maps, which have two texels to a mesh cell.

const int piece_cells = 32;

void main() {
    ivec2 grid_index = ivec2(gl_VertexID % (piece_cells + 3), gl_VertexID / (piece_cells + 3)) - 1;
    ivec2 piece_index = clamp(grid_index, 0, piece_cells);
    vec2 t = vec2(piece_index) / float(piece_cells);
    ivec2 vertex = ivec2(first_vertex) + piece_index;
    weight = mix(mix(weights.x, weights.y, t.x), mix(weights.z, weights.w, t.x), t.y);
    position = origin + mix(texelFetch(targets, vertex, 0).xyz, texelFetch(positions, vertex, 0).xyz, weight);
    texel = 2.0 * vec2(vertex);

    vec3 curved = apply_curvature(position);
    vec3 up = normalize(curved - planet_centre);
    float ray_length = length(curved);
    Scattering scattering = scattering_over_ground(curved / ray_length, ray_length);
    in_scatter = scattering.in_scatter;
    transmittance = scattering.transmittance;
    direct_light = sunlight_on_ground(curved);

    // Where a vertex lies on a coarser neighbour's edge, rounding leaves pinholes. The skirt closes them.
    if (grid_index != piece_index) curved -= up * ray_length * pixel_angle;
    gl_Position = to_clip_space(curved);
}
