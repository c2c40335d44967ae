// What the layers of a window (a regular grid of samples) are made from: its ground and water, its cover, and
// its surroundings. Each is computed in parallel *blocks* (rectangles of samples). A window that fits in
// memory may keep them, so that its land is eroded once however many layers read it.
#pragma once

#include <tafoni/asset/ground_material.h>
#include <tafoni/terrain/terrain.h>

#include "asset/blocks.h"
#include "core/lazy.h"
#include "terrain/sampler.h"
#include "terrain/water_sampling.h"

#include <functional>
#include <vector>

namespace tafoni::terrain {

struct GroundMaps {
    BlockGrid<float> heights;
    BlockGrid<WaterSample> water;
};

/// The masks and the materials' weights run from 0 to 255.
struct CoverMaps {
    explicit CoverMaps(const Block& block);

    BlockGrid<Pixel> color;
    BlockGrid<std::uint8_t> biome;
    BlockGrid<std::uint8_t> sediment;
    BlockGrid<std::uint8_t> wetness;
    BlockGrid<std::uint8_t> canopy;
    std::vector<BlockGrid<std::uint8_t>> materials;  ///< By `GroundMaterial`.
};

/// What the masks that look far around a sample read.
struct Surroundings {
    BlockGrid<float> heights;
    BlockGrid<std::uint8_t> is_wet;  ///< 0 or 1.
};

/// The farthest, in metres and in samples, that a window's surroundings show a shore.
inline constexpr int max_shore_distance = 64;

enum class Retention { none, if_it_fits };

/// Copies share what they keep.
class WindowMaps {
public:
    /// Called in parallel, with maps that hold at least the block and its border.
    template <class Maps>
    using Visitor = std::function<void(const Block& block, const Maps& maps)>;

    /// Throws if the window is out of range.
    WindowMaps(const Terrain& terrain, const Window& window, Retention retention = Retention::none);

    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] const Window& window() const { return window_; }
    [[nodiscard]] const WindowSampler& sampler() const { return sampler_; }
    [[nodiscard]] Block all() const { return {0, 0, window_.width, window_.height}; }

    /// These maps if `window` is theirs and they fit in memory beside `other_bytes`. Otherwise, maps of
    /// `window` that keep nothing.
    [[nodiscard]] WindowMaps at(const Window& window, double other_bytes, const Context& context) const;

    /// Each visits the blocks of `area`, a part of the window. The ground has a border of one sample,
    /// the cover none, and the surroundings `wide_border()`.
    void visit_ground(const Block& area, const Context& context, const Visitor<GroundMaps>& visitor) const;
    void visit_cover(const Block& area, const Context& context, const Visitor<CoverMaps>& visitor) const;
    void visit_surroundings(const Block& area, const Context& context,
                            const Visitor<Surroundings>& visitor) const;

    /// Cuts the window into strips of whole rows, and reports them as the progress of `stage`.
    void for_each_strip(std::string_view stage, const Context& context,
                        const std::function<void(const Block& strip)>& body) const;

    [[nodiscard]] int wide_border() const;
    /// Whether the ground has been computed and kept.
    [[nodiscard]] bool holds_ground() const { return ground_.is_made(); }

private:
    [[nodiscard]] bool fits_beside(double other_bytes, const Context& context) const;
    /// Visits `kept`, which is computed first if need be, or else `compute(block)` for each block.
    template <class Maps, class Compute>
    void visit(const Lazy<Maps>& kept, const Compute& compute, const Block& area, const Context& context,
               const Visitor<Maps>& visitor) const;

    Terrain terrain_;
    Window window_;
    WindowSampler sampler_;
    Retention retention_;
    Lazy<GroundMaps> ground_;
    Lazy<CoverMaps> cover_;
    Lazy<Surroundings> surroundings_;
};

}  // namespace tafoni::terrain
