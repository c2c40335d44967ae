#include "core/scratch.h"

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <utility>

namespace tafoni {
namespace {

constexpr std::align_val_t cache_line{64};
constexpr int page_bytes = 4096;

/// A block of class n holds 2^n bytes.
class Pool {
public:
    Pool() = default;
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool() {
        for (int size_class = 0; size_class < std::ssize(idle_); ++size_class) {
            while (idle_[size_class]) ::operator delete(take(size_class), cache_line);
        }
    }

    void* take(int size_class) {
        IdleBlock* block = idle_[size_class];
        if (!block) return ::operator new(bytes_of(size_class), cache_line);
        idle_[size_class] = block->next;
        idle_bytes_ -= bytes_of(size_class);
        return block;
    }

    void give_back(void* block, int size_class) noexcept {
        if (idle_bytes_ + bytes_of(size_class) > most_idle_scratch)
            return ::operator delete(block, cache_line);
        idle_[size_class] = new (block) IdleBlock{idle_[size_class]};
        idle_bytes_ += bytes_of(size_class);
    }

private:
    struct IdleBlock {
        IdleBlock* next;
    };

    static std::size_t bytes_of(int size_class) { return std::size_t{1} << size_class; }

    std::array<IdleBlock*, 64> idle_{};
    std::size_t idle_bytes_ = 0;
};

thread_local Pool pool;

int class_of(std::size_t bytes) {
    return static_cast<int>(std::bit_width(bytes - 1));
}

/// Loans start at different places in a page. A processor takes a load to depend on an earlier store at the
/// same place in any page, which stalls a stencil that reads one array and writes another.
int next_offset() {
    constexpr int step = 9 * static_cast<int>(cache_line);
    thread_local int offset = 0;
    return offset = (offset + step) % page_bytes;
}

}  // namespace

Scratch::Scratch(std::size_t bytes) : offset_(next_offset()), size_class_(class_of(bytes + page_bytes)) {
    block_ = static_cast<std::byte*>(pool.take(size_class_));
}

Scratch::~Scratch() {
    if (block_) pool.give_back(block_, size_class_);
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
