uniform sampler2D albedo_map;
uniform sampler2D normal_map;
uniform sampler2D orm_map;
uniform bvec3 has_map;
uniform vec3 tint;
// Roughness and metalness.
uniform vec2 finish;

struct Matter {
    vec3 albedo;
    vec3 normal;
    // Occlusion, roughness and metalness.
    vec3 orm;
};

Matter matter_at(vec2 uv, vec3 normal, vec4 tangent) {
    if (has_map.y) {
        vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
        normal = normalize(mat3(tangent.xyz, tangent.w * cross(normal, tangent.xyz), normal) * bump);
    }
    return Matter(tint * (has_map.x ? texture(albedo_map, uv).rgb : vec3(1.0)), normal,
                  vec3(1.0, finish) * (has_map.z ? texture(orm_map, uv).rgb : vec3(1.0)));
}

// What it sends to the eye of each part of the sun's light.
vec3 sunlit(Matter matter, vec3 to_sun, vec3 to_eye) {
    float spread = max(matter.orm.y * matter.orm.y, 0.03);
    vec3 mirrored = mix(vec3(0.04), matter.albedo, matter.orm.z) * glint(matter.normal, to_sun, to_eye, spread);
    return (matter.albedo * (1.0 - matter.orm.z) + mirrored) * max(dot(matter.normal, to_sun), 0.0);
}
