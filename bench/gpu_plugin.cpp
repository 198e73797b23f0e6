#include "gpu_plugin.hpp"

#include <dlfcn.h>

#include "gpu/gp0_encoder.hpp"

namespace judder {

namespace {

class Judder final : public Contender {
  public:
    Judder(SimdTarget target, unsigned threads) : gpu_(target) { gpu_.rasterizer().set_threads(threads); }

    void write_gp0(std::vector<Word>& words) override { gpu_.write_gp0(words); }
    void write_gp1(Word word) override { gpu_.write_gp1(word); }
    void read(std::span<Word> words) override {
        for (Word& word : words) word = gpu_.read();
    }

  private:
    Gpu gpu_;
};

class Plugin final : public Contender {
  public:
    explicit Plugin(const Path& path)
        : library_(dlopen(std::filesystem::absolute(path).c_str(), RTLD_LAZY | RTLD_LOCAL)) {
        if (library_ == nullptr) throw Error(dlerror());
        write_data_ = find<Transfer>("GPUwriteDataMem");
        read_data_ = find<Transfer>("GPUreadDataMem");
        write_status_ = find<void(Word)>("GPUwriteStatus");
        if (find<int()>("GPUinit")() < 0) throw Error("GPUinit failed");
        // P.E.Op.S dithers only when told to.
        if (auto* use_dither = static_cast<int*>(dlsym(library_, "iUseDither"))) *use_dither = 1;
    }

    void write_gp0(std::vector<Word>& words) override { write_data_(words.data(), static_cast<int>(words.size())); }
    void write_gp1(Word word) override { write_status_(word); }
    void read(std::span<Word> words) override { read_data_(words.data(), static_cast<int>(words.size())); }

  private:
    using Transfer = void(Word*, int);

    template <class Function>
    Function* find(const char* name) const {
        void* symbol = dlsym(library_, name);
        if (symbol == nullptr) throw Error(std::string("it does not export ") + name);
        return reinterpret_cast<Function*>(symbol);
    }

    void* library_;
    Transfer* write_data_ = nullptr;
    Transfer* read_data_ = nullptr;
    void (*write_status_)(Word) = nullptr;
};

}  // namespace

void Contender::reset() {
    write_gp1(0);
    const std::vector<Word> zeros(vram_size.area() / 2);
    std::vector<Word> words;
    encode(Upload{whole_vram, zeros}, words);
    write_gp0(words);
}

void Contender::play(RecordedFrames::Packets& packets) {
    for (auto& [type, words] : packets) {
        if (type == DumpPacket::gp0) write_gp0(words);
        for (std::size_t i = 0; i < words.size() && type == DumpPacket::gp1; ++i) write_gp1(words[i]);
    }
    std::vector<Word> words{0xC000'0000, 0, 0x0001'0002};
    write_gp0(words);
    read(std::span(words).first(1));
}

std::vector<Pixel> Contender::vram() {
    std::vector<Word> words;
    encode(ReadBack{whole_vram}, words);
    write_gp0(words);
    words.resize(vram_size.area() / 2);
    read(words);
    return ByteReader(std::as_bytes(std::span(words))).read_array<Pixel>(vram_size.area());
}

std::unique_ptr<Contender> make_judder(SimdTarget target, unsigned threads) {
    return std::make_unique<Judder>(target, threads);
}

std::unique_ptr<Contender> load_plugin(const Path& path) {
    return blaming(path.string(), [&] { return std::make_unique<Plugin>(path); });
}

}  // namespace judder
