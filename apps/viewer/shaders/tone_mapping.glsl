// Tone mapping: rolls off the highlights, encodes as sRGB, and dithers to hide banding in smooth skies.
vec3 tone_map(vec3 light) {
    // Light below the knee is unchanged. Above it, light approaches 1 exponentially.
    const float knee = 0.55;
    vec3 rolled = knee + (1.0 - knee) * (1.0 - exp((knee - light) / (1.0 - knee)));
    light = max(mix(light, rolled, step(knee, light)), 0.0);
    vec3 encoded = mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
    // The dither is the R2 low-discrepancy sequence, one 8-bit step wide.
    return encoded + (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}
