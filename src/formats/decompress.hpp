#pragma once

#include "formats/files.hpp"

namespace judder {

/// A file's bytes, unpacked a little at a time if its name ends in .zst or .xz.
class UnpackingReader {
  public:
    explicit UnpackingReader(const Path& path);
    ~UnpackingReader();
    UnpackingReader(const UnpackingReader&) = delete;
    UnpackingReader& operator=(const UnpackingReader&) = delete;

    /// Returns how many bytes it gave, which is fewer than asked only at the end.
    std::size_t read(std::span<std::byte> into);

    struct Codec;

  private:
    InputFile file_;
    std::unique_ptr<Codec> codec_;
    Bytes packed_;
    ByteView unread_;
    bool at_boundary_ = false;
};

}  // namespace judder
