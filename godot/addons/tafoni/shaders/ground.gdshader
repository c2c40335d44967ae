// Draws the pieces of one tile, as docs/streaming.md describes. An instance's colour has the piece's first column
// and row, and the tile's quadrant of its parent. Its custom data has the morph weights at the corners.
shader_type spatial;

#include "common.gdshaderinc"
#include "splat.gdshaderinc"

const float PIECE_CELLS = 32.0;
const float MESH_SIDE = 129.0;
const float LOOK_SIDE = 257.0;
// Per metre of depth, on the way down and up again.
const vec3 WATER_ABSORPTION = vec3(1.15, 0.5, 0.5);

// Each has several grids, one below the other. Positions, and their geomorph targets:
uniform highp sampler2D shape : filter_nearest, repeat_disable;
// The colour with water in alpha, and the normals:
uniform sampler2D look : filter_linear, repeat_disable;
uniform sampler2D parent_look : filter_linear, repeat_disable;
// The weights of four stony materials and of four soft ones, and the water's current and depth:
uniform sampler2D cover : filter_linear, repeat_disable;
uniform sampler2D parent_cover : filter_linear, repeat_disable;
uniform vec3 up;

varying vec3 local;
varying vec4 texels; // In the tile's look, and in its parent's.
varying float morph;
varying vec4 stony;
varying vec4 soft;
varying vec4 water;
varying flat mat3 to_view;

vec2 stacked(vec2 at, float side, float grid, float grids) {
	return (clamp(at, 0.0, side - 1.0) + vec2(0.5, 0.5 + grid * side)) / vec2(side, grids * side);
}

vec4 morphed_cover(vec4 cells, float weight, float grid) {
	return mix(textureLod(parent_cover, stacked(cells.zw, MESH_SIDE, grid, 3.0), 0.0),
		textureLod(cover, stacked(cells.xy, MESH_SIDE, grid, 3.0), 0.0), weight);
}

void vertex() {
	vec2 in_piece = clamp(round(VERTEX.xz), 0.0, PIECE_CELLS);
	bool is_skirt = in_piece != round(VERTEX.xz);
	vec2 t = in_piece / PIECE_CELLS;
	morph = mix(mix(INSTANCE_CUSTOM.x, INSTANCE_CUSTOM.y, t.x), mix(INSTANCE_CUSTOM.z, INSTANCE_CUSTOM.w, t.x), t.y);
	vec2 cell = round(COLOR.xy) + in_piece;
	local = mix(texelFetch(shape, ivec2(cell + vec2(0.0, MESH_SIDE)), 0).xyz, texelFetch(shape, ivec2(cell), 0).xyz, morph);

	vec4 cells = vec4(cell, 0.5 * (cell + round(COLOR.zw) * (MESH_SIDE - 1.0)));
	texels = 2.0 * cells;
	stony = morphed_cover(cells, morph, 0.0);
	soft = morphed_cover(cells, morph, 1.0);
	vec4 codes = morphed_cover(cells, morph, 2.0) * (255.0 / 32.0);
	water = vec4(codes.xyz - 4.0, codes.w * codes.w);
	to_view = mat3(MODELVIEW_MATRIX);

	// Where a vertex lies on a coarser neighbour's edge, rounding leaves pinholes. The skirt closes them.
	vec3 seen = (MODELVIEW_MATRIX * vec4(local, 1.0)).xyz;
	VERTEX = local - up * (is_skirt && !IN_SHADOW_PASS ? 0.002 * length(seen) : 0.0);
	NORMAL = 2.0 * textureLod(look, stacked(texels.xy, LOOK_SIDE, 1.0, 2.0), 0.0).xyz - 1.0;
	POSITION = to_clip_space((MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz, PROJECTION_MATRIX, INV_PROJECTION_MATRIX,
		CLIP_SPACE_FAR);
}

vec4 morphed_look(vec4 at, float weight, float grid) {
	return mix(textureLod(parent_look, stacked(at.zw, LOOK_SIDE, grid, 2.0), 0.0),
		textureLod(look, stacked(at.xy, LOOK_SIDE, grid, 2.0), 0.0), weight);
}

// Drifting noise at three sizes, each of which fades before it would alias.
vec3 wave_slope(vec3 at, float time, float footprint) {
	vec3 slope = vec3(0.0);
	// Any projection that is not along the water will do.
	vec3 tilt = abs(up);
	vec2 place = tilt.y > max(tilt.x, tilt.z) ? at.xz : tilt.x > tilt.z ? at.yz : at.xy;
	for (float size = 4.0; size > 0.2; size /= 4.0) {
		vec2 uv = place / size;
		vec2 drift = vec2(0.5, 0.3) * time / sqrt(size);
		vec2 both = vec2(value_noise(uv + drift, PERIOD / size), value_noise(uv.yx - drift + 0.5, PERIOD / size)) - 0.5;
		slope += both.xxy * vec3(1.0, 0.5, 1.0) * (1.0 - smoothstep(0.05, 0.3, footprint / size));
	}
	return 0.06 * slope;
}

void fragment() {
	float footprint = 2.0 * length(VERTEX) / (abs(PROJECTION_MATRIX[1][1]) * VIEWPORT_SIZE.y);
	vec4 color = morphed_look(texels, morph, 0.0);
	color.rgb = to_linear(color.rgb);
	vec3 land_normal = normalize(2.0 * morphed_look(texels, morph, 1.0).xyz - 1.0);
	Sample ground = sample_splat(stony, soft, splat_point(local, dFdx(local), dFdy(local), land_normal, footprint));

	// The map gives the colour, and the materials the detail. A bed keeps its own, since the map shows its water.
	float is_bed = smoothstep(0.0, 0.2, color.a) * (1.0 - smoothstep(0.5, 4.0, footprint));
	vec3 albedo = ground.color_height.rgb * mix(color.rgb, 0.62 * expected_color(stony, soft, color.rgb), is_bed);
	// From afar, a narrow river's depth is lost between vertices, so it counts as deep.
	float wet = smoothstep(0.35, 0.65, color.a) * smoothstep(0.0, 0.06, water.w + 0.5 * max(footprint - 0.05, 0.0));
	vec3 clearness = mix(vec3(1.0), exp(-WATER_ABSORPTION * (water.w + footprint)), wet);
	ALBEDO = to_output(mix(0.42 * color.rgb, albedo, clearness), OUTPUT_IS_SRGB);

	vec3 slope = mix(ground.slope, wave_slope(local + texture_origin, TIME, footprint), wet);
	NORMAL = normalize(to_view * (land_normal + slope - land_normal * dot(slope, land_normal)));
	AO = mix(1.0, ground.occlusion_roughness.x, clearness.g);
	AO_LIGHT_AFFECT = 0.5;
	ROUGHNESS = mix(max(ground.occlusion_roughness.y, 0.6), 0.06 + 0.15 * smoothstep(0.5, 20.0, footprint), wet);
	SPECULAR = 0.25 * wet;
}
