// Reflection for parameter structs: reads and writes their members by a dotted name, the "path", such as
// "sea-level" or "landmarks.0.height". Recipe files, the command line and the viewer use it to edit any
// generator's parameters without knowing their C++ type.
#pragma once

#include <tafoni/core/schema.h>

#include <any>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni {

/// An assignment of a value to the parameter at `path`.
struct Setting {
    std::string path;
    /// A string is parsed according to the parameter's type: "4km" for a length, "0..1" for a range, or
    /// "auto" to unset an optional value.
    Value value;
};

/// A parameter's path, description and current value.
struct Entry {
    std::string path;
    const Parameter* parameter = nullptr;
    Value value;
};

/// Receives a parameter's path, its description, and the address of its value.
using MemberVisitor = std::function<void(const std::string& path, const Parameter& parameter, void* member)>;

/// Holds a copy of any struct that has a `schema()`, a table of its members' names, types and limits, and
/// looks paths up in that table. In paths, '_' may stand for '-'. A wrong path or value throws an Error of
/// kind `bad_value` and changes nothing.
class Parameters {
public:
    template <Described T>
    explicit Parameters(T params = {})
        : schema_(&T::schema()),
          params_(std::move(params)),
          address_([](std::any& held) -> void* { return std::any_cast<T>(&held); }) {}

    [[nodiscard]] const Schema& schema() const { return *schema_; }

    /// The struct that is held. `T` must be its exact type.
    template <Described T>
    [[nodiscard]] const T& as() const {
        return std::any_cast<const T&>(params_);
    }

    [[nodiscard]] Entry get(std::string_view path) const;

    /// All parameters, depth first: a nested struct, list or input file comes before its own members.
    [[nodiscard]] std::vector<Entry> entries() const;

    /// Visits the same without copying them. Only a caller that may change this object may write to them.
    void visit(const MemberVisitor& visitor) const;

    void set(std::string path, Value value);

    /// Applies the settings from one source (a preset, a recipe or the command line), in order.
    ///
    /// Some parameters are alternative ways to give one quantity, such as `tightness` and `exponent`. If too
    /// many of them end up set, those that this call did not set are reset to "auto", starting with the last
    /// in the schema.
    void apply(std::span<const Setting> layer);

    /// The file name and hash held by the parameter at `path`, which must be an `Input` (a file parameter).
    [[nodiscard]] InputFile& input_file(std::string_view path);
    [[nodiscard]] const InputFile& input_file(std::string_view path) const;

    /// A pointer to the member at `path`, or null if its type is not `T`. File loaders use it to store
    /// decoded data in an `Input`.
    template <class T>
    [[nodiscard]] T* find(std::string_view path) {
        return static_cast<T*>(find(path, typeid(T)));
    }

private:
    [[nodiscard]] void* find(std::string_view path, const std::type_info& id);
    [[nodiscard]] void* object() const;

    const Schema* schema_;
    std::any params_;
    void* (*address_)(std::any&);  ///< Returns the address of the struct in `params_`.
};

/// The value as a person would type it. Reading it back gives the same bits.
std::string to_text(const Parameter& parameter, const Value& value);

}  // namespace tafoni
