//! The director. Each frame it watches the actors (`watch`), decides whether it is time for another shot (`pacing`),
//! and if so tries the state's shots (`audition`), picks one (`choice`) and asks for it (`take`).

// Each module uses only those in the groups above its own.
mod cast;
mod machine;
mod notes;
mod sides;
mod situation;
mod watch;

mod audition;
mod cue;
mod obstruction;
mod rules;
mod shortlist;

mod choice;

mod take;

mod pacing;

use std::fmt;
use std::ops::RangeInclusive;

use camera_core::glam::Vec3;
use camera_core::{
    DebugRole, DebugShapes, Error, Frame, Horizon, Lens, Name, Probe, RenderCamera, Request, Role,
    Screen, Settings, World,
};

use crate::crowd::{self, Action, Heeded};
use crate::screenplay::{Editing, Screenplay};
use crate::staging::Staging;
use audition::Auditions;
use cast::Cast;
use choice::{Brief, Choice, OnScreen, Proposal};
pub use cue::Cue;
use machine::Machine;
use notes::Refusals;
pub use notes::{Edit, Notes, Reason, Refusal};
use pacing::{Call, Pacing, Speech, Timers};
pub use shortlist::MOODS;
use shortlist::{CALM, Shortlist};
use sides::Sides;
use situation::Situation;
use take::{ShotChange, Take};
use watch::Watch;

/// The ratios of width to height that a real screen could have.
const VALID_ASPECTS: RangeInclusive<f32> = 1e-3..=1e3;

/// Chooses the shots of one screen.
///
/// Give it a [`cue`](Self::cue) when something happens. Each frame, before the manager's update, call
/// [`direct`](Self::direct) and pass on the request. A clone is a complete snapshot.
#[derive(Clone)]
pub struct Director {
    machine: Machine,
    cast: Cast,
    /// The last cue that changed the state or the cast.
    last_cue: Name,
    speech: Option<Speech>,
    /// There has been an `emphasis` since the line or the state began.
    is_emphatic: bool,
    /// The camera that films the present mood.
    mood: Option<Name>,
    /// The shots that come before the state's own.
    shortlist: Shortlist,
    timers: Timers,
    horizon: Horizon,
    watch: Watch,
    sides: Sides,
    auditions: Auditions,
    take: Option<Take>,
    shapes: DebugShapes,
    show_debug_shapes: bool,
}

impl fmt::Debug for Director {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Director")
            .field("state", &self.machine.state_name())
            .field("take", &self.take)
            .finish_non_exhaustive()
    }
}

impl Director {
    /// A director at the start of `screenplay`. It is refused if a shot is not among the cameras that the screen has
    /// or expects.
    pub fn new(screenplay: Screenplay, screen: &dyn Screen) -> Result<Self, Error> {
        check_shots_exist(&screenplay, screen)?;
        Ok(Self {
            machine: Machine::new(screenplay),
            cast: Cast::default(),
            last_cue: Name::new("scene"),
            speech: None,
            is_emphatic: false,
            mood: None,
            shortlist: Shortlist::new(),
            timers: Timers::new(),
            horizon: Horizon::default(),
            watch: Watch::default(),
            sides: Sides::default(),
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
        check_shots_exist(&screenplay, screen)?;
        self.machine = Machine::resuming(screenplay, self.machine.state_name());
        Ok(())
    }

    /// Says what has happened. Repeating a cue that says the same changes nothing. It is refused if no state responds
    /// to it, unless it is one of the [`MOODS`] or `calm`.
    pub fn cue(&mut self, cue: impl Into<Cue>) -> Result<(), Error> {
        let cue = cue.into();
        // A screenplay that responds to such a cue has its own meaning for it.
        let known = self.machine.screenplay.check_cue(cue.name);
        let is_mood = known.is_err() && MOODS.iter().chain(&[CALM]).any(|mood| cue.name == *mood);
        if !is_mood {
            known?;
        }
        if let Some(seconds) = cue.seconds
            && (seconds < 0.0 || seconds.is_nan())
        {
            let cause = format!("must not be negative, and not {seconds}");
            return Err(Error::invalid("seconds", cause));
        }
        if let Some(cast) = cue.cast {
            let cast_has_changed = cast != self.cast;
            if cast_has_changed {
                self.cast = cast;
                self.note_cue(cue.name);
            }
            if cast_has_changed || cue.seconds.is_some() {
                self.is_emphatic = false;
                self.speech = cast.is_dialogue().then_some(Speech {
                    duration: cue.seconds,
                    elapsed: 0.0,
                });
            }
        }
        if is_mood {
            self.set_mood(cue.name);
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
        if !is_usable(frame) {
            return self.request();
        }
        let mut staging = self.stage(frame)?;
        let action = Action {
            subject: staging.subject.feet,
            target: staging.target.map(|target| target.feet),
            eye: screen.picture().map(|picture| picture.pose.position),
        };
        let mut heeded = Heeded::new();
        staging.everyone = crowd::nearest(frame.subjects, action, &mut heeded);
        let editing: Editing = self.machine.screenplay.editing().read();
        let picture = self.observe(&staging, screen, &editing, frame.dt);

        // A copy, because the staging borrows the trail while the rest of the director changes.
        let trail = self.watch.trail.clone();
        staging.trail = trail.points();
        staging.ahead = self.watch.velocity * editing.foresight;
        let ignored_ids = staging.subject.ignored_ids();
        self.decide(&Situation {
            frame,
            screen,
            probe: Probe::new(world, &ignored_ids),
            staging,
            picture,
            editing: &editing,
            is_emphatic: self.is_emphatic,
        });
        self.request()
    }

    /// Why it is asking for the shot that it is; `None` before the first.
    pub fn notes(&self) -> Option<&Notes> {
        self.take.as_ref().map(|take| &take.notes)
    }

    /// The state that it is in, and then each that this lies within.
    pub fn states(&self) -> impl Iterator<Item = &str> {
        let states = self.machine.states_in_effect();
        states.map(|state| state.name.as_str())
    }

    /// Says that the game has added `offset` to every position in its world.
    pub fn shift_origin(&mut self, offset: impl Into<Vec3>) -> Result<(), Error> {
        let offset: Vec3 = offset.into();
        if !offset.is_finite() {
            return Err(Error::invalid("offset", "must be finite"));
        }
        self.watch.shift_origin(offset);
        if let Some(take) = &mut self.take
            && let Some(anchor) = &mut take.request.anchor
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

    fn request(&self) -> Option<Request> {
        self.take.as_ref().map(|take| take.request)
    }

    fn set_mood(&mut self, cue: Name) {
        let mood = (cue != CALM).then_some(cue);
        if mood != self.mood {
            self.mood = mood;
            self.note_cue(cue);
        }
    }

    /// Brings the shortlist up to date. A change to it is a reason to choose again, as a new state is.
    fn review_shortlist(&mut self, situation: &Situation) {
        let mut now = Shortlist::new();
        if self.machine.allows_cuts() {
            now = shortlist::shortlist(situation, self.mood);
        }
        if shortlist::has_changed(&self.shortlist, &now) {
            self.machine.shown_for = None;
        }
        self.shortlist = now;
    }

    /// Passes a cue to the screenplay.
    fn raise(&mut self, cue: Name) {
        let state_has_changed = self.machine.cue(cue);
        let is_emphasis = cue == "emphasis" && self.speech.is_some();
        if state_has_changed || (is_emphasis && !self.is_emphatic) {
            self.is_emphatic = is_emphasis;
            // Emphasis starts its state afresh, so that a timeout doesn't cut away from the line.
            self.machine.shown_for = None;
            self.note_cue(cue);
        }
    }

    fn note_cue(&mut self, cue: Name) {
        self.last_cue = cue;
        self.timers.note_cue();
    }

    /// Finds the cast in the frame. The lens is a placeholder, which each audition replaces with its camera's.
    fn stage<'a>(&mut self, frame: &Frame<'a>) -> Option<Staging<'a>> {
        let find = |id: Option<u64>| frame.subject(id?).copied();
        let player = || frame.subjects_in(Role::Player).next().copied();
        let subject = find(self.cast.subject).or_else(player)?;
        self.horizon = self.horizon.tilted_to(frame.up);

        let mut staging = Staging::new(subject, Lens::default());
        staging.target = find(self.cast.target).filter(|target| target.id != subject.id);
        staging.horizon = self.horizon;
        Some(staging)
    }

    /// Takes in what the actors and the view have done. Returns the view that the next shot must follow on from.
    fn observe(
        &mut self,
        staging: &Staging,
        screen: &dyn Screen,
        editing: &Editing,
        dt: f32,
    ) -> Option<RenderCamera> {
        let mut picture = screen.picture();
        let changes = self
            .watch
            .update(staging, picture.as_ref(), editing.company, dt);
        if let Some(picture) = &picture {
            self.sides.record(staging, picture);
        }
        if changes.subject_teleported {
            self.raise(Name::new("scene"));
            // After a teleport the frame is a cut whatever is chosen, and the last view is of somewhere else.
            picture = None;
        }
        if changes.someone_arrived {
            self.raise(Name::new("company"));
        }
        picture
    }

    /// Opens, stands by, or carries on with the take that is on screen.
    fn decide(&mut self, situation: &Situation) {
        if situation.picture.is_some_and(|picture| picture.cut) {
            self.timers.since_cut = 0.0;
        }
        self.timers.advance(situation.frame.dt);
        self.machine.advance(situation.frame.dt);
        self.review_shortlist(situation);

        if let Some(take) = &mut self.take
            && let Some(picture) = &situation.picture
        {
            if situation.screen.active() != take.request.camera {
                self.stand_by(situation);
                return;
            }
            if take.is_standing_by() {
                take.notes.reason = Reason::Cue(self.last_cue);
            }
            self.carry_on(situation, picture);
        } else {
            self.change_shot(situation, Call::urgent(Reason::Opening));
        }
    }

    /// Keeps a request ready, for the state's first shot that is loaded, while another request is winning.
    fn stand_by(&mut self, situation: &Situation) {
        let is_loaded = |shot: &Name| self.auditions.is_in_rig(situation, *shot);
        let Some(shot) = self.machine.shots().find(is_loaded) else {
            return;
        };
        let cast = Cast::of_staging(&situation.staging);
        let state = self.machine.state_name();
        self.take = Some(Take::standing_by(self.take.as_ref(), shot, cast, state));
        self.machine.shown_for = Some(0.0);
        self.timers.note_change();
    }

    /// One frame of the director's own take being on screen.
    fn carry_on(&mut self, situation: &Situation, picture: &RenderCamera) {
        if situation.shows(picture, &situation.staging.subject) {
            self.timers.since_subject_seen = 0.0;
        }
        draw_staging(&situation.staging, &mut self.shapes);
        let is_speaking = self.speech.is_some();
        let obstruction_is_coming = self.machine.allows_cuts()
            && obstruction::is_coming(situation, &self.watch, is_speaking, &mut self.shapes);

        if self.machine.is_shown() {
            self.raise_own_cues(situation.editing, obstruction_is_coming);
        }
        if let Some(call) = self.call_for_change(situation, obstruction_is_coming) {
            self.change_shot(situation, call);
        }
        if let Some(speech) = &mut self.speech {
            speech.elapsed += situation.frame.dt;
        }
    }

    fn raise_own_cues(&mut self, editing: &Editing, obstruction_is_coming: bool) {
        if self.machine.has_timed_out() {
            self.raise(Name::new("timeout"));
        }
        if self.watch.travelled > editing.break_distance {
            self.raise(Name::new("moving"));
        }
        if self.watch.stood_for > editing.idle_time {
            self.raise(Name::new("still"));
        }
        if obstruction_is_coming && self.timers.may_leave_for_obstruction(editing) {
            self.raise(Name::new("obstructed"));
        }
    }

    fn call_for_change(&self, situation: &Situation, obstruction_is_coming: bool) -> Option<Call> {
        let take = self.take.as_ref()?;
        let pacing = Pacing {
            editing: situation.editing,
            timers: &self.timers,
            machine: &self.machine,
            take,
            speech: self.speech,
            last_cue: self.last_cue,
            travelled: self.watch.travelled,
            cast_has_changed: take.suits != Cast::of_staging(&situation.staging),
            emphasis_has_changed: take.is_emphatic != situation.is_emphatic,
            obstruction_is_coming,
            is_blending: situation.screen.is_blending(),
        };
        pacing.call()
    }

    /// Looks for a shot, and asks for it if one is found.
    fn change_shot(&mut self, situation: &Situation, call: Call) {
        let brief = self.brief(situation, call);
        let mut refused = Refusals::new();
        let shots = self.shortlist.iter().copied().chain(self.machine.shots());
        let choice = brief.choose(shots, &mut self.auditions, &mut refused);
        self.timers.since_attempt = 0.0;
        self.machine.shown_for.get_or_insert(0.0);

        let is_makeshift = matches!(choice, Choice::Turn(_));
        let starts_in_place = matches!(choice, Choice::TakeOver(_));
        let proposal = match choice {
            Choice::Change(proposal) => {
                // Starting a move afresh would only put off its end.
                let is_move = proposal.edit != Edit::Cut;
                if is_move && call.reason == Reason::Hidden && situation.screen.is_blending() {
                    return;
                }
                proposal
            }
            Choice::Turn(candidate) => Proposal {
                candidate,
                edit: Edit::Move(Refusal::TooSoon),
            },
            Choice::TakeOver(candidate) => Proposal {
                candidate,
                edit: Edit::Move(Refusal::NoCuts),
            },
            Choice::Stay => {
                if let Some(take) = &mut self.take {
                    take.suits = Cast::of_staging(&situation.staging);
                    take.is_emphatic = situation.is_emphatic;
                    take.notes.state = self.machine.state_name();
                }
                return;
            }
            Choice::Nothing => {
                if let Some(take) = &mut self.take {
                    take.notes.refused = refused;
                }
                return;
            }
        };
        let change = ShotChange {
            proposal,
            is_makeshift,
            is_hurried: call.urgent && self.machine.allows_cuts(),
            starts_in_place,
            state: self.machine.state_name(),
            reason: call.reason,
            refused,
        };
        self.take = Some(Take::after(self.take.as_ref(), situation, change));
        self.timers.note_change();
        self.watch.travelled = 0.0;
    }

    fn brief<'a>(&self, situation: &'a Situation, call: Call) -> Brief<'a> {
        let staging = &situation.staging;
        let editing = situation.editing;
        let allows_cuts = self.machine.allows_cuts();
        let cut_ban = if !allows_cuts {
            Some(Refusal::NoCuts)
        } else if !self.timers.may_cut(editing) {
            Some(Refusal::TooSoon)
        } else {
            None
        };
        // In a state with no cuts, a shot is not left just because its subject is hidden.
        let view_works = !self.timers.subject_is_hidden() || !allows_cuts;
        let is_cued = matches!(call.reason, Reason::Cue(_));
        // The game has asked for this very shot, so it isn't put off for a line that may come.
        let starts_mood = self
            .mood
            .is_some_and(|mood| call.reason == Reason::Cue(mood));
        let on_screen = self.take.as_ref().map(|take| OnScreen {
            camera: take.request.camera,
            may_stay: is_cued && view_works && !take.is_makeshift,
            has_same_emphasis: take.is_emphatic == situation.is_emphatic,
            has_same_cast: Cast::of_request(&take.request) == Cast::of_staging(staging),
        });
        let picture = situation.picture.as_ref();
        Brief {
            situation,
            reason: call.reason,
            urgent: call.urgent,
            side: picture.map(|picture| self.sides.established(staging, picture)),
            cut_ban,
            speech_is_short: !starts_mood
                && self.speech.is_some_and(|speech| speech.is_short(editing)),
            on_screen,
        }
    }
}

fn is_usable(frame: &Frame) -> bool {
    let has_valid_time = frame.dt.is_finite() && frame.dt >= 0.0;
    has_valid_time && frame.up.is_finite() && VALID_ASPECTS.contains(&frame.aspect)
}

fn check_shots_exist(screenplay: &Screenplay, screen: &dyn Screen) -> Result<(), Error> {
    let mut unused_settings = Settings::default();
    screenplay.check_each_shot(|shot| {
        if !screen.expects_camera(shot.into()) {
            screen.look_up(shot.into(), &mut unused_settings)?;
        }
        Ok(())
    })
}

/// Draws the line of action and the subject's trail.
fn draw_staging(staging: &Staging, shapes: &mut DebugShapes) {
    let head = staging.subject_head();
    shapes.line(head, head + staging.line(), DebugRole::Pivot);
    for [from, to] in staging.trail.array_windows() {
        shapes.line(*from, *to, DebugRole::Free);
    }
}
