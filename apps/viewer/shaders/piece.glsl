// Geomorphs the instances of a piece: a square of `piece_cells` x `piece_cells` cells of a tile's mesh.
// Vertices have no attributes. They are numbered row by row over the piece and a skirt (a lowered rim) around
// it. Each tile is a layer of the textures, which have a texel for each of its vertices.
uniform sampler2DArray positions;  // Relative to the tile's origin.
uniform sampler2DArray targets;  // The same vertices on the coarser parent tile's mesh.
uniform int stride;  // Every `stride`th vertex is drawn.

layout(location = 0) in vec4 origin_spacing;  // The origin relative to the eye, and the metres between samples.
// The column and row of the first vertex in the tile, and of the same point in the parent.
layout(location = 1) in vec4 first_vertices;
// The morph weights at the ends of the first row, then of the last: 0 for `targets`, 1 for `positions`.
layout(location = 2) in vec4 corner_weights;
// The tile's layer, its parent's, its level, and 1 if it has water. In a shadow map, W is the grid's error in metres.
layout(location = 3) in vec4 tile_numbers;

const int piece_cells = 32;

struct PieceVertex {
    vec3 position;  // Relative to the eye.
    float weight;
    vec4 cells;  // Its column and row in the tile, and in the parent.
    bool is_skirt;
};

PieceVertex piece_vertex() {
    int side = piece_cells / stride + 3;
    ivec2 in_grid = (ivec2(gl_VertexID % side, gl_VertexID / side) - 1) * stride;
    ivec2 in_piece = clamp(in_grid, 0, piece_cells);
    vec2 t = vec2(in_piece) / float(piece_cells);
    float weight = mix(mix(corner_weights.x, corner_weights.y, t.x), mix(corner_weights.z, corner_weights.w, t.x), t.y);
    ivec3 texel = ivec3(ivec2(first_vertices.xy) + in_piece, tile_numbers.x);
    vec3 position = mix(texelFetch(targets, texel, 0).xyz, texelFetch(positions, texel, 0).xyz, weight);
    return PieceVertex(origin_spacing.xyz + position, weight,
                       first_vertices + vec4(in_piece, 0.5 * vec2(in_piece)), in_grid != in_piece);
}
