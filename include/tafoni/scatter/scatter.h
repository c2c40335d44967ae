// Stones on endless ground, by random access. docs/scatter.md describes the method.
#pragma once

#include <tafoni/asset/placements.h>
#include <tafoni/asset/surface.h>
#include <tafoni/scatter/params.h>

#include <functional>
#include <span>

namespace tafoni {

/// One of the things that are scattered, be it a pebble or a tree.
struct Stone {
    /// Not negative, and the same however the stone is asked for.
    std::int64_t id = 0;
    int layer = 0;
    /// An index into the scatter's `models`.
    int model = 0;
    /// In the surface's frame. The scale is half of its size.
    Transform transform;

    friend bool operator==(const Stone&, const Stone&) = default;
};

/// The height of the ground above or below a position, or NaN where it is not known.
using GroundHeight = std::function<double(const glm::dvec3& position)>;

/// The stones of a surface. It never changes, any number of threads may use it at once, and copies share
/// their cache. Arguments out of range throw an Error of kind `bad_value`.
///
/// Queries give the stones whose sizes are at least `sizes.low` and under `sizes.high`, largest first. They
/// lie on ground that is as smooth as they are large, so `seat` them on the ground that you show.
class Scatter {
public:
    static constexpr std::size_t default_cache_bytes = std::size_t{64} << 20;

    /// Builds the models, without their textures. The cache changes speed, never values.
    Scatter(const ScatterParams& params, std::shared_ptr<const Surface> surface,
            std::size_t cache_bytes = default_cache_bytes, const Context& context = {});

    [[nodiscard]] const ScatterParams& params() const;
    [[nodiscard]] const Surface& surface() const;
    /// Of the smallest stone that there can be, and of the largest.
    [[nodiscard]] Range sizes() const;

    /// Those of each layer in turn.
    [[nodiscard]] std::span<const Model> models() const;
    /// One of them with its textures, which are painted anew.
    [[nodiscard]] Model painted_model(int index, const Context& context = {}) const;

    /// On the plane. The north and west edges belong to the rectangle, and the other two do not.
    [[nodiscard]] std::vector<Stone> stones_in(const Rectangle& rectangle, Range sizes,
                                               const Context& context = {}) const;
    /// On the plane or on a sphere. `radius` is measured on the datum, in a straight line.
    [[nodiscard]] std::vector<Stone> stones_near(const glm::dvec3& position, double radius, Range sizes,
                                                 const Context& context = {}) const;

    /// How many of at least that size a square metre holds, at most and on average.
    [[nodiscard]] double density_above(double size) const;
    /// Of a layer's footprints.
    [[nodiscard]] Coverage coverage(int layer) const;

    /// A place on the datum, within about 1.5 km of `position`, where stones lie thick for `radius` around.
    /// If there is none, it is that of `position`.
    [[nodiscard]] glm::dvec3 stony_place(const glm::dvec3& position, double radius,
                                         const Context& context = {}) const;

    /// Raises or lowers a stone until it is bedded in `ground` on every side.
    void seat(Stone& stone, const GroundHeight& ground) const;

    /// The library's own view of the scatter, which any release may change.
    struct World;
    [[nodiscard]] const World& world() const { return *world_; }

private:
    std::shared_ptr<const World> world_;
};

}  // namespace tafoni
