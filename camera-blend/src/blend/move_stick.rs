use camera_core::glam::Vec2;

/// Radians that the stick must turn for a heading that was held through a change of view to be let go.
const STICK_MOVED: f32 = 0.35;
/// The deflection under which the move stick counts as let go.
const STICK_RELEASED: f32 = 0.2;

/// Remembers the move stick, to hold its meaning across a cut or a blend.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveStick {
    last: Vec2,
    held: Option<Held>,
}

#[derive(Clone, Copy, Debug)]
struct Held {
    /// The stick as it was when the view changed.
    stick: Vec2,
    /// The yaw that it is still measured from.
    yaw: f32,
}

impl MoveStick {
    /// Takes this frame's stick, and returns the yaw to measure it from, given the view's.
    pub(crate) fn yaw_for(&mut self, stick: Vec2, view_yaw: f32) -> f32 {
        self.last = stick;
        self.held = self.held.filter(|held| {
            stick.length() > STICK_RELEASED && held.stick.angle_to(stick).abs() < STICK_MOVED
        });
        self.held.map_or(view_yaw, |held| held.yaw)
    }

    /// The view is leaving `yaw`, in a frame where a teleport turned the subject by `turned`.
    pub(super) fn hold(&mut self, yaw: f32, turned: f32) {
        if self.last.length() > STICK_RELEASED {
            let held = self.held.get_or_insert(Held {
                stick: self.last,
                yaw,
            });
            held.yaw += turned;
        }
    }

    /// The subject's platform has turned by `yaw`, and its heading with it.
    pub(super) fn turn_with(&mut self, yaw: f32) {
        if let Some(held) = &mut self.held {
            held.yaw += yaw;
        }
    }

    /// A player who turns the view has taken in the new one.
    pub(super) fn let_go(&mut self) {
        self.held = None;
    }
}
