//! The shots that are tried ahead of a state's own: the mood's, and the level's placed cameras.

use arrayvec::ArrayVec;
use camera_core::Name;

use super::situation::Situation;

/// The cues that set a mood. Each is also the name of the camera that films it, until the cue `calm`.
pub const MOODS: [&str; 3] = ["unease", "power", "intimacy"];
/// The cue that ends a mood.
pub(super) const CALM: &str = "calm";

/// The most placed cameras that are tried at once, which bounds the cost of a level full of them.
const MOST_PLACED: usize = 3;

pub(super) type Shortlist = ArrayVec<Name, { MOST_PLACED + 1 }>;

/// The mood's camera, and then for a subject who is alone, the placed cameras in range from the nearest.
pub(super) fn shortlist(situation: &Situation, mood: Option<Name>) -> Shortlist {
    let mut nearest = ArrayVec::<(f32, Name), { MOST_PLACED + 1 }>::new();
    for_each_placed_in_range(situation, |camera, distance| {
        let place = nearest.partition_point(|(nearer, _)| *nearer <= distance);
        nearest.insert(place, (distance, camera));
        nearest.truncate(MOST_PLACED);
    });
    mood.into_iter()
        .chain(nearest.into_iter().map(|(_, camera)| camera))
        .collect()
}

fn for_each_placed_in_range(situation: &Situation, mut visit: impl FnMut(Name, f32)) {
    let range = situation.editing.placed_range;
    if range == 0.0 || situation.staging.target.is_some() {
        return;
    }
    let head = situation.staging.subject_head();
    situation.screen.placed_cameras(&mut |camera, position| {
        if position.distance(head) < range {
            visit(camera, position.distance(head));
        }
    });
}

/// Whether a camera of the list has come or gone since `before`. Their order doesn't count.
pub(super) fn has_changed(before: &Shortlist, now: &Shortlist) -> bool {
    before.len() != now.len() || now.iter().any(|camera| !before.contains(camera))
}
