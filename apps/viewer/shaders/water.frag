// Adds the surface of water to a picture that already shows its bed: waves that drift with the current,
// refraction, reflections, the sun's glitter, and foam. atmosphere.glsl, tone_mapping.glsl, specular.glsl,
// outdoor_lighting.glsl, clouds.glsl, cloud_march.glsl, water_buffer.glsl and scene_copy.glsl are prepended.
uniform sampler2D scene_water;
uniform int reflection_steps;
uniform vec3 wave_origin;  // The eye's position, modulo the period of the waves.

// Ripples ride on the current for this many seconds, and then fade into a fresh set.
const float flow_seconds = 1.6;

// Noise that moves with the current, and changes as it rises through the surface.
vec4 flowing_noise(vec3 position, vec3 up, vec3 current, float size, float footprint) {
    vec3 at = position + wave_origin + up * (0.09 * sqrt(size) * time);
    if (dot(current, current) < 1e-4) return noise_at(at / size, footprint / size);
    float phase = fract(time / flow_seconds);
    float blend = abs(2.0 * phase - 1.0);
    vec3 drift = current * flow_seconds;
    vec4 first = noise_at((at - drift * (phase - 0.5)) / size, footprint / size);
    vec4 second = noise_at((at - drift * (fract(phase + 0.5) - 0.5)) / size + 0.5, footprint / size);
    return mix(first, second, blend) * inversesqrt(blend * blend + (1.0 - blend) * (1.0 - blend));
}

// A point's place in the picture, from 0 to 1, and its distance along the camera's axis.
vec3 on_screen(vec3 point) {
    vec3 view_position = mat3(view_rotation) * point;
    return vec3(0.5 + 0.5 * view_position.xy / tan_half_fov / -view_position.z, -view_position.z);
}

vec3 scene_light(vec2 at) {
    return undo_tone_map(textureLod(scene_colors, at, 0.0).rgb) / exposure;
}

// A screen-space reflection. Alpha is how far it can be trusted.
vec4 reflected_scene(vec3 start, vec3 direction, vec3 up) {
    float nearer = 0.0;
    float farther = 0.2 + 0.01 * length(start);
    float growth = pow(max(40000.0 / farther, 30.0), 1.0 / float(max(reflection_steps, 1)));
    for (int i = 0; i < reflection_steps; ++i, nearer = farther, farther *= growth) {
        vec3 at = on_screen(start + direction * farther);
        at.x = clamp(at.x, 0.0, 1.0);
        if (at.z < near_plane || at.y > 1.1) break;
        float seen = scene_distance(at.xy);
        // What stands well in front of the ray only hides it.
        if (seen > at.z || seen < 0.8 * on_screen(start + direction * nearer).z) continue;
        // A ray that rises from water cannot strike it again, though a coarse depth may say so.
        float rise = dot((start + direction * farther) * (seen / at.z) - start, up);
        if (rise < 2e-3 * seen && textureLod(scene_water, at.xy, 0.0).a > 0.5) continue;
        for (int halving = 0; halving < 4; ++halving) {
            float middle = 0.5 * (nearer + farther);
            vec3 probe = on_screen(start + direction * middle);
            if (scene_distance(probe.xy) > probe.z) {
                nearer = middle;
            } else {
                farther = middle;
                at = probe;
            }
        }
        return vec4(scene_light(at.xy), 1.0 - smoothstep(0.95, 1.1, at.y));
    }
    return vec4(0.0);
}

vec3 reflected_sky(vec3 start, vec3 direction, vec3 up) {
    // From high up, the sky over the water is not the eye's.
    vec3 far_sky = skylight(dot(up, sun)) * mix(0.55, 1.6, exp(-5.0 * dot(direction, up)));
    float is_far = smoothstep(0.3, 1.0, height_at(vec3(0.0)));
    if (is_far == 1.0) return air_amount * far_sky;
    vec3 sky = scattering_along(direction, 1e12, 1.25).in_scatter;
    // Ripples blur the clouds, so one soft slice through their layer serves.
    vec2 span = cloud_span(start, direction);
    if (cloud_cover > 0.0 && span.x < span.y) {
        vec3 point = start + direction * mix(span.x, span.y, 0.3);
        float depth = cloud_depth(point, 0.1, cloud_cover_at(point), 0.05 * span.x, 1);
        vec3 light = 0.17 * direct_light_at(point) + 0.9 * skylight(dot(up, sun));
        sky = mix(sky, light, 0.8 * smoothstep(-0.9, 1.1, depth) * smoothstep(0.0, 0.15, dot(direction, up)));
    }
    return mix(sky, air_amount * far_sky, is_far);
}

struct Waves {
    vec3 slope;
    float alpha;  // The GGX roughness of those that are too fine for the pixel.
    float foam;
};

Waves waves_at(vec3 position, vec3 up, WaterSample water, float footprint) {
    float speed = length(water.current);
    vec4 ripples = flowing_noise(position, up, water.current, 4.0, footprint);
    vec3 wavelets = flowing_noise(position, up, water.current, 1.0, footprint).gba;
    vec4 waves = flowing_noise(position, up, water.current, 32.0, footprint);
    // Gusts roughen patches of open water, and shallows lie calm.
    float breeze = max(0.6 + 0.25 * noise_at((position + wave_origin) / 1024.0, footprint / 1024.0).b, 0.1) *
                   mix(0.45, 1.0, smoothstep(0.3, 6.0, water.depth + footprint));
    // White water: in rapids, and where ripples lap at the edge.
    float lapping = 1.0 - smoothstep(0.02, 0.16, water.depth + 0.04 * sin(1.1 * time + waves.g) + footprint);
    // A river breaks where its Froude number nears 1.
    float breaking = smoothstep(0.65, 1.15, speed * inversesqrt(9.8 * (water.depth + 0.1)));
    float froth = 1.6 * breaking + 1.1 * lapping + 0.7 * ripples.r + 0.4 * waves.r;
    return Waves((0.04 * breeze + 0.012 * speed + 0.05 * breaking) * (ripples.gba + 0.6 * wavelets) +
                     (0.03 * breeze + 0.004 * speed) * waves.gba,
                 0.03 + 0.14 * breeze * smoothstep(0.0, 5.0, log2(1.0 + 8.0 * footprint)),
                 0.75 * smoothstep(1.2, 2.6, froth) * smoothstep(0.0, 0.3, lapping + breaking));
}

// At a grazing angle, waves hide their own far sides, and the reflection blurs instead of breaking up.
vec3 reflection_of(vec3 position, vec3 up, Waves waves) {
    vec3 forwards = normalize(position);
    float steepness = abs(dot(forwards, up));
    vec3 mirrored = reflect(forwards, perturbed(up, waves.slope * min(0.08 + 2.5 * steepness, 1.0)));
    mirrored = normalize(mirrored + up * max(-2.0 * dot(mirrored, up), 0.0));
    vec4 scene = reflected_scene(position, mirrored, up);
    // Rough water shows the higher, darker sky too.
    vec3 sky = reflected_sky(position, normalize(mirrored + up * 0.5 * (waves.alpha - 0.03)), up);
    return mix(sky, scene.rgb, scene.a * (1.0 - 2.5 * (waves.alpha - 0.03)));
}

void main() {
    vec2 here = 0.5 + 0.5 * screen_position;
    vec4 code = textureLod(scene_water, here, 0.0);
    if (code.a == 0.0) discard;
    float ahead = scene_distance(here);
    vec3 position = pixel_ray() * min(ahead, 1e8);
    float ray_length = length(position);
    vec3 to_eye = -position / ray_length;
    vec3 up = normalize(position - planet_centre);
    WaterSample water = decode_water(code, up);
    Waves waves = waves_at(position, up, water, ray_length * pixel_angle * inversesqrt(abs(dot(to_eye, up)) + 0.004));
    vec3 normal = perturbed(up, waves.slope);

    vec2 refracted = here + (mat3(view_rotation) * waves.slope).xy * (0.3 * min(water.depth, 1.0) / (1.0 + ray_length));
    vec3 below = scene_light(textureLod(scene_water, refracted, 0.0).a < 1.0 ? here : refracted);
    // Schlick's approximation, with the reflectance of water.
    float fresnel = 0.02 + 0.98 * pow(1.0 - clamp(dot(normal, to_eye) + 0.8 * waves.alpha, 0.0, 1.0), 5.0);
    vec3 direct = direct_light_at(position) * cloud_shadow(position) * light_visibility(position, up);
    vec3 glitter = 0.02 * ggx_specular(normal, key_light, to_eye, waves.alpha) * direct;
    vec3 white = 0.7 * surface_gain() * (direct * max(dot(up, key_light), 0.0) + skylight(dot(up, sun)));

    Scattering air = scattering_over_ground(-to_eye, ray_length);
    vec3 light = mix(below, reflection_of(position, up, waves) * air.transmittance + air.in_scatter, fresnel);
    light = mix(light + glitter * air.transmittance, white * air.transmittance + air.in_scatter, waves.foam);
    frag_color = vec4(tone_map(exposure * mix(below, light, water.share)), 1.0);
}
