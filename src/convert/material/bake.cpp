#include "convert/material/bake.hpp"

#include "codecs/image_operations.hpp"
#include "convert/material/term_program.hpp"
#include "convert/material/texels.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

namespace unprefab {
namespace {

using Run = TermProgram::Run;
using ScaledRun = TermProgram::ScaledRun;
constexpr size_t run_length = TermProgram::run_length;

/// From linear values to bytes.
class ByteEncoder {
public:
    static const ByteEncoder& get() {
        static const ByteEncoder encoder;
        return encoder;
    }

    /// Writes every fourth byte.
    void encode(ScaledRun run, bool is_color, size_t count, uint8_t* to) const {
        const float doubled_range = 2.0F * (is_color ? steps : UINT8_MAX);
        std::array<int, run_length> doubled;
        for (size_t i = 0; i < run_length; ++i) {
            const float value = run.values[i] * run.factor * doubled_range;
            const float positive = value > 0 ? value : 0;
            doubled[i] = static_cast<int>(positive < doubled_range ? positive : doubled_range);
        }
        for (size_t i = 0; i < count; ++i) {
            const int rounded = (doubled[i] + 1) >> 1;
            to[4 * i] = is_color ? encoded_[rounded] : rounded;
        }
    }

private:
    /// Enough for every byte to come back as it was.
    static constexpr int steps = 8192;

    ByteEncoder() {
        for (int i = 0; i <= steps; ++i)
            encoded_[i] = std::lround(linear_to_srgb(static_cast<float>(i) / steps) * UINT8_MAX);
    }

    std::array<uint8_t, steps + 1> encoded_{};
};

void read_aligned(const SourcePixels& pixels, const Sample& sample, size_t first, size_t count, Run& run) {
    const ByteValues& values = values_of_bytes(sample.is_color);
    const uint8_t* bytes = pixels.at(sample.source).channels.get() + 4 * first + sample.channel;
    for (size_t i = 0; i < count; ++i) run[i] = values[bytes[4 * i]];
}

/// The smaller sizes of a texture, each made when it is first needed. Any thread may use it.
class Mipmaps {
public:
    const Image& level(const Image& whole, bool is_srgb, int level) {
        const std::scoped_lock lock(mutex_);
        const auto last = [&]() -> const Image& { return levels_.empty() ? whole : levels_.back(); };
        while (std::ssize(levels_) < level && last().pixel_count() > 1)
            levels_.push_back(resized(last(), (last().width + 1) / 2, (last().height + 1) / 2, is_srgb));
        return level < std::ssize(levels_) ? levels_[level - 1] : last();
    }

private:
    std::mutex mutex_;
    std::deque<Image> levels_;
};

/// Reads what the pixels of an area show.
class AreaReader {
public:
    AreaReader(const BakeArea& area, const SourcePixels& pixels) : area_(area), pixels_(pixels) {
        if (area.mesh) points_ = area.mesh->points(area.uv_set, area.width, area.height);
        for (const auto& entry : pixels) mipmaps_[entry.first];
    }

    void read(const PixelFunction& function, ScaledRun u, ScaledRun v, size_t first, size_t count, Run& run) const {
        if (function.kind == PixelFunction::Kind::attribute) return read(function.attribute, first, count, run);
        if (function.kind == PixelFunction::Kind::lookup) return look_up(function.sample, u, v, count, run);
        const auto& [scale, offset, uv_set] = function.sample.placement;
        const Image& image = pixels_.at(function.sample.source);
        if (!area_.mesh && image.width == area_.width && image.height == area_.height &&
            scale * area_.size == Vec2(1) && scale * area_.low + offset == Vec2(0))
            return read_aligned(pixels_, function.sample, first, count, run);
        Run across{};
        Run up{};
        read({MeshAttribute::Kind::uv, 2 * uv_set}, first, count, across);
        read({MeshAttribute::Kind::uv, 2 * uv_set + 1}, first, count, up);
        look_up(function.sample, {across, scale.x}, {up, scale.y}, count, run);
    }

private:
    void read(MeshAttribute attribute, size_t first, size_t count, Run& run) const {
        if (area_.mesh) {
            for (size_t i = 0; i < count; ++i) run[i] = area_.mesh->at(attribute, points_[first + i]);
            return;
        }
        const Vec2 step = area_.size / Vec2(area_.width, area_.height);
        for (size_t done = 0; done < count;) {
            const auto x = static_cast<int>((first + done) % area_.width);
            const auto y = static_cast<int>((first + done) / area_.width);
            const int length = std::min(static_cast<int>(count - done), area_.width - x);
            if (attribute.channel % 2 == 1)
                std::fill_n(&run[done], length, area_.low.y + step.y * (static_cast<float>(area_.height - y) - 0.5F));
            else
                for (int i = 0; i < length; ++i)
                    run[done + i] = area_.low.x + step.x * (static_cast<float>(x + i) + 0.5F);
            done += length;
        }
    }

    /// The level whose texels are as far apart as the run's points mostly are.
    const Image& level_for(const SourceTexture* source, ScaledRun u, ScaledRun v, size_t count) const {
        const Image& whole = pixels_.at(source);
        std::array<float, 9> strides{};
        for (size_t k = 0; k < strides.size() && count > 1; ++k) {
            const size_t i = k * (count - 1) / strides.size();
            const float stride =
                std::max(std::abs((u.values[i + 1] - u.values[i]) * u.factor) * static_cast<float>(whole.width),
                         std::abs((v.values[i + 1] - v.values[i]) * v.factor) * static_cast<float>(whole.height));
            strides[k] = std::isfinite(stride) ? stride : 0;
        }
        std::ranges::sort(strides);
        const int level = source->texture.has_mipmaps ? std::ilogb(std::max(strides[strides.size() / 2], 1.0F)) : 0;
        return level == 0 ? whole : mipmaps_.at(source).level(whole, source->texture.is_srgb, level);
    }

    void look_up(const Sample& sample, ScaledRun u, ScaledRun v, size_t count, Run& run) const {
        read_texels(level_for(sample.source, u, v, count), sample, u, v, run);
    }

    const BakeArea& area_;
    const SourcePixels& pixels_;
    mutable std::map<const SourceTexture*, Mipmaps> mipmaps_;
    std::vector<MeshSurface::Point> points_;
};

/// A channel that depends on one byte at most is looked up.
void fill_by_table(const Term& term, bool is_color, const SourcePixels& pixels, int channel, Image& image) {
    const TermProgram program(std::span(&term, 1));
    std::vector<Run> registers = program.registers();
    program.run(registers, [](const PixelFunction& function, ScaledRun, ScaledRun, Run& run) {
        run = values_of_bytes(function.sample.is_color);
    });
    std::array<uint8_t, 4 * run_length> table{};
    ByteEncoder::get().encode(program.result(registers, 0), is_color, run_length, table.data());
    uint8_t* to = image.channels.get() + channel;
    const size_t end = 4 * image.pixel_count();
    if (term.is_constant()) {
        for (size_t i = 0; i < end; i += 4) to[i] = table[0];
        return;
    }
    const uint8_t* from = pixels.at(term.function->sample.source).channels.get() + term.function->sample.channel;
    for (size_t i = 0; i < end; i += 4) to[i] = table[4 * from[i]];
}

} // namespace

Terms ImageRecipe::terms() const {
    return {channels[0].value_or(1), channels[1].value_or(1), channels[2].value_or(1), channels[3].value_or(1)};
}

std::vector<const SourceTexture*> ImageRecipe::sources() const {
    std::vector<const SourceTexture*> sources;
    for_each_function(terms(), [&](const PixelFunction& function) {
        const SourceTexture* source = function.sample.source;
        if (source && std::ranges::count(sources, source) == 0) sources.push_back(source);
    });
    return sources;
}

Image bake(const ImageRecipe& recipe, const SourcePixels& pixels, TaskPool& pool) {
    Image image = recipe.area ? Image(recipe.area->width, recipe.area->height)
                              : Image(pixels.begin()->second.width, pixels.begin()->second.height);
    std::vector<int> channels;
    std::vector<Term> computed;
    for (int channel = 0; channel < 4; ++channel) {
        const Term term = recipe.channels[channel].value_or(1);
        if (term.is_constant() || (term.function->reads_one_sample && !recipe.area)) {
            fill_by_table(term, recipe.is_color && channel != alpha, pixels, channel, image);
        } else {
            channels.push_back(channel);
            computed.push_back(term);
        }
    }
    if (computed.empty()) return image;

    const TermProgram program(computed);
    std::optional<AreaReader> area;
    if (recipe.area) area.emplace(*recipe.area, pixels);
    constexpr size_t task_length = run_length * 128;
    pool.for_each((image.pixel_count() + task_length - 1) / task_length, [&](size_t task) {
        std::vector<Run> registers = program.registers();
        const size_t end = std::min(image.pixel_count(), (task + 1) * task_length);
        size_t first = task * task_length;
        const auto count = [&] { return std::min(run_length, end - first); };
        const TermProgram::Read read = [&](const PixelFunction& function, ScaledRun u, ScaledRun v, Run& run) {
            area ? area->read(function, u, v, first, count(), run)
                 : read_aligned(pixels, function.sample, first, count(), run);
        };
        for (; first < end; first += run_length) {
            program.run(registers, read);
            for (size_t i = 0; i < channels.size(); ++i)
                ByteEncoder::get().encode(program.result(registers, i), recipe.is_color && channels[i] != alpha,
                                          count(), image.channels.get() + 4 * first + channels[i]);
        }
    });
    return image;
}

std::vector<Vec4> bake_vertices(const Terms& terms, const MeshSurface& mesh,
                                const std::function<const Image*(const SourceTexture&)>& pixels_of) {
    const TermProgram program(terms);
    std::vector<Run> registers = program.registers();
    std::vector<Vec4> values(mesh.vertex_count());
    for (size_t first = 0; first < values.size(); first += run_length) {
        const size_t count = std::min(run_length, values.size() - first);
        program.run(registers, [&](const PixelFunction& function, ScaledRun u, ScaledRun v, Run& run) {
            const auto read = [&](MeshAttribute attribute, Run& to) {
                for (size_t i = 0; i < count; ++i) to[i] = mesh.at(attribute, static_cast<uint32_t>(first + i));
            };
            if (function.kind == PixelFunction::Kind::attribute) return read(function.attribute, run);
            const Image* pixels = pixels_of(*function.sample.source);
            if (!pixels) return run.fill(1);
            if (function.kind == PixelFunction::Kind::lookup) return read_texels(*pixels, function.sample, u, v, run);
            const UvPlacement& placement = function.sample.placement;
            Run across{};
            Run up{};
            read({MeshAttribute::Kind::uv, 2 * placement.uv_set}, across);
            read({MeshAttribute::Kind::uv, 2 * placement.uv_set + 1}, up);
            read_texels(*pixels, function.sample, {across, placement.scale.x}, {up, placement.scale.y}, run);
        });
        for (int channel = 0; channel < 4; ++channel) {
            const ScaledRun result = program.result(registers, channel);
            for (size_t i = 0; i < count; ++i) values[first + i][channel] = result.values[i] * result.factor;
        }
    }
    return values;
}

} // namespace unprefab
