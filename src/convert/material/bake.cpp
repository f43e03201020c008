#include "convert/material/bake.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

constexpr int levels = 256;
/// Pixels that are computed at once, and how many such runs make one task.
constexpr size_t run_length = levels;
constexpr size_t runs_per_task = 512;

using Run = std::array<float, run_length>;

/// A term's values, which are not multiplied out so as to save a pass.
struct ScaledRun {
    const Run& values;
    float factor;
};

/// Tables between bytes and linear values.
class Transfer {
public:
    Transfer() {
        for (int i = 0; i < levels; ++i) {
            as_data_[i] = static_cast<float>(i) / (levels - 1);
            as_color_[i] = srgb_to_linear(as_data_[i]);
        }
        for (int i = 0; i <= steps; ++i)
            encoded_[i] = std::lround(linear_to_srgb(static_cast<float>(i) / steps) * (levels - 1));
    }

    const Run& decoded(bool is_color) const { return is_color ? as_color_ : as_data_; }

    /// Writes every fourth byte.
    void encode(ScaledRun run, bool is_color, size_t count, uint8_t* to) const {
        const float doubled_range = 2.0F * (is_color ? steps : levels - 1);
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
    Run as_data_{};
    Run as_color_{};
    std::array<uint8_t, steps + 1> encoded_{};
};

const Transfer& transfer() {
    static const Transfer tables;
    return tables;
}

// The loops over a run have a fixed length and no overlap, so that the compiler vectorises them.

template <PixelOperation Operation>
void apply_to_run(ScaledRun left, ScaledRun right, float* __restrict result) {
    const float* lefts = left.values.data();
    const float* rights = right.values.data();
    for (size_t i = 0; i < run_length; ++i)
        result[i] = apply(Operation, lefts[i] * left.factor, rights[i] * right.factor);
}

/// Computes terms for a run of pixels, each function once.
class RunEvaluator {
public:
    /// Without pixels, the run stands for the 256 values of a byte.
    explicit RunEvaluator(const SourcePixels* pixels) : pixels_(pixels) { ones_.fill(1); }

    void move_to(size_t first, size_t count) {
        first_ = first;
        count_ = count;
    }

    ScaledRun evaluate(const Term& term) { return {term.function ? evaluate(*term.function) : ones_, term.factor}; }

private:
    struct Result {
        size_t first = SIZE_MAX;
        Run values{};
    };

    const Run& evaluate(const PixelFunction& function) {
        Result& result = results_[function.hash];
        if (std::exchange(result.first, first_) == first_) return result.values;
        if (function.operation == PixelOperation::sample) {
            read(function.sample, result.values);
            return result.values;
        }
        using enum PixelOperation;
        constexpr std::array operations{apply_to_run<sample>, apply_to_run<add>,     apply_to_run<multiply>,
                                        apply_to_run<divide>, apply_to_run<minimum>, apply_to_run<maximum>,
                                        apply_to_run<power>,  apply_to_run<less>};
        operations[static_cast<size_t>(function.operation)](evaluate(function.left), evaluate(function.right),
                                                            result.values.data());
        return result.values;
    }

    void read(const Sample& sample, Run& run) const {
        const Run& table = transfer().decoded(sample.is_color);
        if (!pixels_) {
            run = table;
            return;
        }
        const uint8_t* bytes = pixels_->at(sample.source).channels.get() + 4 * first_ + sample.channel;
        for (size_t i = 0; i < count_; ++i) run[i] = table[bytes[4 * i]];
    }

    const SourcePixels* pixels_;
    Run ones_{};
    size_t first_ = 0;
    size_t count_ = 0;
    std::map<uint64_t, Result> results_;
};

/// A channel that depends on one byte at most is looked up.
void fill_by_table(const Term& term, bool is_color, const SourcePixels& pixels, int channel, Image& image) {
    std::array<uint8_t, 4 * run_length> table{};
    transfer().encode(RunEvaluator(nullptr).evaluate(term), is_color, run_length, table.data());
    const uint8_t* from = pixels.begin()->second.channels.get();
    if (term.function) from = pixels.at(term.function->sample.source).channels.get() + term.function->sample.channel;
    uint8_t* to = image.channels.get() + channel;
    for (size_t i = 0, end = 4 * image.pixel_count(); i < end; i += 4) to[i] = table[4 * from[i]];
}

void collect_sources(const Term& term, std::set<uint64_t>& seen, std::vector<const SourceTexture*>& sources) {
    if (term.is_constant() || !seen.insert(term.function->hash).second) return;
    const SourceTexture* source = term.function->sample.source;
    if (std::ranges::count(sources, source) == 0) sources.push_back(source);
    collect_sources(term.function->left, seen, sources);
    collect_sources(term.function->right, seen, sources);
}

} // namespace

std::vector<const SourceTexture*> ImageRecipe::sources() const {
    std::set<uint64_t> seen;
    std::vector<const SourceTexture*> sources;
    for (const std::optional<Term>& channel : channels)
        if (channel) collect_sources(*channel, seen, sources);
    return sources;
}

Image bake(const ImageRecipe& recipe, const SourcePixels& pixels, TaskPool& pool) {
    Image image(pixels.begin()->second.width, pixels.begin()->second.height);
    std::vector<int> computed;
    for (int channel = 0; channel < 4; ++channel) {
        const Term term = recipe.channels[channel].value_or(1);
        if (term.is_constant() || term.function->reads_one_sample)
            fill_by_table(term, recipe.is_color && channel != alpha, pixels, channel, image);
        else
            computed.push_back(channel);
    }
    if (computed.empty()) return image;

    constexpr size_t task_length = run_length * runs_per_task;
    const Transfer& tables = transfer();
    pool.for_each((image.pixel_count() + task_length - 1) / task_length, [&](size_t task) {
        RunEvaluator evaluator(&pixels);
        const size_t end = std::min(image.pixel_count(), (task + 1) * task_length);
        for (size_t first = task * task_length; first < end; first += run_length) {
            const size_t count = std::min(run_length, end - first);
            evaluator.move_to(first, count);
            for (const int channel : computed) {
                tables.encode(evaluator.evaluate(*recipe.channels[channel]), recipe.is_color && channel != alpha, count,
                              image.channels.get() + 4 * first + channel);
            }
        }
    });
    return image;
}

} // namespace unprefab
