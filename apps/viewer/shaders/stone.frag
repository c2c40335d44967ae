// Dust hides half of what lies this far off. 0 for none.
uniform float dust_distance;
uniform bool level_colors;
uniform float level;

centroid in vec3 place;
centroid in vec3 vertex_normal;
centroid in vec4 tangent;
centroid in float footing;
flat in vec3 glow;
flat in vec3 clarity;
flat in vec3 direct_light;
in vec2 uv;
out vec4 pixel;

// What the ground sends back up of the sun's light, and what the other asteroids do.
const vec3 ground_glow = vec3(0.085, 0.08, 0.06);
const vec3 belt_glow = vec3(0.05, 0.055, 0.07);

vec3 ambient(vec3 normal) {
    if (radius == 0.0) return belt_glow * (1.3 - 0.5 * dot(normal, sun));
    vec3 up = normalize(place - centre);
    vec3 bounced = ground_glow * direct_light * max(dot(up, sun), 0.0) * (1.0 - dot(normal, up));
    // The ground hides more of the sky from a stone's foot.
    return (ambient_on(normal, up) + bounced) * mix(0.55, 1.0, smoothstep(-0.35, 0.15, footing));
}

void main() {
    float far = length(place);
    vec3 smooth_normal = normalize(gl_FrontFacing ? vertex_normal : -vertex_normal);
    Matter matter = matter_at(uv, smooth_normal, tangent);
    if (level_colors) matter.albedo = level_color(level);
    vec3 direct = sunlit(matter, sun, -place / far) * direct_light * unshaded(place, smooth_normal);
    vec3 light = (radius > 0.0 ? exposure() : 1.0) * (direct + matter.albedo * matter.orm.x * ambient(matter.normal));
    if (dust_distance > 0.0) light = mix(dust_along(place / far), light, exp2(-far / dust_distance));
    pixel = vec4(develop(light * clarity + glow) * (ink ? 0.55 : 1.0), 1.0);
    gl_FragDepth = depth_at(far);
}
