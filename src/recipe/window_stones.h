// The scatter in a window onto terrain, whether that is endless or on a planet.
#pragma once

#include <tafoni/recipe/scatter_recipe.h>
#include <tafoni/scatter/layers.h>

#include "recipe/lazy.h"

namespace tafoni {

/// Unset if the recipe scatters nothing. What the user may not have meant is added to `remarks`.
std::optional<Scatter> scatter_of(const ScatterRecipe& recipe, const Seed& seed,
                                  std::shared_ptr<const Surface> surface, const Context& context,
                                  std::vector<std::string>& remarks);

/// Finds the stones once, for however many layers ask.
class WindowStones {
public:
    /// The stones of those sizes within a rectangle of the terrain.
    using Finder = std::function<std::vector<Stone>(const Rectangle&, Range sizes, const Context&)>;

    WindowStones(const Scatter& scatter, const Finder& find, const Terrain& terrain, const Window& window,
                 std::optional<double> min_stone);

    [[nodiscard]] double min_stone() const { return min_stone_; }

    [[nodiscard]] Placements placements(const LayerRequest& request) const;
    [[nodiscard]] Layer prototypes() const;
    /// `shown` is the window of the scene's ground, if that has a vertex for each sample.
    void add_to(Scene& scene, const std::optional<Window>& shown, const LayerRequest& request) const;
    void add_to(ReliefMap& map, const Context& context) const;
    void add_to(Outcome& outcome, const Context& context) const;

private:
    [[nodiscard]] std::span<const Model> models(const LayerRequest& request) const;

    Scatter scatter_;
    Terrain terrain_;
    Window window_;
    double min_stone_;
    bool is_chosen_;
    /// On the window's own mesh.
    Lazy<std::vector<Stone>> stones_;
    Lazy<std::vector<Model>> painted_;
};

}  // namespace tafoni
