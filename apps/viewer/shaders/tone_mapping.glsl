// Tone mapping: rolls off the highlights, encodes as sRGB, and dithers to hide banding in smooth skies.
// Light below the knee is unchanged. Above it, light approaches 1 exponentially.
const float knee = 0.55;

// From 0 to 1 across the pixels: the R2 low-discrepancy sequence.
float dither() {
    return fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
}

vec3 tone_map(vec3 light) {
    vec3 rolled = knee + (1.0 - knee) * (1.0 - exp((knee - light) / (1.0 - knee)));
    light = max(mix(light, rolled, step(knee, light)), 0.0);
    vec3 encoded = mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
    return encoded + (dither() - 0.5) / 255.0;
}

// The light that a pixel shows.
vec3 undo_tone_map(vec3 encoded) {
    vec3 rolled = mix(encoded / 12.92, pow((encoded + 0.055) / 1.055, vec3(2.4)), step(0.04045, encoded));
    vec3 light = knee - (1.0 - knee) * log(max((1.0 - rolled) / (1.0 - knee), 0.004));
    return mix(rolled, light, step(knee, rolled));
}
