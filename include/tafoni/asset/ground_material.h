// The materials that the ground is made of.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tafoni {

/// The numbers are stored in users' files.
enum class GroundMaterial { rock, scree, gravel, sand, soil, grass, forest_floor, snow, road };

inline constexpr int ground_material_count = 9;

inline constexpr std::array<std::string_view, ground_material_count> ground_material_names = {
    "rock", "scree", "gravel", "sand", "soil", "grass", "forest-floor", "snow", "road"};

/// A weight for each material. They sum to 255.
using MaterialWeights = std::array<std::uint8_t, ground_material_count>;

}  // namespace tafoni
