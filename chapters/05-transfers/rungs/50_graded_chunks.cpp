/// @file
/// Change from the previous rung: chunks are short where the link would wait for them.
#include "../ladder.hpp"

namespace superstep::transfers {
namespace {

// [begin sizes]
constexpr size_t kLeastChunk = size_t{512} << 10;
constexpr size_t kLinkToCore = 16;  // The link against one core, while all cores copy.
constexpr size_t kPage = 4096;

/// What one core can copy while the link moves `bytes`.
size_t fits_beside(size_t bytes) {
  return std::clamp(bytes / kLinkToCore / kPage * kPage, kLeastChunk, kSlotBytes);
}

size_t growing(size_t taken, size_t) { return fits_beside(taken); }
size_t shrinking(size_t, size_t left) { return fits_beside(left); }
// [end sizes]

}  // namespace

ChunkSize graded_size(Args p) { return p.is_upload() ? growing : shrinking; }

/// \~english Shortens the chunks at the end of the copy where nothing overlaps them.
/// \~chinese 在复制过程中无法重叠的那一端缩短分块。
cudaError_t graded_chunks(Args p, cudaStream_t stream) {
  return relay_in_parallel(p, stream, graded_size(p), std::memcpy);
}

}  // namespace superstep::transfers
