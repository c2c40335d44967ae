// Endless terrain, by tile, window or point. docs/terrain.md describes it.
#pragma once

#include <tafoni/asset/heightfield.h>
#include <tafoni/asset/raster_source.h>
#include <tafoni/asset/surface.h>
#include <tafoni/core/context.h>
#include <tafoni/terrain/params.h>

#include <cstddef>
#include <memory>
#include <utility>

namespace tafoni {

/// A rectangular grid of samples, anywhere on the terrain. Windows of one spacing agree to the bit wherever
/// their samples coincide.
struct Window {
    glm::dvec2 origin = {0, 0};  ///< X and Z of the north-west sample, in metres.
    double spacing = 1;          ///< Metres between samples.
    int width = 0;               ///< Samples along X.
    int height = 0;              ///< Samples along Z.
};

/// From the first sample to the last.
Rectangle bounds_of(const Window& window);

/// An endless landscape. It never changes, any number of threads may use it at once, and copies share their
/// cache. Arguments out of range throw an Error of kind `bad_value`.
///
/// Level l is a lattice of nodes `spacing(l)` apart with one at the origin. Tile (l, x, z) starts at node
/// (256 x, 256 z). Samples between nodes are interpolated from the coarsest level that is fine enough.
class Terrain final : public Surface {
public:
    static constexpr std::size_t default_cache_bytes = std::size_t{256} << 20;

    /// The most memory that a terrain takes apart from its cache, its inputs included.
    [[nodiscard]] static double bytes_for(const TerrainParams& params);

    /// The cache changes speed, never values. 0 turns it off. The method `eroded` computes the drainage of
    /// the user's whole grid here, on the context's threads and with its progress and stop token.
    explicit Terrain(const TerrainParams& params, std::size_t cache_bytes = default_cache_bytes,
                     const Context& context = {});

    [[nodiscard]] const TerrainParams& params() const;

    /// The same land with other landmarks. It shares this one's cache, and plans only what the edit touches.
    /// It throws if one of those cannot be made, as does whatever first reads any other.
    [[nodiscard]] Edited<Terrain> with_landmarks(const std::vector<Landmark>& landmarks) const;
    /// How the landmarks that show in a window came out.
    [[nodiscard]] std::vector<LandmarkReport> landmark_reports(const Window& window,
                                                               const Context& context = {}) const;

    [[nodiscard]] int finest_level() const override;
    [[nodiscard]] double spacing(int level) const override;
    /// The coarsest level whose nodes are at most `spacing` apart.
    [[nodiscard]] int level_for(double spacing) const;

    [[nodiscard]] std::shared_ptr<const Tile> tile(const TileKey& key) const override;
    [[nodiscard]] float error_bound(const TileKey& key) const override;
    [[nodiscard]] TileLook look(const TileKey& key) const override;
    [[nodiscard]] TileLook look_with_materials(const TileKey& key) const override;
    [[nodiscard]] Grid<Habitat> survey(const SurveyGrid& grid) const override;
    [[nodiscard]] std::vector<std::string> biomes() const override;
    [[nodiscard]] bool is_reserved(const glm::dvec3& position, double radius) const override;
    /// `position.y` is ignored.
    [[nodiscard]] SurfacePoint sample(const glm::dvec3& position, double spacing) const override;

    /// Chooses the values that `requested` leaves unset. The default window shows the whole elevation input,
    /// refined, or with no input a scenic place.
    [[nodiscard]] Window choose_window(const WindowParams& requested) const;

    [[nodiscard]] Heightfield heights(const Window& window, const Context& context = {}) const;
    /// Like the above, into your own memory, which must be the window's size.
    void heights(const Window& window, GridView<float> out, const Context& context = {}) const;

    /// Internal state of the landscape. Any release may change it.
    struct World;
    Terrain(std::in_place_t /*tag*/, std::shared_ptr<const World> world) : world_(std::move(world)) {}
    [[nodiscard]] const World& world() const { return *world_; }

private:
    std::shared_ptr<const World> world_;
};

}  // namespace tafoni
