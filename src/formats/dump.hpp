// GPU dumps (.psxgpu). The format is GPUDUMP.md in ps1dev/standards.
#pragma once

#include <optional>

#include "formats/decompress.hpp"
#include "gpu/gpu.hpp"

namespace judder {

struct DumpPacket {
    enum Type : std::uint8_t {
        gp0,
        gp1,
        vsync,
        discard,
        read_back,
        trace_begin,
        gpu_version,
        game_id = 0x10,
        video_format,
        comment
    };
    using Length = Field<0, 24>;
    using TypeField = Field<24, 8>;

    Type type = gp0;
    std::span<const Word> words;
};

/// Whether the name ends in .psxgpu, .psxgpu.zst or .psxgpu.xz.
bool is_dump(const Path& path);

/// Streams a dump, so that memory does not grow with its length.
class DumpReader {
  public:
    explicit DumpReader(const Path& path);

    /// The words are valid until the next call. A long packet for a port comes as several; of any other long packet
    /// only the start is given.
    std::optional<DumpPacket> next();

  private:
    void read_header();
    std::span<const Word> read_words();

    std::string name_;
    UnpackingReader input_;
    std::vector<Word> words_;
    DumpPacket::Type type_ = DumpPacket::gp0;
    std::size_t words_left_ = 0;
};

/// Does to the GPU what the packet records.
void replay(const DumpPacket& packet, Gpu& gpu);

/// Appends a packet, or several if the words exceed one's length.
void append_packet(Bytes& dump, DumpPacket::Type type, std::span<const Word> words = {});

/// Appends the packets that send a list to both ports.
void append_commands(Bytes& dump, const DrawList& list);

/// The header and the packets that describe a dump of ours.
Bytes start_dump(bool pal);

}  // namespace judder
