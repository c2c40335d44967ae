// Rocks to place many times, at any size.
#pragma once

#include <tafoni/asset/model.h>
#include <tafoni/rock/rock.h>

namespace tafoni {

/// What a rock preset says, but for size and detail.
struct RockKind {
    std::string family;
    /// Its size is ignored.
    RockShape shape;
    RockRelief relief;
    RockStone stone;
    bool flat = false;

    static const Schema& schema();
};

/// A rock within 1 of its origin. That is the middle of its bounds or, if it floats, its centre of mass. The
/// same kind, seed and index give the same rock at any detail.
class RockModel {
public:
    /// Builds every level of detail, on the calling thread. `triangles` and `pixels` are as in `RockDetail`.
    RockModel(const RockKind& kind, const Seed& seed, std::int64_t index, std::vector<int> triangles,
              int pixels);

    /// With no textures.
    [[nodiscard]] const Model& plain() const { return plain_; }
    /// Painting takes far longer than building.
    [[nodiscard]] Model painted(const Context& context = {}) const;

    /// Throws an Error of kind `bad_value` unless such rocks can be made.
    static void check(const RockKind& kind, std::vector<int> triangles, int pixels);

private:
    Rock rock_;
    Model plain_;
};

}  // namespace tafoni
