//! Picks out of a crowd those who are near enough to matter to a shot.
//!
//! Every view that is tried is checked against every body, so this is what keeps a crowd's cost to one pass over it.

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Subject, ops};

/// The most subjects that a shot takes account of.
const MAX_HEEDED: usize = 64;

/// Room for those who are picked.
pub(crate) type Heeded = ArrayVec<Subject, MAX_HEEDED>;

/// Where a shot's lines of sight run: from the subject to the target, and from the subject to the eye.
#[derive(Clone, Copy)]
pub(crate) struct Action {
    pub subject: Vec3,
    pub target: Option<Vec3>,
    pub eye: Option<Vec3>,
}

#[derive(Clone, Copy)]
struct Candidate {
    /// Metres from the action.
    gap: f32,
    index: usize,
}

/// `everyone`, or in a crowd those who stand nearest to the action, in the order that they were given.
pub(crate) fn nearest<'a>(
    everyone: &'a [Subject],
    action: Action,
    heeded: &'a mut Heeded,
) -> &'a [Subject] {
    if everyone.len() <= MAX_HEEDED {
        return everyone;
    }
    let lines =
        [action.target, action.eye].map(|end| end.map_or(Vec3::ZERO, |end| end - action.subject));
    let longest_line = lines[0].length().max(lines[1].length());

    // Whenever the list is full its further half is dropped, which rules out most of those to come.
    let mut candidates = ArrayVec::<Candidate, { 2 * MAX_HEEDED }>::new();
    let mut widest_gap = f32::INFINITY;
    for (index, someone) in everyone.iter().enumerate() {
        let offset = someone.feet - action.subject;
        if offset.length_squared() > ops::squared(widest_gap + longest_line) {
            continue;
        }
        let gap = gap_to_line(offset, lines[0]).min(gap_to_line(offset, lines[1]));
        if gap < widest_gap {
            candidates.push(Candidate { gap, index });
        }
        if candidates.is_full() {
            widest_gap = keep_nearest(&mut candidates);
        }
    }
    if candidates.len() > MAX_HEEDED {
        keep_nearest(&mut candidates);
    }
    candidates.sort_unstable_by_key(|candidate| candidate.index);
    heeded.clear();
    heeded.extend(candidates.iter().map(|candidate| everyone[candidate.index]));
    heeded
}

/// Returns the gap of the furthest that is kept.
fn keep_nearest(candidates: &mut ArrayVec<Candidate, { 2 * MAX_HEEDED }>) -> f32 {
    let by_gap = |a: &Candidate, b: &Candidate| a.gap.total_cmp(&b.gap).then(a.index.cmp(&b.index));
    let (_, furthest, _) = candidates.select_nth_unstable_by(MAX_HEEDED - 1, by_gap);
    let gap = furthest.gap;
    candidates.truncate(MAX_HEEDED);
    gap
}

/// Metres from a point to the line from the origin to `end`.
fn gap_to_line(point: Vec3, end: Vec3) -> f32 {
    let fraction = point.dot(end) / end.length_squared().max(f32::EPSILON);
    point.distance(end * fraction.clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One a metre apart along X, with their places as their ids, in a scrambled order.
    fn queue() -> Vec<Subject> {
        let places = (0..1000u16).map(|number| (u32::from(number) * 379 % 1000) as u16);
        places
            .map(|place| Subject::new(place.into(), [f32::from(place), 0.0, 0.0]))
            .collect()
    }

    fn ids_heeded(everyone: &[Subject], action: Action) -> Vec<u64> {
        let mut room = Heeded::new();
        let heeded = nearest(everyone, action, &mut room);
        heeded.iter().map(|someone| someone.id).collect()
    }

    #[test]
    fn those_along_both_lines_of_sight_are_kept_in_their_order() {
        let action = Action {
            subject: Vec3::X * 500.0,
            target: Some(Vec3::X * 510.0),
            eye: Some(Vec3::X * 461.0),
        };
        let everyone = queue();
        let ids = everyone.iter().map(|someone| someone.id);
        let expected: Vec<_> = ids.filter(|id| (454..=517).contains(id)).collect();
        assert_eq!(ids_heeded(&everyone, action), expected);
    }

    #[test]
    fn someone_who_is_nowhere_takes_nobodys_place() {
        let mut everyone = queue();
        everyone.insert(0, Subject::new(9999, Vec3::NAN));
        let action = Action {
            subject: Vec3::ZERO,
            target: None,
            eye: None,
        };
        let mut ids = ids_heeded(&everyone, action);
        ids.sort_unstable();
        assert_eq!(ids, (0..64).collect::<Vec<_>>());
    }
}
