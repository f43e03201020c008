"""The server behind `unprefab view INPUT`. tests/browser has the gallery itself."""

import io
import json
import os
import tarfile
from urllib.parse import quote
from urllib.request import HTTPError, Request, urlopen

import pytest
from drawings import sprite
from PIL import Image
from test_view import ask
from unity_project import CUBE, guid_of
from viewing import viewing


def parcel(address, target):
    """Its head, and its files by their paths."""
    body = io.BytesIO(ask(address, "/gallery/" + target).body)
    head = json.loads(body.readline())
    return head, {path: body.read(size) for path, size in head["files"]}


@pytest.fixture
def pack(project):
    project.asset("Assets/Crate.prefab").thing("Crate", mesh=CUBE)
    sprite(project, "Flag", "red", (400, 200))
    return project


def test_entries_are_listed_shown_and_taken_out_and_nothing_is_left_behind(pack, unprefab, tmp_path):
    (tmp_path / "temporary").mkdir()
    with viewing(pack.save(), env=os.environ | {"TMPDIR": str(tmp_path / "temporary")}) as address:
        entries = [row for part in ("roots", "assets") for row in json.loads(ask(address, f"/gallery/{part}").body)]
        assert [(row["kind"], row["name"]) for row in entries] == [
            ("prefab", "Crate"),
            ("texture", "Flag"),
            ("sprite", "Flag"),
        ]
        head, files = parcel(address, "thumbnail?1")
        assert Image.open(io.BytesIO(files[head["first"]])).size == (192, 96)
        assert parcel(address, "preview?3")[0]["errors"][0]["code"] == "no-match"
        _, files = parcel(
            address, f"take?select={quote(entries[0]['handle'])}&asset={quote(entries[2]['handle'])}&type=sprite"
        )
        assert files["Assets/Crate.glb"] == unprefab.convert(pack).files()["Assets/Crate.glb"]
        assert sorted(path for path in files if "/" in path) == ["Assets/Crate.glb", "sprite/Assets/Flag.png"]
    assert list((tmp_path / "temporary").iterdir()) == []


def test_a_packages_own_thumbnail_is_used(pack, tmp_path):
    with tarfile.open(pack.package(tmp_path / "Plain.unitypackage")) as plain:
        members = [(member, plain.extractfile(member).read()) for member in plain]
    preview = tarfile.TarInfo(guid_of("Assets/Crate.prefab") + "/preview.png")
    preview.size = 7
    with tarfile.open(tmp_path / "Pack.unitypackage", "w:gz") as package:
        for member, content in [*members, (preview, b"Unity's")]:
            package.addfile(member, io.BytesIO(content))
    with viewing(tmp_path / "Pack.unitypackage") as address:
        assert parcel(address, "thumbnail?0")[1] == {"preview.png": b"Unity's"}
        assert parcel(address, "preview?0")[0]["first"] == "preview.glb"


def test_a_browser_can_name_no_file_and_another_site_gets_nothing(pack, tmp_path):
    elsewhere = tmp_path / "Secret.anim"
    elsewhere.write_text("")
    with viewing(pack.save()) as address:
        for option in ("output", "input", "blender", "thumbnail", "clip", "attach"):
            head, files = parcel(address, f"take?{option}={quote(str(elsewhere))}")
            assert (head["errors"][0]["code"], files) == ("wrong-option", {})
        assert ask(address, "/Assets/Crate.prefab").status == 404
        assert ask(address, "/gallery/roots", host="example.test").status == 403
        with pytest.raises(HTTPError, match="403"):
            urlopen(Request(address + "gallery/take", headers={"Sec-Fetch-Site": "cross-site"}))
