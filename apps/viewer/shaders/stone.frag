// Shades stones on the ground, and asteroids in open space (where `planet_radius` is 0). atmosphere.glsl,
// tone_mapping.glsl, specular.glsl, cut_out.glsl, material.glsl and outdoor_lighting.glsl are prepended.
//
// The metres of dust that hide half of a stone's light, or 0 for no dust.
uniform float dust_distance;
uniform bool level_colors;  // Colours each stone by its level of detail, `level`.
uniform float level;

centroid in vec3 position;  // In metres, relative to the eye.
centroid in vec3 vertex_normal;
centroid in vec4 tangent;
centroid in float model_height;  // Y in model space, from -1 to 1.
flat in vec3 in_scatter;  // The light that the air in front adds.
flat in vec3 transmittance;  // The fraction of light that the air lets through.
flat in vec3 direct_light;  // The sunlight that reaches the stone.
in vec2 uv;
out vec4 frag_color;

// The sunlight that bounces back from the ground, and from other asteroids.
const vec3 ground_bounce = vec3(0.085, 0.08, 0.06);
const vec3 belt_bounce = vec3(0.05, 0.055, 0.07);

vec3 ambient(vec3 normal) {
    if (planet_radius == 0.0) return belt_bounce * (1.3 - 0.5 * dot(normal, sun));
    vec3 up = normalize(position - planet_centre);
    vec3 bounced = ground_bounce * direct_light * max(dot(up, sun), 0.0) * (1.0 - dot(normal, up));
    // The ground hides more of the sky from a stone's base.
    return (sky_ambient(normal, up) + bounced) * mix(0.55, 1.0, smoothstep(-0.35, 0.15, model_height));
}

void main() {
    if (is_hole(uv)) discard;
    float ray_length = length(position);
    // A leaf's normal is that of the crown, from whichever side the leaf is seen.
    vec3 smooth_normal = normalize(gl_FrontFacing || translucency > 0.0 ? vertex_normal : -vertex_normal);
    MaterialSample material = sample_material(uv, smooth_normal, tangent);
    if (level_colors) material.albedo = level_color(level);
    // Some sunlight filters through leaves to those in their shade.
    vec3 direct = direct_lighting(material, sun, -position / ray_length) * direct_light *
                  mix(sun_visibility(position, translucency > 0.0 ? sun : smooth_normal), 1.0, 0.4 * translucency);
    vec3 light = (planet_radius > 0.0 ? exposure() : 1.0) *
                 (direct + material.albedo * material.orm.x * ambient(material.normal));
    if (dust_distance > 0.0)
        light = mix(dust_glow(position / ray_length), light, exp2(-ray_length / dust_distance));
    frag_color = vec4(tone_map(light * transmittance + in_scatter) * (wireframe_pass ? 0.55 : 1.0), 1.0);
    gl_FragDepth = log_depth(ray_length);
}
