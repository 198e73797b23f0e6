// psx-spx: "CDROM File Playstation EXE", "DMA Channels" and "Interrupts".
#include "formats/psx_exe.hpp"

#include <utility>

#include "formats/mips.hpp"
#include "gpu/dma.hpp"
#include "gpu/gp0_encoder.hpp"

namespace judder {

namespace {

// The kernel has the first 64 KiB of RAM, and the loader's stack the last few.
constexpr Word load_address = 0x8001'0000, end_of_room = 0x801F'F000, stack_top = 0x801F'FFF0;
constexpr std::size_t sector = 2048;
// The GPU's FIFO holds this many words, and DMA only waits for it between nodes.
constexpr std::size_t fifo_words = 16;
// The nodes and steps in which a frame differs between the two buffers.
constexpr std::size_t words_for_other_buffer = 32;

// I/O ports, from 1F800000h.
constexpr int io_page = 0x1F80;
constexpr int irq_status = 0x1070, irq_mask = 0x1074, dma_address = 0x10A0, dma_blocks = 0x10A4, dma_control = 0x10A8,
              dma_priorities = 0x10F0, gp1_and_status = 0x1814;
constexpr int vblank_irq = 1, gpu_channel_on = 0x800;
constexpr Word dma_busy = 1 << 24, dma_linked_list_to_gpu = dma_busy | 2 << 9 | 1;
constexpr Word gpu_idle = 1 << 26 | 1 << 28;
constexpr Word gp1_dma_to_gpu = Opcode::put(gp1_dma_direction) | 2;

/// The first word of RAM holds the script's address, and the code follows. Each step of the script is a routine's
/// address and its argument.
mips::Assembler player() {
    using namespace mips;
    constexpr Register io = s0, step = s1, fields_seen = s2, argument = a0, new_field = v0;
    Assembler a(load_address + 4);

    a.mtc0_status(zero);  // No interrupts: vertical blanks are polled.
    a.lui(io, io_page);
    a.sw(zero, irq_mask, io);
    a.lw(t0, dma_priorities, io);
    a.ori(t0, t0, gpu_channel_on);
    a.sw(t0, dma_priorities, io);
    a.move(fields_seen, zero);
    a.li(t0, load_address);
    a.lw(argument, 0, t0);

    a.label("go_to");
    a.move(step, argument);
    a.label("next_step");
    a.lw(t0, 0, step);
    a.lw(argument, 4, step);
    a.addiu(step, step, 8);
    a.jr(t0);

    a.label("write_gp1");
    a.sw(argument, gp1_and_status, io);
    a.b("next_step");

    a.label("send_list");
    a.li(t0, gp1_dma_to_gpu);
    a.sw(t0, gp1_and_status, io);
    a.sw(argument, dma_address, io);
    a.sw(zero, dma_blocks, io);
    a.li(t0, dma_linked_list_to_gpu);
    a.sw(t0, dma_control, io);
    a.label("await_gpu");
    a.bal("count_fields");
    a.lw(t0, dma_control, io);
    a.li(t1, dma_busy);
    a.and_(t0, t0, t1);
    a.bne(t0, zero, "await_gpu");
    a.lw(t0, gp1_and_status, io);
    a.li(t1, gpu_idle);
    a.and_(t0, t0, t1);
    a.bne(t0, t1, "await_gpu");
    a.b("next_step");

    // Always ends at the start of a blank, even when drawing ran late, so that the picture never tears.
    a.label("await_fields");
    a.bal("count_fields");
    a.beq(new_field, zero, "await_fields");
    a.sltu(t0, fields_seen, argument);
    a.bne(t0, zero, "await_fields");
    a.move(fields_seen, zero);
    a.b("next_step");

    a.label("count_fields");
    a.lw(new_field, irq_status, io);
    a.andi(new_field, new_field, vblank_irq);
    a.beq(new_field, zero, "counted");
    a.addiu(fields_seen, fields_seen, 1);
    a.addiu(t0, zero, ~vblank_irq);  // Writing a zero bit acknowledges it.
    a.sw(t0, irq_status, io);
    a.label("counted");
    a.jr(ra);
    return a;
}

bool is_control(const DrawList::Entry& entry) {
    return std::holds_alternative<Control>(entry.command);
}

}  // namespace

PsxExe::PsxExe() {
    mips::Assembler assembler = player();
    ram_ = assembler.finish();
    ram_.insert(ram_.begin(), 0);
    write_gp1_ = assembler.address_of("write_gp1");
    send_list_ = assembler.address_of("send_list");
    await_fields_ = assembler.address_of("await_fields");
    go_to_ = assembler.address_of("go_to");
}

Word PsxExe::add_node(std::span<const Word> words, Word next) {
    std::vector<Word> node{DmaHeader::Count::put(words.size()) | DmaHeader::Next::put(next)};
    node.insert(node.end(), words.begin(), words.end());
    const auto [place, is_new] = nodes_.try_emplace(node, load_address + 4 * static_cast<Word>(ram_.size()));
    if (is_new) ram_.insert(ram_.end(), node.begin(), node.end());
    return place->second;
}

void PsxExe::add_list(std::span<const DrawList::Entry> commands) {
    Word next = DmaHeader::end_of_list;
    std::vector<Word> words;
    for (auto entry = commands.rbegin(); entry != commands.rend() && fits(0); ++entry) {
        words.clear();
        // Nothing would take a read-back's data, and the GPU would wait for ever.
        if (!std::holds_alternative<ReadBack>(entry->command)) encode(entry->command, words);
        for (std::span<const Word> rest = words; !rest.empty();) {
            const std::size_t count = (rest.size() - 1) % fifo_words + 1;
            next = add_node(rest.last(count), next);
            rest = rest.first(rest.size() - count);
        }
    }
    if (next != DmaHeader::end_of_list) add_step(send_list_, next);
}

void PsxExe::add(const DrawList& list, int fields) {
    std::span<const DrawList::Entry> rest = list.entries();
    while (!rest.empty() || fields > 0) {
        if (fields > 0 && std::ranges::all_of(rest, is_control)) {
            add_step(await_fields_, std::exchange(fields, 0));
        } else if (is_control(rest[0])) {
            add_step(write_gp1_, std::get<Control>(rest[0].command).word);
            rest = rest.subspan(1);
        } else {
            const auto count = static_cast<std::size_t>(std::ranges::find_if(rest, is_control) - rest.begin());
            add_list(rest.first(count));
            rest = rest.subspan(count);
        }
    }
}

bool PsxExe::fits(int frames) const {
    return 4 * (ram_.size() + script_.size() + frames * words_for_other_buffer) <= end_of_room - load_address;
}

Bytes PsxExe::finish(bool loop) {
    ram_[0] = load_address + 4 * static_cast<Word>(ram_.size());
    add_step(go_to_, ram_[0] + 4 * static_cast<Word>(loop ? loop_start_ : script_.size()));
    const auto length = static_cast<Word>(round_up(static_cast<int>(4 * (ram_.size() + script_.size())), sector));

    Bytes exe;
    append_all(exe, std::string_view("PS-X EXE"));
    const Word entry = load_address + 4;
    append(exe, std::array<Word, 12>{0, 0, entry, 0, load_address, length, 0, 0, 0, 0, stack_top, 0});
    exe.resize(sector);
    append_all(exe, ram_);
    append_all(exe, script_);
    exe.resize(sector + length);
    return exe;
}

}  // namespace judder
