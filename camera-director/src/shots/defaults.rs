//! The settings that each kind of shot starts with.

use super::kind::Kind;
use super::settings::{Composition, Handling};

pub(super) struct Defaults {
    /// The vertical field of view, in degrees.
    pub fov_y: f32,
    pub composition: Composition,
    pub handling: Handling,
}

impl Defaults {
    pub(super) fn of(kind: Kind) -> Self {
        match kind {
            Kind::Establishing => establishing(),
            Kind::Track => track(),
            Kind::PointOfView => point_of_view(),
            Kind::OverShoulder => over_shoulder(),
            Kind::CloseShot => close_shot(),
            Kind::GunFight => gun_fight(),
            Kind::CloseFight => close_fight(),
        }
    }
}

fn establishing() -> Defaults {
    Defaults {
        fov_y: 50.0,
        composition: Composition {
            line_angle: 65.0,
            height_angle: 10.0,
            size: 0.26,
            shows_target: true,
            company: 6.0,
            swing: 120.0,
            looks_ahead: true,
            ..Composition::default()
        },
        handling: Handling {
            dead_zone: 4.0,
            lag: 0.4,
            turn_slack: 180.0,
            turn_time: 1.5,
            ..Handling::default()
        },
    }
}

fn track() -> Defaults {
    Defaults {
        fov_y: 50.0,
        composition: Composition {
            line_angle: 105.0,
            size: 0.48,
            swing: 85.0,
            ..Composition::default()
        },
        handling: Handling {
            turn_slack: 25.0,
            turn_time: 1.0,
            max_turn_rate: 60.0,
            ..Handling::default()
        },
    }
}

fn point_of_view() -> Defaults {
    Defaults {
        fov_y: 60.0,
        composition: Composition {
            line_angle: 170.0,
            height_angle: 12.0,
            size: 0.5,
            looking_room: 0.15,
            head_height: 0.1,
            ..Composition::default()
        },
        handling: Handling {
            turn_slack: 3.0,
            ..Handling::default()
        },
    }
}

fn over_shoulder() -> Defaults {
    Defaults {
        fov_y: 32.0,
        composition: Composition {
            line_angle: 19.0,
            height_angle: 2.0,
            size: 0.0,
            looking_room: 0.3,
            shows_target: true,
            target_room: 0.55,
            swing: 30.0,
            ..Composition::default()
        },
        handling: Handling {
            turn_slack: 3.0,
            ..Handling::default()
        },
    }
}

fn close_shot() -> Defaults {
    Defaults {
        fov_y: 28.0,
        composition: Composition {
            line_angle: 30.0,
            facing_slack: 70.0,
            height_angle: 1.0,
            size: 2.4,
            looking_room: 0.28,
            head_height: 0.3,
            swing: 45.0,
            ..Composition::default()
        },
        handling: Handling {
            dead_zone: 0.05,
            lag: 0.1,
            ..Handling::default()
        },
    }
}

fn gun_fight() -> Defaults {
    Defaults {
        fov_y: 60.0,
        composition: Composition {
            line_angle: 158.0,
            height_angle: 9.0,
            size: 0.5,
            looking_room: 0.3,
            head_height: 0.12,
            shows_target: true,
            swing: 160.0,
            ..Composition::default()
        },
        handling: Handling {
            dead_zone: 0.03,
            lag: 0.1,
            turn_slack: 2.0,
            turn_time: 0.35,
            max_turn_rate: 230.0,
            dodge_time: 0.08,
            ..Handling::default()
        },
    }
}

fn close_fight() -> Defaults {
    Defaults {
        fov_y: 54.0,
        composition: Composition {
            line_angle: 90.0,
            size: 0.55,
            looking_room: 0.45,
            head_height: 0.4,
            shows_target: true,
            target_room: 0.45,
            swing: 90.0,
            ..Composition::default()
        },
        handling: Handling {
            lag: 0.15,
            turn_slack: 15.0,
            turn_time: 0.5,
            max_turn_rate: 230.0,
            dodge_time: 0.08,
            ..Handling::default()
        },
    }
}
