// A region filled with rocks that touch.
#pragma once

#include <tafoni/asset/placements.h>
#include <tafoni/asset/shot.h>
#include <tafoni/core/context.h>
#include <tafoni/pile/params.h>

#include <memory>
#include <span>

namespace tafoni {

/// The parameters with every automatic choice written in. Throws an Error of kind `bad_value` unless they
/// describe a pile, or `bad_input` for a region or ground that cannot be used.
PileParams settled_pile(PileParams params, const Context& context = {});

/// What the user may not have meant.
std::vector<std::string> pile_remarks(const PileParams& params, const Context& context = {});

/// A point that lies on two rocks, at every level of detail.
struct PileContact {
    static constexpr std::int32_t ground = -1;

    std::int32_t a = 0;
    /// A rock, or `ground`.
    std::int32_t b = 0;
    glm::dvec3 point = {0, 0, 0};
};

/// Closed, convex rocks that overlap neither each other nor the ground, each joined to the ground (or, with
/// none, to all others) by a chain of contacts. That is contact, and not static balance. A pile never
/// changes, is cheap to copy, and may be used from any number of threads.
class Pile {
public:
    /// Places the rocks, which is quick beside meshing them. Throws as `settled_pile` does, and also if no
    /// rock fits.
    explicit Pile(const PileParams& params, const Context& context = {});

    /// One for each rock, in the world. A prototype is a shape, and has the name of its first rock.
    [[nodiscard]] const Placements& placements() const;
    [[nodiscard]] std::span<const PileContact> contacts() const;

    [[nodiscard]] std::size_t shapes() const;
    /// Those that are not cut by the ground or a face. Their number is bounded, however large the pile.
    [[nodiscard]] std::size_t inner_shapes() const;
    /// The rocks of the region that were left out, because too few contacts held them.
    [[nodiscard]] std::size_t left_out() const;

    /// A shape within a radius of 1, with normals, UVs and tangents. Any budget of `triangles` keeps the
    /// contacts.
    [[nodiscard]] Mesh mesh(std::size_t shape, int triangles) const;

    /// A node for each rock, in order. Rocks of one shape share a mesh. Without a `material`, each has a
    /// plain colour.
    [[nodiscard]] Scene scene(int triangles, const std::shared_ptr<const Material>& material = nullptr,
                              const Context& context = {}) const;

    /// The same without the rocks that lie too deep to be seen.
    [[nodiscard]] Scene outer_scene(int triangles, const std::shared_ptr<const Material>& material = nullptr,
                                    const Context& context = {}) const;

    /// A few convex hulls that together stand for the whole.
    [[nodiscard]] Scene collider(const Context& context = {}) const;

    /// The rocks that can be seen, on their ground.
    [[nodiscard]] Shot shot(const std::shared_ptr<const Material>& material,
                            const Context& context = {}) const;

private:
    struct Built;
    std::shared_ptr<const Built> built_;
};

/// The one material of all of a pile's rocks, which depends on the seed, the kind of rock and the pixels
/// alone. Null if there are no pixels.
std::shared_ptr<const Material> pile_material(const PileParams& params, const Context& context = {});

}  // namespace tafoni
