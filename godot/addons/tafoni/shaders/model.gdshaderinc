// Shades rocks and plants by glTF's metallic-roughness model. UV2 has how far a vertex sways, and its phase.
#include "common.gdshaderinc"

const vec3 WIND = vec3(1.0, 0.0, 0.0);

uniform sampler2D albedo_map : hint_default_white, filter_linear_mipmap_anisotropic;
uniform sampler2D normal_map : hint_normal, filter_linear_mipmap_anisotropic;
uniform sampler2D orm_map : hint_default_white, filter_linear_mipmap;
uniform vec3 tint = vec3(0.3);
uniform float roughness = 1.0;
uniform float metalness;
uniform float alpha_cutoff;
uniform float translucency;
uniform bool is_two_sided;
uniform bool sways;
uniform float mesh_height = 1.0;

// Gusts bend a plant by the square of the height, and swing its limbs. Small plants bend farther and faster.
// Phases come from its size and not its place, which changes as the origin moves.
vec3 wind_offset(float height, vec2 sway_phase, mat4 model, float time) {
	float metres = length(model[1].xyz) * mesh_height;
	float own_phase = 431.0 * round(metres * 200.0) / 200.0;
	float gust = 0.55 + 0.3 * sin(0.4 * sin(own_phase) - 1.3 * time) + 0.25 * sin(own_phase - 2.3 * time);
	float size = inversesqrt(1.0 + 0.5 * metres * metres);
	vec3 swing = sin((1.4 + 3.0 * size) * time * vec3(1.0, 1.31, 0.83) + TAU * sway_phase.y + own_phase + vec3(0.0, 1.7, 3.9));
	float rise = max(height / mesh_height, 0.0);
	return mesh_height * gust * size * (0.14 * rise * rise * normalize(WIND * mat3(model)) + 0.05 * sway_phase.x * swing);
}

void vertex() {
	if (sways) VERTEX += wind_offset(VERTEX.y, UV2, MODEL_MATRIX, TIME);
	POSITION = to_clip_space((MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz, PROJECTION_MATRIX, INV_PROJECTION_MATRIX,
		CLIP_SPACE_FAR);
}

void fragment() {
	vec3 albedo = tint * COLOR.rgb * to_linear(texture(albedo_map, UV).rgb);
	vec3 orm = texture(orm_map, UV).rgb;
	ALBEDO = to_output(albedo, OUTPUT_IS_SRGB);
	NORMAL_MAP = texture(normal_map, UV).rgb;
	AO = orm.r;
	ROUGHNESS = roughness * orm.g;
	METALLIC = metalness * orm.b;
#ifdef IS_CUT_OUT
	// Mipmaps average leaves with the gaps between them, so the test is eased as they coarsen. The level is that of
	// the footprint's area, since a card seen edge-on would blur into a solid shard.
	vec2 size = vec2(textureSize(albedo_map, 0));
	float level = max(0.5 * log2(abs(determinant(mat2(dFdx(UV) * size, dFdy(UV) * size)))) - 0.5, 0.0);
	ALPHA = alpha_cutoff > 0.0 ? min(textureLod(albedo_map, UV, level).a * (1.0 + 0.1 * level), 1.0) : 1.0;
	if (!is_two_sided) {
		// It is an impostor, which has a face on each side of its planes. One that is seen edge-on would be a dark band.
		float facing = abs(dot(normalize(cross(dFdx(VERTEX), dFdy(VERTEX))), VIEW));
		ALPHA *= FRONT_FACING || IN_SHADOW_PASS ? smoothstep(0.1, 0.35, facing) : 0.0;
	}
	ALPHA_SCISSOR_THRESHOLD = alpha_cutoff;
	// A leaf's normal is that of the crown, from whichever side the leaf is seen.
	if (translucency > 0.0 && !FRONT_FACING) NORMAL = -NORMAL;
	BACKLIGHT = vec3(0.45 * translucency);
	SPECULAR = translucency > 0.0 ? 0.0 : 0.3;
#endif
}
