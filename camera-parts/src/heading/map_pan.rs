use camera_core::glam::{Vec2, Vec3};
use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{Angles, Context, Spring, ops};

/// Seconds in which panning gets up to speed, and stops.
const PAN_TIME: f32 = 0.1;
/// Seconds in which it goes back to the target.
const RETURN_TIME: f32 = 0.3;

camera_core::settings! {
    struct MapPanSettings {
        /// Lets the player pan it, by the fly input or by dragging. Recentring goes back to the subject.
        pannable: bool = true;
        /// How many screens high it pans in a second, so that it feels the same at any zoom.
        #[condition(Needs("pannable"))]
        pan_rate: f32 = 0.8, Hertz, 0.0..=20.0;
    }
}

/// Lets the player pan a view from above, as a map.
pub fn map_pan() -> PartType {
    let doc = "Lets the player pan a view from above, as a map. It then stays put until recentred. List it after the parts that set the angles.";
    PartType::new::<MapPan>("map_pan", doc)
}

#[derive(Clone, Default)]
struct MapPan {
    /// The level way from the damped target to what is shown.
    offset: Spring<Vec3>,
    velocity: Spring<Vec3>,
    /// The last frame's damped target in the world, while the view stays put.
    held_from: Option<Vec3>,
    /// The last frame's cursor, while the player drags.
    grabbed_at: Option<Vec2>,
}

impl MapPan {
    /// How far the player moves the view in this frame.
    fn players_step(&mut self, settings: &MapPanSettings, cx: &Context, draft: &Draft) -> Vec3 {
        /// The sine of the shallowest pitch that dragging allows for.
        const SHALLOWEST: f32 = 0.2;
        let angles = draft.view_angles();
        let level = cx.horizon.rotation(Angles::new(angles.yaw, 0.0));
        let half_screen = cx.screen_lens.half_extents(draft.last.arm_length);
        let speed = settings.pan_rate * 2.0 * half_screen.y;
        let flown = self.velocity.seek_and_sum(
            level * cx.steering.fly.with_y(0.0) * speed,
            PAN_TIME,
            cx.dt,
        );

        let cursor = cx.steering.grab.then_some(cx.frame.look.cursor);
        let last_cursor = std::mem::replace(&mut self.grabbed_at, cursor);
        let Some((now, before)) = cursor.zip(last_cursor) else {
            return flown;
        };
        // The ground is foreshortened up the screen by the sine of the pitch.
        let dragged = (now - before) * half_screen;
        let foreshortening = (-ops::sin(angles.pitch)).max(SHALLOWEST);
        flown + level * Vec3::new(-dragged.x, 0.0, dragged.y / foreshortening)
    }
}

impl Part for MapPan {
    type Settings = MapPanSettings;
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, settings: &MapPanSettings, cx: &mut Context, draft: &mut Draft) {
        let target = draft.damped_target();
        let is_asked = cx.steering.grab || cx.steering.fly.with_y(0.0) != Vec3::ZERO;
        if !settings.pannable || cx.steering.recentre {
            self.held_from = None;
            self.grabbed_at = None;
        } else if is_asked {
            self.held_from.get_or_insert(target);
        }

        if let Some(last_target) = self.held_from {
            self.held_from = Some(target);
            // Giving up what confinement has refused keeps the pan from winding up beyond the edge.
            let step = self.players_step(settings, cx, draft) + draft.last.confined_by;
            self.offset.value += cx.horizon.level(step + last_target - target);
            self.offset.velocity = self.velocity.value;
        } else {
            self.velocity = Spring::default();
            self.offset.seek(Vec3::ZERO, RETURN_TIME, cx.dt);
        }
        draft.target += self.offset.value;
    }

    fn carry(&mut self, jump: &Carry) {
        if jump.is_teleport() {
            *self = Self::default();
        }
        if let Some(target) = &mut self.held_from {
            jump.place(target);
        }
    }
}
