// Shades a model and its floor. Shadow maps give the sun's shadow and the sky's ambient occlusion. Positions
// are in radii of the model, from its centre. tone_mapping.glsl, specular.glsl, cut_out.glsl and
// material.glsl are prepended.
//
// Light 0 is the sun, and the others are directional lights spread over the sky.
const int light_count = 13;

uniform mat4 light_matrices[light_count];  // From positions to each shadow map's clip space.
uniform sampler2DArrayShadow shadows;
uniform vec3 eye;
uniform vec3 backdrop;  // The background colour, after tone mapping.
uniform bool is_floor;
uniform bool wireframe_pass;

centroid in vec3 position;
centroid in vec3 vertex_normal;
centroid in vec4 tangent;
in vec2 uv;
out vec4 frag_color;

const vec3 sunlight = vec3(2.3, 2.04, 1.68);
const vec3 skylight = vec3(0.42, 0.48, 0.60);
const vec3 bounce = vec3(0.13, 0.12, 0.10);  // Light reflected from the surroundings.

// The unit vector towards a light, from the depth row of its orthographic matrix.
vec3 direction_of(int light) {
    return -normalize(
        vec3(light_matrices[light][0].z, light_matrices[light][1].z, light_matrices[light][2].z));
}

// 1 where the light reaches `point`, and 0 in shadow. `offset` shifts the look-up in the shadow map, and 2e-4
// is a depth bias.
float light_visibility(int light, vec3 point, vec2 offset) {
    vec3 at = (light_matrices[light] * vec4(point, 1.0)).xyz * 0.5 + 0.5;
    at.xy += offset;
    float lit = texture(shadows, vec4(at.xy, float(light), min(at.z, 1.0) - 2e-4));
    return at.xy == clamp(at.xy, 0.0, 1.0) ? lit : 1.0;
}

float filtered_sun_visibility(vec3 point, float texel_size) {
    float sum = 0.0;
    for (int i = 0; i < 4; ++i) sum += light_visibility(0, point, (vec2(i & 1, i >> 1) - 0.5) * texel_size);
    return sum / 4.0;
}

vec3 ambient(vec3 point, vec3 normal) {
    // The sky is approximated by a few lights, whose separate shadow edges would show on the floor. A
    // different offset for each pixel blurs them.
    vec2 jitter = fract(gl_FragCoord.xy * mat2(0.7549, 0.5698, 0.3819, 0.8191)) - 0.5;
    float sum = 0.0;
    for (int light = 1; light < light_count; ++light)
        sum += max(dot(normal, direction_of(light)), 0.0) *
               light_visibility(light, point, is_floor ? 0.05 * jitter : vec2(0.0));
    // The cosine-weighted fraction of the sky that is visible.
    float openness = 2.0 * sum / float(light_count - 1);
    return skylight * openness + bounce * (1.0 - 0.7 * openness);
}

void main() {
    if (is_hole(uv)) discard;
    vec3 face = normalize(cross(dFdx(position), dFdy(position)));
    vec3 smooth_normal = dot(vertex_normal, vertex_normal) > 0.0 ? normalize(vertex_normal) : face;
    MaterialSample material = sample_material(uv, smooth_normal, tangent);

    float texel_size = 1.0 / float(textureSize(shadows, 0).x);
    // Offset along the normal, to prevent shadow acne.
    vec3 point = position + 5.0 * texel_size * smooth_normal;
    vec3 light = material.albedo * ambient(point, material.normal) * material.orm.x +
                 direct_lighting(material, direction_of(0), normalize(eye - position)) * sunlight *
                     filtered_sun_visibility(point, texel_size);

    vec3 shown = tone_map(light) * (wireframe_pass && !is_floor ? 0.35 : 1.0);
    frag_color =
        vec4(is_floor ? mix(shown, backdrop, smoothstep(1.2, 7.0, length(position.xz))) : shown, 1.0);
    // Wireframe lines are pulled towards the eye, so that they win the depth test.
    gl_FragDepth = gl_FragCoord.z - (wireframe_pass ? 2e-5 : 0.0);
}
