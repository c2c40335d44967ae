#include "scatter/rules.h"

#include "core/math.h"

#include <cmath>

namespace tafoni::scatter {
namespace {

constexpr int field_bits = 5;
static_assert(1 << field_bits == field_cells);

/// Ground is read at about four times a footprint's width, so that it costs far less than drawing it does,
/// but at no less than 2 m.
int level_of(const Rank& rank) {
    return std::max((rank.size_class >> 1) + 2, 1);
}

double nodes_per_metre(int level) {
    return 1 / static_cast<double>(std::int64_t{1} << level);
}

}  // namespace

const Field& GroundRules::field(const FieldKey& key) {
    if (last_ && key == last_key_) return *last_;
    std::shared_ptr<const Field>& held = fields_[key];
    if (!held) held = world_.field(key);
    last_key_ = key;
    return *(last_ = held.get());
}

GroundRules::Corners GroundRules::corners_of(const Rank& rank, const ChartPlace& place) {
    const int level = level_of(rank);
    const glm::dvec3 at = place.at * nodes_per_metre(level);
    const glm::i64vec3 node = glm::floor(at);
    const glm::vec3 share = at - glm::dvec3(node);
    const Field& own = field({rank.layer, level, place.chart, node.x >> field_bits, node.z >> field_bits});
    const FieldNode* first = &own.nodes(static_cast<int>(node.x & (field_cells - 1)),
                                        static_cast<int>(node.z & (field_cells - 1)));
    const FieldNode* below = first + own.nodes.width();
    const auto spacing = static_cast<double>(std::int64_t{1} << level);
    return {
        {first, first + 1, below, below + 1},
        {(1 - share.x) * (1 - share.z), share.x * (1 - share.z), (1 - share.x) * share.z, share.x * share.z},
        glm::dvec3(node.x, 0, node.z) * spacing,
        spacing};
}

bool GroundRules::shuns(const Rank& rank, const Cell& cell) {
    constexpr int most_nodes = 4;
    const int level = level_of(rank);
    const double side = rank.cell * nodes_per_metre(level);
    const glm::i64vec3 first = glm::floor(glm::dvec3(cell.index) * side);
    const glm::i64vec3 last = glm::floor(glm::dvec3(cell.index + std::int64_t{1}) * side);
    const FieldKey key = {rank.layer, level, cell.chart, first.x >> field_bits, first.z >> field_bits};
    if (key.x != last.x >> field_bits || key.z != last.z >> field_bits) return false;
    const Field& own = field(key);
    if (own.is_barren || side > most_nodes) return own.is_barren;
    const glm::ivec3 from = first & std::int64_t{field_cells - 1};
    const glm::ivec3 to = last & std::int64_t{field_cells - 1};
    for (int row = from.z; row <= to.z + 1; ++row) {
        for (int column = from.x; column <= to.x + 1; ++column) {
            if (own.nodes(column, row).leeway > 0) return false;
        }
    }
    return true;
}

double GroundRules::welcome(const Candidate& candidate) {
    const Corners corners = corners_of(*candidate.rank, candidate.place);
    const auto leeway = corners.blend<float>([&](int i) { return corners.nodes[i]->leeway; });
    if (leeway <= 0) return 0;
    const Scatter::World::Layer& layer = world_.layers[candidate.rank->layer];
    if (world_.surface->is_reserved(candidate.position, candidate.radius / layer.params.sizes.footprint))
        return 0;
    const auto richness = corners.blend<float>([&](int i) {
        const glm::dvec3 at = corners.first + glm::dvec3(i & 1, 0, i >> 1) * corners.spacing;
        return layer.welcome.richness_at(*corners.nodes[i], {candidate.place.chart, at});
    });
    return math::smoothstep(0.0F, 1.0F, leeway) * richness * layer.welcome.mask_at(candidate.position);
}

SurfacePoint GroundRules::ground_at(const Candidate& candidate) {
    const Corners corners = corners_of(*candidate.rank, candidate.place);
    return {corners.blend<float>([&](int i) { return corners.nodes[i]->ground.height; }),
            glm::normalize(corners.blend<glm::vec3>([&](int i) { return corners.nodes[i]->ground.normal; }))};
}

}  // namespace tafoni::scatter
