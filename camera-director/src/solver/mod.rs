//! From constraints to a view, in three steps: the best view in open space, a search around it for one that can see,
//! and the aim that keeps everyone in frame.

mod constraints;
mod framing;
mod geometry;
mod ideal;
mod polish;
mod search;

use camera_core::glam::{Vec2, Vec3};
use camera_core::{Horizon, Lens, Pose, Probe, RenderCamera, Subject};

pub use constraints::{Constraint, Constraints, Relaxed};
pub(crate) use framing::Reframing;
pub(crate) use geometry::Setup;
pub(crate) use search::Search;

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

    /// The best view that can be had. It is finite whatever the constraints, given valid subjects and a valid lens.
    pub fn solve(&self, constraints: &Constraints, probe: &Probe) -> Solution {
        let (sound, dropped) = constraints.sound();
        let mut solution = Search::new(&Problem::new(*self, sound), probe).best(&|_| true);
        dropped
            .iter()
            .for_each(|constraint| solution.relaxed.add_if(constraint, true));
        solution
    }

    pub(crate) fn head_of(&self, someone: &Subject) -> Vec3 {
        someone.head_or_default(self.horizon.up())
    }

    /// The level direction of the line of action.
    pub(crate) fn line(&self) -> Vec3 {
        /// Metres. Two heads that are nearer than this have no line between them to speak of.
        const TOGETHER: f32 = 0.05;
        let between = self.target.map(|target| {
            self.horizon
                .level(self.head_of(&target) - self.head_of(&self.subject))
        });
        between
            .filter(|between| between.length() > TOGETHER)
            .unwrap_or(self.horizon.level(self.subject.facing))
    }

    /// 1 for an eye on the left of the line of action, and -1 on the right.
    pub(crate) fn side_of(&self, eye: Vec3) -> f32 {
        self.line()
            .cross(eye - self.head_of(&self.subject))
            .dot(self.horizon.up())
            .signum()
    }

    /// The others who count, within `reach` metres of the subject.
    pub(crate) fn company(&self, reach: f32) -> impl Iterator<Item = &Subject> {
        /// More heads than this are a crowd, and nobody misses one.
        const MOST: usize = 8;
        let near = move |other: &&Subject| {
            other.weight > 0.0 && other.feet.distance(self.subject.feet) < reach
        };
        self.bystanders().filter(near).take(MOST)
    }

    /// Whether a straight look from `eye` at someone's head passes everyone else's body with `spare` metres.
    pub(crate) fn sees_past_bodies(&self, eye: Vec3, someone: &Subject, spare: f32) -> bool {
        self.bodies()
            .filter(|body| body.id != someone.id)
            .all(|body| self.gap(body, eye, self.head_of(someone)) > spare)
    }

    fn bodies(&self) -> impl Iterator<Item = &Subject> {
        [&self.subject]
            .into_iter()
            .chain(&self.target)
            .chain(self.bystanders())
    }

    /// Metres from a body to the nearest point of a segment that is not steep.
    fn gap(&self, body: &Subject, from: Vec3, to: Vec3) -> f32 {
        let (up, run) = (self.horizon.up(), self.horizon.level(to - from));
        let along = (body.feet - from).dot(run) / run.length_squared().max(f32::EPSILON);
        let nearest = from.lerp(to, along.clamp(0.0, 1.0)) - body.feet;
        let top = (body.core(up) - body.feet).length();
        nearest.distance(up * nearest.dot(up).min(top).max(body.radius.min(top))) - body.radius
    }

    fn bystanders(&self) -> impl Iterator<Item = &Subject> {
        let cast = [Some(self.subject.id), self.target.map(|target| target.id)];
        self.everyone
            .iter()
            .filter(move |other| !cast.contains(&Some(other.id)) && other.is_valid())
    }
}

/// The solver's answer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// The view.
    pub view: RenderCamera,
    /// What it misses by more than half a degree or a quarter of a percent of the screen.
    pub relaxed: Relaxed,
    pub(crate) setup: Setup,
    /// What it fails to see; `None` if it has no room or doesn't see the subject.
    pub(crate) flaws: Option<search::Flaws>,
}

/// Constraints and their staging, with what every step needs of them.
pub(crate) struct Problem<'a> {
    pub staging: Staging<'a>,
    pub wanted: Constraints,
    /// The subject's head, from which everything is measured.
    pub mark: Vec3,
    /// From there to the target's head.
    span: Option<Vec3>,
    /// The yaws of the line of action and of the subject's facing.
    line: f32,
    facing: f32,
    /// The direction in view space in which the mark should lie, at a depth of 1.
    ray: Vec3,
}

impl<'a> Problem<'a> {
    pub(crate) fn new(staging: Staging<'a>, mut wanted: Constraints) -> Self {
        let mark = staging.head_of(&staging.subject);
        let span = staging.target.map(|target| staging.head_of(&target) - mark);
        if span.is_none() {
            (wanted.target_x, wanted.target_y) = (None, None);
        }
        let [line, facing] = [staging.line(), staging.subject.facing]
            .map(|way| staging.horizon.angles_toward(way).yaw);
        let ray = ray_through(&staging.lens, wanted.position.unwrap_or_default());
        Self {
            staging,
            wanted,
            mark,
            span,
            line,
            facing,
            ray,
        }
    }

    /// Everyone but the subject who must be in frame.
    fn shown(&self) -> impl Iterator<Item = &Subject> {
        let target = self
            .staging
            .target
            .as_ref()
            .filter(|_| self.wanted.shows_target);
        target
            .into_iter()
            .chain(self.staging.company(self.wanted.company))
    }

    pub(crate) fn view(&self, setup: &Setup) -> (RenderCamera, Reframing) {
        let offset = setup.offset(&self.staging.horizon);
        let (eye, aim) = (self.mark + offset, self.aim(-offset));
        let reframing = self.reframe(eye, aim, -offset);
        let pose = Pose::new(eye, self.staging.horizon.rotation(aim + reframing.turn));
        (
            RenderCamera::new(pose, self.staging.lens.zoomed(reframing.zoom)),
            reframing,
        )
    }
}

fn ray_through(lens: &Lens, screen: Vec2) -> Vec3 {
    (screen.clamp(Vec2::splat(-100.0), Vec2::splat(100.0)) * lens.half_extents(1.0)).extend(-1.0)
}
