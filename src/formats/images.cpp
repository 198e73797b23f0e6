#include "formats/images.hpp"

#include <fmt/format.h>
#include <spng.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <array>
#include <cstdlib>
#include <memory>

namespace judder {

namespace {

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

Error unreadable(const std::string& reason) {
    return Error("the image cannot be read (" + reason + ")", "Save it again as PNG, JPEG, WebP, TGA or BMP");
}

Size checked_size(long long width, long long height) {
    if (width < 1 || height < 1) throw unreadable("it has no pixels");
    if (std::max(width, height) > longest_image_side || width * height > most_image_pixels) {
        throw Error(fmt::format("the image is {}x{}, and the limits are {} a side and 8192x8192 in all", width, height,
                                longest_image_side),
                    "Scale it down");
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

void check(int spng_result) {
    if (spng_result != 0) throw unreadable(spng_strerror(spng_result));
}

PngContext new_encoder(Size size, spng_color_type type) {
    PngContext context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{static_cast<std::uint32_t>(size.width),
                     static_cast<std::uint32_t>(size.height),
                     8,
                     static_cast<std::uint8_t>(type),
                     0,
                     0,
                     0};
    check(spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1));
    check(spng_set_ihdr(context.get(), &header));
    return context;
}

/// Repeated rows, which scaled pictures are made of, cost almost nothing under the "up" filter.
Bytes encode(const PngContext& context, ByteView pixels) {
    check(spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, 2));
    check(spng_set_option(context.get(), SPNG_IMG_COMPRESSION_STRATEGY, 0));
    check(spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP));
    check(spng_encode_image(context.get(), pixels.data(), pixels.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
    std::size_t length = 0;
    int result = 0;
    const std::unique_ptr<void, decltype(&std::free)> data(spng_get_png_buffer(context.get(), &length, &result),
                                                           std::free);
    check(result);
    const auto* start = static_cast<const std::byte*>(data.get());
    return {start, start + length};
}

}  // namespace

void check_picture_size(Size size) {
    if (std::max(size.width, size.height) > longest_image_side || 1LL * size.width * size.height > most_image_pixels)
        throw UsageError(fmt::format("the picture would be {}x{}", size.width, size.height), "Use a smaller --scale");
}

bool is_image(const Path& path) {
    constexpr std::array<std::string_view, 8> extensions{".png", ".jpg", ".jpeg", ".webp",
                                                         ".tga", ".bmp", ".gif",  ".psd"};
    return std::ranges::count(extensions, extension_of(path)) > 0;
}

Image decode_image(ByteView bytes) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    int width = 0;
    int height = 0;
    if (WebPGetInfo(data, bytes.size(), &width, &height) != 0) {
        Image image(checked_size(width, height));
        auto* pixels = reinterpret_cast<std::uint8_t*>(image.values().data());
        if (WebPDecodeRGBAInto(data, bytes.size(), pixels, image.values().size_bytes(), width * 4) == nullptr) {
            throw unreadable("damaged WebP data");
        }
        return image;
    }
    const auto length = static_cast<int>(bytes.size());
    int channels = 0;
    if (stbi_info_from_memory(data, length, &width, &height, &channels) == 0) throw unreadable("unknown type");
    checked_size(width, std::abs(height));
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(data, length, &width, &height, &channels, 4), stbi_image_free);
    if (!pixels) throw unreadable("it is damaged or cut short");
    Image image({width, height});
    std::memcpy(image.values().data(), pixels.get(), image.values().size_bytes());
    return image;
}

Image IndexedImage::to_image() const {
    Image image(indices.size());
    std::ranges::transform(indices.values(), image.values().begin(),
                           [&](std::size_t index) { return index < palette.size() ? palette[index] : Color{}; });
    return image;
}

std::optional<IndexedImage> decode_indexed_png(ByteView bytes) {
    const PngContext context(spng_ctx_new(0), spng_ctx_free);
    spng_ihdr header{};
    if (spng_set_png_buffer(context.get(), bytes.data(), bytes.size()) != 0 ||
        spng_get_ihdr(context.get(), &header) != 0 || header.color_type != SPNG_COLOR_TYPE_INDEXED) {
        return std::nullopt;
    }
    IndexedImage image{Grid<std::uint8_t>(checked_size(header.width, header.height)), {}};
    spng_plte colors{};
    spng_trns alphas{};
    check(spng_get_plte(context.get(), &colors));
    spng_get_trns(context.get(), &alphas);
    for (std::uint32_t i = 0; i < colors.n_entries; ++i) {
        const spng_plte_entry& entry = colors.entries[i];
        image.palette.push_back(
            Color::of(entry.red, entry.green, entry.blue, i < alphas.n_type3_entries ? alphas.type3_alpha[i] : 255));
    }
    std::size_t length = 0;
    check(spng_decoded_image_size(context.get(), SPNG_FMT_PNG, &length));
    std::vector<std::uint8_t> packed(length);
    check(spng_decode_image(context.get(), packed.data(), length, SPNG_FMT_PNG, 0));
    const int bits = header.bit_depth;
    for (int y = 0; y < image.indices.height(); ++y) {
        const std::uint8_t* row = &packed[y * (length / header.height)];
        for (int x = 0; x < image.indices.width(); ++x) {
            image.indices.at(x, y) = row[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1 << bits) - 1);
        }
    }
    return image;
}

Bytes encode_png(const Image& image) {
    if (std::ranges::any_of(image.values(), [](Color color) { return color.a != 255; })) {
        return encode(new_encoder(image.size(), SPNG_COLOR_TYPE_TRUECOLOR_ALPHA), std::as_bytes(image.values()));
    }
    Bytes opaque(image.values().size() * 3);
    for (std::size_t i = 0; i < image.values().size(); ++i) std::memcpy(&opaque[3 * i], &image.values()[i], 3);
    return encode(new_encoder(image.size(), SPNG_COLOR_TYPE_TRUECOLOR), opaque);
}

Bytes encode_png(const IndexedImage& image) {
    const PngContext context = new_encoder(image.indices.size(), SPNG_COLOR_TYPE_INDEXED);

    spng_plte colors{};
    spng_trns alphas{};
    for (const Color color : image.palette) {
        alphas.type3_alpha[colors.n_entries] = color.a;
        colors.entries[colors.n_entries++] = {color.r, color.g, color.b, 255};
        if (color.a != 255) alphas.n_type3_entries = colors.n_entries;
    }
    check(spng_set_plte(context.get(), &colors));
    if (alphas.n_type3_entries > 0) check(spng_set_trns(context.get(), &alphas));
    return encode(context, std::as_bytes(image.indices.values()));
}

}  // namespace judder
