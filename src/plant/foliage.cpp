#include "plant/foliage.h"

#include "core/math.h"
#include "plant/crown_light.h"

#include <algorithm>

namespace tafoni::plant {
namespace {

/// Segments and strips, from fine to coarse.
constexpr std::array<glm::ivec2, 4> twig_tessellations = {{{3, 2}, {2, 2}, {1, 2}, {1, 1}}};
constexpr std::array<glm::ivec2, 7> frond_tessellations = {
    {{10, 2}, {7, 2}, {5, 2}, {4, 2}, {3, 2}, {3, 1}, {2, 1}}};

/// The vertex colour in the heart of a crown. It is mild, since an engine adds shadows of its own.
constexpr glm::vec3 shaded_tint = {0.68F, 0.74F, 0.7F};
/// Limbs differ in colour between these.
constexpr std::array<glm::vec3, 2> limb_tints = {{{0.8F, 0.92F, 0.9F}, {1, 1, 0.86F}}};

/// The point's place on the Morton curve through the box.
std::uint32_t morton_code(const glm::dvec3& point, const Box& box) {
    const glm::uvec3 cell = (point - box.low) / (2 * box.radius() + 1e-9) * 1023.0;
    std::uint32_t code = 0;
    for (int bit = 0; bit < 30; ++bit) code |= (cell[bit % 3] >> (bit / 3) & 1U) << bit;
    return code;
}

}  // namespace

Foliage::Foliage(const Skeleton& skeleton, const Sway& sway, const CardStyle& style, bool are_twigs)
    : style_(style), are_twigs_(are_twigs) {
    const std::vector<Spray>& sprays = skeleton.sprays;
    if (sprays.empty()) return;
    Box bounds;
    for (const Spray& spray : sprays) bounds.add(spray.base + spray.direction * spray.length);
    std::vector<std::pair<std::uint32_t, std::size_t>> order;
    order.reserve(sprays.size());
    for (const Spray& spray : sprays)
        order.emplace_back(morton_code(spray.base + spray.direction * spray.length, bounds), order.size());
    std::ranges::sort(order);

    const CrownLight light(sprays);
    for (const auto& [code, index] : order) {
        const Spray& spray = sprays[index];
        const glm::dvec3 middle = spray.base + spray.direction * (0.6 * spray.length);
        const std::array wind = {sway.of_spray(spray, 0), sway.of_spray(spray, 1)};
        const auto own_share = static_cast<float>(glm::fract(golden_angle * static_cast<double>(index)));
        const glm::vec3 tint = math::mix(limb_tints[0], limb_tints[1], (wind[0].y + own_share) / 2);
        const glm::vec3 shade =
            math::mix(shaded_tint, glm::vec3(1), are_twigs ? static_cast<float>(light.exposure(middle)) : 1);
        cards_.push_back({spray, are_twigs ? light.outwards(middle) : upwards, tint * shade, wind});
    }
}

FoliageDetail Foliage::detail_within(int budget) const {
    FoliageDetail detail = {static_cast<int>(cards_.size())};
    for (const glm::ivec2& each :
         are_twigs_ ? std::span<const glm::ivec2>(twig_tessellations) : frond_tessellations) {
        detail.segments = each.x;
        detail.strips = each.y;
        if (detail.triangles() <= budget) return detail;
    }
    detail.cards = budget / (2 * detail.segments * detail.strips);
    return detail;
}

std::pair<Spray, double> Foliage::enlarged(Spray spray, double enlargement) const {
    // A frond or a tuft only widens, since its length is the plant's size.
    if (!are_twigs_) return {spray, enlargement * spray.length * style_.aspect / 2};
    // A twig grows back into the crown. Near the axis there is no room for that, and a spire would be lost.
    const glm::dvec3 tip = spray.base + spray.direction * spray.length;
    const double room =
        std::min(1.5 * math::length(glm::dvec2(tip.x, tip.z)) + spray.length, tip.y + 0.5 * spray.length);
    const double length = std::min(enlargement * spray.length, std::max(room, spray.length));
    spray.base -= spray.direction * (0.68 * (length - spray.length));
    spray.length = length;
    return {spray, length * style_.aspect / 2};
}

void Foliage::add_card(Mesh& mesh, const Card& card, const FoliageDetail& detail) const {
    auto [spray, half_width] = enlarged(card.spray, detail.enlargement);
    const glm::dvec3 right = math::cross(spray.direction, spray.normal);
    // Engines flip the normal on a card's back, so its front must be the side that faces out.
    const double facing = math::dot(spray.normal, card.outwards) < 0 && are_twigs_ ? -1 : 1;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (int row = 0; row <= detail.segments; ++row) {
        const double along = 1.0 * row / detail.segments;
        const glm::dvec3 middle = spray.point_at(along);
        const glm::dvec3 face = math::cross(right, spray.direction_at(along));
        for (int column = 0; column <= detail.strips; ++column) {
            const double across = 2.0 * column / detail.strips - 1;
            const double fold = detail.strips == 1 ? 0 : style_.fold * std::abs(across);
            const glm::dvec3 position = middle + (right * across + face * fold) * half_width;
            const glm::dvec3 own_normal = (face - right * (style_.fold * across)) * facing;
            const glm::dvec3 normal = math::normalize(card.outwards + own_normal * (are_twigs_ ? 0.4 : 0.7));
            mesh.positions.emplace_back(position);
            mesh.normals.emplace_back(normal);
            mesh.tangents.emplace_back(perpendicular_to(normal, right), facing);
            mesh.uvs.push_back(style_.uv(spray.variant, across, along));
            mesh.colors.push_back(card.color * static_cast<float>(0.85 + 0.15 * along));
            mesh.wind.push_back(math::lerp(card.wind[0], card.wind[1], static_cast<float>(along)));
        }
    }
    for (int quad = 0; quad < detail.segments * detail.strips; ++quad) {
        const std::uint32_t low = first + quad + quad / detail.strips;
        const std::uint32_t high = low + detail.strips + 1;
        for (Triangle triangle : {Triangle{low, low + 1, high + 1}, Triangle{low, high + 1, high}}) {
            if (facing < 0) std::swap(triangle[1], triangle[2]);
            mesh.triangles.push_back(triangle);
        }
    }
}

Mesh Foliage::mesh(const FoliageDetail& detail) const {
    Mesh mesh;
    const auto count = static_cast<std::size_t>(detail.cards);
    for (std::size_t i = 0; i < count; ++i)
        add_card(mesh, cards_[(2 * i + 1) * cards_.size() / (2 * count)], detail);
    return mesh;
}

}  // namespace tafoni::plant
