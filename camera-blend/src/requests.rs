use camera_core::{Error, Name, NameKind, Request, Tier};

use crate::Rig;

/// A request that stands until it is abandoned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "record", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Persistent {
    /// What scripts call it.
    pub name: Name,
    /// What it asks for.
    pub request: Request,
    /// Whether it competes.
    pub enabled: bool,
}

/// Everything that is asked for.
#[derive(Clone, Debug)]
pub(crate) struct Requests {
    pub this_frame: Vec<Request>,
    pub persistent: Vec<Persistent>,
}

/// A request that won, with the tier that it won in.
#[derive(Clone, Copy)]
pub(crate) struct Winner {
    pub request: Request,
    pub tier: Tier,
}

impl Default for Requests {
    fn default() -> Self {
        Self {
            this_frame: Vec::with_capacity(8),
            persistent: Vec::new(),
        }
    }
}

impl Requests {
    pub(crate) fn persistent_index(&self, name: Name) -> Result<usize, Error> {
        let unknown = || {
            Error::unknown(
                NameKind::Request,
                name,
                self.persistent.iter().map(|known| known.name),
            )
        };
        self.persistent
            .iter()
            .position(|known| known.name == name)
            .ok_or_else(unknown)
    }

    /// The winner among the requests that mask, or among those that don't. Requests for cameras that have been removed
    /// are passed over, as are those that aren't `possible`. Of equals the last wins, so persistent requests beat this
    /// frame's, and later beats earlier.
    pub(crate) fn winner(
        &self,
        rig: &Rig,
        masks: bool,
        mut possible: impl FnMut(&Request) -> bool,
    ) -> Option<Winner> {
        let persistent = self.persistent.iter().filter(|known| known.enabled);
        (self.this_frame.iter().map(|request| (request, Tier::Game)))
            .chain(persistent.map(|known| (&known.request, Tier::Designer)))
            .filter_map(|(request, least_default)| {
                let camera_type = rig.find(request.camera)?.camera_type();
                let tier = request
                    .tier
                    .unwrap_or(camera_type.tier().max(least_default));
                let competes =
                    request.mask.unwrap_or(camera_type.masks()) == masks && possible(request);
                competes.then_some((request, tier))
            })
            .max_by_key(|(request, tier)| (*tier, request.priority))
            .map(|(request, tier)| Winner {
                request: *request,
                tier,
            })
    }
}

pub(crate) fn check(request: &Request, rig: &Rig) -> Result<(), Error> {
    rig.camera(request.camera)?;
    request.clip.map(|clip| rig.clip(clip)).transpose()?;
    if let Some(phase) = request.phase.filter(|phase| !(0.0..=1.0).contains(phase)) {
        return Err(Error::invalid(
            "phase",
            format!("must be from 0 to 1, not {phase}"),
        ));
    }
    if request.anchor.is_some_and(|anchor| !anchor.is_valid()) {
        return Err(Error::invalid(
            "anchor",
            "must have a finite position and a unit rotation",
        ));
    }
    request
        .blend
        .as_ref()
        .map_or(Ok(()), crate::rig::check_blend)
}
