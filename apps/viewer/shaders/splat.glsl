// Blends the ground's tiling materials by their weights and height maps. It follows clouds.glsl, for the
// noise. Positions and directions are in the splat's own axes, in which Y is about up.
const int material_count = 9;
// As in asset/splat_maps.h.
const float scale_ratio = 7.3;
const int scale_count = 4;

uniform sampler2DArray material_colors;  // With the height in alpha.
uniform sampler2DArray material_normals;  // The slope in red and green, the occlusion and the roughness.
uniform vec4 material_means[material_count];  // The mean albedo, and the metres after which it repeats.
// The eye, in repeats of each material at each scale. They wrap, so that they keep their precision.
uniform vec3 material_origins[material_count * scale_count];
uniform int blended_materials;  // The most at a fragment.
uniform float broad_strengths[material_count];  // How much of its larger scales each material shows.
uniform float cavity_strengths[material_count];

// A fragment, and its steps to the next pixels.
struct SplatPoint {
    vec3 position;
    vec3 across;
    vec3 down;
    vec3 projections;  // The weights of the projections along X, Y and Z.
    float footprint;
};

struct GroundSample {
    vec4 color_height;
    vec3 slope;  // To add to the normal.
    vec2 occlusion_roughness;
};

const GroundSample no_sample = GroundSample(vec4(0.0), vec3(0.0), vec2(0.0));

void accumulate(inout GroundSample sum, GroundSample part, float weight) {
    sum.color_height += weight * part.color_height;
    sum.slope += weight * part.slope;
    sum.occlusion_roughness += weight * part.occlusion_roughness;
}

// Triplanar mapping. It favours the projection from above, and drops those that would hardly show.
vec3 projection_weights(vec3 normal) {
    vec3 weights = normal * normal;
    weights *= weights * weights * vec3(1.0, 2.0, 1.0);
    weights = max(weights / (weights.x + weights.y + weights.z) - 0.2, 0.0);
    return weights / (weights.x + weights.y + weights.z);
}

// One projection, whose columns are the texture's right and down. Noise cuts the ground into patches, and
// each reads the texture at another offset, so that nothing repeats.
GroundSample sample_projection(int material, mat2x3 axes, vec3 at, vec3 across, vec3 down) {
    vec2 uv = at * axes;
    float patch_number = 1.6 * noise_at(vec3(uv / 32.0, 0.0), 0.0).g;
    float blend = smoothstep(0.3, 0.7, fract(patch_number));
    GroundSample sum = no_sample;
    for (int i = blend < 1.0 ? 0 : 1; i <= (blend > 0.0 ? 1 : 0); ++i) {
        vec3 texel = vec3(uv + vec2(0.381, 0.737) * (floor(patch_number) + float(i)), material);
        vec4 color = textureGrad(material_colors, texel, across * axes, down * axes);
        vec4 detail = textureGrad(material_normals, texel, across * axes, down * axes);
        accumulate(sum, GroundSample(color, axes * ((detail.xy - 0.5) * vec2(2.0, -2.0)), detail.zw),
                   i == 0 ? 1.0 - blend : blend);
    }
    return sum;
}

GroundSample sample_scale(int material, int scale, SplatPoint point) {
    float size = material_means[material].w * pow(scale_ratio, float(scale));
    vec3 at = point.position / size + material_origins[material * scale_count + scale];
    GroundSample sum = no_sample;
    for (vec3 left = point.projections; left != vec3(0.0);) {
        vec3 axis = left.y > 0.0 ? vec3(0.0, 1.0, 0.0) : left.x > 0.0 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
        mat2x3 axes = mat2x3(1.0 - axis.x, 0.0, axis.x, 0.0, axis.y - 1.0, axis.y);
        accumulate(sum, sample_projection(material, axes, at, point.across / size, point.down / size), dot(left, axis));
        left *= 1.0 - axis;
    }
    return sum;
}

// The material at its true size, varied by the two larger scales that suit the distance. Each fades to the
// mean before its repeats grow small enough to be seen.
GroundSample sample_material(int material, SplatPoint point) {
    vec4 mean = material_means[material];
    GroundSample result = GroundSample(vec4(mean.rgb, 0.5), vec3(0.0), vec2(1.0));
    float repeats_per_pixel = point.footprint / mean.w;
    float level = max(log2(90.0 * repeats_per_pixel) / log2(scale_ratio), 1.0);
    // Near the eye, the broad scale's own blades and pebbles would look gigantic. Rock's are blocks.
    float broad = broad_strengths[material] * mix(material == 0 ? 1.1 : 0.3, 1.0, smoothstep(0.001, 0.02, repeats_per_pixel));
    float fine = 1.0 - smoothstep(0.02, 0.08, repeats_per_pixel);
    int last = min(int(ceil(level)), scale_count - 1);
    for (int scale = fine > 0.0 ? 0 : int(level); scale <= last; ++scale) {
        float strength = scale == 0 ? fine : broad * sqrt(max(1.0 - abs(level - float(scale)), 0.0));
        GroundSample part = sample_scale(material, scale, point);
        result.color_height.rgb *= mix(vec3(1.0), part.color_height.rgb / mean.rgb, strength);
        result.color_height.a += strength * (part.color_height.a - 0.5);
        result.slope += strength * part.slope;
        result.occlusion_roughness *= mix(vec2(1.0), part.occlusion_roughness, vec2(strength, scale == 0 ? fine : 0.0));
    }
    // Cracks and hollows are dark, and what stands proud is bleached.
    result.color_height.rgb *= max(1.0 + cavity_strengths[material] * (result.color_height.a - 0.5), 0.25);
    return result;
}

// The heaviest materials, each prevailing where its height map stands proud. `expected` becomes the colour
// that their weights alone would give.
GroundSample sample_splat(float weights[material_count], SplatPoint point, out vec3 expected) {
    expected = vec3(0.0);
    for (int i = 0; i < material_count; ++i) expected += weights[i] * material_means[i].rgb;
    GroundSample sum = no_sample;
    float total = 0.0;
    vec4 blended_mean = vec4(0.0);
    for (int count = 0; count < blended_materials; ++count) {
        int heaviest = 0;
        for (int i = 1; i < material_count; ++i) heaviest = weights[i] > weights[heaviest] ? i : heaviest;
        float weight = weights[heaviest] - 0.08;
        if (weight <= 0.0) break;
        weights[heaviest] = 0.0;
        GroundSample part = sample_material(heaviest, point);
        blended_mean += weight * vec4(material_means[heaviest].rgb, 1.0);
        weight *= weight * weight * exp2(20.0 * (part.color_height.a - 0.5));
        accumulate(sum, part, weight);
        total += weight;
    }
    GroundSample result = no_sample;
    accumulate(result, sum, 1.0 / total);
    // The materials that were left out still lend their colour.
    result.color_height.rgb *= expected / (blended_mean.rgb / blended_mean.a);
    return result;
}
