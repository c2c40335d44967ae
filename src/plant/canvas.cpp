#include "plant/canvas.h"

#include "core/math.h"

namespace tafoni::plant {

Canvas::Canvas(GridView<Texel> texels, double aspect)
    : texels_(texels),
      scale_(texels.width / aspect, texels.height),
      half_width_(static_cast<float>(aspect / 2)) {}

bool Canvas::holds(const glm::vec2& point) const {
    return std::abs(point.x) < 0.96F * half_width_ && point.y >= 0 && point.y < 0.98F;
}

float Canvas::coverage(float distance, float half_width) const {
    // What is thinner than a texel is drawn one wide, or the cut-out would lose it.
    return std::clamp(std::max(half_width * scale_.x, 0.45F) - distance * scale_.x + 0.5F, 0.0F, 1.0F);
}

template <class Shade>
void Canvas::paint(const glm::vec2& from, const glm::vec2& to, float reach, const Shade& shade) {
    const glm::vec2 corner = {-half_width_, 0};
    const glm::ivec2 size = {texels_.width, texels_.height};
    const glm::ivec2 low = glm::max(glm::ivec2((glm::min(from, to) - reach - corner) * scale_) - 1, 0);
    const glm::ivec2 end = glm::min(glm::ivec2((glm::max(from, to) + reach - corner) * scale_) + 2, size);
    for (int y = low.y; y < end.y; ++y) {
        for (int x = low.x; x < end.x; ++x) {
            const Texel over = shade((glm::vec2(x, y) + 0.5F) / scale_ + corner);
            if (over.alpha <= 0) continue;
            Texel& under = texels_(x, size.y - 1 - y);
            const float alpha = over.alpha + under.alpha * (1 - over.alpha);
            under = {math::mix(under.color, over.color, over.alpha / alpha), alpha,
                     math::mix(under.normal, over.normal, over.alpha / alpha)};
        }
    }
}

void Canvas::stroke(const glm::vec2& from, const glm::vec2& to, const glm::vec2& radii,
                    const glm::vec3& color) {
    const glm::vec2 along = to - from;
    const float squared_length = math::dot(along, along) + 1e-12F;
    paint(from, to, std::max(radii.x, radii.y), [&](const glm::vec2& point) {
        const float t = std::clamp(math::dot(point - from, along) / squared_length, 0.0F, 1.0F);
        const glm::vec2 offset = point - from - along * t;
        const float radius = math::mix(radii.x, radii.y, t);
        return Texel{
            color, coverage(math::length(offset), radius), {offset * (0.5F / (radius + 1 / scale_.x)), 1}};
    });
}

void Canvas::leaf(const Leaf& leaf) {
    const float length = math::distance(leaf.base, leaf.tip);
    const glm::vec2 along = (leaf.tip - leaf.base) / length;
    const glm::vec2 across = {along.y, -along.x};
    const glm::vec2 middle = (leaf.base + leaf.tip) / 2.0F;
    if (!holds(leaf.tip) || !holds(middle + across * leaf.half_width) ||
        !holds(middle - across * leaf.half_width))
        return;
    paint(leaf.base, leaf.tip, leaf.half_width + std::abs(leaf.curl) * length, [&](const glm::vec2& point) {
        const float t = math::dot(point - leaf.base, along) / length;
        const float side = math::dot(point - leaf.base, across) - 4 * leaf.curl * length * t * (1 - t);
        if (t < 0 || t > 1 || std::abs(side) > leaf.half_width + 1 / scale_.x) return Texel{};
        // The blade folds along its midrib, from which side veins slant forwards.
        const float out = std::min(std::abs(side) / leaf.half_width, 1.0F);
        const float from_vein = std::abs(glm::fract(6 * t - 1.6F * out) - 0.5F);
        const float vein =
            std::max(math::smoothstep(0.12F, 0.02F, out), 0.45F * math::smoothstep(0.14F, 0.0F, from_vein));
        const glm::vec2 slope =
            across * (side < 0 ? 0.3F : -0.3F) * (1 - 1.4F * out) + along * (0.5F * (t - 0.5F));
        const float shade = (side < 0 ? 0.92F : 1.05F) * (0.86F + 0.22F * t);
        return Texel{leaf.color * math::mix(glm::vec3(shade), glm::vec3(1.55F, 1.4F, 1.2F), vein),
                     coverage(std::abs(side), leaf.half_width * leaf.outline(t)),
                     {leaf.tilt + slope, 1}};
    });
}

}  // namespace tafoni::plant
