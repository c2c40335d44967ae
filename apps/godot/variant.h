// Godot's values, as far as the add-on needs them. Arrays of numbers pass as bytes, which GDScript converts.
#pragma once

#include <gdextension_interface.h>

#include <array>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni::godot {

/// Call it before all else.
void connect_engine(GDExtensionInterfaceGetProcAddress get_address);
GDExtensionInterfaceFunctionPtr engine_function(const char* name);

/// Calls the function of Godot's interface that has this name and type.
#define TAFONI_GODOT(name, Type, ...)                                                                      \
    [] {                                                                                                   \
        static const auto function = reinterpret_cast<GDExtensionInterface##Type>(engine_function(#name)); \
        return function;                                                                                   \
    }()(__VA_ARGS__)

/// A StringName that is never freed.
struct Name {
    explicit Name(const char* literal);

    std::uintptr_t opaque = 0;
};

class Variant {
public:
    using Entries = std::initializer_list<std::pair<std::string_view, Variant>>;

    Variant() = default;
    Variant(bool value);
    template <std::integral Integer>
    Variant(Integer value) {
        auto wide = static_cast<std::int64_t>(value);
        construct(GDEXTENSION_VARIANT_TYPE_INT, &wide);
    }
    Variant(double value);
    Variant(std::string_view text);
    Variant(const char* text) : Variant(std::string_view(text)) {}
    Variant(const std::string& text) : Variant(std::string_view(text)) {}
    Variant(const Variant& other);
    Variant& operator=(Variant other);
    ~Variant();

    static Variant array();
    static Variant dictionary(Entries entries = {});
    /// A PackedByteArray, which is empty for a null `first`.
    template <class T>
    static Variant bytes(const T* first, std::size_t count) {
        return bytes_of(std::as_bytes(std::span(first, first ? count : 0)));
    }
    template <class T>
    static Variant bytes(const std::vector<T>& values) {
        return bytes(values.data(), values.size());
    }
    template <class T>
    static Variant array(const T* first, std::size_t count) {
        Variant made = array();
        for (const T& value : std::span(first, count)) made.append(value);
        return made;
    }

    void append(const Variant& value);
    void set(const Variant& key, const Variant& value);

    /// These throw if it holds another type.
    [[nodiscard]] double number() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::vector<Variant> items() const;
    template <class T>
    [[nodiscard]] std::vector<T> values() const {
        const std::span<const std::byte> held = byte_view();
        std::vector<T> copy(held.size() / sizeof(T));
        if (!copy.empty()) std::memcpy(copy.data(), held.data(), copy.size() * sizeof(T));
        return copy;
    }

private:
    static Variant empty(GDExtensionVariantType type);
    static Variant bytes_of(std::span<const std::byte> bytes);

    void construct(GDExtensionVariantType type, void* value);
    /// The value inside.
    [[nodiscard]] void* inside(GDExtensionVariantType type) const;
    Variant call(const Name& method, const Variant* argument = nullptr) const;
    [[nodiscard]] std::span<const std::byte> byte_view() const;

    /// All zeros are nil. There is room for a build of Godot with doubles.
    mutable std::array<std::uint64_t, 5> opaque_ = {};
};

}  // namespace tafoni::godot
