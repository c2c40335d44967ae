// Paints the sprays that are whole fronds or tufts.
#include "plant/spray_painters.h"

namespace tafoni::plant {
namespace {

constexpr glm::vec3 straw_color = {0.36F, 0.28F, 0.12F};
constexpr glm::vec3 plume_color = {0.3F, 0.21F, 0.14F};

float lance_outline(float t) {
    return std::min(0.45F + 3 * t, 1.0F) * std::min(2 * (1 - t), 1.0F);
}

/// A fern's pinna: a row of rounded pinnules, which shorten to a point.
float pinna_outline(float t) {
    const float in_pinnule = 2 * glm::fract(13 * t) - 1;
    return (1 - t * t) * (1 - 0.75F * in_pinnule * in_pinnule * in_pinnule * in_pinnule);
}

/// A stalk or blade that curves ever more by `bend` radians.
struct Arc {
    glm::vec2 base;
    double angle;
    double bend;
    float length;

    static constexpr int steps = 12;

    [[nodiscard]] double angle_at(int step) const { return angle + bend * step * step / (steps * steps); }
    [[nodiscard]] glm::vec2 point_at(int step) const {
        return step == 0 ? base : point_at(step - 1) + heading_at(angle_at(step)) * (length / steps);
    }
};

/// Draws an arc that narrows to `tip_radius` and lightens upwards. False if it does not fit the cell.
bool draw_arc(SprayBrush& brush, const Arc& arc, float radius, float tip_radius, const glm::vec3& color) {
    if (!brush.canvas.holds(arc.point_at(Arc::steps))) return false;
    for (int step = 0; step < Arc::steps; ++step) {
        const glm::vec2 t = glm::vec2(step, step + 1) / static_cast<float>(Arc::steps);
        brush.canvas.stroke(arc.point_at(step), arc.point_at(step + 1),
                            radius + (tip_radius - radius) * t * t, color * (0.7F + 0.5F * t.x));
    }
    return true;
}

/// A feathery head of seed on the end of a stalk.
void draw_plume(SprayBrush& brush, const Arc& stalk, float size, const glm::vec3& color) {
    for (int i = 0; i < 45; ++i) {
        const float t = brush.between(0, 1);
        const glm::vec2 base = math::mix(stalk.point_at(Arc::steps - 2), stalk.point_at(Arc::steps), t);
        const double angle = stalk.angle_at(Arc::steps) + brush.random.between(-0.5, 0.5) + stalk.bend;
        const glm::vec2 tip = base + heading_at(angle) * (size * (0.4F + 2.4F * t * (1 - t)));
        if (brush.canvas.holds(tip))
            brush.canvas.stroke(base, tip, glm::vec2(0.02F * size), color * brush.between(0.7, 1.3));
    }
}

}  // namespace

void paint_frond(SprayBrush& brush) {
    const bool is_fern = brush.leaf == LeafKind::fern;
    const int pairs = is_fern ? 27 : 52;
    for (int i = 0; i < 2 * pairs; ++i) {
        const float t = static_cast<float>(i) / static_cast<float>(2 * pairs);
        const float side = i % 2 == 0 ? 1 : -1;
        // A fern's pinnae crowd together as they shorten.
        const glm::vec2 base = {0, 0.14F + (is_fern ? 0.82F * t * (1.35F - 0.35F * t) : 0.75F * t)};
        const float length =
            is_fern ? 0.158F * std::min(0.6F + 2.2F * t, 1.0F) * std::min(1.45F * (1.04F - t), 1.0F)
                    : 0.195F * std::min(0.6F + 2 * t, 1.0F) * std::min(1.5F - 1.05F * t, 1.0F);
        const double angle = is_fern ? 1.45 - 0.45 * t : 1.08 - 0.75 * t * t * t;
        const glm::vec2 heading = heading_at(side * angle + brush.random.between(-0.07, 0.07));
        brush.canvas.leaf({base, base + heading * (length * brush.between(0.9, 1.0)),
                           is_fern ? 0.1F * length + 0.003F : 0.0056F,
                           is_fern ? pinna_outline : lance_outline, brush.leaf_color(), brush.tilt(0.3),
                           0.04F * side});
    }
    brush.canvas.stroke({0, 0}, {0, is_fern ? 0.96F : 0.9F}, {is_fern ? 0.004F : 0.009F, 0.001F},
                        math::mix(brush.leaf_colors[0], straw_color, 0.4F));
}

void paint_grass(SprayBrush& brush) {
    constexpr int blades = 75;
    for (int i = 0; i < blades; ++i) {
        const float out = brush.between(-1, 1);
        const Arc blade = {{0.3F * out * brush.between(0.5, 1), 0},
                           0.2 * out + brush.random.between(-0.22, 0.22),
                           0.5 * out + brush.random.between(-1.1, 1.1),
                           brush.between(0.3, 0.85)};
        // Those drawn first lie behind, in shade.
        const glm::vec3 color = brush.random.bernoulli(0.1) ? straw_color : brush.leaf_color();
        draw_arc(brush, blade, brush.between(0.004, 0.008), 0,
                 color * (0.75F + 0.35F * static_cast<float>(i) / blades));
    }
    for (int i = 0; i < 4 && brush.leafage != Leafage::fresh; ++i) {
        const Arc stalk = {{brush.between(-0.2, 0.2), 0},
                           brush.between(-0.15, 0.15),
                           brush.between(-0.4, 0.4),
                           brush.between(0.72, 0.94)};
        if (draw_arc(brush, stalk, 0.0025F, 0.0015F, math::mix(brush.leaf_colors[0], straw_color, 0.6F)))
            draw_plume(brush, stalk, 0.025F, straw_color);
    }
}

void paint_reeds(SprayBrush& brush) {
    for (int i = 0; i < 8; ++i) {
        const Arc stalk = {{brush.between(-0.1, 0.1), 0},
                           brush.between(-0.05, 0.05),
                           brush.between(-0.1, 0.3),
                           brush.between(0.6, 0.93)};
        if (!draw_arc(brush, stalk, 0.0028F, 0.0012F, math::mix(brush.leaf_color(), straw_color, 0.4F)))
            continue;
        for (int step = 2; step < Arc::steps - 1; ++step) {
            const double side = step % 2 == 0 ? 1 : -1;
            const glm::vec3 color = brush.leaf_color();
            draw_arc(brush,
                     {stalk.point_at(step), side * brush.between(0.25, 0.6), side * brush.between(0.2, 1.5),
                      brush.between(0.1, 0.19)},
                     0.0045F, 0, color);
        }
        if (stalk.length > 0.72F && brush.leafage != Leafage::fresh)
            draw_plume(brush, stalk, 0.05F, plume_color);
    }
}

}  // namespace tafoni::plant
