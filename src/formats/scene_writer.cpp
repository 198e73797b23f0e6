#include "formats/scene_writer.hpp"

#include <fmt/format.h>

#include <sstream>

#include "formats/scene_parts.hpp"

namespace judder {

namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::string in_quotes(const std::string& text) {
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return stream.str();
}

std::string toml_value(const std::string& name, const std::string& text) {
    using Type = Setting::Type;
    const Setting& setting = find_setting(name);
    if (text == "auto" || setting.type == Type::text) return in_quotes(text);
    Settings parsed;
    setting.set(parsed, text);
    std::string usual = setting.get(parsed);
    if (setting.type == Type::flag) return usual == "on" ? "true" : "false";
    if (setting.type == Type::integer || setting.type == Type::number) return usual;
    return setting.type == Type::pair || setting.type == Type::point ? "[" + usual + "]" : in_quotes(usual);
}

/// TOML that is changed in place, at the positions that the parser gives.
class TomlText {
  public:
    TomlText(std::string text, std::string name)
        : text_(std::move(text)),
          name_(std::move(name)),
          newline_(text_.find("\r\n") != std::string::npos ? "\r\n" : "\n") {
        if (!text_.ends_with('\n')) text_ += newline_;
        top_ = toml::parse(text_, name_);
    }

    const std::string& text() const { return text_; }
    const toml::table& top() const { return top_; }

    void replace(const toml::node& node, const std::string& value) {
        const std::size_t begin = offset_of(node.source().begin);
        splice(begin, offset_of(node.source().end) - begin, value);
    }

    void set(const std::string& key, const std::string& value) {
        if (const toml::node* old = top_.get(key)) return replace(*old, value);
        toml::source_index line = 0;
        for (const auto& [name, node] : top_) {
            if (node.is_value() || (node.is_array() && !node.is_array_of_tables()))
                line = std::max(line, node.source().end.line);
        }
        // With no key to follow, it goes under the opening comment.
        while (text_.compare(offset_of({line + 1, 1}), 1, "#") == 0 && top_has_no_key_before(line + 1)) ++line;
        splice(offset_of({line + 1, 1}), 0, key + " = " + value + newline_);
    }

    void set_for_material(const std::string& material, const std::string& key, const std::string& value) {
        const toml::table* table = top_["material"][material].as_table();
        const std::string entry = key + " = " + value;
        if (table == nullptr)
            return splice(text_.size(), 0,
                          fmt::format("{0}[material.{1}]{0}{2}{0}", newline_, in_quotes(material), entry));
        if (const toml::node* old = table->get(key)) return replace(*old, value);
        if (table->is_inline())
            return splice(offset_of(table->source().begin) + 1, 0, " " + entry + (table->empty() ? " " : ","));
        if (table->empty()) return splice(offset_of({table->source().begin.line + 1, 1}), 0, entry + newline_);
        // A new line starts as its neighbour does, with any indent and dotted prefix.
        const toml::source_position key_start = table->begin()->first.source().begin;
        const std::size_t line_start = offset_of({key_start.line, 1});
        splice(offset_of({table->begin()->second.source().end.line + 1, 1}), 0,
               text_.substr(line_start, offset_of(key_start) - line_start) + entry + newline_);
    }

  private:
    bool top_has_no_key_before(toml::source_index line) const {
        return std::ranges::none_of(top_, [&](const auto& entry) { return entry.first.source().begin.line < line; });
    }

    /// Columns count characters, not bytes.
    std::size_t offset_of(toml::source_position place) const {
        std::size_t offset = text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
        for (toml::source_index line = 1; line < place.line; ++line) offset = text_.find('\n', offset) + 1;
        for (toml::source_index column = 1; column < place.column; ++column) {
            while ((text_[++offset] & 0xC0) == 0x80) {
            }
        }
        return offset;
    }

    void splice(std::size_t offset, std::size_t length, const std::string& with) {
        text_.replace(offset, length, with);
        top_ = toml::parse(text_, name_);
    }

    std::string text_, name_, newline_;
    toml::table top_;
};

std::string path_from(const Path& scene_file, const Path& file) {
    return std::filesystem::proximate(std::filesystem::absolute(file).parent_path(),
                                      std::filesystem::absolute(scene_file).parent_path())
        .append(file.filename().string())
        .lexically_normal()
        .generic_string();
}

void move_paths(TomlText& toml, const Path& input, const Path& output) {
    const auto move = [&](std::string_view key, const toml::node* node) {
        if (node == nullptr) return;
        const std::string moved = map_paths(key, text_of(*node), [&](const std::string& name) {
            const Path file = find_named_file(input.parent_path(), name);
            return !file.empty() && Path(name).is_relative() ? path_from(output, file) : name;
        });
        if (moved != text_of(*node)) toml.replace(*node, in_quotes(moved));
    };
    for (const char* key : path_settings) move(key, toml.top().get(key));
    for (const auto& [list, key] : {std::pair{"model", "file"}, {"sprite", "image"}}) {
        for (std::size_t i = 0; i < TomlTable(toml.top()).tables(list).size(); ++i)
            move(key, TomlTable(toml.top()).tables(list)[i].find(key));
    }
}

std::string shell_word(const std::string& text) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("-_./,=+").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    return word + "'";
}

}  // namespace

void save_scene_file(const Path& input, const SettingEdits& edits, const Path& output) {
    if (extension_of(output) != ".toml") throw Error("a scene file's name ends in .toml").in(output.string());
    std::error_code absent;
    if (std::filesystem::exists(output) && !std::filesystem::equivalent(input, output, absent))
        throw Error("another scene file has this name", "Choose a new name, or open that file to change it")
            .in(output.string());
    const bool from_scene = extension_of(input) == ".toml";
    try {
        TomlText toml(from_scene
                          ? std::string(as_text(read_file(input)))
                          : fmt::format("version = 1\n\n[[model]]\nfile = {}\n", in_quotes(path_from(output, input))),
                      input.string());
        if (from_scene && path_from(output, input) != input.filename()) move_paths(toml, input, output);
        const auto from_output = [&](const std::string& file) { return path_from(output, file); };
        for (const auto& [name, text] : edits.scene)
            toml.set(name,
                     toml_value(name, std::ranges::count(path_settings, name) > 0 ? map_paths(name, text, from_output)
                                                                                  : text));
        for (const auto& [material, values] : edits.materials) {
            for (const auto& [name, text] : values) toml.set_for_material(material, name, toml_value(name, text));
        }
        write_file(output, std::as_bytes(std::span(toml.text())));
    } catch (const toml::parse_error& error) {
        throw error_at(error.source(), std::string(error.description()), "Nothing was saved");
    }
}

std::string render_command(const Path& input, const SettingValues& flags) {
    std::string command = "judder render " + shell_word(std::filesystem::absolute(input).string()) + " -o picture.png";
    for (const auto& [name, text] : flags)
        command += text.empty() ? fmt::format(" --{} ''", name) : fmt::format(" --{}={}", name, shell_word(text));
    return command;
}

}  // namespace judder
