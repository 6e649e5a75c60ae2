use camera_core::glam::Vec3;
use camera_core::parts::{Ability, Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{Angles, Context, Handover, Pose, Ray, Spring, ops};

use crate::tools::{ArmRequest, ScreenSettings, Slant};

/// The fraction of a swap that is left when it counts as over.
const ARRIVED: f32 = 1e-4;
/// The sine of the most parallax that a swap makes up for: about 45°.
const MOST_PARALLAX: f32 = 0.7;

camera_core::settings! {
    struct ShoulderSettings {
        /// Where the eye is when nothing is in the way: right of, above and behind the target.
        #[axes("right", "up", "back")]
        far_offset: Vec3 = Vec3::new(0.55, 0.08, 1.6), Metres, -20.0..=20.0;
        /// Where obstacles can slide it to.
        #[axes("right", "up", "back")]
        close_offset: Vec3 = Vec3::new(0.1, 0.08, 0.1), Metres, -20.0..=20.0;
        /// Looks over the left shoulder. Swapping keeps the point that is aimed at.
        left_shoulder: bool = false;
        /// How long a swap of shoulders takes.
        swap_time: f32 = 0.1, Seconds, 0.0..=2.0;
    }
}

impl ShoulderSettings {
    /// The arm over the right shoulder if `side` is 1, and over the left if it is -1.
    fn arm(&self, side: f32) -> ArmRequest {
        let mirror = Vec3::new(side, 1.0, 1.0);
        let mut request = ArmRequest::new(0.0);
        request.start = self.close_offset * mirror;
        request.offset = (self.far_offset - self.close_offset) * mirror;
        request
    }
}

/// Puts the eye over a shoulder, on a slide between a far and a close position.
pub fn shoulder() -> PartType {
    let doc = "Puts the eye over a shoulder, on a slide between a far and a close position. It takes the shoulder that the last camera chose.";
    PartType::new::<Shoulder>("shoulder", doc).with_ability(Ability::Aims)
}

#[derive(Clone, Default)]
struct Shoulder {
    /// 1 over the right shoulder, -1 over the left.
    side: Spring<f32>,
    inherited: Option<Inherited>,
    /// While swapping shoulders, the level metres from the target to the point that is aimed at.
    swap_range: Option<f32>,
    /// Its shoulder is from a save game, so it is there already.
    is_restored: bool,
    slant: Slant,
}

/// The shoulder that the last camera chose. It holds until the setting changes.
#[derive(Clone, Copy)]
struct Inherited {
    is_left: bool,
    setting_then: bool,
}

impl Shoulder {
    fn wanted_side(&mut self, settings: &ShoulderSettings) -> f32 {
        self.inherited = self
            .inherited
            .filter(|inherited| inherited.setting_then == settings.left_shoulder);
        let is_left = self
            .inherited
            .map_or(settings.left_shoulder, |inherited| inherited.is_left);
        if is_left { -1.0 } else { 1.0 }
    }

    /// Eases to the chosen shoulder, and turns by the parallax that this causes.
    fn swap(&mut self, settings: &ShoulderSettings, cx: &Context, draft: &mut Draft) {
        let before = self.side.value;
        let wanted = self.wanted_side(settings);
        let is_restored = std::mem::take(&mut self.is_restored);
        if is_restored || (before - wanted).abs() < ARRIVED {
            self.side = Spring::new(wanted);
            self.swap_range = None;
            return;
        }
        let mut offset = settings
            .close_offset
            .lerp(settings.far_offset, draft.last.boom_fraction);
        offset.x *= settings.arm(1.0).narrowing(cx);
        let range = *self.swap_range.get_or_insert_with(|| {
            let target = draft.damped_target();
            let view = Pose::new(target, cx.horizon.rotation(draft.angles));
            let eye = view.to_world(offset.with_x(offset.x * before));
            let aimed_at = cx.probe.point_seen(
                &Ray {
                    origin: eye,
                    direction: view.forward(),
                },
                target,
            );
            cx.horizon.level(aimed_at - target).length()
        });

        let parallax = |side: f32| {
            let sine = offset.x * side / range.max(f32::EPSILON);
            ops::asin(sine.clamp(-MOST_PARALLAX, MOST_PARALLAX))
        };
        let now = self.side.seek(wanted, settings.swap_time, cx.dt);
        draft.turn(Angles::new(parallax(now) - parallax(before), 0.0));
    }
}

impl Part for Shoulder {
    type Settings = (ShoulderSettings, ScreenSettings);
    const STAGE: Stage = Stage::Body;

    fn start(
        &mut self,
        (settings, _): &Self::Settings,
        _: &Context,
        _: &mut Draft,
        from: Option<&Handover>,
    ) {
        *self = Self::default();
        let chosen = from.and_then(|from| from.shot.left_shoulder);
        self.inherited = chosen.map(|is_left| Inherited {
            is_left,
            setting_then: settings.left_shoulder,
        });
        self.side = Spring::new(self.wanted_side(settings));
    }

    fn update(&mut self, (settings, screen): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        self.swap(settings, cx, draft);
        let mut request = settings.arm(self.side.value);
        let far = settings.far_offset.z;
        request.distance = draft.distance(far.abs()) - far.abs();
        request.offset += draft.eye_offset;
        self.slant.place(cx, screen, draft, &request);
    }

    fn carry(&mut self, jump: &Carry) {
        self.slant.carry(jump);
    }

    fn save(&self, memory: &mut Memory) {
        self.slant.save(memory);
        if let Some(inherited) = self.inherited {
            memory.set_number("shoulder.is_left", inherited.is_left.into());
            memory.set_number("shoulder.setting_then", inherited.setting_then.into());
        }
    }

    fn restore(&mut self, memory: &Memory) {
        self.slant.restore(memory);
        let flag = |name| memory.number(name).map(|number| number != 0.0);
        let saved = flag("shoulder.is_left").zip(flag("shoulder.setting_then"));
        self.inherited = saved.map(|(is_left, setting_then)| Inherited {
            is_left,
            setting_then,
        });
        self.is_restored = true;
    }
}
