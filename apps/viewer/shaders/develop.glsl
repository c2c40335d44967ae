// Rolls off the highlights, and encodes as sRGB. A little noise hides the steps in smooth skies.
vec3 develop(vec3 light) {
    const float knee = 0.55;
    vec3 rolled = knee + (1.0 - knee) * (1.0 - exp((knee - light) / (1.0 - knee)));
    light = max(mix(light, rolled, step(knee, light)), 0.0);
    vec3 encoded = mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
    return encoded + (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}

// The share of the sun's light that a surface mirrors to the eye, for each part that it mirrors head on: GGX.
float glint(vec3 normal, vec3 to_sun, vec3 to_eye, float spread) {
    vec3 halfway = normalize(to_sun + to_eye);
    float along = dot(normal, halfway);
    float peak = along * along * (spread * spread - 1.0) + 1.0;
    float turn = max(dot(to_sun, halfway), 0.25);
    return spread * spread / (4.0 * peak * peak * turn * turn);
}
