// Transforms an instance of a stone, and computes the atmosphere in front of it. atmosphere.glsl and
// instance.glsl are prepended. `position_scale.xyz` is the stone's centre. Positions are in metres, relative
// to the eye.
layout(location = 1) in vec3 model_normal;
layout(location = 2) in vec2 model_uv;
layout(location = 3) in vec4 model_tangent;
layout(location = 8) in vec3 model_color;

centroid out vec3 position;
centroid out vec3 vertex_normal;
centroid out vec4 tangent;
centroid out float model_height;
flat out vec3 in_scatter;  // The light that the air in front adds.
flat out vec3 transmittance;  // The fraction of light that the air lets through.
flat out vec3 direct_light;  // The sunlight that reaches the stone.
centroid out vec3 vertex_color;
out vec2 uv;

void main() {
    position = instance_position();
    vertex_normal = rotate_to_world(model_normal);
    tangent = vec4(rotate_to_world(model_tangent.xyz), model_tangent.w);
    model_height = model_position.y;
    vertex_color = model_color;
    uv = model_uv;

    // Stones are near, so a single ray-marching step is enough.
    vec3 middle = apply_curvature(position_scale.xyz);
    float ray_length = max(length(middle), 1e-3);
    Scattering scattering = Scattering(vec3(0.0), vec3(1.0));
    if (air_amount > 0.0)
        add_scattering_step(scattering, middle / 2.0,
                            ray_length * density_over_ground(middle / ray_length, ray_length),
                            phase_functions(middle / ray_length));
    in_scatter = scattering.in_scatter;
    transmittance = scattering.transmittance;
    direct_light = planet_radius > 0.0 ? sunlight_on_ground(middle) : sunlight;
    gl_Position = to_clip_space(apply_curvature(position));
}
