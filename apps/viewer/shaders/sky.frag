in vec2 spot;
out vec4 pixel;

const float sun_radius = 0.008;

vec3 dice(vec3 cell) {
    uvec3 bits = uvec3(ivec3(cell) + 4096) * 747796405u;
    for (int round = 0; round < 3; ++round) bits = (bits ^ (bits.yzx >> 15u)) * 2891336453u + bits.zxy;
    return vec3(bits >> 8u) / 16777216.0;
}

// At most one in each cell of a lattice.
vec3 stars(vec3 direction) {
    const float cells = 70.0;
    vec3 cell = floor(direction * cells);
    vec3 throws = dice(cell);
    float pixels_off = distance(direction, normalize(cell + 0.3 + 0.4 * throws)) / pixel_angle;
    float brightness = 0.45 * pow(fract(throws.x * 64.0), 110.0);
    return mix(vec3(1.0, 0.85, 0.7), vec3(0.75, 0.85, 1.0), throws.y) * brightness * exp(-1.6 * pixels_off * pixels_off);
}

void main() {
    vec3 direction = normalize(vec3(spot * half_view, -1.0) * mat3(to_eye));
    vec2 ground = crossing(direction, min(radius, length(centre) - 10.0));
    if (ground.x > 0.0 && ground.x < ground.y) {
        Veil veil = veil_over_ground(direction, ground.x);
        pixel = vec4(develop(veil.glow + veil.clarity * far_ground * air * daylight(dot(normalize(-centre), sun))), 1.0);
        return;
    }
    Veil veil = veil_along(direction, 1e12, 1.25);
    float off_sun = distance(direction, sun) / sun_radius;
    vec3 beyond = sunlight * (8.0 * (1.0 - smoothstep(0.85, 1.15, off_sun)) + 0.6 / (1.0 + off_sun * off_sun)) +
                  stars(direction) * exp(-120.0 * veil.glow.b) + dust_along(direction);
    pixel = vec4(develop(veil.glow + veil.clarity * beyond), 1.0);
}
