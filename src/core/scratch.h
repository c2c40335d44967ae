#pragma once

#include <cstddef>

namespace tafoni {

/// Working memory on loan from a pool that each thread keeps, aligned to a cache line and left as its last
/// user had it. The allocator would give blocks of this size back to the system and fault them in again,
/// which costs a third of a tile's time.
class Scratch {
public:
    explicit Scratch(std::size_t bytes);
    ~Scratch();
    Scratch(Scratch&& other) noexcept;
    Scratch& operator=(Scratch&& other) noexcept;

    [[nodiscard]] void* data() const { return block_ + offset_; }

private:
    std::byte* block_ = nullptr;
    int offset_ = 0;
    int size_class_ = 0;
};

/// The most that one thread's pool keeps between loans.
inline constexpr std::size_t most_idle_scratch = std::size_t{64} << 20;

}  // namespace tafoni
