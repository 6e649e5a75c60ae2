//! Plays a blend, a shake or a sequence in the picture. A copy of the game's manager does it, so the game's
//! own is not disturbed, and a sequence can be run again from its start to any moment.

use camera_kit::glam::Vec3;
use camera_kit::parts::Ability;
use camera_kit::{Blend, Frame, LookInput, Manager, Name, Request, Rig, Sequence, Tier, World};

use crate::edits::Ends;
use crate::preview::subject_nearest_the_player;

/// Seconds for which each camera of a blend is shown by itself, so that the eye can take it in.
const BLEND_HOLD: f32 = 0.6;
/// Seconds in each step of a run to the playhead.
const STEP: f32 = 1.0 / 60.0;
/// A longer run takes longer steps. Cameras don't mind, and the editor doesn't stall.
const MOST_STEPS: f32 = 1200.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Script {
    Blend { from: Name, to: Name },
    Shake(Name),
    Sequence(Name),
}

impl Script {
    /// A blend that goes by this rule. For an end that is any camera it takes the one on top if it can, and
    /// otherwise the first for which no other rule comes before this one.
    pub(crate) fn for_rule(ends: &Ends, cameras: &Manager) -> Option<Self> {
        let rig = cameras.rig();
        let on_top = rig.camera(cameras.active()).into_iter();
        let unmasked = on_top
            .chain(rig.cameras())
            .filter(|camera| !camera.camera_type().masks());
        let any: Vec<_> = unmasked.map(|camera| camera.name()).collect();
        let choices = |end: &Option<String>| match end {
            Some(camera) => vec![camera.clone()],
            None => any.iter().map(|camera| camera.to_string()).collect(),
        };
        let targets = choices(&ends.to);
        for from in choices(&ends.from) {
            let suits = |to: &&String| **to != from && rule_between(&from, to, rig) == *ends;
            if let Some(to) = targets.iter().find(suits) {
                let from = Name::new(&from);
                return Some(Self::Blend {
                    from,
                    to: to.into(),
                });
            }
        }
        None
    }
}

/// The ends of the rule that a blend goes by.
fn rule_between(from: &str, to: &str, rig: &Rig) -> Ends {
    let ends = |from: Option<&str>, to: Option<&str>| Ends {
        from: from.map(String::from),
        to: to.map(String::from),
    };
    let by_rank = [
        ends(Some(from), Some(to)),
        ends(None, Some(to)),
        ends(Some(from), None),
    ];
    let mut rules = by_rank.into_iter();
    rules
        .find(|rule| rule.blend_in(rig).is_some())
        .unwrap_or_default()
}

#[derive(Debug)]
pub(crate) struct Audition {
    pub script: Script,
    /// The playhead, in seconds.
    pub time: f32,
    pub is_playing: bool,
    run: Option<Run>,
    /// The rig has changed since the run began.
    is_stale: bool,
}

#[derive(Debug)]
struct Run {
    cameras: Manager,
    /// Seconds that it has run for.
    time: f32,
    /// Seconds for which its stack has had only the last camera of a blend.
    held_for: f32,
}

impl Audition {
    pub(crate) fn playing(script: Script) -> Self {
        Self {
            script,
            time: 0.0,
            is_playing: true,
            run: None,
            is_stale: false,
        }
    }

    pub(crate) fn rig_changed(&mut self) {
        self.is_stale = true;
    }

    /// The game stands still for a sequence, so that each moment of it looks the same each time.
    pub(crate) fn holds_the_game(&self) -> bool {
        matches!(self.script, Script::Sequence(_))
    }

    pub(crate) fn cameras(&self) -> Option<&Manager> {
        self.run.as_ref().map(|run| &run.cameras)
    }

    /// Moves on by `elapsed` seconds if it is playing, and brings the picture to the playhead. Returns whether
    /// it goes on.
    pub(crate) fn update(
        &mut self,
        game: &Manager,
        frame: &Frame,
        world: &dyn World,
        elapsed: f32,
    ) -> bool {
        if self.is_playing && self.run.is_some() {
            self.time += elapsed;
        }
        let is_past_playhead = self.run.as_ref().is_some_and(|run| run.time > self.time);
        if std::mem::take(&mut self.is_stale) || is_past_playhead {
            self.run = None;
        }

        let mut subjects = frame.subjects.to_vec();
        if frame.dt == 0.0 {
            for subject in &mut subjects {
                subject.velocity = Some(Vec3::ZERO);
                subject.platform_velocity = Vec3::ZERO;
            }
        }
        let mut frame = frame.with_look(LookInput::default());
        frame.subjects = &subjects;
        let shooting = Shooting {
            script: &self.script,
            usual_camera: game.active(),
            frame,
            world,
        };
        if self.run.is_none() {
            self.run = shooting.start(game);
        }
        let Some(run) = &mut self.run else {
            return false;
        };
        shooting.run_to(run, self.time);
        !(self.is_playing && shooting.is_over(run))
    }
}

/// A script, with what it is played among.
struct Shooting<'a> {
    script: &'a Script,
    /// What the game is filming with.
    usual_camera: Name,
    frame: Frame<'a>,
    world: &'a dyn World,
}

impl Shooting<'_> {
    /// `None` if the rig no longer has what the script names.
    fn start(&self, game: &Manager) -> Option<Run> {
        let mut cameras = game.clone();
        match *self.script {
            Script::Blend { from, to } => {
                cameras
                    .rig()
                    .camera(from)
                    .and(cameras.rig().camera(to))
                    .ok()?;
            }
            Script::Shake(shake) => cameras.shake(shake, 1.0).ok()?,
            Script::Sequence(sequence) => cameras.play_sequence(sequence).ok()?,
        }
        let mut run = Run {
            cameras,
            time: 0.0,
            held_for: 0.0,
        };
        self.step(&mut run, 0.0);
        Some(run)
    }

    fn run_to(&self, run: &mut Run, time: f32) {
        let span = time - run.time;
        let steps = (span / STEP).ceil().clamp(1.0, MOST_STEPS);
        for _ in 0..steps as u32 {
            self.step(run, span / steps);
        }
        run.time = time;
    }

    fn step(&self, run: &mut Run, dt: f32) {
        run.time += dt;
        let request = match *self.script {
            Script::Blend { from, .. } if run.time < BLEND_HOLD => {
                self.overruling(from, &run.cameras).with_blend(Blend::CUT)
            }
            Script::Blend { to, .. } => self.overruling(to, &run.cameras),
            Script::Shake(_) | Script::Sequence(_) => {
                Request::new(self.usual_camera).with_tier(Tier::Game)
            }
        };
        // The safeguard is in no rig, and takes over by itself.
        let _ = run.cameras.request(request);

        let mut frame = self.frame;
        frame.dt = dt;
        frame.real_dt = dt;
        run.cameras.update(&frame, self.world);
        if run.time > BLEND_HOLD && !is_blending(&run.cameras) {
            run.held_for += dt;
        }
    }

    fn overruling(&self, camera: Name, cameras: &Manager) -> Request {
        let mut request = Request::new(camera)
            .with_priority(Tier::Cinematic, i32::MAX)
            .with_mask(false);
        let found = cameras.rig().camera(camera);
        if found.is_ok_and(|camera| camera.camera_type().can(Ability::FilmsTwo)) {
            request.target = subject_nearest_the_player(&self.frame);
        }
        request
    }

    fn is_over(&self, run: &Run) -> bool {
        match *self.script {
            Script::Blend { .. } => run.held_for > BLEND_HOLD,
            Script::Shake(shake) => run.time > shake_length(run.cameras.rig(), shake),
            Script::Sequence(_) => run.cameras.sequence().is_none() && !is_blending(&run.cameras),
        }
    }
}

fn is_blending(cameras: &Manager) -> bool {
    cameras.layers().count() > 1
}

/// In seconds.
fn shake_length(rig: &Rig, shake: Name) -> f32 {
    let of_noise = || rig.shake(shake).ok()?.get("duration").ok()?.number();
    let of_clip = rig.clip_of_shake(shake).map(|clip| clip.duration());
    of_clip.or_else(of_noise).unwrap_or(0.0)
}

/// The seconds from a sequence's start to that of each shot, and then to its end.
pub(crate) fn shot_starts(sequence: &Sequence) -> Vec<f32> {
    let mut starts = vec![0.0];
    let mut time = 0.0;
    for (_, seconds) in &sequence.shots {
        time += seconds;
        starts.push(time);
    }
    starts
}
