#pragma once

#include <tafoni/core/schema.h>

#include <any>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni {

/// A value for the parameter at a path such as "sea-level" or "landmarks.0.height".
struct Setting {
    std::string path;
    /// A string is read as a person would type it, so "4km", "0..1" and "auto" suit any kind they fit.
    Value value;
};

/// A parameter as it stands.
struct Entry {
    std::string path;
    const Parameter* parameter = nullptr;
    Value value;
};

/// Any described struct, addressed by path. In paths, '_' may stand for '-'. A wrong path or value throws an
/// Error of kind `bad_value` and changes nothing.
class Parameters {
public:
    template <Described T>
    explicit Parameters(T params = {})
        : schema_(&T::schema()),
          params_(std::move(params)),
          address_([](std::any& held) -> void* { return std::any_cast<T>(&held); }) {}

    [[nodiscard]] const Schema& schema() const { return *schema_; }

    template <Described T>
    [[nodiscard]] const T& as() const {
        return std::any_cast<const T&>(params_);
    }

    [[nodiscard]] Entry get(std::string_view path) const;

    /// Every parameter, each group, list or input followed by what it holds.
    [[nodiscard]] std::vector<Entry> entries() const;

    void set(std::string path, Value value);

    /// Applies one layer of precedence (a preset, a recipe, the flags) in order. Where that leaves too many
    /// alternatives with a value, those from earlier layers become `Auto`, the last declared first.
    void apply(std::span<const Setting> layer);

    /// The path and hash of the input at `path`.
    [[nodiscard]] InputFile& input_file(std::string_view path);
    [[nodiscard]] const InputFile& input_file(std::string_view path) const;

    /// The member at `path` if it is a `T`, or null. This is how a loader reaches an `Input`.
    template <class T>
    [[nodiscard]] T* find(std::string_view path) {
        return static_cast<T*>(find(path, typeid(T)));
    }

private:
    [[nodiscard]] void* find(std::string_view path, const std::type_info& id);
    [[nodiscard]] void* object() const;

    const Schema* schema_;
    std::any params_;
    void* (*address_)(std::any&);
};

/// The value as a person would type it. Reading it back gives the same bits.
std::string to_text(const Parameter& parameter, const Value& value);

}  // namespace tafoni
