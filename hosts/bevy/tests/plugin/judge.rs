//! Judges each frame from what Bevy would draw, with the engine's own rays and nothing of the cameras' but the cut flag.

use bevy::prelude::*;
use bevy_camera_kit::Cameras;

use crate::engines::Engine;
use crate::game::{Game, HZ};

/// Heights above the middle of the player: the hips, the chest and the head.
const BODY_POINTS: [f32; 3] = [0.0, 0.4, 0.75];

#[derive(Debug, Default)]
pub struct Judge {
    pub frames: u32,
    /// Frames with a wall between the eye and a corner of the near plane.
    pub clipped: u32,
    /// Frames in which the eye went through a wall that stands still, with no cut.
    pub crossed: u32,
    /// Frames with no point of the player's body in the picture.
    pub off_screen: u32,
    /// The most seconds on end for which walls hid all those points.
    pub longest_hidden: f32,
    /// Frames in which a wall was between the player and where the eye would be with no walls.
    pub pressed: u32,
    pub cuts: u32,
    /// It may move onto where the eye was.
    pub door: Option<Entity>,
    hidden_for: f32,
    last_eye: Option<Vec3>,
}

impl Judge {
    pub fn watch<E: Engine>(&mut self, game: &mut Game) {
        let view = game.drawn(game.camera);
        let eye = view.translation();
        let is_cut = game.get::<Cameras>(game.camera).unwrap().manager.view().cut;
        let projection = game.get::<Projection>(game.camera).unwrap();
        let world_from_clip = view.to_matrix() * projection.get_clip_from_view().inverse();
        let to_corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]
            .map(|[x, y]| [eye, world_from_clip.project_point3(Vec3::new(x, y, 1.0))]);
        let middle = game.drawn(game.player).translation();
        let body = BODY_POINTS.map(|height| middle + Vec3::Y * height);
        let path = [self.last_eye.replace(eye).unwrap_or(eye), eye];
        let arm = [
            body[2],
            body[2] + view.back() * game.follow_setting("distance"),
        ];

        let mut lines = vec![path, arm];
        lines.extend(to_corners);
        lines.extend(body.map(|point| [eye, point]));
        let walls = E::walls_on(game.world(), lines);
        let [on_path, on_arm, rest @ ..] = &walls[..] else {
            unreachable!("there is an answer for each line");
        };
        let (on_corners, on_body) = rest.split_at(to_corners.len());

        self.frames += 1;
        self.cuts += u32::from(is_cut);
        self.pressed += u32::from(on_arm.is_some());
        self.clipped += u32::from(on_corners.iter().any(Option::is_some));
        self.crossed += u32::from(!is_cut && on_path.is_some() && *on_path != self.door);
        let is_in_picture = |point: &Vec3| {
            let place = game.on_screen(game.camera, *point);
            place.is_some_and(|place| place.abs().max_element() <= 1.0)
        };
        self.off_screen += u32::from(!body.iter().any(is_in_picture));
        self.hidden_for = if on_body.iter().all(Option::is_some) {
            self.hidden_for + 1.0 / HZ
        } else {
            0.0
        };
        self.longest_hidden = self.longest_hidden.max(self.hidden_for);
    }

    /// The manual's two promises. A thin thing may pass before the player for a quarter of a second.
    #[track_caller]
    pub fn assert_promises(&self) {
        println!("{self:?}");
        assert!(self.pressed > 0, "walls were never in the way: {self:?}");
        assert_eq!((self.clipped, self.crossed), (0, 0), "{self:?}");
        assert_eq!(self.off_screen, 0, "{self:?}");
        assert!(self.longest_hidden <= 0.25, "{self:?}");
    }
}
