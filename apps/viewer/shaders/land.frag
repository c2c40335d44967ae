uniform sampler2D colors;
uniform sampler2D normals;
uniform sampler2D parent_colors;
uniform sampler2D parent_normals;
uniform vec2 quarter;
uniform float level;
uniform float spacing;
uniform sampler3D noise;
uniform vec3 noise_origin;
uniform float time;
uniform bool level_colors;

centroid in vec3 place;
centroid in vec3 glow;
centroid in vec3 clarity;
centroid in vec3 direct_light;
centroid in float weight;
in vec2 texel;
out vec4 pixel;

const float tile_samples = 257.0;
const float noise_side = 32.0;
// Coarser noise would not repeat with its origin.
const float coarsest_noise = 128.0;

// Texels are seldom smaller than a pixel but along the line of sight, so two taps along it do for mipmaps.
vec4 read(sampler2D picture, vec2 at, vec2 stretch) {
    return 0.5 * (textureLod(picture, (at + 0.5 - stretch) / tile_samples, 0.0) +
                  textureLod(picture, (at + 0.5 + stretch) / tile_samples, 0.0));
}

vec4 blended(sampler2D own, sampler2D parent, vec2 stretch) {
    vec4 fine = read(own, texel, stretch);
    if (weight > 0.999) return fine;
    return mix(read(parent, (texel + quarter * (tile_samples - 1.0)) / 2.0, stretch / 2.0), fine, weight);
}

// Four values from -0.5 to 0.5, which vary over `size` metres.
vec4 noise_at(vec3 where, float size) {
    return textureLod(noise, (where + noise_origin) / (size * noise_side), 0.0) - 0.5;
}

// The sum of the octaves between a pixel's size and a texel's, so that near ground is never a blur.
vec4 grain(float footprint) {
    float texel_size = min(spacing * (2.0 - weight), coarsest_noise / 2.0);
    float size = exp2(ceil(log2(max(footprint, 0.004))));
    vec4 sum = vec4(0.0);
    for (int octave = 0; octave < 8 && size < 2.0 * texel_size; ++octave, size *= 2.0) {
        float share = smoothstep(1.0, 2.0, size / footprint) * (1.0 - smoothstep(1.0, 2.0, size / texel_size));
        sum += share * noise_at(place, size);
    }
    return sum;
}

vec3 tilted(vec3 normal, vec3 by) {
    return normalize(normal + by - normal * dot(by, normal));
}

vec3 water_light(vec3 body, vec3 normal, vec3 up, vec3 to_camera, float footprint) {
    vec3 waves = vec3(0.0);
    // Waves too small to see widen the sun's glitter instead.
    float spread = 0.04;
    float drift = time;
    for (float size = 0.25; size < 32.0; size *= 4.0, drift = -2.0 * drift) {
        float seen = smoothstep(1.0, 4.0, size / footprint);
        if (seen > 0.0) waves += seen * noise_at(place + 0.25 * drift, size).xyz;
        spread += 0.04 * (1.0 - seen);
    }
    normal = tilted(normal, 0.17 * waves);
    float mirrored_rise = abs(dot(reflect(-to_camera, normal), up)) + 0.6 * spread;
    vec3 sky = mix(vec3(0.10, 0.22, 0.50), vec3(0.62, 0.74, 0.90), exp(-5.0 * mirrored_rise));
    float fresnel = 0.02 + 0.98 * pow(1.0 - clamp(dot(normal, to_camera) + 0.5 * spread, 0.0, 1.0), 5.0);
    return mix(body, air * sky * daylight(dot(up, sun)), fresnel) +
           0.025 * glint(normal, sun, to_camera, spread) * direct_light;
}

void main() {
    float far = length(place);
    float footprint = far * pixel_angle;
    vec3 up = plane_horizon > 0.0 ? vec3(0.0, 1.0, 0.0) : normalize(place - centre);
    vec2 across = dFdx(texel);
    vec2 down = dFdy(texel);
    vec2 stretch = clamp(0.25 * (dot(across, across) > dot(down, down) ? across : down), -2.0, 2.0);

    vec4 color = blended(colors, parent_colors, stretch);
    vec3 normal = normalize(blended(normals, parent_normals, stretch).xyz * 2.0 - 1.0);
    vec4 specks = grain(footprint);
    float wet = smoothstep(0.35, 0.65, color.a);
    // Eight bits would show as facets in the glitter on a sea.
    vec3 water_normal = normalize(mix(up, normal, smoothstep(0.02, 0.06, distance(normal, up))));
    normal = mix(tilted(normal, 0.3 * specks.xyz), water_normal, wet);
    vec3 albedo = color.rgb * mix(exp2(0.5 * specks.w), 0.6, wet);
    if (level_colors) albedo = mix(level_color(level - 1.0), level_color(level), weight);

    vec3 direct = direct_light * max(dot(normal, sun), 0.0) * unshaded(place, vec3(0.0));
    vec3 light = exposure() * albedo * (direct + ambient_on(normal, up));
    if (wet > 0.0) light = mix(light, water_light(light, water_normal, up, -place / far, footprint), wet);
    if (plane_horizon > 0.0) light = mix(light, far_ground, smoothstep(0.7, 1.0, far / plane_horizon));

    pixel = vec4(develop(light * clarity + glow) * (ink ? 0.55 : 1.0), 1.0);
    gl_FragDepth = depth_at(far);
}
