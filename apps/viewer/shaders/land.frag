// Shades a terrain tile's ground and water, with its colours and normals blended in from its coarser parent
// tile's, and with detail noise. atmosphere.glsl, tone_mapping.glsl, specular.glsl and outdoor_lighting.glsl
// are prepended. Lengths are in metres, and a `footprint` is the width of a pixel at the fragment's distance.
uniform sampler2D colors;  // Alpha is 1 on water.
uniform sampler2D normals;  // In world space.
uniform sampler2D parent_colors;
uniform sampler2D parent_normals;
uniform vec2 quadrant;  // The quarter of the parent that the tile covers: 0 or 1 each way.
uniform float level;  // The tile's level of detail. 0 is the coarsest.
uniform float spacing;  // Metres between the tile's texels.
uniform sampler3D noise;
uniform vec3 noise_origin;  // The eye's position, modulo the period of the noise.
uniform float time;  // In seconds.
uniform bool level_colors;  // Colours the ground by its level of detail.

centroid in vec3 position;  // Relative to the eye.
centroid in vec3 in_scatter;  // The light that the air in front adds.
centroid in vec3 transmittance;  // The fraction of light that the air lets through.
centroid in vec3 direct_light;  // The sunlight that reaches the ground.
centroid in float weight;  // The morph weight: 0 shows the parent, and 1 the tile.
in vec2 texel;  // The column and row in the tile's textures.
out vec4 frag_color;

const float tile_samples = 257.0;
const float noise_side = 32.0;
// In metres. Coarser noise would not repeat with the period of `noise_origin`.
const float coarsest_noise = 128.0;

// Cheap anisotropic filtering without mipmaps. LOD selection keeps texels about a pixel wide, so they alias
// only where the ground is foreshortened. This averages two taps along that direction, at `at` - `stretch`
// and `at` + `stretch`, in texels.
vec4 sample_anisotropic(sampler2D map, vec2 at, vec2 stretch) {
    return 0.5 * (textureLod(map, (at + 0.5 - stretch) / tile_samples, 0.0) +
                  textureLod(map, (at + 0.5 + stretch) / tile_samples, 0.0));
}

vec4 sample_morphed(sampler2D own, sampler2D parent, vec2 stretch) {
    vec4 fine = sample_anisotropic(own, texel, stretch);
    if (weight > 0.999) return fine;
    return mix(sample_anisotropic(parent, (texel + quadrant * (tile_samples - 1.0)) / 2.0, stretch / 2.0),
               fine, weight);
}

// Four channels of value noise from -0.5 to 0.5, with features `size` metres across.
vec4 noise_at(vec3 point, float size) {
    return textureLod(noise, (point + noise_origin) / (size * noise_side), 0.0) - 0.5;
}

// Sums the octaves between a pixel's size and a texel's, so that near ground is never a blur.
vec4 detail_noise(float footprint) {
    float texel_size = min(spacing * (2.0 - weight), coarsest_noise / 2.0);
    float size = exp2(ceil(log2(max(footprint, 0.004))));
    vec4 sum = vec4(0.0);
    for (int octave = 0; octave < 8 && size < 2.0 * texel_size; ++octave, size *= 2.0) {
        float octave_weight =
            smoothstep(1.0, 2.0, size / footprint) * (1.0 - smoothstep(1.0, 2.0, size / texel_size));
        sum += octave_weight * noise_at(position, size);
    }
    return sum;
}

vec3 perturbed(vec3 normal, vec3 perturbation) {
    return normalize(normal + perturbation - normal * dot(perturbation, normal));
}

// Waves, the sky's Fresnel reflection and the sun's glitter, over the colour `body` of the water itself.
vec3 water_light(vec3 body, vec3 normal, vec3 up, vec3 to_camera, float footprint) {
    vec3 waves = vec3(0.0);
    // Sum four octaves of waves, which drift in alternating directions. An octave too fine for the pixel adds
    // to the GGX roughness `alpha` instead.
    float alpha = 0.04;
    float drift = time;
    for (float size = 0.25; size < 32.0; size *= 4.0, drift = -2.0 * drift) {
        float wave_weight = smoothstep(1.0, 4.0, size / footprint);
        if (wave_weight > 0.0) waves += wave_weight * noise_at(position + 0.25 * drift, size).xyz;
        alpha += 0.04 * (1.0 - wave_weight);
    }
    normal = perturbed(normal, 0.17 * waves);
    float reflected_cos_zenith = abs(dot(reflect(-to_camera, normal), up)) + 0.6 * alpha;
    vec3 sky = mix(vec3(0.10, 0.22, 0.50), vec3(0.62, 0.74, 0.90), exp(-5.0 * reflected_cos_zenith));
    // Schlick's approximation, with the reflectance of water.
    float fresnel = 0.02 + 0.98 * pow(1.0 - clamp(dot(normal, to_camera) + 0.5 * alpha, 0.0, 1.0), 5.0);
    return mix(body, air_amount * sky * daylight(dot(up, sun)), fresnel) +
           0.025 * ggx_specular(normal, sun, to_camera, alpha) * direct_light;
}

void main() {
    float ray_length = length(position);
    float footprint = ray_length * pixel_angle;
    vec3 up = plane_horizon > 0.0 ? vec3(0.0, 1.0, 0.0) : normalize(position - planet_centre);
    vec2 across = dFdx(texel);
    vec2 down = dFdy(texel);
    // A quarter of the longer axis of the pixel's footprint, in texels.
    vec2 stretch = clamp(0.25 * (dot(across, across) > dot(down, down) ? across : down), -2.0, 2.0);

    vec4 color = sample_morphed(colors, parent_colors, stretch);
    vec3 normal = normalize(sample_morphed(normals, parent_normals, stretch).xyz * 2.0 - 1.0);
    vec4 detail = detail_noise(footprint);
    float wet = smoothstep(0.35, 0.65, color.a);
    // Nearly flat water uses the exact vertical, since 8-bit normals would show as facets in the sun's
    // glitter.
    vec3 water_normal = normalize(mix(up, normal, smoothstep(0.02, 0.06, distance(normal, up))));
    normal = mix(perturbed(normal, 0.3 * detail.xyz), water_normal, wet);
    vec3 albedo = color.rgb * mix(exp2(0.5 * detail.w), 0.6, wet);
    if (level_colors) albedo = mix(level_color(level - 1.0), level_color(level), weight);

    vec3 direct = direct_light * max(dot(normal, sun), 0.0) * sun_visibility(position, vec3(0.0));
    vec3 light = exposure() * albedo * (direct + sky_ambient(normal, up));
    if (wet > 0.0)
        light = mix(light, water_light(light, water_normal, up, -position / ray_length, footprint), wet);
    if (plane_horizon > 0.0)
        light = mix(light, distant_ground_color, smoothstep(0.7, 1.0, ray_length / plane_horizon));

    frag_color = vec4(tone_map(light * transmittance + in_scatter) * (wireframe_pass ? 0.55 : 1.0), 1.0);
    gl_FragDepth = log_depth(ray_length);
}
