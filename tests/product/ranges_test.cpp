// Every generator, with parameters drawn from all over the ranges that it declares.
#include <tafoni/core/error.h>
#include <tafoni/recipe/catalogue.h>

#include "support/cases.h"

#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <random>

namespace tafoni {
namespace {

struct Trial {
    std::string generator;
    int usual_seeds = 0;
    /// They keep a run short, and are never drawn.
    std::vector<Setting> effort;
    std::vector<Setting> start;
};

const std::vector<Setting> small_scatter = {
    {"scatter.0.shapes", "1"}, {"scatter.0.triangles", "40"}, {"scatter.0.pixels", "0"}};

std::vector<Setting> with(std::vector<Setting> first, const std::vector<Setting>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

const std::map<std::string, Trial> trials = {
    {"terrain", {"terrain", 8, {{"samples", "9"}}, {{"origin", "0,0"}, {"landmarks.0.at", "30,40"}}}},
    {"scatter",
     {"terrain",
      20,
      with({{"samples", "9"}}, small_scatter),
      {{"method", "fractal"}, {"origin", "0,0"}, {"spacing", "2"}, {"scatter", "boulders"}}}},
    {"planet",
     {"planet",
      3,
      {{"pixels", "16"},
       {"subdivisions", "2"},
       {"samples", "auto"},
       {"spacing", "auto"},
       {"size", "auto"},
       {"origin", "auto"},
       {"at", "auto"}}}},
    {"site", {"planet", 3, {{"samples", "9"}}, {{"at", "10,20"}}}},
    {"rock", {"rock", 30, {{"count", "2"}, {"triangles", "200"}, {"pixels", "64"}, {"fragments", "4"}}}},
    {"plant", {"plant", 60, {{"count", "1"}, {"triangles", "400,40"}, {"pixels", "64"}}}},
    {"vegetation",
     {"terrain",
      6,
      {{"samples", "9"},
       {"scatter.0.shapes", "1"},
       {"scatter.0.plants.0.plant.triangles", "100"},
       {"scatter.0.plants.0.plant.pixels", "0"}},
      {{"method", "fractal"}, {"origin", "0,0"}, {"spacing", "2"}, {"scatter", "shrub"}}}},
    {"pile", {"pile", 15, {{"triangles", "40"}, {"pixels", "0"}}, {{"size", "2"}}}},
    {"fill",
     {"fill",
      60,
      {{"count", "60"}, {"pixels", "32"}, {"patience", "1"}, {"coverage", "auto"}, {"min-size", "auto"}},
      {{"shapes", "star"}}}},
    {"belt", {"belt", 20, {{"shapes", "2"}, {"triangles", "40"}, {"pixels", "0"}}, {{"size", "500"}}}},
};

class Dice {
public:
    explicit Dice(int seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }

    /// An end of the range, or a number between at any scale.
    double within(Range limits, bool whole) {
        const double share = static_cast<double>(random_() % 1000) / 1000;
        const double near_zero = std::clamp(0.0, limits.low, limits.high);
        const double end = below(2) == 0 ? limits.low : limits.high;
        const std::array numbers = {end, limits.low * (1 - share) + limits.high * share,
                                    near_zero + (end - near_zero) * std::pow(share, 12)};
        const double number = std::clamp(numbers[below(3)], limits.low, limits.high);
        return whole ? std::round(number) : number;
    }

    /// Unset for what has no range.
    std::optional<Value> value_for(const Parameter& parameter) {
        const ValueType& type = *parameter.type;
        switch (type.kind) {
            case Kind::flag:
                return below(2) == 0;
            case Kind::choice:
                return std::string(parameter.choices[below(parameter.choices.size())]);
            case Kind::seed:
                return std::to_string(random_());
            case Kind::real:
                return within(parameter.limits, false);
            case Kind::integer:
                return static_cast<std::int64_t>(std::clamp(within(parameter.limits, true), -9e18, 9e18));
            case Kind::vector:
            case Kind::range:
            case Kind::extent:
            case Kind::ratio:
                break;
            default:
                return std::nullopt;
        }
        std::vector<double> numbers(type.components);
        for (double& number : numbers) number = within(parameter.limits, type.whole);
        if (type.kind == Kind::range) std::ranges::sort(numbers);
        return numbers;
    }

private:
    std::mt19937_64 random_;
};

bool is_finite(const glm::dvec3& vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

bool is_valid(const Transform& transform) {
    return is_finite(transform.translation) && std::abs(glm::length(transform.rotation) - 1) < 1e-6 &&
           transform.scale > 0 && std::isfinite(transform.scale);
}

bool is_valid(const Mesh& mesh) {
    const auto is_unit = [](const glm::vec3& normal) { return std::abs(glm::length(normal) - 1) < 1e-3; };
    const auto is_known = [&](const Triangle& triangle) {
        return std::ranges::max(triangle) < mesh.positions.size();
    };
    return std::ranges::all_of(mesh.positions, is_finite) && std::ranges::all_of(mesh.normals, is_unit) &&
           std::ranges::all_of(mesh.triangles, is_known);
}

/// True of the kinds of layer that hold no floats, or only show the others.
bool is_valid(const Layer& layer, const LayerRequest& request) {
    if (const auto* make = std::get_if<LayerMaker<RasterSource<float>>>(&layer.make)) {
        const auto will_do = [&](float value) {
            return std::isfinite(value) || (layer.name == "water" && std::isnan(value));
        };
        return std::ranges::all_of(read_whole((*make)(request), request.context), will_do);
    }
    if (const auto* make = std::get_if<LayerMaker<RasterSource<Pixel>>>(&layer.make))
        return read_whole((*make)(request), request.context).size() > 0;
    if (const auto* make = std::get_if<LayerMaker<Scene>>(&layer.make)) {
        const Scene scene = (*make)(request);
        std::map<const Mesh*, bool> meshes;
        return is_finite(scene.origin) && std::ranges::all_of(scene.nodes, [&](const Node& node) {
                   return is_valid(node.transform) &&
                          (std::exchange(meshes[node.mesh.get()], true) || is_valid(*node.mesh));
               });
    }
    if (const auto* make = std::get_if<LayerMaker<Placements>>(&layer.make)) {
        const Placements placements = (*make)(request);
        for (std::size_t i = 0; i < placements.size(); ++i) {
            if (!is_valid(placements.transform(i))) return false;
        }
    }
    return true;
}

std::vector<Setting> drawn_settings(const Parameters& start, const Trial& trial, int seed,
                                    std::string& words) {
    Dice dice(seed);
    const std::vector<Entry> entries = start.entries();
    std::vector<Setting> settings;
    for (const std::size_t count = 1 + dice.below(6); settings.size() < count;) {
        const Entry& entry = entries[dice.below(entries.size())];
        const std::optional<Value> value = dice.value_for(*entry.parameter);
        if (!value || std::ranges::count(trial.effort, entry.path, &Setting::path) > 0) continue;
        settings.push_back({entry.path, *value});
        words += " --set " + entry.path + "=" + to_text(*entry.parameter, *value);
    }
    return settings;
}

class Ranges : public testing::TestWithParam<std::string> {};

TEST_P(Ranges, GiveFiniteValidLayersOrANamedError) {
    const Trial& trial = trials.at(GetParam());
    const Generator& generator = find_generator(trial.generator);
    Parameters start = generator.defaults;
    start.apply(with(trial.start, trial.effort));
    const LayerRequest request = {{make_executor(2), std::size_t{300} << 20}, 100000};
    int made = 0;
    for (int seed = 0; seed < test::seed_count(trial.usual_seeds); ++seed) {
        std::string words = "seed " + std::to_string(seed) + ":";
        const std::vector<Setting> settings = drawn_settings(start, trial, seed, words);
        if (std::getenv("TAFONI_SEEDS")) std::cout << words << '\n' << std::flush;
        try {
            Parameters parameters = start;
            parameters.apply(settings);
            for (const Layer& layer : generator.make(parameters, request.context).layers)
                EXPECT_TRUE(!layer.refusal.empty() || is_valid(layer, request))
                    << layer.name << ", " << words;
            ++made;
        } catch (const Error& error) {
            EXPECT_THAT(error.what(), testing::Not(testing::ContainsRegex("\\b(nan|inf)\\b"))) << words;
        }
    }
    EXPECT_GE(made, trial.usual_seeds / 3);
}

INSTANTIATE_TEST_SUITE_P(Of, Ranges,
                         testing::Values("terrain", "scatter", "planet", "site", "rock", "plant",
                                         "vegetation", "pile", "fill", "belt"),
                         test::kind_name);

TEST(RangeTrials, CoverEveryGeneratorAndSeeWhatIsNotFinite) {
    for (const Generator& generator : generators())
        EXPECT_TRUE(trials.contains(std::string(generator.name))) << generator.name;
    EXPECT_FALSE(
        is_valid(Layer{"height", [](const LayerRequest&) { return raster_of(Grid<float>(1, 1, NAN)); }}, {}));
    const auto far = std::make_shared<const Mesh>(Mesh{{{0, INFINITY, 0}}});
    EXPECT_FALSE(is_valid(Layer{"mesh", [&](const LayerRequest&) { return Scene{{{"far", far}}}; }}, {}));
}

}  // namespace
}  // namespace tafoni
