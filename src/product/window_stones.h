// The scattered stones in a window: a rectangular grid of samples of endless terrain, or of a landing site on
// a planet. Sizes are diameters in metres. To seat a stone is to raise or lower it onto the ground.
#pragma once

#include <tafoni/recipe/scatter_recipe.h>
#include <tafoni/scatter/layers.h>

#include "core/lazy.h"
#include "terrain/scenes.h"

namespace tafoni {

/// The recipe's scatter, or none if it scatters nothing. Warnings are added to `remarks`.
std::optional<Scatter> scatter_of(const ScatterRecipe& recipe, const Seed& seed,
                                  std::shared_ptr<const Surface> surface, const Context& context,
                                  std::vector<std::string>& remarks);

/// Finds a window's stones once, and adds them to each output that asks.
class WindowStones {
public:
    /// Returns the stones in a range of sizes within a rectangle of the terrain.
    using Finder = std::function<std::vector<Stone>(const Rectangle&, Range sizes, const Context&)>;

    /// If the recipe has no smallest size to export, one is chosen to suit the window.
    WindowStones(const Scatter& scatter, const Finder& find, const Terrain& terrain, const Window& window,
                 const ScatterRecipe& recipe);

    [[nodiscard]] double min_stone() const { return min_stone_; }

    /// The layer "scatter": an instance for each stone.
    [[nodiscard]] Placements placements(const LayerRequest& request) const;
    /// The layer "prototypes": the models that the stones share.
    [[nodiscard]] Layer prototypes() const;

    /// The largest stones, to add to a terrain mesh whose vertices are `mesh_grid`. They keep the positions
    /// that `placements` gives. If that mesh is coarser than the window, stones that it would bury or leave
    /// floating are omitted.
    [[nodiscard]] std::vector<Stone> stones_for_mesh(const Window& mesh_grid,
                                                     const LayerRequest& request) const;
    /// The disc under each stone, within which a simplified ground mesh must stay close to the true heights.
    [[nodiscard]] std::vector<terrain::Footing> footings_of(std::span<const Stone> stones) const;
    /// Adds a node for each of the largest stones, and merges the rest, since editors are slow to import
    /// nodes.
    void add_to(Scene& scene, std::span<const Stone> stones, const LayerRequest& request) const;

    /// Draws the stones into the top-down preview.
    void add_to(ReliefMap& map, const Context& context) const;
    /// Adds the stones' counts and coverage to the report.
    void add_to(Outcome& outcome, const Context& context) const;

private:
    [[nodiscard]] std::vector<Stone> largest(std::size_t count, const Context& context) const;
    /// The same stones, raised or lowered onto a terrain mesh whose vertices are `mesh_grid`.
    [[nodiscard]] std::vector<Stone> seated_on(const Window& mesh_grid, std::vector<Stone> stones,
                                               const Context& context) const;
    [[nodiscard]] std::span<const Model> models(const LayerRequest& request) const;

    Scatter scatter_;
    Terrain terrain_;
    Window window_;
    double min_stone_;
    bool is_min_stone_automatic_;  ///< `min_stone_` was chosen automatically.
    std::size_t max_nodes_;        ///< The most stones that are separate nodes of a mesh.
    /// All stones, largest first, seated on the window's own mesh.
    Lazy<std::vector<Stone>> stones_;
    Lazy<std::vector<Model>> textured_models_;  ///< The models, with their textures.
};

}  // namespace tafoni
