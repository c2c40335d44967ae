// One piece of a tile. Vertices are numbered row by row over the piece and a skirt around it.
uniform sampler2D positions;
uniform sampler2D targets;
uniform vec3 origin;
uniform vec2 first;
uniform vec4 weights;

// Outside a thin triangle, values at the pixel's middle would be wild.
centroid out vec3 place;
centroid out vec3 glow;
centroid out vec3 clarity;
centroid out vec3 direct_light;
centroid out float weight;
out vec2 texel;

const int piece_cells = 32;

void main() {
    ivec2 spot = ivec2(gl_VertexID % (piece_cells + 3), gl_VertexID / (piece_cells + 3)) - 1;
    ivec2 within = clamp(spot, 0, piece_cells);
    vec2 share = vec2(within) / float(piece_cells);
    ivec2 vertex = ivec2(first) + within;
    weight = mix(mix(weights.x, weights.y, share.x), mix(weights.z, weights.w, share.x), share.y);
    place = origin + mix(texelFetch(targets, vertex, 0).xyz, texelFetch(positions, vertex, 0).xyz, weight);
    texel = 2.0 * vec2(vertex);

    vec3 drawn = bent(place);
    vec3 up = normalize(drawn - centre);
    float far = length(drawn);
    Veil veil = veil_over_ground(drawn / far, far);
    glow = veil.glow;
    clarity = veil.clarity;
    direct_light = sunlight_on_ground(drawn);

    // Where a vertex lies on a coarser neighbour's edge, rounding leaves pinholes. The skirt closes them.
    if (spot != within) drawn -= up * far * pixel_angle;
    gl_Position = projected(drawn);
}
