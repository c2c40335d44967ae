// The per-instance transform of stones, plants and asteroids. This file is prepended to their vertex shaders.
uniform vec3 wind;  // The unit vector along which it blows, or 0 for what is rigid.
uniform float wind_time;  // In seconds.
uniform vec3 gust_origin;  // The eye's position, modulo `gust_period`.

layout(location = 0) in vec3 model_position;
// The instance's position relative to the eye, with its scale in w, and its rotation as a quaternion.
layout(location = 4) in vec4 position_scale;
layout(location = 5) in vec4 rotation;
layout(location = 9) in vec2 sway_phase;  // As `Mesh::wind`.

const float gust_period = 4096.0;
const float full_turn = 6.2831853;

vec3 rotate_to_world(vec3 direction) {
    return direction + 2.0 * cross(rotation.xyz, cross(rotation.xyz, direction) + rotation.w * direction);
}

// Gusts sweep over the land as waves. They bend a plant by the square of the height, and swing its limbs.
// Small plants bend farther and faster. The result is a fraction of the plant's size.
vec3 wind_offset() {
    vec3 at = (position_scale.xyz + gust_origin) * (full_turn / gust_period);
    float gust = 0.55 + 0.3 * sin(dot(at, vec3(170.0, 110.0, 60.0)) - 1.3 * wind_time) +
                 0.25 * sin(dot(at, vec3(510.0, -330.0, -290.0)) - 2.3 * wind_time);
    float size = inversesqrt(1.0 + 0.5 * position_scale.w * position_scale.w);
    float phase = full_turn * (sway_phase.y + 7.0 * rotation.y);
    vec3 swing = sin((1.4 + 3.0 * size) * wind_time * vec3(1.0, 1.31, 0.83) + phase + vec3(0.0, 1.7, 3.9));
    float height = max(model_position.y, 0.0);
    return gust * size * (0.14 * height * height * wind + 0.05 * sway_phase.x * swing * length(wind));
}

vec3 instance_position() {
    return position_scale.xyz + position_scale.w * (rotate_to_world(model_position) + wind_offset());
}
