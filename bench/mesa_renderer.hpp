#pragma once

#include "render/source.hpp"
#include "scene/scene.hpp"

struct osmesa_context;

namespace judder {

/// Draws a scene at rest, unlit, with Mesa's llvmpipe on one thread: an independent picture to compare with, and a
/// peer to time. Only one may exist at a time.
class MesaRenderer {
  public:
    struct Options {
        Size size;
        Filter filter = Filter::nearest;
        bool mipmaps = false;
        int longest_texture_side = 4096;
        Color background;
    };

    MesaRenderer(const Scene& scene, const Options& options);
    ~MesaRenderer();
    MesaRenderer(const MesaRenderer&) = delete;
    MesaRenderer& operator=(const MesaRenderer&) = delete;

    /// Returns once it is drawn.
    const Image& draw(const View& view);

  private:
    struct Batch {
        Material material;
        unsigned vertices = 0, indices = 0, texture = 0;
        int index_count = 0;
    };

    void add_batch(const Scene& scene, int material, const Options& options);

    Image picture_;
    osmesa_context* context_ = nullptr;
    std::vector<Batch> batches_;
    WideBox bounds_;
};

}  // namespace judder
