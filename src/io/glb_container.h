// The two chunks of a GLB file. tinygltf would copy all of the geometry twice to write them.
#pragma once

#include <tafoni/core/context.h>

#include "io/output_file.h"

#include <deque>
#include <string>
#include <vector>

namespace tafoni::io {

/// The binary chunk, as pieces that mostly stay where they are until they are written.
class GlbBuffer {
public:
    /// The values must outlive the buffer.
    template <class T>
    void borrow(std::span<T> values) {
        add(bytes_of(values));
    }

    template <class T>
    void copy(std::span<T> values) {
        add(copies_.emplace_back(bytes_of(values)));
    }

    /// Pads it to a multiple of four bytes.
    void align();

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<const std::string_view> pieces() const { return pieces_; }

private:
    template <class T>
    static std::string_view bytes_of(std::span<T> values) {
        return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
    }

    void add(std::string_view bytes);

    std::deque<std::string> copies_;
    std::vector<std::string_view> pieces_;
    std::size_t size_ = 0;
};

/// Throws an Error of kind `bad_value` if no GLB file can hold so many.
void require_glb_fit(std::size_t bytes);

/// `json` is a glTF document that lacks its list of buffers. `buffer` is aligned, and may be empty.
void write_glb_container(OutputFile& file, std::string json, const GlbBuffer& buffer, const Context& context);

}  // namespace tafoni::io
