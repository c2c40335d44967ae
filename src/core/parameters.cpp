// Implements `Parameters`. A path such as "landmarks.0.height" is resolved one segment at a time, by looking
// each name up in the schema (the table of members) of the struct reached so far.
#include <tafoni/core/parameters.h>

#include "core/describe.h"
#include "core/fail.h"
#include "core/parameter_tools.h"
#include "core/text.h"
#include "core/values.h"
#include "platform/float_mode.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

namespace tafoni {
namespace {

/// A parameter's description, with the address of its value in one particular struct.
struct BoundMember {
    std::string path;
    const Parameter* parameter = nullptr;
    void* address = nullptr;

    [[nodiscard]] const ValueType& type() const { return *parameter->type; }
    [[nodiscard]] Value value() const { return read_member(*parameter, address); }
    [[nodiscard]] std::size_t list_size() const { return std::get<std::int64_t>(value()); }
};

/// Visits every parameter of `object`, depth first. `path` holds their prefix, and is put back as it was. It
/// allocates nothing for each, since a list may have hundreds of thousands of them.
void visit_members(const Schema& schema, void* object, std::string& path, const MemberVisitor& visit) {
    const std::size_t prefix = path.size();
    for (const Parameter& parameter : schema.parameters) {
        void* const address = parameter.member(object);
        const ValueType& type = *parameter.type;
        visit(path.append(parameter.name), parameter, address);
        if (type.kind == Kind::list) {
            const std::size_t list = path.size();
            for (std::int64_t i = 0; i < std::get<std::int64_t>(type.get(address)); ++i) {
                visit_members(type.children(), type.child(address, i), path.append(fmt::format(".{}.", i)),
                              visit);
                path.resize(list);
            }
        } else if (type.children) {
            visit_members(type.children(), type.child(address, 0), path.append("."), visit);
        }
        path.resize(prefix);
    }
}

void visit_members(const Schema& schema, void* object, const MemberVisitor& visit) {
    std::string path;
    visit_members(schema, object, path, visit);
}

BoundMember member_named(const Schema& schema, void* object, std::string_view name,
                         const std::string& parent) {
    std::vector<std::string_view> names;
    names.reserve(schema.parameters.size());
    for (const Parameter& parameter : schema.parameters) names.push_back(parameter.name);
    const std::string what = parent.empty() ? "parameter" : parent + " parameter";
    const Parameter& parameter = schema.parameters[choose(name, names, what)];
    const std::string prefix = parent.empty() ? "" : parent + ".";
    return {prefix + std::string(parameter.name), &parameter, parameter.member(object)};
}

/// Whether a path may name the element after a list's last, which appends one.
enum class Lists { fixed, may_grow };

std::size_t element_index(const BoundMember& list, std::string_view text, Lists lists) {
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

BoundMember member_at(const Schema& schema, void* object, std::string_view path, Lists lists = Lists::fixed) {
    const std::vector<std::string_view> segments = split(path, ".");
    BoundMember bound = member_named(schema, object, segments[0], "");
    for (std::size_t segment = 1; segment < segments.size(); ++segment) {
        const ValueType& type = bound.type();
        if (!type.children)
            fail(ErrorKind::bad_value, "{0}: {1} has no parts. Set {1} itself.", path, bound.path);
        std::size_t index = 0;
        if (type.kind == Kind::list) {
            index = element_index(bound, segments[segment++], lists);
            bound.path += fmt::format(".{}", index);
        }
        const std::string_view name = segment < segments.size() ? segments[segment] : "";
        bound = member_named(type.children(), type.child(bound.address, index), name, bound.path);
    }
    return bound;
}

/// Alternatives are parameters that give the same quantity in different ways, so only a limited number may be
/// set at once. Returns those that are set (not `Auto`), grouped by parent struct and by quantity.
std::map<std::string, std::vector<BoundMember>> group_alternatives(const Schema& schema, void* object) {
    std::map<std::string, std::vector<BoundMember>> alternatives;
    visit_members(schema, object, [&](const std::string& path, const Parameter& parameter, void* address) {
        if (parameter.alternatives.name.empty() ||
            std::holds_alternative<Auto>(read_member(parameter, address)))
            return;
        std::string key = path.substr(0, path.size() - parameter.name.size());
        alternatives[key.append(parameter.alternatives.name)].push_back({path, &parameter, address});
    });
    return alternatives;
}

/// Resets members of one set of alternatives to `Auto`, last first, until few enough have a value. Those
/// whose paths are in `kept` are spared. Throws if too many remain.
void reset_excess_alternatives(const std::vector<BoundMember>& alternatives,
                               const std::set<std::string>& kept) {
    const int most = alternatives.front().parameter->alternatives.most;
    auto count = std::ssize(alternatives);
    for (auto bound = alternatives.rbegin(); bound != alternatives.rend() && count > most; ++bound) {
        if (kept.contains(bound->path)) continue;
        write_member(*bound->parameter, bound->address, Auto{});
        --count;
    }
    if (count <= most) return;
    std::vector<std::string_view> names(alternatives.size());
    std::transform(alternatives.begin(), alternatives.end(), names.begin(),
                   [](const BoundMember& bound) -> std::string_view { return bound.path; });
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
    // The const_cast is safe: with every path in `kept`, `reset_excess_alternatives` can only throw, not
    // write.
    void* const members = const_cast<void*>(object);
    std::set<std::string> kept;
    visit_members(schema, members, [&](const std::string& path, const Parameter& parameter, void* address) {
        if (parameter.type->kind != Kind::group)
            checked_value(parameter, read_member(parameter, address), path);
        if (!parameter.alternatives.name.empty()) kept.insert(path);
    });
    for (const auto& [name, alternatives] : group_alternatives(schema, members))
        reset_excess_alternatives(alternatives, kept);
}

Entry Parameters::get(std::string_view path) const {
    const BoundMember bound = member_at(*schema_, object(), path);
    return {bound.path, bound.parameter, bound.value()};
}

std::vector<Entry> Parameters::entries() const {
    std::vector<Entry> entries;
    visit([&](const std::string& path, const Parameter& parameter, const void* address) {
        entries.push_back({path, &parameter, read_member(parameter, address)});
    });
    return entries;
}

void Parameters::visit(const MemberVisitor& visitor) const {
    visit_members(*schema_, object(), visitor);
}

void Parameters::set(std::string path, Value value) {
    const Setting setting = {std::move(path), std::move(value)};
    apply({&setting, 1});
}

void Parameters::apply(std::span<const Setting> layer) {
    const StandardFloatMode mode;
    // Edit a copy, so that an error leaves this object unchanged.
    Parameters edited = *this;
    std::set<std::string> given;
    for (const auto& [path, value] : layer) {
        const BoundMember bound = member_at(*schema_, edited.object(), path, Lists::may_grow);
        const auto* word = std::get_if<std::string>(&value);
        if (word && bound.parameter->shorthand.expand) {
            // The value is a shorthand: one word, such as "star:2", that sets several members. Writing 0
            // empties a list or resets a struct, and the word's expansion then fills it.
            const bool list = bound.type().kind == Kind::list;
            write_member(*bound.parameter, bound.address, std::int64_t{0});
            edited.apply(expand_shorthand(*bound.parameter, list ? bound.path + ".0" : bound.path, *word));
            continue;
        }
        write_member(*bound.parameter, bound.address, checked_value(*bound.parameter, value, bound.path));
        if (!bound.parameter->alternatives.name.empty()) given.insert(bound.path);
    }
    for (const auto& [name, alternatives] : group_alternatives(*schema_, edited.object())) {
        reset_excess_alternatives(alternatives, given);
    }
    *this = std::move(edited);
}

const InputFile& Parameters::input_file(std::string_view path) const {
    const BoundMember bound = member_at(*schema_, object(), path);
    if (!bound.type().file) fail(ErrorKind::bad_value, "{} is not an input file.", bound.path);
    return *bound.type().file(bound.address);
}

InputFile& Parameters::input_file(std::string_view path) {
    return const_cast<InputFile&>(std::as_const(*this).input_file(path));
}

void* Parameters::find(std::string_view path, const std::type_info& id) {
    const BoundMember bound = member_at(*schema_, object(), path);
    return *bound.type().id == id ? bound.address : nullptr;
}

void* Parameters::object() const {
    // The schema's accessors take a non-const pointer, even for reading.
    return address_(const_cast<std::any&>(params_));
}

}  // namespace tafoni
