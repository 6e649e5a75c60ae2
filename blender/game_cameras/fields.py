"""The keys that each kind of object has, besides settings."""

from .catalogue import Field
from .markup import Markup

#: Seconds. A rig takes no longer time.
LONGEST_TIME = 3600.0

KINDS = {
    "camera": "A camera that zones, sequences and the game can ask for",
    "zone": "Changes the camera while the player is in it",
    "rail": "A path for a camera to ride, or to pace itself by",
    "anchor": "A place that actors and clips share. It faces +Y",
    "shake": "Noise, or the jolts of an animated camera",
    "sequence": "A cut-scene: shots, one after another",
    "clip": "An animated camera for the game to play, as for a melee move",
    "volume": "A shape for a zone to keep the camera in",
    "interest": "A point that draws the view of cameras with the interest part",
}


def seconds(name: str, doc: str, default: float) -> Field:
    return Field(name, doc, "number", default, 0.0, LONGEST_TIME, "s")


def reference(name: str, doc: str, target: str) -> Field:
    return Field(name, doc, "reference", target=target)


def choice(name: str, doc: str, words: str) -> Field:
    """The first word is the default."""
    return Field(name, doc, "choice", words.split()[0], choices=words.split())


SOLID = Field("solid", "Its mesh is part of the level, even if it has markup or is hidden from renders.", "flag", False)
ANIMATION = Field("animation", "The one action to play, where the object has several.", "text")
#: Those that any object can have.
COMMON = [SOLID, ANIMATION, Field("version", "The version of the markup.", "integer", 1, 1, 1)]

ANCHOR = reference("anchor", "The anchor that its animation was made around.", "anchor")
FOCUS = [
    Field("focus_distance", "The distance that is in focus.", "number", 10.0, 0.01, 1e5, "m"),
    Field("aperture", "The f-number. Smaller gives more blur.", "number", 16.0, 0.5, 128.0),
]

#: Those that say what a camera is made of.
COMPOSITION = [
    reference("type", "Its behaviour. Left out, it is `animated` if it moves, and `fixed` if not.", "type"),
    reference("extends", "A camera whose type and settings it starts with.", "camera"),
    Field("parts", "The whole camera, as a list of parts.", "names"),
    Field("add_parts", "Parts to add.", "names"),
    Field("remove_parts", "Parts to take away.", "names"),
]

TRIGGER = choice("trigger", "What sets it off.", "box sphere convex surface timer script")
TIMER = [
    seconds("after", "When the timer first goes off.", 0.0),
    seconds("every", "How often it goes off after that; 0 for never.", 0.0),
]
REQUEST = [
    seconds("blend", "How long the blend to the camera takes; 0 is a cut. Left out, the rig's rules decide.", 0.5),
    Field("priority", "Of two zones that ask for a camera, the higher wins.", "integer", 0),
    reference("clip", "A clip for the camera to play.", "clip"),
    reference("anchor", "Where the camera plays its clip, or stands.", "anchor"),
]
EASING = [
    seconds("ease", "How long the changed settings take to ease in and out.", 0.3),
    Field(
        "depth", "They grow with the distance in from the sides, and are full at this.", "number", 1.5, 1e-3, 1e5, "m"
    ),
    Field("value", "They are scaled by the game's value of this name, such as `sprint`.", "text"),
]

BY_KIND: dict[str, list[Field]] = {
    "camera": [*COMPOSITION, ANCHOR],
    "zone": [
        TRIGGER,
        *TIMER,
        choice("fire", "While the player is in it, from each time that they enter, or once.", "continuous edge once"),
        seconds("duration", "How long it stays in effect after it fires.", 2.0),
        reference("camera", "A camera to film with while it is in effect.", "camera"),
        *REQUEST,
        reference("sequence", "A cut-scene to play when it fires.", "sequence"),
        reference("shake", "A shake to play when it fires.", "shake"),
        reference("stops", "Another zone to stop when it fires.", "zone"),
        reference("confine", "Keeps the eye of the player's camera in this zone, or in a volume.", "volume"),
        Field("face", "An object for the player's camera to turn toward, as seen from the zone's origin.", "place"),
        *EASING,
    ],
    "rail": [Field("reverse", "It runs from its last point to its first.", "flag", False)],
    "anchor": [],
    "shake": [],
    "sequence": [
        Field("shots", "Cameras and their times, as in `Wide: 2, Close: 1.5, Crane`.", "text"),
        seconds("blend", "How long the blend to each shot takes; 0 is a cut.", 0.0),
        seconds("blend_out", "How long the blend back to the game takes. Left out, the rig's rules decide.", 1.0),
        choice("resume", "Where the player's camera looks afterwards.", "last_shot before"),
        Field("face", "An object to resume facing, in place of that.", "place"),
    ],
    "clip": [
        Field("move", "The name that the game plays it by. Clips with one name are takes.", "text"),
        ANCHOR,
        *FOCUS,
    ],
    "volume": [choice("shape", "Its shape.", "box sphere convex")],
    "interest": [
        Field("range", "How far from the player it draws the view.", "number", 20.0, 1e-3, 1e6, "m"),
        Field("weight", "How strongly it draws the view from close by.", "number", 1.0, 0.0, 1.0),
    ],
}


def of_driver(setting: Field) -> list[Field]:
    """The keys that drive one of a camera's settings."""
    start = f"driven.{setting.name}"
    curve_doc = f"For each value, the `{setting.name}`."
    return [
        reference(f"{start}.by", "The value that the setting goes by.", "value"),
        Field(f"{start}.curve", curve_doc, "curve", None, setting.min, setting.max, setting.unit, axes=["at", "is"]),
        seconds(f"{start}.lag", "How long the setting trails the curve.", 0.0),
    ]


def unusable_in_zone(keys: Markup) -> list[Field]:
    """The keys that would have nothing to act on, in a zone that has these."""
    return [field for group, _ in unmet_needs(keys) for field in group]


def unmet_needs(keys: Markup) -> list[tuple[list[Field], str]]:
    """Each group of those keys, with what it needs."""
    has_overrides = "face" in keys or any("." in key for key in keys)
    needs = [
        (REQUEST, "a camera", "camera" in keys),
        (TIMER, "a trigger of `timer`", keys.get("trigger") == "timer"),
        (EASING, "a setting to change", has_overrides),
    ]
    return [(group, what) for group, what, is_met in needs if not is_met]
