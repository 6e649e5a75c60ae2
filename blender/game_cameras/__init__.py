"""Cameras, zones, rails, anchors, shakes and sequences for a game's levels.

`markup` is the custom properties that say all that, `catalogue` and `fields` are what those can be, and `checks`
finds mistakes in them. `exporter` writes the level, and `ui` is the menu, the panels and their buttons.
"""

from . import ui


def register() -> None:
    ui.register()


def unregister() -> None:
    ui.unregister()
