//! A script that plays the game through the same controls as a person.

mod bot;

use camera_kit::Horizon;
use camera_kit::glam::{Vec2, Vec3};

use crate::controls::Controls;
use crate::game::Game;
use Act::*;
use bot::Bot;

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
    /// Jump, and run to this x until it has landed there.
    Leap(f32),
    /// Run in this direction until a portal has been passed.
    Through([f32; 3]),
    Wait(u32),
    /// Turn the view to a point.
    Look([f32; 3], u32),
    /// Aim at the nearest enemy and shoot.
    Shoot(u32),
    ShootAt([f32; 3], u32),
    /// Shoot at the lock until another switch is on.
    ShootSwitch,
    /// Shoot at the lock now and then, and punch whoever comes near.
    Brawl(u32),
    /// Fly up and back, then return.
    Fly(u32),
    /// Run ahead, turning away from walls and drops.
    Wander(u32),
    /// Hold these controls throughout.
    Hold(u32, fn(&mut Controls)),
    /// Press these controls in the first frame, and wait out the rest.
    Press(u32, fn(&mut Controls)),
}

/// For a level that has no tour, and for every player but the first.
const ROAM: &[Act] = &[
    Wander(240),
    Jump,
    Wander(120),
    Shoot(60),
    Wander(240),
    Fly(60),
];

/// The fraction of a full push of the move stick.
const STROLL_PACE: f32 = 0.45;
/// The fraction of its travel that a thumb moves the look stick by in a frame.
const THUMB_STEP: f32 = 0.25;
/// Frames that the camera gets to settle before the pointer gives an order.
const ORDER_DELAY: u32 = 30;
// Frames between shots.
const AIMED_SHOT_INTERVAL: u32 = 60;
const SWITCH_SHOT_INTERVAL: u32 = 30;
const BRAWL_SHOT_INTERVAL: u32 = 110;
/// Metres from its goal within which a leap has arrived.
const LEAP_TOLERANCE: f32 = 0.3;
/// Metres within which a brawler punches.
const PUNCH_DISTANCE: f32 = 2.0;
/// Metres above an enemy's feet to aim at.
const AIM_HEIGHT: f32 = 1.2;

pub struct Autoplay {
    player: usize,
    /// They repeat.
    acts: &'static [Act],
    act_index: usize,
    /// Frames since this act began, counting this one.
    frame: u32,
    /// The yaw to wander along, once there is one.
    heading: Option<f32>,
    /// How many switches were on when it last looked.
    switches_on: u32,
    /// The same for portals.
    portals_passed: u32,
    /// Where its thumb has the look stick.
    look_stick: Vec2,
}

impl Autoplay {
    pub fn new(player: usize, tour: &'static [Act]) -> Self {
        Self {
            player,
            acts: if player == 0 && !tour.is_empty() {
                tour
            } else {
                ROAM
            },
            act_index: 0,
            frame: 0,
            heading: None,
            switches_on: 0,
            portals_passed: 0,
            look_stick: Vec2::ZERO,
        }
    }

    /// The controls for the next frame.
    pub fn next(&mut self, game: &Game) -> Controls {
        let mut bot = Bot::new(game, &game.players[self.player]);
        self.frame += 1;
        let is_over = self.perform(self.acts[self.act_index], &mut bot);
        if is_over {
            self.act_index = (self.act_index + 1) % self.acts.len();
            self.frame = 0;
        }
        self.look_stick = self
            .look_stick
            .move_towards(bot.controls.look.filtered_stick, THUMB_STEP);
        bot.controls.look.filtered_stick = self.look_stick;
        bot.controls
    }

    /// Returns whether the act is over.
    fn perform(&mut self, act: Act, bot: &mut Bot) -> bool {
        match act {
            Run(x, z) => bot.walk_to(x, z, 1.0),
            Stroll(x, z) => bot.walk_to(x, z, STROLL_PACE),
            Crawl(x, z) => {
                bot.controls.crouch = true;
                bot.walk_to(x, z, 1.0)
            }
            Drive(x, z) => bot.drive_to(x, z),
            Order(x, z) => self.frame > ORDER_DELAY && bot.click_on(Vec3::new(x, 0.0, z)),
            Swing(z) => {
                bot.swing();
                bot.me.feet.z < z
            }
            Jump => {
                bot.controls.jump = true;
                true
            }
            Leap(x) => {
                bot.controls.jump = self.frame == 1;
                bot.controls.walk = Vec2::X * (x - bot.me.feet.x).clamp(-1.0, 1.0);
                (x - bot.me.feet.x).abs() < LEAP_TOLERANCE && bot.me.grounded == Some(true)
            }
            Through(direction) => {
                bot.walk_along(direction.into(), 1.0);
                let passed = bot.sim.tally.of("portals");
                std::mem::replace(&mut self.portals_passed, passed) < passed
            }
            Wait(frames) => self.frame >= frames,
            Look(point, frames) => {
                bot.look_at(point.into());
                self.frame >= frames
            }
            Shoot(frames) => {
                let chest = bot.nearest_enemy.map(|feet| feet + Vec3::Y * AIM_HEIGHT);
                self.aim_and_shoot(bot, chest);
                self.frame >= frames
            }
            ShootAt(point, frames) => {
                self.aim_and_shoot(bot, Some(point.into()));
                self.frame >= frames
            }
            ShootSwitch => self.shoot_switch(bot),
            Brawl(frames) => {
                self.brawl(bot);
                self.frame >= frames
            }
            Fly(frames) => {
                bot.controls.toggle_fly = self.frame == 1 || self.frame == frames;
                bot.controls.rise = true;
                bot.controls.walk = Vec2::NEG_Y;
                self.frame >= frames
            }
            Wander(frames) => {
                self.wander(bot);
                self.frame >= frames
            }
            Hold(frames, hold) => {
                hold(&mut bot.controls);
                self.frame >= frames
            }
            Press(frames, press) => {
                if self.frame == 1 {
                    press(&mut bot.controls);
                }
                self.frame >= frames
            }
        }
    }

    fn aim_and_shoot(&self, bot: &mut Bot, target: Option<Vec3>) {
        if let Some(target) = target {
            bot.look_at(target);
        }
        bot.controls.aim = true;
        bot.controls.shoot = self.frame.is_multiple_of(AIMED_SHOT_INTERVAL);
    }

    /// Returns whether another switch has come on.
    fn shoot_switch(&mut self, bot: &mut Bot) -> bool {
        bot.controls.shoot = self.frame.is_multiple_of(SWITCH_SHOT_INTERVAL);
        let before = self.switches_on;
        self.switches_on = bot.sim.tally.of("switches");
        self.switches_on > before
    }

    fn brawl(&self, bot: &mut Bot) {
        let Some(enemy) = bot.nearest_enemy else {
            return;
        };
        if enemy.distance(bot.me.feet) < PUNCH_DISTANCE {
            bot.controls.punch = true;
        } else {
            bot.controls.shoot = self.frame.is_multiple_of(BRAWL_SHOT_INTERVAL);
        }
    }

    fn wander(&mut self, bot: &mut Bot) {
        /// Radians to turn away by. The players also set out this far apart.
        const TURN: f32 = 2.0;
        /// Metres a second below which a wall is taken to be in the way.
        const BLOCKED_SPEED: f32 = 3.0;
        /// Frames between checks of that, which give it time to get up to speed.
        const CHECK_INTERVAL: u32 = 20;
        /// Metres ahead to look for a drop.
        const LOOK_AHEAD: f32 = 1.5;

        let first_heading = bot.cameras.angles().yaw + TURN * self.player as f32;
        let heading = self.heading.get_or_insert(first_heading);
        let is_slow = bot
            .me
            .velocity
            .is_some_and(|velocity| velocity.length() < BLOCKED_SPEED);
        let is_blocked = is_slow && self.frame.is_multiple_of(CHECK_INTERVAL);
        let ahead = bot.me.feet + Horizon::default().heading(*heading) * LOOK_AHEAD;
        if is_blocked || !bot.has_ground_at(ahead) {
            *heading += TURN;
        }
        bot.walk_along(Horizon::default().heading(*heading), 1.0);
    }
}
