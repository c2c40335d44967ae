#include "planet/fractal.h"

#include "core/math.h"

#include <cmath>

namespace tafoni::planet {

Fractal::Fractal(RegionTask root, int root_level, int finest_level, const Steps& steps, RegionTask touch)
    : root_(std::move(root)), root_level_(root_level), touch_(std::move(touch)) {
    for (int level = root_level + 1; level <= finest_level; ++level) steps_.push_back(steps(level));
}

Fractal::Fractal(const std::shared_ptr<const Globe>& root, int finest_level, const Steps& steps,
                 RegionTask touch)
    : Fractal(std::bind_front(&Globe::read, root), root->level(), finest_level, steps, std::move(touch)) {}

void Fractal::read(int level, int sheet, const Region& region, GridView<float> out) const {
    if (level <= root_level_) return root_(level, sheet, region, out);
    if (!is_owned(level, region)) return copy(make(level, boxes_of(sheet, region)).view(sheet, region), out);
    Patchwork above = make(level - 1, boxes_of(sheet, relief::parent_region(region)));
    refine(level, sheet, region, above, out);
}

Fractal::Patchwork Fractal::make(int level, const Boxes& charts) const {
    const Boxes owners = level == root_level_ ? Boxes{} : owners_of(level, charts);
    Patchwork made;
    for (int sheet = 0; sheet < planet_sheets; ++sheet)
        made.boxes[sheet] = bounds_of(charts[sheet], owners[sheet]);
    for_each_box(made.boxes,
                 [&](int sheet, const Region& box) { made.grids[sheet].emplace(box.width, box.height); });
    if (level == root_level_) {
        for_each_box(charts, [&](int sheet, const Region& chart) {
            root_(level, sheet, chart, made.view(sheet, chart));
        });
        return made;
    }

    Boxes parents;
    for_each_box(owners, [&](int sheet, const Region& box) { parents[sheet] = relief::parent_region(box); });
    Patchwork above = make(level - 1, parents);
    for_each_box(owners, [&](int sheet, const Region& box) {
        refine(level, sheet, box, above, made.view(sheet, box));
    });
    // Vector code reads past a row's end, so what lies between a sheet's two boxes may be unset, but is
    // unused.
    const auto at = [&](const Vertex& node) -> float& {
        return *made.view(node.sheet, {node.i, node.j, 1, 1}).data;
    };
    for_each_box(charts, [&](int sheet, const Region& chart) {
        for_each_ghost(level, sheet, chart, [&](std::int64_t x, std::int64_t z, const Vertex& owner) {
            at({sheet, x, z}) = at(owner);
        });
    });
    return made;
}

void Fractal::refine(int level, int sheet, const Region& region, Patchwork& above,
                     GridView<float> out) const {
    relief::Refinement step = steps_[level - root_level_ - 1];
    step.random = step.random.fork("sheet", sheet);
    relief::refine(step, above.view(sheet, relief::parent_region(region)), region, out);
    if (touch_) touch_(level, sheet, region, out);
}

void read_sheet(const RegionTask& reader, int level, int sheet, std::span<float> values) {
    const Numbering numbering(level);
    const Region whole = whole_sheet(level);
    reader(level, sheet, whole, {&values[numbering.index({sheet, 0, 0})], whole.width, whole.height});
    for (const Vertex& pole : poles_of(level)) {
        if (pole.sheet == sheet)
            reader(level, sheet, {pole.i, pole.j, 1, 1}, {&values[numbering.index(pole)], 1, 1});
    }
}

Globe whole_level(const RegionTask& reader, int level) {
    Globe globe(level);
    for (int sheet = 0; sheet < planet_sheets; ++sheet) read_sheet(reader, level, sheet, globe.values());
    return globe;
}

Globe refined(Globe globe, int level, const Steps& steps, const RegionTask& touch) {
    // A level at a time, or each sheet would make its neighbours' borders again.
    for (int next = globe.level() + 1; next <= level; ++next) {
        const Fractal step(std::bind_front(&Globe::read, &globe), next - 1, next, steps, touch);
        globe = whole_level(std::bind_front(&Fractal::read, &step), next);
    }
    return globe;
}

Steps noise_steps(const Random& random, std::function<double(int level)> amplitude) {
    return [random, amplitude = std::move(amplitude)](int level) {
        return relief::Refinement{relief::Interpolation::butterfly,
                                  {.everywhere = static_cast<float>(amplitude(level))},
                                  random.fork("level", level)};
    };
}

Steps smooth_steps() {
    return noise_steps(Random(0), [](int /*level*/) { return 0; });
}

Globe noise(const Random& random, int level, int coarsest, double gain) {
    // Makes the sum about as strong whatever the gain.
    const double first = std::sqrt(1 - gain * gain);
    const Globe root = tabulate(
        coarsest, [&](int index) { return static_cast<float>(first * (2 * random.uniform(index) - 1)); });
    return refined(root, level,
                   noise_steps(random, [=](int finer) { return first * math::pow(gain, finer - coarsest); }));
}

}  // namespace tafoni::planet
