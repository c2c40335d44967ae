// Hashes seeds and labels into keys of random streams.
#include <tafoni/core/random.h>

#include <charconv>
#include <utility>

namespace tafoni {
namespace {

/// FNV-1a. Random mixes the result further.
std::uint64_t hash_text(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return hash;
}

/// The number, if the whole text is a decimal number that fits 64 bits, and otherwise the text's hash.
std::uint64_t seed_value(std::string_view text) {
    std::uint64_t number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc{} && stop == end ? number : hash_text(text);
}

/// The top 53 bits as a number in [0, 1).
double unit_interval(std::uint64_t bits) {
    return static_cast<double>(bits >> 11) * 0x1p-53;
}

}  // namespace

Seed::Seed(std::string text) : text_(std::move(text)), value_(seed_value(text_)) {}

Random Random::fork(std::string_view label, std::int64_t index) const {
    Random child = *this;
    child.key_ = mix(bits(index) ^ mix(hash_text(label)));
    return child;
}

double Random::uniform(std::int64_t index) const {
    return unit_interval(bits(index));
}

double Random::uniform(std::int64_t x, std::int64_t z) const {
    return unit_interval(bits(x, z));
}

}  // namespace tafoni
