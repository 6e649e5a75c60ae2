use std::collections::HashMap;

use crate::{Region, Situation, TargetEvent};

/// Metres beyond the volume that a candidate must go to leave it, so that one on the border doesn't flicker.
const LEAVING_MARGIN: f32 = 0.3;

/// The candidates that are in the volume.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    /// In the order that they entered.
    pub members: Vec<Member>,
    /// Where each id is among the members. It is never iterated, so its order can't affect results.
    places: HashMap<u64, usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub id: u64,
    /// Its index among this frame's candidates.
    pub candidate: usize,
    /// It can't take the lock by itself before this time.
    pub barred_until: f64,
    present: bool,
}

impl Roster {
    pub(crate) fn find(&mut self, id: u64) -> Option<&mut Member> {
        self.members.get_mut(*self.places.get(&id)?)
    }

    pub(crate) fn update(
        &mut self,
        now: &Situation,
        region: Region,
        range: f32,
        events: &mut Vec<TargetEvent>,
    ) {
        // Room for everyone, once, so that nobody's entering allocates. The map needs slack to clear its tombstones.
        let crowd = now.candidates.len();
        self.members
            .reserve((2 * crowd).saturating_sub(self.members.len()));
        events.reserve(2 * crowd + 4);
        if self.places.is_empty() || self.places.capacity() < crowd {
            self.places.reserve(4 * crowd);
        }
        for (index, candidate) in now
            .candidates
            .iter()
            .enumerate()
            .filter(|(_, candidate)| candidate.kind & now.kinds != 0)
        {
            let inside = |margin| {
                candidate
                    .lock_points()
                    .any(|(_, point)| now.holds(region, range, point, margin))
            };
            if !inside(LEAVING_MARGIN) {
                continue;
            }
            if let Some(member) = self.find(candidate.id) {
                (member.candidate, member.present) = (index, true);
            } else if inside(0.0) {
                self.places.insert(candidate.id, self.members.len());
                self.members.push(Member {
                    id: candidate.id,
                    candidate: index,
                    barred_until: 0.0,
                    present: true,
                });
                events.push(TargetEvent::Entered(candidate.id));
            }
        }
        self.drop_absent(events);
    }

    /// Those that haven't been seen since the last call leave; called twice running, everyone does.
    pub(crate) fn drop_absent(&mut self, events: &mut Vec<TargetEvent>) {
        let (mut looked_at, mut kept) = (0, 0);
        self.members.retain_mut(|member| {
            let stays = std::mem::take(&mut member.present);
            if !stays {
                self.places.remove(&member.id);
                events.push(TargetEvent::Exited(member.id));
            } else if kept != looked_at {
                self.places
                    .entry(member.id)
                    .and_modify(|place| *place = kept);
            }
            (looked_at, kept) = (looked_at + 1, kept + usize::from(stays));
            stays
        });
    }
}
