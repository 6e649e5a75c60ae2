//! The actors of a shot, and the geometry between them.

use camera_core::glam::Vec3;
use camera_core::{Horizon, Lens, Subject};

/// Metres. Two heads that are nearer than this, seen from above, give no usable line of action.
const MIN_LINE_LENGTH: f32 = 0.05;
/// The most bystanders who count as company. More are a crowd, in which nobody misses one.
pub(crate) const MAX_COMPANY: usize = 8;

/// The two sides of the line of action. They are signs, so that multiplying by one mirrors a shot.
pub(crate) const LEFT: f32 = 1.0;
pub(crate) const RIGHT: f32 = -1.0;

/// Who is filmed, and with what lens.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Staging<'a> {
    /// Whom the constraints are about.
    pub subject: Subject,
    /// The other end of the line of action.
    pub target: Option<Subject>,
    /// Everyone who is there. Their bodies hide what is behind them. The subject and the target may be among them.
    pub everyone: &'a [Subject],
    /// A perspective lens. The solver widens it where that is the only way to show everyone.
    pub lens: Lens,
    /// Which way is up.
    pub horizon: Horizon,
    /// Metres that the subject is about to move. Views that will still see it then are preferred.
    pub ahead: Vec3,
    /// Where the subject's head has been, oldest first. The eye falls back to these.
    pub trail: &'a [Vec3],
}

impl Staging<'_> {
    /// A subject that stands alone, with +Y up.
    pub fn new(subject: Subject, lens: Lens) -> Self {
        Self {
            subject,
            target: None,
            everyone: &[],
            lens,
            horizon: Horizon::default(),
            ahead: Vec3::ZERO,
            trail: &[],
        }
    }

    pub(crate) fn head_of(&self, someone: &Subject) -> Vec3 {
        someone.head_or_default(self.horizon.up())
    }

    pub(crate) fn subject_head(&self) -> Vec3 {
        self.head_of(&self.subject)
    }

    /// From the subject's head to the target's.
    pub(crate) fn subject_to_target(&self) -> Option<Vec3> {
        let target = self.target.as_ref()?;
        Some(self.head_of(target) - self.subject_head())
    }

    /// The level direction of the line of action. It is not normalised.
    pub(crate) fn line(&self) -> Vec3 {
        if let Some(to_target) = self.subject_to_target() {
            let line = self.horizon.level(to_target);
            if line.length() > MIN_LINE_LENGTH {
                return line;
            }
        }
        self.horizon.level(self.subject.facing)
    }

    /// The level unit vector that points to the left of the line of action, or zero if the line has no direction.
    pub(crate) fn left(&self) -> Vec3 {
        self.horizon.up().cross(self.line()).normalize_or_zero()
    }

    /// The side of the line of action that an eye is on: [`LEFT`] or [`RIGHT`].
    pub(crate) fn side_of(&self, eye: Vec3) -> f32 {
        let to_eye = eye - self.subject_head();
        self.line().cross(to_eye).dot(self.horizon.up()).signum()
    }

    /// The bystanders who have weight and are within `reach` metres of the subject.
    pub(crate) fn company(&self, reach: f32) -> impl Iterator<Item = &Subject> {
        self.bystanders()
            .filter(|other| other.weight > 0.0)
            .filter(move |other| other.feet.distance(self.subject.feet) < reach)
            .take(MAX_COMPANY)
    }

    /// Those who are part of the scene: the subject, the target, and the company within `reach` metres.
    pub(crate) fn participants(&self, reach: f32) -> impl Iterator<Item = &Subject> {
        self.subject_and_target().chain(self.company(reach))
    }

    /// Whether the line of sight from `eye` to someone's head passes everyone else's body by `margin` metres.
    pub(crate) fn sees_past_bodies(&self, eye: Vec3, someone: &Subject, margin: f32) -> bool {
        self.gap_to_bodies(eye, someone) > margin
    }

    /// Metres by which the line of sight from `eye` to someone's head passes the nearest other body.
    pub(crate) fn gap_to_bodies(&self, eye: Vec3, someone: &Subject) -> f32 {
        let head = self.head_of(someone);
        self.bodies()
            .filter(|body| body.id != someone.id)
            .map(|body| self.gap_to_segment(body, eye, head))
            .fold(f32::INFINITY, f32::min)
    }

    /// Everyone whose body can be in the way, once each.
    pub(crate) fn bodies(&self) -> impl Iterator<Item = &Subject> {
        self.subject_and_target().chain(self.bystanders())
    }

    /// Metres from a body's capsule to a segment.
    ///
    /// The segment is nearest to an endless upright axis where it is nearest as seen from above. That gives the nearest
    /// point of the capsule's own axis, which is projected back onto the segment in case it is one of the axis's ends.
    pub(crate) fn gap_to_segment(&self, body: &Subject, from: Vec3, to: Vec3) -> f32 {
        let up = self.horizon.up();
        let run = self.horizon.level(to - from);
        let fraction = (body.feet - from).dot(run) / run.length_squared().max(f32::EPSILON);

        // Both points are measured from the body's feet.
        let on_segment = from.lerp(to, fraction.clamp(0.0, 1.0)) - body.feet;
        let axis_top = (body.core(up) - body.feet).length();
        let axis_bottom = body.radius.min(axis_top);
        let on_axis = up * on_segment.dot(up).min(axis_top).max(axis_bottom);

        let span = to - from;
        let start_to_axis = on_axis - (from - body.feet);
        let fraction = start_to_axis.dot(span) / span.length_squared().max(f32::EPSILON);
        start_to_axis.distance(span * fraction.clamp(0.0, 1.0)) - body.radius
    }

    fn subject_and_target(&self) -> impl Iterator<Item = &Subject> {
        std::iter::once(&self.subject).chain(&self.target)
    }

    /// Everyone valid who is neither the subject nor the target.
    fn bystanders(&self) -> impl Iterator<Item = &Subject> {
        let subject_id = self.subject.id;
        let target_id = self.target.map(|target| target.id);
        self.everyone.iter().filter(move |other| {
            other.id != subject_id && Some(other.id) != target_id && other.is_valid()
        })
    }
}
