// Rock piles: a heap, wall or other region filled with rocks that touch their neighbours without overlapping.
#pragma once

#include <tafoni/asset/placements.h>
#include <tafoni/asset/shot.h>
#include <tafoni/core/context.h>
#include <tafoni/pile/params.h>

#include <memory>
#include <span>

namespace tafoni {

namespace pile {
struct ResolvedPile;
}

/// A pile's checked parameters and its region, before any rock is placed. Copies share their state.
class PilePlan {
public:
    /// Throws as `settled_pile` does.
    explicit PilePlan(PileParams params, const Context& context = {});

    /// The parameters with every automatic choice written in.
    [[nodiscard]] const PileParams& params() const;
    /// Warnings about parameters that are probably not what the user meant.
    [[nodiscard]] std::vector<std::string> remarks() const;

private:
    friend class Pile;
    std::shared_ptr<const pile::ResolvedPile> resolved_;
};

/// The parameters with every automatic choice written in. Throws an Error of kind `bad_value` unless they
/// describe a pile, or `bad_input` for a region or ground that cannot be used.
PileParams settled_pile(PileParams params);

/// Warnings about parameters that are probably not what the user meant.
std::vector<std::string> pile_remarks(const PileParams& params);

/// A point that lies on two rocks, at every level of detail.
struct PileContact {
    static constexpr std::int32_t ground = -1;

    std::int32_t a = 0;  ///< A rock's index in the placements.
    /// Another rock's index, or `ground`.
    std::int32_t b = 0;
    glm::dvec3 point = {0, 0, 0};  ///< In the world, in metres.
};

/// A pile of closed, convex rocks that overlap neither each other nor the ground. A chain of contacts joins
/// each rock to the ground or, if there is no ground, to every other rock. The pile is not checked for static
/// balance. Immutable, cheap to copy and thread-safe.
class Pile {
public:
    /// Places the rocks, which is much quicker than meshing them. Throws as `settled_pile` does, and also if
    /// no rock fits.
    explicit Pile(const PileParams& params, const Context& context = {});
    /// The same, for parameters that have been planned already.
    [[nodiscard]] static Pile from_plan(const PilePlan& plan, const Context& context = {});

    /// An instance for each rock, in world coordinates. Each prototype is one of the shapes, and is named
    /// after its first rock.
    [[nodiscard]] const Placements& placements() const;
    [[nodiscard]] std::span<const PileContact> contacts() const;

    /// The number of distinct shapes (meshes) that the rocks share.
    [[nodiscard]] std::size_t shapes() const;
    /// The number of shapes that are not cut by the ground or by the region's boundary. It is bounded,
    /// however large the pile.
    [[nodiscard]] std::size_t inner_shapes() const;
    /// The number of rocks that were dropped because too few contacts held them.
    [[nodiscard]] std::size_t left_out() const;

    /// A shape's mesh, scaled to fit a radius of 1, with normals, UVs and tangents. The contact points stay
    /// on its surface however few `triangles` are allowed.
    [[nodiscard]] Mesh mesh(std::size_t shape, int triangles) const;

    /// A node for each rock, in order. Rocks of one shape share a mesh. Without a `material`, each has a
    /// plain colour.
    [[nodiscard]] Scene scene(int triangles, const std::shared_ptr<const Material>& material = nullptr,
                              const Context& context = {}) const;

    /// Like `scene`, without the rocks that cannot be seen from outside.
    [[nodiscard]] Scene outer_scene(int triangles, const std::shared_ptr<const Material>& material = nullptr,
                                    const Context& context = {}) const;

    /// The pile's outside as one closed mesh of at most `triangles`, in one node. The rocks, textured with
    /// `material`, are baked into maps `pixels` wide. Without a `material`, the shell has a plain colour.
    [[nodiscard]] Scene shell(int triangles, const std::shared_ptr<const Material>& material = nullptr,
                              int pixels = 2048, const Context& context = {}) const;

    /// A few convex hulls that together approximate the pile.
    [[nodiscard]] Scene collider(const Context& context = {}) const;

    /// The visible rocks on their ground, for a ray-traced preview.
    [[nodiscard]] Shot shot(const std::shared_ptr<const Material>& material,
                            const Context& context = {}) const;

private:
    struct Built;
    explicit Pile(std::shared_ptr<const Built> built) : built_(std::move(built)) {}

    std::shared_ptr<const Built> built_;
};

/// The material that all of a pile's rocks share. It depends only on the seed, the kind of rock and
/// `detail.pixels`, and is null if that is 0.
std::shared_ptr<const Material> pile_material(const PileParams& params, const Context& context = {});

}  // namespace tafoni
