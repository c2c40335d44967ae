// A vertex of the ground, or of the water on it. atmosphere.glsl, clouds.glsl and piece.glsl are prepended.
uniform sampler2DArray stony_weights;  // Rock, scree, gravel and sand.
uniform sampler2DArray soft_weights;  // Soil, grass, forest floor and snow. The rest is road.
uniform sampler2DArray waters;  // As `TileMesh::water`.

// Centroid sampling, since values extrapolated to the centre of a pixel outside a thin triangle would be
// wild.
centroid out vec3 in_scatter;
centroid out vec3 transmittance;
centroid out vec3 direct_light;
centroid out float morph_weight;
centroid out vec4 stony;
centroid out vec4 soft;
centroid out vec4 water;  // The current in metres a second, and the depth.
out vec3 position;  // Relative to the eye.
out vec4 texels;  // In the tile's colour and normal maps, and in its parent's.
flat out vec3 tile;  // Its layer, its parent's, and its level.

vec4 morphed(sampler2DArray map, PieceVertex vertex) {
    vec4 uv = (vertex.cells + 0.5) / float(textureSize(map, 0).x);
    vec4 own = textureLod(map, vec3(uv.xy, tile_numbers.x), 0.0);
    return mix(textureLod(map, vec3(uv.zw, tile_numbers.y), 0.0), own, vertex.weight);
}

void main() {
    PieceVertex vertex = piece_vertex();
    position = vertex.position;
    morph_weight = vertex.weight;
    texels = 2.0 * vertex.cells;
    tile = tile_numbers.xyz;
    stony = morphed(stony_weights, vertex);
    soft = morphed(soft_weights, vertex);
    water = vec4(0.0);
    if (tile_numbers.w > 0.0) {
        vec4 codes = morphed(waters, vertex) * (255.0 / 32.0);
        water = vec4(codes.xyz - 4.0, codes.w * codes.w);
    }

    vec3 curved = apply_curvature(position);
    float ray_length = length(curved);
    Scattering scattering = scattering_over_ground(curved / ray_length, ray_length);
    in_scatter = scattering.in_scatter;
    transmittance = scattering.transmittance;
    direct_light = direct_light_at(curved) * cloud_shadow(curved);

    // Where a vertex lies on a coarser neighbour's edge, rounding leaves pinholes. The skirt closes them.
    if (vertex.is_skirt) curved -= normalize(curved - planet_centre) * ray_length * pixel_angle;
    gl_Position = to_clip_space(curved);
}
