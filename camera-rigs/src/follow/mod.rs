//! The camera that a third-person game spends most of its time in.

mod assist;
mod distance;
mod settings;

use camera_collision::{Arm, Boom, BoomSettings, Pivot, PivotSettings, reachable};
use camera_core::glam::Vec3;
use camera_core::{Angles, CameraType, Context, DebugRole, GameCamera, Handover, Pose, Shot, Warp};

use assist::{Assist, AssistSettings, Situation};
use distance::Distance;
use settings::FollowSettings;

/// How fast the side offset plans to give way to an obstacle, in m/s.
const SIDE_SPEED: f32 = 1.5;
/// With fewer queries to spare than this, they are left to the main boom.
const ROOM_FOR_TWO_BOOMS: usize = 40;

pub(crate) fn follow() -> CameraType {
    let doc =
        "Orbits the subject, keeps clear of walls, and in traversal turns by itself to follow.";
    with_shared_settings(CameraType::new(
        "follow",
        doc,
        Follow {
            collides: true,
            ..Follow::default()
        },
    ))
    .with_settings(BoomSettings::default())
}

pub(crate) fn no_clip() -> CameraType {
    with_shared_settings(CameraType::new(
        "no_clip",
        "`follow` with all collision off, for debugging.",
        Follow::default(),
    ))
}

fn with_shared_settings(camera_type: CameraType) -> CameraType {
    camera_type
        .with_settings(FollowSettings::default())
        .with_settings(AssistSettings::default())
        .with_settings(PivotSettings::default())
}

#[derive(Clone, Debug, Default)]
struct Follow {
    collides: bool,
    angles: Angles,
    pivot: Pivot,
    boom: Boom,
    /// Takes the target point out to the side.
    side_boom: Boom,
    assist: Assist,
    distance: Distance,
    toward_room: Angles,
}

impl Follow {
    /// The target point in free space before its side offset, for an eye that is `length` metres from it.
    fn target(
        cx: &Context,
        settings: &FollowSettings,
        pivot: &Pivot,
        angles: Angles,
        length: f32,
    ) -> Vec3 {
        pivot.on_subject(cx, settings.target_spline.at(angles.pitch.to_degrees()))
            + pivot.offset_in_frame(cx, length)
    }

    fn steer(&mut self, cx: &Context, settings: &FollowSettings) {
        let situation = Situation {
            angles: self.angles,
            rest_pitch: settings.rest_pitch.to_radians(),
            distance: self.distance.at(settings, self.angles.pitch),
            climb_rate: self.pivot.climb_rate(),
            toward_room: self.toward_room,
        };
        self.angles = cx.steering.apply(
            self.angles + self.assist.turn(cx, &situation),
            settings.pitch_range(),
        );
    }
}

impl GameCamera for Follow {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let behind = Angles::new(
            cx.facing_yaw(),
            cx.settings.read::<FollowSettings>().rest_pitch.to_radians(),
        );
        *self = Self {
            collides: self.collides,
            angles: from.map_or(behind, |from| from.angles),
            pivot: Pivot::settled(cx, &cx.settings.read()),
            distance: self.distance.settled(),
            ..Self::default()
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let settings: FollowSettings = cx.settings.read();
        self.pivot.update(cx, &cx.settings.read());
        self.steer(cx, &settings);
        self.distance.update(cx, &settings, self.angles);

        let (rotation, length) = (
            cx.horizon.rotation(self.angles),
            self.distance.at(&settings, self.angles.pitch),
        );
        let target = Self::target(
            cx,
            &settings,
            &self.pivot,
            self.angles,
            length * self.boom.share(),
        );
        if !self.collides {
            let pose = Pose::new(
                target + rotation * Vec3::new(settings.side_offset, 0.0, length),
                rotation,
            );
            return Shot::new(pose, cx.lens).with_pivot(target).unguarded();
        }

        let boom: BoomSettings = cx.settings.read();
        let mut arm = Arm::new(
            reachable(cx, target, Boom::radius(cx, &boom)),
            self.angles,
            Vec3::X * settings.side_offset,
        );
        arm.turn_rate = cx.steering.rate + self.assist.rate();
        arm.climb_rate = self.pivot.climb_rate();
        if settings.side_offset == 0.0 {
            self.side_boom = Boom::default();
        } else {
            // The main boom starts where this one ends, so this one can never wait behind an obstacle.
            let mut side = boom.clone();
            (
                side.occlusion_time,
                side.comfort_distance,
                side.pull_in_speed,
            ) = (0.0, 0.0, SIDE_SPEED);
            if cx.probe.spare_queries() < ROOM_FOR_TWO_BOOMS {
                (side.foresight, side.fan_angle) = (0.0, 0.0);
            }
            let aside = self.side_boom.update(cx, &side, &arm).eye;
            arm.origin = cx.probe.reach(arm.origin, aside, Boom::radius(cx, &boom));
        }
        arm.offset = Vec3::Z * length;
        let reach = self.boom.update(cx, &boom, &arm);
        self.toward_room = reach.toward_room;
        cx.debug.sphere(arm.origin, 0.05, DebugRole::Pivot);
        Shot::new(Pose::new(reach.eye, rotation), cx.lens)
            .with_pivot(arm.origin)
            .with_obstacle(reach.obstacle)
    }

    fn eye_at(&self, cx: &Context, _: &Shot, angles: Angles) -> Option<Vec3> {
        let settings: FollowSettings = cx.settings.read();
        let length = self.distance.at(&settings, angles.pitch);
        let target = Self::target(
            cx,
            &settings,
            &Pivot::settled(cx, &cx.settings.read()),
            angles,
            length,
        );
        Some(target + cx.horizon.rotation(angles) * Vec3::new(settings.side_offset, 0.0, length))
    }

    fn warp(&mut self, warp: &Warp) {
        self.angles.yaw += warp.yaw;
        self.pivot.warp(warp);
        self.boom.warp(warp);
        self.side_boom.warp(warp);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.boom.shift_origin(offset);
        self.side_boom.shift_origin(offset);
    }
}
