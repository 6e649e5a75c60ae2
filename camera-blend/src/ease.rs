/// A weight that arrives in a set time, and keeps its speed when sent somewhere else.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ease {
    pub value: f32,
    speed: f32,
    pub goal: f32,
    time_left: f32,
}

impl Ease {
    pub(crate) fn head_for(&mut self, goal: f32, time: f32) {
        if goal != self.goal {
            (self.goal, self.time_left) = (goal, time);
        }
    }

    /// Heads from 0 to 1 anew. It keeps its speed, so that restarting it every frame doesn't stall it.
    pub(crate) fn restart(&mut self, time: f32) {
        (self.value, self.goal, self.time_left) = (0.0, 1.0, time);
    }

    pub(crate) fn is_at_rest(&self) -> bool {
        self.speed == 0.0
    }

    /// Whether it has yet to arrive.
    pub(crate) fn is_moving(&self) -> bool {
        self.value != self.goal || self.time_left > 0.0
    }

    /// Follows the one cubic that comes to rest at the goal on time, which any step size samples alike.
    pub(crate) fn advance(&mut self, dt: f32) {
        if dt >= self.time_left {
            *self = Self {
                value: self.goal,
                goal: self.goal,
                ..Self::default()
            };
            return;
        }
        let (t, gap, reach) = (
            dt / self.time_left,
            self.goal - self.value,
            self.speed * self.time_left,
        );
        let (square, cube) = (3.0 * gap - 2.0 * reach, reach - 2.0 * gap);
        self.value += (reach + (square + cube * t) * t) * t;
        self.speed = (reach + (2.0 * square + 3.0 * cube * t) * t) / self.time_left;
        self.time_left -= dt;
    }
}
