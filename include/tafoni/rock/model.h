// Rock models of unit radius, for instancing at any size.
#pragma once

#include <tafoni/asset/model.h>
#include <tafoni/rock/rock.h>

namespace tafoni {

/// A rock preset's parameters, without size and detail.
struct RockKind {
    std::string family;  ///< A word added to the seed, so that two presets share no shape.
    /// `shape.size` is ignored.
    RockShape shape;
    RockRelief relief;
    RockStone stone;
    bool flat = false;  ///< Flat shading, with no normal map.

    static const Schema& schema();
};

/// A rock scaled to fit within a radius of 1. Its origin is the centre of its bounding box, or its centre of
/// mass if the pose is `floating`. The same kind, seed and index give the same rock at any level of detail.
class RockModel {
public:
    /// Builds every level of detail, on the calling thread. `triangles` is each level's budget, finest first,
    /// and `pixels` is the textures' width, or 0 for none.
    RockModel(const RockKind& kind, const Seed& seed, std::int64_t index, std::vector<int> triangles,
              int pixels);

    /// The model without textures.
    [[nodiscard]] const Model& plain() const { return plain_; }
    /// The model with textures. Baking them takes far longer than building the meshes.
    [[nodiscard]] Model painted(const Context& context = {}) const;

    /// Throws an Error of kind `bad_value` unless such rocks can be made.
    static void check(const RockKind& kind, std::vector<int> triangles, int pixels);

private:
    Rock rock_;
    Model plain_;
};

}  // namespace tafoni
