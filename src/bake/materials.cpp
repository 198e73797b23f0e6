#include "bake/materials.hpp"

namespace judder {

namespace {

// The console has no alpha: a surface is absent, half there, or solid.
constexpr float faintest_alpha = 0.02F, faintest_texel_alpha = 0.15F, solid_alpha_from = 0.85F;
// Fainter than this, a quarter added looks more like it than a half does.
constexpr float average_from = 0.25F;

float mean_alpha(const Surface& surface) {
    if (surface.colors.empty()) return 1;
    double sum = 0;
    for (const vec4& color : surface.colors) sum += color.a;
    return static_cast<float>(std::round(16 * sum / static_cast<double>(surface.colors.size())) / 16);
}

}  // namespace

Finishes::Finishes(const Scene& scene, const SettingLayers& layers, bool relaxed)
    : scene_(scene), layers_(layers), relaxed_(relaxed) {}

std::uint32_t Finishes::find(const Surface& surface, const Node& node) {
    const bool blends = scene_.materials[surface.material].alpha == Material::Alpha::blend;
    const Key key{surface.material, surface.lines, node.role == Node::Role::sky || node.role == Node::Role::shadow,
                  node.depth_bias, blends ? mean_alpha(surface) : 1};
    const auto [place, is_new] = known_.try_emplace(key, static_cast<std::uint32_t>(all.size()));
    if (is_new) all.push_back(make(key));
    return place->second;
}

AlphaRule Finishes::choose_blend(const Material& material, const Settings& settings, float alpha, Finish& finish) {
    Paint& paint = finish.paint;
    AlphaRule rule{.factor = material.alpha == Material::Alpha::opaque ? 1 : alpha};
    const bool soft = material.alpha == Material::Alpha::blend;
    if (material.alpha == Material::Alpha::mask) rule.hole_below = material.alpha_cutoff;
    constexpr float never_solid = 2;

    if (material.glow || settings.blend > BlendChoice::opaque) {
        paint.blend =
            material.glow
                ? Blend::add
                : static_cast<Blend>(static_cast<int>(settings.blend) - static_cast<int>(BlendChoice::average));
        rule.solid_from = never_solid;
        rule.premultiply = soft && paint.blend != Blend::average;
        if (soft) rule.hole_below = rule.premultiply ? faintest_alpha : faintest_texel_alpha * alpha;
        if (rule.premultiply && !paint.textured) finish.gain *= alpha;
    } else if (soft) {
        const auto cutout = [&] {
            const auto [place, is_new] = cutouts_.try_emplace(material.texture);
            if (is_new) place->second = is_cutout(*scene_.textures[material.texture].image);
            return place->second;
        };
        paint.true_alpha = settings.transparency == Transparency::alpha;
        const bool solid = alpha >= (paint.true_alpha ? 1 : solid_alpha_from);
        if (settings.blend == BlendChoice::opaque || (solid && (!paint.textured || cutout()))) {
            rule = {.hole_below = 0.5F};
            paint.true_alpha = false;
        } else {
            paint.blend = alpha < average_from && !paint.true_alpha ? Blend::add_quarter : Blend::average;
            paint.alpha = alpha;
            rule = {alpha, faintest_texel_alpha * alpha, solid_alpha_from, false, paint.true_alpha};
            finish.invisible = alpha < faintest_alpha;
        }
    }
    if (!paint.textured && material.alpha == Material::Alpha::mask) finish.invisible = alpha < material.alpha_cutoff;
    // Halfway between a hole's alpha and that of the faintest texel that is drawn.
    if (rule.hole_below > 0)
        paint.least_alpha = rule.keep ? 1 : (rule.solid_from > 0 ? blended_alpha : solid_alpha) / 2.0F;
    return rule;
}

int Finishes::request_texture(const TextureRequest& request) {
    const auto same = std::ranges::find(texture_jobs, request, &TextureJob::request);
    if (same != texture_jobs.end()) return static_cast<int>(same - texture_jobs.begin());
    return add_to(texture_jobs, {.request = request, .image = scene_.textures[request.texture].image.get()});
}

Finish Finishes::make(const Key& key) {
    const Material& material = scene_.materials[key.material];
    Settings settings = layers_.resolve(material.name);
    if (key.backdrop) {  // The sky and shadows are no part of the model, so only the pixel pipeline's settings apply.
        static_cast<MaterialSettings&>(settings) = {
            .dither = settings.dither,
            .blend = material.texture == none && material.alpha == Material::Alpha::blend ? BlendChoice::subtract
                                                                                          : BlendChoice::automatic,
            .fog = material.alpha == Material::Alpha::blend ? settings.fog : Fog::off,
            .affine = settings.affine,
            .filter = settings.filter};
    }
    Finish finish{.color = vec3(material.color),
                  .gain = unit_color(settings.tint) * static_cast<float>(settings.brightness)};
    Paint& paint = finish.paint;
    paint.material = key.material;
    paint.lines = key.lines;
    paint.wireframe = settings.wireframe || key.lines;
    paint.textured = material.texture != none && settings.textured && !paint.wireframe;
    paint.raw = settings.raw && paint.textured;
    paint.lit = !paint.raw && !key.lines && !material.glow &&
                (settings.shading == Shading::automatic ? !material.unlit : settings.shading != Shading::unlit);
    paint.flat = settings.shading == Shading::flat;
    paint.overbright = settings.overbright;
    paint.double_sided =
        key.lines || (settings.sides == Sides::automatic ? material.double_sided : settings.sides == Sides::both);
    paint.chrome = settings.chrome;
    paint.dithered = settings.dither == Dither::console;
    paint.mask = {settings.mask_set, settings.mask_check};
    paint.fog = settings.fog;
    paint.depth_bias = static_cast<float>(settings.depth_bias) + key.depth_bias;
    paint.scroll = settings.scroll;
    paint.flipbook = settings.flipbook;
    paint.flipbook_fps = static_cast<float>(settings.flipbook_fps);
    paint.filter = settings.filter;
    paint.mipmaps = settings.mipmaps;
    paint.affine = static_cast<float>(settings.affine);
    paint.affine_floor = static_cast<float>(settings.affine_floor.value_or(settings.affine));

    const AlphaRule alpha =
        choose_blend(material, settings, std::clamp(material.color.a * key.vertex_alpha, 0.0F, 1.0F), finish);
    // Light that is added or taken away fades to nothing, whatever colour the fog has.
    if (paint.fog != Fog::off && paint.blend.value_or(Blend::average) != Blend::average) paint.fog = Fog::modulate;
    if (material.glow && !paint.textured) finish.invisible = true;

    const float full = paint.textured ? neutral_color.r : 255;
    finish.gain *= full;
    if (!material.unlit) paint.glow = rounded_color(gamma_encoded(material.emissive) * full);
    if (settings.emissive) paint.glow = rounded_color(unit_color(*settings.emissive) * full);

    if (!paint.textured || finish.invisible) return finish;
    const bool whole = paint.chrome || paint.flipbook.area() > 1;
    finish.texture_job = request_texture({material.texture,
                                          whole ? std::array{Wrap::clamp, Wrap::clamp} : material.wrap,
                                          alpha,
                                          settings.texture_bits,
                                          settings.texture_size.value_or(0),
                                          relaxed_ || paint.fog == Fog::modulate ? Fog::off : paint.fog,
                                          {!whole && paint.scroll.x != 0, !whole && paint.scroll.y != 0},
                                          whole,
                                          paint.mipmaps});
    return finish;
}

}  // namespace judder
