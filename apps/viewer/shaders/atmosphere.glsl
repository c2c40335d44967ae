// The camera's projection, and single scattering in the atmosphere around a sphere. This file is prepended to
// the shaders of the ground, the stones and the sky. Positions are in metres, relative to the eye, along the
// world's axes. `cos_zenith` is the cosine of a direction's angle from straight up.
uniform mat4 view_rotation;
uniform vec2 tan_half_fov;
uniform float pixel_angle;  // Radians per pixel.
uniform vec3 planet_centre;
uniform float planet_radius;  // 0 in open space, as in an asteroid belt.
// The distance at which a plane ends, or 0 on a sphere. A plane is curved to lie on a sphere of the Earth's
// size.
uniform float plane_horizon;
// 1 with an atmosphere, and 0 without.
uniform float air_amount;
// The air thins by a factor of e over this height.
uniform float scale_height;
uniform vec3 sun;  // The unit vector towards the sun.
uniform vec3 key_light;  // Towards what casts the shadows: the sun, or at night the moon.
uniform float moon_amount;  // From 0 by day to 1 at night.
uniform float time;  // In seconds.
uniform bool wireframe_pass;

const vec3 sunlight = vec3(3.1, 3.0, 2.85);
// Far brighter than the real moon, as the night seems to an eye that has adapted.
const vec3 moonlight = vec3(0.022, 0.032, 0.055);
// The vertical optical depths of the air (Rayleigh) and of haze (Mie). Haze thins `mie_falloff` times as
// fast.
const vec3 rayleigh_depth = vec3(0.050, 0.115, 0.270);
const float mie_depth = 0.035;
const float mie_falloff = 4.0;
// Stands in for multiple scattering, as a fraction of the sunlight.
const vec3 multiple_scattering = vec3(0.025, 0.085, 0.19);
// The colour of ground that is too far away to be drawn.
const vec3 distant_ground_color = vec3(0.10, 0.15, 0.20);

// The air along a ray, relative to a vertical column from the ground: an approximation of Chapman's function.
// `height` is in scale heights.
float air_mass(float height, float cos_zenith) {
    float centre_distance = planet_radius / scale_height + height;
    // The air mass of a horizontal ray is sqrt(pi / 2 * centre_distance).
    float horizontal_mass = sqrt(1.57 * centre_distance);
    float upward = horizontal_mass / ((horizontal_mass - 1.0) * abs(cos_zenith) + 1.0) * exp(-height);
    if (cos_zenith >= 0.0) return upward;
    // A downward ray crosses the air on both sides of its lowest point, less the part behind its start.
    float lowest =
        centre_distance * sqrt(max(1.0 - cos_zenith * cos_zenith, 0.0)) - planet_radius / scale_height;
    return 2.0 * horizontal_mass * exp(min(-lowest, 20.0)) - upward;
}

// The sunlight that is left after extinction on its way down to this height.
vec3 sunlight_at(float height, float cos_zenith) {
    return sunlight * exp(-air_amount * (rayleigh_depth + 0.3 * mie_depth) * air_mass(height, cos_zenith));
}

// The brightness of the sky for a sun at this angle: 0 at night, and 1 by day.
float daylight(float cos_zenith) {
    float rise = smoothstep(-0.24, 0.42, cos_zenith);
    return rise * mix(rise, 1.0, 0.35);
}

// The mean radiance of the sky, which is rosier at dusk.
vec3 skylight(float cos_zenith) {
    vec3 color = mix(vec3(0.44, 0.42, 0.62), vec3(0.37, 0.44, 0.56), smoothstep(0.0, 0.25, cos_zenith));
    return color * daylight(cos_zenith) + 0.25 * moonlight * moon_amount;
}

// The height above the sphere, in scale heights.
float height_at(vec3 position) {
    return max(length(position - planet_centre) - planet_radius, 0.0) / scale_height;
}

// The light that arrives from `key_light`.
vec3 direct_light_at(vec3 position) {
    if (moon_amount > 0.0) return moonlight * moon_amount;
    float cos_zenith = dot(normalize(position - planet_centre), sun);
    return sunlight_at(height_at(position), cos_zenith) * smoothstep(-0.06, 0.03, cos_zenith);
}

// The glow of a belt's dust, which is brightest towards the sun. There is none near a planet.
vec3 dust_glow(vec3 direction) {
    float towards_sun = 0.5 + 0.5 * dot(direction, sun);
    return planet_radius > 0.0
               ? vec3(0.0)
               : mix(vec3(0.004, 0.006, 0.012), vec3(0.05, 0.042, 0.036), pow(towards_sun, 2.5));
}

// Lowers a point of flat terrain onto the sphere, by the parabolic approximation.
vec3 apply_curvature(vec3 position) {
    if (plane_horizon > 0.0) position.y -= dot(position.xz, position.xz) / (2.0 * planet_radius);
    return position;
}

const float near_plane = 0.05;
// Logarithmic depth resolves millimetres on the ground and metres from orbit, out to 2^depth_octaves times
// the near plane.
const float depth_octaves = 36.0;

// From 0 to 1, for a point that lies `ahead` metres along the camera's axis.
float log_depth(float ahead) {
    return log2(ahead / near_plane) / depth_octaves;
}

// A perspective projection with logarithmic depth. Triangles are small enough for that to be interpolated,
// which leaves the early depth test on. Wireframe lines are pulled 1% nearer, so that they win it.
vec4 to_clip_space(vec3 position) {
    vec3 view_position = mat3(view_rotation) * position;
    float ahead = -view_position.z;
    float beyond_near = ahead > near_plane ? 2.0 * ahead * log_depth(ahead * (wireframe_pass ? 0.99 : 1.0))
                                           : 3.0 / depth_octaves * (ahead - near_plane);
    return vec4(view_position.xy / tan_half_fov, beyond_near - ahead, ahead);
}

// The distances at which a ray from the eye enters and leaves a sphere about the planet's centre. They are
// equal if the ray misses.
vec2 intersect_sphere(vec3 direction, float sphere_radius) {
    float along = dot(planet_centre, direction);
    float miss_distance = length(planet_centre - along * direction);
    return along + vec2(-1.0, 1.0) *
                       sqrt(max((sphere_radius - miss_distance) * (sphere_radius + miss_distance), 0.0));
}

// The light that the air scatters into a ray, and the fraction of the light from behind that it lets through.
struct Scattering {
    vec3 in_scatter;
    vec3 transmittance;
};

// Adds `metres` of uniform air at `position`, behind the air so far. `phases` is from `phase_functions`.
void add_scattering_step(inout Scattering scattering, vec3 position, float metres, vec2 phases) {
    float height = height_at(position);
    float cos_zenith = dot(normalize(position - planet_centre), sun);
    vec3 rayleigh = rayleigh_depth * exp(-height);
    float mie = mie_depth * mie_falloff * exp(-mie_falloff * height);
    vec3 depth = rayleigh + mie + 1e-12;
    vec3 source = sunlight_at(height, cos_zenith) * (rayleigh * phases.x + mie * phases.y) / depth +
                  multiple_scattering * (sunlight * daylight(cos_zenith) + 1.5 * moonlight * moon_amount);
    vec3 step_transmittance = exp(-depth * metres / scale_height);
    scattering.in_scatter += scattering.transmittance * source * (1.0 - step_transmittance);
    scattering.transmittance *= step_transmittance;
}

// The Rayleigh and Mie phase functions, with empirical scales. The Mie term is a constant plus a forward lobe
// of the Henyey-Greenstein form.
vec2 phase_functions(vec3 direction) {
    float towards_sun = dot(direction, sun);
    return vec2(0.19 * (1.0 + towards_sun * towards_sun), 0.14 + 0.08 * pow(1.5 - 1.4 * towards_sun, -1.5));
}

// Ray marches the atmosphere. `density` scales the air.
Scattering scattering_along(vec3 direction, float ray_length, float density) {
    Scattering scattering = Scattering(vec3(0.0), vec3(1.0));
    vec2 ends = clamp(intersect_sphere(direction, planet_radius + 10.0 * scale_height), 0.0, ray_length);
    if (air_amount == 0.0 || ends.x >= ends.y) return scattering;
    vec2 phases = phase_functions(direction);
    // The steps are shortest at the ray's lowest point, where the air is thickest.
    int steps = ray_length < 0.5 * scale_height ? 1 : 5;
    float lowest = clamp(dot(planet_centre, direction), ends.x, ends.y);
    for (int i = -steps; i < steps; ++i) {
        float span = i < 0 ? lowest - ends.x : ends.y - lowest;
        if (span <= 0.0) continue;
        vec2 t = vec2(i, i + 1) / float(steps);
        vec2 segment = lowest + span * t * abs(t);
        add_scattering_step(scattering, direction * (segment.x + segment.y) / 2.0,
                            density * (segment.y - segment.x), phases);
    }
    return scattering;
}

// An artistic factor on the air's density in front of the ground, so that haze does not wash out the land's
// colours. It is 0.3 looking down, and rises to 0.62 at grazing angles to meet the sky at the horizon.
float density_over_ground(vec3 direction, float ray_length) {
    return mix(0.62, 0.3,
               smoothstep(0.0, 0.45, abs(dot(direction, normalize(direction * ray_length - planet_centre)))));
}

Scattering scattering_over_ground(vec3 direction, float ray_length) {
    return scattering_along(direction, ray_length, density_over_ground(direction, ray_length));
}
