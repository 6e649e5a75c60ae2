//! The second stage: decides which camera is wanted, and with what settings.
//!
//! Zones and sequences go first, since all that they do is make requests and overrides.

mod overrides;
mod requests;
mod saving;
mod sequence;
mod values;
mod zones;

use camera_core::glam::Vec3;
use camera_core::{Angles, Error, Event, Name, Pose, Request, Settings, Tier};

use crate::authored::{Override, Strength};
use crate::input::{Focus, NOBODY, RoutedControls, SubjectKey, Tick};
use crate::last_frame::LastFrame;
use crate::report::{Fault, Report};
use crate::rig::Rig;
use overrides::Overrides;
pub use requests::Persistent;
use requests::{Requests, Slot};
use sequence::{Ending, Sequencer};
use values::GameValues;
pub(crate) use zones::ChosenSubject;
#[cfg(feature = "record")]
pub(crate) use zones::ZonesMemory;
use zones::{Change, Visitor, Zones};

/// Room is made for this many zones to be in effect at once without allocating.
const USUAL_ZONES: usize = 32;
/// And for this many overrides in each.
const USUAL_OVERRIDES: usize = 4;

/// A winning request, with its subjects found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub request: Request,
    pub subject: SubjectKey,
    pub target: Option<SubjectKey>,
    /// The angles that a sequence hands back as it ends.
    pub resume: Option<Angles>,
}

/// What the select stage decided.
pub(crate) struct Selection<'a> {
    /// What is to be on top of the stack; `None` for the safeguard.
    pub wanted: Option<Wanted>,
    /// What is to mask the stack.
    pub mask: Option<Wanted>,
    pub controls: RoutedControls,
    /// The shakes that zones set off.
    pub shakes: &'a [Name],
    overrides: &'a Overrides,
    zones: &'a Zones,
    values: &'a GameValues,
}

impl Selection<'_> {
    /// Changes whenever some camera's settings must be worked out again.
    pub(crate) fn settings_revision(&self) -> u64 {
        self.overrides.revision()
    }

    /// Lays a camera's overrides over its settings from the rig.
    pub(crate) fn apply_overrides(&self, camera: Name, settings: &mut Settings) {
        self.overrides.apply(camera, settings);
    }

    /// A value that the game has set.
    pub(crate) fn game_value(&self, name: Name) -> Option<f32> {
        self.values.get(name)
    }

    /// `eye`, within the confinements that are in effect. All are in the level's coordinates.
    pub(crate) fn confine(&self, eye: Vec3, pivot: Vec3) -> Vec3 {
        self.zones.confine(eye, pivot)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SelectStage {
    pub requests: Requests,
    pub overrides: Overrides,
    pub zones: Zones,
    pub values: GameValues,
    pub sequencer: Sequencer,
    shakes: Vec<Name>,
}

impl SelectStage {
    /// Takes in a rig that has changed. Returns how many zones to make room for.
    pub(crate) fn match_rig(&mut self, rig: &Rig) -> usize {
        self.zones.match_rig(rig);
        self.overrides.invalidate();
        let zones = self.zones.len().min(USUAL_ZONES);
        self.requests.reserve(zones);
        self.overrides.reserve(USUAL_OVERRIDES * zones);
        self.shakes.reserve(zones);
        zones
    }

    pub(crate) fn update(
        &mut self,
        tick: &mut Tick,
        last: &LastFrame,
        report: &mut Report,
    ) -> Selection<'_> {
        self.run_zones(tick, last, report);
        let ending = self.run_sequence(tick, last, report);

        let mut can_be_filmed = |request: &Request| has_subjects(request, tick, report);
        let winner = self
            .requests
            .winner(tick.rig, Slot::Stack, &mut can_be_filmed);
        let mask = self
            .requests
            .winner(tick.rig, Slot::Mask, &mut can_be_filmed);
        self.overrides.advance(tick.rig, &tick.frame);

        let focus = if mask.is_some() {
            Focus::Mask
        } else if winner.is_some_and(|winner| winner.tier == Tier::Cinematic) {
            Focus::Nobody
        } else {
            Focus::Stack
        };
        let mut wanted = winner.map(|winner| track_subjects(winner.request, tick, report));
        if let Some((wanted, ending)) = wanted.as_mut().zip(ending) {
            wanted.resume = Some(ending.angles);
            wanted.request.blend = ending.blend.or(wanted.request.blend);
        }
        let mask = mask.map(|mask| track_subjects(mask.request, tick, report));
        self.requests.end_frame();
        Selection {
            wanted,
            mask,
            controls: tick.steer(focus),
            shakes: &self.shakes,
            overrides: &self.overrides,
            zones: &self.zones,
            values: &self.values,
        }
    }

    /// Starts one of the rig's sequences while the view is at `angles`.
    pub(crate) fn play_sequence(
        &mut self,
        rig: &Rig,
        name: Name,
        angles: Angles,
    ) -> Result<(), Error> {
        let sequence = rig.sequences.get(name)?;
        self.sequencer.play(name, sequence.clone(), angles);
        Ok(())
    }

    /// Lets the zones update the persistent requests and the overrides.
    fn run_zones(&mut self, tick: &Tick, last: &LastFrame, report: &mut Report) {
        self.shakes.clear();
        let usual_visitor = self.zones.follow(tick);
        // The view jumps in these frames anyway, so nothing need ease.
        let player_jumped = tick
            .subjects
            .get(tick.player)
            .is_some_and(|player| player.jumped());
        let at_once = !last.has_picture || player_jumped;

        let mut next = 0;
        while let Some(index) = self.zones.next_awake(next) {
            next = index + 1;
            let visitor = self.zones.visitor_of(index, tick, usual_visitor);
            let change = self.zones.update(index, visitor.as_ref(), tick.frame.dt);
            let name = self.zones.at(index).name;
            match change {
                Change::Began => self.begin_zone(index, tick, last, report),
                Change::Resumed => self.resume_zone_request(index, tick.origin),
                Change::Ended => self.end_zone(name, report),
                Change::None => {}
            }
            let state = self.zones.at(index);
            let strength_varies = state.zone.strength != Strength::Full;
            let is_new = matches!(change, Change::Began | Change::Resumed);
            if state.in_effect() && (is_new || strength_varies) {
                self.set_zone_overrides(index, visitor.as_ref(), tick.rig);
            }
            if at_once {
                self.overrides.settle(name);
            }
        }
        self.zones.ease_confinements(tick.frame.dt, at_once);
    }

    fn begin_zone(&mut self, index: usize, tick: &Tick, last: &LastFrame, report: &mut Report) {
        let name = self.zones.at(index).name;
        let zone = self.zones.at(index).zone.clone();
        report.events.push(Event::ZoneBegan(name));
        self.overrides.raise(name);
        if let Some(request) = zone.request {
            self.requests.persist(name, in_world(request, tick.origin));
        }
        if let Some(other) = zone.stops.and_then(|other| self.zones.find(other)) {
            other.end_hold();
        }
        self.shakes.extend(zone.shake);
        if let Some(sequence) = zone.sequence {
            // It may have been unloaded since the zone was added, and then there is nothing to play.
            let _ = self.play_sequence(tick.rig, sequence, last.angles);
        }
    }

    fn end_zone(&mut self, name: Name, report: &mut Report) {
        self.requests.forget(name);
        self.overrides.release(name);
        report.events.push(Event::ZoneEnded(name));
    }

    fn set_zone_overrides(&mut self, index: usize, visitor: Option<&Visitor>, rig: &Rig) {
        let state = self.zones.at(index);
        let strength = Zones::strength(&state.zone, visitor, &self.values);
        for change in &state.zone.overrides {
            if rig.find(change.camera).is_none() {
                continue;
            }
            let scaled = Override {
                weight: change.weight * strength,
                ..change.clone()
            };
            // It was checked when added, and fails only if the camera has since come back as
            // another type.
            let _ = self.overrides.set(rig, state.name, scaled);
        }
    }

    /// Makes the playing sequence's request, or if it has just ended, says how.
    fn run_sequence(
        &mut self,
        tick: &Tick,
        last: &LastFrame,
        report: &mut Report,
    ) -> Option<Ending> {
        if let Some(request) = self.sequencer.advance(tick.frame.dt) {
            if tick.rig.find(request.camera).is_some() {
                self.requests.add(in_world(request, tick.origin));
                return None;
            }
            // Its piece of the level has been unloaded.
            self.sequencer.skip();
        }
        let ending = self.sequencer.end(last.angles)?;
        report.events.push(Event::SequenceEnded(ending.name));
        Some(ending)
    }
}

/// Whether the subjects that a request names are in the frame, or have stand-ins.
fn has_subjects(request: &Request, tick: &Tick, report: &mut Report) -> bool {
    for id in [request.subject, whole_target(request)]
        .into_iter()
        .flatten()
    {
        if tick.frame.subject(id).is_none() && !tick.subjects.is_tracking(id) {
            report.add_fault(Fault::MissingSubject(id));
            return false;
        }
    }
    true
}

/// The request's target, unless only a point on it is filmed.
fn whole_target(request: &Request) -> Option<u64> {
    request.target.filter(|_| request.target_point.is_none())
}

#[inline]
fn track_subjects(request: &Request, tick: &mut Tick, report: &mut Report) -> Wanted {
    let subject = request.subject.unwrap_or(tick.player_id);
    let mut track = |id: u64| {
        let given = tick.frame.subject(id);
        if id != NOBODY && given.is_none() {
            report.add_fault(Fault::MissingSubject(id));
        }
        tick.subjects.track(id, given)
    };
    Wanted {
        request: *request,
        subject: track(subject),
        target: whole_target(request).map(track),
        resume: None,
    }
}

/// An authored request, with its places taken from the level's coordinates to the game's.
fn in_world(mut request: Request, origin: Vec3) -> Request {
    request.anchor = request
        .anchor
        .map(|anchor| Pose::new(anchor.position + origin, anchor.rotation));
    request.target_point = request.target_point.map(|point| point + origin);
    request
}
