#include "formats/dump_source.hpp"

namespace judder {

namespace {

constexpr std::size_t most_words_at_once = std::size_t{1} << 21;
constexpr std::size_t most_notes = 16, longest_note = 200;

}  // namespace

void DumpSource::rewind() {
    reader_.emplace(path_);
    decoder_ = {};
    started_ = switches_display_ = false;
    notes_.clear();
    packet_ = reader_->next();
}

void DumpSource::add_control(Word word, DrawList& list) {
    const int opcode = Gp1Opcode::get(word);
    if (opcode == gp1_reset || opcode == gp1_reset_commands) decoder_ = {};
    switches_display_ = switches_display_ || opcode == gp1_enable;
    list.add(Control{word});
}

void DumpSource::add_note(const DumpPacket& packet) {
    const std::string_view text = as_text(std::as_bytes(packet.words));
    const char* kind = packet.type == DumpPacket::game_id   ? "game"
                       : packet.type == DumpPacket::comment ? "comment"
                                                            : "video";
    if (notes_.size() < most_notes) notes_.emplace_back(kind, text.substr(0, std::min(text.find('\0'), longest_note)));
}

bool DumpSource::make_frame(const Shot& /*shot*/, Frame& frame) {
    if (started_ && !packet_) return false;
    frame.relaxed = frame.continues = false;
    frame.area.reset();
    DrawList& list = frame.commands;
    list.clear();
    const auto collect = [&]<class AnyCommand>(const AnyCommand& command) {
        if constexpr (std::is_same_v<AnyCommand, Upload>) {
            list.add_copy_of(command);
        } else {
            list.add(command);
        }
    };
    bool synced = false;
    for (std::size_t words = 0; packet_ && !synced && !frame.continues; packet_ = reader_->next()) {
        switch (packet_->type) {
            case DumpPacket::gp0: decoder_.decode(packet_->words, collect); break;
            case DumpPacket::gp1:
                for (const Word word : packet_->words) add_control(word, list);
                break;
            case DumpPacket::vsync: synced = true; break;
            case DumpPacket::game_id:
            case DumpPacket::video_format:
            case DumpPacket::comment: add_note(*packet_); break;
            default: break;
        }
        words += packet_->words.size();
        frame.continues = !synced && words > most_words_at_once;
    }
    if (!packet_) {
        frame.continues = false;
        if (!decoder_.idle() && !synced) throw cut_short().in(path_.string());
    }
    if (started_ && !synced && list.entries().empty()) return false;
    // A stream that never mentions the display's switch still means its picture to be seen.
    if (!switches_display_) list.add(Control{Opcode::put(gp1_enable)});
    started_ = true;
    return true;
}

}  // namespace judder
