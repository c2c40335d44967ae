layout(location = 1) in vec3 own_normal;
layout(location = 2) in vec2 own_uv;
layout(location = 3) in vec4 own_tangent;

centroid out vec3 place;
centroid out vec3 vertex_normal;
centroid out vec4 tangent;
centroid out float footing;
flat out vec3 glow;
flat out vec3 clarity;
flat out vec3 direct_light;
out vec2 uv;

void main() {
    place = placed();
    vertex_normal = turned(own_normal);
    tangent = vec4(turned(own_tangent.xyz), own_tangent.w);
    footing = own_position.y;
    uv = own_uv;

    // Stones are near, so one step through the air will do.
    vec3 middle = bent(placement.xyz);
    float far = max(length(middle), 1e-3);
    Veil veil = Veil(vec3(0.0), vec3(1.0));
    if (air > 0.0) add_air(veil, middle / 2.0, far * density_over_ground(middle / far, far), phases_along(middle / far));
    glow = veil.glow;
    clarity = veil.clarity;
    direct_light = radius > 0.0 ? sunlight_on_ground(middle) : sunlight;
    gl_Position = projected(bent(place));
}
