// A PBR metallic-roughness material with albedo, normal and ORM (occlusion, roughness, metalness) maps. This
// file follows specular.glsl and cut_out.glsl, and is prepended to fragment shaders.
uniform sampler2D normal_map;
uniform sampler2D orm_map;
uniform bvec3 has_map;  // Whether there is an albedo, a normal and an ORM map.
uniform vec3 tint;
uniform vec2 roughness_metalness;
uniform float translucency;

centroid in vec3 vertex_color;

struct MaterialSample {
    vec3 albedo;
    vec3 normal;
    // Occlusion, roughness and metalness.
    vec3 orm;
};

MaterialSample sample_material(vec2 uv, vec3 normal, vec4 tangent) {
    if (has_map.y) {
        vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
        normal = normalize(mat3(tangent.xyz, tangent.w * cross(normal, tangent.xyz), normal) * bump);
    }
    return MaterialSample(
        tint * vertex_color * (has_map.x ? texture(albedo_map, uv).rgb : vec3(1.0)), normal,
        vec3(1.0, roughness_metalness) * (has_map.z ? texture(orm_map, uv).rgb : vec3(1.0)));
}

// The BRDF times the cosine: the light sent to the eye per unit of sunlight.
vec3 direct_lighting(MaterialSample material, vec3 to_sun, vec3 to_eye) {
    // `orm.y` is the roughness and `orm.z` the metalness. Non-metals reflect 4% at normal incidence.
    float alpha = max(material.orm.y * material.orm.y, 0.03);
    vec3 specular = mix(vec3(0.04), material.albedo, material.orm.z) *
                    ggx_specular(material.normal, to_sun, to_eye, alpha);
    // A leaf passes light on, whichever side the sun strikes, and glows when the sun is behind it.
    float facing = dot(material.normal, to_sun);
    float in_leaves = 0.5 + 0.3 * facing + 0.5 * pow(max(-dot(to_sun, to_eye), 0.0), 3.0);
    float cosine = mix(max(facing, 0.0), in_leaves, translucency);
    return (material.albedo * (1.0 - material.orm.z) + specular) * cosine;
}
