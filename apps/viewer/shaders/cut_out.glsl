// The albedo map, and the holes in a cut-out material. This file is prepended to fragment shaders.
uniform sampler2D albedo_map;
uniform float alpha_cutoff;  // The alpha below which there is a hole, or 0.

// The share of the pixel that is no hole.
float coverage(vec2 uv) {
    if (alpha_cutoff == 0.0) return 1.0;
    // The mipmap is that of the footprint's area, since a card seen edge-on would blur into a solid shard.
    vec2 size = vec2(textureSize(albedo_map, 0));
    float texels = abs(determinant(mat2(dFdx(uv) * size, dFdy(uv) * size)));
    float mip_level = max(0.5 * log2(texels) - 0.5, 0.0);
    // Mipmaps average leaves with the gaps between them, so the test is eased as they coarsen. Otherwise
    // distant crowns would wither.
    float alpha = textureLod(albedo_map, uv, mip_level).a * (1.0 + 0.1 * mip_level);
    return clamp((alpha - alpha_cutoff) / max(fwidth(alpha), 0.02) + 0.5, 0.0, 1.0);
}

bool is_hole(vec2 uv) {
    return coverage(uv) < 0.5;
}
