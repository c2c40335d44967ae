#include "core/scratch.h"

#include "platform/per_thread.h"

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <utility>

namespace tafoni {
namespace {

constexpr std::align_val_t cache_line{64};
constexpr int page_bytes = 4096;

/// One thread's free lists of memory blocks, by size class. A block of class n holds 2^n bytes.
class ScratchPool {
public:
    ScratchPool() = default;
    ScratchPool(const ScratchPool&) = delete;
    ScratchPool& operator=(const ScratchPool&) = delete;
    ~ScratchPool() {
        for (int size_class = 0; size_class < std::ssize(free_lists_); ++size_class) {
            while (free_lists_[size_class]) ::operator delete(take(size_class), cache_line);
        }
    }

    void* take(int size_class) {
        IdleBlock* block = free_lists_[size_class];
        if (!block) return ::operator new(bytes_of(size_class), cache_line);
        free_lists_[size_class] = block->next;
        idle_bytes_ -= bytes_of(size_class);
        return block;
    }

    void give_back(void* block, int size_class) noexcept {
        if (idle_bytes_ + bytes_of(size_class) > max_idle_scratch)
            return ::operator delete(block, cache_line);
        free_lists_[size_class] = new (block) IdleBlock{free_lists_[size_class]};
        idle_bytes_ += bytes_of(size_class);
    }

private:
    struct IdleBlock {
        IdleBlock* next;
    };

    static std::size_t bytes_of(int size_class) { return std::size_t{1} << size_class; }

    std::array<IdleBlock*, 64> free_lists_{};  ///< The head of each class's free list.
    std::size_t idle_bytes_ = 0;
};

int size_class_for(std::size_t bytes) {
    return static_cast<int>(std::bit_width(bytes - 1));
}

/// Staggers buffers within a page to avoid 4K aliasing: a processor takes a load to depend on an earlier
/// store at the same offset in any page, which stalls a stencil that reads one array and writes another.
int next_offset() {
    // An odd number of cache lines, so that the offsets visit all 64 lines of a page before repeating.
    constexpr int step = 9 * static_cast<int>(cache_line);
    thread_local int offset = 0;
    return offset = (offset + step) % page_bytes;
}

}  // namespace

// The extra page leaves room for the offset.
Scratch::Scratch(std::size_t bytes)
    : offset_(next_offset()), size_class_(size_class_for(bytes + page_bytes)) {
    block_ = static_cast<std::byte*>(per_thread<ScratchPool>().take(size_class_));
}

Scratch::~Scratch() {
    if (block_) per_thread<ScratchPool>().give_back(block_, size_class_);
}

Scratch::Scratch(Scratch&& other) noexcept
    : block_(std::exchange(other.block_, nullptr)), offset_(other.offset_), size_class_(other.size_class_) {}

Scratch& Scratch::operator=(Scratch&& other) noexcept {
    std::swap(block_, other.block_);
    std::swap(offset_, other.offset_);
    std::swap(size_class_, other.size_class_);
    return *this;
}

}  // namespace tafoni
