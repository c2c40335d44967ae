// The pattern of the clouds, as in asset/clouds.cpp. It follows atmosphere.glsl. Positions are in metres,
// relative to the eye.
uniform sampler3D noise;  // Red is billowy, and the other channels are smooth.
uniform float cloud_cover;
uniform vec2 cloud_layer;  // Its base above the datum, and its thickness.
uniform mat3 cloud_axes;  // From the world's axes to the pattern's.
uniform vec3 cloud_origin;  // The eye in the pattern.
uniform vec3 fair_weather;  // On a planet, the direction in which the cover is `cloud_cover`.

const float cloud_period = 1048576.0;
const float noise_side = 64.0;
const vec3 cloud_warp = vec3(700.0, 1900.0, -500.0) / cloud_period;

// Four channels, in standard deviations. `at` is in repeats of the noise, and `blur` is the width in repeats
// to average over.
vec4 noise_at(vec3 at, float blur) {
    return (textureLod(noise, at, log2(blur * noise_side + 1e-6)) - 0.5) / 0.16;
}

// The cover near a point. A planet has weather systems, which its rotation draws out along the parallels.
float cloud_cover_at(vec3 position) {
    if (plane_horizon > 0.0) return cloud_cover;
    vec3 up = normalize(position - planet_centre);
    vec3 swirled = up * vec3(1.0, 1.4, 1.0) + 0.11 * noise_at(0.17 * up, 0.0).gba;
    swirled += 0.014 * noise_at(0.9 * swirled, 0.0).gba;
    // Fronts are the ridges of the noise.
    float weather = 0.8 - abs(noise_at(0.23 * swirled, 0.0).g) + 0.45 * noise_at(1.3 * swirled, 0.0).b +
                    0.32 * noise_at(5.9 * swirled, 0.0).r;
    return cloud_cover * (1.0 + smoothstep(0.01, 0.09, distance(up, fair_weather)) * (0.85 * weather - 0.15));
}

// How far a point lies inside a cloud: negative in clear air. `rise` runs from 0 to 1 up through the layer.
// Detail that is smaller than `footprint` is left out.
float cloud_depth(vec3 position, float rise, float cover, float footprint, int octaves) {
    vec3 at = cloud_axes * position + cloud_origin;
    if (plane_horizon > 0.0) at.y = cloud_layer.x + rise * cloud_layer.y;
    at /= cloud_period;
    float blur = footprint / cloud_period;
    // Long waves move the pattern through the cube of noise, so that no repeat shows.
    vec4 phases = mat3x4(3.0, -2.0, 23.0, -17.0, 1.0, -3.0, 7.0, 5.0, 2.0, 5.0, 11.0, 29.0) * at;
    at += cloud_warp * dot(smoothstep(0.0, 0.5, abs(fract(phases) - 0.5)), vec4(14.0, 14.0, 2.6, 2.6));
    float patches = noise_at(13.0 * at, 13.0 * blur).g;
    // A cloud has a flat base, and narrows towards its top.
    float depth = 4.6 * cover - 2.3 - 1.7 * rise * rise + 0.5 * patches + 0.9 * noise_at(112.0 * at, 112.0 * blur).r;
    if (depth < -1.2) return depth;
    if (octaves > 1) depth += 0.36 * noise_at(464.0 * at, 464.0 * blur).r;
    if (octaves > 2) depth += 0.15 * noise_at(1700.0 * at, 1700.0 * blur).r;
    return depth;
}

// The share of the key light that the clouds let through to a point.
float cloud_shadow(vec3 position) {
    vec3 up = normalize(position - planet_centre);
    float rise = cloud_layer.x + 0.25 * cloud_layer.y - height_at(position) * scale_height;
    if (cloud_cover == 0.0 || rise < 0.0) return 1.0;
    vec3 above = position + key_light * (rise / max(dot(key_light, up), 0.15));
    float footprint = 8.0 * pixel_angle * length(position);
    float softness = 0.3 + smoothstep(300.0, 3000.0, footprint);
    float depth = cloud_depth(above, 0.25, cloud_cover_at(above), footprint, 1);
    return 1.0 - 0.8 * smoothstep(-softness, softness, depth - 0.2);
}
