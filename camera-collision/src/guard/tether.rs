use arrayvec::ArrayVec;
use camera_core::Probe;
use camera_core::glam::Vec3;

/// A way with more corners than this is too long to take, and counts as lost.
const MOST_CORNERS: usize = 24;

/// A rope from the eye to the subject that wraps around whatever comes between them: a way that is known to be clear.
#[derive(Clone, Debug, Default)]
pub(super) struct Tether {
    /// The corners from the eye's end, and last the subject. Empty when the way is lost.
    points: ArrayVec<Vec3, MOST_CORNERS>,
}

impl Tether {
    pub(super) fn points(&self) -> &[Vec3] {
        &self.points
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        for point in &mut self.points {
            *point += offset;
        }
    }

    /// Nothing is between the eye and the subject.
    pub(super) fn straighten(&mut self, subject: Vec3) {
        self.points.clear();
        self.points.push(subject);
    }

    /// Follows both ends through a frame in which the eye went straight from `eye_before` to `eye`.
    pub(super) fn update(
        &mut self,
        probe: &Probe,
        eye_before: Vec3,
        eye: Vec3,
        subject: Vec3,
        radius: f32,
    ) {
        let followed = probe.push_out(subject, radius).and_then(|subject| {
            let sees = |from: Vec3, to: Vec3| probe.is_clear(from, to, radius - Probe::SKIN);
            if sees(subject, eye) {
                self.straighten(subject);
                return Some(());
            }
            let last = self.points.pop()?;
            if !sees(self.points.last().copied().unwrap_or(eye_before), subject) {
                // The subject's own step may graze a corner, which the eye will slide around.
                probe.is_clear(last, subject, radius / 2.0).then_some(())?;
                self.points.push(last);
            }
            self.points.try_push(subject).ok()?;
            if self.points.len() > 1 && sees(eye, self.points[1]) {
                self.points.remove(0);
            } else if !sees(eye, self.points[0]) {
                probe
                    .is_clear(eye_before, self.points[0], radius / 2.0)
                    .then_some(())?;
                self.points.try_insert(0, eye_before).ok()?;
            }
            Some(())
        });
        if followed.is_none() {
            self.points.clear();
        }
    }

    /// For the way along the rope and on from the subject to `end`: the furthest point of it that the eye can head
    /// straight for, and the metres left in all.
    pub(super) fn way(&self, probe: &Probe, eye: Vec3, end: Vec3, radius: f32) -> (Vec3, f32) {
        const HALVINGS: usize = 4;
        let mut ahead = self.points.iter().copied().chain([end]);
        let mut seen = ahead.next().unwrap_or(end);
        let next = ahead.next().unwrap_or(end);
        let mut unseen = next;
        for _ in 0..HALVINGS {
            let middle = seen.midpoint(unseen);
            *(if probe.is_clear(eye, middle, radius - Probe::SKIN) {
                &mut seen
            } else {
                &mut unseen
            }) = middle;
        }
        let so_far = eye.distance(seen) + seen.distance(next);
        (
            seen,
            ahead
                .fold((so_far, next), |(length, from), to| {
                    (length + from.distance(to), to)
                })
                .0,
        )
    }
}
