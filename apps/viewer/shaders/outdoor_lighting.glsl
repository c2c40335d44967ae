// Ambient light, cascaded shadows and depth, shared by the fragment shaders of the ground and the stones. It
// follows atmosphere.glsl, which declares `sun`, `daylight` and `air_amount` (1 with an atmosphere, else 0).
const int cascade_count = 3;

// From eye-relative positions, in metres, to the clip space of each cascade of the stones' shadow maps,
// nearest first.
uniform mat4 cascades[cascade_count];
uniform sampler2DArrayShadow shadows;
uniform bool has_shadows;
uniform bool wireframe_pass;

const vec3 skylight = vec3(0.27, 0.36, 0.54);
const vec3 starlight = vec3(0.014, 0.016, 0.022);

// Percentage-closer filtering with four taps around `at`, which is in the cascade's clip space.
float sample_cascade(int cascade, vec3 at) {
    float texel_size = 1.0 / float(textureSize(shadows, 0).x);
    float sum = 0.0;
    for (int i = 0; i < 4; ++i) {
        vec2 offset = (vec2(i & 1, i >> 1) - 0.5) * texel_size;
        sum += texture(shadows, vec4(at.xy * 0.5 + 0.5 + offset, cascade, min(at.z * 0.5 + 0.5, 1.0) - 1e-4));
    }
    return sum / 4.0;
}

// The fraction of the sun that no stone hides, blended across cascades. The position is offset along `normal`
// to prevent shadow acne.
float sun_visibility(vec3 position, vec3 normal) {
    float visibility = 0.0;
    // Each cascade fades out towards its edges, and leaves the remaining weight to the next. Weight that no
    // cascade takes counts as lit.
    float remaining = 1.0;
    for (int i = 0; has_shadows && i < cascade_count && remaining > 0.0; ++i) {
        mat4 cascade = cascades[i];
        float texel_metres =
            2.0 / float(textureSize(shadows, 0).x) / length(vec3(cascade[0].x, cascade[1].x, cascade[2].x));
        vec3 at = (cascade * vec4(position + 2.0 * texel_metres * normal, 1.0)).xyz;
        float cascade_weight =
            remaining * (1.0 - smoothstep(0.8, 0.98, max(max(abs(at.x), abs(at.y)), abs(at.z))));
        if (cascade_weight > 0.0) visibility += cascade_weight * sample_cascade(i, at);
        remaining -= cascade_weight;
    }
    return visibility + remaining;
}

vec3 sky_ambient(vec3 normal, vec3 up) {
    float openness = 0.5 + 0.5 * dot(normal, up);
    return starlight + daylight(dot(up, sun)) * mix(vec3(0.07), skylight * openness, air_amount);
}

// Without air the sun is harsher, so the exposure is lower.
float exposure() {
    return mix(0.55, 0.9, air_amount);
}

// A distinct hue for each level of detail, for debugging.
vec3 level_color(float lod) {
    return 0.22 + 0.2 * cos(2.1 * lod + vec3(0.0, 2.1, 4.2));
}

// Logarithmic depth resolves centimetres on the ground, and metres from orbit, out to 2^32 m. Wireframe lines
// are pulled 1% nearer, so that they win the depth test.
float log_depth(float ray_length) {
    return log2(1.0 + ray_length * (wireframe_pass ? 0.99 : 1.0)) / 32.0;
}
