#include "rock/skeleton/genome.h"

#include "core/fail.h"
#include "rock/skeleton/measure.h"

namespace tafoni::rock {
namespace {

constexpr std::string_view example_genome = "12341234-12041230-21103412-34013420-11223344";
constexpr std::string_view genome_separators = "-_,;:/ \t";

}  // namespace

std::string genome_text(const Genome& genome) {
    std::string text;
    for (const RuleBlock& block : genome) {
        if (!text.empty()) text += '-';
        for (const std::uint8_t cell : block) text += static_cast<char>('0' + cell);
    }
    return text;
}

Genome parse_genome(std::string_view text) {
    Genome genome{};
    std::size_t digits = 0;
    for (const char letter : text) {
        if (genome_separators.find(letter) != std::string_view::npos) continue;
        if (letter < '0' || letter > '0' + rule_count)
            fail(ErrorKind::bad_value, "genome: '{}' holds more than the digits 0 to 4. Write it as in {}.",
                 text, example_genome);
        // A genome has one byte for each digit. Surplus digits are only counted, for the error message.
        if (digits < sizeof genome) genome[digits / 8][digits % 8] = letter - '0';
        ++digits;
    }
    if (digits != sizeof genome) {
        fail(ErrorKind::bad_value,
             "genome: it has {} digits, and needs 8 for the axiom and for each of four rules, as in {}.",
             digits, example_genome);
    }
    if (measure(genome, false).moments.volume == 0)
        fail(ErrorKind::bad_value, "genome: {} leaves nothing solid. Replace some zeros by 1 to 4.",
             genome_text(genome));
    return genome;
}

}  // namespace tafoni::rock
