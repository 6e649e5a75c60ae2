use camera_collision::Boom;
use camera_core::glam::Vec3;
use camera_core::{
    Angles, CameraType, Context, GameCamera, Handover, Shot, Spring, Sweep, Warp, wrap_angle,
};

use crate::tripod::Tripod;

/// Radians. It never looks straight down, where yaw would lose its meaning.
const STEEPEST: f32 = -1.4;
/// Metres that it keeps the eye above the ground.
const GROUND_CLEARANCE: f32 = 1.0;

camera_core::settings! {
    struct LeashSettings {
        /// The level distance at which the subject pulls it along.
        max_distance: f32 = 5.5, Metres, 0.5..=100.0;
        /// The level distance at which the subject pushes it back.
        min_distance: f32 = 3.0, Metres, 0.5..=100.0;
        /// It looks at this share of the subject's height.
        height: f32 = 0.8, Factor, 0.0..=10.0;
        /// The pitch that it starts at. Negative looks down.
        rest_pitch: f32 = -18.0, Degrees, -80.0..=0.0;
        /// How long it takes to rise at a wall or over a slope.
        rise_time: f32 = 0.25, Seconds, 0.0..=5.0;
        /// Pressed this near to a wall, it flips behind the subject; 0 for never.
        flip_distance: f32 = 1.0, Metres, 0.0..=10.0;
        /// How long the flip takes.
        flip_time: f32 = 0.35, Seconds, 0.05..=5.0;
        /// Ignores the stick while a wall holds it.
        lock_while_colliding: bool = false;
    }
}

pub(super) fn platformer() -> CameraType {
    let doc = "On a leash: it stays still until pulled or pushed, rises at a wall, and pressed further flips behind.";
    Tripod::equip(
        CameraType::new("platformer", doc, Leash::default())
            .with_settings(LeashSettings::default()),
        |pivot| pivot.lead = 0.0,
    )
}

#[derive(Clone, Debug, Default)]
struct Leash {
    /// The yaw, and the pitch that the player has chosen.
    angles: Angles,
    /// Level metres.
    length: f32,
    /// From the subject's feet to the last frame's pivot.
    last_pivot: Option<Vec3>,
    /// Radians of pitch that walls and ground add.
    rise: Option<Spring<f32>>,
    /// What is left of a flip.
    flip: Spring<f32>,
    colliding: bool,
    tripod: Tripod,
}

impl GameCamera for Leash {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let settings: LeashSettings = cx.settings.read();
        let angles = Angles::new(
            from.map_or(cx.facing_yaw(), |from| from.angles.yaw),
            settings.rest_pitch.to_radians(),
        );
        *self = Self {
            angles,
            length: settings.max_distance,
            tripod: Tripod::settled(cx),
            ..Self::default()
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (settings, radius): (LeashSettings, _) =
            (cx.settings.read(), Boom::radius(cx, &cx.settings.read()));
        let (pivot, yaw_before) = (
            self.tripod.follow(cx, settings.height, self.length),
            self.angles.yaw,
        );
        let offset = pivot - cx.subject.feet;
        let moved = cx
            .horizon
            .level(cx.motion.step + offset - self.last_pivot.replace(offset).unwrap_or(offset));

        // The eye stays where it is, and the leash is whatever now runs from there to the subject. Short steps make its
        // path the same at any frame rate.
        let steps = (moved.length() / 0.005).ceil().clamp(1.0, 64.0);
        let mut leash = cx.horizon.heading(self.angles.yaw) * self.length;
        for _ in 0..steps as u8 {
            let pulled = leash + moved / steps;
            self.length = pulled
                .length()
                .max(settings.min_distance)
                .min(settings.max_distance);
            leash =
                if cx.steering.assists { pulled } else { leash }.normalize_or(leash) * self.length;
        }
        if cx.steering.assists && moved != Vec3::ZERO {
            self.angles.yaw = cx.horizon.angles_toward(leash).yaw;
        }
        let flipped = self.flip.value - self.flip.seek(0.0, settings.flip_time, cx.dt);
        if settings.lock_while_colliding && self.colliding {
            cx.steering.turn = Angles::default();
        }
        let foot_level = (settings.height * cx.subject.height / self.length).atan();
        self.angles = cx.steering.apply(
            self.angles + Angles::new(flipped, 0.0),
            STEEPEST..=foot_level,
        );

        // A wall stops the eye's level travel, so it keeps its distance by rising.
        let (back, up) = (-cx.horizon.heading(self.angles.yaw), cx.horizon.up());
        let distance = self.length / self.angles.pitch.cos().max(0.7);
        let line = Sweep::new(
            pivot,
            cx.horizon.rotation(self.angles) * Vec3::Z,
            distance,
            radius,
        );
        let wall = cx
            .probe
            .sweep(&line)
            .filter(|hit| hit.normal.dot(up).abs() < 0.5);
        let room = wall.map_or(self.length, |hit| hit.distance * line.direction.dot(back));
        let over_wall = wall.map_or(self.angles.pitch, |_| {
            -(room / distance).clamp(0.0, 1.0).acos()
        });
        let above = cx
            .probe
            .reach(pivot, pivot + back * room + up * distance, radius);
        let ground =
            cx.probe.reach(above, above - up * (2.0 * distance), radius) + up * GROUND_CLEARANCE;
        let over_ground = -(ground - pivot).dot(up).max(0.0).atan2(room);
        let lowest = if over_ground < 0.0 {
            over_wall.min(over_ground)
        } else {
            over_wall
        };
        let wanted = if cx.steering.assists {
            (lowest.max(STEEPEST) - self.angles.pitch).min(0.0)
        } else {
            0.0
        };
        let rise =
            self.rise
                .get_or_insert(Spring::new(wanted))
                .seek(wanted, settings.rise_time, cx.dt);
        self.colliding = wall.is_some();
        if cx.steering.assists
            && room < settings.flip_distance
            && cx.motion.velocity.dot(back) > 0.5
            && self.flip.value.abs() < 0.1
        {
            self.flip.value =
                wrap_angle(cx.horizon.angles_toward(cx.motion.velocity).yaw - self.angles.yaw);
        }

        let turn_rate = if cx.dt > 1e-4 {
            wrap_angle(self.angles.yaw - yaw_before) / cx.dt
        } else {
            0.0
        };
        let angles = Angles::new(self.angles.yaw, (self.angles.pitch + rise).max(STEEPEST));
        self.tripod
            .shoot(cx, pivot, angles, Angles::new(turn_rate, 0.0), distance)
    }

    fn warp(&mut self, warp: &Warp) {
        self.angles.yaw += warp.yaw;
        self.last_pivot = self.last_pivot.map(|offset| warp.rotation * offset);
        self.tripod.warp(warp);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.tripod.shift_origin(offset);
    }
}
