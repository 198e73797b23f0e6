#include "bake/bake.hpp"

#include <fmt/format.h>

#include "bake/chunks.hpp"
#include "bake/extras.hpp"
#include "bake/materials.hpp"
#include "bake/survey.hpp"
#include "bake/texture_plan.hpp"
#include "bake/texture_store.hpp"
#include "bake/uv_cells.hpp"
#include "base/error.hpp"
#include "base/worker_pool.hpp"
#include "scene/pose.hpp"

namespace judder {

namespace {

// Points nearer than this share of the scene's diagonal are one. The second share is of the coordinates' own size,
// for the rounding of the floats that they came in.
constexpr double weld_share = 2e-7, float_share = 1.2e-7;

int choose_clip(const Scene& scene, const Settings& settings) {
    if (settings.clip.empty()) return !scene.clips.empty() && (settings.frames || settings.time) ? 0 : none;
    std::vector<std::string_view> names;
    for (const Clip& clip : scene.clips) names.emplace_back(clip.name);
    if (settings.clip == "none" && std::ranges::count(names, "none") == 0) return none;
    return find_by_name(settings.clip, names, "clip");
}

/// CAD programs export every edge as a line beside the faces, and at this resolution those would hide the model.
bool lines_are_meant(const Scene& scene) {
    constexpr std::size_t most_meant_lines = 200;
    std::array<std::size_t, 2> faces_and_lines{};
    for (const auto& mesh : scene.meshes) {
        for (const Surface& surface : mesh->surfaces)
            faces_and_lines[surface.lines ? 1 : 0] += surface.triangle_count();
    }
    return faces_and_lines[0] == 0 || faces_and_lines[1] <= most_meant_lines;
}

/// A soup, and how it will be used.
struct Part {
    Soup soup;
    ChunkOptions options;
    double scale = 1;  ///< From its lengths to the world's.
    double rounding = 0;
    std::uint32_t surfaces = 0;
};

class Baker {
  public:
    Baker(Scene scene, const SettingLayers& layers) : scene_(std::move(scene)) {
        baked_.settings = layers.resolve();
        baked_.relaxed = layers.relaxed();
        baked_.clip = choose_clip(scene_, baked_.settings);
        baked_.source_triangles = scene_.triangle_count();
        lines_are_meant_ = lines_are_meant(scene_);
        add_extras(scene_, layers, baked_.clip);
        baked_.rig = std::move(static_cast<Rig&>(scene_));
        finishes_.emplace(scene_, layers, relaxed());
        pose_.set(baked_.rig, baked_.playing(), 0);
    }

    BakedScene run() {
        for (const auto& mesh : scene_.meshes) baked_.mesh_names.push_back(mesh->name);
        for (const Material& material : scene_.materials) baked_.material_names.push_back(material.name);
        gather();
        centre();
        bake_textures();
        baked_.moving_meshes.resize(parts_.size() - 1);
        parallel_for(parts_.size(), threads(), [&](std::size_t i) {
            (i == 0 ? baked_.still : baked_.moving_meshes[i - 1]) = bake_part(parts_[i]);
        });
        measure_extent(baked_);
        baked_.exposure = choose_exposure(baked_);
        return std::move(baked_);
    }

  private:
    bool relaxed() const { return !baked_.relaxed.empty(); }
    unsigned threads() const { return baked_.settings.threads.value_or(0); }

    void gather() {
        const std::vector<bool> moving = moving_nodes(baked_.rig, baked_.playing());
        parts_.push_back({.options = {.relaxed = relaxed()}});
        Origin next_origin = 0;
        const bool draws_lines = baked_.settings.lines.value_or(lines_are_meant_);
        for (int index = 0; index < std::ssize(moving); ++index) {
            const Node& node = baked_.rig.nodes[index];
            if (node.mesh == none) continue;
            for (const Surface& surface : scene_.meshes[node.mesh]->surfaces) {
                const std::uint32_t finish = finishes_->find(surface, node);
                if (finishes_->all[finish].invisible || surface.indices.empty() || (surface.lines && !draws_lines))
                    continue;
                baked_.origins.push_back({next_origin, index, node.mesh, surface.material});
                moving[index] ? add_mover(index, surface, finish, next_origin)
                              : add_surface(parts_[0], index, surface, finish, next_origin);
                next_origin += static_cast<Origin>(surface.triangle_count());
            }
        }
    }

    void add_mover(int node, const Surface& surface, std::uint32_t finish, Origin first_origin) {
        const bool deforms =
            !surface.morph_targets.empty() || (baked_.rig.nodes[node].skin != none && !surface.influences.empty());
        const int next_mesh = static_cast<int>(parts_.size()) - 1;
        const int mesh = deforms ? next_mesh : rigid_meshes_.try_emplace({&surface, finish}, next_mesh).first->second;
        Mover& mover = baked_.movers.emplace_back(Mover{node, mesh, none, first_origin});
        if (mesh != next_mesh) return;
        Part& part = parts_.emplace_back(
            Part{.options = {relaxed(), baked_.rig.nodes[node].role == Node::Role::plain, deforms}});
        add_surface(part, node, surface, finish, 0);
        if (deforms)
            mover.deformed =
                add_to(baked_.deforming_surfaces, needs_facets(surface, finish) ? faceted(surface) : surface);
    }

    bool needs_facets(const Surface& surface, std::uint32_t finish) const {
        const Paint& paint = finishes_->all[finish].paint;
        return paint.flat || (surface.normals.empty() && (paint.lit || paint.chrome));
    }

    /// The first part is in world space, and the others in their nodes' own.
    void add_surface(Part& part, int node, const Surface& original, std::uint32_t finish_index, Origin first_origin) {
        const Finish& finish = finishes_->all[finish_index];
        const Surface facets = needs_facets(original, finish_index) ? faceted(original) : Surface();
        const Surface& surface = facets.indices.empty() ? original : facets;
        deformer_.deform(surface, baked_.rig, pose_, node);
        const dmat4& to_world = deformer_.to_world();
        const double scale = std::max({glm::length(to_world[0]), glm::length(to_world[1]), glm::length(to_world[2])});
        if (!(scale < 1e15 && glm::length(to_world[3]) < 1e15)) {
            throw Error(fmt::format("the transform of node \"{}\" is not a number, or is over 1e15",
                                    baked_.rig.nodes[node].name),
                        "Export it again");
        }
        const bool still = &part == parts_.data();
        const dmat4 place = still ? to_world : dmat4(1);
        const dmat3 turn = normal_matrix(dmat3(place));
        if (!still) part.scale = scale;

        Soup& soup = part.soup;
        const auto base = static_cast<std::uint32_t>(soup.vertices.size());
        const vec3 plain = gamma_encoded(finish.color) * finish.gain;
        const dvec2 frames(finish.paint.flipbook.width, finish.paint.flipbook.height);
        for (std::uint32_t i = 0; i < deformer_.positions.size(); ++i) {
            const dvec3 local = deformer_.positions[i];
            soup.vertices.push_back(
                {transformed(place, local), surface.uvs.empty() ? dvec2(0) : dvec2(surface.uvs[i]) / frames,
                 normalized_or(turn * dvec3(deformer_.normals[i]), {0, 1, 0}),
                 surface.colors.empty() ? plain : gamma_encoded(finish.color * vec3(surface.colors[i])) * finish.gain,
                 i});
            part.rounding = std::max(part.rounding, largest_of(glm::abs(local)) * (still ? scale : 1) * float_share);
            if (baked_.rig.nodes[node].role < Node::Role::sky) bounds_.add(transformed(to_world, local));
        }
        const bool mirrored = glm::determinant(dmat3(place)) < 0;
        const bool loose = finish.paint.wireframe || finish.paint.depth_bias != 0;
        for (std::uint32_t i = 0; i < surface.triangle_count(); ++i) {
            const std::uint32_t* at = &surface.indices[std::size_t{3} * i];
            const std::array corners{base + at[0], base + at[mirrored ? 2 : 1], base + at[mirrored ? 1 : 2]};
            soup.faces.push_back(soup.with_corners(
                {.paint = finish_index, .origin = first_origin + i, .surface = part.surfaces, .loose = loose},
                corners));
            if (finish.paint.flat) share_color(soup, corners);
        }
        ++part.surfaces;
    }

    static void share_color(Soup& soup, const std::array<std::uint32_t, 3>& corners) {
        const vec3 mean =
            (soup.vertices[corners[0]].color + soup.vertices[corners[1]].color + soup.vertices[corners[2]].color) /
            3.0F;
        for (const std::uint32_t corner : corners) soup.vertices[corner].color = mean;
    }

    void centre() {
        if (!(bounds_.diagonal() < 1e15)) throw Error("it is over 1e15 units across", "Scale it down");
        baked_.origin = bounds_.centre();
        for (SoupVertex& vertex : parts_[0].soup.vertices) vertex.position -= baked_.origin;
        for (Part& part : parts_) {
            WideBox own;
            for (const SoupVertex& vertex : part.soup.vertices) own.add(vertex.position);
            part.soup.tolerance =
                std::max({weld_share * own.diagonal(), part.rounding, 1e-12 * bounds_.diagonal(), 1e-30});
        }
    }

    void bake_textures() {
        std::vector<TextureJob>& jobs = finishes_->texture_jobs;
        const Settings& settings = baked_.settings;
        for (const Part& part : parts_) {
            for (const Face& face : part.soup.faces) {
                const int job = finishes_->all[face.paint].texture_job;
                if (job == none) continue;
                survey(part.soup, face, part.scale, jobs[job]);
                if (part.options.deforms) jobs[job].use.can_cut = false;
            }
        }
        baked_.layout = FrameLayout::of(settings.size, settings.pal, !jobs.empty());
        if (!settings.vram_limit) {
            plan_without_limit(jobs);
        } else {
            // Relaxed frames are not drawn in VRAM, so textures get the room that they would at the usual size.
            const FrameLayout layout = relaxed() ? FrameLayout::of(Settings().size, false, true) : baked_.layout;
            fit_to_vram(jobs, layout.buffers, std::max(bounds_.diagonal(), 1e-30), threads());
        }

        const bool mask_in_use =
            std::ranges::any_of(finishes_->all, [](const Finish& finish) { return finish.paint.mask.check; });
        std::vector<StoredTexture> stored(jobs.size());
        parallel_for(jobs.size(), threads(), [&](std::size_t i) {
            stored[i] = store_texture(jobs[i], {relaxed(), settings.vram_limit, mask_in_use, settings.fog_color});
        });
        for (const Finish& finish : finishes_->all)
            add_paints(finish, finish.texture_job != none && stored[finish.texture_job].has_holes);
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            baked_.textures.emplace_back(std::move(stored[i].report)).name =
                scene_.textures[jobs[i].request.texture].name;
            std::ranges::move(stored[i].vram, std::back_inserter(baked_.vram));
            if (relaxed()) baked_.fine_textures.push_back(std::move(stored[i].fine));
        }
    }

    /// One paint for each block of the finish's texture.
    void add_paints(const Finish& finish, bool has_holes) {
        first_paints_.push_back(static_cast<std::uint32_t>(baked_.paints.size()));
        Paint paint = finish.paint;
        paint.texture.has_holes = has_holes;
        if (finish.texture_job == none || relaxed()) {
            paint.fine_texture = finish.texture_job;
            return baked_.paints.push_back(paint);
        }
        const TextureJob& job = finishes_->texture_jobs[finish.texture_job];
        paint.extent = {job.axes[0].stored, job.axes[1].stored};
        for (const PlacedTexture& block : job.blocks) {
            paint.texture = block;
            paint.texture.has_holes = has_holes;
            baked_.paints.push_back(paint);
        }
    }

    BakedMesh bake_part(Part& part) {
        Soup& soup = part.soup;
        std::vector<Face> pieces;
        pieces.reserve(soup.faces.size());
        for (Face face : soup.faces) {
            const int job = finishes_->all[face.paint].texture_job;
            face.paint = first_paints_[face.paint];
            if (job == none) {
                pieces.push_back(face);
            } else if (relaxed()) {
                pieces.push_back(map_to_fine_texture(soup, face, finishes_->texture_jobs[job]));
            } else {
                cut_to_patches(soup, face, finishes_->texture_jobs[job], pieces);
            }
        }
        soup.faces = std::move(pieces);
        if (&part == parts_.data() && baked_.settings.order == Order::automatic) {
            std::vector<bool> blended;
            for (const Paint& paint : baked_.paints) blended.push_back(paint.blend.has_value());
            baked_.tree = SortingTree::build(soup, blended);
        }
        return make_chunks(std::move(soup), baked_.paints, part.options);
    }

    Scene scene_;
    BakedScene baked_;
    std::optional<Finishes> finishes_;
    Pose pose_;
    Deformer deformer_;
    std::vector<Part> parts_;
    std::map<std::pair<const Surface*, std::uint32_t>, int> rigid_meshes_;
    std::vector<std::uint32_t> first_paints_;
    WideBox bounds_;
    bool lines_are_meant_ = true;
};

}  // namespace

int find_by_name(const std::string& wanted, const std::vector<std::string_view>& names, std::string_view kind) {
    if (const auto found = std::ranges::find(names, wanted); found != names.end())
        return static_cast<int>(found - names.begin());
    for (int i = 0; i < std::ssize(names); ++i) {
        // FBX files put the rig's name before a clip's own.
        if (wanted == fmt::to_string(i + 1) || names[i].ends_with("|" + wanted)) return i;
    }
    throw Error(fmt::format("it has no {} \"{}\"", kind, wanted), suggestion(wanted, names));
}

BakedScene bake(Scene scene, const SettingLayers& layers) {
    return Baker(std::move(scene), layers).run();
}

}  // namespace judder
