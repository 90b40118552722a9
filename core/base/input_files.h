// Remembers which files this process has read, so that no result is written over one of them.
#pragma once

#include <string>
#include <string_view>

namespace warpwalk {

struct FileRead {
  std::string file;  // As it was named.
};

// read_file calls this, and a Watch<FileRead> hears of it. Files that another program read for us, such as
// headers, need it too.
void note_input_file(const std::string& file);

// Throws InputError if the file has been read, under this name or through a link.
void refuse_input_file(const std::string& file);

// Writes a result that the user asked for, after that check.
void write_output_file(const std::string& file, std::string_view bytes);

}  // namespace warpwalk
