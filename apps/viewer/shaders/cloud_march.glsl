// Ray marches the layer of clouds. It follows clouds.glsl.
struct CloudView {
    vec3 light;  // As it reaches the start of the ray, and multiplied by `opacity`.
    float opacity;
    float distance;  // To the first cloud.
};

// Where a ray from `start` first passes through the layer. The two are equal if it misses.
vec2 cloud_span(vec3 start, vec3 direction) {
    vec3 to_centre = planet_centre - start;
    float along = dot(to_centre, direction);
    float miss_distance = length(to_centre - along * direction);
    // The ground, and the layer's base and top.
    vec3 radii = planet_radius + vec3(0.0, cloud_layer.x, cloud_layer.x + cloud_layer.y);
    vec3 halves = sqrt(max((radii - miss_distance) * (radii + miss_distance), 0.0));
    if (length(to_centre) < radii.y)
        return along > 0.0 && halves.x > 0.0 && length(to_centre) > radii.x ? vec2(0.0) : along + halves.yz;
    return max(along + vec2(-halves.z, along > 0.0 && halves.y > 0.0 ? -halves.y : halves.z), 0.0);
}

// The light of a cloud at a point. It is dimmed by the cloud that lies towards the key light, and is
// scattered mostly forwards.
vec3 cloud_light(vec3 point, float rise, float depth, float cover, float footprint, float towards_light) {
    vec3 up = normalize(point - planet_centre);
    float reach = 0.3 * cloud_layer.y;
    float sunward = cloud_depth(point + key_light * reach, rise + 0.3 * dot(key_light, up), cover, footprint, 2);
    float shade = max(sunward + 0.25, 0.0) + 0.3 * max(depth, 0.0);
    float lit = 0.25 * exp(-1.6 * shade) * (1.0 + 2.5 * pow(max(towards_light, 0.0), 6.0)) + 0.07 / (1.0 + shade);
    // From afar only the tops show, as one sheet.
    lit = mix(lit, 0.02 + 0.24 * max(dot(up, key_light), 0.0), smoothstep(300.0, 2500.0, footprint));
    return direct_light_at(point) * lit + skylight(dot(up, sun)) * mix(0.5, 0.75, rise);
}

// Nothing beyond `farthest` counts. `jitter` is from 0 to 1, and hides the steps.
CloudView clouds_along(vec3 start, vec3 direction, float farthest, int steps, float jitter) {
    CloudView view = CloudView(vec3(0.0), 0.0, 0.0);
    vec2 span = cloud_span(start, direction);
    if (cloud_cover == 0.0 || span.x >= span.y) return view;
    float cover = cloud_cover_at(start + direction * span.x);
    for (int i = 0; i < steps && view.opacity < 0.99; ++i) {
        // The steps are shortest near an eye that is in the layer.
        float t = (float(i) + jitter) / float(steps);
        float nearness = 1.0 - smoothstep(0.0, span.y - span.x, 4.0 * span.x);
        float along = mix(span.x, span.y, mix(t, t * t, nearness));
        if (along > farthest) break;
        float stride = (span.y - span.x) / float(steps) * mix(1.0, 2.0 * t, nearness);
        vec3 point = start + direction * along;
        float rise = clamp((height_at(point) * scale_height - cloud_layer.x) / cloud_layer.y, 0.0, 1.0);
        float footprint = pixel_angle * (length(start) + along);
        // Clouds that are smaller than a pixel add up to a veil.
        float veil = smoothstep(200.0, 3000.0, footprint);
        float depth = cloud_depth(point, rise * (1.0 - veil), cover, footprint, 3);
        float density = smoothstep(-0.5 * veil, 0.55 + 1.6 * veil, depth);
        if (density == 0.0) continue;
        float opacity = 1.0 - exp(-density * min(stride * mix(7.0, 2.5, veil) / cloud_layer.y, 2.2));
        if (view.opacity == 0.0) view.distance = along;
        opacity *= 1.0 - view.opacity;
        view.light += opacity * cloud_light(point, rise, depth, cover, footprint, dot(direction, key_light));
        view.opacity += opacity;
    }
    if (view.opacity == 0.0) return view;
    Scattering air = scattering_along(direction, length(start) + view.distance, 0.7);
    view.light = view.light * air.transmittance + air.in_scatter * view.opacity;
    // The farthest clouds give way to the sky behind them.
    float fade = smoothstep(0.0, 0.45, air.transmittance.r);
    return CloudView(view.light * fade, view.opacity * fade, view.distance);
}
