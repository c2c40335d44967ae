#include "recipe/document.h"

#include "core/fail.h"
#include "core/text.h"
#include "platform/float_mode.h"
#include "platform/utf8.h"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace tafoni {
namespace {

/// The parser puts no limit on how deep dotted keys nest, and a deep enough tree would overflow the stack.
constexpr std::ptrdiff_t max_dots_in_line = 256;

bool has_substring(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

Value scalar_of(const toml::node& node) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* whole = node.as_integer()) return whole->get();
    if (const auto* real = node.as_floating_point()) return real->get();
    if (const auto* text = node.as_string()) return text->get();
    // A date or a time becomes text, since it may be meant as a seed.
    std::ostringstream text;
    text << toml::node_view(node);
    return text.str();
}

Item item_of(std::string_view key, const toml::node& node) {
    Item item = {std::string(key), static_cast<int>(node.source().begin.line)};
    if (const toml::table* table = node.as_table()) {
        item.shape = Item::Shape::table;
        for (const auto& [name, child] : *table) item.items.push_back(item_of(name.str(), child));
        std::stable_sort(item.items.begin(), item.items.end(),
                         [](const Item& a, const Item& b) { return a.line < b.line; });
    } else if (const toml::array* array = node.as_array()) {
        item.shape = Item::Shape::array;
        for (const toml::node& child : *array) item.items.push_back(item_of("", child));
    } else {
        item.value = scalar_of(node);
    }
    return item;
}

void check_plain_text(const Document& document, const std::vector<std::string_view>& lines) {
    int number = 0;
    for (const std::string_view line : lines) {
        ++number;
        if (has_substring(line, {"\0", 1})) {
            document.reject(0, "This is not UTF-8 text. Give a TOML recipe, saved as UTF-8.");
        }
        if (std::count(line.begin(), line.end(), '.') > max_dots_in_line) {
            document.reject(number, fmt::format("More than {} dots in a line. Split it.", max_dots_in_line));
        }
    }
}

/// How to fix a syntax error. It looks at the parser's message `fault`, and at the offending line for common
/// causes such as invisible characters.
std::string_view syntax_advice(std::string_view fault, std::string_view line) {
    if (has_substring(fault, "utf-8")) return "Save the file as UTF-8.";
    if (has_substring(fault, "redefine")) return "Give each key once.";
    if (has_substring(trim(line), "\r")) return "Save the file with LF or CRLF line ends.";
    if (has_substring(line, "\u00a0")) return "Replace the no-break space in this line with a plain one.";
    if (line.starts_with("```")) return "Delete the ``` lines, which belong to Markdown.";
    if (has_substring(line, "\\")) return "Write paths with / and not \\.";
    return R"(Write key = 2.5, with words, units and ranges in straight quotes: size = "4km".)";
}

}  // namespace

void Document::reject(int line, std::string_view message) const {
    if (line == 0) fail(ErrorKind::bad_input, "{}: {}", to_utf8(file), message);
    fail(ErrorKind::bad_input, "{}, line {}: {}", to_utf8(file), line, message);
}

Document parse_document(std::string_view text, const std::filesystem::path& file) {
    const StandardFloatMode mode;
    Document document = {file};
    const std::vector<std::string_view> lines = split(text, "\n");
    check_plain_text(document, lines);
    try {
        document.items = item_of("", toml::parse(text)).items;
    } catch (const toml::parse_error& error) {
        const std::size_t line = std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
        const std::string_view fault = error.description();
        document.reject(static_cast<int>(line),
                        fmt::format("Not valid TOML. {}.\n{}", fault, syntax_advice(fault, lines[line - 1])));
    }
    return document;
}

std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += code < ' ' || code == 0x7f ? fmt::format("\\u{:04X}", code) : std::string(1, letter);
    }
    quoted += '"';
    // The TOML parser doubles as the UTF-8 validator.
    try {
        static_cast<void>(toml::parse("key = " + quoted));
    } catch (const toml::parse_error&) {
        fail(ErrorKind::bad_value, "A recipe cannot hold '{}', which is not UTF-8. Use another name.", text);
    }
    return quoted;
}

}  // namespace tafoni
