use camera_core::glam::Vec3;
use camera_core::{Motion, Subject};

use crate::authored::Body;
use crate::input::Tick;

/// Whoever sets a zone off, in one frame and in the level's coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Visitor {
    pub body: Body,
    pub up: Vec3,
    /// The straight way that it came; nothing after a teleport.
    pub moved: Vec3,
}

impl Visitor {
    /// `None` until the game has given a player.
    pub(crate) fn player(tick: &Tick) -> Option<Self> {
        let player = tick.subjects.get_somebody(tick.player)?;
        let moved = if player.warp.is_some() {
            Vec3::ZERO
        } else {
            player.moved
        };
        Some(Self::new(tick, &player.subject, moved))
    }

    fn new(tick: &Tick, subject: &Subject, moved: Vec3) -> Self {
        let up = tick.horizon.up();
        Self {
            body: Body {
                feet: subject.feet - tick.origin,
                to_crown: up * subject.height,
            },
            up,
            moved,
        }
    }
}

/// A subject that the game has chosen to set zones off, in place of the player.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChosenSubject {
    pub id: u64,
    /// Where it was in the last frame, in the level's coordinates.
    last_feet: Option<Vec3>,
}

impl ChosenSubject {
    pub(crate) fn new(id: u64) -> Self {
        Self {
            id,
            last_feet: None,
        }
    }

    /// Puts another choice in `slot`. The same one again changes nothing.
    pub(crate) fn choose(slot: &mut Option<Self>, id: Option<u64>) {
        if slot.map(|chosen| chosen.id) != id {
            *slot = id.map(Self::new);
        }
    }

    /// Finds it in the frame. Call it once a frame.
    pub(super) fn visit(&mut self, tick: &Tick) -> Option<Visitor> {
        let last_feet = self.last_feet.take();
        let mut visitor = Visitor::new(tick, tick.frame.subject(self.id)?, Vec3::ZERO);
        let feet = *self.last_feet.insert(visitor.body.feet);
        let step = feet - last_feet.unwrap_or(feet);
        let has_jumped =
            tick.subjects.was_warped(self.id) || Motion::is_teleport(step.length(), tick.frame.dt);
        if !has_jumped {
            visitor.moved = step;
        }
        Some(visitor)
    }
}
