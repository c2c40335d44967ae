// Shades stones on the ground, and asteroids in open space (where `planet_radius` is 0). atmosphere.glsl,
// tone_mapping.glsl, specular.glsl, cut_out.glsl, material.glsl, outdoor_lighting.glsl and
// water_buffer.glsl are prepended.
//
// The metres of dust that hide half of a stone's light, or 0 for no dust.
uniform float dust_distance;
uniform bool level_colors;  // Colours each stone by its level of detail, `level`.
uniform float level;
uniform bool is_impostor;
uniform float least_coverage;  // Of a pixel that is drawn. Multisampling can draw part of one.

centroid in vec3 position;  // In metres, relative to the eye.
centroid in vec3 vertex_normal;
centroid in vec4 tangent;
centroid in float model_height;  // Y in model space, from -1 to 1.
flat in vec3 in_scatter;  // The light that the air in front adds.
flat in vec3 transmittance;  // The fraction of light that the air lets through.
flat in vec3 direct_light;  // The sunlight that reaches the stone.
// While two levels of detail cross-fade, each takes the pixels whose dither is in its range. Z is the scale.
flat in vec3 dither_range_scale;
flat in vec4 ground;  // The albedo beneath a herb, and how far it fades into that.
in vec2 uv;

// The sunlight that bounces back from other asteroids.
const vec3 belt_bounce = vec3(0.05, 0.055, 0.07);

vec3 ambient(vec3 normal) {
    if (planet_radius == 0.0) return belt_bounce * (1.3 - 0.5 * dot(normal, sun));
    vec3 up = normalize(position - planet_centre);
    float canopy = canopy_over(position + up * (1.0 + 0.1 * dither_range_scale.z));
    // The ground hides more of the sky from a stone's base.
    return ambient_light(normal, up, direct_light, canopy) * mix(0.55, 1.0, smoothstep(-0.35, 0.15, model_height));
}

// A leaf looks for its shadow from a little towards the light, since what casts it is a coarser level of
// detail. Some light filters through to leaves in the shade.
float visibility_of(vec3 normal) {
    if (translucency == 0.0) return light_visibility(position, normal);
    vec3 point = position + key_light * dither_range_scale.z * (is_impostor ? 0.2 : 0.07);
    float filtered = 0.16 * translucency * smoothstep(0.05, 0.35, dot(key_light, normalize(-planet_centre)));
    return mix(light_visibility(point, key_light), 1.0, filtered);
}

void main() {
    float covered = coverage(uv);
    if (covered < least_coverage || dither() < dither_range_scale.x || dither() >= dither_range_scale.y) discard;
    float ray_length = length(position);
    // A leaf's normal is that of the crown, from whichever side the leaf is seen.
    float side = gl_FrontFacing || (translucency > 0.0 && !is_impostor) ? 1.0 : -1.0;
    vec3 smooth_normal = side * normalize(vertex_normal);
    MaterialSample material = sample_material(uv, smooth_normal, tangent * vec4(1.0, 1.0, 1.0, side));
    if (level_colors) material.albedo = level_color(level);
    vec3 sunlit = direct_light * visibility_of(smooth_normal);
    vec3 light = direct_lighting(material, key_light, -position / ray_length) * sunlit +
                 material.albedo * material.orm.x * ambient(material.normal);
    if (ground.a > 0.0) {
        vec3 up = vertical_at(position);
        light = mix(light, 0.9 * ground.rgb * (sunlit * max(dot(up, key_light), 0.0) + ambient(up)), ground.a);
    }
    light *= planet_radius > 0.0 ? surface_gain() : 1.0;
    if (dust_distance > 0.0)
        light = mix(dust_glow(position / ray_length), light, exp2(-ray_length / dust_distance));
    frag_color = vec4(tone_map(exposure * (light * transmittance + in_scatter)) * (wireframe_pass ? 0.55 : 1.0), covered);
    frag_water = no_water;
}
