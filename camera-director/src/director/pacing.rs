//! When to look for another shot. This decides from timers and flags, and asks the world nothing.

use camera_core::Name;

use super::machine::Machine;
use super::notes::Reason;
use super::take::Take;
use crate::screenplay::Editing;

/// Seconds before the director looks again, when it has found no shot.
const RETRY_TIME: f32 = 0.25;
/// Seconds that a subject who is not speaking may be occluded, as by a passing pole.
const BRIEF_OCCLUSION: f32 = 0.3;
/// A shot runs this many times `least_shot` before it is left for an obstruction, so that clutter doesn't cause a
/// string of cuts.
const OBSTRUCTION_HOLD_RATIO: f32 = 2.0;
/// Seconds by which a line must outlast `least_shot` for a shot of its speaker alone to be safe.
const SPEECH_MARGIN: f32 = 0.1;
/// The value of a timer for something that was too long ago to matter.
const LONG_AGO: f32 = f32::MAX;

/// Seconds since each thing happened.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timers {
    /// The last cut on screen, whoever made it.
    pub since_cut: f32,
    /// The director's last change of shot, by a cut or a move.
    pub since_change: f32,
    /// The last cue that changed the state or the cast.
    pub since_cue: f32,
    /// The last look for a shot, whether or not it found one.
    pub since_attempt: f32,
    pub since_subject_seen: f32,
}

impl Timers {
    /// With nothing to hold up the first cut.
    pub(super) fn new() -> Self {
        Self {
            since_cut: LONG_AGO,
            since_change: LONG_AGO,
            since_cue: 0.0,
            since_attempt: 0.0,
            since_subject_seen: 0.0,
        }
    }

    pub(super) fn advance(&mut self, dt: f32) {
        for timer in [
            &mut self.since_cut,
            &mut self.since_change,
            &mut self.since_cue,
            &mut self.since_attempt,
            &mut self.since_subject_seen,
        ] {
            *timer = (*timer + dt).min(LONG_AGO);
        }
    }

    /// After a cue, a look for a shot needn't wait for [`RETRY_TIME`].
    pub(super) fn note_cue(&mut self) {
        self.since_cue = 0.0;
        self.since_attempt = LONG_AGO;
    }

    pub(super) fn note_change(&mut self) {
        self.since_change = 0.0;
        self.since_subject_seen = 0.0;
    }

    pub(super) fn subject_is_hidden(&self) -> bool {
        self.since_subject_seen > 0.0
    }

    pub(super) fn may_cut(&self, editing: &Editing) -> bool {
        self.since_cut >= editing.least_shot
    }

    pub(super) fn may_leave_for_obstruction(&self, editing: &Editing) -> bool {
        self.since_change >= OBSTRUCTION_HOLD_RATIO * editing.least_shot
    }
}

/// The line of dialogue that the subject is speaking, or last spoke.
#[derive(Clone, Copy, Debug)]
pub(super) struct Speech {
    /// Seconds that it lasts, if the game said.
    pub duration: Option<f32>,
    /// Seconds since it started.
    pub elapsed: f32,
}

impl Speech {
    /// Whether the next speaker may start before a shot that starts now could be cut from.
    ///
    /// Once a line has ended, the next may start at any moment. A silence or a speech that has lasted is likely to go on.
    pub(super) fn is_short(self, editing: &Editing) -> bool {
        let remaining = self.duration.unwrap_or(editing.usual_line) - self.elapsed;
        let needed = editing.least_shot + SPEECH_MARGIN;
        (-editing.idle_time..needed).contains(&remaining)
    }
}

/// A call to look for another shot.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub reason: Reason,
    /// The view on screen won't do, so the change can't wait.
    pub urgent: bool,
}

impl Call {
    pub(super) fn urgent(reason: Reason) -> Self {
        Self {
            reason,
            urgent: true,
        }
    }

    fn optional(reason: Reason) -> Self {
        Self {
            reason,
            urgent: false,
        }
    }
}

/// What decides whether it is time for another shot.
pub(super) struct Pacing<'a> {
    pub editing: &'a Editing,
    pub timers: &'a Timers,
    pub machine: &'a Machine,
    pub take: &'a Take,
    pub speech: Option<Speech>,
    pub last_cue: Name,
    /// Metres that the subject has gone in this shot since it last stood.
    pub travelled: f32,
    /// The subject or the target is not the one that the take suits.
    pub cast_has_changed: bool,
    /// The take was placed for an emphasis that is over, or before one.
    pub emphasis_has_changed: bool,
    pub obstruction_is_coming: bool,
    /// The take is still blending in.
    pub is_blending: bool,
}

impl Pacing<'_> {
    /// Why to look for another shot now, if there is any reason to.
    pub(super) fn call(&self) -> Option<Call> {
        let cued = Reason::Cue(self.last_cue);
        if !self.machine.allows_cuts() {
            return self.take_is_stale().then_some(Call::urgent(cued));
        }
        if self.timers.since_attempt < RETRY_TIME {
            return None;
        }
        if self.cast_has_changed && self.timers.subject_is_hidden() {
            return Some(Call::urgent(cued));
        }
        if self.must_recover_subject() {
            return Some(Call::urgent(Reason::Hidden));
        }
        if !self.shot_has_been_held() {
            return None;
        }
        if self.take_is_stale() && !self.is_waiting_for_actor() {
            return Some(Call::optional(cued));
        }
        let may_avoid_obstruction =
            self.is_speaking() || self.timers.may_leave_for_obstruction(self.editing);
        if self.obstruction_is_coming && may_avoid_obstruction {
            return Some(Call::optional(Reason::Obstruction));
        }
        None
    }

    fn is_speaking(&self) -> bool {
        self.speech.is_some()
    }

    /// Whether the take was chosen for another cast, emphasis or state, or only as a makeshift.
    fn take_is_stale(&self) -> bool {
        self.cast_has_changed
            || self.emphasis_has_changed
            || self.take.is_makeshift
            || !self.machine.is_shown()
    }

    fn must_recover_subject(&self) -> bool {
        let tolerated = if self.is_speaking() {
            0.0
        } else {
            BRIEF_OCCLUSION
        };
        let is_lost = self.timers.since_subject_seen > tolerated;
        // Until a cut is allowed, a solved shot is left to find its own way, and a move is left to finish.
        let may_recover_by_itself = self.take.is_solved() || self.is_blending;
        is_lost && (self.timers.may_cut(self.editing) || !may_recover_by_itself)
    }

    fn shot_has_been_held(&self) -> bool {
        self.timers.since_change >= self.editing.least_shot && self.timers.may_cut(self.editing)
    }

    /// Whether a change of shot should wait for what the subject is doing.
    fn is_waiting_for_actor(&self) -> bool {
        let editing = self.editing;
        if self.timers.since_cue < editing.reaction_time {
            return true;
        }
        match self.speech {
            // A short line from someone who is on screen is better heard over the listener's face.
            Some(speech) => {
                speech.duration.is_some() && speech.is_short(editing) && self.machine.is_shown()
            }
            // Until the subject has gone far enough, a cut would lose the start of the movement.
            None => (f32::EPSILON..editing.break_distance).contains(&self.travelled),
        }
    }
}
