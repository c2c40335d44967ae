// One block of RFC 1951, with a Huffman code of its own and no matches but runs. What PNG's filters leave of
// natural images is noise, which has few other repeats to find.
//
// No library fits: zlib is several times slower even when it looks only for runs, libdeflate cannot continue
// a stream, and each one's bytes may change with its version.
#include "io/fast_deflate.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <queue>
#include <vector>

namespace tafoni::io {
namespace {

constexpr int end_of_block = 256;
constexpr int symbols = 286;
/// Four such codes and the bits left over from a flush fit in one word.
constexpr int longest_code = 14;
/// Bytes are looked at a word at a time, so runs are multiples of this.
constexpr std::size_t word_bytes = 8;
constexpr std::size_t longest_run = 256;

using Counts = std::array<std::uint32_t, symbols>;

/// Bits in the order that they are sent, lowest first.
struct Code {
    std::uint32_t bits = 0;
    std::uint32_t length = 0;
};

using Codes = std::array<Code, symbols>;

class BitWriter {
public:
    /// Needs a word of room beyond the last byte.
    explicit BitWriter(char* bytes) : next_(bytes) {}

    /// At most 56 bits may be added between flushes.
    void add(Code code) {
        pending_ |= std::uint64_t{code.bits} << count_;
        count_ += code.length;
    }

    void flush() {
        std::memcpy(next_, &pending_, sizeof(pending_));
        next_ += count_ / 8;
        pending_ >>= count_ / 8 * 8;
        count_ %= 8;
    }

    void write(Code code) {
        add(code);
        flush();
    }

    void pad_to_byte() { write({0, (8 - count_) % 8}); }

    [[nodiscard]] char* end() const { return next_; }

private:
    char* next_;
    std::uint64_t pending_ = 0;
    std::uint32_t count_ = 0;
};

struct RunSymbol {
    int symbol;
    Code extra;
};

/// Section 3.2.5's table, for lengths from 7 to 257: each doubling of the length has four symbols.
RunSymbol run_symbol(std::uint32_t length) {
    const std::uint32_t beyond_shortest = length - 3;
    const std::uint32_t extra_bits = std::bit_width(beyond_shortest) - 3;
    return {static_cast<int>(end_of_block + 1 + 4 * extra_bits + (beyond_shortest >> extra_bits)),
            {beyond_shortest & ((1U << extra_bits) - 1), extra_bits}};
}

/// Cuts `bytes` into single literals, words of literals, and runs that repeat the byte before.
template <class Literal, class Word, class Run>
void tokenize(std::span<const std::uint8_t> bytes, const Literal& literal, const Word& word, const Run& run) {
    const std::uint8_t* next = bytes.data();
    const std::uint8_t* const end = next + bytes.size();
    const auto has_word = [end](const std::uint8_t* at) {
        return static_cast<std::size_t>(end - at) >= word_bytes;
    };
    const auto repeats = [](const std::uint8_t* at) { return std::memcmp(at, at - 1, word_bytes) == 0; };
    literal(*next++);
    while (has_word(next)) {
        std::size_t length = word_bytes;
        if (repeats(next)) {
            while (length < longest_run && has_word(next + length) && repeats(next + length))
                length += word_bytes;
            run(run_symbol(length));
        } else {
            word(next);
        }
        next += length;
    }
    while (next != end) literal(*next++);
}

Counts count_symbols(std::span<const std::uint8_t> bytes) {
    // With one tally, each count of a common byte would wait for the one before.
    std::array<Counts, word_bytes> tallies{};
    tokenize(
        bytes, [&](std::uint8_t byte) { ++tallies[0][byte]; },
        [&](const std::uint8_t* word) {
#pragma GCC unroll 8
            for (std::size_t i = 0; i < word_bytes; ++i) ++tallies[i][word[i]];
        },
        [&](RunSymbol run) { ++tallies[0][run.symbol]; });

    Counts counts{};
    counts[end_of_block] = 1;
    for (const Counts& tally : tallies) {
        std::transform(tally.begin(), tally.end(), counts.begin(), counts.begin(), std::plus());
    }
    return counts;
}

/// Huffman's algorithm. Sets only the lengths.
Codes optimal_lengths(const Counts& counts) {
    using Tree = std::pair<std::uint32_t, int>;  // Weight and root. No two are equal, so the order is fixed.
    std::priority_queue<Tree, std::vector<Tree>, std::greater<>> trees;
    for (int symbol = 0; symbol < symbols; ++symbol) {
        if (counts[symbol] > 0) trees.emplace(counts[symbol], symbol);
    }
    std::array<int, 2 * symbols> parents{};
    for (int parent = symbols; trees.size() > 1; ++parent) {
        std::uint32_t weight = 0;
        for (int child = 0; child < 2; ++child) {
            weight += trees.top().first;
            parents[trees.top().second] = parent;
            trees.pop();
        }
        trees.emplace(weight, parent);
    }

    Codes codes;
    for (int symbol = 0; symbol < symbols; ++symbol) {
        for (int node = symbol; parents[node] != 0; node = parents[node]) ++codes[symbol].length;
    }
    return codes;
}

/// Raises the rarest counts until no code is too long.
Codes limited_lengths(Counts counts) {
    const auto too_long = [](Code code) { return code.length > longest_code; };
    std::uint32_t least = (std::accumulate(counts.begin(), counts.end(), 0U) >> longest_code) + 1;
    for (;; least *= 2) {
        for (std::uint32_t& count : counts) count = count > 0 ? std::max(count, least) : 0;
        const Codes codes = optimal_lengths(counts);
        if (std::none_of(codes.begin(), codes.end(), too_long)) return codes;
    }
}

/// Huffman codes, unlike other fields, are sent highest bit first.
Code huffman_code(std::uint32_t value, std::uint32_t length) {
    Code code = {0, length};
    for (std::uint32_t bit = 0; bit < length; ++bit) code.bits = code.bits << 1 | (value >> bit & 1);
    return code;
}

/// Section 3.2.2: codes count upwards by length, and then by symbol.
Codes canonical_codes(Codes codes) {
    std::uint32_t value = 0;
    for (std::uint32_t length = 1; length <= longest_code; ++length, value *= 2) {
        for (Code& code : codes) {
            if (code.length == length) code = huffman_code(value++, length);
        }
    }
    return codes;
}

/// Section 3.2.7. The lengths go as they are, in four bits each: packing them would save a hundred bytes.
void write_header(BitWriter& writer, const Codes& codes) {
    constexpr std::uint32_t distances = 2;  // Only the first is used, but some decoders want a complete code.
    constexpr std::uint32_t repeat_symbols = 3;
    constexpr std::uint32_t length_symbols = 16;
    writer.write({0b100, 3});  // Not the last block, with dynamic codes.
    writer.write({symbols - 257, 5});
    writer.write({distances - 1, 5});
    writer.write({repeat_symbols + length_symbols - 4, 4});
    for (std::uint32_t i = 0; i < repeat_symbols; ++i) writer.write({0, 3});
    for (std::uint32_t i = 0; i < length_symbols; ++i) writer.write({4, 3});
    for (const Code code : codes) writer.write(huffman_code(code.length, 4));
    for (std::uint32_t i = 0; i < distances; ++i) writer.write(huffman_code(1, 4));
}

/// Takes the writer by value so that it lives in registers: bytes written through a pointer could alias it.
BitWriter write_symbols(BitWriter writer, std::span<const std::uint8_t> bytes, const Codes& codes) {
    constexpr Code distance_one = {0, 1};
    const Code* const code = codes.data();
    tokenize(
        bytes, [&](std::uint8_t byte) { writer.write(code[byte]); },
        [&](const std::uint8_t* word) {
#pragma GCC unroll 8
            for (std::size_t i = 0; i < word_bytes; ++i) {
                writer.add(code[word[i]]);
                if (i % 4 == 3) writer.flush();
            }
        },
        [&](RunSymbol run) {
            writer.add(code[run.symbol]);
            writer.add(run.extra);
            writer.write(distance_one);
        });
    writer.write(code[end_of_block]);
    return writer;
}

/// An empty stored block, which is how a stream reaches a byte boundary.
void write_alignment(BitWriter& writer) {
    writer.write({0, 3});
    writer.pad_to_byte();
    writer.write({0xFFFF0000, 32});
}

}  // namespace

std::string fast_deflate(std::span<const std::uint8_t> bytes) {
    constexpr std::size_t framing_bytes = 256;
    constexpr std::size_t most_bits_after_run = 6;
    const Counts counts = count_symbols(bytes);
    const Codes codes = canonical_codes(limited_lengths(counts));
    std::size_t bits = 0;
    for (int symbol = 0; symbol < symbols; ++symbol) {
        bits += std::size_t{counts[symbol]} *
                (codes[symbol].length + (symbol > end_of_block ? most_bits_after_run : 0));
    }

    std::string deflated(bits / 8 + framing_bytes, '\0');
    BitWriter writer(deflated.data());
    write_header(writer, codes);
    writer = write_symbols(writer, bytes, codes);
    write_alignment(writer);
    deflated.resize(writer.end() - deflated.data());
    return deflated;
}

}  // namespace tafoni::io
