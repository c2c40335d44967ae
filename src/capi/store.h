#pragma once

#include <memory>
#include <string>
#include <vector>

namespace tafoni::capi {

/// Owns what views point to. Nothing in it moves, even when the store does.
class Store {
public:
    template <class T>
    const T& keep(T value) {
        auto owned = std::make_shared<const T>(std::move(value));
        kept_.push_back(owned);
        return *owned;
    }

    const char* text(std::string_view letters) { return keep(std::string(letters)).c_str(); }

    template <class Texts>
    const char* const* texts(const Texts& given) {
        std::vector<const char*> pointers;
        pointers.reserve(given.size());
        for (const auto& letters : given) pointers.push_back(text(letters));
        return keep(std::move(pointers)).data();
    }

private:
    std::vector<std::shared_ptr<const void>> kept_;
};

/// Null past the last.
template <class T>
const T* element(const std::vector<T>& elements, std::size_t index) {
    return index < elements.size() ? &elements[index] : nullptr;
}

}  // namespace tafoni::capi
