// Shades the ground, and what is seen down through water. water.frag adds the reflections. atmosphere.glsl,
// tone_mapping.glsl, specular.glsl, outdoor_lighting.glsl, clouds.glsl, water_buffer.glsl and splat.glsl are
// prepended. A `footprint` is the width in metres of a pixel at the fragment's distance.
uniform mat3 splat_axes;  // From the world's axes to the splat's.
uniform float max_anisotropy;  // Of the materials' filter.
uniform bool level_colors;  // Colours the ground by its level of detail.
uniform sampler2DArray colors;  // Alpha is 1 on water.
uniform sampler2DArray normals;  // In world space.

centroid in vec3 in_scatter;  // The light that the air in front adds.
centroid in vec3 transmittance;  // The fraction of light that the air lets through.
centroid in vec3 direct_light;  // The key light that the air and the clouds let through.
centroid in float morph_weight;  // 0 shows the parent, and 1 the tile.
centroid in vec4 water;  // The current in metres a second, and the depth.
in vec3 position;  // In metres, relative to the eye.
in vec4 texels;  // The column and row in the tile's maps, and in its parent's.
flat in vec3 tile;  // Its layer, its parent's, and its level.
centroid in vec4 stony;
centroid in vec4 soft;

// Per metre of depth, on the way down and up again.
const vec3 water_absorption = vec3(1.15, 0.5, 0.5);

// Cheap anisotropic filtering without mipmaps. LOD selection keeps texels wider than a pixel, so they alias
// only where the ground is foreshortened. This averages two taps along that direction, `stretch` texels to
// each side.
vec4 sample_anisotropic(sampler2DArray map, vec2 at, float layer, vec2 stretch) {
    float side = float(textureSize(map, 0).x);
    return 0.5 * (textureLod(map, vec3((at + 0.5 - stretch) / side, layer), 0.0) +
                  textureLod(map, vec3((at + 0.5 + stretch) / side, layer), 0.0));
}

vec4 sample_morphed(sampler2DArray map) {
    vec2 across = dFdx(texels.xy);
    vec2 down = dFdy(texels.xy);
    vec2 stretch = clamp(0.25 * (dot(across, across) > dot(down, down) ? across : down), -2.0, 2.0);
    vec4 own = sample_anisotropic(map, texels.xy, tile.x, stretch);
    if (morph_weight > 0.999) return own;
    return mix(sample_anisotropic(map, texels.zw, tile.y, stretch / 2.0), own, morph_weight);
}

// The share of a fragment that is water, from the colour map's alpha. Close by, the water thins out to
// nothing at its edge.
float water_share(float mask, float footprint) {
    return smoothstep(0.35, 0.65, mask) * smoothstep(0.0, 0.06, water.w + 0.5 * max(footprint - 0.05, 0.0));
}

// The step to the next pixel, shortened where the filter would otherwise blur the ground across it.
vec3 sharpened(vec3 step_to_next, float footprint) {
    return step_to_next * min(sqrt(max_anisotropy * footprint / length(step_to_next)), 1.0);
}

// The tiling materials, in the colour of the exported map. A bed keeps its own, since the map shows its water.
GroundSample sample_ground(vec4 color, vec3 normal, float footprint) {
    SplatPoint point = SplatPoint(splat_axes * position, splat_axes * sharpened(dFdx(position), footprint),
                                  splat_axes * sharpened(dFdy(position), footprint),
                                  projection_weights(splat_axes * normal), footprint);
    float road = max(1.0 - dot(stony + soft, vec4(1.0)), 0.0);
    vec3 expected;
    GroundSample ground = sample_splat(
        float[](stony.x, stony.y, stony.z, stony.w, soft.x, soft.y, soft.z, soft.w, road), point, expected);
    float is_bed = smoothstep(0.0, 0.2, color.a) * (1.0 - smoothstep(0.5, 4.0, footprint));
    ground.color_height.rgb *= mix(color.rgb / expected, vec3(0.62), is_bed);
    ground.slope = ground.slope * splat_axes;
    return ground;
}

void main() {
    float ray_length = length(position);
    float footprint = ray_length * pixel_angle;
    vec3 up = vertical_at(position);
    vec4 color = sample_morphed(colors);
    vec3 land_normal = normalize(sample_morphed(normals).xyz * 2.0 - 1.0);
    GroundSample ground = sample_ground(color, land_normal, footprint);

    // From afar, a narrow river's depth is lost between vertices, so it counts as deep.
    float wet = water_share(color.a, footprint);
    vec3 clearness = mix(vec3(1.0), exp(-water_absorption * (water.w + footprint)), wet);
    frag_water = encode_water(WaterSample(water.xyz, water.w, wet), up);
    vec3 albedo = mix(0.42 * color.rgb, ground.color_height.rgb, clearness);
    if (level_colors) albedo = mix(level_color(tile.z - 1.0), level_color(tile.z), morph_weight);
    vec3 normal = perturbed(land_normal, ground.slope * clearness.g);
    float occlusion = mix(1.0, ground.occlusion_roughness.x, clearness.g);

    // Bumps on a slope that faces away are in the slope's own shadow.
    float cosine = max(dot(normal, key_light), 0.0) * smoothstep(-0.12, 0.08, dot(land_normal, key_light));
    vec3 direct = cosine > 0.0 ? direct_light * cosine * light_visibility(position, land_normal) : vec3(0.0);
    float roughness = max(ground.occlusion_roughness.y, 0.4);
    float gloss = 0.04 * (1.0 - roughness) * clearness.r *
                  ggx_specular(normal, key_light, -position / ray_length, roughness * roughness);
    vec3 ambient = ambient_light(normal, up, direct_light, canopy_over(position + up));
    vec3 light = surface_gain() * (direct * (albedo * sqrt(occlusion) + gloss) + albedo * ambient * occlusion);
    if (plane_horizon > 0.0)
        light = mix(light, distant_ground_color * daylight(sun.y), smoothstep(0.7, 1.0, ray_length / plane_horizon));
    frag_color = vec4(tone_map(exposure * (light * transmittance + in_scatter)) * (wireframe_pass ? 0.55 : 1.0), 1.0);
}
