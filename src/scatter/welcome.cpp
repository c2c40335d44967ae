#include "scatter/welcome.h"

#include "core/fail.h"
#include "core/math.h"
#include "core/noise.h"
#include "core/text.h"
#include "scatter/shore.h"

#include <atomic>
#include <cmath>

namespace tafoni::scatter {
namespace {

/// Stones thin out over so many degrees, metres of height, and metres of a shore's distance plus that share.
constexpr double slope_fade = 5;
constexpr double height_fade = 30;
constexpr double shore_fade = 0.5;
constexpr double shore_fade_share = 0.5;

/// A survey looks so many nodes around for a shore. Farther ones need a coarser survey.
constexpr int widest_border = 16;
/// Patches hold clumps, down to a sixteenth of their size.
constexpr int patch_octaves = 5;
constexpr double patch_gain = 0.8;

/// How far a value is above a limit, in lengths of its fade, which takes at most a third of the range.
double inside(double excess, double fade, const Range& range) {
    return excess / std::max(std::min(fade, (range.high - range.low) / 3), 1e-6);
}

double reach_of(double limit) {
    return std::abs(limit) < no_scatter_limit ? std::abs(limit) : 0;
}

std::bitset<256> allowed_biomes(std::string_view list, const Surface& surface) {
    const std::vector<std::string> known = surface.biomes();
    const std::vector<std::string_view> names(known.begin(), known.end());
    std::bitset<256> only;
    std::bitset<256> never;
    for (std::string_view word : split(list, ",")) {
        word = trim(word);
        const bool is_shunned = word.starts_with('-');
        if (!word.empty())
            (is_shunned ? never : only).set(choose(word.substr(is_shunned ? 1 : 0), names, "biome"));
    }
    return (only.any() ? only : ~only) & ~never;
}

void check_mask(const ScatterRules& rules, const Datum& datum) {
    if (!rules.mask.value && !rules.mask.file.path.empty())
        fail(ErrorKind::bad_value,
             "The mask '{}' has not been read. Call read_inputs, or put its pixels in mask.value.",
             rules.mask.file.path);
    if (!rules.mask.value) return;
    if (rules.mask.value->size() == 0) fail(ErrorKind::bad_value, "The mask has no pixels. Give it some.");
    if (datum.is_sphere() && (rules.mask_origin || rules.mask_size))
        fail(ErrorKind::bad_value,
             "On a planet a mask is a map of the whole globe. Leave out mask-origin and mask-size.");
    if (!datum.is_sphere() && !(rules.mask_origin && rules.mask_size))
        fail(ErrorKind::bad_value, "The mask lies nowhere. Give it a mask-origin and a mask-size.");
}

/// `value(column, row)` between the samples of a grid of that size.
template <class Value>
double bilinear(const glm::dvec2& at, const glm::ivec2& size, const Value& value) {
    const glm::dvec2 within = glm::clamp(at, glm::dvec2(0), glm::dvec2(size - 1));
    const glm::ivec2 first = within;
    const glm::ivec2 last = glm::min(first + 1, size - 1);
    const glm::dvec2 share = within - glm::dvec2(first);
    return math::mix(math::mix<double>(value(first.x, first.y), value(last.x, first.y), share.x),
                     math::mix<double>(value(first.x, last.y), value(last.x, last.y), share.x), share.y);
}

}  // namespace

Welcome::Welcome(const ScatterRules& rules, const Surface& surface, const Space& space, const Random& random)
    : rules_(rules),
      surface_(surface),
      space_(space),
      datum_(surface.datum()),
      patches_{random.fork("patches", 0), random.fork("patches", 1), random.fork("patches", 2)},
      biomes_(allowed_biomes(rules.biomes, surface)),
      shore_reach_(std::max(reach_of(rules.water.low), reach_of(rules.water.high))) {
    check_mask(rules, datum_);
}

Welcome::Survey Welcome::survey(const ChartPlace& corner, double spacing, int cells) const {
    const auto position = [&](double column, double row) {
        return space_.position({corner.chart, corner.at + glm::dvec3(column, 0, row) * spacing});
    };
    const glm::dmat3& frame = space_.frame(corner.chart);
    const glm::dmat2x3 steps =
        datum_.is_sphere() ? glm::dmat2x3(position(1, 0) - position(0, 0), position(0, 1) - position(0, 0)) *
                                 (datum_.radius / space_.radius())
                           : glm::dmat2x3(frame[0], frame[2]) * spacing;
    const double step = std::min(glm::length(steps[0]), glm::length(steps[1]));
    const int border = static_cast<int>(std::min<double>(std::ceil(shore_reach_ / step) + 1, widest_border));
    const glm::dvec3 first =
        space_.on_chart({corner.chart, corner.at - glm::dvec3(border, 0, border) * spacing});
    Survey made = {surface_.survey({first, frame[0], frame[2], spacing, cells + 1 + 2 * border}), {}, border};
    made.shore = shore_distances(made.habitats, border, steps);
    return made;
}

void Welcome::find_far_shores(const ChartPlace& corner, double spacing, Survey& near) const {
    // The corners of a cube's face show the sphere three times too large.
    const double reach = shore_reach_ * (datum_.is_sphere() ? 3 : 1);
    if (near.border < widest_border || reach <= (widest_border - 1) * spacing) return;
    double coarse = 2 * spacing;
    while (reach > (widest_border - 1) * coarse) coarse *= 2;
    const glm::dvec3 start = glm::floor(corner.at / coarse) * coarse;
    const Survey far =
        survey({corner.chart, start}, coarse, static_cast<int>(field_cells * spacing / coarse) + 1);
    const auto away = [&](int column, int row) {
        return std::min<double>(std::abs(far.shore(column, row)), shore_reach_ + coarse);
    };
    for (int row = 0; row <= field_cells; ++row) {
        for (int column = 0; column <= field_cells; ++column) {
            float& shore = near.shore(near.border + column, near.border + row);
            if (std::isfinite(shore)) continue;
            const glm::dvec3 at = (corner.at - start + glm::dvec3(column, 0, row) * spacing) / coarse;
            const double distance = bilinear(glm::dvec2(at.x, at.z) + static_cast<double>(far.border),
                                             {far.shore.width(), far.shore.height()}, away);
            shore = std::copysign(static_cast<float>(distance), shore);
        }
    }
}

double Welcome::leeway(const Habitat& habitat, double shore, const glm::dvec3& up) const {
    double least = biomes_[habitat.biome] ? 1 : -1;
    const auto limit = [&](double value, const Range& range, const Range& unlimited, const auto& fade) {
        if (range.low > unlimited.low)
            least = std::min(least, inside(value - range.low, fade(range.low), range));
        if (range.high < unlimited.high)
            least = std::min(least, inside(range.high - value, fade(range.high), range));
    };
    const double level = std::min(glm::dot(glm::dvec3(habitat.ground.normal), up), 1.0);
    limit(math::acos(level) / math::radians(1), rules_.slope, {0, 90}, [](double) { return slope_fade; });
    limit(habitat.ground.height, rules_.height, {-no_scatter_limit, no_scatter_limit},
          [](double) { return height_fade; });
    limit(shore, rules_.water, {-no_scatter_limit, no_scatter_limit},
          [](double at) { return shore_fade + shore_fade_share * std::abs(at); });
    return least;
}

double Welcome::richness(const glm::dvec3& position) const {
    if (rules_.patchiness == 0) return 1;
    const glm::dvec3 at = position / rules_.patch_size;
    double noise = fractal_noise(patches_[0], at.x, at.z, patch_octaves, patch_gain);
    // Seen along all three axes, it has no seam.
    if (datum_.is_sphere()) {
        noise += fractal_noise(patches_[1], at.y, at.x, patch_octaves, patch_gain) +
                 fractal_noise(patches_[2], at.z, at.y, patch_octaves, patch_gain);
        noise *= std::numbers::inv_sqrt3;
    }
    return 1 - rules_.patchiness * math::smoothstep(0.22, -0.08, noise);
}

float Welcome::richness_at(const FieldNode& node, const ChartPlace& place) const {
    // Threads that race here store the same value.
    const std::atomic_ref known(node.richness);
    float value = known.load(std::memory_order_relaxed);
    if (value >= 0) return value;
    value = static_cast<float>(richness(space_.position(place)));
    known.store(value, std::memory_order_relaxed);
    return value;
}

Field Welcome::field(const FieldKey& key) const {
    const double spacing = std::ldexp(1.0, key.level);
    const ChartPlace corner = {key.chart, glm::dvec3(key.x, 0, key.z) * (field_cells * spacing)};
    Survey found = survey(corner, spacing, field_cells);
    find_far_shores(corner, spacing, found);
    const double farthest = shore_reach_ + 1.5 * spacing;
    Field made = {{field_cells + 1, field_cells + 1}};
    for (int row = 0; row <= field_cells; ++row) {
        for (int column = 0; column <= field_cells; ++column) {
            const Habitat& habitat = found.habitats(found.border + column, found.border + row);
            const double shore = found.shore(found.border + column, found.border + row);
            const glm::dvec3 position =
                space_.position({key.chart, corner.at + glm::dvec3(column, 0, row) * spacing});
            const double room =
                leeway(habitat, std::isinf(shore) ? std::copysign(2 * farthest, shore) : shore,
                       datum_.vertical_at(position));
            made.nodes(column, row) = {habitat.ground, static_cast<float>(room), room > -1 ? -1.0F : 0.0F};
            made.is_barren = made.is_barren && room <= 0;
        }
    }
    return made;
}

double Welcome::mask_at(const glm::dvec3& position) const {
    const Image* mask = rules_.mask.value.get();
    if (!mask) return 1;
    glm::dvec2 share(0);
    if (datum_.is_sphere()) {
        const double level = std::sqrt(position.x * position.x + position.z * position.z);
        share = {0.5 + math::atan2(position.x, position.z) / (2 * math::pi),
                 math::atan2(level, position.y) / math::pi};
    } else {
        share = (glm::dvec2(position.x, position.z) - *rules_.mask_origin) /
                glm::dvec2(rules_.mask_size->width, rules_.mask_size->height);
        if (std::min(share.x, share.y) < 0 || std::max(share.x, share.y) > 1) return 0;
    }
    const glm::ivec2 size = {mask->width(), mask->height()};
    glm::dvec2 at = share * glm::dvec2(size) - 0.5;
    // On a globe, the first column comes again after the last.
    const bool wraps = datum_.is_sphere();
    if (wraps && at.x < 0) at.x += size.x;
    return bilinear(at, size + glm::ivec2(wraps ? 1 : 0, 0), [mask](int column, int row) {
        const Pixel pixel = (*mask)(column % mask->width(), row);
        return (pixel.red + pixel.green + pixel.blue) * pixel.alpha / (3 * 255.0 * 255.0);
    });
}

}  // namespace tafoni::scatter
