#include <random>

#include "gte/batch.hpp"
#include "gte/gte.hpp"
#include "support/support.hpp"

namespace judder::test {
namespace {

constexpr std::size_t count = 256;
constexpr Word sf = Gte::Sf::mask, lm = Gte::Lm::mask;
using Column = std::array<std::int32_t, count>;

class GteBatch : public testing::Test {
  protected:
    /// Sizes are spread over every magnitude, so that both ordinary values and saturation come up.
    std::int32_t any(int bits) {
        const auto value = static_cast<std::int32_t>(random_());
        return value >> (32 - bits + (random_() % 2 == 0 ? 0 : random_() % bits));
    }
    Column column(int bits, std::int32_t mask = -1) {
        Column values;
        for (std::int32_t& value : values) value = any(bits) & mask;
        return values;
    }
    gte::Matrix matrix(unsigned first) {
        gte::Matrix values;
        std::array<Word, 5> words{};
        for (unsigned i = 0; i < 9; ++i) {
            values[i / 3][i % 3] = static_cast<std::int16_t>(any(16));
            words[i / 2] |= LowHalf::put(values[i / 3][i % 3]) << (i % 2 * 16);
        }
        for (unsigned i = 0; i < words.size(); ++i) chip.write(first + i, words[i]);
        return values;
    }
    std::int32_t set(unsigned index, std::int32_t value) {
        chip.write(index, value);
        return value;
    }
    void set_vertex(const std::array<Column, 3>& from, std::size_t i) {
        chip.write(Gte::vxy0, LowHalf::put(from[0][i]) | HighHalf::put(from[1][i]));
        chip.write(Gte::vz0, from[2][i]);
    }
    std::int32_t get(unsigned index) const { return static_cast<std::int32_t>(chip.read(index)); }
    static gte::Inputs inputs(const std::array<Column, 3>& from) {
        return {from[0].data(), from[1].data(), from[2].data()};
    }

    template <class Check>
    void for_many_rounds(const Check& check) {
        for (const SimdTarget target : supported_simd_targets()) {
            SCOPED_TRACE(name_of(target));
            for (int round = 0; round < 300 && !HasFailure(); ++round) check(gte::batch_for(target));
        }
    }

    Gte chip;

  private:
    std::mt19937 random_{1};
};

TEST_F(GteBatch, ProjectsLikeRtps) {
    for_many_rounds([&](const gte::Batch& batch) {
        const gte::Projection projection{
            matrix(Gte::rotation),
            {set(Gte::translation, any(32)), set(Gte::translation + 1, any(16)), set(Gte::translation + 2, any(17))},
            set(Gte::ofx, any(32)),
            set(Gte::ofy, any(26)),
            static_cast<std::uint16_t>(set(Gte::h, std::abs(any(17)))),
            static_cast<std::int16_t>(set(Gte::dqa, any(16))),
            set(Gte::dqb, any(32))};
        const std::array vertices{column(16), column(16), column(16)};
        Column sxy, sz, ir0;
        batch.project(projection, inputs(vertices), {sxy.data(), sz.data(), ir0.data()}, count);
        for (std::size_t i = 0; i < count; ++i) {
            set_vertex(vertices, i);
            chip.execute(Gte::rtps | sf);
            ASSERT_EQ((std::array{sxy[i], sz[i], ir0[i]}), (std::array{get(Gte::sxy2), get(Gte::sz3), get(Gte::ir0)}));
        }
    });
}

TEST_F(GteBatch, CullsLikeNclipAndSortsLikeAvsz3) {
    for_many_rounds([&](const gte::Batch& batch) {
        const std::array corners{column(32), column(32), column(32)};
        const std::array depths{column(17, 0xFFFF), column(17, 0xFFFF), column(17, 0xFFFF)};
        Column areas, slots;
        batch.clip_normal(inputs(corners), areas.data(), count);
        batch.average_depth(static_cast<std::int16_t>(set(Gte::zsf3, any(16))), inputs(depths), slots.data(), count);
        for (std::size_t i = 0; i < count; ++i) {
            for (unsigned corner = 0; corner < 3; ++corner) {
                set(Gte::sxy0 + corner, corners[corner][i]);
                set(Gte::sz1 + corner, depths[corner][i]);
            }
            chip.execute(Gte::nclip);
            ASSERT_EQ(areas[i], get(Gte::mac0));
            chip.execute(Gte::avsz3);
            ASSERT_EQ(slots[i], get(Gte::otz));
        }
    });
}

TEST_F(GteBatch, LightsLikeNccsAndFadesLikeDpcs) {
    for_many_rounds([&](const gte::Batch& batch) {
        const gte::Lighting lighting{matrix(Gte::light_matrix), matrix(Gte::color_matrix)};
        const gte::Vector far_color{set(Gte::far_color, any(13) & 0xFFF), set(Gte::far_color + 1, any(13) & 0xFFF),
                                    set(Gte::far_color + 2, any(13) & 0xFFF)};
        const std::array normals{column(16), column(16), column(16)};
        const std::array background{column(32), column(14), column(14)};
        const Column colors = column(32);
        Column ir0 = column(13, 0xFFF);
        ir0[0] = gte::unit;
        Column lit = colors, faded = colors;
        batch.light(lighting, inputs(normals), inputs(background), lit.data(), count);
        batch.depth_cue(far_color, ir0.data(), faded.data(), count);
        for (std::size_t i = 0; i < count; ++i) {
            set_vertex(normals, i);
            set(Gte::rgbc, colors[i]);
            for (unsigned axis = 0; axis < 3; ++axis) set(Gte::background_color + axis, background[axis][i]);
            chip.execute(Gte::nccs | sf | lm);
            ASSERT_EQ(lit[i], get(Gte::rgb2));
            set(Gte::ir0, ir0[i]);
            chip.execute(Gte::dpcs | sf);
            ASSERT_EQ(faded[i], get(Gte::rgb2));
        }
    });
}

}  // namespace
}  // namespace judder::test
