//! A script that plays the game through the same controls as a person.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{Horizon, LookInput, Manager, Role, Subject, wrap_angle};

use crate::controls::Controls;
use crate::game::Game;
use crate::game::level::{Block, Finish};
use crate::game::swing::Swinger;

/// Places are an x and a z, and lengths of time are in frames.
#[derive(Clone, Copy)]
pub enum Act {
    Run(f32, f32),
    Stroll(f32, f32),
    Crawl(f32, f32),
    Drive(f32, f32),
    /// Send the squad there.
    Order(f32, f32),
    /// Swing from beam to beam, toward -Z, as far as this z.
    Swing(f32),
    Jump,
    Wait(u32),
    /// Aim at the nearest target and shoot.
    Shoot(u32),
    ShootAt([f32; 3], u32),
    /// Shoot at the lock until another switch is on.
    Work,
    /// Shoot at the lock now and then, and punch whoever comes near.
    Brawl(u32),
    /// Fly up and back, then return.
    Fly(u32),
    /// Run ahead, turning away from walls and drops.
    Wander(u32),
    /// Hold these controls. Those that are pressed are pressed in the first frame.
    Hold(u32, fn(&mut Controls, bool)),
}

use Act::*;

/// For a level that has no tour, and for every player but the first.
const ROAM: &[Act] = &[
    Wander(240),
    Jump,
    Wander(120),
    Shoot(60),
    Wander(240),
    Fly(60),
];

pub struct Autoplay {
    player: usize,
    act: usize,
    /// Frames since this act began.
    frame: u32,
    /// The yaw to wander along, once there is one.
    heading: Option<f32>,
    switches: u32,
}

/// What a person at the controls would see.
struct Seat<'a> {
    game: &'a Game,
    cameras: &'a Manager,
    me: Subject,
    /// The nearest target.
    enemy: Option<Subject>,
}

impl Seat<'_> {
    fn way_to(&self, x: f32, z: f32) -> Vec3 {
        Vec3::new(x - self.me.feet.x, 0.0, z - self.me.feet.z)
    }

    /// The move stick that goes in a direction.
    fn stick_for(&self, direction: Vec3) -> Vec2 {
        let turn = Horizon::default().angles_toward(direction).yaw - self.cameras.angles().yaw;
        Vec2::new(-turn.sin(), turn.cos())
    }

    fn look_at(&self, point: Vec3) -> LookInput {
        let wanted =
            Horizon::default().angles_toward(point - self.cameras.gameplay_view().pose.position);
        let off = Vec2::new(
            wrap_angle(self.cameras.angles().yaw - wanted.yaw),
            wanted.pitch - self.cameras.angles().pitch,
        );
        LookInput::from_filtered_stick((off * 6.0).clamp_length_max(1.0))
    }

    fn has_ground(&self, feet: Vec3) -> bool {
        !self
            .game
            .sim
            .is_in_sight(feet + Vec3::Y * 1.5, feet - Vec3::Y * 2.0)
    }

    fn swing(&self, controls: &mut Controls) {
        let entities = &self.game.sim.entities;
        let rope = entities
            .get::<&Swinger>(self.game.players[0].entity)
            .ok()
            .and_then(|swinger| swinger.rope);
        let mut blocks = entities.query::<&Block>();
        let beams = blocks
            .iter()
            .filter(|block| block.finish == Finish::Marked)
            .map(|block| block.centre);
        let past = rope.map_or(self.me.feet.z - 7.0, |rope| rope.anchor.z - 4.0);
        let next = beams
            .filter(|beam| beam.z < past)
            .max_by(|a, b| a.z.total_cmp(&b.z));
        controls.look = self.look_at(next.unwrap_or(self.me.feet + Vec3::NEG_Z * 50.0));
        controls.walk = self.stick_for(Vec3::new(-0.1 * self.me.feet.x, 0.0, -1.0));
        let falling = self.me.velocity.is_some_and(|velocity| velocity.y < 0.0);
        controls.grapple = rope.map_or(falling && self.me.feet.y < 14.0, |rope| {
            self.me.feet.z > rope.anchor.z - 6.0
        });
    }
}

impl Autoplay {
    pub fn new(player: usize) -> Self {
        Self {
            player,
            act: 0,
            frame: 0,
            heading: None,
            switches: 0,
        }
    }

    pub fn next(&mut self, game: &Game) -> Controls {
        let player = &game.players[self.player];
        let subjects = game.subjects_for(player);
        let away = |other: &&Subject| other.feet.distance(subjects[0].feet);
        let enemy = subjects
            .iter()
            .filter(|other| other.role == Role::Target)
            .min_by(|a, b| away(a).total_cmp(&away(b)));
        let seat = Seat {
            game,
            cameras: &player.filming.cameras,
            me: subjects[0],
            enemy: enemy.copied(),
        };
        let acts = if self.player == 0 && !game.scene.tour.is_empty() {
            game.scene.tour
        } else {
            ROAM
        };
        let mut controls = Controls::default();
        self.frame += 1;
        if self.perform(acts[self.act % acts.len()], &seat, &mut controls) {
            (self.act, self.frame) = (self.act + 1, 0);
        }
        controls
    }

    /// Returns whether the act is over.
    fn perform(&mut self, act: Act, seat: &Seat, controls: &mut Controls) -> bool {
        let (frame, me) = (self.frame, seat.me);
        match act {
            Run(x, z) | Stroll(x, z) | Crawl(x, z) => {
                let pace = if matches!(act, Stroll(..)) { 0.45 } else { 1.0 };
                (controls.walk, controls.crouch) = (
                    seat.stick_for(seat.way_to(x, z)) * pace,
                    matches!(act, Crawl(..)),
                );
                return seat.way_to(x, z).length() < 0.5;
            }
            Drive(x, z) => {
                let (way, yaw) = (seat.way_to(x, z), |way| {
                    Horizon::default().angles_toward(way).yaw
                });
                let off = wrap_angle(yaw(me.facing) - yaw(way));
                controls.drive = Vec2::new(
                    (2.5 * off).clamp(-1.0, 1.0),
                    if way.length() < 30.0 || off.abs() > 0.4 {
                        0.35
                    } else {
                        1.0
                    },
                );
                return way.length() < 5.0;
            }
            Order(x, z) => {
                let cursor = seat
                    .cameras
                    .gameplay_view()
                    .world_to_screen([x, 0.0, z])
                    .filter(|_| frame > 30);
                (controls.look.cursor, controls.shoot) =
                    (cursor.unwrap_or_default(), cursor.is_some());
                return cursor.is_some();
            }
            Swing(z) => {
                seat.swing(controls);
                return me.feet.z < z;
            }
            Work => {
                controls.shoot = frame.is_multiple_of(30);
                return std::mem::replace(&mut self.switches, seat.game.sim.tally.of("switches"))
                    < self.switches;
            }
            Jump => controls.jump = true,
            Shoot(_) | ShootAt(..) => {
                let mark = if let ShootAt(point, _) = act {
                    Some(point.into())
                } else {
                    seat.enemy.map(|enemy| enemy.feet + Vec3::Y * 1.2)
                };
                controls.look = mark.map_or(controls.look, |mark| seat.look_at(mark));
                (controls.aim, controls.shoot) = (true, frame.is_multiple_of(60));
            }
            Brawl(_) => {
                let near = seat
                    .enemy
                    .is_some_and(|enemy| enemy.feet.distance(me.feet) < 2.0);
                (controls.punch, controls.shoot) = (
                    near,
                    seat.enemy.is_some() && !near && frame.is_multiple_of(110),
                );
            }
            Fly(frames) => {
                (controls.toggle_fly, controls.rise, controls.walk) =
                    ([1, frames].contains(&frame), true, Vec2::NEG_Y);
            }
            Wander(_) => {
                let heading = self
                    .heading
                    .get_or_insert(seat.cameras.angles().yaw + 2.0 * self.player as f32);
                let stopped = me.velocity.is_some_and(|velocity| velocity.length() < 3.0);
                if (stopped && frame.is_multiple_of(20))
                    || !seat.has_ground(me.feet + Horizon::default().heading(*heading) * 1.5)
                {
                    *heading += 2.0;
                }
                controls.walk = seat.stick_for(Horizon::default().heading(*heading));
            }
            Hold(_, press) => press(controls, frame == 1),
            Wait(_) => {}
        }
        match act {
            Wait(frames)
            | Shoot(frames)
            | ShootAt(_, frames)
            | Brawl(frames)
            | Fly(frames)
            | Wander(frames)
            | Hold(frames, _) => frame >= frames,
            _ => true,
        }
    }
}
