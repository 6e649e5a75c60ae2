//! Judges a film as an editor would: by the views and where the actors stood, knowing nothing of
//! the director.

use std::collections::HashMap;
use std::ops::AddAssign;

use camera_kit::glam::Vec3;
use camera_kit::{RenderCamera, Subject};

use super::scenes::{Moment, Situation};
use crate::support::Stage;

/// An eye that ends a frame this far from where its velocity was taking it has cut, in metres.
const CUT_DISTANCE: f32 = 0.6;
/// A view that turns this far in one frame has cut, in degrees.
const CUT_TURN: f32 = 25.0;
/// The 30-degree rule: a cut that turns less, and changes little else, is a jump cut.
const JUMP_CUT_TURN: f32 = 30.0;
/// A cut that changes the subject's size on screen by this ratio is not a jump cut.
const RESIZE_RATIO: f32 = 1.5;
/// The shortest shot that is allowed, in seconds: 1.5, less a margin for rounding.
const SHORTEST_SHOT: f32 = 1.49;
/// The change of the eye's velocity in a sixtieth of a second that counts as a pop, in m/s.
const POP_SPEED: f32 = 15.0;
/// A line of sight is tested against bodies at this many steps.
const SIGHT_STEPS: u32 = 200;

#[derive(Debug, PartialEq)]
pub struct BrokenRule {
    pub rule: &'static str,
    pub frame: usize,
}

/// In how many frames somebody's head should have been seen, and in how many it was.
#[derive(Clone, Copy, Debug, Default)]
pub struct Visibility {
    pub frames: usize,
    pub seen: usize,
}

impl Visibility {
    fn count(&mut self, seen: bool) {
        self.frames += 1;
        if seen {
            self.seen += 1;
        }
    }

    pub fn percent(self) -> f32 {
        100.0 * self.seen as f32 / self.frames as f32
    }
}

impl AddAssign for Visibility {
    fn add_assign(&mut self, other: Self) {
        self.frames += other.frames;
        self.seen += other.seen;
    }
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub broken_rules: Vec<BrokenRule>,
    pub cuts: usize,
    /// The speaker, in frames of talk.
    pub speaker: Visibility,
    /// The player, in frames of fighting.
    pub player: Visibility,
    /// The enemy, in frames in which the player can see it.
    pub enemy: Visibility,
    /// Frames in which the eye's velocity changed by more than [`POP_SPEED`].
    pub pops: usize,
}

impl AddAssign for Verdict {
    fn add_assign(&mut self, other: Self) {
        self.broken_rules.extend(other.broken_rules);
        self.cuts += other.cuts;
        self.speaker += other.speaker;
        self.player += other.player;
        self.enemy += other.enemy;
        self.pops += other.pops;
    }
}

/// Judges a film that has one view for each moment.
pub fn judge(stage: &Stage, moments: &[Moment], views: &[RenderCamera]) -> Verdict {
    let mut checker = Checker {
        stage,
        verdict: Verdict::default(),
        frame: 0,
        seconds_since_cut: f32::MAX,
        last_velocity: None,
        sides: HashMap::new(),
    };
    for frame in 1..moments.len() {
        checker.frame = frame;
        checker.check_frame(&moments[frame], &views[frame - 1], &views[frame]);
    }
    checker.verdict
}

/// The line of action between two actors. It runs from the lower index to the higher, so that it
/// is the same whichever of them speaks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Line {
    from: usize,
    to: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

impl Line {
    fn of(moment: &Moment) -> Option<Self> {
        let target = moment.target?;
        Some(Self {
            from: moment.subject.min(target),
            to: moment.subject.max(target),
        })
    }

    fn side(self, moment: &Moment, view: &RenderCamera) -> Side {
        let from = moment.head(self.from);
        let to = moment.head(self.to);
        if (to - from).cross(view.pose.position - from).y > 0.0 {
            Side::Left
        } else {
            Side::Right
        }
    }
}

struct Checker<'a> {
    stage: &'a Stage,
    verdict: Verdict,
    frame: usize,
    seconds_since_cut: f32,
    /// The eye's velocity in the last frame, unless that was a cut.
    last_velocity: Option<Vec3>,
    /// The side of each line from which its speaker was last shown.
    sides: HashMap<Line, Side>,
}

impl Checker<'_> {
    fn check_frame(&mut self, moment: &Moment, before: &RenderCamera, view: &RenderCamera) {
        let dt = moment.dt;
        let velocity = (view.pose.position - before.pose.position) / dt;
        let metres_off_course = match self.last_velocity {
            Some(last) => last.distance(velocity) * dt,
            None => 0.0,
        };
        // A jump counts as a cut whether or not the view is marked as one.
        let is_cut =
            view.cut || metres_off_course > CUT_DISTANCE || degrees_turned(before, view) > CUT_TURN;
        self.seconds_since_cut += dt;

        self.check_clipping(before, view);
        self.remember_side(moment, before);
        if is_cut {
            self.check_cut(moment, before, view);
            self.verdict.cuts += 1;
            self.seconds_since_cut = 0.0;
            self.last_velocity = None;
        } else {
            // Distance over dt² is acceleration, and a sixtieth of that is the change at 60 Hz.
            let velocity_change = metres_off_course / (dt * dt * 60.0);
            if velocity_change > POP_SPEED {
                self.verdict.pops += 1;
            }
            self.last_velocity = Some(velocity);
        }
        self.count_who_is_seen(moment, view);
    }

    fn report(&mut self, rule: &'static str) {
        let frame = self.frame;
        self.verdict.broken_rules.push(BrokenRule { rule, frame });
    }

    fn check_clipping(&mut self, before: &RenderCamera, view: &RenderCamera) {
        let tunnels = !view.cut && self.stage.blocked(before.pose.position, view.pose.position);
        if tunnels || self.stage.clips(view) {
            self.report("clipping");
        }
    }

    fn remember_side(&mut self, moment: &Moment, view: &RenderCamera) {
        if let Some(line) = Line::of(moment)
            && view.frustum().contains(moment.head(moment.subject))
        {
            self.sides.insert(line, line.side(moment, view));
        }
    }

    fn check_cut(&mut self, moment: &Moment, before: &RenderCamera, view: &RenderCamera) {
        if self.crosses_line(moment, before, view) {
            self.report("crossed line");
        }
        if self.is_jump_cut(moment, before, view) {
            self.report("jump cut");
        }
        if self.seconds_since_cut < SHORTEST_SHOT {
            self.report("short shot");
        }
        if moment.situation == Situation::Fight {
            self.report("cut in a fight");
        }
    }

    fn crosses_line(&self, moment: &Moment, before: &RenderCamera, view: &RenderCamera) -> bool {
        let Some(line) = Line::of(moment) else {
            return false;
        };
        let established = match self.sides.get(&line) {
            Some(side) => *side,
            None => line.side(moment, before),
        };
        line.side(moment, view) != established
    }

    /// Whether a cut changes too little: not the angle, the subject's size or how many are seen.
    fn is_jump_cut(&self, moment: &Moment, before: &RenderCamera, view: &RenderCamera) -> bool {
        let head = moment.head(moment.subject);
        let resized = match (scale_on_screen(before, head), scale_on_screen(view, head)) {
            (Some(old), Some(new)) => old.max(new) >= RESIZE_RATIO * old.min(new),
            _ => false,
        };
        degrees_turned(before, view) < JUMP_CUT_TURN
            && !resized
            && self.actors_seen(moment, before) == self.actors_seen(moment, view)
    }

    fn actors_seen(&self, moment: &Moment, view: &RenderCamera) -> usize {
        (0..moment.actors.len())
            .filter(|index| is_seen(self.stage, moment, view, *index))
            .count()
    }

    fn count_who_is_seen(&mut self, moment: &Moment, view: &RenderCamera) {
        let seen = |index: usize| is_seen(self.stage, moment, view, index);
        match moment.situation {
            Situation::Talk => self.verdict.speaker.count(seen(moment.subject)),
            Situation::Fight => {
                self.verdict.player.count(seen(moment.subject));
                if let Some(enemy) = moment.target
                    && !self.stage.blocked(moment.head(0), moment.head(enemy))
                {
                    self.verdict.enemy.count(seen(enemy));
                }
            }
            Situation::Exploration => {}
        }
    }
}

fn degrees_turned(before: &RenderCamera, after: &RenderCamera) -> f32 {
    let radians = before.pose.forward().angle_between(after.pose.forward());
    radians.to_degrees()
}

/// How large a metre at `point` looks, in half screen heights, if the point is on the screen.
fn scale_on_screen(view: &RenderCamera, point: Vec3) -> Option<f32> {
    if !view.frustum().contains(point) {
        return None;
    }
    let depth = -view.pose.to_local(point).z;
    Some(1.0 / view.lens.half_extents(depth).y)
}

/// Whether an actor's head is on the screen, and hidden by neither the level nor another actor.
fn is_seen(stage: &Stage, moment: &Moment, view: &RenderCamera, index: usize) -> bool {
    let eye = view.pose.position;
    let head = moment.head(index);
    if !view.frustum().contains(head) || stage.blocked(eye, head) {
        return false;
    }
    let mut others = (0..moment.actors.len()).filter(|other| *other != index);
    !others.any(|other| body_blocks(&moment.actors[other], eye, head))
}

/// Whether a segment passes through a body, taken as an upright capsule.
fn body_blocks(body: &Subject, from: Vec3, to: Vec3) -> bool {
    (0..=SIGHT_STEPS).any(|step| {
        let point = from.lerp(to, step as f32 / SIGHT_STEPS as f32) - body.feet;
        let on_axis = Vec3::Y * point.y.clamp(body.radius, body.height - body.radius);
        point.distance(on_axis) < body.radius
    })
}
