// Shades the background: the atmosphere, the sun, stars, and ground that is too far away to be drawn.
// atmosphere.glsl and tone_mapping.glsl are prepended. Positions are in metres, relative to the eye.
uniform float exposure;

in vec2 screen_position;  // From -1 to 1 across the image.
out vec4 frag_color;

const float sun_radius = 0.008;  // In radians.

// Three pseudo-random numbers in [0, 1) for a cell's integer coordinates.
vec3 hash3(vec3 cell) {
    uvec3 bits = uvec3(ivec3(cell) + 4096) * 747796405u;
    for (int round = 0; round < 3; ++round) bits = (bits ^ (bits.yzx >> 15u)) * 2891336453u + bits.zxy;
    return vec3(bits >> 8u) / 16777216.0;
}

// The star field. The direction selects a cell of a 3D grid, whose hash gives one star its position, colour
// and brightness. The star is a Gaussian spot about a pixel wide.
vec3 stars(vec3 direction) {
    const float cells = 70.0;
    vec3 cell = floor(direction * cells);
    vec3 u = hash3(cell);
    float pixels_off = distance(direction, normalize(cell + 0.3 + 0.4 * u)) / pixel_angle;
    // The high power leaves all but a few stars too faint to see.
    float brightness = 0.45 * pow(fract(u.x * 64.0), 110.0);
    return mix(vec3(1.0, 0.85, 0.7), vec3(0.75, 0.85, 1.0), u.y) * brightness *
           exp(-1.6 * pixels_off * pixels_off);
}

// A disc and its halo, at `off_centre` radii from its middle.
float glare(float off_centre) {
    return 8.0 * (1.0 - smoothstep(0.85, 1.15, off_centre)) + 0.6 / (1.0 + off_centre * off_centre);
}

void main() {
    vec3 direction = normalize(vec3(screen_position * tan_half_fov, -1.0) * mat3(view_rotation));
    // A ray that hits the planet shows distant ground. The sphere is kept at least 10 m below the eye.
    vec2 ground = intersect_sphere(direction, min(planet_radius, length(planet_centre) - 10.0));
    if (ground.x > 0.0 && ground.x < ground.y) {
        Scattering scattering = scattering_over_ground(direction, ground.x);
        vec3 light = distant_ground_color * air_amount * daylight(dot(normalize(-planet_centre), sun));
        frag_color = vec4(tone_map(exposure * (scattering.in_scatter + scattering.transmittance * light)), 1.0);
        return;
    }
    // An effectively infinite ray, through air made 25% denser than it is.
    Scattering scattering = scattering_along(direction, 1e12, 1.25);
    float off_sun = distance(direction, sun) / sun_radius;
    float off_moon = distance(direction, key_light) / sun_radius;
    // Behind the air: the discs and haloes of the sun and the moon, stars that a bright sky washes out, and an
    // asteroid belt's dust.
    vec3 beyond = sunlight * glare(off_sun) +
                  0.02 * moon_amount * glare(off_moon) +
                  stars(direction) * exp(-120.0 * scattering.in_scatter.b) / exposure + dust_glow(direction);
    frag_color = vec4(tone_map(exposure * (scattering.in_scatter + scattering.transmittance * beyond)), 1.0);
}
