#pragma once

#include "render/emitter.hpp"
#include "render/movers.hpp"

namespace judder {

/// Takes meshes through culling, projection, splitting, lighting and keying, a chunk at a time so that the work
/// stays in the cache.
class ChunkPipeline {
  public:
    /// What one frame's chunks share.
    struct Context {
        const BakedScene& scene;
        const Lens& lens;
        const Lights& lights;
        std::span<const std::uint16_t> cell_turns;
        double time;
        Emitter& emitter;
        OrderingTable& table;
    };

    explicit ChunkPipeline(SimdTarget target) : kernels_(vertex_kernels(target)) {}

    void draw(const Instance& instance, const Context& context);

    /// Turn 0 is for the sky, and with a depth buffer there are only two more: solid things, then blended ones.
    static std::size_t turn_count(const BakedScene& scene) { return scene.tree.cells.size() + 2; }

  private:
    struct Job;

    void draw_chunk(const Job& job);
    void find_pieces(const Job& job, Splitter& splitter);
    void examine(const Job& job, std::uint16_t index, Splitter& splitter);
    bool drop_flipped_pieces(const Job& job);
    void assign_keys(const Job& job);

    VertexKernels kernels_;
    LiveVertices vertices_;
    std::vector<Piece> pieces_;
    std::vector<std::uint16_t> doubtful_;  ///< Triangles that may need splitting or clipping.
    std::vector<const Lamp*> lamps_;
};

}  // namespace judder
