// Scatters stones or other objects over endless terrain or a planet. Any area can be queried on its own, in
// any order, and always gives the same stones. docs/scatter.md describes the method.
#pragma once

#include <tafoni/asset/placements.h>
#include <tafoni/asset/surface.h>
#include <tafoni/scatter/params.h>

#include <functional>
#include <span>

namespace tafoni {

/// One scattered object, be it a pebble or a tree. Its size is the diameter of its bounding sphere, in
/// metres.
struct Stone {
    /// Not negative, and the same in every query.
    std::int64_t id = 0;
    int layer = 0;  ///< An index into `ScatterParams::layers`.
    /// An index into the scatter's `models`.
    int model = 0;
    /// In the surface's frame. The scale is half of its size.
    Transform transform;

    friend bool operator==(const Stone&, const Stone&) = default;
};

/// The height of the ground above or below a position, or NaN where it is not known.
using GroundHeight = std::function<double(const glm::dvec3& position)>;

/// The stones on a surface. Immutable and thread-safe, and copies share their cache. Arguments out of range
/// throw an Error of kind `bad_value`.
///
/// Queries return the stones with sizes.low <= size < sizes.high, largest first. A stone's height comes from
/// the surface at a level of detail that matches the stone's size, so call `seat` to rest it exactly on the
/// mesh that you render.
///
/// In a query, a plant counts as the height of its storey: trees, shrubs or herbs. Where the storey is dense,
/// all but its tallest plants count as less, so that a range of sizes never holds too many to draw. A plant's
/// origin is its foot.
class Scatter {
public:
    static constexpr std::size_t default_cache_bytes = std::size_t{64} << 20;

    /// Builds the models, without their textures. The cache changes speed, never values.
    Scatter(const ScatterParams& params, std::shared_ptr<const Surface> surface,
            std::size_t cache_bytes = default_cache_bytes, const Context& context = {});

    /// The same scatter on another surface, such as one whose landmarks were edited. It shares the models.
    [[nodiscard]] Scatter with_surface(std::shared_ptr<const Surface> surface) const;

    [[nodiscard]] const ScatterParams& params() const;
    [[nodiscard]] const Surface& surface() const;
    /// The sizes of the smallest and largest possible stone.
    [[nodiscard]] Range sizes() const;

    /// The models of each layer in turn.
    [[nodiscard]] std::span<const Model> models() const;
    /// One model with its textures. A rock's are baked on every call.
    [[nodiscard]] Model painted_model(int index, const Context& context = {}) const;

    /// The stones in a rectangle of the plane. Its north and west edges belong to it, and the other two do
    /// not.
    [[nodiscard]] std::vector<Stone> stones_in(const Rectangle& rectangle, Range sizes,
                                               const Context& context = {}) const;
    /// The stones near a position, on the plane or on a sphere. `radius` is a straight-line distance at
    /// height 0.
    [[nodiscard]] std::vector<Stone> stones_near(const glm::dvec3& position, double radius, Range sizes,
                                                 const Context& context = {}) const;

    /// The mean number of stones of at least that size in a square metre of ideal ground.
    [[nodiscard]] double density_above(double size) const;
    /// The fraction of the ground under the footprints of a layer's stones: the discs that others keep out
    /// of.
    [[nodiscard]] Coverage coverage(int layer) const;

    /// A place at height 0, within about 1.5 km of `position`, where stones are dense for `radius` metres
    /// around. If there is none, returns `position` at height 0.
    [[nodiscard]] glm::dvec3 stony_place(const glm::dvec3& position, double radius,
                                         const Context& context = {}) const;

    /// Raises or lowers a stone until it touches or is sunk in `ground` on every side.
    void seat(Stone& stone, const GroundHeight& ground) const;

    /// Internal state of the scatter. Any release may change it.
    struct World;
    [[nodiscard]] const World& world() const { return *world_; }

private:
    std::shared_ptr<const World> world_;
};

}  // namespace tafoni
