// Blends the marched clouds over all that lies beyond the start of their layer. atmosphere.glsl, clouds.glsl,
// cloud_march.glsl and scene_copy.glsl are prepended.
uniform sampler2D marched_clouds;  // With premultiplied alpha.

out vec4 frag_color;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(marched_clouds, 0));
    frag_color = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 offset = (vec2(i & 1, i >> 1) - 0.5) * texel;
        frag_color += textureLod(marched_clouds, 0.5 + 0.5 * screen_position + offset, 0.0) / 4.0;
    }
    float ahead = cloud_span(vec3(0.0), normalize(pixel_ray())).x / length(pixel_ray());
    gl_FragDepth = log_depth(max(ahead, near_plane));
}
