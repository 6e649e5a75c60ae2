/// A weight that arrives in a set time, and keeps its speed when sent somewhere else.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ease {
    pub value: f32,
    speed: f32,
    pub goal: f32,
    time_left: f32,
}

impl Ease {
    /// Sets out for `goal`, to arrive in `time` seconds. The same goal again changes nothing.
    pub(crate) fn head_for(&mut self, goal: f32, time: f32) {
        if goal != self.goal {
            self.goal = goal;
            self.time_left = time;
        }
    }

    /// Heads from 0 to 1 anew. It keeps its speed, so that restarting it every frame doesn't
    /// stall it.
    pub(crate) fn restart(&mut self, time: f32) {
        self.value = 0.0;
        self.goal = 1.0;
        self.time_left = time;
    }

    pub(crate) fn is_at_rest(&self) -> bool {
        self.speed == 0.0
    }

    /// Whether it has yet to arrive.
    pub(crate) fn is_moving(&self) -> bool {
        self.value != self.goal || self.time_left > 0.0
    }

    /// Arrives at once.
    pub(crate) fn finish(&mut self) {
        self.value = self.goal;
        self.speed = 0.0;
        self.time_left = 0.0;
    }

    /// Follows the one cubic that comes to rest at the goal on time, which any step size samples
    /// alike.
    ///
    /// With `t` the fraction of the time left, the cubic is `value + c1 t + c2 t² + c3 t³`. Its
    /// slope at 0 gives `c1 = speed * time_left`. Covering the gap and having no slope at 1 give
    /// `c2 = 3 gap - 2 c1` and `c3 = c1 - 2 gap`.
    pub(crate) fn advance(&mut self, dt: f32) {
        if dt >= self.time_left {
            self.finish();
            return;
        }
        let t = dt / self.time_left;
        let gap = self.goal - self.value;
        let c1 = self.speed * self.time_left;
        let c2 = 3.0 * gap - 2.0 * c1;
        let c3 = c1 - 2.0 * gap;
        self.value += (c1 + (c2 + c3 * t) * t) * t;
        self.speed = (c1 + (2.0 * c2 + 3.0 * c3 * t) * t) / self.time_left;
        self.time_left -= dt;
    }
}
