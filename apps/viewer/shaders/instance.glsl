layout(location = 0) in vec3 own_position;
// Where the model is from the eye, with its scale, and the quaternion that turns it.
layout(location = 4) in vec4 placement;
layout(location = 5) in vec4 turn;

vec3 turned(vec3 own) {
    return own + 2.0 * cross(turn.xyz, cross(turn.xyz, own) + turn.w * own);
}

vec3 placed() {
    return placement.xyz + placement.w * turned(own_position);
}
