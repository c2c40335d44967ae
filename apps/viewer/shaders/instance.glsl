// The per-instance transform of stones and asteroids. This file is prepended to their vertex shaders.
layout(location = 0) in vec3 model_position;
// The instance's position relative to the eye, with its scale in w, and its rotation as a quaternion.
layout(location = 4) in vec4 position_scale;
layout(location = 5) in vec4 rotation;

vec3 rotate_to_world(vec3 direction) {
    return direction + 2.0 * cross(rotation.xyz, cross(rotation.xyz, direction) + rotation.w * direction);
}

vec3 instance_position() {
    return position_scale.xyz + position_scale.w * rotate_to_world(model_position);
}
