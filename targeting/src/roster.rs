use std::collections::HashMap;

use crate::{Candidate, Region, Situation, TargetEvent};

/// Metres beyond the volume that a candidate must go to leave it, so that one on the border doesn't flicker.
const LEAVING_MARGIN: f32 = 0.3;

/// The candidates that are in the volume.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    /// In the order that they entered.
    pub members: Vec<Member>,
    /// Where each id is among the members. It is never iterated, so its order can't affect results.
    index_of_id: HashMap<u64, usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub id: u64,
    /// Its index among this frame's candidates.
    candidate_index: usize,
    /// It was found to be occluded, and can't take the lock by itself before this time.
    pub retry_at: f64,
    /// It has been found in the volume since the last call of `drop_absent`.
    present: bool,
}

impl Member {
    /// Its entry in the frame that the roster was last updated with.
    pub(crate) fn candidate<'a>(&self, situation: &Situation<'a>) -> &'a Candidate<'a> {
        &situation.candidates[self.candidate_index]
    }
}

impl Roster {
    pub(crate) fn find(&mut self, id: u64) -> Option<&mut Member> {
        let index = *self.index_of_id.get(&id)?;
        self.members.get_mut(index)
    }

    /// Adds those who have entered the volume, drops those who have left it, and reports both.
    pub(crate) fn update(
        &mut self,
        situation: &Situation,
        region: Region,
        range: f32,
        events: &mut Vec<TargetEvent>,
    ) {
        self.reserve(situation.candidates.len(), events);
        for (candidate_index, candidate) in situation.candidates.iter().enumerate() {
            let is_wanted_kind = (candidate.kind & situation.kinds) != 0;
            let is_inside = |margin| {
                candidate
                    .lock_points()
                    .any(|point| region.contains(situation, range, point.position, margin))
            };
            if !is_wanted_kind || !is_inside(LEAVING_MARGIN) {
                continue;
            }
            if let Some(member) = self.find(candidate.id) {
                member.candidate_index = candidate_index;
                member.present = true;
            } else if is_inside(0.0) {
                self.add(candidate.id, candidate_index);
                events.push(TargetEvent::Entered(candidate.id));
            }
        }
        self.drop_absent(events);
    }

    /// Drops the members that haven't been found since the last call. Called twice running, it drops everyone.
    pub(crate) fn drop_absent(&mut self, events: &mut Vec<TargetEvent>) {
        let mut kept = 0;
        for index in 0..self.members.len() {
            let member = self.members[index];
            if !member.present {
                self.index_of_id.remove(&member.id);
                events.push(TargetEvent::Exited(member.id));
                continue;
            }
            self.members[kept] = Member {
                present: false,
                ..member
            };
            if kept != index
                && let Some(stored_index) = self.index_of_id.get_mut(&member.id)
            {
                *stored_index = kept;
            }
            kept += 1;
        }
        self.members.truncate(kept);
    }

    fn add(&mut self, id: u64, candidate_index: usize) {
        self.index_of_id.insert(id, self.members.len());
        self.members.push(Member {
            id,
            candidate_index,
            retry_at: 0.0,
            present: true,
        });
    }

    /// Makes room for a whole crowd at once, so that nobody's entering allocates.
    fn reserve(&mut self, crowd: usize, events: &mut Vec<TargetEvent>) {
        /// The lock can move twice in a frame, each time with a `Released` and a `Locked`.
        const MAX_LOCK_EVENTS: usize = 4;

        // A whole new crowd may enter before the old one is dropped.
        let max_members = 2 * crowd;
        self.members
            .reserve(max_members.saturating_sub(self.members.len()));
        events.reserve(max_members + MAX_LOCK_EVENTS);
        // The map needs slack beyond that to clear its tombstones without growing.
        if self.index_of_id.is_empty() || self.index_of_id.capacity() < crowd {
            self.index_of_id.reserve(2 * max_members);
        }
    }
}
