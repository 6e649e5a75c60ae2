use camera_collision::damping_in_frame;
use camera_core::glam::Vec3;
use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{Angles, Context, Handover, Spring, ops, wrap_angle};

use crate::tools::{ArmRequest, ScreenSettings, Slant};

/// Metres of the target's movement in one step of the leash. Short steps make the eye's path the
/// same at any frame rate.
const STEP_LENGTH: f32 = 0.005;
/// The most such steps in a frame.
const MOST_STEPS: f32 = 64.0;
/// The cosine of the pitch beyond which the arm stops growing to keep its level length: about 45°.
const LEAST_COSINE: f32 = 0.7;
/// Seconds. A shorter frame says nothing of the rate of turning.
const SHORTEST_FRAME: f32 = 1e-4;
/// Seconds by which the eye trails a leash that pulls or pushes it, so that it doesn't start dead.
const GIVE_TIME: f32 = 0.05;

camera_core::settings! {
    struct LeashSettings {
        /// The level distance at which the subject pulls it along.
        leash_max: f32 = 5.5, Metres, 0.5..=100.0;
        /// The level distance at which the subject pushes it back.
        leash_min: f32 = 3.0, Metres, 0.5..=100.0;
        /// Ignores the stick while a wall holds it.
        lock_while_colliding: bool = false;
    }
}

/// Leaves the eye where it is until the target pulls or pushes it.
pub fn leash() -> PartType {
    let doc = "Leaves the eye where it is until the target pulls or pushes it. It never goes below the subject's feet.";
    PartType::new::<Leash>("leash", doc)
}

#[derive(Clone, Default)]
struct Leash {
    /// Level metres.
    length: f32,
    /// Metres that it is stretched beyond that, or squeezed.
    give: Spring<f32>,
    /// From the subject's feet to the last frame's damped target.
    last_target: Option<Vec3>,
    slant: Slant,
}

impl Leash {
    /// How far the damped target has moved on the level in this frame.
    fn target_step(&mut self, cx: &Context, draft: &Draft) -> Vec3 {
        if !draft.follows_subject {
            return Vec3::ZERO;
        }
        let distance = draft.last.arm_length.max(self.length) * draft.last.boom_fraction;
        let from_feet = draft.target - draft.turning_offset - cx.subject.feet;
        let target = from_feet + damping_in_frame(cx, draft.damping, distance);
        let last = self.last_target.replace(target).unwrap_or(target);
        cx.horizon.level(cx.motion.step + target - last)
    }

    /// The eye stays where it is, and the leash is whatever now runs from there to the target.
    /// Returns the radians that this turns it by.
    fn drag(&mut self, settings: &LeashSettings, cx: &Context, yaw: f32, moved: Vec3) -> f32 {
        let steps = (moved.length() / STEP_LENGTH).ceil().clamp(1.0, MOST_STEPS);
        let mut leash = cx.horizon.heading(yaw) * self.length;
        // It begins to give early, so that at a steady speed it is as long as its setting says.
        let stretch = cx.motion.velocity.dot(cx.horizon.heading(yaw)) * GIVE_TIME;
        let shortest = settings.leash_min - stretch.min(0.0);
        let longest = (settings.leash_max - stretch.max(0.0)).max(settings.leash_max / 2.0);
        for _ in 0..steps as u8 {
            let pulled = leash + moved / steps;
            self.length = pulled.length().max(shortest).min(longest);
            self.give.shift(pulled.length() - self.length);
            let direction = if cx.steering.assists { pulled } else { leash };
            leash = direction.normalize_or(leash) * self.length;
        }
        if !cx.steering.assists || moved == Vec3::ZERO {
            return 0.0;
        }
        wrap_angle(cx.horizon.angles_toward(leash).yaw - yaw)
    }
}

impl Part for Leash {
    type Settings = (LeashSettings, ScreenSettings);
    const STAGE: Stage = Stage::Body;

    fn start(
        &mut self,
        (settings, _): &Self::Settings,
        _: &Context,
        draft: &mut Draft,
        from: Option<&Handover>,
    ) {
        *self = Self {
            length: settings.leash_max,
            ..Self::default()
        };
        // Nothing brings a leash's pitch back, so it keeps only one that the player chose.
        if !from.is_some_and(|from| from.steered) {
            draft.turn(Angles::new(0.0, draft.rest_pitch - draft.angles.pitch));
        }
    }

    fn update(&mut self, (settings, screen): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        if settings.lock_while_colliding && draft.last.against_wall && cx.steering.set.is_none() {
            draft.angles = draft.last.angles;
            draft.turn_rate = Angles::default();
        }
        // The subject moved under the view as it was, before this frame's steering.
        let moved = self.target_step(cx, draft);
        let dragged = self.drag(settings, cx, draft.last.angles.yaw, moved);
        draft.turn(Angles::new(dragged, 0.0));
        if cx.dt > SHORTEST_FRAME {
            draft.turn_rate.yaw += dragged / cx.dt;
        }

        let give = self.give.follow(0.0, GIVE_TIME, cx.dt);
        let length = draft.distance((self.length + give).max(self.length / 2.0));
        let target_height = (draft.target - cx.subject.feet).dot(cx.horizon.up());
        let foot_level = ops::atan(target_height / length);
        draft.angles.pitch = draft.angles.pitch.min(foot_level);

        let mut request = ArmRequest::new(length / ops::cos(draft.angles.pitch).max(LEAST_COSINE));
        request.offset = draft.eye_offset;
        self.slant.place(cx, screen, draft, &request);
    }

    fn carry(&mut self, jump: &Carry) {
        self.last_target = self.last_target.map(|offset| jump.turned(offset));
        self.slant.carry(jump);
    }

    fn save(&self, memory: &mut Memory) {
        self.slant.save(memory);
        memory.set_number("leash.length", self.length);
    }

    fn restore(&mut self, memory: &Memory) {
        self.slant.restore(memory);
        self.length = memory
            .number("leash.length")
            .filter(|length| *length > 0.0)
            .unwrap_or(self.length);
    }
}
