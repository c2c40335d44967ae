#include "io/records.h"

#include "core/work.h"

#include <algorithm>
#include <vector>

namespace tafoni::io {

void write_records(OutputFile& file, const Context& context, std::size_t count,
                   const RecordFormatter& format) {
    // One task formats a chunk. A batch of chunks is formatted in parallel and then written, to bound memory.
    constexpr std::size_t records_per_chunk = 4096;
    constexpr std::size_t chunks_per_batch = 32;
    const std::size_t chunk_count = (count + records_per_chunk - 1) / records_per_chunk;
    std::vector<std::string> chunks(std::min(chunk_count, chunks_per_batch));
    for (std::size_t chunks_done = 0; chunks_done < chunk_count; chunks_done += chunks.size()) {
        chunks.resize(std::min(chunks.size(), chunk_count - chunks_done));
        parallel_for(context, chunks.size(), [&](std::size_t chunk) {
            // Neighbouring strings share a cache line, so fill a local one to avoid false sharing.
            std::string bytes = std::move(chunks[chunk]);
            bytes.clear();
            const std::size_t first = (chunks_done + chunk) * records_per_chunk;
            for (std::size_t i = first; i < std::min(first + records_per_chunk, count); ++i) format(i, bytes);
            chunks[chunk] = std::move(bytes);
        });
        for (const std::string& chunk : chunks) file.write(chunk);
    }
}

}  // namespace tafoni::io
