// Meshes a plant's stems as tubes, within a triangle budget.
#pragma once

#include "plant/stems.h"

namespace tafoni::plant {

/// The metres of bark across the texture, which is twice as high as it is wide.
inline constexpr double bark_width = 0.6;
/// A cactus's ribs: across the texture, and around a stem.
inline constexpr int ribs_per_tile = 4;
inline constexpr int ribs_per_stem = 16;

/// One tolerance in metres decides which stems and rings stay, and how many sides each ring has. It is the
/// finest that keeps to `budget`.
Mesh wood_mesh(std::span<const Stem> stems, const PlantBark& bark, int budget);

}  // namespace tafoni::plant
