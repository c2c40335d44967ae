// Small pieces of text handling that readers and error messages share.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni {

std::string_view trim(std::string_view text);

/// ASCII only, whatever the locale.
std::string lower_case(std::string_view text);

/// In lower case, with the dot.
std::string extension_of(const std::filesystem::path& path);

std::vector<std::string_view> split(std::string_view text, std::string_view separator);

/// The whole of `text` as a decimal number, "nan" or "inf", whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// Tells a file's path from a built-in name: a path has a dot or a slash.
bool names_a_file(std::string_view word);

/// Makes `text` safe as a file name: cut to about `max_bytes`, with '_' for any ASCII character but letters,
/// digits and '-'. Other UTF-8 characters are kept.
std::string safe_name(std::string_view text, std::size_t max_bytes = 200);

/// Whether `word` is among `words`, exactly.
bool is_one_of(std::string_view word, std::span<const std::string_view> words);
inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return is_one_of(word, std::span(words));
}

/// "1.5 GB", "300 MB".
std::string bytes_text(double bytes);

/// "a, b or c".
std::string list_text(std::span<const std::string_view> names);

/// The name that `typed` is most likely a typo of, if any is close.
std::optional<std::string_view> nearest_name(std::string_view typed, std::span<const std::string_view> names);

/// "Did you mean 'x'?" if a name is near, and otherwise "Use a, b or c."
std::string suggestion(std::string_view typed, std::span<const std::string_view> names);

/// The index of `typed` among `names`, ignoring case and with '_' for '-'. Otherwise throws an Error of kind
/// `bad_value` that calls it an unknown `what`, with a suggestion.
std::size_t choose(std::string_view typed, std::span<const std::string_view> names, std::string_view what);

}  // namespace tafoni
