#include "planet/wetting.h"

#include "core/math.h"
#include "relief/threads.h"

#include <limits>

namespace tafoni::planet {
namespace {

using relief::Land;
using relief::Wetness;

constexpr float no_water = std::numeric_limits<float>::quiet_NaN();

/// Amid wet vertices, a finer level may lift a shallow bed by this many metres without making an islet.
constexpr float overshoot = 0.25F;
/// In samples from a thread's line: how far it is water, and how far it tints the ground.
constexpr float wet_reach = 0.5F;
constexpr float tinted_reach = 0.9F;

glm::vec2 shift_of(const Land& land, int node) {
    return glm::vec2(land.shift_x[node], land.shift_z[node]) / relief::shifts_per_cell;
}

/// One sheet's land, and for each cell whether a thread may pass near it.
class Waterways {
public:
    Waterways(Land land, const relief::Level& level, double spacing)
        : land_(std::move(land)),
          level_(level),
          near_thread_(land_.region, 0),
          least_area_(relief::least_thread_area(level)),
          cells_per_sample_(static_cast<float>(spacing) / level.cell) {
        for (int node = 0; node < land_.region.size(); ++node) {
            if (is_thread(node))
                for_each_around(node, -Probe::margin - 1, Probe::margin,
                                [&](int cell, glm::vec2 /*step*/) { near_thread_[cell] = 1; });
        }
    }

    void find(const Tap& tap, float ground, Wetness& wet) const {
        const int nearest = tap.nodes[std::ranges::max_element(tap.weights) - tap.weights.begin()];
        wet = {relief::dry, no_water, land_.area[nearest] < least_area_ ? land_.area[nearest] : 0, 0, 0};
        for (int k = 0; k < 3; ++k) wet.firmness += tap.weights[k] * land_.firmness[tap.nodes[k]];
        cover(tap, ground, wet);
        if (!relief::is_standing(wet.kind) && near_thread_[tap.nodes[0]] != 0) thread(tap, ground, wet);
    }

private:
    template <class Visit>
    void for_each_around(int node, int from, int to, const Visit& visit) const {
        for (int z = from; z <= to; ++z) {
            for (int x = from; x <= to; ++x) visit(node + z * land_.region.width + x, glm::vec2(x, z));
        }
    }

    /// The middle line of any river that is large enough to show.
    [[nodiscard]] bool is_thread(int node) const {
        return land_.area[node] >= least_area_ && land_.receiver[node] != relief::nowhere;
    }

    void cover(const Tap& tap, float ground, Wetness& wet) const {
        int nearest = -1;
        float weight = 0;
        float sum = 0;
        for (int k = 0; k < 3; ++k) {
            if (land_.water[tap.nodes[k]] == relief::dry || tap.weights[k] == 0) continue;
            if (nearest < 0 || tap.weights[k] > tap.weights[nearest]) nearest = k;
            weight += tap.weights[k];
            sum += tap.weights[k] * land_.surface[tap.nodes[k]];
        }
        if (nearest < 0) return;
        const auto kind = static_cast<relief::Water>(land_.water[tap.nodes[nearest]]);
        const float level = relief::is_standing(kind) ? land_.surface[tap.nodes[nearest]] : sum / weight;
        if (ground > level + (weight > 0.999F ? overshoot : 0)) return;
        wet.kind = kind;
        wet.surface = std::max(level, ground);
    }

    /// In samples, from the step that starts at `node` to a place `offset` from that node.
    [[nodiscard]] float distance(int node, const glm::vec2& offset) const {
        const relief::Step step = relief::steps[land_.receiver[node]];
        const glm::vec2 start = shift_of(land_, node);
        const glm::vec2 along =
            glm::vec2(step.x, step.z) + shift_of(land_, node + land_.offset(land_.receiver[node])) - start;
        const auto dot = [](const glm::vec2& a, const glm::vec2& b) {
            return relief::six.dot(a.x, a.y, b.x, b.y);
        };
        const glm::vec2 off =
            offset - start -
            along * std::clamp(dot(offset - start, along) / (dot(along, along) + 1e-6F), 0.0F, 1.0F);
        return std::sqrt(dot(off, off)) / cells_per_sample_;
    }

    void thread(const Tap& tap, float ground, Wetness& wet) const {
        const bool has_shore = wet.kind == relief::river;
        // The outermost nodes are only the ends of steps.
        for_each_around(tap.nodes[0], 1 - Probe::margin, Probe::margin, [&](int node, const glm::vec2& step) {
            if (!is_thread(node)) return;
            const float apart = distance(node, tap.offset - step);
            const float half_width = level_.rivers.half_width(land_.area[node]);
            const float width = 2 * half_width / (level_.cell * cells_per_sample_);
            const float reach = land_.water[node] == relief::dry ? std::max(wet_reach, width / 2) : wet_reach;
            if (apart <= reach) wet.area = std::max(wet.area, land_.area[node]);
            if (has_shore || apart >= reach + tinted_reach - wet_reach) return;
            if (apart > reach) {
                const float tint = (relief::faintest_stream + std::sqrt(width)) *
                                   math::smoothstep(tinted_reach - wet_reach, 0.0F, apart - reach);
                if (wet.kind == relief::dry) wet.thread = std::max(wet.thread, tint * tint);
            } else if (wet.kind == relief::dry || width > wet.thread) {
                wet = {relief::river, ground + relief::RiverSizes::depth(half_width), wet.area, wet.firmness,
                       width};
            }
        });
    }

    Land land_;
    const relief::Level& level_;
    relief::Field<std::uint8_t> near_thread_;
    float least_area_;
    float cells_per_sample_;
};

}  // namespace

std::vector<Wetness> find_water(const Atlas& atlas, const relief::Level& level, const Probe& probe,
                                std::span<const float> heights, double spacing) {
    std::array<std::optional<Waterways>, planet_sheets> sheets;
    for_each_box(probe.boxes(), [&](int sheet, const Region& box) {
        sheets[sheet].emplace(atlas.read(probe.level(), sheet, box), level, spacing);
    });
    std::vector<Wetness> water(heights.size());
    for (std::size_t i = 0; i < water.size(); ++i) {
        const Tap& tap = probe.taps()[i];
        sheets[tap.sheet]->find(tap, heights[i], water[i]);
    }
    return water;
}

std::vector<Wetness> find_sea(float sea_level, std::span<const float> heights) {
    std::vector<Wetness> water(heights.size());
    std::ranges::transform(heights, water.begin(), [sea_level](float ground) {
        return ground <= sea_level ? Wetness{relief::sea, sea_level} : Wetness{relief::dry, no_water};
    });
    return water;
}

}  // namespace tafoni::planet
