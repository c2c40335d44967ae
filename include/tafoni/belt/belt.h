// An endless field of asteroids, by random access. docs/belt.md describes it.
#pragma once

#include <tafoni/asset/placements.h>
#include <tafoni/rock/model.h>

#include <memory>

namespace tafoni {

/// Metres across.
inline constexpr Range asteroid_sizes = {0.01, 1e6};
/// How far from the origin a belt reaches, in metres along each axis.
inline constexpr double farthest_asteroid = 1e13;

struct BeltParams {
    Seed seed = 1;
    /// The diameters of balls that hold them.
    Range rock_size = {10, 1500};
    double density = 0.25;
    double reference_size = 100;
    double size_slope = 2.5;
    double spin = 120;
    int shapes = 24;
    /// Its pose is ignored. `tafoni::rock_kind("asteroid")` is the command line's default.
    RockKind rock;

    static const Schema& schema() {
        using Self = BeltParams;
        static const Schema table = {{
            describe(&Self::seed, {.name = "seed", .help = "A 64-bit number or any word"}),
            describe(&Self::rock_size, {.name = "rock-size",
                                        .help = "Of the smallest and the largest; a lower LOW only adds",
                                        .unit = Unit::metres,
                                        .limits = asteroid_sizes}),
            describe(&Self::density, {.name = "density",
                                      .help = "Asteroids above --reference-size in a cubic kilometre",
                                      .limits = {0, 1e15}}),
            describe(&Self::reference_size, {.name = "reference-size",
                                             .help = "The size that --density counts from",
                                             .unit = Unit::metres,
                                             .limits = asteroid_sizes}),
            describe(&Self::size_slope, {.name = "size-slope",
                                         .help = "The count above a size falls as this power of it",
                                         .limits = {0.1, 5}}),
            describe(&Self::spin,
                     {.name = "spin",
                      .help = "Usual seconds that one of --reference-size takes to turn; 0 for never",
                      .limits = {0, 1e9}}),
            describe(&Self::shapes, {.name = "shapes",
                                     .help = "Different shapes that they share; 0 gives each its own",
                                     .limits = {0, 4096}}),
            describe(&Self::rock, {.name = "rock", .help = "Kind of rock"}),
        }};
        return table;
    }
};

struct Asteroid {
    /// Not negative, and the same however the asteroid is asked for.
    std::int64_t id = 0;
    /// At time 0. The scale is half of its size.
    Transform transform;
    /// Radians a second, about its shortest axis.
    glm::dvec3 spin = {0, 0, 0};

    /// Where it has turned to after so many seconds. It never touches another.
    [[nodiscard]] Transform at(double seconds) const;

    friend bool operator==(const Asteroid&, const Asteroid&) = default;
};

/// It never changes, is cheap to copy, and may be used from any number of threads. Arguments out of range
/// throw an Error of kind `bad_value`.
class Belt {
public:
    explicit Belt(const BeltParams& params);

    [[nodiscard]] const BeltParams& params() const;

    /// Those whose centres are at least `low` and under `high`, and whose sizes are at least `sizes.low` and
    /// under `sizes.high`, largest first.
    [[nodiscard]] std::vector<Asteroid> asteroids_in(const glm::dvec3& low, const glm::dvec3& high,
                                                     Range sizes, const Context& context = {}) const;

    /// Asteroids with the same number look alike, but for size.
    [[nodiscard]] std::int64_t shape_of(std::int64_t id) const;
    /// An asteroid's meshes, to be placed by its transform. `triangles` and `pixels` are as in `RockDetail`.
    [[nodiscard]] RockModel model(std::int64_t id, std::vector<int> triangles, int pixels = 0) const;

    /// How many of at least that size a cubic metre holds, on average.
    [[nodiscard]] double density_above(double size) const;
    /// Of their balls.
    [[nodiscard]] Coverage coverage() const;

private:
    struct Field;
    std::shared_ptr<const Field> field_;
};

}  // namespace tafoni
