#include "core/scratch.h"

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <utility>

namespace tafoni {
namespace {

constexpr std::align_val_t cache_line{64};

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

}  // namespace

Scratch::Scratch(std::size_t bytes)
    : size_class_(static_cast<int>(std::bit_width(std::max<std::size_t>(bytes, 1024) - 1))) {
    data_ = pool.take(size_class_);
}

Scratch::~Scratch() {
    if (data_) pool.give_back(data_, size_class_);
}

Scratch::Scratch(Scratch&& other) noexcept
    : data_(std::exchange(other.data_, nullptr)), size_class_(other.size_class_) {}

Scratch& Scratch::operator=(Scratch&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_class_, other.size_class_);
    return *this;
}

}  // namespace tafoni
