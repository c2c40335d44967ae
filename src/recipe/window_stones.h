// The scatter in a window onto terrain, whether that is endless or on a planet.
#pragma once

#include <tafoni/recipe/scatter_recipe.h>
#include <tafoni/scatter/layers.h>

#include "recipe/lazy.h"
#include "terrain/scenes.h"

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

    /// The largest stones, for a mesh on the samples of `ground`. They lie exactly where `placements` puts
    /// them, so a coarser ground gets only those that it neither buries nor leaves in the air.
    [[nodiscard]] std::vector<Stone> shown_on(const Window& ground, const LayerRequest& request) const;
    [[nodiscard]] std::vector<terrain::Footing> footings_of(std::span<const Stone> stones) const;
    void add_to(Scene& scene, std::span<const Stone> stones, const LayerRequest& request) const;

    /// A picture's stones are bedded in its own `ground`.
    void add_to(Shot& shot, const Window& ground, const Context& context) const;
    void add_to(ReliefMap& map, const Context& context) const;
    void add_to(Outcome& outcome, const Context& context) const;

private:
    [[nodiscard]] double radius_of(const Stone& stone) const;
    [[nodiscard]] std::vector<Stone> largest(std::size_t count, const Context& context) const;
    /// The same stones, raised or lowered onto the mesh of `ground`.
    [[nodiscard]] std::vector<Stone> bedded_in(const Window& ground, std::vector<Stone> stones,
                                               const Context& context) const;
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
