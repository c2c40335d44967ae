// Exposes a picture as an eye adapts, part of the way, to a wood or to snow, and gives it a film's contrast.
// tone_mapping.glsl is prepended.
uniform sampler2D scene_colors;  // With mipmaps.
uniform float adaptation;  // From 0 for none to 1.

out vec4 frag_color;

const float middle_grey = 0.19;
const vec3 luminance_weights = vec3(0.21, 0.72, 0.07);

void main() {
    // The last mipmap averages encoded values, which weighs shadows much as a mean logarithm does.
    float metered = dot(undo_tone_map(textureLod(scene_colors, vec2(0.5), 20.0).rgb), luminance_weights);
    float gain = clamp(pow(middle_grey / (metered + 0.004), 0.62), 0.62, 3.2);
    vec3 light = undo_tone_map(texelFetch(scene_colors, ivec2(gl_FragCoord.xy), 0).rgb) * mix(1.0, gain, adaptation);
    frag_color = vec4(tone_map(light * pow(dot(light, luminance_weights) / middle_grey + 1e-4, 0.12)), 1.0);
}
