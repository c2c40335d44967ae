// Ambient light and cascaded shadows, shared by the fragment shaders of the ground, the water and the stones.
// It follows atmosphere.glsl. Positions are in metres, relative to the eye.
const int max_cascades = 6;

// From positions to the clip space of each shadow map. The cascades come first, from the nearest. The last
// map looks straight down, and holds what hides the sky.
uniform mat4 shadow_matrices[max_cascades + 1];
uniform int cascade_count;
uniform bool has_sky_map;
uniform sampler2DArrayShadow shadows;
uniform float exposure;

const vec3 starlight = vec3(0.014, 0.016, 0.022);
// What comes down through leaves, as a share of the open sky's light and of the sun's.
const vec3 leaf_filter = vec3(0.36, 0.34, 0.22);
const vec3 leaf_glow = vec3(0.040, 0.046, 0.018);
// The sky's map fills only this share of its texture's width, which blurs it.
const float sky_map_share = 0.125;

// Percentage-closer filtering, with four taps that lie `spread` texels apart.
float sample_shadow_map(int map, vec3 at, float spread) {
    float texel_size = spread / float(textureSize(shadows, 0).x);
    float sum = 0.0;
    for (int i = 0; i < 4; ++i) {
        vec2 offset = (vec2(i & 1, i >> 1) - 0.5) * texel_size;
        sum += textureGrad(shadows, vec4(at.xy + offset, float(map), at.z), vec2(0.0), vec2(0.0));
    }
    return sum / 4.0;
}

// 1 in the middle of a map, and 0 at its edges. Its depth has room for casters beyond that.
float map_weight(vec3 clip) {
    return 1.0 - smoothstep(0.8, 0.98, max(max(abs(clip.x), abs(clip.y)), 1.5 * abs(clip.z)));
}

// The share of the key light that nothing hides, blended across cascades. The position is offset along
// `normal` to prevent shadow acne.
float light_visibility(vec3 position, vec3 normal) {
    float visibility = 0.0;
    // Each cascade leaves the weight that it does not take to the next. What no cascade takes counts as lit.
    float remaining = 1.0;
    for (int i = 0; i < cascade_count && remaining > 0.0; ++i) {
        mat4 matrix = shadow_matrices[i];
        float texel_metres =
            2.0 / float(textureSize(shadows, 0).x) / length(vec3(matrix[0].x, matrix[1].x, matrix[2].x));
        vec3 clip = (matrix * vec4(position + texel_metres * (2.0 * normal + key_light), 1.0)).xyz;
        float weight = remaining * map_weight(clip);
        if (weight > 0.0) visibility += weight * sample_shadow_map(i, 0.5 * clip + 0.5, 1.0);
        remaining -= weight;
    }
    return visibility + remaining;
}

// The share of the sky that trees hide from a point.
float canopy_over(vec3 position) {
    vec3 clip = (shadow_matrices[max_cascades] * vec4(position, 1.0)).xyz;
    float weight = has_sky_map ? map_weight(clip) : 0.0;
    if (weight == 0.0) return 0.0;
    vec3 at = (0.5 * clip + 0.5) * vec3(sky_map_share, sky_map_share, 1.0);
    return weight * (1.0 - sample_shadow_map(cascade_count, at, 2.0));
}

// The light from the sky and from the sunlit land around. `direct` is the key light on open ground.
vec3 ambient_light(vec3 normal, vec3 up, vec3 direct, float canopy) {
    const vec3 land_albedo = vec3(0.17, 0.16, 0.11);
    float openness = 0.5 + 0.5 * dot(normal, up);
    vec3 on_level_ground = direct * max(dot(up, key_light), 0.0);
    vec3 sky = mix(vec3(0.05 * daylight(dot(up, sun))), skylight(dot(up, sun)), air_amount);
    // The sky is brightest on the sun's side, which models what lies in shadow.
    float sunward = 1.0 + 0.45 * dot(normal, sun - up * dot(sun, up));
    vec3 in_the_open = sky * openness * sunward + land_albedo * (on_level_ground + sky) * (1.0 - openness);
    vec3 under_trees = (sky * leaf_filter + on_level_ground * leaf_glow) * (0.55 + 0.45 * openness);
    return starlight / exposure + mix(in_the_open, under_trees, canopy);
}

// Without air the sun is harsher, so lit things are dimmed.
float surface_gain() {
    return mix(0.55, 0.9, air_amount);
}

// A distinct hue for each level of detail, for debugging.
vec3 level_color(float lod) {
    return 0.22 + 0.2 * cos(2.1 * lod + vec3(0.0, 2.1, 4.2));
}

// The vertical, by which normal maps are lit. A plane's is not curved.
vec3 vertical_at(vec3 position) {
    return plane_horizon > 0.0 ? vec3(0.0, 1.0, 0.0) : normalize(position - planet_centre);
}

vec3 perturbed(vec3 normal, vec3 perturbation) {
    return normalize(normal + perturbation - normal * dot(perturbation, normal));
}
