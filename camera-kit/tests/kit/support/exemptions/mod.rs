//! Every way in which a case that is meant for all camera types spares one of them.
//!
//! There is one constant for each case that has exemptions, and one row in it for each reason. The
//! table can't go stale: [`for_every_type`](super::for_every_type) fails if a type passes without a
//! row that names it, and the compiler warns of a constant that no case uses.
//!
//! A row is only for types that are meant to behave so, or that the case's level doesn't put to the
//! test. A fault is mended, and not listed.
//!
//! The harness's check of the guard has no name, so only [`SkipCase`] spares a type that. The types
//! in [`UNGUARDED`](super::UNGUARDED) make no promise for it to check.

mod row;

use Cameras::{AllBut, Named};
use Relief::{Change, Loosen, Skip, SkipCase};
pub use row::{Cameras, Exemption, Relief};
use row::{baseline, ignores_subject, left_behind, turns_by_itself, unguarded};

/// The types that stay where they are put, wherever the subject goes.
const ROOTED: &str = "animated fly death fixed pan pivot pitfall strategy viewer photo";

/// Those, and one that stays on its rail.
const ROOTED_OR_ON_A_RAIL: &str = "spline animated fly death fixed pan pivot pitfall strategy";

/// For a case that every type passes as it stands.
pub const NONE: &[Exemption] = &[];

// The cases of hard_cases/time.rs.

pub const UNEVEN_STEPS: &[Exemption] =
    &[left_behind(ROOTED, &["drift"]), turns_by_itself(&["drift"])];

pub const TURNING_ON_REAL_TIME: &[Exemption] = &[
    Exemption {
        cameras: AllBut(
            "follow aim cover spring_arm no_clip stick orbit platformer first_person \
            swing strategy group replay edge isometric gun_fight chase bumper viewer photo",
        ),
        relief: Skip(&["error in yaw"]),
        reason: "The stick doesn't turn the gameplay view",
    },
    Exemption {
        cameras: Named("edge isometric"),
        relief: Skip(&["error in yaw"]),
        reason: "`edge` stops at its limit of yaw, and `isometric` turns in steps",
    },
];

pub const TRAILING_IN_A_PAUSE: &[Exemption] = &[
    Exemption {
        cameras: Named("edge death pan pivot over_shoulder close_shot"),
        relief: Loosen("degrees turned", 20.0),
        reason: "They finish a damped turn that was under way",
    },
    turns_by_itself(&["degrees turned", "degrees turned at the end"]),
];

pub const HITCH: &[Exemption] = &[
    left_behind(ROOTED, &["drift while running", "drift at rest"]),
    turns_by_itself(&["drift while running", "drift at rest"]),
    Exemption {
        cameras: Named(
            "side_scroll top_down isometric track point_of_view over_shoulder \
            close_fight",
        ),
        relief: Loosen("drift at rest", 0.51),
        reason: "They come to rest at the edge of a dead zone of up to 0.5 m",
    },
    Exemption {
        cameras: Named("establishing"),
        relief: Loosen("drift at rest", 4.0),
        reason: "It has a dead zone of 4 m",
    },
];

pub const HITCH_AROUND_A_CORNER: &[Exemption] = &[
    left_behind(
        "animated fly fixed pan pivot pitfall strategy viewer photo",
        &["sees the player"],
    ),
    unguarded("stick isometric follow_2d", &["sees the player"]),
];

// The cases of hard_cases/space.rs.

pub const PITCH_LIMITS: &[Exemption] = &[
    Exemption {
        cameras: AllBut(
            "follow aim cover spring_arm no_clip stick fly first_person swing edge \
            orbit replay gun_fight viewer photo mix best_view",
        ),
        relief: Skip(&["sine of the pitch", "yaw from pitching"]),
        reason: "The stick doesn't pitch them, or not as far as 45°",
    },
    Exemption {
        cameras: Named("replay gun_fight"),
        relief: Skip(&["yaw from pitching"]),
        reason: "They don't start straight behind the subject",
    },
];

pub const BLEND_LOOKING_DOWN: &[Exemption] = &[Exemption {
    cameras: Named("fly"),
    relief: Loosen("cuts", 2.0),
    reason: "A mask is cut to and from",
}];

pub const SMALL_PLANET: &[Exemption] = &[
    left_behind(
        "spline animated fly fixed pan pivot pitfall strategy viewer photo",
        &["metres of drift", "degrees of drift", "sees the player"],
    ),
    Exemption {
        cameras: Named("spline"),
        relief: Skip(&["cuts"]),
        reason: "Its rail is straight, and the subject's circuit isn't",
    },
    Exemption {
        cameras: Named("death orbit"),
        relief: Skip(&["metres of drift", "degrees of drift"]),
        reason: "They are meant to change their framing",
    },
];

// The cases of hard_cases/teleports.rs.

pub const TELEPORT: &[Exemption] = &[
    left_behind(
        "spline animated fixed pan pivot pitfall strategy viewer photo",
        &["metres apart", "degrees apart"],
    ),
    ignores_subject(&["metres apart", "degrees apart", "cuts at once"]),
    Exemption {
        cameras: Named("replay"),
        relief: Skip(&["metres apart", "degrees apart"]),
        reason: "It films the past",
    },
    Exemption {
        cameras: Named("top_down isometric follow_2d"),
        relief: Change("the subject doesn't turn"),
        reason: "A map keeps its north, and a 2D game its plane",
    },
];

pub const TELEPORT_INTO_A_ROOM: &[Exemption] = &[
    unguarded(
        "no_clip stick isometric strategy follow_2d viewer",
        &["inside"],
    ),
    left_behind("fixed pan pivot photo", &["inside"]),
    ignores_subject(&["inside", "cuts once"]),
];

pub const LATE_SUBJECT: &[Exemption] = &[
    Exemption {
        cameras: Named("animated fly fixed pan pivot"),
        relief: Skip(&["reports", "cuts at once"]),
        reason: "They need no subject, and stay where they are when one comes",
    },
    Exemption {
        cameras: Named("spline strategy viewer"),
        relief: Skip(&["reports"]),
        reason: "A timed rail and a view that roams are whole without a subject",
    },
    turns_by_itself(&["drift"]),
];

pub const WOKEN_CAMERA: &[Exemption] = &[
    Exemption {
        cameras: Named("spline animated fly fixed pan pivot pitfall strategy viewer photo"),
        relief: Change("the subject stops first"),
        reason: "They don't travel with the subject",
    },
    Exemption {
        cameras: Named("death replay"),
        relief: Skip(&["drift"]),
        reason: "`death` is a move, and `replay` films the past",
    },
];

pub const RESPAWN: &[Exemption] = &[
    left_behind("spline animated", &["change of offset"]),
    ignores_subject(&["change of offset", "cuts at once"]),
    Exemption {
        cameras: Named("melee orbit"),
        relief: Skip(&["change of offset"]),
        reason: "They start afresh, on another bearing from the subject",
    },
];

// The cases of hard_cases/blends.rs.

pub const INTERRUPTED_BLENDS: &[Exemption] = &[
    Exemption {
        cameras: Named("fly"),
        relief: Skip(&["cuts"]),
        reason: "A mask is cut to and from",
    },
    Exemption {
        cameras: Named("replay"),
        relief: Skip(&["cuts", "pop at 960 Hz"]),
        reason: "It is cut to and from",
    },
];

pub const SUBJECT_REMOVED: &[Exemption] = &[
    Exemption {
        cameras: Named("orbit"),
        relief: Loosen("drift while held", 0.1),
        reason: "It moves by itself",
    },
    Exemption {
        cameras: Named("fly"),
        relief: Loosen("cuts", 1.0),
        reason: "A mask is cut to",
    },
    Exemption {
        cameras: Named("replay"),
        relief: Skip(&["cuts", "drift while held", "sees the player"]),
        reason: "It is cut to, and films the past",
    },
];

// The cases of hard_cases/collision.rs.

pub const STRAFING_PAST_POLES: &[Exemption] = &[baseline(&["pop"])];

pub const SETTING_OFF_PAST_POLES: &[Exemption] = &[baseline(&["pop"])];

pub const STARTING_IN_A_WALL: &[Exemption] = &[
    unguarded(
        "no_clip stick isometric strategy follow_2d viewer",
        &["gap to the wall"],
    ),
    Exemption {
        cameras: Named("animated"),
        relief: Skip(&["gap to the wall"]),
        reason: "Its clip is authored beyond this wall",
    },
];

pub const CRACK: &[Exemption] = &[unguarded(
    "no_clip stick isometric strategy follow_2d viewer",
    &["gap to the wall"],
)];

pub const WIDE_SHOULDER: &[Exemption] = &[
    Exemption {
        cameras: AllBut(
            "follow aim no_clip swing edge chase stick top_down spring_arm cover side_scroll melee isometric flight",
        ),
        relief: SkipCase,
        reason: "They have neither `side_offset` nor `far_offset`",
    },
    Exemption {
        cameras: Named("side_scroll melee isometric"),
        relief: SkipCase,
        reason: "They don't look along the wall, so their offset isn't toward it",
    },
    Exemption {
        cameras: Named("cover"),
        relief: Skip(&["error in the free offset"]),
        reason: "It adds an offset of its own",
    },
    Exemption {
        cameras: Named("edge chase"),
        relief: Skip(&["never turns"]),
        reason: "They turn with the subject's motion, wall or no wall",
    },
    Exemption {
        cameras: Named("spring_arm"),
        relief: Skip(&["pop"]),
        reason: "It snaps in by design, as the baseline",
    },
    unguarded("no_clip stick top_down", &["offset beside the wall"]),
];

pub const LARGEST_SHAKE: &[Exemption] = &[unguarded(
    "no_clip stick top_down isometric strategy follow_2d viewer",
    &["gap to the walls", "the guard's furthest push"],
)];

pub const STEREO: &[Exemption] = &[unguarded("no_clip stick follow_2d viewer", &["clear"])];

pub const LENS_TOO_LARGE: &[Exemption] = &[Exemption {
    cameras: Named("no_clip stick fly top_down isometric strategy follow_2d viewer"),
    relief: SkipCase,
    reason: "It is the guard that brings the near plane in, and they are unguarded",
}];

pub const CROUCH: &[Exemption] = &[
    left_behind(
        "animated fly fixed pan pivot pitfall strategy viewer photo",
        &["under the ceiling", "sees the player"],
    ),
    unguarded(
        "no_clip stick top_down isometric follow_2d",
        &["under the ceiling", "sees the player"],
    ),
    Exemption {
        cameras: Named("spline"),
        relief: Skip(&["cuts", "sees the player"]),
        reason: "Its rail runs above this ceiling",
    },
    Exemption {
        cameras: Named("stick"),
        relief: Skip(&["drop in the first frame", "pop"]),
        reason: "It is rigid",
    },
    Exemption {
        cameras: Named("edge bumper"),
        relief: Skip(&["drop in the first frame", "pop"]),
        reason: "Nobody crouches while hanging from a ledge, and no vehicle does",
    },
    baseline(&["pop"]),
];

pub const NARROW_PASSAGE: &[Exemption] = &[
    left_behind(ROOTED, &["keeps up"]),
    Exemption {
        cameras: Named("top_down isometric establishing follow_2d"),
        relief: Skip(&["keeps up"]),
        reason: "They always keep further off than that",
    },
    Exemption {
        cameras: Named("first_person"),
        relief: Skip(&["keeps its distance"]),
        reason: "It is at the head",
    },
    Exemption {
        cameras: Named("orbit side_scroll replay"),
        relief: Skip(&["keeps its distance"]),
        reason: "Their bearing is their own, and puts them between the subject and the \
            passage's wall",
    },
];

// The cases of hard_cases/moving_geometry.rs.

pub const CLOSING_DOOR: &[Exemption] = &[
    Exemption {
        cameras: Named("melee side_scroll replay establishing track close_fight"),
        relief: SkipCase,
        reason: "They film from the side, so the doorway's wall would be built through the \
            eye",
    },
    Exemption {
        cameras: Named("orbit"),
        relief: Change("its turn rate is 0"),
        reason: "It would turn to where the doorway's wall is about to be built",
    },
    Exemption {
        cameras: Named("spline animated pitfall first_person bumper over_shoulder close_shot"),
        relief: Skip(&["on the subject's side", "sees the player", "seconds unseen"]),
        reason: "The eye isn't behind the subject, so the door doesn't shut it out as the \
            case means",
    },
    Exemption {
        cameras: Named("fixed pan pivot photo"),
        relief: Skip(&["on the subject's side", "sees the player", "seconds unseen"]),
        reason: "They stay where they are placed",
    },
    unguarded(
        "no_clip stick fly top_down isometric strategy follow_2d viewer",
        &["on the subject's side", "sees the player"],
    ),
];

pub const SWINGING_CRATE: &[Exemption] = &[unguarded(
    "no_clip stick fly top_down isometric follow_2d viewer",
    &["furthest push"],
)];

pub const LIFT: &[Exemption] = &[
    left_behind(ROOTED_OR_ON_A_RAIL, &["lag", "cuts"]),
    left_behind("viewer", &["lag"]),
];

pub const TRAIN: &[Exemption] = &[
    left_behind(ROOTED_OR_ON_A_RAIL, &["sees the player"]),
    Exemption {
        cameras: Named("spline animated fixed pan pivot"),
        relief: Skip(&["cuts", "pop"]),
        reason: "The train runs into the place where they stay",
    },
    unguarded("no_clip stick follow_2d", &["sees the player"]),
    Exemption {
        cameras: Named("isometric"),
        relief: Skip(&["pop"]),
        reason: "The stick turns it a quarter turn in one step, 30 m from the subject",
    },
    left_behind("viewer photo", &["sees the player"]),
];

// The cases of hard_cases/fades.rs.

pub const ENEMY_WALKS_ACROSS: &[Exemption] = &[
    Exemption {
        cameras: Named(
            "spline animated melee orbit side_scroll pitfall first_person bumper \
            top_down isometric strategy replay over_shoulder close_shot close_fight",
        ),
        relief: Skip(&["fades fully"]),
        reason: "The enemy's path doesn't cross their line of sight",
    },
    Exemption {
        cameras: Named("fly"),
        relief: Skip(&["fades fully"]),
        reason: "Nothing is faded under a mask",
    },
    Exemption {
        cameras: Named("spline animated first_person"),
        relief: Skip(&["the player's fade"]),
        reason: "The eye is at the player's head",
    },
    turns_by_itself(&["metres moved"]),
    Exemption {
        cameras: Named("establishing track"),
        relief: Skip(&["fade at the end"]),
        reason: "The enemy stops in their line of sight",
    },
];

pub const ENEMY_IN_THE_WAY: &[Exemption] = &[Exemption {
    cameras: Named("fly"),
    relief: Skip(&["fades fully"]),
    reason: "Nothing is faded under a mask",
}];

pub const CRAWL_SPACE: &[Exemption] = &[
    Exemption {
        cameras: Named(
            "bumper replay establishing track over_shoulder close_shot gun_fight \
            close_fight",
        ),
        relief: Skip(&["the player's fade"]),
        reason: "They find room beside or ahead of the subject",
    },
    Exemption {
        cameras: Named("spline animated"),
        relief: Skip(&["the player's fade"]),
        reason: "They are authored above this space",
    },
    unguarded(
        "no_clip stick fly top_down isometric strategy follow_2d viewer",
        &["the player's fade"],
    ),
];

// The cases of hard_cases/control.rs.

pub const ASSISTS_OFF: &[Exemption] = &[Exemption {
    cameras: Named(
        "spline edge death melee pan pivot swing chase bumper lock_on establishing \
            track point_of_view over_shoulder close_shot gun_fight close_fight flight best_view",
    ),
    relief: Skip(&["never turns"]),
    reason: "They are there to aim by themselves",
}];

// The cases of hard_cases/input.rs.

pub const BAD_FRAME: &[Exemption] = &[left_behind(ROOTED, &["drift"]), turns_by_itself(&["drift"])];

pub const BAD_BYSTANDER: &[Exemption] = &[Exemption {
    cameras: Named("animated fly fixed pitfall viewer photo"),
    relief: Skip(&["sees the player"]),
    reason: "They neither travel with the subject nor turn to it",
}];

pub const NONSENSE_WORLD: &[Exemption] = &[Exemption {
    cameras: Named("no_clip stick top_down isometric strategy follow_2d viewer"),
    relief: Skip(&["reports no room"]),
    reason: "It is the guard that reports this, and they are unguarded",
}];

// The cases of hard_cases/keeping_up.rs.

pub const FLICK: &[Exemption] = &[
    Exemption {
        cameras: Named("best_view"),
        relief: Loosen("cuts", 1.0),
        reason: "It is there to cut away from a view that has become cramped",
    },
    Exemption {
        cameras: Named("fly photo"),
        relief: Skip(&["seconds unseen"]),
        reason: "They are free of the subject, and turn away from it",
    },
];

// The cases of hard_cases/hands.rs.

pub const WHEEL: &[Exemption] = &[Exemption {
    cameras: Named("isometric"),
    relief: Skip(&["pop"]),
    reason: "An orthographic eye backs off along its own line, which the picture doesn't show",
}];

// The cases of hard_cases/framing.rs.

pub const LEAP: &[Exemption] = &[
    left_behind(
        "animated fly death fixed pan pivot pitfall viewer photo",
        &["seconds unseen"],
    ),
    baseline(&["pop"]),
];

pub const FAST_ROAD: &[Exemption] = &[
    left_behind(
        ROOTED_OR_ON_A_RAIL,
        &["metres left behind", "seconds unseen"],
    ),
    Exemption {
        cameras: Named("spring_arm"),
        relief: Skip(&["metres left behind", "seconds unseen"]),
        reason: "It is the baseline, which doesn't look ahead",
    },
    left_behind("viewer photo", &["metres left behind", "seconds unseen"]),
];

pub const OPPOSITE_BLEND: &[Exemption] = &[
    Exemption {
        cameras: Named("spline"),
        relief: Skip(&["turn rate"]),
        reason: "Its rail runs just over the subject, so it whips round by itself",
    },
    Exemption {
        cameras: Named("animated bumper"),
        relief: Skip(&["seconds unseen"]),
        reason: "Their own shot doesn't show the subject",
    },
];

pub const SPECTATING: &[Exemption] = &[ignores_subject(&["cuts at once"])];

// The cases of hard_cases/platforms.rs.

pub const FIXED_STEP_CABIN: &[Exemption] = &[
    left_behind(ROOTED_OR_ON_A_RAIL, &["in the cabin", "cuts", "pop"]),
    unguarded(
        "no_clip stick top_down isometric follow_2d viewer",
        &["in the cabin"],
    ),
    Exemption {
        cameras: Named("isometric"),
        relief: Skip(&["pop"]),
        reason: "The stick turns it a quarter turn in one step, 30 m from the subject",
    },
];

pub const TURNING_CABIN: &[Exemption] = &[
    left_behind(
        "spline animated fly death fixed pan pivot strategy",
        &["in the cabin", "cuts", "degrees turned in the cabin"],
    ),
    unguarded(
        "no_clip stick top_down isometric follow_2d viewer",
        &["in the cabin"],
    ),
    Exemption {
        cameras: Named("orbit side_scroll isometric replay establishing track follow_2d viewer"),
        relief: Skip(&["degrees turned in the cabin"]),
        reason: "Their bearing is their own",
    },
];

// The cases of hard_cases/confinement.rs.

pub const LEAVING_CONFINEMENT: &[Exemption] = &[
    Exemption {
        cameras: Named("best_view"),
        relief: Loosen("cuts", 1.0),
        reason: "It is there to cut away from a view that has become cramped",
    },
    Exemption {
        cameras: Named("animated fly fixed pan pitfall viewer photo"),
        relief: Skip(&["seconds unseen"]),
        reason: "They don't travel with the subject, and aren't confined",
    },
];

pub const BETWEEN_CONFINEMENTS: &[Exemption] = &[Exemption {
    cameras: Named("pitfall"),
    relief: Skip(&["seconds unseen"]),
    reason: "It doesn't travel with the subject, and isn't confined",
}];

// The cases of everyday/water.rs.

pub const WATERLINE: &[Exemption] = &[Exemption {
    cameras: Named("isometric follow_2d"),
    relief: Skip(&["on one side"]),
    reason: "An orthographic near plane is as large as the view, and shows the water in section",
}];
