// Paints a twig that branches in one plane, and dresses its shoots with leaves or needles.
#include "plant/spray_painters.h"

namespace tafoni::plant {
namespace {

float oval_outline(float t) {
    return 2 * std::sqrt(t * (1 - t)) * (1.15F - 0.45F * t) * math::smoothstep(0.02F, 0.2F, t);
}

/// An oak's: widest beyond the middle, with rounded lobes.
float lobed_outline(float t) {
    const float in_lobe = 2 * glm::fract(4.6F * t + 0.2F) - 1;
    return 2 * std::sqrt(t * (1 - t)) * std::min(0.25F + 1.25F * t, 1.0F) * (1 - 0.5F * in_lobe * in_lobe);
}

/// A birch's: a stalk, then a saw-edged triangle.
float toothed_outline(float t) {
    return std::sqrt(std::clamp(5 * (t - 0.18F), 0.0F, 1.0F)) * std::min(1.7F * (1 - t), 1.0F) *
           (1 - 0.14F * glm::fract(-13 * t));
}

/// An acacia's: a comb of leaflets.
float feathery_outline(float t) {
    return glm::fract(8 * t) < 0.68F ? std::min(2.6F * std::sqrt(t * (1 - t)), 1.0F) : 0.08F;
}

/// One straight piece of a shoot.
struct Internode {
    glm::vec2 from;
    glm::vec2 to;
    double angle;
    float to_tip;  ///< The length of shoot beyond `from`.
    int order;     ///< 0 on the twig's axis.
};

struct Branching {
    float spacing;  ///< Between side shoots.
    double angle;
    double wander;
    int orders;
    bool is_paired;
    Range vigour;  ///< A side shoot's length, over that of the axis beyond it.
};

Branching branching_of(const SprayBrush& brush) {
    if (brush.leafage == Leafage::bare) return {0.08F, 0.7, 0.25, 3, false, {0.4, 0.9}};
    if (brush.leaf == LeafKind::needles) return {0.115F, 0.85, 0.06, 2, true, {0.4, 0.72}};
    if (brush.leaf == LeafKind::tufts) return {0.105F, 0.75, 0.14, 2, false, {0.5, 0.9}};
    // A birch's twigs are long, slack strands.
    if (brush.leaf == LeafKind::toothed) return {0.1F, 0.75, 0.14, 1, false, {0.45, 1.1}};
    return {std::max(1.15F * brush.leaf_size, 0.07F), 0.9, 0.22, 2, false, {0.3, 0.95}};
}

/// Adds a shoot and its side shoots. They stop short of the cell's edge, to leave room for their leaves.
void grow_shoot(SprayBrush& brush, Internode at, std::vector<Internode>& internodes) {
    const Branching rule = branching_of(brush);
    const double aim = at.angle * (brush.leaf == LeafKind::toothed ? 0.45 : 0.85);
    for (double side = brush.random.bernoulli(0.5) ? 1 : -1; at.to_tip > 0.2F * rule.spacing; side = -side) {
        const float length = std::min(rule.spacing * brush.between(0.8, 1.2), at.to_tip);
        at.angle = math::mix(at.angle, aim, 0.4) + brush.random.between(-rule.wander, rule.wander);
        at.to = at.from + heading_at(at.angle) * length;
        if (!brush.canvas.holds(at.to + heading_at(at.angle) * (0.8F * brush.leaf_size))) return;
        internodes.push_back(at);
        at.from = at.to;
        at.to_tip -= length;
        for (const double turn : {side, -side}) {
            const float share = brush.between(rule.vigour.low, rule.vigour.high) * (at.order == 0 ? 1 : 0.5F);
            const float reach = std::min(share * at.to_tip + 0.03F, 0.32F + 1.3F * at.from.y);
            if (at.order < rule.orders && at.to_tip > 0.6F * rule.spacing && (turn == side || rule.is_paired))
                grow_shoot(brush, {at.from, {}, at.angle + turn * rule.angle, reach, at.order + 1},
                           internodes);
        }
    }
}

void add_leaves(SprayBrush& brush, const Internode& at) {
    // The outline and the width over the length, in the order of `LeafKind`.
    constexpr std::array<std::pair<LeafOutline, float>, 4> shapes = {
        {{oval_outline, 0.56F}, {lobed_outline, 0.68F}, {toothed_outline, 0.68F}, {feathery_outline, 0.5F}}};
    const auto& [outline, breadth] = shapes[static_cast<std::size_t>(brush.leaf)];
    const bool is_tip = at.to_tip < 1.3F * math::distance(at.from, at.to);
    const int along =
        std::max(static_cast<int>(std::lround(1.8F * math::distance(at.from, at.to) / brush.leaf_size)), 1);
    for (int i = 0; i < along + (is_tip ? 2 : 0) && at.to_tip < 0.55F; ++i) {
        const glm::vec2 base = math::mix(
            at.from, at.to, std::min((static_cast<float>(i) + 0.6F) / static_cast<float>(along), 1.0F));
        const double angle =
            at.angle + (i % 2 == 0 ? 1 : -1) * (i < along ? 0.95 : 0.35) + brush.random.between(-0.45, 0.45);
        const float length =
            brush.leaf_size * brush.between(0.7, 1.2) * (brush.leafage == Leafage::fresh ? 0.8F : 1);
        brush.canvas.leaf({base, base + heading_at(angle) * length,
                           length * breadth * brush.between(0.26, 0.5), outline, brush.leaf_color(),
                           brush.tilt(0.55), brush.between(-0.07, 0.07)});
    }
}

/// Needles stand all round a shoot, so most look shorter than they are. This year's are paler.
void add_needles(SprayBrush& brush, const Internode& at) {
    const bool is_tufted = brush.leaf == LeafKind::tufts;
    if (at.to_tip > (is_tufted ? 0.17F : 0.7F)) return;
    const float length = math::distance(at.from, at.to);
    const float radius = brush.leaf_size * (is_tufted ? 0.018F : 0.06F);
    const auto count = static_cast<int>((is_tufted ? 0.9F : 2.6F) * length / radius);
    for (int i = 0; i < count; ++i) {
        const float t = brush.between(0, 1);
        const float youth = math::smoothstep(0.09F, 0.01F, at.to_tip - t * length);
        const glm::vec2 base = math::mix(at.from, at.to, t);
        const glm::vec2 heading = heading_at(at.angle + brush.random.between(-1.05, 1.05));
        const glm::vec2 tip = base + heading * (brush.leaf_size * brush.between(0.6, 1.1));
        const glm::vec3 color =
            brush.leaf_color() * math::mix(glm::vec3(0.8F), glm::vec3(1.4F, 1.35F, 1.0F), youth);
        if (brush.canvas.holds(tip)) brush.canvas.stroke(base, tip, {radius, 0.6F * radius}, color);
    }
}

}  // namespace

void paint_twig(SprayBrush& brush) {
    std::vector<Internode> internodes;
    grow_shoot(brush, {{0, 0}, {}, 0, 0.97F - 0.8F * brush.leaf_size, 0}, internodes);
    for (const Internode& at : internodes) {
        const glm::vec2 lengths = {at.to_tip, at.to_tip - math::distance(at.from, at.to)};
        brush.canvas.stroke(at.from, at.to, 0.0014F + 0.006F * lengths, brush.twig_color);
    }
    if (brush.leafage == Leafage::bare) return;
    for (const Internode& at : internodes)
        (brush.leaf < LeafKind::needles ? add_leaves : add_needles)(brush, at);
}

}  // namespace tafoni::plant
