#include "studio/parcel.h"

#include "studio/members.h"

#include <istream>
#include <ostream>
#include <stdexcept>

namespace tafoni::studio {
namespace {

using Packer = cereal::BinaryOutputArchive;
using Unpacker = cereal::BinaryInputArchive;

/// All that a streamer and a renderer ask of a surface whose tiles are made elsewhere.
class SurfaceLevels final : public Surface {
public:
    SurfaceLevels() = default;
    explicit SurfaceLevels(const Surface& surface) : datum_(surface.datum()) {
        for (int level = 0; level <= surface.finest_level(); ++level)
            spacings_.push_back(surface.spacing(level));
    }

    template <class Archive>
    void serialize(Archive& archive) {
        as_bytes(archive, datum_);
        archive(spacings_);
    }

    [[nodiscard]] Datum datum() const override { return datum_; }
    [[nodiscard]] int finest_level() const override { return static_cast<int>(spacings_.size()) - 1; }
    [[nodiscard]] double spacing(int level) const override { return spacings_[level]; }

    [[nodiscard]] std::shared_ptr<const Tile> tile(const TileKey& /*key*/) const override { refuse(); }
    [[nodiscard]] float error_bound(const TileKey& /*key*/) const override { refuse(); }
    [[nodiscard]] SurfacePoint sample(const glm::dvec3& /*position*/, double /*spacing*/) const override {
        refuse();
    }

private:
    [[noreturn]] static void refuse() { throw std::logic_error("Only a maker knows the ground's heights."); }

    Datum datum_;
    std::vector<double> spacings_;
};

/// What a presenter reads of land that has no route, but for its surface.
template <class Archive>
void pass_land(Archive& archive, viewer::LandSubject& subject) {
    Land& land = subject.land;
    as_bytes(archive, land.place, land.has_air, land.window, land.pictures.look, subject.ground_height,
             subject.heading, subject.north, subject.itinerary.travel, subject.sun, subject.weather,
             subject.finest_spacing);
    as_byte_array(archive, subject.changed);
    archive(land.pictures.camera, subject.models, subject.textures);
}

void pack_content(Packer& packer, viewer::LandSubject subject) {
    packer(SurfaceLevels(*subject.land.surface));
    pass_land(packer, subject);
}

void pack_content(Packer& packer, const viewer::BeltSubject& subject) {
    as_bytes(packer, subject.sector.place);
    packer(subject.models);
}

void pack_content(Packer& packer, const Scene& scene) {
    packer(scene);
}

viewer::LandSubject unpack_land(Unpacker& unpacker) {
    const auto levels = std::make_shared<SurfaceLevels>();
    unpacker(*levels);
    viewer::LandSubject subject = {.land = {.surface = levels}};
    pass_land(unpacker, subject);
    return subject;
}

/// Only its models take time to make, so the belt itself comes from the recipe.
viewer::BeltSubject unpack_belt(Unpacker& unpacker, const Recipe& recipe) {
    viewer::BeltSubject subject = {
        recipe.generator->make(recipe.parameters, {make_executor(1)}).sector.value()};
    as_bytes(unpacker, subject.sector.place);
    unpacker(subject.models);
    return subject;
}

/// Subjects take a hundred megabytes, and a string stream would hold several copies.
class ParcelBuffer final : public std::streambuf {
public:
    /// For reading, though a stream buffer has no constant form.
    explicit ParcelBuffer(std::string_view bytes) {
        char* first = const_cast<char*>(bytes.data());
        setg(first, first, first + bytes.size());
    }

    /// For writing. With no `parcel`, it only counts.
    explicit ParcelBuffer(std::string* parcel) : parcel_(parcel) {}

    std::size_t written = 0;

private:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        if (parcel_) parcel_->append(bytes, count);
        written += count;
        return count;
    }

    std::string* parcel_ = nullptr;
};

template <class Pack>
std::string packed(const Pack& pack) {
    const auto write_to = [&](std::string* parcel) {
        ParcelBuffer buffer(parcel);
        std::ostream stream(&buffer);
        Packer packer(stream);
        pack(packer);
        return buffer.written;
    };
    std::string parcel;
    parcel.reserve(write_to(nullptr));
    write_to(&parcel);
    return parcel;
}

template <class Unpack>
auto unpacked(std::string_view parcel, const Unpack& unpack) {
    ParcelBuffer buffer(parcel);
    std::istream stream(&buffer);
    Unpacker unpacker(stream);
    return unpack(unpacker);
}

}  // namespace

std::string pack_subject(const viewer::Subject& subject, const Lineage& lineage) {
    return packed([&](Packer& packer) {
        as_bytes(packer, lineage);
        packer(recipe_text(subject.recipe), std::holds_alternative<viewer::LandSubject>(subject.content),
               std::holds_alternative<viewer::BeltSubject>(subject.content));
        std::visit([&](const auto& content) { pack_content(packer, content); }, subject.content);
    });
}

std::pair<viewer::Subject, Lineage> unpack_subject(std::string_view parcel) {
    return unpacked(parcel, [](Unpacker& unpacker) {
        Lineage lineage;
        std::string text;
        bool is_land = false;
        bool is_belt = false;
        as_bytes(unpacker, lineage);
        unpacker(text, is_land, is_belt);
        viewer::Subject subject = {parse_recipe(text)};
        if (is_land) {
            subject.content = unpack_land(unpacker);
        } else if (is_belt) {
            subject.content = unpack_belt(unpacker, subject.recipe);
        } else {
            unpacker(subject.content.emplace<Scene>());
        }
        return std::pair(std::move(subject), lineage);
    });
}

std::string pack_order(const Order& order) {
    return packed([&](Packer& packer) {
        as_bytes(packer, order.job.key, order.has_stones);
        packer(order.job.parent);
    });
}

Order unpack_order(std::string_view parcel) {
    return unpacked(parcel, [](Unpacker& unpacker) {
        Order order;
        as_bytes(unpacker, order.job.key, order.has_stones);
        unpacker(order.job.parent);
        return order;
    });
}

std::string pack_tile(const stream::SharedTile& tile) {
    return packed([&](Packer& packer) { packer(tile); });
}

stream::SharedTile unpack_tile(std::string_view parcel) {
    return unpacked(parcel, [](Unpacker& unpacker) {
        stream::SharedTile tile;
        unpacker(tile);
        return tile;
    });
}

tafoni_data data_of_parcel(std::string parcel) {
    tafoni_data data = {"table"};
    const std::string& kept = data.store.keep(std::move(parcel));
    data.columns.push_back({"parcel", TAFONI_UINT8, kept.size(), kept.data()});
    return data;
}

}  // namespace tafoni::studio
