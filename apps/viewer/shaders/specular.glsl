// The GGX specular term, to be multiplied by the reflectance at normal incidence. `alpha` is the roughness
// squared.
float ggx_specular(vec3 normal, vec3 to_sun, vec3 to_eye, float alpha) {
    vec3 halfway = normalize(to_sun + to_eye);
    float normal_dot_half = dot(normal, halfway);
    float denominator = normal_dot_half * normal_dot_half * (alpha * alpha - 1.0) + 1.0;
    // The visibility term is Kelemen's approximation, 1 / (4 (L.H)^2), clamped at grazing angles.
    float light_dot_half = max(dot(to_sun, halfway), 0.25);
    return alpha * alpha / (4.0 * denominator * denominator * light_dot_half * light_dot_half);
}
