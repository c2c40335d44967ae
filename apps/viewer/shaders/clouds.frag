// Marches the clouds into a picture of half the size, for cloud_blend.frag. atmosphere.glsl, tone_mapping.glsl,
// clouds.glsl, cloud_march.glsl and scene_copy.glsl are prepended.
uniform int cloud_steps;
uniform float exposure;

out vec4 frag_color;

void main() {
    vec3 direction = normalize(pixel_ray());
    vec2 span = cloud_span(vec3(0.0), direction);
    // What stands before the whole layer is left to the depth test, whose edges are sharper.
    float seen = scene_distance(0.5 + 0.5 * screen_position) * length(pixel_ray());
    // The blend averages any 2 x 2 texels, and so evens out this ordered dither.
    ivec2 parity = ivec2(gl_FragCoord.xy) & 1;
    float jitter = (float(2 * (parity.x ^ parity.y) + parity.y) + 0.5) / 4.0;
    CloudView clouds = clouds_along(vec3(0.0), direction, seen > span.x ? seen : span.y, cloud_steps, jitter);
    frag_color = vec4(tone_map(exposure * clouds.light / max(clouds.opacity, 1e-4)), 1.0) * clouds.opacity;
}
