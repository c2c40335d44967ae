// A fragment shader's two outputs. The second tells water.frag of the water at each pixel. It follows
// atmosphere.glsl.
layout(location = 0) out vec4 frag_color;
layout(location = 1) out vec4 frag_water;

struct WaterSample {
    vec3 current;  // In metres a second.
    float depth;
    float share;  // Of the pixel.
};

const vec4 no_water = vec4(128.0, 128.0, 0.0, 0.0) / 255.0;
const float deepest_water = 16.0;

// The current is level, so it is stored along the camera's right and forward.
mat2x3 current_axes(vec3 up) {
    vec3 right = vec3(1.0, 0.0, 0.0) * mat3(view_rotation);
    return mat2x3(right, cross(up, right));
}

vec4 encode_water(WaterSample water, vec3 up) {
    return no_water + vec4(water.current * current_axes(up) / 8.0, sqrt(water.depth / deepest_water), water.share);
}

WaterSample decode_water(vec4 code, vec3 up) {
    code -= no_water;
    return WaterSample(current_axes(up) * code.xy * 8.0, code.z * code.z * deepest_water, code.w);
}
