"""The Add menu, the panels, and what their buttons do."""

import bpy

from . import adding, composing, editing, exporting, panel, renaming, settings, shots

CLASSES = (
    *settings.CLASSES,
    *adding.CLASSES,
    *editing.CLASSES,
    *composing.CLASSES,
    *shots.CLASSES,
    *panel.CLASSES,
    *exporting.CLASSES,
)


def register() -> None:
    for cls in CLASSES:
        bpy.utils.register_class(cls)
    bpy.types.Scene.game_cameras = bpy.props.PointerProperty(type=settings.SceneSettings)
    bpy.types.VIEW3D_MT_add.append(adding.draw_in_add_menu)
    renaming.start()


def unregister() -> None:
    renaming.stop()
    bpy.types.VIEW3D_MT_add.remove(adding.draw_in_add_menu)
    del bpy.types.Scene.game_cameras
    for cls in reversed(CLASSES):
        bpy.utils.unregister_class(cls)
