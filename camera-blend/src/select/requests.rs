use camera_core::glam::Vec3;
use camera_core::{Error, Name, NameKind, Request, Tier};

use crate::rig::Rig;

/// Room for this many requests in a frame is made at the start, so that frames needn't allocate.
const USUAL_REQUESTS: usize = 8;

/// A request that stands until it is abandoned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Persistent {
    /// What scripts call it.
    pub name: Name,
    /// What it asks for.
    pub request: Request,
    /// Whether it competes.
    pub enabled: bool,
}

/// What requests compete for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Slot {
    /// The top of the stack.
    Stack,
    /// The mask over it.
    Mask,
}

/// A request that won, with the tier that it won in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Winner<'a> {
    pub request: &'a Request,
    pub tier: Tier,
}

/// Everything that is asked for, oldest first.
#[derive(Clone, Debug)]
pub(crate) struct Requests {
    pub this_frame: Vec<Request>,
    pub persistent: Vec<Persistent>,
}

impl Default for Requests {
    fn default() -> Self {
        Self {
            this_frame: Vec::with_capacity(USUAL_REQUESTS),
            persistent: Vec::new(),
        }
    }
}

impl Requests {
    /// Adds a request for the coming frame.
    pub(crate) fn add(&mut self, request: Request) {
        self.this_frame.push(request);
    }

    /// Adds a persistent request, in place of any of that name.
    pub(crate) fn persist(&mut self, name: Name, request: Request) {
        self.forget(name);
        self.persistent.push(Persistent {
            name,
            request,
            enabled: true,
        });
    }

    /// Removes a persistent request, if there is one of that name.
    pub(super) fn forget(&mut self, name: Name) {
        self.persistent.retain(|known| known.name != name);
    }

    pub(crate) fn persistent_mut(&mut self, name: Name) -> Result<&mut Persistent, Error> {
        let names = || self.persistent.iter().map(|known| known.name);
        match names().position(|known| known == name) {
            Some(index) => Ok(&mut self.persistent[index]),
            None => Err(Error::unknown(NameKind::Request, name, names())),
        }
    }

    /// Removes a persistent request, which must exist.
    pub(crate) fn abandon(&mut self, name: Name) -> Result<(), Error> {
        self.persistent_mut(name)?;
        self.forget(name);
        Ok(())
    }

    /// Drops the requests that were for one frame.
    pub(crate) fn end_frame(&mut self) {
        self.this_frame.clear();
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        let persistent = self.persistent.iter_mut().map(|known| &mut known.request);
        for request in persistent.chain(&mut self.this_frame) {
            if let Some(anchor) = &mut request.anchor {
                anchor.position += offset;
            }
            if let Some(point) = &mut request.target_point {
                *point += offset;
            }
        }
    }

    pub(super) fn reserve(&mut self, more_persistent: usize) {
        self.persistent.reserve(more_persistent);
    }

    /// The request that wins `slot`: the highest tier, and in that the highest priority. Of equals
    /// the last wins, so persistent requests beat this frame's, and later beats earlier.
    ///
    /// Requests for cameras that have been removed are passed over, as are those that aren't
    /// `possible`.
    pub(super) fn winner<'a>(
        &'a self,
        rig: &Rig,
        slot: Slot,
        mut possible: impl FnMut(&Request) -> bool,
    ) -> Option<Winner<'a>> {
        let mut enter = |request: &'a Request, lowest_default: Tier| {
            let camera_type = rig.find(request.camera)?.camera_type();
            let masks = request.mask.unwrap_or(camera_type.masks());
            let own_slot = if masks { Slot::Mask } else { Slot::Stack };
            if own_slot != slot || !possible(request) {
                return None;
            }
            let tier = request
                .tier
                .unwrap_or(camera_type.tier().max(lowest_default));
            Some(Winner { request, tier })
        };
        let this_frame = self.this_frame.iter().map(|request| (request, Tier::Game));
        let enabled = self.persistent.iter().filter(|known| known.enabled);
        let persistent = enabled.map(|known| (&known.request, Tier::Designer));
        this_frame
            .chain(persistent)
            .filter_map(|(request, lowest_default)| enter(request, lowest_default))
            .max_by_key(|entry| (entry.tier, entry.request.priority))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rig::test_rig;

    fn winner(requests: &Requests, slot: Slot) -> Option<Name> {
        let rig = test_rig(&["a", "b", "c"]);
        let winner = requests.winner(&rig, slot, |request| request.target.is_none())?;
        Some(winner.request.camera)
    }

    fn winner_of(this_frame: &[Request]) -> Name {
        let requests = Requests {
            this_frame: this_frame.to_vec(),
            persistent: Vec::new(),
        };
        winner(&requests, Slot::Stack).unwrap()
    }

    #[test]
    fn a_higher_tier_beats_any_priority() {
        let low = Request::new("a").with_priority(Tier::Game, i32::MAX);
        let high = Request::new("b").with_priority(Tier::Designer, i32::MIN);
        assert_eq!(winner_of(&[low, high]), "b");
        assert_eq!(winner_of(&[high, low]), "b");
    }

    #[test]
    fn within_a_tier_priority_decides_and_then_the_later() {
        let urgent = Request::new("a").with_priority(Tier::Game, 1);
        assert_eq!(winner_of(&[urgent, "b".into()]), "a");
        assert_eq!(winner_of(&["a".into(), "b".into()]), "b");
    }

    #[test]
    fn a_persistent_request_is_in_the_designers_tier_and_wins_ties() {
        let mut requests = Requests::default();
        requests.persist("script".into(), "a".into());
        requests.add(Request::new("b").with_tier(Tier::Designer));
        assert_eq!(winner(&requests, Slot::Stack).unwrap(), "a");

        requests.add(Request::new("c").with_priority(Tier::Designer, 1));
        assert_eq!(winner(&requests, Slot::Stack).unwrap(), "c");
    }

    #[test]
    fn a_disabled_request_keeps_its_place_and_a_replaced_one_goes_last() {
        let mut requests = Requests::default();
        requests.persist("first".into(), "a".into());
        requests.persist("second".into(), "b".into());
        requests.persistent_mut("second".into()).unwrap().enabled = false;
        assert_eq!(winner(&requests, Slot::Stack).unwrap(), "a");

        requests.persistent_mut("second".into()).unwrap().enabled = true;
        assert_eq!(winner(&requests, Slot::Stack).unwrap(), "b");

        requests.persist("first".into(), "c".into());
        assert_eq!(winner(&requests, Slot::Stack).unwrap(), "c");
    }

    #[test]
    fn removed_cameras_and_impossible_requests_are_passed_over() {
        let impossible = Request::new("b").with_target(2);
        assert_eq!(winner_of(&["a".into(), impossible, "removed".into()]), "a");
    }

    #[test]
    fn masks_compete_only_with_each_other() {
        let mut requests = Requests::default();
        requests.add(Request::new("a").with_tier(Tier::Cinematic));
        assert_eq!(winner(&requests, Slot::Mask), None);

        requests.add(Request::new("b").with_mask(true));
        assert_eq!(winner(&requests, Slot::Mask).unwrap(), "b");
        assert_eq!(winner(&requests, Slot::Stack).unwrap(), "a");
    }
}
