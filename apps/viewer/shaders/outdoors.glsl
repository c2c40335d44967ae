// Light, shadow and depth, as the ground and its stones share them.
const int cascade_count = 3;

// From places to each map of the stones' shadows. Each is wider than the last.
uniform mat4 cascades[cascade_count];
uniform sampler2DArrayShadow shadows;
uniform bool has_shadows;
uniform bool ink;

const vec3 skylight = vec3(0.27, 0.36, 0.54);
const vec3 starlight = vec3(0.014, 0.016, 0.022);

float sun_in(int cascade, vec3 at) {
    float texel_size = 1.0 / float(textureSize(shadows, 0).x);
    float sum = 0.0;
    for (int i = 0; i < 4; ++i) {
        vec2 nudge = (vec2(i & 1, i >> 1) - 0.5) * texel_size;
        sum += texture(shadows, vec4(at.xy * 0.5 + 0.5 + nudge, cascade, min(at.z * 0.5 + 0.5, 1.0) - 1e-4));
    }
    return sum / 4.0;
}

// The share of the sun that no stone hides. A surface is lifted along `normal`, so as not to shade itself.
float unshaded(vec3 place, vec3 normal) {
    float seen = 0.0;
    float left = 1.0;
    for (int i = 0; has_shadows && i < cascade_count && left > 0.0; ++i) {
        mat4 cascade = cascades[i];
        float texel_metres = 2.0 / float(textureSize(shadows, 0).x) / length(vec3(cascade[0].x, cascade[1].x, cascade[2].x));
        vec3 at = (cascade * vec4(place + 2.0 * texel_metres * normal, 1.0)).xyz;
        float share = left * (1.0 - smoothstep(0.8, 0.98, max(max(abs(at.x), abs(at.y)), abs(at.z))));
        if (share > 0.0) seen += share * sun_in(i, at);
        left -= share;
    }
    return seen + left;
}

vec3 ambient_on(vec3 normal, vec3 up) {
    float openness = 0.5 + 0.5 * dot(normal, up);
    return starlight + daylight(dot(up, sun)) * mix(vec3(0.07), skylight * openness, air);
}

// Without air the sun is harsher, and the camera stops down.
float exposure() {
    return mix(0.55, 0.9, air);
}

vec3 level_color(float of) {
    return 0.22 + 0.2 * cos(2.1 * of + vec3(0.0, 2.1, 4.2));
}

// A logarithm tells centimetres apart on the ground, and metres from orbit.
float depth_at(float far) {
    return log2(1.0 + far * (ink ? 0.99 : 1.0)) / 32.0;
}
