// C API: queries for the asteroids of a belt, by bounding box or by id. `return_handle` runs a lambda, gives
// its result to the caller as a new handle, and turns exceptions into status codes. `required` throws for a
// null argument.
#include "capi/guard.h"
#include "capi/result.h"
#include "capi/views.h"
#include "product/asteroid_lists.h"

using namespace tafoni;
using namespace tafoni::capi;

namespace {

/// The result's belt, with the triangle counts and texture size at which its asteroids are meshed.
const Sector& sector_of(const tafoni_result* result) {
    const std::optional<Sector>& sector = required(result, "result")->product.sector;
    if (!sector)
        fail(ErrorKind::bad_value, "This result has no asteroids. Make a belt, with no 'asteroid' set.");
    return *sector;
}

}  // namespace

tafoni_status tafoni_result_asteroids(const tafoni_result* result, const double low[3], const double high[3],
                                      double least_size, double most_size, const tafoni_context* context,
                                      tafoni_data** data) {
    return return_handle(data, [&] {
        const Belt& belt = sector_of(result).belt;
        const std::vector<Asteroid> asteroids =
            belt.asteroids_in(required_vector(low, "low"), required_vector(high, "high"),
                              {least_size, most_size}, CallContext(context).context);
        tafoni_data answer = data_of(placements_of(belt, asteroids));
        add_columns(answer, spins_of(asteroids));
        return answer;
    });
}

tafoni_status tafoni_result_asteroid(const tafoni_result* result, int64_t id, const tafoni_context* context,
                                     tafoni_data** data) {
    return return_handle(data, [&] {
        const Sector& sector = sector_of(result);
        return data_of(
            sector.belt.model(id, sector.triangles, sector.pixels).painted(CallContext(context).context));
    });
}
