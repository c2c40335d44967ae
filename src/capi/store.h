// Storage for the objects and strings that the C API hands out pointers to.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace tafoni::capi {

/// Keeps values alive at stable addresses, even if the store itself is moved, so that C structs ("views") can
/// point into them.
class ViewStore {
public:
    template <class T>
    const T& keep(T value) {
        auto owned = std::make_shared<const T>(std::move(value));
        owned_.push_back(owned);
        return *owned;
    }

    /// A stored, null-terminated copy.
    const char* text(std::string_view string) { return keep(std::string(string)).c_str(); }

    /// A stored array of stored strings.
    template <class Texts>
    const char* const* texts(const Texts& strings) {
        std::vector<const char*> pointers;
        pointers.reserve(strings.size());
        for (const auto& string : strings) pointers.push_back(text(string));
        return keep(std::move(pointers)).data();
    }

private:
    std::vector<std::shared_ptr<const void>> owned_;
};

/// Null if `index` is out of range.
template <class T>
const T* element_or_null(const std::vector<T>& elements, std::size_t index) {
    return index < elements.size() ? &elements[index] : nullptr;
}

}  // namespace tafoni::capi
