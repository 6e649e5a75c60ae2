//! Settings that the parts which frame several subjects share.

use camera_core::{Context, Subject};

use crate::target::members;

camera_core::settings! {
    /// Whom a camera keeps in the picture besides its subject, and how it may turn to do so.
    pub struct FramingSettings {
        /// It keeps every subject that has a weight in the picture, and not only the request's target.
        frames_group: bool = false;
        /// The fastest that it turns to keep them in the picture.
        framing_turn_rate: f32 = 200.0, DegreesPerSecond, 1.0..=2000.0;
        /// The player steers this camera, so its own turning is an assist: it yields to the player, and stops with assists off.
        framing_is_assist: bool = false;
    }
}

camera_core::settings! {
    pub(crate) struct WideningSettings {
        /// The most that it widens the view by.
        max_widening: f32 = 2.0, Factor, 1.0..=4.0;
    }
}

impl FramingSettings {
    /// Those who are framed besides the subject, each with a weight from 0 to 1.
    pub(crate) fn others<'a>(&self, cx: &'a Context) -> impl Iterator<Item = Subject> + Clone + 'a {
        let mut target = cx.target.filter(|_| !self.frames_group);
        if let Some(target) = &mut target {
            target.weight = 1.0;
        }
        let group = self.frames_group.then(|| members(cx)).into_iter().flatten();
        let everyone = target.into_iter().chain(group);
        everyone
            .filter(|other| other.id != cx.subject.id)
            .map(|mut other| {
                other.weight = other.weight.min(1.0);
                other
            })
    }
}
