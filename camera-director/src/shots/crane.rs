//! Keeps a shot's eye out of walls, by a boom from the subject's head.

use camera_collision::{Arm, Boom, BoomSettings, reachable};
use camera_core::glam::{Vec2, Vec3};
use camera_core::{
    Angles, Context, Lens, Probe, Spring, Steering, Warp, ops, smoothstep, wrap_angle,
};

/// Where the boom's sphere doesn't fit around the subject, the near distance is scaled by each of these until it does.
const NEAR_SCALES: [f32; 3] = [0.5, 0.25, 0.1];
/// Seconds over which the boom's rate of turning is averaged.
const TURN_RATE_TIME: f32 = 0.05;
/// Metres that the arm must move before the boom is told. It is within the gap that every sweep leaves.
const CREEP: f32 = Probe::SKIN / 2.0;

/// The boom's inward speeds, in the subject's heights a second, between which the arm slows to [`DIVING_PACE`].
const EASING_IN: f32 = 1.5;
const DIVING: f32 = 6.0;
const DIVING_PACE: f32 = 0.4;
/// Seconds in which the arm picks up its pace again.
const PACE_RECOVERY_TIME: f32 = 0.06;
/// Seconds by which the eye trails the boom.
const SOFTENING_TIME: f32 = 0.03;
/// Metres a second, for a person. No boom travels so fast, so it has snapped.
const SNAP_SPEED: f32 = 30.0;

/// Where the boom starts, and what it keeps room for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mount {
    /// The nearest place to the subject's head where the boom's sphere fits.
    pub pivot: Vec3,
    /// The radius of that sphere.
    pub radius: f32,
    /// The lens that it holds.
    pub lens: Lens,
}

impl Mount {
    /// Makes `lens` the one that the context keeps room for, with its near plane brought in if it must be.
    ///
    /// The manager has fitted the camera's own lens already, but a shot widens that, and its boom adds a margin. A
    /// sphere that doesn't fit at the pivot would find no room in any direction.
    pub(super) fn fit(cx: &mut Context, lens: Lens, head: Vec3) -> Self {
        let settings: BoomSettings = cx.settings.read();
        cx.screen_lens = lens;
        for scale in NEAR_SCALES {
            if fits_at_core(cx, Boom::radius(cx, &settings)) {
                break;
            }
            cx.screen_lens.near = scale * lens.near;
        }
        let radius = Boom::radius(cx, &settings);
        Self {
            pivot: reachable(cx, head, radius),
            radius,
            lens: cx.screen_lens,
        }
    }
}

/// Whether a sphere fits at the subject's core. One that is no wider than the subject does, and needs no query.
fn fits_at_core(cx: &Context, radius: f32) -> bool {
    let core = cx.subject.core(cx.horizon.up());
    radius <= cx.subject.radius || cx.probe.push_out(core, radius + Probe::SKIN).is_some()
}

/// A mount, and where the eye is wanted.
#[derive(Clone, Copy, Debug)]
struct Stance {
    mount: Mount,
    eye: Vec3,
}

impl Stance {
    fn has_only_crept_from(&self, other: &Self) -> bool {
        self.mount.pivot.distance(other.mount.pivot) < CREEP
            && self.eye.distance(other.eye) < CREEP
            && (self.mount.radius - other.mount.radius).abs() < CREEP / 2.0
    }
}

/// Where the boom puts the eye.
pub(super) struct Placed {
    pub eye: Vec3,
    /// The id of what holds it short.
    pub obstacle: Option<u64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Crane {
    boom: Boom,
    /// The arm's yaw, not wrapped, and its pitch. Only its velocity is used. It is `None` until the first frame after an
    /// activation or a teleport.
    arm_angles: Option<Spring<Vec2>>,
    /// What the boom was last told.
    stance: Option<Stance>,
    /// The boom's fraction of the arm, softened. It is `None` when `arm_angles` is.
    extension: Option<Spring<f32>>,
    /// Metres a second at which it has lately pulled in.
    inward_speed: f32,
}

impl Crane {
    /// One that starts all the way out at `eye`, where the default would settle among the walls at once.
    pub(super) fn extended_to(eye: Vec3) -> Self {
        Self {
            boom: Boom::extended_to(eye),
            ..Self::default()
        }
    }

    /// The fraction of the arm in use.
    pub(super) fn extension(&self) -> f32 {
        self.extension
            .map_or(self.boom.share(), |softened| softened.value)
    }

    /// The fraction of its usual pace at which the arm should go round. A boom that is diving has seen something
    /// coming, and the arm waits for it rather than swing the eye into that.
    pub(super) fn pace(&self, subject_height: f32) -> f32 {
        let diving = smoothstep(EASING_IN, DIVING, self.inward_speed / subject_height);
        1.0 - (1.0 - DIVING_PACE) * diving
    }

    /// Takes the eye as far toward `wanted_eye` as walls allow. `steering` is the player's, if the player turns the arm.
    pub(super) fn extend(
        &mut self,
        cx: &mut Context,
        mount: Mount,
        wanted_eye: Vec3,
        steering: Option<Steering>,
    ) -> Placed {
        let turn_rate = self.measure_turn_rate(cx, mount.pivot - wanted_eye);
        let stance = self.without_creep(Stance {
            mount,
            eye: wanted_eye,
        });
        let pivot = stance.mount.pivot;
        let angles = cx.horizon.angles_toward(pivot - stance.eye);
        let mut arm = Arm::new(pivot, angles, Vec3::Z * pivot.distance(stance.eye));
        arm.turn_rate = steering.map_or(turn_rate, |steering| steering.rate);
        arm.is_flicked = steering.is_some_and(|steering| steering.is_flick);

        cx.screen_lens = stance.mount.lens;
        let settings: BoomSettings = cx.settings.read();
        let share_before = self.boom.share();
        let reach = self.boom.update(cx, &settings, &arm);
        let pulled_in = (share_before - self.boom.share()) * arm.offset.z;
        // A boom that may never be occluded has no time to spare.
        let time = SOFTENING_TIME.min(settings.occlusion_time);
        self.soften(cx, pulled_in, arm.is_flicked, time);
        Placed {
            eye: mount.pivot + (wanted_eye - mount.pivot) * self.extension(),
            obstacle: reach.obstacle,
        }
    }

    pub(super) fn warp(&mut self, warp: &Warp) {
        self.arm_angles = None;
        self.extension = None;
        self.boom.warp(warp);
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        self.boom.shift_origin(offset);
    }

    /// Follows the boom, which has `pulled_in` by so many metres. Alone it starts and stops just short of a pop, and a
    /// shot adds its own swing to that. A snap is passed on as it is, since the eye must not be left behind.
    fn soften(&mut self, cx: &Context, pulled_in: f32, is_flicked: bool, time: f32) {
        let share = self.boom.share();
        let has_snapped = is_flicked || pulled_in > SNAP_SPEED * cx.subject.speed_scale() * cx.dt;
        if has_snapped {
            self.extension = None;
        } else if cx.dt > f32::EPSILON {
            let fading = self.inward_speed * ops::exp(-cx.dt / PACE_RECOVERY_TIME);
            self.inward_speed = fading.max(pulled_in / cx.dt);
        }
        let softened = self.extension.get_or_insert(Spring::new(share));
        softened.follow(share, time, cx.dt);
    }

    /// A boom at rest takes a sweep that gets shorter for a door that is closing, and snaps in. A shot's damping goes on
    /// creeping long after it looks still, and a sweep that crept onto an edge would seem to be such a door. So the
    /// boom's arm is either exactly still or plainly moving.
    fn without_creep(&mut self, latest: Stance) -> Stance {
        let held = self.stance.filter(|last| latest.has_only_crept_from(last));
        *self.stance.insert(held.unwrap_or(latest))
    }

    fn measure_turn_rate(&mut self, cx: &Context, direction: Vec3) -> Angles {
        let angles = cx.horizon.angles_toward(direction);
        let mut latest = Vec2::new(angles.yaw, angles.pitch);
        let damped = self.arm_angles.get_or_insert(Spring::new(latest));
        latest.x = damped.value.x + wrap_angle(latest.x - damped.value.x);
        damped.follow(latest, TURN_RATE_TIME, cx.dt);
        Angles::new(damped.velocity.x, damped.velocity.y)
    }
}
