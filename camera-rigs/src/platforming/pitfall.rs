use std::f32::consts::FRAC_PI_2;

use camera_collision::{clearance, reachable};
use camera_core::glam::{Quat, Vec3};
use camera_core::parts::{Ability, Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{Angles, CameraType, Context, Error, Handover, Pose, Spring, Tier, ops};

/// Metres kept from a ceiling beyond what the guard needs.
const MARGIN: f32 = 0.05;
/// Level metres a second from which a subject is leaping, and not dropping.
const LEAPING: f32 = 1.0;

pub(crate) fn pitfall() -> Result<CameraType, Error> {
    let doc =
        "Moves above the point of a fall, stays there, and looks straight down or turns to watch.";
    let hover = PartType::new::<Hover>(
        "hover",
        "Stays above where the target was when it started, looking down.",
    )
    .with_ability(Ability::NeedsSubject);
    Ok(CameraType::from_parts("pitfall", doc, [hover])?.with_tier(Tier::Special))
}

camera_core::settings! {
    struct HoverSettings {
        /// How far above the point of the fall it stays, where there is room.
        height: f32 = 5.0, Metres, 0.0..=100.0;
        /// Turns to watch a subject that doesn't fall straight down.
        watches_fall: bool = false;
        /// How far that turning trails the subject.
        #[condition(Needs("watches_fall"))]
        watch_lag: f32 = 0.2, Seconds, 0.0..=10.0;
    }
}

#[derive(Clone, Default)]
struct Hover {
    pose: Pose,
    /// The unit direction to the target, damped.
    gaze: Spring<Vec3>,
}

impl Part for Hover {
    type Settings = HoverSettings;
    const STAGE: Stage = Stage::Body;

    fn start(
        &mut self,
        settings: &HoverSettings,
        cx: &Context,
        draft: &mut Draft,
        _: Option<&Handover>,
    ) {
        let radius = clearance(&cx.screen_lens) + MARGIN;
        let start = reachable(cx, draft.target, radius);
        let eye = cx
            .probe
            .reach(start, start + cx.horizon.up() * settings.height, radius);
        // If the top of the screen is the way that the subject is going, watching it is all pitch.
        let travel = cx.horizon.level(cx.motion.velocity);
        let yaw = if settings.watches_fall && travel.length() > LEAPING {
            cx.horizon.angles_toward(travel).yaw
        } else {
            draft.angles.yaw
        };
        let straight_down = Angles::new(yaw, -FRAC_PI_2);
        self.gaze = Spring::new(-cx.horizon.up());
        self.pose = Pose::new(eye, cx.horizon.rotation(straight_down));
    }

    fn update(&mut self, settings: &HoverSettings, cx: &mut Context, draft: &mut Draft) {
        let down = self.pose.forward();
        let mut pose = self.pose;
        if settings.watches_fall {
            let wanted = (draft.target - pose.position).normalize_or(down);
            let gaze = self.gaze.follow(wanted, settings.watch_lag, cx.dt);
            // The shortest arc from straight down. Yaw and pitch would spin as the subject passed under.
            let axis = down.cross(gaze).normalize_or(pose.right());
            let angle = ops::atan2(down.cross(gaze).length(), down.dot(gaze));
            pose.rotation = Quat::from_axis_angle(axis, angle) * pose.rotation;
        }
        draft.put_at(pose);
    }

    fn carry(&mut self, jump: &Carry) {
        jump.place(&mut self.pose.position);
    }

    fn save(&self, memory: &mut Memory) {
        memory.set_place("hover.eye", self.pose.position);
        memory.set_vector("hover.top", self.pose.up());
        memory.set_vector("hover.gaze", self.gaze.value);
    }

    fn restore(&mut self, memory: &Memory) {
        self.pose.position = memory.place("hover.eye").unwrap_or(self.pose.position);
        if let Some(top) = memory.vector("hover.top") {
            self.pose.rotation = Pose::looking_at(Vec3::ZERO, self.pose.forward(), top).rotation;
        }
        self.gaze = Spring::new(memory.vector("hover.gaze").unwrap_or(self.gaze.value));
    }
}
