"""Writes the fuzzer's first inputs, a folder for each parser: seeds.py FOLDER. All are made by the project itself."""

import gzip
import io
import random
import struct
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import generated_game as game
from bundles import Node, write_bundle
from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
NOISE = random.Random(1).randbytes(4096)


def yaml() -> Iterator[bytes]:
    for pattern in ("*.prefab", "Red tiles.mat"):
        yield from (path.read_bytes() for path in (ROOT / "sample").rglob(pattern))
    yield (
        b"%YAML 1.1\r\n--- !u!1 &-1 stripped\r\nA:\r\n  a: \"x\\u00e9\\\r\n    y\"\r\n  b: 'it''s\n\n'\n"
        b"  c: [{x: 1,\n    y: -Infinity}, 00ff]\n  d:\n  - - 1\n  - first: |\n      text\n    second: {}\n"
    )


def serialized() -> Iterator[bytes]:
    objects = [
        (game.GAME_OBJECT, game.listed(game.reference(2)) + game.text("Orc") + b"\1"),
        (game.TRANSFORM, game.reference(1) + bytes(40) + game.listed() + game.reference(0)),
        game.manifest("name", "Assets/Orc.prefab"),
    ]
    yield game.serialized_file(objects, ["archive:/CAB-1/CAB-1"])
    no_trees = {class_id: struct.pack("<iBh", class_id, 0, -1) + bytes(16) for class_id, _ in objects}
    yield game.serialized_file(objects, [], no_trees)
    yield b"unprefab layouts 1\n" + b"".join((ROOT / "data/layouts/written.txt").read_bytes().splitlines(True)[:6])
    for compression in range(4):
        yield b"TPK*\1" + struct.pack("<BBB4xii", compression, 0, 0, 64, 64) + bytes(64)


def containers() -> Iterator[bytes]:
    content = b"some text, some text, some text"
    yield game.bundle_file("a", content)
    with tempfile.TemporaryDirectory() as folder:
        write_bundle(Path(folder, "a"), "2021.3.2f1", [Node(b"CAB-a", content * 9, 4), Node(b"a.resS", content, 0)])
        yield Path(folder, "a").read_bytes()
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", method) as archive:
            archive.writestr("a/b.split0", content)
            with archive.open("a/b.split1", "w", force_zip64=True) as entry:
                entry.write(content)
        yield file.getvalue()
    for dialect in (tarfile.GNU_FORMAT, tarfile.PAX_FORMAT):
        file = io.BytesIO()
        with tarfile.open(fileobj=file, mode="w", format=dialect) as package:
            for name, data in (("asset", content), ("pathname", b"Assets/a"), ("long" * 30, b"")):
                member = tarfile.TarInfo(f"{'a' * 32}/{name}")
                member.size = len(data)
                package.addfile(member, io.BytesIO(data))
        yield from (file.getvalue()[:4096], gzip.compress(file.getvalue()))
    yield b"UnityWebData1.0\0" + struct.pack("<4I", 33, 33, len(content), 1) + b"a" + content
    for signature in (b"UnityRaw", b"UnityWeb"):
        header = signature + b"\0" + struct.pack(">I", 3) + b"3.x.x\x004.6.0f1\0"
        body = struct.pack(">I2sII", 1, b"a", 14, len(content)) + content
        yield header + struct.pack(">8I", 59 + len(body), 59, 1, 1, len(body), len(body), 59 + len(body), 14) + body


def catalogs() -> Iterator[bytes]:
    entries = [game.bundle_entry("a.bundle", 9), game.asset_entry(1, (0,))]
    yield from (game.json_catalog(entries), game.binary_catalog(entries))


def assemblies() -> Iterator[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        sources = sorted((ROOT / "tests/formats/managed").glob("*.cs"))
        subprocess.run(
            ["mcs", "-target:library", "-unsafe", "-warn:0", f"-out:{folder}/Game.dll", *sources], check=True
        )
        yield Path(folder, "Game.dll").read_bytes()


def bits(*fields: tuple[int, int]) -> bytes:
    digits = "".join(f"{value:0{width}b}" for width, value in fields)
    return int(digits + "0" * (-len(digits) % 8), 2).to_bytes(-(-len(digits) // 8))


def crunch_section(*symbol_bits: int) -> bytes:
    """Huffman codes whose symbols are all equally long, and then noise for them to read."""
    fields: list[tuple[int, int]] = []
    for width in symbol_bits:
        order = (17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16)
        fields += [(14, 1 << width), (5, 21), *((3, length == width) for length in order), (1 << width, 0)]
    return bits(*fields) + bytes(40)


def textures() -> Iterator[bytes]:
    for texture_format in range(1, 83):
        yield bytes([texture_format, 8, 8]) + NOISE[: 64 * 4]
    for texture_format, crunch_format in ((28, 0), (29, 2), (64, 10), (65, 12)):
        parts = [crunch_section(*widths) for widths in ((5, 6), (4,), (8,), (6,), (9, 1, 1, 1, 1))] + [bytes(32)]
        starts = [74 + sum(map(len, parts[:count])) for count in range(7)]
        header = b"Hx" + struct.pack(">HHIHHHBBBH12x", 74, 0, starts[6], 0, 8, 8, 1, 1, crunch_format, 0)
        header += b"".join(bits((24, starts[i]), (24, len(parts[i])), (16, 2)) for i in range(4))
        header += bits((16, len(parts[4])), (24, starts[4]), (32, starts[5]))
        yield bytes([texture_format, 8, 8]) + header + b"".join(parts)


def images() -> Iterator[bytes]:
    picture = Image.frombytes("RGBA", (5, 4), NOISE[:80])
    ways: list[tuple[str, str, dict[str, Any]]] = [
        *(("PNG", mode, {}) for mode in ("RGBA", "RGB", "P", "LA", "I;16")),
        *(("TIFF", "RGBA", {"compression": method}) for method in ("raw", "tiff_lzw", "tiff_adobe_deflate")),
        ("TIFF", "F", {}),
        ("JPEG", "RGB", {}),
        ("TGA", "RGBA", {"compression": "tga_rle"}),
    ]
    for file_format, mode, options in ways:
        file = io.BytesIO()
        picture.convert(mode).save(file, file_format, **options)
        yield file.getvalue()
    for depth, colors in ((8, 3), (16, 1), (32, 3), (8, 4)):
        header = b"8BPS" + struct.pack(">H6xHIIHH3I", 1, 4, 2, 2, depth, colors, 0, 0, 0)
        yield header + b"\0\0" + NOISE[:64]
        yield header + b"\0\1" + b"\0\2" * 8 + bytes([257 - depth // 4, 7]) * 8


def audio() -> Iterator[bytes]:
    vorbis_setup = 0xCADA6A40
    for codec in (1, 2, 3, 4, 5, 7, 11, 15, 16):
        sound = {11: b"\xff\xfb\x10\xc4" + bytes(100), 15: b"\4\0\0abc" * 4}.get(codec, NOISE[:288])
        header = struct.pack("<Q4I", 1 | 64 << 34, 1 | 4 << 1 | 2 << 25, 44100, 4 << 1 | 11 << 25, vorbis_setup)
        yield (b"FSB5" + struct.pack("<6I", 1, 1, len(header), 0, len(sound), codec)).ljust(60, b"\0") + header + sound


def shaders() -> Iterator[bytes]:
    yield b"""Shader "A" { Properties { [HDR] _B ("b", Color) = (1, 2, 3, 4) _C ("", 2D) = "white" {}
        _D ("", Range(0, 1)) = .5 }
        Category { Tags { "Queue" = "Transparent" } SubShader { Blend [_D] One Cull Off /* c */ Pass { Lighting Off
        CGPROGRAM #pragma surface s Lambert alpha // d
        clip(v.color); ENDCG } } } }"""
    yield b"""Shader "A" { Properties { _N ("", Float) = 1 _T ("", 2D) = "" {} } SubShader { GrabPass {} Pass {
        CGPROGRAM
        #pragma vertex vert_img
        #pragma fragment f
        #pragma multi_compile _ _A
        #define M(a, ...) a##2(__VA_ARGS__)
        #if defined(_A) && 1 << 2
        struct S { float3x3 m; int a[2]; float g() { return a[1]; } }; static float t = 1;
        #endif
        void h(inout S s, out float x, float y = 2) { if (_N > y) return; s.m._11_22 = t++; x = mul(s.m, s.m)[_N].y; }
        float4 f(v2f_img i) : COLOR { S s = (S)0; float x;
            for (int k = 0; k < _N; ++k) { h(s, x); if (x) break; switch (k) { case 1: discard; default: continue; } }
            clip(dot(M(float, 1, x), _WorldSpaceLightPos0)); return i.uv.x ? tex2D(_T, i.uv) * s.g() : _Time.xxyy; }
        ENDCG }
        CGPROGRAM
        #pragma surface s Standard vertex:v alphatest:_N
        struct Input { float2 uv_T; float3 viewDir; }; void v(inout appdata_full a, out Input o) { a.vertex.y += _N; }
        void s(Input i, inout SurfaceOutputStandard o) { o.Normal = UnpackNormal(tex2D(_T, i.uv_T)); }
        ENDCG } }"""
    yield b"""{"m_Nodes": [{"m_Id": "n"}, {"m_Id": "b"}], "m_Edges": [
        {"m_OutputSlot": {"m_Node": {"m_Id": "n"}, "m_SlotId": 1}, "m_InputSlot": {"m_Node": {"m_Id": "b"}}}]}
{"m_ObjectId": "n", "m_Type": "CustomFunctionNode", "m_Slots": [{"m_Id": "i"}, {"m_Id": "o"}], "m_SourceType": 1,
 "m_FunctionBody": "O = VoronoiNode(BaseColor, 1, 2, 1, O);"}
{"m_ObjectId": "b", "m_Type": "PBRMasterNode", "m_Slots": [{"m_Id": "i"}]}
{"m_ObjectId": "i", "m_Type": "UVMaterialSlot", "m_ShaderOutputName": "BaseColor"}
{"m_ObjectId": "o", "m_Id": 1, "m_Type": "Vector1MaterialSlot", "m_SlotType": 1, "m_ShaderOutputName": "O"}"""
    yield b"""{"m_Properties": [{"m_Id": "p"}], "m_Nodes": [{"m_Id": "n"}], "m_ActiveTargets": [{"m_Id": "p"}],
        "m_Edges": [
        {"m_OutputSlot": {"m_Node": {"m_Id": "n"}, "m_SlotId": 0}, "m_InputSlot": {"m_Node": {"m_Id": "n"}}}]}

{"m_ObjectId": "n", "m_Type": "A.PropertyNode", "m_Slots": [{"m_Id": "p"}], "m_Property": {"m_Id": "p"}}

{"m_ObjectId": "p", "m_Type": "A.Slot", "m_SlotType": 1}"""
    yield rb"""{"m_SerializableNodes": [{"typeInfo": {"fullName": "A.B"},
        "JSONnodeData": "{\"m_SerializableSlots\": []}"}]}"""


def main() -> None:
    for make in (yaml, serialized, containers, catalogs, assemblies, textures, images, audio, shaders):
        folder = Path(sys.argv[1], make.__name__)
        folder.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(make()):
            (folder / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main()
