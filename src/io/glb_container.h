// Writes the JSON and binary chunks of a GLB (binary glTF) file. tinygltf's own writer would copy all the
// geometry twice.
#pragma once

#include <tafoni/asset/image.h>
#include <tafoni/core/context.h>

#include "io/output_file.h"

#include <deque>
#include <string>
#include <vector>

namespace tafoni::io {

/// The binary chunk, as a list of byte ranges. Most of them point into the caller's memory.
class GlbBuffer {
public:
    /// Appends values without copying them. They must outlive the buffer.
    template <class T>
    void borrow(std::span<T> values) {
        add(bytes_of(values));
    }

    /// Appends a copy of the values.
    template <class T>
    void copy(std::span<T> values) {
        add(copies_.emplace_back(bytes_of(values)));
    }

    /// Appends the image as a PNG file.
    void add_png(const Image& image, const Context& context);

    /// Pads the buffer to a multiple of four bytes.
    void align();

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<const std::string_view> segments() const { return segments_; }

private:
    template <class T>
    static std::string_view bytes_of(std::span<T> values) {
        return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
    }

    void add(std::string_view bytes);

    std::deque<std::string> copies_;  ///< Owns the copied ranges. A deque never moves its elements.
    std::vector<std::string_view> segments_;
    std::size_t size_ = 0;  ///< In bytes.
};

/// Throws an Error of kind `bad_value` if `bytes` exceeds the 4 GB limit of GLB.
void require_glb_fit(std::size_t bytes);

/// `json` is a glTF document whose first buffer is `buffer`, which must be aligned, and may be empty.
void write_glb_container(OutputFile& file, std::string json, const GlbBuffer& buffer, const Context& context);

}  // namespace tafoni::io
