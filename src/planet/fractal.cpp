#include "planet/fractal.h"

#include "core/math.h"

#include <cassert>
#include <cmath>

namespace tafoni::planet {

SphereFractal::SphereFractal(RegionFunction root, int root_level, int finest_level,
                             const RefinementSchedule& schedule, RegionFunction modifier)
    : root_(std::move(root)), root_level_(root_level), modifier_(std::move(modifier)) {
    for (int level = root_level + 1; level <= finest_level; ++level) refinements_.push_back(schedule(level));
}

SphereFractal::SphereFractal(const std::shared_ptr<const SphereGrid>& root, int finest_level,
                             const RefinementSchedule& schedule, RegionFunction modifier)
    : SphereFractal(std::bind_front(&SphereGrid::read, root), root->level(), finest_level, schedule,
                    std::move(modifier)) {}

void SphereFractal::read(int level, int sheet, const Region& region, GridView<float> out) const {
    assert(out.width == region.width && out.height == region.height);
    if (level <= root_level_) return root_(level, sheet, region, out);
    // A region with ghosts needs the neighbouring sheets too, which `compute` handles. Any other region is
    // refined straight into `out`.
    if (!is_owned(level, region))
        return copy(compute(level, boxes_of(sheet, region)).view(sheet, region), out);
    SheetGrids coarser = compute(level - 1, boxes_of(sheet, relief::parent_region(region)));
    refine(level, sheet, region, coarser, out);
}

SphereFractal::SheetGrids SphereFractal::compute(int level, const SheetBoxes& wanted) const {
    const SheetBoxes owners = level == root_level_ ? SheetBoxes{} : split_by_owning_sheet(level, wanted);
    SheetGrids result;
    for (int sheet = 0; sheet < planet_sheets; ++sheet)
        result.boxes[sheet] = bounds_of(wanted[sheet], owners[sheet]);
    for_each_box(result.boxes,
                 [&](int sheet, const Region& box) { result.grids[sheet].emplace(box.width, box.height); });
    if (level == root_level_) {
        for_each_box(
            wanted, [&](int sheet, const Region& box) { root_(level, sheet, box, result.view(sheet, box)); });
        return result;
    }

    // Refine each owner's box from the next coarser level.
    SheetBoxes parents;
    for_each_box(owners, [&](int sheet, const Region& box) { parents[sheet] = relief::parent_region(box); });
    SheetGrids coarser = compute(level - 1, parents);
    for_each_box(owners, [&](int sheet, const Region& box) {
        refine(level, sheet, box, coarser, result.view(sheet, box));
    });
    // Copy the ghosts from their owners. The nodes between a sheet's wanted box and its owners' box stay
    // unset: SIMD code may read them past a row's end, but does not use them.
    const auto value_at = [&](const SheetVertex& node) -> float& {
        return *result.view(node.sheet, {node.i, node.j, 1, 1}).data;
    };
    for_each_box(wanted, [&](int sheet, const Region& box) {
        for_each_ghost(level, sheet, box, [&](std::int64_t x, std::int64_t z, const SheetVertex& owner) {
            value_at({sheet, x, z}) = value_at(owner);
        });
    });
    return result;
}

void SphereFractal::refine(int level, int sheet, const Region& region, SheetGrids& coarser,
                           GridView<float> out) const {
    assert(level > root_level_ && level - root_level_ <= std::ssize(refinements_));
    relief::Refinement step = refinements_[level - root_level_ - 1];
    step.random = step.random.fork("sheet", sheet);
    relief::refine(step, coarser.view(sheet, relief::parent_region(region)), region, out);
    if (modifier_) modifier_(level, sheet, region, out);
}

void read_sheet(const RegionFunction& reader, int level, int sheet, std::span<float> values) {
    const VertexNumbering numbering(level);
    assert(std::ssize(values) == numbering.size());
    const Region whole = whole_sheet(level);
    reader(level, sheet, whole, {&values[numbering.index({sheet, 0, 0})], whole.width, whole.height});
    for (const SheetVertex& pole : poles_of(level)) {
        if (pole.sheet == sheet)
            reader(level, sheet, {pole.i, pole.j, 1, 1}, {&values[numbering.index(pole)], 1, 1});
    }
}

SphereGrid read_whole_level(const RegionFunction& reader, int level) {
    SphereGrid grid(level);
    for (int sheet = 0; sheet < planet_sheets; ++sheet) read_sheet(reader, level, sheet, grid.values());
    return grid;
}

SphereGrid refined(SphereGrid grid, int level, const RefinementSchedule& schedule,
                   const RegionFunction& modifier) {
    // Refine a whole level at a time. Going straight to `level` would make each sheet recompute the borders
    // of its neighbours at every level between.
    for (int next = grid.level() + 1; next <= level; ++next) {
        const SphereFractal step(std::bind_front(&SphereGrid::read, &grid), next - 1, next, schedule,
                                 modifier);
        grid = read_whole_level(std::bind_front(&SphereFractal::read, &step), next);
    }
    return grid;
}

RefinementSchedule noise_schedule(const Random& random, std::function<double(int level)> amplitude) {
    return [random, amplitude = std::move(amplitude)](int level) {
        return relief::Refinement{relief::Interpolation::butterfly,
                                  {.everywhere = static_cast<float>(amplitude(level))},
                                  random.fork("level", level)};
    };
}

RefinementSchedule smooth_schedule() {
    return noise_schedule(Random(0), [](int /*level*/) { return 0; });
}

SphereGrid sphere_noise(const Random& random, int level, int coarsest, double gain) {
    assert(coarsest <= level && gain > 0 && gain < 1);
    // Normalises the sum of the levels, so that it is about as strong whatever the gain.
    const double first_amplitude = std::sqrt(1 - gain * gain);
    const SphereGrid root = tabulate(coarsest, [&](int index) {
        return static_cast<float>(first_amplitude * (2 * random.uniform(index) - 1));
    });
    return refined(root, level, noise_schedule(random, [=](int finer) {
                       return first_amplitude * math::pow(gain, finer - coarsest);
                   }));
}

}  // namespace tafoni::planet
