//! A script that plays the game through the same controls as a person.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{Horizon, LookInput, Role, wrap_angle};

use crate::controls::Controls;
use crate::game::Game;
use crate::scene::BuiltIn;

#[derive(Clone, Copy)]
enum Act {
    /// Run to this x and z.
    Run(f32, f32),
    /// The same, crouching.
    Crawl(f32, f32),
    Jump,
    /// Aim at the nearest target and shoot, for this many frames.
    Fight(u32),
    Shake,
    /// Fly up and back for this many frames, then return.
    Fly(u32),
    /// Run ahead for this many frames, turning away from walls and drops.
    Wander(u32),
    /// Hold these controls for this many frames. Those that are pressed are pressed in the first.
    Hold(u32, fn(&mut Controls, bool)),
}

use Act::{Crawl, Fight, Fly, Hold, Jump, Run, Shake, Wander};

/// A tour of the courtyard.
const TOUR: &[Act] = &[
    Run(0.0, 6.0),
    Jump,
    Run(0.0, 0.0),
    Fight(150),
    Run(-9.0, 1.0),
    Run(-12.0, -6.0),
    Run(-12.0, -16.0),
    Shake,
    Run(-4.0, -19.0),
    Jump,
    Run(4.0, -15.0),
    Run(12.0, -14.0),
    Run(19.0, -14.0),
    Run(19.0, -3.0),
    Run(19.0, 2.0),
    Crawl(19.0, 9.5),
    Run(12.0, 14.0),
    Fly(90),
    Run(0.0, 14.0),
    Run(0.0, 3.0),
    Hold(90, |controls, first| (controls.toggle_lock, controls.look.recentre) = (first, first)),
    Hold(30, |controls, first| controls.toggle_lock = first),
    Hold(400, |controls, first| controls.toggle_replay = first),
];
/// Cover, a punch and a ledge, and then down the studio's lane.
const STUDIO: &[Act] = &[
    Run(-7.3, -4.0),
    Run(-7.3, 0.5),
    Crawl(-7.3, 1.6),
    Hold(60, |controls, _| controls.crouch = true),
    Hold(50, |controls, _| (controls.crouch, controls.aim) = (true, true)),
    Run(-9.0, 0.0),
    Run(-8.8, -6.0),
    Hold(110, |controls, first| controls.punch = first),
    Run(3.0, 0.0),
    Run(7.0, 0.0),
    Jump,
    Hold(50, |_, _| {}),
    Hold(50, |controls, _| controls.walk = Vec2::X),
    Hold(30, |controls, _| controls.crouch = true),
    Run(0.0, -2.0),
    Run(0.0, -48.0),
    Run(6.5, -48.0),
    Hold(60, |_, _| {}),
    Run(0.0, -50.0),
    Run(0.0, -54.0),
    Hold(420, |_, _| {}),
    Hold(90, |controls, first| controls.toggle_photo_mode = first),
    Hold(30, |controls, first| controls.toggle_photo_mode = first),
    Hold(240, |controls, first| controls.die = first),
];
/// For a level that the script doesn't know.
const ROAM: &[Act] = &[Wander(240), Jump, Wander(120), Fight(60), Shake, Wander(240), Fly(60)];

pub struct Autoplay {
    player: usize,
    acts: &'static [Act],
    act: usize,
    /// Frames since this act began.
    frame: u32,
    /// The yaw to wander along, once there is one.
    heading: Option<f32>,
}

impl Autoplay {
    /// Only the first player takes the tour.
    pub fn new(scene: Option<BuiltIn>, player: usize) -> Self {
        let acts = match (scene, player) {
            (Some(BuiltIn::Courtyard | BuiltIn::Platformer), 0) => TOUR,
            (Some(BuiltIn::Studio), 0) => STUDIO,
            _ => ROAM,
        };
        Self { player, acts, act: 0, frame: 0, heading: None }
    }

    pub fn next(&mut self, game: &Game) -> Controls {
        let mut controls = Controls::default();
        let (cameras, subjects) =
            (&game.players[self.player].filming.cameras, game.subjects_for(&game.players[self.player]));
        let (player, view) = (subjects[0], cameras.angles());
        let stick_for = |direction: Vec3| {
            let turn = Horizon::default().angles_toward(direction).yaw - view.yaw;
            Vec2::new(-turn.sin(), turn.cos())
        };
        self.frame += 1;
        let act = self.acts[self.act % self.acts.len()];
        let done = match act {
            Run(x, z) | Crawl(x, z) => {
                let way = Vec3::new(x - player.feet.x, 0.0, z - player.feet.z);
                (controls.walk, controls.crouch) = (stick_for(way), matches!(act, Crawl(..)));
                way.length() < 0.5
            }
            Wander(frames) => {
                let heading = self.heading.get_or_insert(view.yaw + 2.0 * self.player as f32);
                let stopped = player.velocity.is_some_and(|velocity| velocity.length() < 3.0);
                let ahead = player.feet + Horizon::default().heading(*heading) * 1.5;
                if (stopped && self.frame.is_multiple_of(20)) || !game.has_ground(ahead) {
                    *heading += 2.0;
                }
                controls.walk = stick_for(Horizon::default().heading(*heading));
                self.frame >= frames
            }
            Fight(frames) => {
                let eye = cameras.gameplay_view().pose.position;
                let nearest = subjects
                    .iter()
                    .filter(|subject| subject.role == Role::Target)
                    .min_by(|a, b| a.feet.distance(eye).total_cmp(&b.feet.distance(eye)));
                let wanted =
                    nearest.map_or(view, |target| Horizon::default().angles_toward(target.feet + Vec3::Y * 1.2 - eye));
                let off = Vec2::new(wrap_angle(view.yaw - wanted.yaw), wanted.pitch - view.pitch);
                controls.look = LookInput::from_filtered_stick((off * 6.0).clamp_length_max(1.0));
                (controls.aim, controls.shoot) = (true, self.frame.is_multiple_of(45));
                self.frame >= frames
            }
            Fly(frames) => {
                (controls.toggle_fly, controls.rise, controls.walk) =
                    ([1, frames].contains(&self.frame), true, Vec2::NEG_Y);
                self.frame >= frames
            }
            Hold(frames, press) => {
                press(&mut controls, self.frame == 1);
                self.frame >= frames
            }
            Jump | Shake => {
                (controls.jump, controls.shake) = (matches!(act, Jump), matches!(act, Shake));
                true
            }
        };
        if done {
            (self.act, self.frame) = (self.act + 1, 0);
        }
        controls
    }
}
