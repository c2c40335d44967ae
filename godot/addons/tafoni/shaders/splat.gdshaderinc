// Blends the ground's tiling materials by their weights and height maps. A colour here is a factor on the mean.

// Every texture repeats a whole number of times in so many metres, so positions can be taken modulo this.
const float PERIOD = 2048.0;
const int MATERIAL_COUNT = 9;
const int BLENDED_MATERIALS = 3;
// Each material is also laid larger, by powers of this.
const float SCALE_RATIO = 7.3;
const int SCALE_COUNT = 4;

uniform sampler2DArray material_colors : filter_linear_mipmap_anisotropic, repeat_enable; // With the height in alpha.
uniform sampler2DArray material_details : filter_linear_mipmap_anisotropic, repeat_enable; // Slope, occlusion, roughness.
// A column for each material: its mean albedo and its size, which is 0 while there are no textures. Below that, how
// much it shows of its larger scales, and of its cavities.
uniform highp sampler2D material_table : filter_nearest, repeat_disable;
uniform vec3 texture_origin; // The tile's, modulo the period.

// A fragment, and its steps to the next pixels.
struct SplatPoint {
	vec3 position;
	vec3 across;
	vec3 down;
	vec3 projections; // The weights of the projections along X, Y and Z.
	float footprint;
};

struct Sample {
	vec4 color_height;
	vec3 slope;
	vec2 occlusion_roughness;
};

Sample plus(Sample sum, Sample part, float weight) {
	return Sample(sum.color_height + weight * part.color_height, sum.slope + weight * part.slope,
		sum.occlusion_roughness + weight * part.occlusion_roughness);
}

SplatPoint splat_point(vec3 position, vec3 across, vec3 down, vec3 normal, float footprint) {
	vec3 weights = normal * normal;
	weights *= weights * weights * vec3(1.0, 2.0, 1.0);
	weights = max(weights / (weights.x + weights.y + weights.z) - 0.2, 0.0);
	// Steps are shortened where the filter would blur the ground across them.
	across *= min(sqrt(4.0 * footprint / length(across)), 1.0);
	down *= min(sqrt(4.0 * footprint / length(down)), 1.0);
	return SplatPoint(position + texture_origin, across, down, weights / (weights.x + weights.y + weights.z), footprint);
}

float lattice_value(vec2 node, float period) {
	uvec2 bits = uvec2(mod(node, period)) * uvec2(1597334673u, 3812015801u);
	return float((bits.x ^ bits.y) * 1597334673u >> 16u) / 65536.0;
}

float value_noise(vec2 at, float period) {
	vec2 node = floor(at);
	vec2 t = smoothstep(0.0, 1.0, at - node);
	return mix(mix(lattice_value(node, period), lattice_value(node + vec2(1.0, 0.0), period), t.x),
		mix(lattice_value(node + vec2(0.0, 1.0), period), lattice_value(node + 1.0, period), t.x), t.y);
}

// Noise cuts the ground into patches, and each reads the texture at another offset, so that nothing repeats.
Sample sample_projection(int material, float repeats, vec3 right, vec3 below, SplatPoint point) {
	mat3 axes = transpose(mat3(right, below, vec3(0.0))) * (repeats / PERIOD);
	vec2 uv = (axes * point.position).xy;
	vec2 across = (axes * point.across).xy;
	vec2 down = (axes * point.down).xy;
	float patch_number = 3.0 * value_noise(0.5 * uv, 0.5 * repeats);
	float blend = smoothstep(0.3, 0.7, fract(patch_number));
	Sample sum = Sample(vec4(0.0), vec3(0.0), vec2(0.0));
	for (int i = 0; i < 2; ++i) {
		float weight = i == 0 ? 1.0 - blend : blend;
		if (weight <= 0.0) continue;
		vec3 texel = vec3(uv + vec2(0.381, 0.737) * (floor(patch_number) + float(i)), float(material));
		vec4 color = textureGrad(material_colors, texel, across, down);
		vec4 detail = textureGrad(material_details, texel, across, down);
		vec3 slope = (2.0 * detail.x - 1.0) * right + (1.0 - 2.0 * detail.y) * below;
		sum = plus(sum, Sample(vec4(to_linear(color.rgb), color.a), slope, detail.zw), weight);
	}
	return sum;
}

// Triplanar mapping.
Sample sample_scale(int material, float size, SplatPoint point) {
	float repeats = 2.0 * max(round(0.5 * PERIOD / size), 1.0);
	Sample sum = Sample(vec4(0.0), vec3(0.0), vec2(0.0));
	for (int index = 0; index < 3; ++index) {
		vec3 axis = vec3(equal(ivec3(index), ivec3(0, 1, 2)));
		float weight = dot(point.projections, axis);
		vec3 right = vec3(1.0 - axis.x, 0.0, axis.x);
		if (weight > 0.0) sum = plus(sum, sample_projection(material, repeats, right, vec3(0.0, axis.y - 1.0, axis.y), point), weight);
	}
	return sum;
}

// The material at its true size, varied by the two larger scales that suit the distance.
Sample sample_material(int material, SplatPoint point) {
	vec4 mean = texelFetch(material_table, ivec2(material, 0), 0);
	vec2 strengths = texelFetch(material_table, ivec2(material, 1), 0).xy;
	Sample result = Sample(vec4(vec3(1.0), 0.5), vec3(0.0), vec2(1.0));
	if (mean.w == 0.0) return result;
	float repeats_per_pixel = point.footprint / mean.w;
	float level = max(log2(90.0 * repeats_per_pixel) / log2(SCALE_RATIO), 1.0);
	// Near the eye, the broad scale's own blades and pebbles would look gigantic. Rock's are blocks.
	float broad = strengths.x * mix(material == 0 ? 1.1 : 0.3, 1.0, smoothstep(0.001, 0.02, repeats_per_pixel));
	float fine = 1.0 - smoothstep(0.02, 0.08, repeats_per_pixel);
	for (int scale = 0; scale < SCALE_COUNT; ++scale) {
		float strength = scale == 0 ? fine : broad * sqrt(max(1.0 - abs(level - float(scale)), 0.0));
		if (strength <= 0.0) continue;
		Sample part = sample_scale(material, mean.w * pow(SCALE_RATIO, float(scale)), point);
		result.color_height.rgb *= mix(vec3(1.0), part.color_height.rgb / mean.rgb, strength);
		result.color_height.a += strength * (part.color_height.a - 0.5);
		result.slope += strength * part.slope;
		result.occlusion_roughness *= mix(vec2(1.0), part.occlusion_roughness, vec2(strength, scale == 0 ? fine : 0.0));
	}
	result.color_height.rgb *= max(1.0 + strengths.y * (result.color_height.a - 0.5), 0.25);
	return result;
}

float weight_of(int material, vec4 stony_weights, vec4 soft_weights) {
	if (material == MATERIAL_COUNT - 1) return 1.0 - dot(stony_weights + soft_weights, vec4(1.0));
	return dot(material < 4 ? stony_weights : soft_weights, vec4(equal(ivec4(material % 4), ivec4(0, 1, 2, 3))));
}

// The colour that the weights alone would give.
vec3 expected_color(vec4 stony_weights, vec4 soft_weights, vec3 otherwise) {
	vec4 sum = vec4(0.0);
	for (int i = 0; i < MATERIAL_COUNT; ++i)
		sum += max(weight_of(i, stony_weights, soft_weights), 0.0) * texelFetch(material_table, ivec2(i, 0), 0);
	return sum.w > 0.0 ? sum.rgb : otherwise;
}

// The heaviest materials, each prevailing where its height map stands proud.
Sample sample_splat(vec4 stony_weights, vec4 soft_weights, SplatPoint point) {
	Sample sum = Sample(vec4(0.0), vec3(0.0), vec2(0.0));
	float total = 1e-20;
	vec4 blended_mean = vec4(0.0);
	int used = 0;
	for (int count = 0; count < BLENDED_MATERIALS; ++count) {
		int heaviest = 0;
		float weight = 0.0;
		for (int i = 0; i < MATERIAL_COUNT; ++i) {
			float own = (used >> i & 1) == 0 ? weight_of(i, stony_weights, soft_weights) - 0.08 : 0.0;
			heaviest = own > weight ? i : heaviest;
			weight = max(own, weight);
		}
		if (weight <= 0.0) break;
		used |= 1 << heaviest;
		Sample part = sample_material(heaviest, point);
		vec3 mean = max(texelFetch(material_table, ivec2(heaviest, 0), 0).rgb, 1e-3);
		part.color_height.rgb *= mean;
		blended_mean += weight * vec4(mean, 1.0);
		weight *= weight * weight * exp2(20.0 * (part.color_height.a - 0.5));
		sum = plus(sum, part, weight);
		total += weight;
	}
	Sample result = plus(Sample(vec4(0.0), vec3(0.0), vec2(0.0)), sum, 1.0 / total);
	result.color_height.rgb *= blended_mean.a / blended_mean.rgb;
	return result;
}
