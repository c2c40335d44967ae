// The picture so far, for a pass over the whole of it. It follows atmosphere.glsl.
uniform sampler2D scene_colors;
uniform sampler2D scene_depths;

in vec2 screen_position;  // From -1 to 1 across the image.

// The pixel's ray, which advances one metre along the camera's axis.
vec3 pixel_ray() {
    return vec3(screen_position * tan_half_fov, -1.0) * mat3(view_rotation);
}

// The metres along the camera's axis to what a point of the picture shows. `at` runs from 0 to 1.
float scene_distance(vec2 at) {
    return near_plane * exp2(depth_octaves * textureLod(scene_depths, at, 0.0).r);
}
