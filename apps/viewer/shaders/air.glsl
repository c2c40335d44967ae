// The camera, and the air around a sphere. Places count from the eye, in metres.
uniform mat4 to_eye;
uniform vec2 half_view;
uniform float pixel_angle;
uniform vec3 centre;
uniform float radius;
// Where a plane ends, or 0 on a sphere. A plane is bent to lie on an Earth.
uniform float plane_horizon;
uniform float air;
// The air thins by a factor of e over this height.
uniform float air_height;
uniform vec3 sun;

const vec3 sunlight = vec3(3.1, 3.0, 2.85);
// The optical depths, straight up, of the air and of its haze, which lies so much lower.
const vec3 air_depth = vec3(0.050, 0.115, 0.270);
const float haze_depth = 0.035;
const float haze_lowness = 4.0;
// Light that has been scattered more than once, as a share of the sun's.
const vec3 afterglow = vec3(0.025, 0.085, 0.19);
// What the ground is taken to look like where it is not drawn.
const vec3 far_ground = vec3(0.10, 0.15, 0.20);

// The air towards a direction, in columns from the ground straight up. `height` is in air heights, and `rise` is the
// direction's upward part. Chapman's function, near enough.
float air_mass(float height, float rise) {
    float from_centre = radius / air_height + height;
    float level = sqrt(1.57 * from_centre);
    float upward = level / ((level - 1.0) * abs(rise) + 1.0) * exp(-height);
    if (rise >= 0.0) return upward;
    float lowest = from_centre * sqrt(max(1.0 - rise * rise, 0.0)) - radius / air_height;
    return 2.0 * level * exp(min(-lowest, 20.0)) - upward;
}

vec3 sunlight_at(float height, float rise) {
    return sunlight * exp(-air * (air_depth + 0.3 * haze_depth) * air_mass(height, rise));
}

float daylight(float rise) {
    return smoothstep(-0.16, 0.4, rise);
}

float height_at(vec3 place) {
    return max(length(place - centre) - radius, 0.0) / air_height;
}

vec3 sunlight_on_ground(vec3 place) {
    float rise = dot(normalize(place - centre), sun);
    return sunlight_at(height_at(place), rise) * smoothstep(-0.06, 0.03, rise);
}

// The glow of a belt's dust, which is brightest towards the sun. There is none near a world.
vec3 dust_along(vec3 direction) {
    float towards_sun = 0.5 + 0.5 * dot(direction, sun);
    return radius > 0.0 ? vec3(0.0) : mix(vec3(0.004, 0.006, 0.012), vec3(0.05, 0.042, 0.036), pow(towards_sun, 2.5));
}

vec3 bent(vec3 place) {
    if (plane_horizon > 0.0) place.y -= dot(place.xz, place.xz) / (2.0 * radius);
    return place;
}

// There is no far plane, and fragment shaders write the depth.
vec4 projected(vec3 place) {
    const float nearest = 0.05;
    vec3 seen = mat3(to_eye) * place;
    return vec4(seen.xy / half_view, -0.5 * seen.z - 1.5 * nearest, -seen.z);
}

// The distances at which a ray from the eye enters and leaves a sphere about the centre. Both are alike if it misses.
vec2 crossing(vec3 direction, float size) {
    float along = dot(centre, direction);
    float beside = length(centre - along * direction);
    return along + vec2(-1.0, 1.0) * sqrt(max((size - beside) * (size + beside), 0.0));
}

// What the air on a ray adds, and the share of what lies behind that it lets through.
struct Veil {
    vec3 glow;
    vec3 clarity;
};

void add_air(inout Veil veil, vec3 place, float metres, vec2 phases) {
    float height = height_at(place);
    float rise = dot(normalize(place - centre), sun);
    vec3 by_air = air_depth * exp(-height);
    float by_haze = haze_depth * haze_lowness * exp(-haze_lowness * height);
    vec3 depth = by_air + by_haze + 1e-12;
    vec3 source = sunlight_at(height, rise) * (by_air * phases.x + by_haze * phases.y) / depth +
                  sunlight * afterglow * daylight(rise);
    vec3 passed = exp(-depth * metres / air_height);
    veil.glow += veil.clarity * source * (1.0 - passed);
    veil.clarity *= passed;
}

vec2 phases_along(vec3 direction) {
    float towards_sun = dot(direction, sun);
    return vec2(0.19 * (1.0 + towards_sun * towards_sun), 0.14 + 0.08 * pow(1.5 - 1.4 * towards_sun, -1.5));
}

Veil veil_along(vec3 direction, float far, float density) {
    Veil veil = Veil(vec3(0.0), vec3(1.0));
    vec2 ends = clamp(crossing(direction, radius + 10.0 * air_height), 0.0, far);
    if (air == 0.0 || ends.x >= ends.y) return veil;
    vec2 phases = phases_along(direction);
    // The steps are shortest at the ray's lowest point, where the air is thickest.
    const int steps = 5;
    float lowest = clamp(dot(centre, direction), ends.x, ends.y);
    for (int i = -steps; i < steps; ++i) {
        float span = i < 0 ? lowest - ends.x : ends.y - lowest;
        if (span <= 0.0) continue;
        vec2 shares = vec2(i, i + 1) / float(steps);
        vec2 stretch = lowest + span * shares * abs(shares);
        add_air(veil, direction * (stretch.x + stretch.y) / 2.0, density * (stretch.y - stretch.x), phases);
    }
    return veil;
}

// Thinner than is true, and more so from above, so that the land keeps its colours. At the limb it meets the sky.
float density_over_ground(vec3 direction, float far) {
    return mix(0.62, 0.3, smoothstep(0.0, 0.45, abs(dot(direction, normalize(direction * far - centre)))));
}

Veil veil_over_ground(vec3 direction, float far) {
    return veil_along(direction, far, density_over_ground(direction, far));
}
