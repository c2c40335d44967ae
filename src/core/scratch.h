// Pooled scratch memory for kernels.
#pragma once

#include <cstddef>

namespace tafoni {

/// An uninitialised, cache-line-aligned buffer from a per-thread pool. Without the pool, malloc returns
/// blocks of this size to the system, and the page faults on reuse take a third of a terrain tile's
/// generation time.
class Scratch {
public:
    explicit Scratch(std::size_t bytes);
    ~Scratch();
    Scratch(Scratch&& other) noexcept;
    Scratch& operator=(Scratch&& other) noexcept;

    [[nodiscard]] void* data() const { return block_ + offset_; }

private:
    std::byte* block_ = nullptr;
    int offset_ = 0;      ///< Bytes from the block's start to the buffer's.
    int size_class_ = 0;  ///< The block holds 2^size_class_ bytes.
};

/// The most bytes of unused blocks that one thread's pool keeps.
inline constexpr std::size_t max_idle_scratch = std::size_t{64} << 20;

}  // namespace tafoni
