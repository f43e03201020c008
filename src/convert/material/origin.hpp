#pragma once

#include "convert/material/shader_passes.hpp"
#include "convert/material/surface.hpp"

namespace unprefab {

/// All that one material is made from, so that it can be made again.
struct MaterialOrigin {
    /// Chooses how the shader is read. `own_asset` is for a default material, which no input holds.
    MaterialOrigin(Context& context, SavedMaterial saved, std::shared_ptr<const FoundShader> shader,
                   std::unique_ptr<Asset> own_asset = nullptr);

    struct Lowered : LoweredSurface {
        /// What could not be understood, as sentences.
        std::set<std::string> notes;
    };

    /// With the values of `properties`, which is a copy of its own. A texture that turns out to be damaged is given up.
    Lowered lower(Properties& values, std::optional<MapMaker>& maps, const MeshSurface* mesh, bool is_dry) const;

    Context& context;
    const std::unique_ptr<Asset> own_asset;
    const SavedMaterial saved;
    const std::shared_ptr<const FoundShader> shader;
    Properties properties;
    /// Null if the passes say what it looks like.
    const ShaderFamily* family = nullptr;
    bool is_guess = false;
    ShaderPasses passes;
    MeshNeeds needs;

private:
    void choose_family();
    bool reads_code();
};

/// One report line for all that maps and factors do not show of the material, if there is any.
void report_losses(const MaterialOrigin& origin, const std::set<std::string>& losses);

} // namespace unprefab
