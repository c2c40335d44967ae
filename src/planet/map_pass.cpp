#include "planet/map_pass.h"

#include "core/work.h"
#include "planet/map_formulas.h"
#include "planet/maps.h"

#include <map>
#include <mutex>
#include <tuple>

namespace tafoni::planet {
namespace {

/// The maps of a pass may take this fraction of the memory budget.
constexpr double max_pass_fraction = 1.0 / 8;

template <class T>
struct PassMap {
    MapFormula<T> formula;
    Grid<T> values;
};

template <class T>
using PassMaps = std::map<std::string, PassMap<T>>;

}  // namespace

class MapPass::State {
public:
    State(Planet planet, Projection map, std::optional<double> bump)
        : planet_(std::move(planet)), map_(std::move(map)), bump_(bump) {}

    /// Null if the map must be computed alone.
    template <class T>
    const Grid<T>* find(const std::string& name, const std::vector<std::string>& wanted,
                        const Context& context) {
        const std::lock_guard lock(mutex_);
        if (!maps_) maps_ = run(wanted, context);
        if (!maps_) return nullptr;
        const auto& maps = std::get<PassMaps<T>>(*maps_);
        const auto found = maps.find(name);
        return found != maps.end() ? &found->second.values : nullptr;
    }

private:
    using AllMaps = std::tuple<PassMaps<float>, PassMaps<Pixel>>;

    /// Those that take one sample to a pixel.
    [[nodiscard]] AllMaps all_maps() const {
        AllMaps all = {{{"height", {formulas::height}},
                        {"water", {formulas::water}},
                        {"flow", {formulas::flow}},
                        {"temperature", {formulas::temperature}},
                        {"rainfall", {formulas::rainfall}},
                        {"koppen", {formulas::koppen}},
                        {"biome", {formulas::biome}}},
                       {{"weights", {formulas::weights}}}};
        if (color_samples_per_axis(planet_, map_) > 1) return all;
        std::get<PassMaps<Pixel>>(all).insert(
            {{"color", {formulas::color}},
             {"orm", {formulas::orm}},
             {"normal", {std::bind_front(formulas::normal, bump_factor(planet_, map_, bump_))}}});
        return all;
    }

    [[nodiscard]] std::optional<AllMaps> run(const std::vector<std::string>& wanted,
                                             const Context& context) const {
        AllMaps all = all_maps();
        auto& numbers = std::get<PassMaps<float>>(all);
        auto& pictures = std::get<PassMaps<Pixel>>(all);
        const auto is_unwanted = [&](const auto& entry) {
            return std::ranges::count(wanted, entry.first) == 0;
        };
        std::erase_if(numbers, is_unwanted);
        std::erase_if(pictures, is_unwanted);
        const std::size_t count = numbers.size() + pictures.size();
        const double bytes = static_cast<double>(count * sizeof(float)) * map_.width * map_.height;
        if (count < 2 || bytes > max_pass_fraction * static_cast<double>(context.memory_budget))
            return std::nullopt;

        for (auto& [name, map] : numbers) map.values = {map_.width, map_.height};
        for (auto& [name, map] : pictures) map.values = {map_.width, map_.height};
        const auto fill = [&](const Block& part) {
            const SurfaceSamples samples = sample_block(planet_, map_, part);
            const auto store = [&](auto& map) {
                copy({map.formula(samples).data(), part.width, part.height},
                     map.values.view().part(part.column, part.row, part.width, part.height));
            };
            for (auto& [name, map] : numbers) store(map);
            for (auto& [name, map] : pictures) store(map);
        };
        const int strip_rows = 2 * map_block_size.height;
        for (int top = 0; top < map_.height; top += strip_rows) {
            report_progress(context, "mapping", static_cast<double>(top) / map_.height);
            for_each_block(context, {map_.width, std::min(strip_rows, map_.height - top)}, map_block_size,
                           [&](Block block) {
                               block.row += top;
                               std::ranges::for_each(split_at_cube_faces(map_, block), fill);
                           });
        }
        return all;
    }

    Planet planet_;
    Projection map_;
    std::optional<double> bump_;
    std::mutex mutex_;
    std::optional<AllMaps> maps_;
};

MapPass::MapPass(const Planet& planet, const Projection& map, std::optional<double> bump)
    : state_(std::make_shared<State>(planet, map, bump)) {}

template <class T>
RasterSource<T> MapPass::shared(RasterSource<T> alone, const std::string& name,
                                const std::vector<std::string>& wanted) const {
    alone.read = [state = state_, name, wanted, read = alone.read](int first_row, GridView<T> strip,
                                                                   const Context& context) {
        const Grid<T>* values = state->find<T>(name, wanted, context);
        if (!values) return read(first_row, strip, context);
        copy(values->view().part(0, first_row, strip.width, strip.height), strip);
    };
    return alone;
}

template RasterSource<float> MapPass::shared(RasterSource<float>, const std::string&,
                                             const std::vector<std::string>&) const;
template RasterSource<Pixel> MapPass::shared(RasterSource<Pixel>, const std::string&,
                                             const std::vector<std::string>&) const;

}  // namespace tafoni::planet
