"""Writes the sprites, tilemaps and canvases of small projects, and measures what became of them."""

import io

import numpy as np
from PIL import Image
from unity_project import color, ref, vector

CAMERA, SPRITE_RENDERER, CANVAS, RECT_TRANSFORM = 20, 212, 223, 224
GRID, TILEMAP_RENDERER, TILEMAP = 156049354, 483693784, 1839735485


def sprite(project, name, fill, size=(10, 10), **settings):
    """Ten of its pixels make a metre."""
    picture = io.BytesIO()
    Image.new("RGBA", size, fill).save(picture, "PNG")
    importer = {"textureType": 8, "spriteMode": 1, "spritePixelsToUnits": 10, **settings}
    return ref(21300000, project.file(f"Assets/{name}.png", picture.getvalue(), {"TextureImporter": importer}))


def sprite_thing(asset, name, picture, parent=0, position=(0, 0, 0), **fields):
    thing = asset.thing(name, parent, position)
    asset.component(thing, "SpriteRenderer", SPRITE_RENDERER, m_Sprite=picture, **fields)
    return thing


def flat_scene(project, half_height=2, **fields):
    scene = project.asset("Assets/Level.unity")
    camera = scene.thing("Camera", position=(0, 0, -10))
    scene.component(camera, "Camera", CAMERA, orthographic=1, **{"orthographic size": half_height}, **fields)
    return scene


def tilemap(asset, sprites, cells, mode=0, **grid):
    """`cells` gives each (x, y) an index into the sprites."""
    top = asset.thing("Grid")
    asset.component(top, "Grid", GRID, **{"m_CellSize": vector(1, 1, 0), **grid})
    thing = asset.thing("Ground", top)
    identity = {f"e{row}{column}": int(row == column) for row in range(4) for column in range(4)}
    asset.component(
        thing,
        "Tilemap",
        TILEMAP,
        m_Tiles=[
            {"first": vector(x, y, 0), "second": {"m_TileSpriteIndex": index, "m_ColliderType": 1}}
            for (x, y), index in cells.items()
        ],
        m_TileSpriteArray=[{"m_RefCount": 1, "m_Data": picture} for picture in sprites],
        m_TileMatrixArray=[{"m_RefCount": 1, "m_Data": identity}],
        m_TileColorArray=[{"m_RefCount": 1, "m_Data": color(1, 1, 1)}],
        m_TileAnchor=vector(0.5, 0.5, 0) if grid.get("m_CellLayout") != 1 else vector(0, 0, 0),
    )
    asset.component(thing, "TilemapRenderer", TILEMAP_RENDERER, m_Mode=mode)
    return thing


def element(asset, name, parent=0, size=(100, 100), at=(0, 0), anchors=((0.5, 0.5), (0.5, 0.5)), scale=1):
    thing = asset.thing(name, parent, scale=(scale,) * 3)
    rect = {
        "m_AnchorMin": vector(*anchors[0]),
        "m_AnchorMax": vector(*anchors[1]),
        "m_AnchoredPosition": vector(*at),
        "m_SizeDelta": vector(*size),
        "m_Pivot": vector(0.5, 0.5),
    }
    asset.objects[thing.transform] = ("RectTransform", RECT_TRANSFORM, False, asset.fields(thing.transform) | rect)
    return thing


def canvas(asset, in_world=False):
    top = element(asset, "Canvas", size=(400, 200), scale=0.01 if in_world else 0)
    asset.component(top, "Canvas", CANVAS, m_RenderMode=2 if in_world else 0)
    return top


def script(asset, thing, **fields):
    return asset.component(thing, "MonoBehaviour", m_Enabled=1, **fields)


def image(asset, thing, rgb=(1, 1, 1), **fields):
    return script(asset, thing, **{"m_Color": color(*rgb), "m_FillMethod": 4, **fields})


def label(asset, thing, text, **font):
    return script(asset, thing, m_Text=text, m_Color=color(0, 0, 0), m_FontData={"m_FontSize": 20, **font})


def corners(gltf, path):
    """The vertices that the object or its helpers draw, in Unity's world."""
    found = []
    for drawn in gltf.drawn():
        if drawn == path or drawn.startswith(path + "/"):
            points = gltf.accessor(gltf.primitives(drawn)[0]["attributes"]["POSITION"])
            found += list((np.c_[points, np.ones(len(points))] @ gltf.world(gltf.index(drawn)).T)[:, :3] * [-1, 1, 1])
    return np.array(found)


def bounds(gltf, path):
    """Left, bottom, right and top."""
    points = corners(gltf, path)
    return [*points.min(0)[:2], *points.max(0)[:2]]
