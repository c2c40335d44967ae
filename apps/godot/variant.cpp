#include "godot/variant.h"

#include <stdexcept>

namespace tafoni::godot {
namespace {

GDExtensionInterfaceGetProcAddress& address_getter() {
    static GDExtensionInterfaceGetProcAddress getter = nullptr;
    return getter;
}

}  // namespace

void connect_engine(GDExtensionInterfaceGetProcAddress get_address) {
    address_getter() = get_address;
}

GDExtensionInterfaceFunctionPtr engine_function(const char* name) {
    return address_getter()(name);
}

Name::Name(const char* literal) {
    TAFONI_GODOT(string_name_new_with_latin1_chars, StringNameNewWithLatin1Chars, &opaque, literal, true);
}

void Variant::construct(GDExtensionVariantType type, void* value) {
    TAFONI_GODOT(get_variant_from_type_constructor, GetVariantFromTypeConstructor, type)(this, value);
}

Variant::Variant(bool value) {
    construct(GDEXTENSION_VARIANT_TYPE_BOOL, &value);
}

Variant::Variant(double value) {
    construct(GDEXTENSION_VARIANT_TYPE_FLOAT, &value);
}

Variant::Variant(std::string_view text) : Variant(empty(GDEXTENSION_VARIANT_TYPE_STRING)) {
    // An empty string holds nothing that would leak.
    TAFONI_GODOT(string_new_with_utf8_chars_and_len2, StringNewWithUtf8CharsAndLen2,
                 inside(GDEXTENSION_VARIANT_TYPE_STRING), text.data(), std::ssize(text));
}

Variant::Variant(const Variant& other) {
    TAFONI_GODOT(variant_new_copy, VariantNewCopy, this, &other);
}

Variant& Variant::operator=(Variant other) {
    std::swap(opaque_, other.opaque_);
    return *this;
}

Variant::~Variant() {
    TAFONI_GODOT(variant_destroy, VariantDestroy, this);
}

Variant Variant::empty(GDExtensionVariantType type) {
    Variant made;
    GDExtensionCallError error;
    TAFONI_GODOT(variant_construct, VariantConstruct, type, &made, nullptr, 0, &error);
    return made;
}

Variant Variant::array() {
    return empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
}

Variant Variant::dictionary(Entries entries) {
    Variant made = empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    for (const auto& [key, value] : entries) made.set(key, value);
    return made;
}

Variant Variant::bytes_of(std::span<const std::byte> bytes) {
    static const Name resize("resize");
    Variant made = empty(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    if (bytes.empty()) return made;
    const Variant size = bytes.size();
    if (made.call(resize, &size).number() != 0) throw std::bad_alloc();
    std::memcpy(TAFONI_GODOT(packed_byte_array_operator_index, PackedByteArrayOperatorIndex,
                             made.inside(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY), 0),
                bytes.data(), bytes.size());
    return made;
}

void* Variant::inside(GDExtensionVariantType type) const {
    if (TAFONI_GODOT(variant_get_type, VariantGetType, this) != type)
        throw std::invalid_argument("An argument is of the wrong type.");
    return TAFONI_GODOT(variant_get_ptr_internal_getter, GetVariantGetInternalPtrFunc, type)(opaque_.data());
}

Variant Variant::call(const Name& method, const Variant* argument) const {
    Variant result;
    GDExtensionCallError error;
    const GDExtensionConstVariantPtr arguments = argument;
    TAFONI_GODOT(variant_call, VariantCall, opaque_.data(), &method, &arguments, argument ? 1 : 0, &result,
                 &error);
    if (error.error != GDEXTENSION_CALL_OK) throw std::invalid_argument("An argument is no array.");
    return result;
}

void Variant::append(const Variant& value) {
    static const Name method("append");
    call(method, &value);
}

void Variant::set(const Variant& key, const Variant& value) {
    GDExtensionBool is_valid = 0;
    TAFONI_GODOT(variant_set_keyed, VariantSetKeyed, this, &key, &value, &is_valid);
}

double Variant::number() const {
    if (TAFONI_GODOT(variant_get_type, VariantGetType, this) == GDEXTENSION_VARIANT_TYPE_INT)
        return static_cast<double>(*static_cast<const std::int64_t*>(inside(GDEXTENSION_VARIANT_TYPE_INT)));
    return *static_cast<const double*>(inside(GDEXTENSION_VARIANT_TYPE_FLOAT));
}

std::string Variant::text() const {
    const auto write = [this](char* to, GDExtensionInt most) {
        return TAFONI_GODOT(string_to_utf8_chars, StringToUtf8Chars, inside(GDEXTENSION_VARIANT_TYPE_STRING),
                            to, most);
    };
    std::string text(write(nullptr, 0), 0);
    write(text.data(), std::ssize(text));
    return text;
}

std::vector<Variant> Variant::items() const {
    static const Name size("size");
    std::vector<Variant> items(static_cast<std::size_t>(call(size).number()));
    for (GDExtensionInt i = 0; i < std::ssize(items); ++i) {
        std::array<GDExtensionBool, 2> outcome = {};
        TAFONI_GODOT(variant_get_indexed, VariantGetIndexed, this, i, &items[i], &outcome[0], &outcome[1]);
    }
    return items;
}

std::span<const std::byte> Variant::byte_view() const {
    static const Name size("size");
    const void* array = inside(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    const auto count = static_cast<std::size_t>(call(size).number());
    if (count == 0) return {};
    return std::as_bytes(std::span(
        TAFONI_GODOT(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst, array, 0),
        count));
}

}  // namespace tafoni::godot
