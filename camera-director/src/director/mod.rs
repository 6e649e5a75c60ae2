//! When to change shot.

mod audition;
mod choice;
mod cue;
mod editing;
mod notes;
mod watch;

use camera_core::glam::Vec3;
use camera_core::{
    Blend, BlendPath, DebugRole, DebugShapes, Error, Frame, Horizon, Lens, Name, Probe, Request,
    Role, Screen, Settings, Surface, Tier, World,
};

use crate::screenplay::Machine;
use crate::sight::shows;
use crate::{Screenplay, Staging};
use audition::{Auditions, Set};
use choice::{Brief, Choice};
pub use cue::Cue;
pub(crate) use editing::Editing;
use notes::Refusals;
pub use notes::{Edit, Notes, Reason, Refusal};
use watch::Watch;

/// Seconds before it looks again, when it has found no shot.
const RETRY_TIME: f32 = 0.25;
/// Seconds that a subject who is not speaking may be hidden, as by a passing pole.
const PATIENCE: f32 = 0.3;

/// Chooses the shots of one screen.
///
/// Give it a [`cue`](Self::cue) when something happens. Each frame, before the manager's update, call
/// [`direct`](Self::direct) and pass on the request. A clone is a complete snapshot.
#[derive(Clone)]
pub struct Director {
    machine: Machine,
    /// The subject, where `None` is the player, and the target.
    cast: [Option<u64>; 2],
    /// The last cue that changed the state or the cast.
    last_cue: Name,
    line: Option<Line>,
    clocks: Clocks,
    horizon: Horizon,
    watch: Watch,
    auditions: Auditions,
    take: Option<Take>,
    shapes: DebugShapes,
    show_debug_shapes: bool,
}

/// What the speaker is saying.
#[derive(Clone, Copy, Debug)]
struct Line {
    seconds: Option<f32>,
    spoken: f32,
}

/// Seconds since each thing happened.
#[derive(Clone, Copy, Debug, Default)]
struct Clocks {
    cut: f32,
    change: f32,
    cue: f32,
    attempt: f32,
    /// The subject was last seen.
    sight: f32,
}

/// The shot that is being asked for.
#[derive(Clone, Debug)]
struct Take {
    request: Request,
    /// The subject and target that it was last found to suit.
    suits: [Option<u64>; 2],
    /// It is only there until a cut is allowed.
    makeshift: bool,
    notes: Notes,
}

impl std::fmt::Debug for Director {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Director")
            .field("state", &self.machine.name())
            .field("take", &self.take)
            .finish_non_exhaustive()
    }
}

impl Director {
    /// A director at the start of `screenplay`. It is refused if a shot is not among the screen's cameras.
    pub fn new(screenplay: Screenplay, screen: &dyn Screen) -> Result<Self, Error> {
        Ok(Self {
            machine: Machine::new(checked(screenplay, screen)?, None),
            cast: [None; 2],
            last_cue: Name::new("scene"),
            line: None,
            clocks: Clocks {
                cut: f32::MAX,
                change: f32::MAX,
                ..Clocks::default()
            },
            horizon: Horizon::default(),
            watch: Watch::default(),
            auditions: Auditions::default(),
            take: None,
            shapes: DebugShapes::default(),
            show_debug_shapes: false,
        })
    }

    /// Changes the screenplay during play, staying in the state of the same name if it has one.
    pub fn set_screenplay(
        &mut self,
        screenplay: Screenplay,
        screen: &dyn Screen,
    ) -> Result<(), Error> {
        self.machine = Machine::new(checked(screenplay, screen)?, Some(self.machine.name()));
        Ok(())
    }

    /// Says what has happened. Repeating a cue that says the same changes nothing. It is refused if no state responds
    /// to it.
    pub fn cue(&mut self, cue: impl Into<Cue>) -> Result<(), Error> {
        let cue = cue.into();
        self.machine.screenplay.check_cue(cue.name)?;
        if let Some(seconds) = cue
            .seconds
            .filter(|seconds| !(0.0..=f32::INFINITY).contains(seconds))
        {
            return Err(Error::invalid(
                "seconds",
                format!("must not be negative, and not {seconds}"),
            ));
        }
        if let Some(cast) = cue.cast {
            let recast = std::mem::replace(&mut self.cast, cast) != cast;
            if recast {
                (self.last_cue, self.clocks.cue, self.clocks.attempt) = (cue.name, 0.0, f32::MAX);
            }
            if recast || cue.seconds.is_some() {
                self.line = cast[0].and(cast[1]).map(|_| Line {
                    seconds: cue.seconds,
                    spoken: 0.0,
                });
            }
        }
        self.raise(cue.name);
        Ok(())
    }

    /// The request for this frame, in the designers' tier; `None` if the frame has nobody to film.
    ///
    /// A subject that is not in the frame is replaced by the player, and a target that is not is left out.
    pub fn direct(
        &mut self,
        frame: &Frame,
        world: &dyn World,
        screen: &dyn Screen,
    ) -> Option<Request> {
        self.shapes.restart(self.show_debug_shapes);
        if !(0.0..=f32::MAX).contains(&frame.dt)
            || !frame.up.is_finite()
            || !(1e-3..=1e3).contains(&frame.aspect)
        {
            return self.take.as_ref().map(|take| take.request);
        }
        let [subject, target] = self.cast.map(|id| frame.subject(id?).copied());
        let subject = subject.or_else(|| frame.subjects_in(Role::Player).next().copied())?;
        self.horizon = self.horizon.tilted_to(frame.up);
        let mut staging = Staging::new(subject, Lens::default());
        (staging.target, staging.everyone) = (
            target.filter(|target| target.id != subject.id),
            frame.subjects,
        );
        staging.horizon = self.horizon;

        let (editing, picture): (Editing, _) =
            (self.machine.screenplay.editing().read(), screen.picture());
        let news = self
            .watch
            .update(&staging, picture.as_ref(), editing.company, frame.dt);
        if news.teleported {
            self.raise(Name::new("scene"));
        }
        if news.newcomer {
            self.raise(Name::new("company"));
        }
        let (trail, ignore) = (self.watch.trail.clone(), [subject.id]);
        (staging.trail, staging.ahead) = (trail.points(), self.watch.velocity * editing.foresight);
        // After a teleport the frame is a cut whatever is chosen, and the last view is of somewhere else.
        let picture = picture.filter(|_| !news.teleported);
        self.run(
            &Set {
                frame,
                screen,
                probe: Probe::new(world, &ignore),
                staging,
                picture,
            },
            &editing,
        );
        self.take.as_ref().map(|take| take.request)
    }

    /// Why it is asking for the shot that it is; `None` before the first.
    pub fn notes(&self) -> Option<&Notes> {
        self.take.as_ref().map(|take| &take.notes)
    }

    /// The state that it is in, and then each that this lies within.
    pub fn states(&self) -> impl Iterator<Item = &str> {
        self.machine.names()
    }

    /// Says that the game has added `offset` to every position in its world.
    pub fn shift_origin(&mut self, offset: impl Into<Vec3>) -> Result<(), Error> {
        let offset = Some(offset.into())
            .filter(|offset| offset.is_finite())
            .ok_or_else(|| Error::invalid("offset", "must be finite"))?;
        self.watch.shift_origin(offset);
        if let Some(anchor) = self
            .take
            .as_mut()
            .and_then(|take| take.request.anchor.as_mut())
        {
            anchor.position += offset;
        }
        Ok(())
    }

    /// Switches the gathering of [`debug_shapes`](Self::debug_shapes) on or off.
    pub fn show_debug_shapes(&mut self, on: bool) {
        self.show_debug_shapes = on;
    }

    /// The line of action, the subject's trail, and the volume that was swept for obstructions.
    pub fn debug_shapes(&self) -> &DebugShapes {
        &self.shapes
    }

    fn raise(&mut self, cue: Name) {
        if self.machine.cue(cue) {
            (self.last_cue, self.clocks.cue, self.clocks.attempt) = (cue, 0.0, f32::MAX);
        }
    }

    fn run(&mut self, set: &Set, editing: &Editing) {
        let (staging, dt) = (&set.staging, set.frame.dt);
        let Clocks {
            cut,
            change,
            cue,
            attempt,
            sight,
        } = &mut self.clocks;
        if set.picture.is_some_and(|view| view.cut) {
            *cut = 0.0;
        }
        for clock in [cut, change, cue, attempt, sight]
            .into_iter()
            .chain(&mut self.machine.shown_for)
        {
            *clock = (*clock + dt).min(f32::MAX);
        }
        let (Some(take), Some(picture)) = (&self.take, set.picture) else {
            return self.change(set, editing, Reason::Opening, true);
        };
        if set.screen.active() != take.request.camera {
            return self.stand_by(set);
        }
        let recast = take.suits != cast_of(staging);
        if let Some(take) = self
            .take
            .as_mut()
            .filter(|take| take.notes.reason == Reason::Overruled)
        {
            take.notes.reason = Reason::Cue(self.last_cue);
        }
        let hidden = !shows(staging, &set.probe, &picture, &staging.subject);
        self.clocks.sight *= f32::from(hidden);
        let obstructed = self.foresees_obstruction(set, editing);
        if self.machine.shown_for.is_some() {
            let rested = self.clocks.change >= 2.0 * editing.least_shot;
            let cues = [
                ("timeout", self.machine.has_timed_out()),
                ("moving", self.watch.travelled > editing.break_distance),
                ("still", self.watch.stood_for > editing.idle_time),
                ("obstructed", obstructed && rested),
            ];
            cues.into_iter()
                .filter(|(_, due)| *due)
                .for_each(|(cue, _)| self.raise(Name::new(cue)));
        }
        if let Some((reason, urgent)) = self.call_for_change(set, editing, recast, obstructed) {
            self.change(set, editing, reason, urgent);
        }
        self.line = self.line.map(|line| Line {
            spoken: line.spoken + dt,
            ..line
        });
    }

    /// Why to look for another shot now, and whether that can't wait.
    fn call_for_change(
        &self,
        set: &Set,
        editing: &Editing,
        recast: bool,
        obstructed: bool,
    ) -> Option<(Reason, bool)> {
        let (clocks, cued, moving) = (
            &self.clocks,
            Reason::Cue(self.last_cue),
            set.screen.is_blending(),
        );
        let makeshift = self.take.as_ref().is_some_and(|take| take.makeshift);
        let (stale, speaking) = (
            recast || makeshift || self.machine.shown_for.is_none(),
            self.line.is_some(),
        );
        let lost = clocks.sight > if speaking { 0.0 } else { PATIENCE };
        let may_cut = clocks.cut >= editing.least_shot;
        let solved = self
            .take
            .as_ref()
            .is_some_and(|take| take.request.anchor.is_some());
        // Until it has gone far enough, a cut would lose the start of the movement.
        let setting_off =
            !speaking && (f32::EPSILON..editing.break_distance).contains(&self.watch.travelled);
        let held = clocks.change >= editing.least_shot && may_cut;
        // A short line from someone who is on screen is better heard over the listener's face.
        let timed = self.line.is_some_and(|line| line.seconds.is_some());
        let aside = timed && self.line_is_short(editing) && self.machine.shown_for.is_some();
        if !self.machine.cuts() {
            stale.then_some((cued, true))
        } else if clocks.attempt < RETRY_TIME {
            None
        } else if clocks.sight > 0.0 && recast {
            Some((cued, true))
        } else if lost && (may_cut || !(solved || moving)) {
            Some((Reason::Hidden, true))
        } else if stale && held && clocks.cue >= editing.reaction_time && !setting_off && !aside {
            Some((cued, false))
        } else {
            let rested = held && (speaking || clocks.change >= 2.0 * editing.least_shot);
            (obstructed && rested).then_some((Reason::Obstruction, false))
        }
    }

    /// Once a line has ended, the next may start at any moment. A silence or a speech that has lasted is likely to go on.
    fn line_is_short(&self, editing: &Editing) -> bool {
        let left = self
            .line
            .map(|line| line.seconds.unwrap_or(editing.usual_line) - line.spoken);
        left.is_some_and(|left| (-editing.idle_time..editing.least_shot + 0.1).contains(&left))
    }

    fn foresees_obstruction(&mut self, set: &Set, editing: &Editing) -> bool {
        let (staging, head) = (&set.staging, set.staging.head_of(&set.staging.subject));
        self.shapes
            .line(head, head + staging.line(), DebugRole::Pivot);
        staging
            .trail
            .array_windows()
            .for_each(|[from, to]| self.shapes.line(*from, *to, DebugRole::Free));
        let volume = self.machine.cuts().then(|| {
            self.watch
                .swept_volume(staging, &set.probe, editing.foresight)
        });
        let Some((lines, radius)) = volume.flatten() else {
            return false;
        };
        let blocked = lines.map(|[eye, head]| {
            let blocked = !set
                .probe
                .meeting(&[Surface::Solid])
                .is_clear(head, eye, radius);
            self.shapes.line(
                eye,
                head,
                if blocked {
                    DebugRole::Blocked
                } else {
                    DebugRole::Predicted
                },
            );
            blocked
        });
        // A face must never be lost, but a pole may pass in front of someone who walks.
        blocked.iter().filter(|blocked| **blocked).count()
            >= if self.line.is_some() { 1 } else { 3 }
    }

    fn change(&mut self, set: &Set, editing: &Editing, reason: Reason, urgent: bool) {
        let cast = cast_of(&set.staging);
        let too_soon = (self.clocks.cut < editing.least_shot).then_some(Refusal::TooSoon);
        let no_cut = if self.machine.cuts() {
            too_soon
        } else {
            Some(Refusal::NoCuts)
        };
        let works =
            matches!(reason, Reason::Cue(_)) && (self.clocks.sight == 0.0 || !self.machine.cuts());
        let take = self.take.as_ref();
        let may_stay = take
            .filter(|take| works && !take.makeshift)
            .map(|take| cast == [take.request.subject, take.request.target]);
        let (on_screen, line_is_short) = (
            take.map(|take| take.request.camera),
            self.line_is_short(editing),
        );
        let side = self.watch.side(&set.staging, set.picture.as_ref());
        let brief = Brief {
            set,
            editing,
            reason,
            side,
            urgent,
            no_cut,
            line_is_short,
            on_screen,
            may_stay,
        };
        let mut refused = Refusals::new();
        let choice = brief.choose(self.machine.shots(), &mut self.auditions, &mut refused);

        self.clocks.attempt = 0.0;
        self.machine.shown_for.get_or_insert(0.0);
        let (shot, edit, makeshift) = match (choice, &mut self.take) {
            // Starting a move afresh would only put off its end.
            (Choice::Change(_, Edit::Move(_)), _)
                if reason == Reason::Hidden && set.screen.is_blending() =>
            {
                return;
            }
            (Choice::Change(shot, edit), _) => (shot, edit, false),
            (Choice::Turn(shot), _) => (shot, Edit::Move(Refusal::TooSoon), true),
            (Choice::Stay, Some(take)) => {
                return (take.suits, take.notes.state) = (cast, self.machine.name());
            }
            (_, Some(take)) => return take.notes.refused = refused,
            (_, None) => return,
        };
        let mut request = self.request_for(shot.camera, cast, 1);
        let moved_from = set.picture.filter(|_| edit != Edit::Cut);
        let mut blend = moved_from.map_or(Blend::CUT, |from| {
            editing.move_between(&from, &shot.view, urgent && self.machine.cuts())
        });
        blend.path = if makeshift {
            BlendPath::Straight
        } else {
            BlendPath::Orbit
        };
        // The take tells shots apart, so the anchor needn't, and can shift with the origin.
        (request.blend, request.anchor, request.anchor_moves) = (Some(blend), shot.anchor, true);
        let notes = Notes {
            state: self.machine.name(),
            shot: shot.camera,
            reason,
            edit,
            relaxed: shot.relaxed,
            refused,
        };
        self.take = Some(Take {
            request,
            suits: cast,
            makeshift,
            notes,
        });
        (self.clocks.change, self.clocks.sight, self.watch.travelled) = (0.0, 0.0, 0.0);
    }

    /// It can't know when its request will win again, so it leaves the shot to place itself from the view at that time.
    fn stand_by(&mut self, set: &Set) {
        let (Some(shot), cast) = (self.machine.shots().next(), cast_of(&set.staging)) else {
            return;
        };
        let fresh = self
            .notes()
            .is_some_and(|notes| notes.reason != Reason::Overruled);
        let (state, edit) = (self.machine.name(), Edit::Move(Refusal::NoCuts));
        let notes = Notes {
            state,
            shot,
            reason: Reason::Overruled,
            edit,
            relaxed: Default::default(),
            refused: Refusals::new(),
        };
        self.take = Some(Take {
            request: self.request_for(shot, cast, fresh.into()),
            suits: cast,
            makeshift: false,
            notes,
        });
        (
            self.machine.shown_for,
            self.clocks.change,
            self.clocks.sight,
        ) = (Some(0.0), 0.0, 0.0);
    }

    fn request_for(
        &self,
        camera: Name,
        [subject, target]: [Option<u64>; 2],
        takes_on: u32,
    ) -> Request {
        let take = self
            .take
            .as_ref()
            .map_or(0, |take| take.request.take)
            .wrapping_add(takes_on);
        // A cut that the guard or the manager made would know nothing of the rules.
        let mut request = Request::new(camera)
            .with_take(take)
            .with_priority(Tier::Designer, 0)
            .avoiding_cuts();
        (request.subject, request.target) = (subject, target);
        request
    }
}

fn cast_of(staging: &Staging) -> [Option<u64>; 2] {
    [
        Some(staging.subject.id),
        staging.target.map(|target| target.id),
    ]
}

fn checked(screenplay: Screenplay, screen: &dyn Screen) -> Result<Screenplay, Error> {
    let mut settings = Settings::default();
    screenplay.check_each_shot(|shot| screen.look_up(shot.into(), &mut settings).map(drop))?;
    Ok(screenplay)
}
