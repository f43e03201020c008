#include "convert/avatar/meta.hpp"

#include "assets/texture.hpp"
#include "base/text.hpp"
#include "codecs/image_file.hpp"
#include "codecs/image_operations.hpp"
#include "codecs/png_encoder.hpp"
#include "convert/avatar/univrm.hpp"
#include "storage/platform.hpp"
#include "storage/volume.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace unprefab {
namespace {

constexpr std::string_view no_thumbnail = "none";
constexpr int thumbnail_side = 1024;
/// In the order of UniVRM 0's numbers, from 1.
constexpr std::string_view creative_commons[] = {"CC0",         "CC_BY",    "CC_BY_NC",   "CC_BY_SA",
                                                 "CC_BY_NC_SA", "CC_BY_ND", "CC_BY_NC_ND"};

uint8_t freest(LicenseTerm::Index term) {
    return license_terms[term].values.back().empty() ? 1 : 2;
}

/// The terms for the file itself; those for performing as the avatar are apart.
void set_creative_commons(AvatarMeta& meta, std::string_view name) {
    const bool is_public_domain = name == "CC0";
    meta.creative_commons = name;
    meta.terms[LicenseTerm::credit] = is_public_domain;
    meta.terms[LicenseTerm::redistribution] = 1;
    meta.terms[LicenseTerm::modification] = name.ends_with("ND") ? 0 : freest(LicenseTerm::modification);
    std::string path = lower_case(name.substr(3));
    std::ranges::replace(path, '_', '-');
    meta.license_url = is_public_domain ? "https://creativecommons.org/publicdomain/zero/1.0/"
                                        : fmt::format("https://creativecommons.org/licenses/{}/4.0/", path);
}

void set_term(AvatarMeta& meta, std::string_view field, std::string_view value) {
    std::vector<std::string_view> fields;
    for (size_t index = 0; index < LicenseTerm::count; ++index) {
        const LicenseTerm& term = license_terms[index];
        if (!equal_ignoring_case(fields.emplace_back(term.name), field)) continue;
        const std::span values = std::span(term.values).first(freest(LicenseTerm::Index(index)) + 1);
        const auto found = std::ranges::find_if(values, [&](auto known) { return equal_ignoring_case(known, value); });
        if (found == values.end())
            fail(Code::wrong_option, "--license {}: {} is not one of {}", field, value, fmt::join(values, ", "));
        meta.terms[index] = found - values.begin();
        return;
    }
    fail(Code::wrong_option, "--license: {} is not one of {}", field, fmt::join(fields, ", "));
}

bool is_one_term(std::string_view text) {
    return text.find('=') < text.find("://");
}

void set_license(AvatarMeta& meta, std::string_view text) {
    meta.terms = {};
    meta.creative_commons.clear();
    meta.license_url = text;
    if (text.find("://") != std::string_view::npos) return;
    std::string spelt(text);
    std::ranges::replace_if(spelt, [](char letter) { return letter == '-' || letter == ' '; }, '_');
    for (const std::string_view name : creative_commons) {
        const std::string with_version = fmt::format("{}_{}.0", name, name == "CC0" ? 1 : 4);
        if (!equal_ignoring_case(spelt, name) && !equal_ignoring_case(spelt, with_version)) continue;
        set_creative_commons(meta, name);
        meta.terms[LicenseTerm::performer] = freest(LicenseTerm::performer);
        if (name.find("NC") == std::string_view::npos)
            meta.terms[LicenseTerm::commerce] = freest(LicenseTerm::commerce);
        return;
    }
    fail(Code::wrong_option, "--license {}: give CC0, CC-BY[-NC][-SA|-ND], an address, or FIELD=VALUE", text);
}

/// Single terms count over a whole licence, in whatever order they are given.
void apply_license_options(AvatarMeta& meta, const AvatarOptions& options) {
    for (const std::string_view text : options.license)
        if (!is_one_term(text)) set_license(meta, trim(text));
    for (const std::string_view text : options.license)
        if (is_one_term(text))
            set_term(meta, trim(text.substr(0, text.find('='))), trim(text.substr(text.find('=') + 1)));
}

Image image_of_file(const std::string& path) {
    try {
        const std::shared_ptr<File> file = File::open(path);
        return decode_image(file->read(0, file->size()), path);
    } catch (const Error& error) {
        fail(Code::wrong_option, "--thumbnail {}: {}", path, error.what());
    }
}

/// VRM wants a square, so a margin is added.
AttachmentPtr thumbnail_of(Context& context, Image image) {
    const auto [width, height] = size_within(image.width, image.height, thumbnail_side);
    if (width != image.width || height != image.height) image = resized(image, width, height, true);
    Image square(std::max(width, height), std::max(width, height));
    std::ranges::fill(square.span(), 0);
    for (int y = 0; y < height; ++y)
        std::copy_n(image.at(0, y), 4 * width,
                    square.at((square.width - width) / 2, y + ((square.height - height) / 2)));
    return context.attach_image("Thumbnail", ".png", encode_png(square, context.pool));
}

std::vector<std::string> texts_of(Value list_or_text) {
    std::vector<std::string> texts{std::string(list_or_text.text())};
    for (const Value item : list_or_text) texts.emplace_back(item.text());
    std::erase(texts, "");
    return texts;
}

/// UniVRM 0's VRMMetaObject, or the `Meta` of a VRM10Object.
AvatarMeta meta_of_univrm(Value fields) {
    constexpr std::pair<std::string_view, std::string_view> term_fields[LicenseTerm::count] = {
        {"AvatarPermission", "AllowedUser"},
        {"ViolentUsage", "ViolentUssage"},
        {"SexualUsage", "SexualUssage"},
        {"CommercialUsage", ""},
        {"PoliticalOrReligiousUsage", ""},
        {"AntisocialOrHateUsage", ""},
        {"CreditNotation", ""},
        {"Redistribution", ""},
        {"Modification", ""}};
    AvatarMeta meta{.name = std::string(fields["Name"].or_else(fields["Title"]).text()),
                    .version = std::string(fields["Version"].text()),
                    .authors = texts_of(fields["Authors"].or_else(fields["Author"])),
                    .copyright = std::string(fields["CopyrightInformation"].text()),
                    .contact = std::string(fields["ContactInformation"].text()),
                    .references = texts_of(fields["References"].or_else(fields["Reference"])),
                    .third_party_licenses = std::string(fields["ThirdPartyLicenses"].text()),
                    .license_url = std::string(fields["OtherLicenseUrl"].text()),
                    .permission_url = std::string(fields["OtherPermissionUrl"].text())};
    for (size_t term = 0; term < LicenseTerm::count; ++term) {
        const int64_t value = fields[term_fields[term].first].or_else(fields[term_fields[term].second]).integer();
        if (value > 0 && value <= freest(LicenseTerm::Index(term))) meta.terms[term] = value;
    }
    if (fields["CommercialUssage"].flag()) meta.terms[LicenseTerm::commerce] = freest(LicenseTerm::commerce);
    if (const int64_t license = fields["LicenseType"].integer(); license > 0 && license <= std::ssize(creative_commons))
        set_creative_commons(meta, creative_commons[license - 1]);
    return meta;
}

} // namespace

void check_meta_options(const AvatarOptions& options) {
    AvatarMeta meta;
    apply_license_options(meta, options);
    if (!options.thumbnail.empty() && options.thumbnail != no_thumbnail) image_of_file(options.thumbnail);
}

void read_meta(Figure& figure, const Part& body) {
    Context& context = figure.context;
    const AvatarOptions& options = context.settings.avatar;
    AvatarMeta& meta = figure.avatar.meta;
    context.report.attempt(Level::warning, {body.source}, [&] {
        std::optional<Object> object = univrm_asset(figure, body, "Vrm");
        if (!object) object = univrm_asset(figure, body, "Meta");
        if (!object) return;
        const Value fields = object->fields["Meta"].or_else(object->fields);
        meta = meta_of_univrm(fields);
        if (!options.thumbnail.empty()) return;
        if (const auto key = context.library.resolve(*object->key.asset, fields["Thumbnail"]))
            meta.thumbnail =
                thumbnail_of(context, decode_pixels(load_texture(context.library, *key), {}, context.pool));
    });
    if (!options.name.empty()) meta.name = options.name;
    if (meta.name.empty()) meta.name = figure.scene.name.empty() ? "Avatar" : figure.scene.name;
    if (!options.authors.empty()) meta.authors = options.authors;
    std::erase(meta.authors, "");
    if (meta.authors.empty()) meta.authors = {"Unknown"};
    apply_license_options(meta, options);

    if (meta.thumbnail || options.thumbnail == no_thumbnail) return;
    context.report.attempt(Level::warning, {body.source}, [&] {
        const Asset& asset = body.hierarchy.asset();
        if (!options.thumbnail.empty()) {
            meta.thumbnail = thumbnail_of(context, image_of_file(options.thumbnail));
        } else if (asset.volume && asset.volume->previews.contains(asset.stored_path)) {
            const ByteSource& preview = *asset.volume->previews.find(asset.stored_path)->second;
            meta.thumbnail = thumbnail_of(context, decode_image(preview.read(0, preview.size()), "preview.png"));
        }
    });
}

} // namespace unprefab
