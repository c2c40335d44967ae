// The genome of a rock's skeleton: SpeedRock's 3D L-system (Dart, De Rossi and Togelius, 2011). Starting from
// the axiom, each rewrite replaces every cell by 2 x 2 x 2 smaller ones. Five rewrites give the skeleton: 64³
// voxels that are the rock's rough shape.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace tafoni::rock {

inline constexpr int rule_count = 4;

/// A block of 2 x 2 x 2 cells, indexed x + 2y + 4z. 0 is empty. Any other symbol is solid, and names the rule
/// that will replace the cell.
using RuleBlock = std::array<std::uint8_t, 8>;

/// The axiom, and then the rules, so that a cell's symbol is its rule's index.
using Genome = std::array<RuleBlock, 1 + rule_count>;

/// Formats a genome as five groups of eight digits, with hyphens between.
std::string genome_text(const Genome& genome);

/// Throws an Error of kind `bad_value` for text that is not a genome, or for a genome with no solid cell.
Genome parse_genome(std::string_view text);

}  // namespace tafoni::rock
