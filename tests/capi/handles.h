// RAII wrappers and helpers for testing the C API.
#pragma once

#include <tafoni.h>

#include <gmock/gmock.h>

#include <cstring>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>

namespace tafoni::test {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;
using TextSettings = std::map<std::string, std::string>;

inline void require(tafoni_status status) {
    if (status != TAFONI_OK) throw std::runtime_error(tafoni_last_error());
}

/// Calls `make(arguments..., &handle)`, and owns the handle.
template <class T, class Make, class... Arguments>
Owned<T> owned(void (*free)(T*), Make make, Arguments... arguments) {
    T* handle = nullptr;
    require(make(arguments..., &handle));
    return {handle, free};
}

template <class Make, class... Arguments>
Owned<tafoni_data> data_from(Make make, Arguments... arguments) {
    return owned(tafoni_data_free, make, arguments...);
}

inline Owned<tafoni_recipe> recipe_of(const std::string& generator, const TextSettings& words = {}) {
    auto recipe = owned(tafoni_recipe_free, tafoni_recipe_new, generator.c_str(), nullptr);
    for (const auto& [name, text] : words)
        require(tafoni_recipe_set(recipe.get(), name.c_str(), text.c_str()));
    return recipe;
}

inline Owned<tafoni_result> result_of(const std::string& generator, const TextSettings& words = {}) {
    return owned(tafoni_result_free, tafoni_make, recipe_of(generator, words).get(), nullptr);
}

/// Whether `values` is not empty, and `view` starts with the same bytes.
template <class Values>
bool has_bytes_of(const void* view, const Values& values) {
    const auto bytes = std::as_bytes(std::span(values.data(), values.size()));
    return view && !bytes.empty() && std::memcmp(view, bytes.data(), bytes.size()) == 0;
}

inline void expect_refusal(tafoni_status got, const std::string& words,
                           tafoni_status wanted = TAFONI_BAD_VALUE) {
    EXPECT_EQ(got, wanted) << words;
    EXPECT_THAT(tafoni_last_error(), testing::HasSubstr(words));
}

}  // namespace tafoni::test
