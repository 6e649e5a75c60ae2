"""The entries of the Add menu. Each makes an ordinary object at the 3D cursor, with markup."""

import math
from collections.abc import Callable

import bpy
from bpy.props import EnumProperty
from mathutils import Matrix, Vector

from .. import markup
from ..exporter.space import metres_per_unit
from ..level import Level
from ..markup import Shot
from .settings import level_of

#: Metres from a new zone's centre to its sides, and above the cursor that a new rail runs.
ZONE_REACH = 2.0
RAIL_HEIGHT = 2.0
RAIL_LENGTH = 8.0
#: A game's usual vertical field of view, in radians.
FOV_Y = math.radians(60)
SHOT_SECONDS = 2.0

Maker = Callable[[bpy.types.Context], bpy.types.Object]


def units(metres: float) -> float:
    return metres / metres_per_unit()


def new_object(context: bpy.types.Context, name: str, kind: str, data: bpy.types.ID | None = None) -> bpy.types.Object:
    thing = bpy.data.objects.new(name, data)
    thing[markup.KIND] = kind
    thing.location = context.scene.cursor.location
    thing.show_name = True
    context.collection.objects.link(thing)
    return thing


def new_empty(context: bpy.types.Context, kind: str, drawn_as: str) -> bpy.types.Object:
    thing = new_object(context, kind.capitalize(), kind)
    thing.empty_display_type = drawn_as
    thing.empty_display_size = units(1.0)
    return thing


def new_camera(context: bpy.types.Context, name: str = "Camera") -> bpy.types.Object:
    """It stands where the viewport's view is, and looks the same way."""
    data = bpy.data.cameras.new(name)
    data.sensor_fit = "VERTICAL"
    data.angle_y = FOV_Y
    data.clip_start = units(0.1)
    data.clip_end = units(1000.0)
    thing = new_object(context, name, "camera", data)
    view = getattr(context.space_data, "region_3d", None)
    if view is None:
        thing.rotation_euler.x = math.pi / 2
    else:
        thing.matrix_world = view.view_matrix.inverted()
    return thing


def watching_camera(context: bpy.types.Context) -> bpy.types.Object:
    thing = new_camera(context)
    markup.put(thing, "type", "pan")
    return thing


def rail(context: bpy.types.Context) -> bpy.types.Object:
    curve = bpy.data.curves.new("Rail", "CURVE")
    curve.dimensions = "3D"
    points = curve.splines.new("BEZIER").bezier_points
    points.add(2)
    for point, along in zip(points, (-0.5, 0.0, 0.5), strict=True):
        point.co = (0, units(RAIL_LENGTH) * along, 0)
        point.handle_left_type = point.handle_right_type = "AUTO"
    thing = new_object(context, "Rail", "rail", curve)
    thing.location.z += units(RAIL_HEIGHT)
    return thing


def rail_camera(context: bpy.types.Context) -> bpy.types.Object:
    """It rides the selected rail, or a new one."""
    selected = [thing for thing in context.selected_objects if markup.kind_of(thing) == "rail"]
    track = selected[0] if selected else rail(context)
    thing = new_camera(context, "Dolly")
    thing.matrix_world = Matrix.Translation(track.location) @ Matrix.Rotation(math.pi / 2, 4, "X")
    markup.put(thing, "type", "spline")
    markup.put(thing, "rail", track.name)
    return thing


def zone(context: bpy.types.Context, trigger: str) -> bpy.types.Object:
    """It asks for the selected camera, or plays the selected sequence or shake.

    Its size is all in its scale, so that Blender's own exporter gets it right too."""
    thing = new_empty(context, "zone", "SPHERE" if trigger == "sphere" else "CUBE")
    thing.empty_display_size = 1.0
    thing.scale = Vector.Fill(3, units(ZONE_REACH))
    markup.put(thing, "trigger", trigger)
    if trigger == "box":
        thing.location.z += units(ZONE_REACH)
    for other in context.selected_objects:
        kind = markup.kind_of(other)
        if kind in ("camera", "sequence", "shake"):
            markup.put(thing, kind, other.name)
    return thing


def sequence(context: bpy.types.Context) -> bpy.types.Object:
    """It has a shot for each selected camera, in the order of their names."""
    thing = new_empty(context, "sequence", "CIRCLE")
    cameras = sorted(other.name for other in context.selected_objects if markup.kind_of(other) == "camera")
    if cameras:
        markup.put_shots(thing, [new_shot(camera, level_of(context)) for camera in cameras])
    return thing


def new_shot(camera: str, level: Level) -> Shot:
    """It lasts as long as its camera's animation, if that has one."""
    return Shot(camera, None if level.plays_clip(camera) else SHOT_SECONDS)


def start(context: bpy.types.Context) -> bpy.types.Object:
    thing = new_empty(context, "anchor", "ARROWS")
    thing.name = "Start"
    return thing


#: By id: the title, the description, the icon and what makes it.
ENTRIES: dict[str, tuple[str, str, str, Maker]] = {
    "camera": ("Camera", "At the view. It stays still, or plays its animation", "CAMERA_DATA", new_camera),
    "watching_camera": ("Watching Camera", "At the view. It turns after the player", "CON_TRACKTO", watching_camera),
    "rail_camera": ("Rail Camera", "Rides the selected rail, or a new one", "CON_FOLLOWPATH", rail_camera),
    "box": ("Box Zone", "Asks for the selected camera", "CUBE", lambda context: zone(context, "box")),
    "sphere": ("Sphere Zone", "Asks for the selected camera", "SPHERE", lambda context: zone(context, "sphere")),
    "rail": ("Rail", "A path for a camera to ride, or to pace itself by", "CURVE_BEZCURVE", rail),
    "anchor": (
        "Anchor",
        "A place that actors and clips share. It faces +Y",
        "EMPTY_ARROWS",
        lambda context: new_empty(context, "anchor", "ARROWS"),
    ),
    "shake": (
        "Shake",
        "Noise, for a zone or the game to play",
        "FORCE_TURBULENCE",
        lambda context: new_empty(context, "shake", "PLAIN_AXES"),
    ),
    "sequence": ("Sequence", "A cut-scene, with a shot for each selected camera", "SEQUENCE", sequence),
    "start": ("Player Start", "Where the demo puts the player", "ARMATURE_DATA", start),
}


class Add(bpy.types.Operator):
    bl_idname = "game_cameras.add"
    bl_label = "Add Game Camera Object"
    bl_options = {"REGISTER", "UNDO"}

    entry: EnumProperty(
        name="Kind",
        items=[(key, *entry[:3], number) for number, (key, entry) in enumerate(ENTRIES.items())],
        options={"HIDDEN"},
    )

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.mode == "OBJECT")

    @classmethod
    def description(cls, _context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return ENTRIES[properties.entry][1]

    def execute(self, context: bpy.types.Context) -> set[str]:
        thing = ENTRIES[self.entry][3](context)
        select_only(context, thing)
        return {"FINISHED"}


def select_only(context: bpy.types.Context, thing: bpy.types.Object) -> None:
    for other in context.selected_objects:
        other.select_set(False)
    thing.select_set(True)
    context.view_layer.objects.active = thing


class AddMenu(bpy.types.Menu):
    bl_idname = "GAME_CAMERAS_MT_add"
    bl_label = "Game Camera"

    def draw(self, _context: bpy.types.Context) -> None:
        for key, (title, _, icon, _) in ENTRIES.items():
            self.layout.operator(Add.bl_idname, text=title, icon=icon).entry = key


def draw_in_add_menu(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.menu(AddMenu.bl_idname, icon="VIEW_CAMERA")


CLASSES = (Add, AddMenu)
