#include <tafoni/core/parameters.h>

#include "core/fail.h"
#include "core/parameter_tools.h"
#include "core/text.h"
#include "core/values.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

namespace tafoni {
namespace {

/// A parameter of one particular object.
struct Field {
    std::string path;
    const Parameter* parameter = nullptr;
    void* member = nullptr;

    [[nodiscard]] const ValueType& type() const { return *parameter->type; }
    [[nodiscard]] Value value() const { return read_member(*parameter, member); }
    [[nodiscard]] std::size_t list_size() const { return std::get<std::int64_t>(value()); }
};

void collect_fields(const Schema& schema, void* object, const std::string& prefix,
                    std::vector<Field>& fields) {
    for (const Parameter& parameter : schema.parameters) {
        const Field field = {prefix + std::string(parameter.name), &parameter, parameter.member(object)};
        fields.push_back(field);
        const ValueType& type = field.type();
        if (type.kind == Kind::list) {
            for (std::size_t i = 0; i < field.list_size(); ++i) {
                collect_fields(type.children(), type.child(field.member, i),
                               fmt::format("{}.{}.", field.path, i), fields);
            }
        } else if (type.children) {
            collect_fields(type.children(), type.child(field.member, 0), field.path + ".", fields);
        }
    }
}

std::vector<Field> fields_of(const Schema& schema, void* object) {
    std::vector<Field> fields;
    collect_fields(schema, object, "", fields);
    return fields;
}

Field field_named(const Schema& schema, void* object, std::string_view name, const std::string& parent) {
    std::vector<std::string_view> names;
    names.reserve(schema.parameters.size());
    for (const Parameter& parameter : schema.parameters) names.push_back(parameter.name);
    const std::string what = parent.empty() ? "parameter" : parent + " parameter";
    const Parameter& parameter = schema.parameters[choose(name, names, what)];
    const std::string prefix = parent.empty() ? "" : parent + ".";
    return {prefix + std::string(parameter.name), &parameter, parameter.member(object)};
}

enum class Lists { fixed, may_grow };

std::size_t element_index(const Field& list, std::string_view text, Lists lists) {
    std::size_t index = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), index);
    const std::size_t size = list.list_size();
    const bool exists = index < size || (index == size && lists == Lists::may_grow);
    if (error != std::errc{} || stop != text.data() + text.size() || !exists) {
        fail(ErrorKind::bad_value,
             "{0} has no element '{1}'. It holds {2}, numbered from 0; set {0}.{2} to add one.", list.path,
             text, size);
    }
    return index;
}

Field field_at(const Schema& schema, void* object, std::string_view path, Lists lists = Lists::fixed) {
    const std::vector<std::string_view> steps = split(path, ".");
    Field field = field_named(schema, object, steps[0], "");
    for (std::size_t step = 1; step < steps.size(); ++step) {
        const ValueType& type = field.type();
        if (!type.children)
            fail(ErrorKind::bad_value, "{0}: {1} has no parts. Set {1} itself.", path, field.path);
        std::size_t index = 0;
        if (type.kind == Kind::list) {
            index = element_index(field, steps[step++], lists);
            field.path += fmt::format(".{}", index);
        }
        const std::string_view name = step < steps.size() ? steps[step] : "";
        field = field_named(type.children(), type.child(field.member, index), name, field.path);
    }
    return field;
}

/// The fields that have a value, by the set of alternatives they belong to.
std::map<std::string, std::vector<Field>> rivals_among(const std::vector<Field>& fields) {
    std::map<std::string, std::vector<Field>> rivals;
    for (const Field& field : fields) {
        const Parameter& parameter = *field.parameter;
        if (parameter.alternatives.name.empty() || std::holds_alternative<Auto>(field.value())) continue;
        std::string key = field.path.substr(0, field.path.size() - parameter.name.size());
        rivals[key.append(parameter.alternatives.name)].push_back(field);
    }
    return rivals;
}

/// Clears the surplus among `rivals`, sparing those whose paths are in `kept`.
void settle_rivals(const std::vector<Field>& rivals, const std::set<std::string>& kept) {
    const int most = rivals.front().parameter->alternatives.most;
    auto count = std::ssize(rivals);
    for (auto field = rivals.rbegin(); field != rivals.rend() && count > most; ++field) {
        if (kept.contains(field->path)) continue;
        write_member(*field->parameter, field->member, Auto{});
        --count;
    }
    if (count <= most) return;
    std::vector<std::string_view> names(rivals.size());
    std::transform(rivals.begin(), rivals.end(), names.begin(),
                   [](const Field& field) -> std::string_view { return field.path; });
    fail(ErrorKind::bad_value, "Give at most {} of {}: the rest follows.", most, list_text(names));
}

}  // namespace

Schema join(std::initializer_list<Schema> sections) {
    Schema joined;
    for (const Schema& part : sections) {
        joined.parameters.insert(joined.parameters.end(), part.parameters.begin(), part.parameters.end());
    }
    return joined;
}

void validate(const Schema& schema, const void* object) {
    // Fields are only read here: every one is kept, so none is cleared.
    const std::vector<Field> fields = fields_of(schema, const_cast<void*>(object));
    std::set<std::string> kept;
    for (const Field& field : fields) {
        if (field.type().kind != Kind::group) checked_value(*field.parameter, field.value(), field.path);
        kept.insert(field.path);
    }
    for (const auto& [name, rivals] : rivals_among(fields)) settle_rivals(rivals, kept);
}

Entry Parameters::get(std::string_view path) const {
    const Field field = field_at(*schema_, object(), path);
    return {field.path, field.parameter, field.value()};
}

std::vector<Entry> Parameters::entries() const {
    std::vector<Entry> entries;
    for (const Field& field : fields_of(*schema_, object())) {
        entries.push_back({field.path, field.parameter, field.value()});
    }
    return entries;
}

void Parameters::set(std::string path, Value value) {
    const Setting setting = {std::move(path), std::move(value)};
    apply({&setting, 1});
}

void Parameters::apply(std::span<const Setting> layer) {
    Parameters next = *this;
    std::set<std::string> given;
    for (const auto& [path, value] : layer) {
        const Field field = field_at(*schema_, next.object(), path, Lists::may_grow);
        const auto* word = std::get_if<std::string>(&value);
        if (word && field.parameter->shorthand.expand) {
            const bool list = field.type().kind == Kind::list;
            write_member(*field.parameter, field.member, std::int64_t{0});
            next.apply(spelled_out(*field.parameter, list ? field.path + ".0" : field.path, *word));
            continue;
        }
        write_member(*field.parameter, field.member, checked_value(*field.parameter, value, field.path));
        given.insert(field.path);
    }
    for (const auto& [name, rivals] : rivals_among(fields_of(*schema_, next.object()))) {
        settle_rivals(rivals, given);
    }
    *this = std::move(next);
}

const InputFile& Parameters::input_file(std::string_view path) const {
    const Field field = field_at(*schema_, object(), path);
    if (!field.type().file) fail(ErrorKind::bad_value, "{} is not an input file.", field.path);
    return *field.type().file(field.member);
}

InputFile& Parameters::input_file(std::string_view path) {
    return const_cast<InputFile&>(std::as_const(*this).input_file(path));
}

void* Parameters::find(std::string_view path, const std::type_info& id) {
    const Field field = field_at(*schema_, object(), path);
    return *field.type().id == id ? field.member : nullptr;
}

void* Parameters::object() const {
    // Descriptors reach members through one untyped pointer, for reading and for writing alike.
    return address_(const_cast<std::any&>(params_));
}

}  // namespace tafoni
