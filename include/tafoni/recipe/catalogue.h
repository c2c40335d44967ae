// The generators by name. Front ends are loops over this, and know no generator themselves.
#pragma once

#include <tafoni/asset/layer.h>
#include <tafoni/asset/surface.h>
#include <tafoni/belt/belt.h>
#include <tafoni/core/context.h>
#include <tafoni/core/parameters.h>
#include <tafoni/scatter/scatter.h>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni {

/// Something worth reporting about a result, such as {"spacing", 10.0}.
struct Fact {
    std::string name;
    Value value;
};

/// How a result turned out.
struct Outcome {
    std::vector<Fact> facts;
    /// If there was no room for all that was asked for: what happened, and what to change.
    std::string shortfall;
    /// Where the result is several things, such as the rocks of a kit: the facts of each, its name first.
    std::vector<std::vector<Fact>> items;
};

/// Ground to fly over.
struct Land {
    std::shared_ptr<const Surface> surface;
    /// The place that the recipe is about, on the surface's datum.
    glm::dvec3 place = {0, 0, 0};
    bool has_air = true;
    std::optional<Scatter> scatter;
};

/// Space to fly through.
struct Sector {
    Belt belt;
    /// The middle of what the recipe is about.
    glm::dvec3 place = {0, 0, 0};
    /// How its asteroids are meshed, as in `RockDetail`.
    std::vector<int> triangles;
    int pixels = 0;
};

/// A generator's result, with all of its heavy work still to do.
struct Product {
    /// In the order of the generator's `layers`.
    std::vector<Layer> layers;
    /// It may have to compute the result.
    std::function<Outcome(const Context& context)> outcome;
    /// The parameters with every automatic choice written in, as a recipe saves them. It may have to measure
    /// the result.
    std::function<Parameters(const Context& context)> settled;
    /// What the user may not have meant.
    std::vector<std::string> remarks;
    /// Set where the result is part of a surface. It may have to look for a scenic place.
    std::function<Land()> land;
    /// Set where it is part of a belt.
    std::optional<Sector> sector;
};

struct LayerInfo {
    std::string_view name;
    std::string_view help;
    /// Its file in the usual set, such as "height.tif". Empty if the layer is written only when asked for.
    std::string_view usual_file;
};

struct Example {
    std::string_view arguments;  ///< What follows the generator's name.
    std::string_view effect;
};

struct Generator {
    std::string_view name;
    std::string_view summary;
    std::vector<Example> examples;
    /// The input parameter that a file named without a flag fills. May be empty.
    std::string_view main_input;
    /// A format's natural layer is the first here that it can hold.
    std::vector<LayerInfo> layers;
    Parameters defaults;
    /// Checks the parameters, whose inputs must have been read, and returns quickly.
    Product (*make)(const Parameters& parameters, const Context& context);
    /// Whether these parameters give a window onto ground, which "samples", "spacing" and "size" shape. Null
    /// if none do.
    bool (*makes_window)(const Parameters& parameters) = nullptr;
};

std::span<const Generator> generators();

/// Throws an Error of kind `bad_value`, with a suggestion, if there is none of that name.
const Generator& find_generator(std::string_view name);

}  // namespace tafoni
