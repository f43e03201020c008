"""A small humanoid skeleton, as an FBX file and as the objects of a prefab."""

from unity_project import ref

ANIMATOR, AVATAR_ID = 95, 9000000
TRUNK = [("Hips", None, (0, 1, 0)), ("Spine", "Hips", (0, 0.1, 0)), ("Spine1", "Spine", (0, 0.2, 0))]
TRUNK += [("Neck", "Spine1", (0, 0.2, 0)), ("Head", "Neck", (0, 0.1, 0))]


def skeleton(size=1, droop=0):
    """(name, parent, offset in Unity's axes), with Mixamo's names. The arms fall by `droop` for each metre."""
    bones = list(TRUNK)
    for side, x in [("Left", -1), ("Right", 1)]:
        bones += [
            (f"{side}UpLeg", "Hips", (0.1 * x, -0.1, 0)),
            (f"{side}Leg", f"{side}UpLeg", (0, -0.4, 0)),
            (f"{side}Foot", f"{side}Leg", (0, -0.4, 0)),
            (f"{side}Arm", "Spine1", (0.2 * x, 0.1, 0)),
            (f"{side}ForeArm", f"{side}Arm", (0.3 * x, -0.3 * droop, 0)),
            (f"{side}Hand", f"{side}ForeArm", (0.3 * x, -0.3 * droop, 0)),
            (f"{side}Eye", "Head", (0.03 * x, 0.1, 0.1)),
        ]
    return [(name, parent, tuple(size * part for part in offset)) for name, parent, offset in bones]


def fbx(bones, turns=(), beside=(("Marker", None, (0, 0, 0)),)):
    """Each turn is (bone, axis, degrees), reached after the one second of a take named Take."""
    ids = {name: 100 + index for index, (name, _, _) in enumerate(bones)}
    objects, links = [], []
    for name, parent, (x, y, z) in [*bones, *beside]:
        place = f'Properties70: {{\nP: "Lcl Translation", "Lcl Translation", "", "A", {-x}, {y}, {z}\n}}'
        objects.append(f'Model: {ids.get(name, 99)}, "Model::{name}", "Null" {{\n{place}\n}}')
        links.append(f'C: "OO", {ids.get(name, 99)}, {ids.get(parent, 0)}')
    second = 46186158000
    if turns:
        span = f'Properties70: {{\nP: "LocalStop", "KTime", "Time", "", {second}\n}}'
        objects += [
            f'AnimationStack: 1, "AnimStack::Take", "" {{\n{span}\n}}',
            'AnimationLayer: 2, "AnimLayer::", "" {\n}',
        ]
        links.append('C: "OO", 2, 1')
    for index, (name, axis, degrees) in enumerate(turns):
        node, curve = 200 + index, 300 + index
        arrays = {"KeyTime": f"0,{second}", "KeyValueFloat": f"0,{degrees}", "KeyAttrFlags": "4"}
        arrays |= {"KeyAttrDataFloat": "0,0,0,0", "KeyAttrRefCount": "2"}
        keys = "".join(f"{key}: *{text.count(',') + 1} {{\na: {text}\n}}\n" for key, text in arrays.items())
        objects += [f'AnimationCurveNode: {node}, "AnimCurveNode::R", "" {{\n}}']
        objects += [f'AnimationCurve: {curve}, "AnimCurve::", "" {{\n{keys}}}']
        links += [f'C: "OO", {node}, 2', f'C: "OP", {node}, {ids[name]}, "Lcl Rotation"']
        links += [f'C: "OP", {curve}, {node}, "d|{axis}"']
    units = 'Properties70: {\nP: "UnitScaleFactor", "double", "Number", "", 100\n}'
    blocks = {"FBXHeaderExtension": ["FBXVersion: 7400"], "GlobalSettings": [units], "Objects": objects}
    blocks["Connections"] = links
    return "; FBX 7.4.0 project file\n" + "".join(
        f"{key}: {{\n" + "\n".join(rows) + "\n}\n" for key, rows in blocks.items()
    )


def model(project, name, bones=None, turns=(), **importer):
    """A humanoid model whose .meta has an empty description. Returns a reference to its Avatar."""
    settings = {"serializedVersion": 22200, "animationType": 3, "avatarSetup": 1}
    settings |= {"humanDescription": {"human": [], "skeleton": []}, **importer}
    return ref(
        AVATAR_ID, project.file(f"Assets/{name}.fbx", fbx(bones or skeleton(), turns), {"ModelImporter": settings})
    )


def add_bones(prefab, top, bones, suffix=""):
    """The Things by their names."""
    things = {None: top}
    for name, parent, offset in bones:
        things[name] = prefab.thing(name + suffix, things[parent], position=offset)
    return things


def character(project, name, avatar, bones=None, **top_fields):
    """A prefab with that skeleton and an Animator, and its Things; that of None is the top."""
    prefab = project.asset(f"Assets/{name}.prefab")
    top = prefab.thing(name, **top_fields)
    prefab.component(top, "Animator", ANIMATOR, m_Enabled=1, m_Avatar=avatar)
    return prefab, add_bones(prefab, top, bones or skeleton())
