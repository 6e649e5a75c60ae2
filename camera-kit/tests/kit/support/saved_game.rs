//! Rewinding a game, to play it again and compare.

use camera_kit::glam::Vec3;
use camera_kit::*;

use super::play::Play;

/// All of a [`Play`] that [`play_a_frame`](super::random_play::play_a_frame) changes, but for its history.
pub struct SavedGame {
    cameras: Manager,
    player: Subject,
    velocity: Vec3,
    look: LookInput,
    request: Option<Request>,
}

impl SavedGame {
    pub fn of(play: &Play) -> Self {
        Self {
            cameras: play.cameras.clone(),
            player: play.player,
            velocity: play.velocity,
            look: play.look,
            request: play.request,
        }
    }

    pub fn restore(&self, play: &mut Play) {
        play.cameras = self.cameras.clone();
        play.player = self.player;
        play.velocity = self.velocity;
        play.look = self.look;
        play.request = self.request;
    }
}

pub fn bits_of(view: RenderCamera) -> [u32; 16] {
    let world_to_clip = view.projection_matrix(DepthRange::OpenGl) * view.view_matrix();
    world_to_clip.to_cols_array().map(f32::to_bits)
}
