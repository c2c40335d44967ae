// The directory is a header and then an entry a key: its number, the tag that holds its value (0 for the
// entry itself), the count, and the value or its offset.
#include "io/geo_keys.h"

#include "io/geotiff.h"

namespace tafoni::io {

using namespace geotiff;

MapFrame::Keys unpack_keys(std::span<const std::uint16_t> directory, std::span<const double> doubles,
                           std::string_view text) {
    constexpr std::size_t entry = 4;
    // Keys may share values. What they hold in all must fit the 16-bit offsets when they are packed again.
    std::size_t room = 0xFFFF;
    MapFrame::Keys keys;
    for (std::size_t i = entry; i + entry <= directory.size(); i += entry) {
        const std::uint16_t key = directory[i];
        const std::uint16_t tag = directory[i + 1];
        const std::size_t count = directory[i + 2];
        const std::uint16_t value = directory[i + 3];
        if (count > room) continue;
        room -= count;
        if (tag == 0) {
            keys.emplace(key, value);
        } else if (tag == key_doubles_tag && value + count <= doubles.size()) {
            keys.emplace(key, std::vector(doubles.begin() + value, doubles.begin() + value + count));
        } else if (tag == key_text_tag && value + count <= text.size()) {
            keys.emplace(key, std::string(text.substr(value, count)));
        }
    }
    return keys;
}

KeyTags pack_keys(const MapFrame::Keys& keys) {
    // Version 1.1.0.
    KeyTags tags = {{1, 1, 0, static_cast<std::uint16_t>(keys.size())}};
    const auto add_entry = [&](auto... words) { (tags.directory.push_back(words), ...); };
    for (const auto& [key, value] : keys) {
        if (const auto* doubles = std::get_if<std::vector<double>>(&value)) {
            add_entry(key, key_doubles_tag, doubles->size(), tags.doubles.size());
            tags.doubles.insert(tags.doubles.end(), doubles->begin(), doubles->end());
        } else if (const auto* text = std::get_if<std::string>(&value)) {
            add_entry(key, key_text_tag, text->size(), tags.text.size());
            tags.text += *text;
        } else {
            add_entry(key, 0, 1, std::get<std::uint16_t>(value));
        }
    }
    return tags;
}

}  // namespace tafoni::io
