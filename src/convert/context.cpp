#include "convert/context.hpp"

#include "assets/prefab/prefabs.hpp"
#include "base/hash.hpp"
#include "base/once.hpp"
#include "base/text.hpp"
#include "convert/id_registry.hpp"
#include "convert/source_paths.hpp"
#include "storage/portable_path.hpp"

namespace unprefab {
namespace {

std::string attachment_path(std::string_view folder, std::string_view name, std::string_view extension,
                            ByteSpan content) {
    return fmt::format("{}/{}-{:010x}{}", folder, portable_name(name), hash64(content) >> 24, extension);
}

} // namespace

struct Context::State {
    WriteFile write_file;
    Prefabs prefabs;
    IdRegistry ids;
    OnceMap<std::string, std::shared_ptr<const Attachment>> attachments;
    /// The spelling of the path and the hash of its content, by the path in lower case.
    OnceMap<std::string, std::pair<std::string, uint64_t>> claimed_paths;
    OnceMap<std::shared_ptr<void> (*)(), std::shared_ptr<void>> caches;
};

Context::Context(const Library& library, const ConvertSettings& settings, WriteFile write_file)
    : state_(new State{std::move(write_file), Prefabs(library), IdRegistry(settings.named_ids)}), library(library),
      settings(settings), report(library.report()), pool(library.pool()), prefabs(state_->prefabs), ids(state_->ids) {}

Context::~Context() = default;

std::shared_ptr<const Attachment> Context::attach(std::string_view folder, std::string_view name,
                                                  std::string_view extension, const Bytes& content,
                                                  AttachmentOrigin origin) {
    const std::string path =
        settings.files_follow_sources && origin.key.asset
            ? claim_path(fmt::format("{}{}{}{}", path_after_source(*this, origin.key, name, folder),
                                     origin.variant.empty() ? "" : ".", origin.variant, extension),
                         content)
            : attachment_path(folder, name, extension, content);
    return state_->attachments.get(path, [&] {
        Attachment attachment{std::string(name), path};
        try {
            state_->write_file(attachment.path, content);
        } catch (const Error& error) {
            throw OutputFailure(error);
        }
        return std::make_shared<const Attachment>(std::move(attachment));
    });
}

std::shared_ptr<const Attachment> Context::attach_image(std::string_view name, std::string_view extension,
                                                        const Bytes& content, AttachmentOrigin origin) {
    constexpr std::string_view folder = "textures";
    if (!settings.embed_images) return attach(folder, name, extension, content, origin);
    const Bytes owned = content.owner() ? content : Bytes(std::string(content.text()));
    return std::make_shared<const Attachment>(
        Attachment{std::string(name), attachment_path(folder, name, extension, content), owned});
}

std::string Context::claim_path(const std::string& path, ByteSpan content) {
    std::pair claim(path, hash64(content));
    if (state_->claimed_paths.get(lower_case(path), [&] { return claim; }) == claim) return path;
    const size_t dot = path.size() - extension_of(path).size();
    return fmt::format("{}-{:010x}{}", path.substr(0, dot), Stamp{claim.second}.add(path).value >> 24,
                       path.substr(dot));
}

void* Context::cache(std::shared_ptr<void> (*make)()) {
    return state_->caches.get(make, make).get();
}

const ContainerNames& Context::container_names() {
    return cache<Once<ContainerNames>>().get([&] { return read_container_names(library); });
}

} // namespace unprefab
