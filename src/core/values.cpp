#include "core/values.h"

#include <tafoni/core/parameters.h>

#include "core/fail.h"
#include "core/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace tafoni {
namespace {

using Numbers = std::vector<double>;

/// The limits on a list's length, which keep a typo from allocating without end.
constexpr Range list_sizes = {0, 100000};

struct LengthUnit {
    std::string_view suffix;
    /// The unit is `metres / divisor` metres. As a fraction, it makes 5cm exactly equal to 0.05.
    double metres;
    double divisor;
};

constexpr std::array<LengthUnit, 5> length_units = {
    {{"km", 1000, 1}, {"cm", 1, 100}, {"mm", 1, 1000}, {"ft", 3048, 10000}, {"m", 1, 1}}};

std::optional<double> parse_quantity(std::string_view text, Unit unit) {
    text = trim(text);
    if (unit == Unit::metres) {
        for (const auto& [suffix, metres, divisor] : length_units) {
            if (!text.ends_with(suffix)) continue;
            const auto number = parse_number(trim(text.substr(0, text.size() - suffix.size())));
            return number ? std::optional(*number * metres / divisor) : std::nullopt;
        }
    }
    return parse_number(text);
}

std::string_view separator_of(Kind kind) {
    if (kind == Kind::range) return "..";
    if (kind == Kind::ratio) return ":";
    return kind == Kind::extent ? "x" : ",";
}

/// How to write a value of this parameter, for error messages.
std::string_view syntax_help(const Parameter& parameter) {
    const bool length = parameter.unit == Unit::metres;
    switch (parameter.type->kind) {
        case Kind::flag:
            return "true or false";
        case Kind::integer:
            return "a whole number";
        case Kind::real:
            return length ? "a length, such as 30, 0.5m or 4km" : "a number, such as 0.5";
        case Kind::seed:
            return "a whole number or a word";
        case Kind::text:
        case Kind::choice:
            return "a name";
        case Kind::color:
            return "a colour, such as '#c0a080'";
        case Kind::vector:
            if (parameter.unit == Unit::lat_lon) return "LAT,LON in degrees north and east, such as 46.5,-8";
            return parameter.type->components == 2 ? "two numbers, such as 100,-250"
                                                   : "three numbers, such as 1,2,-3";
        case Kind::range:
            return parameter.single           ? "a number or LOW..HIGH, such as 0.5 or 0.5..0.8"
                   : parameter.limits.low > 0 ? "LOW..HIGH, such as 1..100"
                                              : "LOW..HIGH, such as 0..1500";
        case Kind::ratio:
            return "A:B:C, such as 3:2:1";
        case Kind::series:
            if (parameter.type->in_pairs)
                return "pairs of numbers, such as 0,0,500,200, or in a recipe [[0, 0], [500, 200]]";
            return "whole numbers with commas between, such as 4000,1000,250";
        case Kind::extent:
            if (parameter.type->components == 3) return "a length, XxZ or XxYxZ, such as 2, 4x2 or 4x1x2";
            return length ? "a length or WxH, such as 4km or 4kmx2km"
                          : "a whole number or WxH, such as 1025 or 1025x513";
        case Kind::input:
            return "a file's path";
        case Kind::list:
            return "a list, whose elements are set as NAME.0.PART";
        case Kind::group:
            break;
    }
    return "a group, whose parts are set as NAME.PART";
}

std::string number_text(double number) {
    return fmt::format("{}", number);
}

std::optional<Numbers> parse_numbers(const Parameter& parameter, std::string_view text) {
    const std::string lower = lower_case(text);
    for (const auto& [name, value] : parameter.named_values) {
        if (trim(lower) == name) return Numbers{value};
    }
    Numbers numbers;
    if (parameter.type->in_pairs && trim(lower).empty()) return numbers;
    for (const std::string_view part : split(lower, separator_of(parameter.type->kind))) {
        const auto number = parse_quantity(part, parameter.unit);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

std::optional<Numbers> numbers_in(const Parameter& parameter, const Value& given) {
    if (const auto* text = std::get_if<std::string>(&given)) return parse_numbers(parameter, *text);
    if (const auto* integer = std::get_if<std::int64_t>(&given))
        return Numbers{static_cast<double>(*integer)};
    if (const auto* real = std::get_if<double>(&given)) return Numbers{*real};
    if (const auto* numbers = std::get_if<Numbers>(&given)) return *numbers;
    return std::nullopt;
}

void check_limits(const Parameter& parameter, const Numbers& numbers, std::string_view path) {
    const Range limits = parameter.type->kind == Kind::list ? list_sizes : parameter.limits;
    const std::string_view unit = parameter.unit == Unit::metres ? " m" : "";
    for (const double number : numbers) {
        if (number >= limits.low && number <= limits.high) continue;
        fail(ErrorKind::bad_value, "{}: {}{} is out of range. Give a value from {} to {}{}.", path, number,
             unit, limits.low, limits.high, unit);
    }
    if (parameter.type->kind == Kind::range && numbers[0] > numbers[1]) {
        fail(ErrorKind::bad_value, "{0}: {1}..{2} runs backwards. Write {2}..{1}.", path, numbers[0],
             numbers[1]);
    }
}

/// The value as a 64-bit integer, if it is one, without passing through a double, which may lose digits.
std::optional<std::int64_t> exact_integer(const Value& given) {
    if (const auto* integer = std::get_if<std::int64_t>(&given)) return *integer;
    const auto* text = std::get_if<std::string>(&given);
    const std::string_view digits = text ? trim(*text) : "";
    std::int64_t number = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc{} && stop == digits.data() + digits.size() ? std::optional(number)
                                                                         : std::nullopt;
}

/// Converts and checks a value of any numeric kind. Returns nothing if it has the wrong form.
std::optional<Value> convert_numeric(const Parameter& parameter, const Value& given, std::string_view path) {
    const ValueType& type = *parameter.type;
    std::optional<Numbers> numbers = numbers_in(parameter, given);
    if (!numbers) return std::nullopt;
    // Expand short forms: N means NxN or N..N, and a box XxZ gets Y = min(X, Z).
    if ((type.kind == Kind::extent || parameter.single) && numbers->size() == 1)
        numbers->push_back(numbers->front());
    if (type.kind == Kind::extent && type.components == 3 && numbers->size() == 2)
        numbers->insert(numbers->begin() + 1, std::ranges::min(*numbers));

    const bool is_integral = type.whole || type.kind == Kind::list;
    const auto fits = [is_integral](double number) {
        return std::isfinite(number) && (!is_integral || number == std::floor(number));
    };
    const bool complete = type.in_pairs               ? numbers->size() % 2 == 0
                          : type.kind == Kind::series ? !numbers->empty()
                                                      : std::ssize(*numbers) == type.components;
    if (!complete || !std::all_of(numbers->begin(), numbers->end(), fits)) return std::nullopt;
    check_limits(parameter, *numbers, path);
    if (type.components != 1) return *numbers;
    if (!is_integral) return numbers->front();
    if (const std::optional<std::int64_t> exact = exact_integer(given)) return *exact;
    // Above 2^53, a double has lost an integer's last digits.
    if (std::abs(numbers->front()) > 0x1p53) return std::nullopt;
    return static_cast<std::int64_t>(numbers->front());
}

std::optional<Value> convert_flag(const Value& given) {
    if (std::holds_alternative<bool>(given)) return given;
    const auto* text = std::get_if<std::string>(&given);
    const std::string word = text ? lower_case(trim(*text)) : "";
    if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
    if (word == "false" || word == "no" || word == "off" || word == "0") return false;
    return std::nullopt;
}

std::optional<Value> convert(const Parameter& parameter, const Value& given, std::string_view path) {
    const auto* text = std::get_if<std::string>(&given);
    switch (parameter.type->kind) {
        case Kind::flag:
            return convert_flag(given);
        case Kind::seed:
            if (const auto* number = std::get_if<std::int64_t>(&given)) return std::to_string(*number);
            return text && !text->empty() ? std::optional(given) : std::nullopt;
        case Kind::choice:
            if (!text) return std::nullopt;
            return std::string(parameter.choices[choose(*text, parameter.choices, path)]);
        case Kind::color:
            if (const auto color = parse_color(text ? *text : "")) return color_text(*color);
            return std::nullopt;
        case Kind::text:
        case Kind::input:
            return text ? std::optional(given) : std::nullopt;
        case Kind::group:
            return std::nullopt;
        default:
            return convert_numeric(parameter, given, path);
    }
}

bool means_auto(const Value& given) {
    const auto* text = std::get_if<std::string>(&given);
    return std::holds_alternative<Auto>(given) || (text && lower_case(trim(*text)) == "auto");
}

}  // namespace

Value checked_value(const Parameter& parameter, const Value& given, std::string_view path) {
    if (parameter.type->optional && means_auto(given)) return Auto{};
    if (std::optional<Value> value = convert(parameter, given, path)) return *std::move(value);
    fail(ErrorKind::bad_value, "{}: '{}' will not do. It takes {}.", path, to_text(parameter, given),
         syntax_help(parameter));
}

Value read_member(const Parameter& parameter, const void* member) {
    Value value = parameter.type->get(member);
    const auto* index = std::get_if<std::int64_t>(&value);
    const bool named = parameter.type->kind == Kind::choice && index && *index >= 0 &&
                       *index < std::ssize(parameter.choices);
    return named ? std::string(parameter.choices[*index]) : value;
}

void write_member(const Parameter& parameter, void* member, const Value& value) {
    const auto* name = std::get_if<std::string>(&value);
    if (parameter.type->kind == Kind::choice && name) {
        parameter.type->set(member,
                            static_cast<std::int64_t>(choose(*name, parameter.choices, parameter.name)));
    } else {
        parameter.type->set(member, value);
    }
}

std::string to_text(const Parameter& parameter, const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    if (const auto* integer = std::get_if<std::int64_t>(&value)) return std::to_string(*integer);
    if (const auto* real = std::get_if<double>(&value)) return number_text(*real);
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    const auto* numbers = std::get_if<Numbers>(&value);
    if (!numbers) return "auto";
    std::string text;
    for (const double number : *numbers) {
        if (!text.empty()) text += separator_of(parameter.type->kind);
        text += number_text(number);
    }
    return text;
}

}  // namespace tafoni
