use camera_core::{Error, Frame, Registry, RenderCamera};

use crate::journal::{Call, Update};
use crate::manager::Manager;
use crate::rig::image::set_values;

/// Plays a journal again on a manager of its own, with no level.
///
/// The same cameras give the same bits. Where they don't, because the journal is from another version or the registry
/// lacks one of the game's types, it goes on with the views that were noted.
#[derive(Debug)]
pub struct Playback {
    registry: Registry,
    manager: Manager,
    time: Option<f64>,
    frames: u64,
    divergence: Option<String>,
}

/// One frame of a [`Playback`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Played<'a> {
    /// Seconds of real time since the first frame.
    pub time: f64,
    /// What was drawn.
    pub view: RenderCamera,
    /// The camera on top, or its mask.
    pub camera: &'a str,
    /// The frame as the game gave it.
    pub frame: Frame<'a>,
    /// The manager after that frame, unless the playback has [diverged](Playback::divergence).
    pub manager: Option<&'a Manager>,
}

impl Playback {
    /// `registry` has the types that the game's rig used.
    pub fn new(registry: Registry) -> Self {
        Self {
            registry,
            manager: Manager::default(),
            time: None,
            frames: 0,
            divergence: None,
        }
    }

    /// Plays the next piece of a journal, as [`Manager::take_journal`] gave it, and shows `each` its
    /// frames.
    pub fn play(&mut self, piece: &[u8], mut each: impl FnMut(Played)) -> Result<(), Error> {
        let calls: Vec<Call> = rmp_serde::from_slice(piece)
            .map_err(|error| Error::invalid("journal", format!("is damaged: {error}")))?;
        for call in calls {
            match call {
                Call::Update(update) => each(self.update(&update)),
                // A call that the manager refuses now was refused then.
                call => drop(self.make(call)),
            }
        }
        Ok(())
    }

    /// Why the views are no longer worked out again, if they aren't.
    pub fn divergence(&self) -> Option<&str> {
        self.divergence.as_deref()
    }

    fn update<'a>(&'a mut self, update: &'a Update) -> Played<'a> {
        let frame = update.frame();
        self.frames += 1;
        let mut view = update.view;
        if self.divergence.is_none() {
            let again = self.manager.update(&frame, &update.world());
            if again == update.view {
                view = again;
            } else {
                self.diverge(format!(
                    "these cameras give another view in frame {}",
                    self.frames
                ));
            }
        }

        let step = if frame.real_dt.is_finite() {
            frame.real_dt.max(0.0)
        } else {
            0.0
        };
        let time = self.time.map_or(0.0, |time| time + f64::from(step));
        self.time = Some(time);
        Played {
            time,
            view,
            camera: &update.camera,
            frame,
            manager: self.divergence.is_none().then_some(&self.manager),
        }
    }

    /// Only the first reason is kept.
    fn diverge(&mut self, reason: String) {
        self.divergence.get_or_insert(reason);
    }

    fn make(&mut self, call: Call) -> Result<(), Error> {
        let manager = &mut self.manager;
        match call {
            Call::Start(start) => manager.restart(*start),
            Call::Rig(image) => match image.into_rig(&self.registry) {
                Ok(rig) => manager.edit_rig(|old| *old = rig),
                Err(error) => self.diverge(format!("its rig has an {error}")),
            },
            Call::Comfort(values) => set_values(manager.comfort_mut(), values),
            Call::Update(_) => {}
            Call::Request(request) => manager.request(request)?,
            Call::Persist(name, request) => manager.request_persistent(name, request)?,
            Call::Enable(name, enabled) => manager.enable_request(name, enabled)?,
            Call::Abandon(name) => manager.abandon_request(name)?,
            Call::Override(name, change) => manager.set_override(name, change)?,
            Call::Release(name) => manager.release_override(name),
            Call::Shake(name, strength) => manager.shake(name, strength)?,
            Call::Impulse(name, origin, strength) => manager.impulse(name, origin, strength)?,
            Call::Recoil(kick) => manager.recoil(kick)?,
            Call::NearestDepth(metres) => manager.set_nearest_depth(metres),
            Call::Seed(seed) => manager.set_seed(seed),
            Call::SetAngles(angles) => manager.set_angles(angles)?,
            Call::AddAngles(turn) => manager.add_angles(turn)?,
            Call::LimitAngles(limits) => manager.limit_angles(limits),
            Call::Warp(subject) => manager.warp(subject),
            Call::ShiftOrigin(offset) => manager.shift_origin(offset)?,
            Call::FireZone(zone) => manager.fire_zone(zone)?,
            Call::StopZone(zone) => manager.stop_zone(zone)?,
            Call::EnableZone(zone, enabled) => manager.enable_zone(zone, enabled)?,
            Call::SetValue(name, value) => manager.set_value(name, value)?,
            Call::PlaySequence(name) => manager.play_sequence(name)?,
            Call::SkipSequence => manager.skip_sequence(),
            Call::WarpThrough(subject, entry, exit) => {
                manager.warp_through(subject, entry, exit)?;
            }
            Call::SubjectOfZones(subject) => manager.set_subject_of_zones(subject),
            Call::SubjectOfZone(zone, subject) => manager.set_subject_of_zone(zone, subject)?,
            Call::Restore(saved) => drop(manager.restore(&saved)?),
            Call::MoveZone(zone, pose) => manager.move_zone(zone, pose)?,
        }
        Ok(())
    }
}
