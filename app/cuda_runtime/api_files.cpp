// A program's reading and writing of files. The system would fail on a page that the runtime has closed.
#include <cstdio>
#include <istream>
#include <ostream>

#include "app/cuda_runtime/gpu.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

extern "C" {

long __wrap_read(int file, void* to, size_t bytes) {
  Gpu::announce_host_access({address_of(to), bytes}, true);
  return os::read_descriptor(file, to, bytes);
}
long __wrap_write(int file, const void* from, size_t bytes) {
  Gpu::announce_host_access({address_of(from), bytes}, false);
  return os::write_descriptor(file, from, bytes);
}
size_t __wrap_fread(void* to, size_t size, size_t count, std::FILE* file) {
  Gpu::announce_host_access({address_of(to), size * count}, true);
  return std::fread(to, size, count, file);
}
size_t __wrap_fwrite(const void* from, size_t size, size_t count, std::FILE* file) {
  Gpu::announce_host_access({address_of(from), size * count}, false);
  return std::fwrite(from, size, count, file);
}
std::istream* __wrap__ZNSi4readEPcl(std::istream* stream, char* to, std::streamsize bytes) {
  Gpu::announce_host_access({address_of(to), static_cast<std::uint64_t>(bytes)}, true);
  return &stream->read(to, bytes);
}
std::ostream* __wrap__ZNSo5writeEPKcl(std::ostream* stream, const char* from, std::streamsize bytes) {
  Gpu::announce_host_access({address_of(from), static_cast<std::uint64_t>(bytes)}, false);
  return &stream->write(from, bytes);
}

}  // extern "C"
