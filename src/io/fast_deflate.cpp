// Writes one DEFLATE block (RFC 1951, whose sections are cited below) with a dynamic Huffman code, and with
// run-length matches only. PNG's filters reduce natural images to noise, in which there are few other matches
// to find.
//
// No library fits: zlib is several times slower even when it looks only for runs, libdeflate cannot continue
// a stream, and the output of either may change with its version.
#include "io/fast_deflate.h"

#include "core/min_heap.h"
#include "platform/compiler.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <numeric>
#include <vector>

namespace tafoni::io {
namespace {

constexpr int end_of_block = 256;
constexpr int symbol_count = 286;  ///< Literals 0 to 255, the end of the block, and 29 match lengths.
/// The longest Huffman code, in bits. Four codes and the bits left after a flush fit in one 64-bit word.
constexpr int max_code_bits = 14;
/// The input is scanned a word (8 bytes) at a time, so run lengths are multiples of this.
constexpr std::size_t word_bytes = 8;
constexpr std::size_t max_run_bytes = 256;

using SymbolCounts = std::array<std::uint32_t, symbol_count>;

/// A bit string, least significant bit first, as DEFLATE stores it.
struct BitCode {
    std::uint32_t bits = 0;
    std::uint32_t length = 0;
};

using HuffmanTable = std::array<BitCode, symbol_count>;

class BitWriter {
public:
    /// The buffer needs one spare word beyond the last byte written.
    explicit BitWriter(char* bytes) : next_(bytes) {}

    /// At most 56 bits may be added between flushes.
    void add(BitCode code) {
        pending_ |= std::uint64_t{code.bits} << pending_count_;
        pending_count_ += code.length;
    }

    /// Stores all pending bits, and advances past the whole bytes among them.
    void flush() {
        std::memcpy(next_, &pending_, sizeof(pending_));
        next_ += pending_count_ / 8;
        pending_ >>= pending_count_ / 8 * 8;
        pending_count_ %= 8;
    }

    void write(BitCode code) {
        add(code);
        flush();
    }

    void pad_to_byte() { write({0, (8 - pending_count_) % 8}); }

    [[nodiscard]] char* end() const { return next_; }

private:
    char* next_;
    std::uint64_t pending_ = 0;        ///< Bits not yet in a whole byte of output, the oldest lowest.
    std::uint32_t pending_count_ = 0;  ///< The number of pending bits.
};

struct RunSymbol {
    int symbol;
    BitCode extra;
};

/// The length symbol and extra bits of section 3.2.5, for lengths from 7 to 257. Each doubling of the length
/// has four symbols.
RunSymbol run_symbol(std::uint32_t length) {
    const std::uint32_t beyond_shortest = length - 3;  // The shortest match in DEFLATE is 3 bytes.
    const std::uint32_t extra_bits = std::bit_width(beyond_shortest) - 3;
    return {static_cast<int>(end_of_block + 1 + 4 * extra_bits + (beyond_shortest >> extra_bits)),
            {beyond_shortest & ((1U << extra_bits) - 1), extra_bits}};
}

/// Splits `bytes` into single literals, words of eight literals, and runs that repeat the previous byte.
template <class OnLiteral, class OnWord, class OnRun>
void tokenize(std::span<const std::uint8_t> bytes, const OnLiteral& literal, const OnWord& word,
              const OnRun& run) {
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
            while (length < max_run_bytes && has_word(next + length) && repeats(next + length))
                length += word_bytes;
            run(run_symbol(length));
        } else {
            word(next);
        }
        next += length;
    }
    while (next != end) literal(*next++);
}

SymbolCounts count_symbols(std::span<const std::uint8_t> bytes) {
    // Separate histograms avoid a store-to-load stall on repeated increments of one counter.
    std::array<SymbolCounts, word_bytes> histograms{};
    tokenize(
        bytes, [&](std::uint8_t byte) { ++histograms[0][byte]; },
        [&](const std::uint8_t* word) {
            TAFONI_UNROLL(8)
            for (std::size_t i = 0; i < word_bytes; ++i) ++histograms[i][word[i]];
        },
        [&](RunSymbol run) { ++histograms[0][run.symbol]; });

    SymbolCounts counts{};
    counts[end_of_block] = 1;
    for (const SymbolCounts& histogram : histograms) {
        std::transform(histogram.begin(), histogram.end(), counts.begin(), counts.begin(), std::plus());
    }
    return counts;
}

/// Finds the code lengths by Huffman's algorithm. The bits are left unset.
HuffmanTable optimal_lengths(const SymbolCounts& counts) {
    using Tree = std::pair<std::uint32_t, int>;  // Weight and root. No two are equal, so the order is fixed.
    MinHeap<Tree> trees;
    for (int symbol = 0; symbol < symbol_count; ++symbol) {
        if (counts[symbol] > 0) trees.emplace(counts[symbol], symbol);
    }
    // Nodes below `symbol_count` are leaves. A parent of 0 marks the root, or an unused symbol.
    std::array<int, 2 * symbol_count> parents{};
    for (int parent = symbol_count; trees.size() > 1; ++parent) {
        std::uint32_t weight = 0;
        for (int child = 0; child < 2; ++child) {
            weight += trees.top().first;
            parents[trees.top().second] = parent;
            trees.pop();
        }
        trees.emplace(weight, parent);
    }

    HuffmanTable codes;
    for (int symbol = 0; symbol < symbol_count; ++symbol) {
        for (int node = symbol; parents[node] != 0; node = parents[node]) ++codes[symbol].length;
    }
    return codes;
}

/// Limits the code lengths by raising the smallest counts until no code is too long. A symbol with frequency
/// f gets about -log2(f) bits, so the first floor tried is total / 2^max_code_bits.
HuffmanTable limited_lengths(SymbolCounts counts) {
    const auto too_long = [](BitCode code) { return code.length > max_code_bits; };
    std::uint32_t min_count = (std::accumulate(counts.begin(), counts.end(), 0U) >> max_code_bits) + 1;
    for (;; min_count *= 2) {
        for (std::uint32_t& count : counts) count = count > 0 ? std::max(count, min_count) : 0;
        const HuffmanTable codes = optimal_lengths(counts);
        if (std::none_of(codes.begin(), codes.end(), too_long)) return codes;
    }
}

/// Reverses the bits, since Huffman codes, unlike other fields, are stored most significant bit first.
BitCode huffman_code(std::uint32_t value, std::uint32_t length) {
    BitCode code = {0, length};
    for (std::uint32_t bit = 0; bit < length; ++bit) code.bits = code.bits << 1 | (value >> bit & 1);
    return code;
}

/// Assigns the canonical codes of section 3.2.2, which count upwards by length and then by symbol.
HuffmanTable canonical_codes(HuffmanTable codes) {
    std::uint32_t value = 0;
    for (std::uint32_t length = 1; length <= max_code_bits; ++length, value *= 2) {
        for (BitCode& code : codes) {
            if (code.length == length) code = huffman_code(value++, length);
        }
    }
    return codes;
}

/// Writes the block header of section 3.2.7. Each code length takes four bits: compressing them would save
/// only a hundred bytes.
void write_block_header(BitWriter& writer, const HuffmanTable& codes) {
    constexpr std::uint32_t distances = 2;  // Only the first is used, but some decoders want a complete code.
    constexpr std::uint32_t repeat_symbols = 3;
    constexpr std::uint32_t length_symbols = 16;
    writer.write({0b100, 3});  // Not the last block, with dynamic codes.
    // HLIT, HDIST and HCLEN: the sizes of the literal, distance and code-length alphabets.
    writer.write({symbol_count - 257, 5});
    writer.write({distances - 1, 5});
    writer.write({repeat_symbols + length_symbols - 4, 4});
    // The code-length code: the repeat symbols are unused, and lengths 0 to 15 have four bits each.
    for (std::uint32_t i = 0; i < repeat_symbols; ++i) writer.write({0, 3});
    for (std::uint32_t i = 0; i < length_symbols; ++i) writer.write({4, 3});
    for (const BitCode code : codes) writer.write(huffman_code(code.length, 4));
    for (std::uint32_t i = 0; i < distances; ++i) writer.write(huffman_code(1, 4));
}

/// Takes the writer by value so that it lives in registers: bytes written through a pointer could alias it.
BitWriter write_symbols(BitWriter writer, std::span<const std::uint8_t> bytes, const HuffmanTable& codes) {
    constexpr BitCode distance_one = {0, 1};
    const BitCode* const code = codes.data();
    tokenize(
        bytes, [&](std::uint8_t byte) { writer.write(code[byte]); },
        [&](const std::uint8_t* word) {
            TAFONI_UNROLL(8)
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

/// Writes an empty stored block, which brings the stream to a byte boundary.
void write_alignment(BitWriter& writer) {
    writer.write({0, 3});
    writer.pad_to_byte();
    writer.write({0xFFFF0000, 32});  // LEN = 0 and its complement, NLEN.
}

}  // namespace

std::string fast_deflate(std::span<const std::uint8_t> bytes) {
    assert(!bytes.empty());
    // Upper bounds for sizing the output: the header and ending, and a run's extra bits and distance.
    constexpr std::size_t framing_bytes = 256;
    constexpr std::size_t max_bits_after_run = 6;
    const SymbolCounts counts = count_symbols(bytes);
    const HuffmanTable codes = canonical_codes(limited_lengths(counts));
    std::size_t bits = 0;
    for (int symbol = 0; symbol < symbol_count; ++symbol) {
        bits += std::size_t{counts[symbol]} *
                (codes[symbol].length + (symbol > end_of_block ? max_bits_after_run : 0));
    }

    std::string deflated(bits / 8 + framing_bytes, '\0');
    BitWriter writer(deflated.data());
    write_block_header(writer, codes);
    writer = write_symbols(writer, bytes, codes);
    write_alignment(writer);
    assert(writer.end() + word_bytes <= deflated.data() + deflated.size());
    deflated.resize(writer.end() - deflated.data());
    return deflated;
}

}  // namespace tafoni::io
