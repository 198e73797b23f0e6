#include "bake/palette.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <numeric>
#include <random>

namespace judder {

namespace {

struct Sum {
    std::array<std::int64_t, 3> channels{};
    std::int64_t weight = 0;

    void add(const Sum& other) {
        for (int i = 0; i < 3; ++i) channels[i] += other.channels[i];
        weight += other.weight;
    }
    Color mean() const {
        const auto channel = [&](int i) { return static_cast<int>((2 * channels[i] + weight) / (2 * weight)); };
        return Color::of(channel(0), channel(1), channel(2));
    }
};

Color snapped(Color color) {
    return color_of(nearest_pixel(color));
}

class Clustering {
  public:
    /// Colours that agree in their top six bits are handled as one.
    explicit Clustering(std::span<const Color> colors) {
        std::vector<std::uint32_t> bin_of(std::size_t{1} << 18);
        for (const Color color : colors) {
            std::uint32_t& bin = bin_of[color.r >> 2 | color.g >> 2 << 6 | color.b >> 2 << 12];
            if (bin == 0) {
                sums_.emplace_back();
                bin = static_cast<std::uint32_t>(sums_.size());
            }
            sums_[bin - 1].add({{color.r, color.g, color.b}, 1});
        }
        for (const Sum& sum : sums_) {
            points_.push_back(sum.mean());
            unavoidable_.push_back(distance_squared(points_.back(), snapped(points_.back())));
        }
        errors_.assign(points_.size(), 1 << 20);
    }

    std::vector<Color> run(std::size_t count) {
        const bool few = count <= 32;
        add_centres(count, few ? 6 : 2);
        // A small palette finds a better arrangement if it may move freely at first.
        const int free_steps = few ? 12 : 0;
        for (int step = 0; step < free_steps + 8; ++step) {
            const std::vector<Color> before = centres_;
            move_centres(step >= free_steps);
            add_centres(count, 2);
            if (step >= free_steps && centres_ == before) break;
        }
        return centres_;
    }

  private:
    std::int64_t avoidable(std::size_t i) const { return sums_[i].weight * std::max(errors_[i] - unavoidable_[i], 0); }

    void add_centres(std::size_t count, int tries) {
        std::vector<std::int64_t> running(points_.size());
        while (centres_.size() < count) {
            std::int64_t total = 0;
            for (std::size_t i = 0; i < points_.size(); ++i) running[i] = total += avoidable(i);
            if (total == 0) return;
            std::pair<std::int64_t, Color> best{-1, {}};
            for (int attempt = 0; attempt < tries; ++attempt) {
                const auto drawn = static_cast<std::int64_t>(random_() % total);
                const Color candidate = snapped(points_[std::ranges::upper_bound(running, drawn) - running.begin()]);
                std::int64_t gain = 0;
                for (std::size_t i = 0; i < points_.size(); ++i) {
                    gain += sums_[i].weight * std::max(errors_[i] - distance_squared(points_[i], candidate), 0);
                }
                if (gain > best.first) best = {gain, candidate};
            }
            centres_.push_back(best.second);
            for (std::size_t i = 0; i < points_.size(); ++i)
                errors_[i] = std::min(errors_[i], distance_squared(points_[i], best.second));
        }
    }

    /// One step of Lloyd's method. Centres that end up unused or the same are dropped.
    void move_centres(bool snap) {
        std::vector<Sum> clusters(centres_.size());
        std::vector<int> owners(points_.size());
        const PaletteSearch search(centres_);
        for (std::size_t i = 0; i < points_.size(); ++i) clusters[owners[i] = search.nearest(points_[i])].add(sums_[i]);
        std::vector<Color> moved(clusters.size());
        centres_.clear();
        for (std::size_t i = 0; i < clusters.size(); ++i) {
            if (clusters[i].weight == 0) continue;
            moved[i] = snap ? snapped(clusters[i].mean()) : clusters[i].mean();
            if (std::ranges::count(centres_, moved[i]) == 0) centres_.push_back(moved[i]);
        }
        for (std::size_t i = 0; i < points_.size(); ++i) errors_[i] = distance_squared(points_[i], moved[owners[i]]);
    }

    std::vector<Sum> sums_;
    std::vector<Color> points_, centres_;
    std::vector<int> errors_, unavoidable_;
    std::mt19937_64 random_{1};
};

std::vector<Color> colors_of(std::span<const Pixel> pixels) {
    std::vector<Color> colors(pixels.size());
    std::ranges::transform(pixels, colors.begin(), color_of);
    return colors;
}

}  // namespace

std::vector<Pixel> choose_palette(std::span<const Color> colors, int count) {
    std::vector<Pixel> palette;
    std::bitset<1 << 15> seen;
    for (const Color color : colors) {
        const Pixel pixel = nearest_pixel(color);
        if (seen[pixel]) continue;
        seen.set(pixel);
        palette.push_back(pixel);
        if (std::ssize(palette) > count) break;
    }
    if (std::ssize(palette) <= count) return palette;
    palette.clear();
    for (const Color centre : Clustering(colors).run(count)) palette.push_back(nearest_pixel(centre));
    return palette;
}

PaletteSearch::PaletteSearch(std::span<const Pixel> palette) : PaletteSearch(colors_of(palette)) {}

PaletteSearch::PaletteSearch(std::span<const Color> palette) {
    for (const Color color : palette) {
        by_sum_.push_back({color.r + color.g + color.b, color.r, color.g, color.b, static_cast<int>(by_sum_.size())});
    }
    std::ranges::stable_sort(by_sum_, {}, &Entry::sum);
}

// Two colours whose channel sums differ by d are at least d * d / 3 apart, so the search can stop early.
int PaletteSearch::nearest(Color color) const {
    const int sum = color.r + color.g + color.b;
    int least = 1 << 20;
    int best = 0;
    const auto consider = [&](const Entry& entry) {
        if ((entry.sum - sum) * (entry.sum - sum) >= 3 * least) return false;
        const int red = entry.red - color.r, green = entry.green - color.g, blue = entry.blue - color.b;
        const int distance = red * red + green * green + blue * blue;
        best = distance < least ? entry.index : best;
        least = std::min(least, distance);
        return true;
    };
    const auto start = std::ranges::lower_bound(by_sum_, sum, {}, &Entry::sum);
    for (auto above = start; above != by_sum_.end() && consider(*above);) ++above;
    for (auto below = start; below != by_sum_.begin() && consider(*(below - 1));) --below;
    return best;
}

}  // namespace judder
