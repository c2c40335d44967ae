// Maps are read without `source_color`, and converted here, since only some renderers shade in linear light.
vec3 to_linear(vec3 color) {
	return color * (color * (color * 0.305306 + 0.682171) + 0.012523);
}

vec3 to_output(vec3 color, bool is_srgb) {
	return is_srgb ? max(1.055 * pow(max(color, 0.0), vec3(1.0 / 2.4)) - 0.055, 0.0) : color;
}

// Squeezes all that lies beyond half of the far plane into the depths before it, so that the horizon shows.
vec4 to_clip_space(vec3 view_position, mat4 projection, mat4 inverse_projection, float clip_space_far) {
	bool is_perspective = projection[3][3] == 0.0;
	vec4 far_point = inverse_projection * vec4(0.0, 0.0, clip_space_far, 1.0);
	float far = 0.95 * abs(far_point.z / far_point.w);
	float depth = -view_position.z;
	if (is_perspective && depth > 0.5 * far) view_position /= depth / far + 0.5;
	return projection * vec4(view_position, 1.0);
}
