#include "io/records.h"

#include "core/work.h"

#include <algorithm>
#include <vector>

namespace tafoni::io {

void write_records(OutputFile& file, const Context& context, std::size_t count,
                   const RecordFormatter& format) {
    constexpr std::size_t records_per_piece = 4096;
    constexpr std::size_t pieces_per_batch = 32;
    const std::size_t total = (count + records_per_piece - 1) / records_per_piece;
    std::vector<std::string> pieces(std::min(total, pieces_per_batch));
    for (std::size_t done = 0; done < total; done += pieces.size()) {
        pieces.resize(std::min(pieces.size(), total - done));
        parallel_for(context, pieces.size(), [&](std::size_t piece) {
            // Neighbouring strings share a cache line, so each is filled away from the others.
            std::string bytes = std::move(pieces[piece]);
            bytes.clear();
            const std::size_t first = (done + piece) * records_per_piece;
            for (std::size_t i = first; i < std::min(first + records_per_piece, count); ++i) format(i, bytes);
            pieces[piece] = std::move(bytes);
        });
        for (const std::string& piece : pieces) file.write(piece);
    }
}

}  // namespace tafoni::io
