#include "io/svg/reduce.h"

#include "core/text.h"
#include "io/svg/page.h"

#include <pugixml.hpp>

#include <initializer_list>
#include <sstream>

namespace tafoni::io {
namespace {

/// nanosvg's stack of attributes holds 128.
constexpr int max_svg_depth = 100;

/// CSS declarations, in the order in which they apply.
using Declarations = std::vector<std::pair<std::string, std::string>>;
/// A style sheet's rules, each with the name of the class that it selects.
using ClassRules = std::vector<std::pair<std::string, Declarations>>;

[[noreturn]] void reject_svg_feature(std::string_view feature) {
    reject(
        "It uses {:.60}, and this build draws only shapes and strokes. Convert that to paths, or export a "
        "PNG.",
        feature);
}

std::string without_comments(std::string css) {
    for (std::size_t start = 0; (start = css.find("/*", start)) != std::string::npos;)
        css.erase(start, std::min(css.find("*/", start + 2), css.size()) + 2 - start);
    return css;
}

/// Empty if any is not a plain number.
std::vector<double> numbers_in(std::string text) {
    std::ranges::replace(text, ',', ' ');
    std::vector<double> numbers;
    std::istringstream stream(text);
    for (std::string word; stream >> word;) {
        const std::optional<double> number = parse_number(word);
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

std::vector<std::string> pieces_of(std::string_view text, char separator) {
    std::vector<std::string> pieces;
    for (const std::string_view piece : split(text, {&separator, 1})) {
        if (!trim(piece).empty()) pieces.emplace_back(trim(piece));
    }
    return pieces;
}

Declarations declarations_in(std::string_view css) {
    Declarations found;
    for (const std::string_view piece : pieces_of(without_comments(std::string(css)), ';')) {
        if (const std::size_t colon = piece.find(':'); colon != std::string_view::npos)
            found.emplace_back(trim(piece.substr(0, colon)), trim(piece.substr(colon + 1)));
    }
    return found;
}

/// Illustrator and CorelDRAW keep their fills in a style sheet of plain classes.
ClassRules class_rules_in(const pugi::xml_document& document) {
    ClassRules rules;
    for (const pugi::xpath_node& sheet : document.select_nodes("//style/text()")) {
        for (const std::string_view rule : pieces_of(without_comments(sheet.node().value()), '}')) {
            const std::size_t brace = std::min(rule.find('{'), rule.size() - 1);
            for (const std::string& selector : pieces_of(rule.substr(0, brace), ',')) {
                if (selector[0] != '.' || selector.find_first_of(" .:#[>+~/", 1) != std::string::npos)
                    reject_svg_feature(fmt::format("the CSS selector '{}'", selector));
                rules.emplace_back(selector.substr(1), declarations_in(rule.substr(brace + 1)));
            }
        }
    }
    return rules;
}

/// Turns an element's classes and style into attributes, which they override.
void apply_styles(pugi::xml_node element, const ClassRules& rules) {
    const auto apply = [&](const Declarations& declarations) {
        for (const auto& [name, value] : declarations) {
            element.remove_attribute(name.c_str());
            element.append_attribute(name.c_str()) = value.c_str();
        }
    };
    const std::vector<std::string> classes = pieces_of(element.attribute("class").value(), ' ');
    for (const auto& [name, declarations] : rules) {
        if (std::ranges::count(classes, name) > 0) apply(declarations);
    }
    const std::string_view style = element.attribute("style").value();
    if (style.starts_with('&')) reject_svg_feature("XML entities for styles");
    apply(declarations_in(style));
    element.remove_attribute("style");
}

/// A colour or a gradient, spelt as nanosvg knows it.
std::string plain_paint(std::string paint) {
    std::erase_if(paint, [](char letter) { return letter == '"' || letter == '\'' || letter == ' '; });
    if (paint.starts_with("url(#") && paint.ends_with(')')) return paint;
    paint = lower_case(paint);
    if (paint == "transparent") return "none";
    if (paint == "currentcolor") return "black";
    const bool is_hex = paint.starts_with('#') && (paint.size() == 4 || paint.size() == 7);
    const bool is_rgb = paint.starts_with("rgb(") && std::ranges::count(paint, ',') == 2;
    if (is_hex || is_rgb || paint.find_first_of("#(&-") == std::string::npos) return paint;
    reject_svg_feature(fmt::format("the colour '{}'", paint));
}

/// Whether a transform stretches one way a tenth more than another. nanosvg would not stretch a stroke's
/// width.
bool stretches(std::string_view transform) {
    return std::ranges::any_of(pieces_of(transform, ')'), [](const std::string& step) {
        const std::vector<double> m = numbers_in(step.substr(step.find('(') + 1));
        const auto differ = [](double a, double b) { return std::max(a, b) > 1.1 * std::min(a, b); };
        if (step.find("scale") != std::string::npos)
            return m.size() == 2 && differ(std::abs(m[0]), std::abs(m[1]));
        if (m.size() != 6) return step.find("skew") != std::string::npos;
        // The singular values of a 2 x 2 matrix are the sum and the difference of these.
        const double turning = std::hypot(m[0] + m[3], m[1] - m[2]);
        const double mirroring = std::hypot(m[0] - m[3], m[1] + m[2]);
        return differ(turning + mirroring, std::abs(turning - mirroring));
    });
}

/// What an element takes from its groups.
struct Inherited {
    int depth = 0;
    double opacity = 1;
    bool is_stroked = false;
    bool is_stretched = false;
    bool is_transformed = false;
};

class SvgReducer {
public:
    explicit SvgReducer(const pugi::xml_document& document) : rules_(class_rules_in(document)) {
        const std::vector<double> view = numbers_in(document.child("svg").attribute("viewBox").value());
        if (view.size() != 4 || view[0] != 0 || view[1] != 0) return;
        // Figma clips every frame to its own page.
        for (const pugi::xpath_node& found :
             document.select_nodes("//clipPath[count(@*) = 1 and count(*) = 1]/rect[not(@x or @y or @rx or "
                                   "@ry or @transform)]")) {
            const pugi::xml_node box = found.node();
            if (box.attribute("width").as_double() >= view[2] &&
                box.attribute("height").as_double() >= view[3])
                page_clips_.push_back(fmt::format("url(#{})", box.parent().attribute("id").value()));
        }
    }

    /// Leaves below `parent` only what nanosvg draws.
    void reduce(pugi::xml_node parent, const Inherited& inherited) const {
        if (inherited.depth > max_svg_depth) reject_invalid_svg("its groups nest too deeply");
        for (pugi::xml_node element : std::vector(parent.begin(), parent.end())) {
            apply_styles(element, rules_);
            if (is_invisible(element)) {
                parent.remove_child(element);
                continue;
            }
            if (is_one_of(element.name(), {"a"})) element.set_name("g");
            const bool is_known =
                is_one_of(element.name(), {"circle", "defs", "ellipse", "g", "line", "linearGradient", "path",
                                           "polygon", "polyline", "radialGradient", "rect", "stop"});
            if (!is_known && inherited.depth > 0) reject_svg_feature(fmt::format("<{}>", element.name()));
            reduce(element, reduce_attributes(element, inherited));
        }
    }

private:
    /// Definitions draw nothing unless something refers to them.
    static bool is_invisible(pugi::xml_node element) {
        const std::string_view name = element.name();
        const bool is_private = name.empty() || name.find(':') != std::string_view::npos;
        const bool is_definition =
            is_one_of(element.parent().name(), {"defs"}) && !name.ends_with("Gradient") && name != "pattern";
        return is_private || is_definition || is_one_of(element.attribute("display").value(), {"none"}) ||
               is_one_of(name, {"clipPath", "desc", "filter", "marker", "mask", "metadata", "style", "symbol",
                                "title"});
    }

    void reduce_attribute(pugi::xml_node element, pugi::xml_attribute attribute, const Inherited& own) const {
        const std::string_view name = attribute.name();
        const std::string value = attribute.value();
        const bool is_effect = is_one_of(name, {"clip-path", "mask", "filter"}) || name.starts_with("marker");
        const bool is_page_clip = !own.is_transformed && std::ranges::count(page_clips_, value) > 0;
        if (value == "inherit" || is_page_clip) {
            element.remove_attribute(attribute);
        } else if (is_one_of(name, {"fill", "stroke", "stop-color"})) {
            attribute = plain_paint(value).c_str();
        } else if ((is_effect && value != "none") || (name == "visibility" && value != "visible")) {
            reject_svg_feature(name);
        }
    }

    Inherited reduce_attributes(pugi::xml_node element, Inherited own) const {
        ++own.depth;
        own.is_transformed |= !element.attribute("transform").empty();
        own.is_stretched |= stretches(element.attribute("transform").value());
        for (const pugi::xml_attribute attribute :
             std::vector(element.attributes_begin(), element.attributes_end()))
            reduce_attribute(element, attribute, own);
        if (const pugi::xml_attribute stroke = element.attribute("stroke"))
            own.is_stroked = !is_one_of(stroke.value(), {"none"});
        if (own.is_stroked && own.is_stretched && !is_one_of(element.name(), {"g", "svg"}))
            reject_svg_feature("a stretched stroke");
        // nanosvg lets an opacity replace its group's.
        if (pugi::xml_attribute opacity = element.attribute("opacity")) {
            own.opacity *= parse_number(opacity.value()).value_or(1);
            opacity = fmt::format("{:.4f}", own.opacity).c_str();
        }
        return own;
    }

    ClassRules rules_;
    std::vector<std::string> page_clips_;
};

/// nanosvg would stretch a view box to the page, take a missing side from it unscaled, and with neither take
/// the drawing's bounds.
void settle_page(pugi::xml_node root) {
    const auto is_absolute = [&](const char* side) {
        const std::string_view length = root.attribute(side).value();
        return !length.empty() && !length.ends_with('%') && length != "auto";
    };
    if (!root.attribute("preserveAspectRatio"))
        root.append_attribute("preserveAspectRatio") = "xMidYMid meet";
    if (is_absolute("width") && is_absolute("height")) return;
    if (!root.attribute("viewBox")) reject_sizeless_svg();
    root.remove_attribute("width");
    root.remove_attribute("height");
}

}  // namespace

std::string reduced_svg(std::string_view bytes) {
    pugi::xml_document document;
    if (const auto parsed = document.load_buffer(bytes.data(), bytes.size()); !parsed)
        reject_invalid_svg(parsed.description());
    if (!document.child("svg")) reject_invalid_svg("it has no <svg>");
    SvgReducer(document).reduce(document, {});
    settle_page(document.child("svg"));
    std::ostringstream text;
    document.save(text, "", pugi::format_raw | pugi::format_no_declaration);
    return std::move(text).str();
}

}  // namespace tafoni::io
