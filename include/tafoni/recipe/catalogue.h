// The registry of generators (terrain, planet, rock...), behind one interface so that the command line and
// other front ends need no code for any particular one. `Generator::make` turns parameters into a `Product`:
// a lazy result, whose layers ("height", "mesh", "preview") are computed when they are asked for.
#pragma once

#include <tafoni/asset/layer.h>
#include <tafoni/asset/surface.h>
#include <tafoni/belt/belt.h>
#include <tafoni/core/context.h>
#include <tafoni/core/parameters.h>
#include <tafoni/recipe/picture_recipe.h>
#include <tafoni/scatter/scatter.h>
#include <tafoni/terrain/terrain.h>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni {

/// A named value in a result's report, such as {"spacing", 10.0}.
struct Fact {
    std::string name;
    Value value;
};

/// The report on a result.
struct Outcome {
    std::vector<Fact> facts;
    /// Empty, unless there was no room for all that was asked for. It then says what happened, and what to
    /// change.
    std::string shortfall;
    /// If the result is several things, such as a set of rocks: the facts of each, its name first.
    std::vector<std::vector<Fact>> items;
};

/// Where to stand for a good view. The angles are in degrees, from north and from level.
struct Standpoint {
    glm::dvec2 place = {0, 0};  ///< X and Z.
    double heading = 0;
    double pitch = 0;
};

/// Whether plants have impostors, which a ray tracer has no use for.
enum class Impostors { with, without };

/// The complete terrain or planet behind a product, of which its layers export only a part. The viewer
/// streams it, and baking writes it as tiles.
struct Land {
    std::shared_ptr<const Surface> surface;
    /// The point of interest, at height 0: the middle of the exported window, or a planet's landing site.
    glm::dvec3 place = {0, 0, 0};
    bool has_air = true;             ///< Whether there is an atmosphere.
    std::optional<Scatter> scatter;  ///< The stones on the surface, if any.
    /// For planets only: returns the heights of a `side` x `side` crop, starting at pixel `first`, of an
    /// equirectangular map that is `map_width` pixels wide.
    std::function<RasterSource<float>(int map_width, const glm::ivec2& first, int side)> map_heights;
    /// If there is no `scatter`, this may be set. It gives the plants and stones that a viewer shows all the
    /// same.
    std::function<ScatterParams(Impostors impostors)> scenery;
    /// How a viewer is to be aimed. If it has a camera, `place` lies under that.
    PictureParams pictures;
    /// The point of the surface, at height 0, for an X and Z of the terrain or of a planet's landing site.
    std::function<glm::dvec3(const glm::dvec2& place)> point_at;
    /// Paints the textures of each `GroundMaterial`, or none if the recipe wants none.
    std::function<std::vector<GroundTexture>(const Context& context)> textures;
    /// Finds where the layer "eye" stands.
    std::function<Standpoint(const Context& context)> standpoint;
    Window window;  ///< What is exported of the terrain, or would be of a planet's landing site.
};

/// The part of a recipe that determines its `Surface`, for baking it into tile files.
struct SurfaceRecipe {
    /// The parameters to pass to the generator's `make`. They give a rectangle of terrain, or a whole planet.
    Parameters parameters;
    /// Only the parameters that determine the surface itself.
    Parameters world;
    /// The memory that the surface holds apart from its tile cache.
    double world_bytes = 0;
    /// Whether the full recipe has scatter.
    bool has_scatter = false;
    bool compresses_tiles = false;
};

/// The complete asteroid field behind a product, and where its exported box lies. The viewer flies through
/// it.
struct Sector {
    Belt belt;
    /// The middle of the exported box, in metres.
    glm::dvec3 place = {0, 0, 0};
    /// The asteroids' triangle budget for each level of detail, finest first.
    std::vector<int> triangles;
    int pixels = 0;  ///< The width of their textures, or 0 for none.
};

/// A generator's result. It holds functions, so the expensive work is done only when one is called.
struct Product {
    /// One for each of the generator's `layers`. A file named with no layer gets the first that its format
    /// holds.
    std::vector<Layer> layers;
    /// Returns the report, computing the result if it has to.
    std::function<Outcome(const Context& context)> outcome;
    /// Returns the parameters with every automatic value written in, as a recipe saves them. It may have to
    /// compute the result, to measure it.
    std::function<Parameters(const Context& context)> settled;
    /// Warnings about parameters that are probably not what the user meant.
    std::vector<std::string> remarks;
    /// Set for terrain and planets. Calling it may start a search for a scenic place.
    std::function<Land()> land;
    /// Set for an asteroid belt.
    std::optional<Sector> sector;
};

struct LayerInfo {
    std::string_view name;
    std::string_view help;
    /// The file name that it gets when the output is a folder, such as "height.tif". Empty if the layer is
    /// written only on request.
    std::string_view usual_file;
};

/// A command line for `--help`.
struct Example {
    std::string_view arguments;  ///< What follows the generator's name.
    std::string_view effect;
};

struct Generator {
    std::string_view name;
    std::string_view summary;
    std::vector<Example> examples;
    /// The input parameter that takes a file named without a flag on the command line. May be empty.
    std::string_view main_input;
    /// The layers that its products have. If the user names an output file but no layer, the first layer that
    /// the file's format can hold is written.
    std::vector<LayerInfo> layers;
    Parameters defaults;
    /// Checks the parameters, whose inputs must have been read, and returns quickly.
    Product (*make)(const Parameters& parameters, const Context& context);
    /// Whether these parameters give a window: a grid of terrain samples, sized by "samples", "spacing" and
    /// "size". Null if the generator never makes one.
    bool (*makes_window)(const Parameters& parameters) = nullptr;
    /// Null unless the generator's products have a `land`. The inputs must have been read.
    SurfaceRecipe (*surface_recipe)(const Parameters& parameters) = nullptr;
};

std::span<const Generator> generators();

/// Throws an Error of kind `bad_value`, with a suggestion, if there is none of that name.
const Generator& find_generator(std::string_view name);

}  // namespace tafoni
