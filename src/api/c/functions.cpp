#include "api/c/job.hpp"
#include "api/inputs/run.hpp"
#include "base/json_writer.hpp"

namespace unprefab {
namespace {

std::string outcome_json(const Outcome& outcome) {
    JsonWriter json;
    json.begin_object().key("files").array(outcome.files).member("unchanged", outcome.unchanged);
    for (const auto& [key, problems] :
         {std::pair("errors", &outcome.errors), std::pair("warnings", &outcome.warnings)}) {
        json.key(key).begin_array();
        for (const Problem& problem : *problems) {
            json.begin_object().member("code", problem.code).member("asset", problem.asset);
            json.member("message", problem.message).end_object();
        }
        json.end_array();
    }
    return json.end_object().take();
}

/// No exception leaves it, so none crosses into C.
int call(unprefab_job* job, const std::function<Outcome()>& work) {
    Report failure;
    bool is_good = false;
    const bool has_outcome = attempt_command(failure, [&] {
        const Outcome outcome = work();
        job->outcome = outcome_json(outcome);
        is_good = outcome.errors.empty();
    });
    if (!has_outcome) job->outcome = outcome_json(outcome_of(failure));
    return is_good ? 0 : 1;
}

const Content& content_of(const unprefab_job* job) {
    if (!job->content) fail(Code::no_match, "call unprefab_open first");
    return *job->content;
}

void require_output(const unprefab_job* job) {
    if (job->convert.output.empty()) fail(Code::unrecognised, "the option output is not set");
}

template <class View>
auto with_user(const unprefab_job* job, void (*use)(void*, const View*)) {
    return [=](const View& view) { use(job->user, &view); };
}

Print with_user(const unprefab_job* job, void (*print)(void*, const char*, size_t)) {
    return [=](std::string_view text) { print(job->user, text.data(), text.size()); };
}

} // namespace
} // namespace unprefab

unprefab_job* unprefab_new(void* user) {
    auto* job = new (std::nothrow) unprefab_job{user};
    if (job) job->inputs.is_cancelled = [job] { return job->is_cancelled.load(); };
    return job;
}

void unprefab_free(unprefab_job* job) {
    delete job;
}

int unprefab_set(unprefab_job* job, const char* option, const char* value) {
    return unprefab::call(job, [&] {
        unprefab::set_option(*job, option, value);
        return unprefab::Outcome();
    });
}

void unprefab_set_progress(unprefab_job* job, void (*progress)(void*, size_t, size_t)) {
    job->convert.progress = nullptr;
    if (progress) job->convert.progress = [=](size_t done, size_t total) { progress(job->user, done, total); };
}

void unprefab_set_hooks(unprefab_job* job, const unprefab_hooks* hooks) {
    job->inputs.hooks = unprefab::hooks_of(*hooks, job->user);
}

void unprefab_cancel(unprefab_job* job) {
    job->is_cancelled = true;
}

const char* unprefab_outcome(const unprefab_job* job) {
    return job->outcome.empty() ? R"({"files":[],"unchanged":0,"errors":[],"warnings":[]})" : job->outcome.c_str();
}

int unprefab_convert(unprefab_job* job) {
    return unprefab::call(job, [&] {
        unprefab::require_output(job);
        return unprefab::convert(job->inputs, job->convert);
    });
}

int unprefab_extract(unprefab_job* job) {
    return unprefab::call(job, [&] {
        unprefab::require_output(job);
        job->extract.output = job->convert.output;
        job->extract.progress = job->convert.progress;
        return unprefab::extract(job->inputs, job->extract);
    });
}

int unprefab_list(unprefab_job* job, void (*print)(void*, const char*, size_t)) {
    return unprefab::call(
        job, [&] { return unprefab::list(job->inputs, unprefab::PrintFormat::json, unprefab::with_user(job, print)); });
}

int unprefab_list_roots(unprefab_job* job, void (*print)(void*, const char*, size_t)) {
    return unprefab::call(job, [&] { return unprefab::list_roots(job->inputs, unprefab::with_user(job, print)); });
}

int unprefab_read_scenes(unprefab_job* job, void (*use)(void*, const unprefab_scene*)) {
    return unprefab::call(
        job, [&] { return unprefab::read_scenes(job->inputs, job->convert, unprefab::with_user(job, use)); });
}

int unprefab_open(unprefab_job* job, size_t* object_count) {
    *object_count = 0;
    return unprefab::call(job, [&] {
        *object_count = job->content.emplace(job->inputs).object_count();
        return job->content->outcome();
    });
}

int unprefab_read_object(unprefab_job* job, size_t index, void (*use)(void*, const unprefab_object*)) {
    return unprefab::call(job,
                          [&] { return unprefab::content_of(job).read_object(index, unprefab::with_user(job, use)); });
}

int unprefab_read_fields(unprefab_job* job, size_t index, void (*use)(void*, const char*, size_t)) {
    return unprefab::call(job,
                          [&] { return unprefab::content_of(job).read_fields(index, unprefab::with_user(job, use)); });
}

int unprefab_read_texture(unprefab_job* job, size_t index, void (*use)(void*, const unprefab_image*)) {
    return unprefab::call(job,
                          [&] { return unprefab::content_of(job).read_texture(index, unprefab::with_user(job, use)); });
}

int unprefab_read_mesh(unprefab_job* job, size_t index, void (*use)(void*, const unprefab_mesh*)) {
    return unprefab::call(job,
                          [&] { return unprefab::content_of(job).read_mesh(index, unprefab::with_user(job, use)); });
}

const char* unprefab_version() {
    return UNPREFAB_VERSION;
}
