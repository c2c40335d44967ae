// Transforms an instance of a stone, and computes the atmosphere in front of it. atmosphere.glsl,
// clouds.glsl and instance.glsl are prepended. `position_scale.xyz` is the stone's centre. Positions are in metres, relative
// to the eye.
layout(location = 1) in vec3 model_normal;
layout(location = 2) in vec2 model_uv;
layout(location = 3) in vec4 model_tangent;
layout(location = 6) in vec2 instance_dither_range;
layout(location = 8) in vec3 model_color;
layout(location = 10) in vec4 instance_ground;

centroid out vec3 position;
centroid out vec3 vertex_normal;
centroid out vec4 tangent;
centroid out float model_height;
flat out vec3 in_scatter;  // The light that the air in front adds.
flat out vec3 transmittance;  // The fraction of light that the air lets through.
flat out vec3 direct_light;  // The sunlight that reaches the stone.
flat out vec3 dither_range_scale;
flat out vec4 ground;
centroid out vec3 vertex_color;
out vec2 uv;

void main() {
    position = instance_position();
    vertex_normal = rotate_to_world(model_normal);
    tangent = vec4(rotate_to_world(model_tangent.xyz), model_tangent.w);
    model_height = model_position.y;
    vertex_color = model_color;
    uv = model_uv;
    ground = instance_ground;

    dither_range_scale = vec3(instance_dither_range, position_scale.w);

    vec3 middle = apply_curvature(position_scale.xyz);
    float ray_length = max(length(middle), 1e-3);
    Scattering scattering = scattering_over_ground(middle / ray_length, ray_length);
    in_scatter = scattering.in_scatter;
    transmittance = scattering.transmittance;
    direct_light = planet_radius > 0.0 ? direct_light_at(middle) * cloud_shadow(middle) : sunlight;
    gl_Position = to_clip_space(apply_curvature(position));
}
