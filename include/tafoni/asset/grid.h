// Two-dimensional arrays, and views of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace tafoni {

/// A non-owning view of a row-major array of samples.
template <class T>
struct GridView {
    T* data = nullptr;
    int width = 0;
    int height = 0;
    std::ptrdiff_t stride = width;  ///< Samples from one row to the next.

    [[nodiscard]] T& operator()(int column, int row) const { return data[row * stride + column]; }
    [[nodiscard]] std::span<T> row(int index) const {
        return {data + index * stride, static_cast<std::size_t>(width)};
    }
    /// The sub-rectangle of `columns` x `rows` samples that starts at (column, row).
    [[nodiscard]] GridView part(int column, int row, int columns, int rows) const {
        return {data + row * stride + column, columns, rows, stride};
    }
    operator GridView<const T>() const { return {data, width, height, stride}; }
};

/// Copies between views of the same size.
template <class T>
void copy(std::type_identity_t<GridView<const T>> from, GridView<T> to) {
    for (int row = 0; row < to.height; ++row) std::copy_n(from.row(row).data(), to.width, to.row(row).data());
}

/// Samples row by row, north first: columns run along X and rows along Z.
template <class T>
class Grid {
public:
    Grid() = default;
    /// Leaves the samples unset, since most grids are overwritten at once.
    Grid(int width, int height)
        : width_(width), height_(height), samples_(std::make_unique_for_overwrite<T[]>(size())) {}
    Grid(int width, int height, const T& value) : Grid(width, height) { std::fill(begin(), end(), value); }
    explicit Grid(GridView<const T> samples) : Grid(samples.width, samples.height) { copy(samples, view()); }

    Grid(const Grid& other) : Grid(other.view()) {}
    Grid(Grid&& other) noexcept { swap(other); }
    Grid& operator=(Grid other) noexcept {
        swap(other);
        return *this;
    }
    ~Grid() = default;

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(width_) * height_; }

    [[nodiscard]] T* data() { return samples_.get(); }
    [[nodiscard]] const T* data() const { return samples_.get(); }
    [[nodiscard]] T* begin() { return data(); }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] T* end() { return data() + size(); }
    [[nodiscard]] const T* end() const { return data() + size(); }

    [[nodiscard]] GridView<T> view() { return {data(), width_, height_}; }
    [[nodiscard]] GridView<const T> view() const { return {data(), width_, height_}; }
    [[nodiscard]] std::span<T> row(int index) { return view().row(index); }
    [[nodiscard]] std::span<const T> row(int index) const { return view().row(index); }
    [[nodiscard]] T& operator()(int column, int row) { return view()(column, row); }
    [[nodiscard]] const T& operator()(int column, int row) const { return view()(column, row); }

    friend bool operator==(const Grid& a, const Grid& b) {
        return a.width_ == b.width_ && std::equal(a.begin(), a.end(), b.begin(), b.end());
    }

private:
    void swap(Grid& other) noexcept {
        std::swap(width_, other.width_);
        std::swap(height_, other.height_);
        std::swap(samples_, other.samples_);
    }

    int width_ = 0;
    int height_ = 0;
    std::unique_ptr<T[]> samples_;
};

}  // namespace tafoni
