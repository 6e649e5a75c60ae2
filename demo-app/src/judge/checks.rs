//! What is measured in each frame, and the limits that it is held to.

use camera_kit::glam::Vec3;
use camera_kit::{Pose, Subject};

use super::picture::Picture;

/// Degrees a second. In a faster turn a player loses their bearings.
const FASTEST_TURN: f32 = 360.0;
/// Metres a second by which the eye's velocity may change in a 60th of a second. That moves it
/// 25 cm from where it was heading, which reads as a jump.
const LARGEST_POP: f32 = 15.0;
/// Seconds: that 60th. A longer frame may have more change in proportion.
const POP_FRAME: f32 = 1.0 / 60.0;
/// Seconds for which something may pass before the player, a dither cover the screen, or the
/// character cross the reticle. It is about a blink, and enough for a fade to finish.
const PASSING_TIME: f32 = 0.25;
/// The fraction of the screen from which a dither reads as a veil over it, and not as a thing in it.
const MOST_DITHERED: f32 = 0.5;
/// How far the reticle reaches from the screen's centre, as a fraction of half the screen's height.
const RETICLE_REACH: f32 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    Hidden,
    Whip,
    Pop,
    Clipped,
    Veiled,
    ReticleCovered,
}

impl Check {
    /// Seconds for which it may fail without that being a fault.
    pub fn grace(self) -> f32 {
        match self {
            Self::Hidden | Self::Veiled | Self::ReticleCovered => PASSING_TIME,
            Self::Whip | Self::Pop | Self::Clipped => 0.0,
        }
    }

    /// `worst` is the highest figure that a failure of this check had.
    pub fn describe(self, worst: f32) -> String {
        match self {
            Self::Hidden => "the subject isn't seen".into(),
            Self::Whip => format!("the view turns at {worst:.0} degrees a second"),
            Self::Pop => format!("the eye's velocity jumps by {worst:.1} m/s"),
            Self::Clipped => "the eye is in something that is drawn".into(),
            Self::Veiled => format!("{:.0}% of the screen is dithered", 100.0 * worst),
            Self::ReticleCovered => "the character covers the reticle".into(),
        }
    }
}

/// A check that a frame failed.
pub struct Failure {
    pub check: Check,
    /// What was measured, or 0 for a check that is only passed or failed.
    pub figure: f32,
}

/// One frame, as a player sees it.
pub struct Sample<'a> {
    pub picture: Picture<'a>,
    pub player: Subject,
    /// Seconds since the last. It is above 0.
    pub dt: f32,
    /// Whom the cameras on screen are meant to show, if anyone. In a blend from one person to
    /// another, either will do.
    pub filmed: &'a [Subject],
    pub has_reticle: bool,
    /// A mouse turned the view, which may be as sudden as the hand likes.
    pub is_flicked: bool,
}

/// Remembers enough of the last frames to measure motion.
#[derive(Default)]
pub struct Checks {
    last: Option<Moment>,
}

#[derive(Clone, Copy)]
struct Moment {
    eye: Pose,
    feet: Vec3,
    /// Unknown at a cut.
    velocities: Option<Velocities>,
    is_flicked: bool,
}

/// The eye's.
#[derive(Clone, Copy)]
struct Velocities {
    over_ground: Vec3,
    from_player: Vec3,
}

impl Checks {
    pub fn failures(&mut self, sample: &Sample) -> Vec<Failure> {
        let mut failures = picture_failures(sample);
        let last = self.last.filter(|_| !sample.picture.view.cut);
        let now = Moment::new(sample, last);
        if let Some(last) = last
            && !now.is_flicked
            && !last.is_flicked
        {
            failures.extend(whip(&last, &now, sample.dt));
            failures.extend(pop(&last, &now, sample.dt));
        }
        self.last = Some(now);
        failures
    }
}

impl Moment {
    fn new(sample: &Sample, last: Option<Self>) -> Self {
        let eye = sample.picture.view.pose;
        let feet = sample.player.feet;
        let velocities = last.map(|last| {
            let over_ground = (eye.position - last.eye.position) / sample.dt;
            Velocities {
                over_ground,
                from_player: over_ground - (feet - last.feet) / sample.dt,
            }
        });
        Self {
            eye,
            feet,
            velocities,
            is_flicked: sample.is_flicked,
        }
    }
}

fn picture_failures(sample: &Sample) -> Vec<Failure> {
    let picture = &sample.picture;
    let mut failures = Vec::new();
    let mut fail = |check, figure| failures.push(Failure { check, figure });
    let shows_someone = sample.filmed.iter().any(|filmed| picture.shows(filmed));
    if !sample.filmed.is_empty() && !shows_someone {
        fail(Check::Hidden, 0.0);
    }
    if picture.is_clipped() {
        fail(Check::Clipped, 0.0);
    }
    let dithered = picture.dithered_fraction();
    if dithered > MOST_DITHERED {
        fail(Check::Veiled, dithered);
    }
    if sample.has_reticle && picture.has_at_centre(&sample.player, RETICLE_REACH) {
        fail(Check::ReticleCovered, 0.0);
    }
    failures
}

fn whip(last: &Moment, now: &Moment, dt: f32) -> Option<Failure> {
    let turn = last.eye.rotation.angle_between(now.eye.rotation);
    let figure = turn.to_degrees() / dt;
    let check = Check::Whip;
    (figure > FASTEST_TURN).then_some(Failure { check, figure })
}

/// An eye that stops dead with a crashing car doesn't pop, and nor does one that glides on. So the
/// change must be sudden both over the ground and as seen from the player.
fn pop(last: &Moment, now: &Moment, dt: f32) -> Option<Failure> {
    let before = last.velocities?;
    let after = now.velocities?;
    let over_ground = before.over_ground.distance(after.over_ground);
    let from_player = before.from_player.distance(after.from_player);
    let figure = over_ground.min(from_player);
    let limit = LARGEST_POP * (dt / POP_FRAME).max(1.0);
    let check = Check::Pop;
    (figure > limit).then_some(Failure { check, figure })
}
