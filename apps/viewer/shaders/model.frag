// The sun, and then points spread over the sky.
const int light_count = 13;

uniform mat4 lights[light_count];
uniform sampler2DArrayShadow shadows;
uniform vec3 eye;
uniform vec3 backdrop;
uniform bool is_floor;
uniform bool ink;

centroid in vec3 place;
centroid in vec3 vertex_normal;
centroid in vec4 tangent;
in vec2 uv;
out vec4 pixel;

const vec3 sunlight = vec3(2.3, 2.04, 1.68);
const vec3 skylight = vec3(0.42, 0.48, 0.60);
const vec3 bounce = vec3(0.13, 0.12, 0.10);

vec3 direction_of(int light) {
    return -normalize(vec3(lights[light][0].z, lights[light][1].z, lights[light][2].z));
}

float sees(int light, vec3 from, vec2 nudge) {
    vec3 at = (lights[light] * vec4(from, 1.0)).xyz * 0.5 + 0.5;
    return texture(shadows, vec4(at.xy + nudge, light, min(at.z, 1.0) - 2e-4));
}

float sees_sun(vec3 from, float texel_size) {
    float sum = 0.0;
    for (int i = 0; i < 4; ++i) sum += sees(0, from, (vec2(i & 1, i >> 1) - 0.5) * texel_size);
    return sum / 4.0;
}

vec3 ambient(vec3 from, vec3 normal) {
    // On the plain floor each light's shadow would show its own edge, unless they are scattered.
    vec2 scatter = fract(gl_FragCoord.xy * mat2(0.7549, 0.5698, 0.3819, 0.8191)) - 0.5;
    float sum = 0.0;
    for (int light = 1; light < light_count; ++light)
        sum += max(dot(normal, direction_of(light)), 0.0) * sees(light, from, is_floor ? 0.05 * scatter : vec2(0.0));
    float open = 2.0 * sum / float(light_count - 1);
    return skylight * open + bounce * (1.0 - 0.7 * open);
}

void main() {
    vec3 face = normalize(cross(dFdx(place), dFdy(place)));
    vec3 smooth_normal = dot(vertex_normal, vertex_normal) > 0.0 ? normalize(vertex_normal) : face;
    Matter matter = matter_at(uv, smooth_normal, tangent);

    float texel_size = 1.0 / float(textureSize(shadows, 0).x);
    vec3 from = place + 5.0 * texel_size * smooth_normal;
    vec3 light = matter.albedo * ambient(from, matter.normal) * matter.orm.x +
                 sunlit(matter, direction_of(0), normalize(eye - place)) * sunlight * sees_sun(from, texel_size);

    vec3 shown = develop(light) * (ink && !is_floor ? 0.35 : 1.0);
    pixel = vec4(is_floor ? mix(shown, backdrop, smoothstep(1.2, 7.0, length(place.xz))) : shown, 1.0);
    gl_FragDepth = gl_FragCoord.z - (ink ? 2e-5 : 0.0);
}
