// SpeedRock's L-system (Dart, De Rossi and Togelius, 2011).
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace tafoni::rock {

inline constexpr int rule_count = 4;

/// Two cells a side, numbered x + 2y + 4z. 0 is empty, and any other cell is solid and names the rule that
/// will replace it.
using Block = std::array<std::uint8_t, 8>;

/// The axiom, and then the rules, so that a cell's number is its rule's index.
using Genome = std::array<Block, 1 + rule_count>;

/// Five groups of eight digits, with hyphens between.
std::string genome_text(const Genome& genome);

/// Throws an Error of kind `bad_value` for text that is no genome, or one that leaves nothing solid.
Genome parse_genome(std::string_view text);

}  // namespace tafoni::rock
