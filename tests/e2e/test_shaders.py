"""Materials whose look only their shader's code or graph tells."""

import io
import json
import re

import numpy as np
import pytest
from PIL import Image
from pytest import approx
from test_renderers import triangle_mesh
from unity_project import QUAD, color, ref, vector

PROPERTIES = '_Map ("", 2D) = "white" {} _Tint ("", Color) = (1, 1, 1, 1) _Amount ("", Range(0, 2)) = 0.5'
INPUTS = """struct v2f { float4 at : SV_POSITION; float2 uv : TEXCOORD0; float3 world : TEXCOORD1;
                          float3 normal : TEXCOORD2; float4 screen : TEXCOORD3; float4 color : COLOR; };
v2f vert(appdata_full v) { v2f o; o.at = UnityObjectToClipPos(v.vertex); o.uv = TRANSFORM_TEX(v.texcoord, _Map);
  o.world = mul(unity_ObjectToWorld, v.vertex); o.normal = v.normal; o.color = v.color;
  o.screen = ComputeScreenPos(o.at); return o; }"""


def unlit(body, state="", before=""):
    return f"""Pass {{ {state} CGPROGRAM
#pragma vertex vert
#pragma fragment frag
{INPUTS}
{before}
float4 frag(v2f i) : SV_Target {{ {body} }}
ENDCG }}"""


def shader_file(project, sub_shader, name="Own", after=""):
    text = f'Shader "Custom/{name}" {{ Properties {{ {PROPERTIES} }} SubShader {{ {sub_shader} }} {after} }}'
    return project.file(f"Assets/{name}.shader", text)


def painted(project, shader, mesh=QUAD, position=(0, 0, 0), is_linear=True, **values):
    """A prefab whose material's map is red on the left and blue on the right."""
    png = io.BytesIO()
    Image.fromarray(np.uint8([[[255, 0, 0]] * 8 + [[0, 0, 255]] * 8] * 16)).save(png, "PNG")
    material = project.material("Paint", textures={"_Map": project.file("Assets/map.png", png.getvalue())}, **values)
    guid = shader if re.fullmatch("[0-9a-f]{32}", shader) else shader_file(project, shader)
    project.asset("Assets/Materials/Paint.mat").fields(material["fileID"])["m_Shader"] = ref(4800000, guid)
    project.asset("ProjectSettings/ProjectSettings.asset").add(
        "PlayerSettings", {"m_ActiveColorSpace": int(is_linear)}, class_id=129
    )
    return project.asset("Assets/Thing.prefab").thing("Thing", position=position, mesh=mesh, materials=[material])


def color_at(gltf, u, v=0.5, path="Thing"):
    """The linear base colour and alpha at Unity's UV."""
    pbr = gltf.materials(path)[0]["pbrMetallicRoughness"]
    if "baseColorTexture" not in pbr:
        return pbr["baseColorFactor"]
    placed = pbr["baseColorTexture"].get("extensions", {}).get("KHR_texture_transform", {})
    uv = (np.array([u, 1 - v]) * placed.get("scale", 1) + placed.get("offset", 0)) % 1
    source = gltf.json["images"][gltf.json["textures"][pbr["baseColorTexture"]["index"]]["source"]]
    image = Image.open(io.BytesIO(gltf.beside(source["uri"]))).convert("RGBA")
    texel = np.array(image.getpixel(tuple(int(n) for n in uv * image.size))) / 255
    texel[:3] = np.where(texel[:3] > 0.04045, ((texel[:3] + 0.055) / 1.055) ** 2.4, texel[:3] / 12.92)
    return list(texel * pbr["baseColorFactor"])


def near(*numbers):
    return approx(list(numbers), abs=0.02)


def mapping(output):
    return output.report["shaders"][0]["mapping"]


def messages(output):
    return " ".join(entry["message"] for entry in output.report["entries"])


def test_a_map_times_a_colour_stays_so_and_is_exact(project, unprefab):
    painted(project, unlit("return tex2D(_Map, i.uv * float2(2, -3) + 0.25) * _Tint * _Amount;"))
    output = unprefab.convert(project).validate()
    pbr = output.gltf("Thing").materials("Thing")[0]["pbrMetallicRoughness"]
    assert pbr["baseColorFactor"][:3] == near(0.5, 0.5, 0.5)
    assert pbr["baseColorTexture"]["extensions"]["KHR_texture_transform"] == {"scale": [2, -3], "offset": [0.25, 3.75]}
    assert (mapping(output), messages(output)) == ("exact", "")


def test_arithmetic_on_uvs_and_maps_of_two_tilings_are_baked(project, unprefab):
    painted(project, unlit("return (tex2D(_Map, i.uv) + tex2D(_Map, i.uv * 2)) / 2 + float4(0, i.uv.y, 0, 0);"))
    output = unprefab.convert(project).validate()
    gltf = output.gltf("Thing")
    assert color_at(gltf, 0.12, 0.25) == near(1, 0.25, 0, 1)
    assert color_at(gltf, 0.37, 0.75) == near(0.5, 0.75, 0.5, 1)
    assert mapping(output) == "exact"


def test_a_gamma_project_computes_with_srgb_values(project, unprefab):
    painted(project, unlit("return 1 - _Tint;"), is_linear=False, colors={"_Tint": color(0.5, 0, 1)})
    assert color_at(unprefab.convert(project).gltf("Thing"), 0)[:3] == near(0.214, 1, 0)


def test_what_follows_the_position_is_baked_for_each_place(project, unprefab):
    thing = painted(project, unlit("return float4(i.world.xy / 10, 0, 1);"), position=(5, 2, 0))
    prefab = project.asset("Assets/Thing.prefab")
    paint = project.asset("Assets/Materials/Paint.mat")
    material = ref(*paint.objects, paint.guid)
    prefab.thing("Above", thing, position=(0, 4, 0), mesh=QUAD, materials=[material])
    output = unprefab.convert(project, "--keep-origin").validate()
    assert color_at(output.gltf("Thing"), 0.9) == near(0.54, 0.2, 0, 1)
    assert color_at(output.gltf("Thing"), 0.1, path="Thing/Above") == near(0.46, 0.6, 0, 1)
    assert mapping(output) == "exact"


def test_a_mesh_without_a_layout_of_uvs_gets_vertex_colours(project, unprefab):
    mesh = triangle_mesh(project, [(0, 0, 0), (1, 0, 0), (0, 1, 0)])
    painted(project, unlit("return float4(i.world.xy / 2, 0.25, 1);"), mesh=mesh)
    output = unprefab.convert(project).validate()
    gltf = output.gltf("Thing")
    colors = gltf.accessor(gltf.primitives("Thing")[0]["attributes"]["COLOR_0"]) * color_at(gltf, 0)
    assert list(colors[:, :3].flat) == near(0, 0, 0.25, 0.5, 0, 0.25, 0, 0.5, 0.25)
    assert "between the vertices" in messages(output)


def test_clip_keeps_its_cutoff_and_goes_with_blending(project, unprefab):
    painted(project, unlit("float4 c = tex2D(_Map, i.uv); clip(c.r - _Amount * 0.5); return c;"))
    gltf = unprefab.convert(project).gltf("Thing")
    assert [gltf.materials("Thing")[0][key] for key in ("alphaMode", "alphaCutoff")] == ["MASK", 0.25]
    assert [color_at(gltf, u)[3] for u in (0.25, 0.75)] == [1, 0]
    shader_file(project, unlit("if (i.uv.x > 0.5) discard; return 0.5;", "Blend SrcAlpha OneMinusSrcAlpha"))
    gltf = unprefab.convert(project).gltf("Thing")
    assert [color_at(gltf, u)[3] for u in (0.25, 0.75)] == near(0.5, 0)


def test_water_is_neither_white_nor_invisible(project, unprefab):
    water = """float depth = LinearEyeDepth(SAMPLE_DEPTH_TEXTURE_PROJ(_CameraDepthTexture, i.screen)) - i.screen.w;
        float3 own = depth < 0.2 ? 1 : float3(0, 0.2, 0.6);
        return float4(lerp(tex2Dproj(_GrabTexture, i.screen).rgb, own, saturate(depth) * 0.6), 1);"""
    painted(project, "GrabPass {} " + unlit(water, before="sampler2D _GrabTexture;"))
    output = unprefab.convert(project)
    assert color_at(output.gltf("Thing"), 0.5) == near(0, 0.2, 0.6, 0.6)
    assert "with the depth" in messages(output) and mapping(output) == "approximate"


def test_what_is_not_understood_is_reported_with_its_line(project, unprefab):
    project.file("Assets/Parts/Own.cginc", "\ufeff// Parts\r\nfloat shade() { return Mystery(); }\r\n")
    painted(project, unlit("return tex2D(_Map, i.uv) * shade();", before='#include "parts\\own.cginc"'))
    output = unprefab.convert(project)
    assert color_at(output.gltf("Thing"), 0.25) == near(1, 0, 0, 1)
    assert messages(output) == "Custom/Own: the function Mystery is not known (Assets/Parts/Own.cginc:2)"


@pytest.mark.parametrize(
    ("before", "cause"),
    [
        ('#include "Loop.cginc"', "includes nest deeper than 32"),
        ("float4 own() { for (;;) {} }", "more than 1000000 steps"),
        ('#include "../../Outside.cginc"', "the function own is not known"),
    ],
)
def test_code_that_cannot_be_had_falls_back_to_the_guess(project, unprefab, before, cause):
    project.file("Assets/Loop.cginc", '#include "Loop.cginc"')
    (project.folder.parent / "Outside.cginc").write_text("float4 own() { return 1; }")
    painted(project, unlit("return own();", before=before))
    (entry,) = unprefab.convert(project).entries("guessed-shader")
    assert cause in entry["message"]


def test_use_pass_and_fallback_lead_to_other_shaders(project, unprefab):
    shader_file(project, unlit("return float4(0, _Amount, 0, 1);", 'Name "Body"'), "Other")
    painted(project, 'UsePass "Custom/Other/BODY"', floats={"_Amount": 0.75})
    assert color_at(unprefab.convert(project).gltf("Thing"), 0) == near(0, 0.75, 0, 1)
    shader_file(project, "", after='Fallback "Custom/Other"')
    assert color_at(unprefab.convert(project).gltf("Thing"), 0) == near(0, 0.75, 0, 1)


def test_the_surface_wins_over_an_outline_that_comes_first(project, unprefab):
    painted(project, unlit("return 0;", "Cull Front") + unlit("return _Amount;"))
    output = unprefab.convert(project)
    assert color_at(output.gltf("Thing"), 0)[:3] == near(0.5, 0.5, 0.5)
    assert "further passes" in messages(output)


def graph_file(project, nodes, edges):
    """`nodes` gives each id a type, fields and slots; a slot's place is its id. An edge is such as "a0 b1"."""
    ends = [[{"m_Node": {"m_Id": end[0]}, "m_SlotId": int(end[1])} for end in edge.split()] for edge in edges]
    listed = [{"m_OutputSlot": start, "m_InputSlot": end} for start, end in ends]
    objects = [{"m_Nodes": [{"m_Id": id} for id in nodes], "m_Edges": listed}]
    for id, (kind, fields, *slots) in nodes.items():
        ids = [{"m_Id": f"{id}{place}"} for place in range(len(slots))]
        objects.append({"m_ObjectId": id, "m_Type": kind, "m_Slots": ids, **fields})
        for place, (slot_type, name, value) in enumerate(slots):
            own = {"m_ShaderOutputName": name, "m_SlotType": int(value is None), "m_Value": value or 0}
            objects.append({"m_ObjectId": f"{id}{place}", "m_Id": place, "m_Type": slot_type + "MaterialSlot", **own})
    return project.file("Assets/Own.shadergraph", "\n".join(json.dumps(item) for item in objects))


def test_a_graph_has_uvs_gradients_and_custom_functions(project, unprefab):
    keys = {
        "m_SerializableColorKeys": [vector(1, 0, 0, 0), vector(0, 0, 1, 1)],
        "m_SerializableAlphaKeys": [vector(1, 0)],
    }
    code = {"m_SourceType": 1, "m_FunctionName": "Stepped", "m_FunctionBody": "Out = step(0.5, At.x);"}
    nodes = {
        "u": ("UVNode", {}, ("Vector4", "Out", None)),
        "c": ("CustomFunctionNode", code, ("Vector2", "At", 0), ("Vector1", "Out", None)),
        "g": ("GradientNode", keys, ("Gradient", "Out", None)),
        "s": ("SampleGradient", {}, ("GradientInput", "Gradient", 0), ("Vector1", "Time", 0), ("Vector4", "Out", None)),
        "b": ("BlockNode", {"m_SerializedDescriptor": "SurfaceDescription.BaseColor"}, ("ColorRGB", "BaseColor", 0)),
    }
    painted(project, graph_file(project, nodes, ["u0 c0", "c1 s1", "g0 s0", "s2 b0"]))
    output = unprefab.convert(project)
    assert [*color_at(output.gltf("Thing"), 0.25), *color_at(output.gltf("Thing"), 0.75)] == near(
        1, 0, 0, 1, 0, 0, 1, 1
    )
    assert mapping(output) == "exact"


def animate(project, thing, attribute, first, last):
    clip = project.asset("Assets/Change.anim")
    keys = [{"time": time, "value": value, "inSlope": 0, "outSlope": 0} for time, value in enumerate((first, last))]
    curve = {"curve": {"m_Curve": keys}, "attribute": attribute, "path": "", "classID": 23}
    played = ref(clip.add("AnimationClip", {"m_Name": "Change", "m_FloatCurves": [curve]}, class_id=74), clip.guid)
    project.asset("Assets/Thing.prefab").component(
        thing, "Animation", class_id=111, m_Enabled=1, m_Animation=played, m_Animations=[played]
    )


def test_a_curve_on_any_property_goes_through_the_shader(project, unprefab):
    thing = painted(project, unlit("return tex2D(_Map, i.uv) * (1 - _Amount * _Amount);"))
    animate(project, thing, "material._Amount", 0, 0.5)
    gltf = unprefab.convert(project).validate().gltf("Thing")
    values = gltf.accessor(gltf.json["animations"][0]["samplers"][0]["output"])
    assert [values[0][0], values[-1][0]] == near(1, 0.75)


def godot_files(output, suffix):
    return [content.decode() for name, content in output.files().items() if name.endswith(suffix)]


def test_godot_gets_a_shader_with_the_properties_as_uniforms(project, unprefab):
    body = "float2 flow = i.uv + _Time.y * _Amount; return tex2D(_Map, flow) * _Tint;"
    thing = painted(project, unlit(body, "Cull Off Blend One One"), floats={"_Amount": 1.5})
    output = unprefab.convert(project, "--format", "godot")
    shader = output.files()["Assets/Own.gdshader"].decode()
    assert "uniform float _Amount : hint_range(0.0, 2.0) = 0.5;" in shader
    assert "blend_add, cull_disabled" in shader and re.search(r"vec2 flow = .* \+ time \* _Amount;", shader)
    assert "shader_parameter/_Amount = 1.5" in godot_files(output, ".material.tres")[0]
    assert mapping(output) == "exact"
    animate(project, thing, "material._Tint.g", 0, 1)
    output = unprefab.convert(project, "--format", "godot")
    assert "surface_material_override/0:shader_parameter/_Tint:g" in "".join(godot_files(output, (".tscn", ".tres")))


def test_godot_keeps_a_standard_material_where_that_is_exact(project, unprefab):
    painted(project, unlit("return tex2D(_Map, i.uv) * _Tint;"))
    output = unprefab.convert(project, "--format", "godot")
    assert godot_files(output, ".gdshader") == []
    assert 'type="StandardMaterial3D"' in godot_files(output, ".material.tres")[0]


def test_godot_gets_a_shader_for_a_share_of_occlusion(project, unprefab):
    png = io.BytesIO()
    Image.new("L", (2, 2), 99).save(png, "PNG")
    textures = {"_OcclusionMap": project.file("Assets/shadow.png", png.getvalue())}
    material = project.material("Wall", floats={"_OcclusionStrength": 0.25}, textures=textures)
    project.asset("Assets/Wall.prefab").thing("Wall", mesh=QUAD, materials=[material])
    output = unprefab.convert(project, "--format", "godot")
    assert re.search(r"AO = mix\(1.0, .*, occlusion_strength\);", godot_files(output, ".gdshader")[0])
    assert "shader_parameter/occlusion_strength = 0.25" in godot_files(output, ".material.tres")[0]
    assert mapping(output) == "exact"
