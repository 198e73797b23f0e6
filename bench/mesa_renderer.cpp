#include "mesa_renderer.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <cstdlib>
#include <glm/gtc/matrix_transform.hpp>

#include "bake/texels.hpp"
#include "base/error.hpp"
#include "scene/pose.hpp"

namespace judder {

namespace {

struct GlVertex {
    vec3 position;
    vec2 uv;
    Color color;
};

template <class Value>
unsigned make_buffer(GLenum target, const std::vector<Value>& values) {
    unsigned buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(Value)), values.data(), GL_STATIC_DRAW);
    return buffer;
}

unsigned make_texture(const Image& full, const Material& material, const MesaRenderer::Options& options) {
    const int longest = std::max(full.width(), full.height()), limit = std::min(longest, options.longest_texture_side);
    const Image image =
        resample(full, Rect::at(0, 0, full.size()),
                 {std::max(full.width() * limit / longest, 1), std::max(full.height() * limit / longest, 1)});
    constexpr std::array wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const bool smooth = options.filter != Filter::nearest;
    unsigned texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, options.mipmaps ? GL_TRUE : GL_FALSE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps.at(static_cast<std::size_t>(material.wrap[0])));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps.at(static_cast<std::size_t>(material.wrap[1])));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    !options.mipmaps ? smooth ? GL_LINEAR : GL_NEAREST
                    : smooth         ? GL_LINEAR_MIPMAP_NEAREST
                                     : GL_NEAREST_MIPMAP_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width(), image.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.values().data());
    return texture;
}

void enable(GLenum feature, bool on) {
    on ? glEnable(feature) : glDisable(feature);
}

}  // namespace

MesaRenderer::MesaRenderer(const Scene& scene, const Options& options) : picture_(options.size) {
    // With no rasterizer threads, llvmpipe does all its work on the caller's.
    setenv("LP_NUM_THREADS", "0", 1);
    context_ = OSMesaCreateContextExt(OSMESA_RGBA, 24, 0, 0, nullptr);
    if (context_ == nullptr || OSMesaMakeCurrent(context_, picture_.values().data(), GL_UNSIGNED_BYTE, picture_.width(),
                                                 picture_.height()) == 0) {
        throw Error("OSMesa did not start");
    }
    OSMesaPixelStore(OSMESA_Y_UP, 0);
    const vec3 background = unit_color(options.background);
    glClearColor(background.r, background.g, background.b, 1);
    glEnable(GL_DEPTH_TEST);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (const GLenum array : {GL_VERTEX_ARRAY, GL_TEXTURE_COORD_ARRAY, GL_COLOR_ARRAY}) glEnableClientState(array);
    for (int material = 0; material < std::ssize(scene.materials); ++material) add_batch(scene, material, options);
    std::ranges::stable_sort(batches_, {}, [](const Batch& batch) { return batch.material.alpha; });
}

MesaRenderer::~MesaRenderer() {
    OSMesaDestroyContext(context_);
}

void MesaRenderer::add_batch(const Scene& scene, int material_index, const Options& options) {
    const Material& material = scene.materials[material_index];
    Pose pose;
    pose.set(scene, nullptr, 0);
    Deformer deformer;
    std::vector<GlVertex> vertices;
    std::vector<std::uint32_t> indices;
    for (int node = 0; node < std::ssize(scene.nodes); ++node) {
        if (scene.nodes[node].mesh == none) continue;
        for (const Surface& surface : scene.meshes[scene.nodes[node].mesh]->surfaces) {
            if (surface.material != material_index || surface.lines || material.glow) continue;
            deformer.deform(surface, scene, pose, node);
            const bool mirrored = glm::determinant(deformer.to_world()) < 0;
            for (std::size_t i = 0; i < surface.indices.size(); ++i) {
                indices.push_back(static_cast<std::uint32_t>(vertices.size()) +
                                  surface.indices[mirrored ? i / 3 * 3 + 2 - i % 3 : i]);
            }
            for (std::size_t i = 0; i < surface.positions.size(); ++i) {
                const vec4 color = material.color * (surface.colors.empty() ? vec4(1) : surface.colors[i]);
                GlVertex& vertex = vertices.emplace_back(GlVertex{
                    transformed(deformer.to_world(), deformer.positions[i]),
                    surface.uvs.empty() ? vec2(0) : surface.uvs[i], rounded_color(gamma_encoded(color) * 255.0F)});
                vertex.color.a = rounded_color(vec3(color.a * 255)).r;
                bounds_.add(vertex.position);
            }
        }
    }
    if (indices.empty()) return;
    batches_.push_back(
        {material, make_buffer(GL_ARRAY_BUFFER, vertices), make_buffer(GL_ELEMENT_ARRAY_BUFFER, indices),
         material.texture == none ? 0 : make_texture(*scene.textures[material.texture].image, material, options),
         static_cast<int>(indices.size())});
}

const Image& MesaRenderer::draw(const View& view) {
    const double far = glm::distance(view.position, bounds_.centre()) + bounds_.diagonal();
    const double near = std::max(far / 20'000, far - 1.6 * bounds_.diagonal());
    const dmat4 projection =
        glm::perspective(glm::radians(view.fov), 1.0 * picture_.width() / picture_.height(), near, far);
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixd(&(projection * glm::lookAt(view.position, view.position - view.axes[2], view.axes[1]))[0][0]);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const Batch& batch : batches_) {
        enable(GL_CULL_FACE, !batch.material.double_sided);
        enable(GL_TEXTURE_2D, batch.texture != 0);
        enable(GL_BLEND, batch.material.alpha == Material::Alpha::blend);
        enable(GL_ALPHA_TEST, batch.material.alpha != Material::Alpha::opaque);
        glAlphaFunc(GL_GEQUAL, batch.material.alpha == Material::Alpha::mask ? batch.material.alpha_cutoff : 0.01F);
        glBindTexture(GL_TEXTURE_2D, batch.texture);
        glBindBuffer(GL_ARRAY_BUFFER, batch.vertices);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch.indices);
        // NOLINTBEGIN(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
        glVertexPointer(3, GL_FLOAT, sizeof(GlVertex), nullptr);
        glTexCoordPointer(2, GL_FLOAT, sizeof(GlVertex), reinterpret_cast<void*>(offsetof(GlVertex, uv)));
        glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(GlVertex), reinterpret_cast<void*>(offsetof(GlVertex, color)));
        // NOLINTEND(performance-no-int-to-ptr)
        glDrawElements(GL_TRIANGLES, batch.index_count, GL_UNSIGNED_INT, nullptr);
    }
    glFinish();
    return picture_;
}

}  // namespace judder
