// Joins the steps of the rivers into lines.
#include <tafoni/terrain/layers.h>

#include "core/float_mode.h"
#include "core/work.h"
#include "terrain/world.h"

#include <algorithm>
#include <cmath>
#include <mutex>

namespace tafoni {
namespace {

using terrain::RiverStep;

/// The nodes of `spacing` that lie within the window.
Region nodes_within(const Window& window, double spacing) {
    const glm::dvec2 first = window.origin / spacing - terrain::length_tolerance;
    const glm::dvec2 last =
        (window.origin + glm::dvec2(window.width - 1, window.height - 1) * window.spacing) / spacing +
        terrain::length_tolerance;
    return {static_cast<std::int64_t>(std::ceil(first.x)), static_cast<std::int64_t>(std::ceil(first.y)),
            static_cast<int>(std::floor(last.x) - std::ceil(first.x)) + 1,
            static_cast<int>(std::floor(last.y) - std::ceil(first.y)) + 1};
}

/// In the order of their nodes.
std::vector<RiverStep> find_steps(const Terrain::World& world, const Window& window, const Context& context) {
    const int level = world.ground->water_level(world.lattice.level_for(window.spacing));
    const Region whole = nodes_within(window, world.lattice.spacing(level));
    const terrain::Reuse reuse = world.ground->reuse(static_cast<double>(whole.width) * whole.height);
    std::mutex mutex;
    std::vector<RiverStep> steps;
    if (whole.width < 1 || whole.height < 1) return steps;
    for_each_block(
        context, {whole.width, whole.height}, world.ground->usual_block(context), [&](const Block& block) {
            std::vector<RiverStep> found = world.ground->rivers(
                level, {whole.x + block.column, whole.z + block.row, block.width, block.height}, reuse);
            std::erase_if(found,
                          [&](const RiverStep& step) { return !whole.contains(step.foot.x, step.foot.z); });
            const std::lock_guard lock(mutex);
            steps.insert(steps.end(), found.begin(), found.end());
            // The lines take as much again.
            require_memory(context, 2.0 * sizeof(RiverStep) * static_cast<double>(steps.size()),
                           "A map of this window's rivers");
        });
    std::ranges::sort(steps, {}, &RiverStep::node);
    return steps;
}

}  // namespace

LineSet river_lines(const Terrain& terrain, const Window& window, const Context& context) {
    const StandardFloatMode mode;
    terrain::check_window(window);
    const std::vector<RiverStep> steps = find_steps(terrain.world(), window, context);
    const auto next_of = [&](const RiverStep& step) -> const RiverStep* {
        const auto next = std::ranges::lower_bound(steps, step.next, {}, &RiverStep::node);
        return next != steps.end() && next->node == step.next ? &*next : nullptr;
    };
    std::vector<std::uint8_t> donors(steps.size());
    for (const RiverStep& step : steps) {
        if (const RiverStep* next = next_of(step)) ++donors[next - steps.data()];
    }

    LineSet rivers = {.attribute_names = {"area", "width"}, .map = terrain.world().map()};
    for (const RiverStep& source : steps) {
        if (donors[&source - steps.data()] == 1) continue;
        Polyline& line = rivers.lines.emplace_back(Polyline{{source.from}});
        for (const RiverStep* step = &source; step != nullptr;) {
            line.points.push_back(step->to);
            line.attributes = {step->area, step->width};
            step = next_of(*step);
            if (step && donors[step - steps.data()] != 1) break;
        }
    }
    return rivers;
}

}  // namespace tafoni
