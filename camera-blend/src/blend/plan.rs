//! Chooses how the wanted camera is blended to: by what path, in what time, or by a cut.

use camera_collision::PlannedBoom;
use camera_core::{Blend, BlendPath, GuardPolicy, Name, Probe, Shot, Subject, Sweep};

use super::ends::Ends;
use super::sight;
use super::transition::{Scene, Transition, depth_in_swing, guard_of};
use crate::authored::BlendLimits;
use crate::cameras::{Incoming, LiveCameras};
use crate::input::{SubjectKey, Tick, Tracked};
use crate::last_frame::LastFrame;

/// A blend's speed is measured over this many equal steps of its time.
const STEPS: u8 = 12;
/// The ratio of a smooth blend's top speed to its mean.
const PEAK_RATIO: f32 = 1.5;
/// Seconds. A blend that must be over sooner leaves the sight boom no time to pull in and go back
/// out, so its path is bent instead.
const SIGHT_TIME: f32 = 1.0;

/// A blend as it was asked for.
#[derive(Clone, Copy)]
pub(super) struct Asked {
    blend: Blend,
    /// Its time was meant for this very pair of cameras. Otherwise it is only the least.
    is_exact: bool,
}

impl Asked {
    /// The request's own blend, or else the rig's.
    pub(super) fn between(tick: &Tick, cameras: &LiveCameras, from: Name, to: Name) -> Self {
        match cameras.request().and_then(|request| request.blend) {
            Some(blend) => Self {
                blend,
                is_exact: true,
            },
            None => Self {
                blend: tick.rig.blend(from, to),
                is_exact: tick.rig.has_rule_for_pair(from, to),
            },
        }
    }

    pub(super) fn is_cut(&self, tick: &Tick) -> bool {
        self.blend.time == 0.0 || tick.comfort.blends_as_cuts
    }

    /// Whether the eye could never get from one subject to the other in time.
    pub(super) fn is_too_far(&self, tick: &Tick, from: &Subject, to: &Subject) -> bool {
        let limits: BlendLimits = tick.rig.blend_limits().read();
        let time = self.blend.time.max(limits.longest_time);
        let top_speed = PEAK_RATIO * from.feet.distance(to.feet) / time;
        !self.is_exact && top_speed > limits.max_speed * to.speed_scale()
    }
}

/// The view that is taken over.
pub(super) struct Outgoing {
    pub shot: Shot,
    /// Whom the camera on top films.
    pub subject: SubjectKey,
    /// It is the wanted camera itself, from before there was anybody to film.
    pub was_waiting: bool,
    /// The player steers that camera.
    pub is_steered: bool,
}

/// Slows a blend whose shots have turned further apart since it was planned.
#[derive(Clone, Copy, Debug)]
pub(super) struct Governor {
    /// The radians of yaw that its time is enough for.
    widest_turn: f32,
    /// Any slower, and it would take too long.
    least_pace: f32,
}

impl Governor {
    /// The blend's seconds for each real one, with its shots `turn` radians apart. It is continuous
    /// in that, so the view's velocity is too.
    pub(super) fn pace(&self, turn: f32) -> f32 {
        (self.widest_turn / turn.abs().max(self.widest_turn)).max(self.least_pace)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub blend: Blend,
    pub transition: Transition,
    /// It swings around the subject, and leaves the walls on the way to the sight boom.
    pub needs_sight: bool,
    /// Its time isn't exact, and its request doesn't avoid cuts.
    pub may_cut: bool,
    /// `None` if it keeps to its time, whatever its shots do.
    pub governor: Option<Governor>,
}

impl Plan {
    pub(super) fn cut() -> Self {
        Self {
            blend: Blend::CUT,
            transition: Transition::default(),
            needs_sight: false,
            may_cut: false,
            governor: None,
        }
    }

    pub(super) fn is_cut(&self) -> bool {
        self.blend.time == 0.0
    }

    /// `None` if it is to be a cut.
    pub(super) fn new(
        tick: &Tick,
        cameras: &LiveCameras,
        outgoing: &Outgoing,
        incoming: &Incoming,
        asked: Asked,
        last: &LastFrame,
    ) -> Option<Self> {
        let mut blend = asked.blend;
        if asked.is_cut(tick) {
            return None;
        }
        let tracked = tick.subjects.get(cameras.wanted_subject())?;
        let subject = &tracked.subject;
        let instance = cameras.instance(incoming.id);
        let to = &instance.shot;
        if outgoing.was_waiting && outgoing.shot.pose.position != to.pose.position {
            return None;
        }
        let scene = Scene {
            horizon: &tick.horizon,
            shots: Ends {
                from: &outgoing.shot,
                to,
            },
            feet: subject.feet,
        };
        let mut transition = Transition::new(&scene, blend.path, incoming.aim_point);
        // From one steered camera to another, it is the player's aim that must be held.
        let hands_over_aim = outgoing.is_steered && instance.steered;
        let goes_around = blend.path == BlendPath::Orbit
            && !hands_over_aim
            && outgoing.subject == cameras.wanted_subject()
            && transition.go_around(&scene, subject);

        let ignore = subject.ignored_ids();
        let probe = Probe::new(tick.world(), &ignore);
        let avoids_cuts = cameras.request().is_some_and(|request| request.avoid_cuts);
        let has_time_for_sight = !asked.is_exact || blend.time >= SIGHT_TIME;
        let needs_sight = goes_around && has_time_for_sight && both_see(&probe, &scene, subject);
        // The guard knows a way only to the subject that it has been following.
        let guard_has_path = last.guard_has_path && last.subject == Some(subject.id);
        let has_way =
            needs_sight || find_way(&probe, &scene, &mut transition, subject, guard_has_path);

        let may_cut = !avoids_cuts && !asked.is_exact;
        let is_rooted = outgoing.shot.pivot.is_none();
        if may_cut && goes_around && is_rooted && is_losing_sight(&probe, &scene, tracked) {
            return None;
        }
        let mut for_walls = 0.0;
        if needs_sight && may_cut {
            let ways = [transition, transition.the_other_way()];
            let timed = |way| Some((way, time_for_walls(&probe, &scene, &way, blend, subject)?));
            let (way, time) = ways.into_iter().find_map(timed)?;
            transition = way;
            for_walls = time;
        }
        if !has_way && !avoids_cuts {
            return None;
        }
        let mut governor = None;
        if !asked.is_exact {
            let limits: BlendLimits = tick.rig.blend_limits().read();
            let needed = time_needed(&scene, transition, blend, &limits, subject).max(for_walls);
            if needed > blend.time.max(limits.longest_time) && !avoids_cuts {
                return None;
            }
            blend.time = blend.time.max(needed.min(limits.longest_time));
            // Raising or lowering a weapon must not drag because the player is turning.
            governor = (!hands_over_aim).then_some(Governor {
                widest_turn: limits.max_turn_rate.to_radians() * blend.time / PEAK_RATIO,
                least_pace: (blend.time / limits.longest_time).min(1.0),
            });
        }
        Some(Self {
            blend,
            transition,
            needs_sight,
            may_cut,
            governor,
        })
    }
}

/// Whether both shots keep out of walls, and have a clear line to the subject.
fn both_see(probe: &Probe, scene: &Scene, subject: &Subject) -> bool {
    let core = subject.core(scene.horizon.up());
    let sees = |shot: &Shot| probe.is_clear(core, shot.pose.position, 0.0);
    let Ends { from, to } = scene.shots;
    guard_of(scene.shots) == GuardPolicy::Guarded && sees(from) && sees(to)
}

/// The fewest seconds in which the sight boom can pull in for the walls along a swing. `None` if
/// they would squeeze the eye into the subject.
fn time_for_walls(
    probe: &Probe,
    scene: &Scene,
    way: &Transition,
    blend: Blend,
    subject: &Subject,
) -> Option<f32> {
    /// The room that the eye needs, in radii of the subject.
    const ROOM: f32 = 2.0;
    let core = subject.core(scene.horizon.up());
    let distances = scene.shots.map(|shot| shot.pose.position.distance(core));
    // A shot that is closer than that itself has no better to offer.
    let room = (ROOM * subject.radius).min(distances.from.min(distances.to) / 2.0);
    let speed = PlannedBoom::PULL_IN_SPEED * subject.speed_scale();

    let mut time: f32 = 0.0;
    for step in 1..STEPS {
        let fraction = f32::from(step) / f32::from(STEPS);
        let weight = blend.curve.weight(fraction);
        let radius = sight::radius(&scene.shots.to.lens, depth_in_swing(weight));
        let arm = Sweep::between(core, way.pose(scene, weight).position, radius);
        let Some(hit) = probe.sweep(&arm) else {
            continue;
        };
        if hit.distance < room {
            return None;
        }
        time = time.max((distances.from - hit.distance) / speed / fraction);
    }
    Some(time)
}

/// Whether the subject is out of the outgoing shot's sight, or about to be, for more than a moment.
/// A blend would be blind until the eye had caught up.
fn is_losing_sight(probe: &Probe, scene: &Scene, tracked: &Tracked) -> bool {
    /// Seconds ahead. A pole hides the subject at only one of these.
    const MOMENTS: [f32; 2] = [0.15, 0.35];
    let core = tracked.subject.core(scene.horizon.up());
    MOMENTS.into_iter().all(|time| {
        let later = probe.reach(core, core + tracked.motion.velocity * time, 0.0);
        !probe.is_clear(later, scene.shots.from.pose.position, 0.0)
    })
}

/// Bends the path around obstacles, and returns whether the eye can get through.
fn find_way(
    probe: &Probe,
    scene: &Scene,
    transition: &mut Transition,
    subject: &Subject,
    guard_has_path: bool,
) -> bool {
    if transition.avoid_obstacles(probe, scene, subject) {
        return true;
    }
    // Failing a bent path, the guard can take the eye back to the subject and out again.
    let to = scene.shots.to;
    let core = subject.core(scene.horizon.up());
    guard_has_path && (to.pivot.is_some() || probe.is_clear(core, to.pose.position, 0.0))
}

/// The fewest seconds in which the blend keeps to the limits, going by the shots as they are now.
///
/// It is played through in equal steps of time. If the worst step turns the view by `a`, the whole
/// must last `STEPS * a / max_turn_rate`, and likewise for the eye's travel.
fn time_needed(
    scene: &Scene,
    mut transition: Transition,
    blend: Blend,
    limits: &BlendLimits,
    subject: &Subject,
) -> f32 {
    let mut before = scene.shots.from.pose;
    let mut furthest_turn: f32 = 0.0;
    let mut furthest_move: f32 = 0.0;
    for step in 1..=STEPS {
        let weight = blend.curve.weight(f32::from(step) / f32::from(STEPS));
        let pose = transition.mix(scene, weight).pose;
        furthest_turn = furthest_turn.max(before.rotation.angle_between(pose.rotation));
        furthest_move = furthest_move.max(before.position.distance(pose.position));
        before = pose;
    }
    let for_turn = furthest_turn / limits.max_turn_rate.to_radians();
    let for_move = furthest_move / (limits.max_speed * subject.speed_scale());
    f32::from(STEPS) * for_turn.max(for_move)
}
