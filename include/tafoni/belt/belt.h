// An endless field of asteroids. Any box of it can be queried on its own, and always gives the same
// asteroids. docs/belt.md describes it.
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/asset/placements.h>
#include <tafoni/rock/model.h>

#include <memory>

namespace tafoni {

/// The smallest and largest diameter of an asteroid, in metres.
inline constexpr Range asteroid_sizes = {0.01, 1e6};
/// How far from the origin a belt reaches, in metres along each axis.
inline constexpr double farthest_asteroid = 1e13;

struct BeltParams {
    Seed seed = 1;
    /// The least and greatest diameter of an asteroid's bounding sphere, in metres.
    Range rock_size = {10, 1500};
    double density = 0.25;        ///< Asteroids larger than `reference_size` in a cubic kilometre.
    double reference_size = 100;  ///< A diameter in metres, to which `density` and `spin` refer.
    double size_slope = 2.5;      ///< N(>d) = density * (d / reference_size)^-size_slope.
    double spin = 120;            ///< Median seconds for one turn at `reference_size`. 0 for no spin.
    int shapes = 24;              ///< Distinct shapes that the asteroids share. 0 gives each its own.
    /// The kind of rock, whose pose is ignored. The command line's default is
    /// `tafoni::rock_kind("asteroid")`.
    RockKind rock;

    static const Schema& schema();
};

struct Asteroid {
    /// Not negative, and the same in every query.
    std::int64_t id = 0;
    /// The pose at time 0. The scale is the bounding radius in metres.
    Transform transform;
    /// Angular velocity in radians a second, in the world's axes. It lies along the asteroid's shortest axis.
    glm::dvec3 spin = {0, 0, 0};

    /// The transform after spinning for `seconds`. Asteroids never touch.
    [[nodiscard]] Transform at(double seconds) const;

    friend bool operator==(const Asteroid&, const Asteroid&) = default;
};

/// The asteroid field. Immutable, cheap to copy and thread-safe. Arguments out of range throw an Error of
/// kind `bad_value`.
class Belt {
public:
    explicit Belt(const BeltParams& params);

    [[nodiscard]] const BeltParams& params() const;

    /// The asteroids with low <= centre < high on every axis, and sizes.low <= diameter < sizes.high, largest
    /// first.
    [[nodiscard]] std::vector<Asteroid> asteroids_in(const glm::dvec3& low, const glm::dvec3& high,
                                                     Range sizes, const Context& context = {}) const;

    /// The number of an asteroid's shape. Asteroids of one shape share a model, at different scales.
    [[nodiscard]] std::int64_t shape_of(std::int64_t id) const;
    /// An asteroid's meshes, to be placed by its transform. `triangles` is the budget of each level of
    /// detail, finest first, and `pixels` is the textures' width, or 0 for none.
    [[nodiscard]] RockModel model(std::int64_t id, std::vector<int> triangles, int pixels = 0) const;

    /// The mean number of asteroids of at least that size in a cubic metre.
    [[nodiscard]] double density_above(double size) const;
    /// The fraction of space within the asteroids' bounding spheres.
    [[nodiscard]] Coverage coverage() const;

private:
    struct Field;
    std::shared_ptr<const Field> field_;
};

}  // namespace tafoni
