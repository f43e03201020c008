"""The server behind `unprefab view`. tests/browser has the viewer itself."""

import http.client
import json
import os
import socket
import struct
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest
from test_lighting import bake
from test_terrain import png
from unity_project import CUBE
from viewing import viewing


def ask(address, target, method="GET", host=None):
    """The response, with its `body`. The target goes out as it is written."""
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)
    connection.request(method, target, headers={"Host": host} if host is not None else {})
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def served(address, output):
    return {path for path, content in output.files().items() if ask(address, "/" + quote(path)).body == content}


@pytest.fixture
def level(project):
    """A lightmapped scene and a prefab, each with a texture of its own."""
    for name, shade in (("Level.unity", 1), ("Köln #1 50%+.prefab", 2)):
        texture = project.file(f"Assets/Shade {shade}.png", png([[[shade] * 3]]))
        material = project.material(f"Paint{shade}", textures={"_MainTex": texture})
        box = project.asset(f"Assets/{name}").thing("Box", mesh=CUBE, materials=[material])
        if shade == 1:
            bake(project, [(box.renderer, 0)])
    return project


def test_the_viewer_and_every_file_of_a_folder_are_served(level, unprefab):
    output = unprefab.convert(level)
    with viewing(output.folder) as address:
        page = ask(address, "/?query")
        assert b"app.js" in page.body and "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert ask(address, "/app.js").headers["Content-Type"] == "text/javascript"
        assert served(address, output) == output.files().keys()
        assert "sandbox" in ask(address, "/report.html").headers["Content-Security-Policy"]
        assert ask(address, "/manifest.json", "DELETE").status == 405


def test_nothing_outside_the_folder_is_served(level, unprefab):
    output = unprefab.convert(level)
    secret = output.folder.with_name("out-secret.txt")
    secret.write_text("secret")
    (output.folder / "link.txt").symlink_to(secret)
    (output.folder / "above").symlink_to(secret.parent)
    os.mkfifo(output.folder / "pipe")
    ways_up = ["/../", "/%2e%2e/", "/..%2f", "/Assets/../../", "/..\\", "/above/", f"/{secret.parent}/", "../"]
    others = ["/link.txt", "/Assets", "/pipe", "/manifest.json%00", "/%", "/%zz", "/../out/manifest.json"]
    with viewing(output.folder) as address:
        for target in [way + secret.name for way in ways_up] + others:
            assert ask(address, target).status == 404, target


def test_it_listens_on_loopback_and_answers_only_to_its_own_name(level, unprefab):
    with viewing(unprefab.convert(level).folder) as address:
        port = urlsplit(address).port
        rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{port:04X}")]
        assert listening == [f"0100007F:{port:04X}"]
        hosts = {f"localhost:{port}": 200, f"other.invalid:{port}": 403, "localhost.invalid": 403, "": 403}
        assert {host: ask(address, "/manifest.json", host=host).status for host in hosts} == hosts
        with socket.create_connection(("127.0.0.1", port)) as connection:
            connection.sendall(b"\0no request\r\n\r\n")
        assert ask(address, "/").status == 200


@pytest.mark.parametrize(
    ("format", "file", "beside"),
    [("glb", "Level.glb", []), ("gltf", "Level.gltf", [".bin"]), ("entities", "Level.json", [".glb"])],
)
def test_one_file_brings_only_what_it_refers_to(level, unprefab, format, file, beside):
    output = unprefab.convert(level, "--format", format)
    with viewing(output.folder / "Assets" / file) as address:
        assert json.loads(ask(address, "/viewed.json").body) == {"name": file, "file": f"Assets/{file}"}
        others = served(address, output) - {f"Assets/{file}"}
    assert sorted(Path(path).suffix for path in others) == sorted([".exr", ".png", *beside])
    assert not any("Köln" in path or "Shade 2" in path for path in others)


def test_a_file_cannot_refer_its_way_out(unprefab, tmp_path):
    (tmp_path / "folder").mkdir()
    for name in ("secret.png", "folder/own.png"):
        (tmp_path / name).write_text(name)
    (tmp_path / "folder/link.png").symlink_to(tmp_path / "secret.png")
    uris = ["own.png", "../secret.png", "link.png", str(tmp_path / "secret.png")]
    text = json.dumps({"images": [{"uri": uri} for uri in uris]}).encode()
    (tmp_path / "folder/a.glb").write_bytes(struct.pack("<4sIII4s", b"glTF", 2, 0, len(text), b"JSON") + text)
    with viewing(tmp_path / "folder/a.glb") as address:
        assert [ask(address, "/" + uri).status for uri in uris] == [200, 404, 404, 404]


def test_the_browser_is_given_the_address(level, unprefab, tmp_path):
    os.mkfifo(tmp_path / "opened")
    (tmp_path / "xdg-open").write_text(f'#!/bin/sh\necho "$# $1" > "{tmp_path}/opened"\n')
    (tmp_path / "xdg-open").chmod(0o755)
    with viewing(unprefab.convert(level).folder, opens_browser=True, env={"PATH": str(tmp_path)}) as address:
        assert (tmp_path / "opened").read_text() == f"1 {address}\n"


def test_a_port_can_be_chosen_unless_it_is_taken(level, unprefab):
    folder = unprefab.convert(level).folder
    with viewing(folder) as address:
        port = urlsplit(address).port
        assert f"port {port} cannot be used" in unprefab.run("view", folder, "--port", port, status=1).stderr
    with viewing(folder, "--port", port) as again:
        assert again == address
    assert "65535" in unprefab.run("view", folder, "--port", 70000, status=2).stderr


def test_what_is_neither_output_nor_input_is_refused(unprefab, tmp_path):
    (tmp_path / "notes.txt").write_text("Nothing of Unity's")
    (tmp_path / "empty").mkdir()
    cases = {tmp_path / "notes.txt": "not a Unity asset", tmp_path / "empty": "nothing", tmp_path / "no.glb": "no such"}
    for path, words in cases.items():
        assert words in unprefab.run("view", path, status=1).stderr
