use camera_core::glam::Vec3;

use crate::authored::Body;
use crate::input::Tick;

/// The player in one frame, in the level's coordinates.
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
        let up = tick.horizon.up();
        Some(Self {
            body: Body {
                feet: player.subject.feet - tick.origin,
                to_crown: up * player.subject.height,
            },
            up,
            moved: if player.warp.is_some() {
                Vec3::ZERO
            } else {
                player.moved
            },
        })
    }
}
