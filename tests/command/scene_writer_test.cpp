#include "formats/scene_writer.hpp"

#include "support/command.hpp"

namespace judder::test {

namespace {

class SceneWriter : public CommandTest {
  protected:
    static std::string text_in(const std::string& path) { return std::string(as_text(read_file(path))); }

    std::string edited(const std::string& text, const SettingEdits& edits) const {
        const std::string path = scratch.write("scene.toml", text);
        save_scene_file(path, edits, path);
        return text_in(path);
    }
};

TEST_F(SceneWriter, OnlyTheChangedValuesAreTouched) {
    EXPECT_EQ(edited("# Mine\nclip = 'é'  # é\nfov   = 40 # wide\ncamera = [\n 1, 2,\n 3] # here\n\n[[model]] # "
                     "é\nfile = 'a.glb'",
                     {{{"fov", "55"}, {"camera", "4,5.5,6"}, {"clip", "say \"hi\"\n"}, {"pal", "on"}}}),
              "# Mine\nclip = \"say \\\"hi\\\"\\n\"  # é\nfov   = 55 # wide\ncamera = [4,5.5,6] # here\npal = true\n\n"
              "[[model]] # é\nfile = 'a.glb'\n");
    EXPECT_EQ(edited("\xEF\xBB\xBF"
                     "fov = 40\r\n[[model]]\r\n",
                     {{{"fov", "auto"}, {"tint", "FF0000"}}}),
              "\xEF\xBB\xBF"
              "fov = \"auto\"\r\ntint = \"#ff0000\"\r\n[[model]]\r\n");
    EXPECT_EQ(edited("# Title\n\n[[model]]\n", {{{"size", "64x48"}}}), "# Title\nsize = \"64x48\"\n\n[[model]]\n");
}

TEST_F(SceneWriter, AMaterialIsFoundHoweverItIsWritten) {
    const SettingEdits raw{{}, {{"é.x", {{"raw", "on"}}}}};
    EXPECT_EQ(edited("", raw), "\n\n[material.\"é.x\"]\nraw = true\n");
    EXPECT_EQ(edited("[material.'é.x']\n[[model]]\n", raw), "[material.'é.x']\nraw = true\n[[model]]\n");
    EXPECT_EQ(edited("[material.'é.x']\n  chrome = true\n", raw), "[material.'é.x']\n  chrome = true\n  raw = true\n");
    EXPECT_EQ(edited("material.'é.x'.chrome = true\n", raw),
              "material.'é.x'.chrome = true\nmaterial.'é.x'.raw = true\n");
    EXPECT_EQ(edited("[material]\n'é.x' = { raw = false }\n", raw), "[material]\n'é.x' = { raw = true }\n");
    EXPECT_EQ(edited("[material]\n'é.x' = { chrome = true }\n", raw),
              "[material]\n'é.x' = { raw = true, chrome = true }\n");
}

TEST_F(SceneWriter, WhatCannotBeSavedLosesNothing) {
    const std::string other = scratch.write("other.toml", "# Precious\n"),
                      broken = scratch.write("broken.toml", "fov = \n");
    EXPECT_THROW(save_scene_file(demo("walker.glb"), {}, other), Error);
    EXPECT_THROW(save_scene_file(broken, {{{"pal", "on"}}}, broken), Error);
    EXPECT_EQ(text_in(other), "# Precious\n");
    EXPECT_EQ(text_in(broken), "fov = \n");
}

TEST_F(SceneWriter, ACopyInAnotherFolderFindsItsFiles) {
    for (const std::string name : {"crypt.toml", "street.toml", "walker.glb"}) {
        save_scene_file(demo(name), {{{"dither", "off"}}}, scratch / (name + ".toml"));
        EXPECT_EQ(render(scratch / (name + ".toml")), render(demo(name), {"--dither", "off"})) << name;
    }
}

TEST_F(SceneWriter, TheCopiedCommandRunsInAShellWhateverTheNames) {
    const std::string model = scratch.write("it's $(a) `b`.glb", read_file(demo("walker.glb")));
    const std::string command =
        render_command(model, {{"camera", "-2,1,3"}, {"tint", "#ff8080"}, {"clip", ""}, {"pal", "on"}, {"scale", "1"}});
    const Outcome outcome =
        run({"sh", "-c", R"(cd "$0" && PATH="$1:$PATH" && )" + command, scratch / "", JUDDER_BINARY_DIR});
    ASSERT_EQ(outcome.err, "");
    const Image copied = read_png(scratch / "picture.png");
    EXPECT_EQ(copied, render(model, {"--camera=-2,1,3", "--tint", "#ff8080", "--pal"}));
}

}  // namespace

}  // namespace judder::test
