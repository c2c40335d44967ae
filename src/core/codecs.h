// Type erasure for parameters: `value_type<T>` reads and writes a struct member of type T as a `Value`, the
// variant that front ends exchange.
#pragma once

#include <tafoni/core/value_type.h>

namespace tafoni {

namespace codecs {

using Numbers = std::vector<double>;

/// Specialised for each type of parameter. `get` converts a member to a `Value`, `set` converts back, and
/// `traits` is the type's `ValueType` without its `id`, `get` and `set`.
template <class T>
struct Codec;

/// A member of type T that a `Value` holds as a `Stored`.
template <class T, Kind kind, class Stored>
struct ScalarCodec {
    static constexpr ValueType traits = {.kind = kind, .whole = kind == Kind::integer};
    static Value get(const T& member) { return static_cast<Stored>(member); }
    static void set(T& member, const Value& value) { member = static_cast<T>(std::get<Stored>(value)); }
};

template <>
struct Codec<bool> : ScalarCodec<bool, Kind::flag, bool> {};
template <std::signed_integral T>
struct Codec<T> : ScalarCodec<T, Kind::integer, std::int64_t> {};
template <>
struct Codec<double> : ScalarCodec<double, Kind::real, double> {};
template <>
struct Codec<std::string> : ScalarCodec<std::string, Kind::text, std::string> {};

template <class T>
concept Enumeration = std::is_enum_v<T>;
template <Enumeration T>
struct Codec<T> : ScalarCodec<T, Kind::choice, std::int64_t> {};

template <>
struct Codec<Seed> {
    static constexpr ValueType traits = {.kind = Kind::seed};
    static Value get(const Seed& member) { return member.text(); }
    static void set(Seed& member, const Value& value) { member = std::get<std::string>(value); }
};

template <>
struct Codec<Color> {
    static constexpr ValueType traits = {.kind = Kind::color};
    static Value get(const Color& member) { return color_text(member); }
    static void set(Color& member, const Value& value) {
        member = parse_color(std::get<std::string>(value)).value_or(Color{});
    }
};

template <int N>
struct Codec<glm::vec<N, double>> {
    static constexpr ValueType traits = {.kind = Kind::vector, .components = N};
    static Value get(const glm::vec<N, double>& member) {
        Numbers numbers(N);
        for (int i = 0; i < N; ++i) numbers[i] = member[i];
        return numbers;
    }
    static void set(glm::vec<N, double>& member, const Value& value) {
        for (int i = 0; i < N; ++i) member[i] = std::get<Numbers>(value)[i];
    }
};

template <class T, Kind kind, class Number>
struct PairCodec {
    static constexpr ValueType traits = {.kind = kind, .components = 2, .whole = std::integral<Number>};
    static Value get(const T& member) {
        const auto& [first, second] = member;
        return Numbers{static_cast<double>(first), static_cast<double>(second)};
    }
    static void set(T& member, const Value& value) {
        const auto& numbers = std::get<Numbers>(value);
        member = {static_cast<Number>(numbers[0]), static_cast<Number>(numbers[1])};
    }
};

template <>
struct Codec<Range> : PairCodec<Range, Kind::range, double> {};
template <class T>
struct Codec<Extent<T>> : PairCodec<Extent<T>, Kind::extent, T> {};

template <class T, Kind kind>
struct TripleCodec {
    static constexpr ValueType traits = {.kind = kind, .components = 3};
    static Value get(const T& member) {
        const auto& [first, second, third] = member;
        return Numbers{first, second, third};
    }
    static void set(T& member, const Value& value) {
        const auto& numbers = std::get<Numbers>(value);
        member = {numbers[0], numbers[1], numbers[2]};
    }
};

template <>
struct Codec<BoxSize> : TripleCodec<BoxSize, Kind::extent> {};
template <>
struct Codec<Proportions> : TripleCodec<Proportions, Kind::ratio> {};

template <>
struct Codec<std::vector<int>> {
    static constexpr ValueType traits = {.kind = Kind::series, .components = 0, .whole = true};
    static Value get(const std::vector<int>& member) { return Numbers(member.begin(), member.end()); }
    static void set(std::vector<int>& member, const Value& value) {
        member.clear();
        for (const double number : std::get<Numbers>(value)) member.push_back(static_cast<int>(number));
    }
};

template <>
struct Codec<Numbers> {
    static constexpr ValueType traits = {.kind = Kind::series, .components = 0};
    static Value get(const Numbers& member) { return member; }
    static void set(Numbers& member, const Value& value) { member = std::get<Numbers>(value); }
};

template <>
struct Codec<std::vector<glm::dvec2>> {
    static constexpr ValueType traits = {.kind = Kind::series, .components = 0, .in_pairs = true};
    static Value get(const std::vector<glm::dvec2>& member) {
        Numbers numbers;
        for (const glm::dvec2& point : member) numbers.insert(numbers.end(), {point.x, point.y});
        return numbers;
    }
    static void set(std::vector<glm::dvec2>& member, const Value& value) {
        const auto& numbers = std::get<Numbers>(value);
        member.clear();
        for (std::size_t i = 1; i < numbers.size(); i += 2) member.emplace_back(numbers[i - 1], numbers[i]);
    }
};

template <class T>
struct Codec<std::optional<T>> {
    static constexpr ValueType traits = {.kind = Codec<T>::traits.kind,
                                         .components = Codec<T>::traits.components,
                                         .whole = Codec<T>::traits.whole,
                                         .optional = true};
    static Value get(const std::optional<T>& member) { return member ? Codec<T>::get(*member) : Auto{}; }
    static void set(std::optional<T>& member, const Value& value) {
        member.reset();
        if (!std::holds_alternative<Auto>(value)) Codec<T>::set(member.emplace(), value);
    }
};

/// A group: a nested struct with its own schema. It has no value itself, and setting it restores its
/// defaults.
template <Described T>
struct Codec<T> {
    static void* child(void* member, std::size_t /*index*/) { return member; }
    static constexpr ValueType traits = {.kind = Kind::group, .children = T::schema, .child = child};
    static Value get(const T& /*member*/) { return Auto{}; }
    static void set(T& member, const Value& /*value*/) { member = {}; }
};

/// A list of groups. Its value is its length, and setting that gives as many default elements.
template <Described T>
struct Codec<std::vector<T>> {
    static void* child(void* member, std::size_t index) {
        auto& list = *static_cast<std::vector<T>*>(member);
        return index == list.size() ? &list.emplace_back() : &list[index];
    }
    static constexpr ValueType traits = {.kind = Kind::list, .children = T::schema, .child = child};
    static Value get(const std::vector<T>& member) { return static_cast<std::int64_t>(member.size()); }
    static void set(std::vector<T>& member, const Value& value) {
        member.assign(std::get<std::int64_t>(value), T{});
    }
};

/// An input file. Its value is its path, and its children are the options for reading it.
template <class T, Described Options>
struct Codec<Input<T, Options>> {
    using Member = Input<T, Options>;
    static void* child(void* member, std::size_t /*index*/) { return &static_cast<Member*>(member)->options; }
    static InputFile* file(void* member) { return &static_cast<Member*>(member)->file; }
    static constexpr ValueType traits = {
        .kind = Kind::input, .children = Options::schema, .child = child, .file = file};
    static Value get(const Member& member) { return member.file.path; }
    static void set(Member& member, const Value& value) {
        member.value.reset();
        member.file = {.path = std::get<std::string>(value)};
    }
};

/// Completes `Codec<T>::traits` with accessors that take untyped pointers.
template <class T>
constexpr ValueType make_value_type() {
    ValueType type = Codec<T>::traits;
    type.id = &typeid(T);
    type.get = [](const void* member) { return Codec<T>::get(*static_cast<const T*>(member)); };
    type.set = [](void* member, const Value& value) { Codec<T>::set(*static_cast<T*>(member), value); };
    return type;
}

}  // namespace codecs

template <class T>
inline constexpr ValueType value_type = codecs::make_value_type<T>();

}  // namespace tafoni
