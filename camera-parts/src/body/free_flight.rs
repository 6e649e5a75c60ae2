use camera_collision::clearance;
use camera_core::glam::Vec3;
use camera_core::parts::{Ability, Carry, Draft, Part, PartType, Stage};
use camera_core::{Context, Handover, Spring};

/// Metres kept from walls beyond what the guard needs, so that the guard has nothing to do.
const WALL_MARGIN: f32 = 0.03;

camera_core::settings! {
    struct FreeFlightSettings {
        /// How fast it flies.
        fly_speed: f32 = 3.0, MetresPerSecond, 0.01..=1000.0, Logarithmic;
        /// How long it takes to get up to speed and to stop.
        glide_time: f32 = 0.15, Seconds, 0.0..=5.0;
        /// It can't be flown further than this from the subject; 0 to fly free.
        tether: f32 = 10.0, Metres, 0.0..=1e5;
    }
}

/// Flies by the player's input, on a tether.
pub fn free_flight() -> PartType {
    let doc = "Flies by the fly input from where the view was, slides along walls, and can't be flown far from the subject.";
    PartType::new::<FreeFlight>("free_flight", doc).with_ability(Ability::NeedsSubject)
}

#[derive(Clone, Default)]
struct FreeFlight {
    /// From the subject's feet, which keeps it precise far from the origin.
    eye: Vec3,
    velocity: Spring<Vec3>,
}

impl Part for FreeFlight {
    type Settings = FreeFlightSettings;
    const STAGE: Stage = Stage::Body;

    fn start(
        &mut self,
        _: &FreeFlightSettings,
        cx: &Context,
        _: &mut Draft,
        from: Option<&Handover>,
    ) {
        self.eye = cx.view_to_start_from(from).position - cx.subject.feet;
        self.velocity = Spring::default();
    }

    fn update(&mut self, settings: &FreeFlightSettings, cx: &mut Context, draft: &mut Draft) {
        let feet = cx.subject.feet;
        let radius = clearance(&cx.screen_lens) + WALL_MARGIN;
        let wish = draft.shot.pose.rotation * cx.steering.fly * settings.fly_speed;
        let flown = self.velocity.seek_and_sum(wish, settings.glide_time, cx.dt);
        let still = self.eye - cx.motion.step;
        let mut goal = still + flown;
        if settings.tether > 0.0 {
            // An eye that started further off, or has been left behind, can only come nearer.
            goal = goal.clamp_length_max(settings.tether.max(still.length()));
        }

        let start = cx
            .probe
            .push_out(feet + still, radius)
            .unwrap_or(feet + still);
        let reached = cx.probe.slide(start, feet + goal, radius);
        self.eye = if reached == feet + goal {
            goal
        } else {
            reached - feet
        };
        draft.shot.pose.position = feet + self.eye;
    }

    fn carry(&mut self, jump: &Carry) {
        self.eye = jump.turned(self.eye);
        self.velocity.transform(|velocity| jump.turned(velocity));
    }
}
