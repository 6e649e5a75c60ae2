//! How the script works the sticks to get somewhere.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{Horizon, LookInput, Manager, Role, Subject, wrap_angle};

use crate::controls::Controls;
use crate::game::character::yaw_toward;
use crate::game::level::{Block, Finish};
use crate::game::sim::Sim;
use crate::game::swing::{self, Rope};
use crate::game::{Game, Player};

/// What a person at the controls would see in one frame, and what they do about it.
pub struct Bot<'a> {
    pub sim: &'a Sim,
    pub cameras: &'a Manager,
    pub me: Subject,
    /// Its feet.
    pub nearest_enemy: Option<Vec3>,
    rope: Option<Rope>,
    pub controls: Controls,
}

impl<'a> Bot<'a> {
    pub fn new(game: &'a Game, player: &'a Player) -> Self {
        let subjects = game.subjects_for(player);
        let me = subjects[0];
        let nearest_enemy = subjects
            .iter()
            .filter(|other| other.role == Role::Target)
            .map(|enemy| enemy.feet)
            .min_by(|a, b| a.distance(me.feet).total_cmp(&b.distance(me.feet)));
        Self {
            sim: &game.sim,
            cameras: &player.filming.cameras,
            me,
            nearest_enemy,
            rope: swing::rope_of(&game.sim, player.entity),
            controls: Controls::default(),
        }
    }

    pub fn has_ground_at(&self, feet: Vec3) -> bool {
        // Metres above and below the feet between which ground counts.
        const MAX_RISE: f32 = 1.5;
        const MAX_DROP: f32 = 2.0;
        !self
            .sim
            .is_in_sight(feet + Vec3::Y * MAX_RISE, feet - Vec3::Y * MAX_DROP)
    }

    fn offset_to(&self, x: f32, z: f32) -> Vec3 {
        Vec3::new(x - self.me.feet.x, 0.0, z - self.me.feet.z)
    }

    /// Pushes the move stick, which is relative to the view. `pace` is a fraction of a full push.
    pub fn walk_along(&mut self, direction: Vec3, pace: f32) {
        let turn = yaw_toward(direction) - self.cameras.angles().yaw;
        self.controls.walk = Vec2::new(-turn.sin(), turn.cos()) * pace;
    }

    /// Returns whether it has arrived.
    pub fn walk_to(&mut self, x: f32, z: f32, pace: f32) -> bool {
        /// Metres.
        const ARRIVAL_DISTANCE: f32 = 0.5;

        let offset = self.offset_to(x, z);
        self.walk_along(offset, pace);
        offset.length() < ARRIVAL_DISTANCE
    }

    /// Returns whether it has arrived.
    pub fn drive_to(&mut self, x: f32, z: f32) -> bool {
        /// Stick for each radian that the car is off course.
        const STEERING_GAIN: f32 = 2.5;
        /// It eases off within this many metres of the goal, or this many radians off course.
        const SLOWING_DISTANCE: f32 = 30.0;
        const SLOWING_ANGLE: f32 = 0.4;
        const SLOW_THROTTLE: f32 = 0.35;
        /// Metres.
        const ARRIVAL_DISTANCE: f32 = 5.0;

        let offset = self.offset_to(x, z);
        let off_course = wrap_angle(yaw_toward(self.me.facing) - yaw_toward(offset));
        let steering = (STEERING_GAIN * off_course).clamp(-1.0, 1.0);
        let slows = offset.length() < SLOWING_DISTANCE || off_course.abs() > SLOWING_ANGLE;
        let throttle = if slows { SLOW_THROTTLE } else { 1.0 };
        self.controls.drive = Vec2::new(steering, throttle);
        offset.length() < ARRIVAL_DISTANCE
    }

    pub fn look_at(&mut self, point: Vec3) {
        /// Stick for each radian that the view is off.
        const GAIN: f32 = 6.0;

        let eye = self.cameras.gameplay_view().pose.position;
        let goal = Horizon::default().angles_toward(point - eye);
        let angles = self.cameras.angles();
        let error = Vec2::new(wrap_angle(angles.yaw - goal.yaw), goal.pitch - angles.pitch);
        self.controls.look = LookInput::from_filtered_stick((error * GAIN).clamp_length_max(1.0));
    }

    /// Returns whether it could, which it can't if the point is behind the camera.
    pub fn click_on(&mut self, point: Vec3) -> bool {
        let Some(cursor) = self.cameras.gameplay_view().world_to_screen(point) else {
            return false;
        };
        self.controls.look.cursor = cursor;
        self.controls.shoot = true;
        true
    }

    /// Looks to the next beam along -Z, grapples it while falling, and lets go once past it.
    pub fn swing(&mut self) {
        /// Metres ahead to look when no beam is left.
        const FAR_AHEAD: f32 = 50.0;
        /// Sideways push for each metre from the gorge's middle.
        const CENTRING_GAIN: f32 = 0.1;
        /// It grapples once it has fallen below this height.
        const GRAPPLE_HEIGHT: f32 = 14.0;
        /// Metres past the beam at which it lets go.
        const RELEASE_DISTANCE: f32 = 6.0;

        let feet = self.me.feet;
        self.look_at(self.next_beam().unwrap_or(feet + Vec3::NEG_Z * FAR_AHEAD));
        self.walk_along(Vec3::new(-CENTRING_GAIN * feet.x, 0.0, -1.0), 1.0);
        let falling = self.me.velocity.is_some_and(|velocity| velocity.y < 0.0);
        self.controls.grapple = match self.rope {
            Some(rope) => feet.z > rope.anchor.z - RELEASE_DISTANCE,
            None => falling && feet.y < GRAPPLE_HEIGHT,
        };
    }

    fn next_beam(&self) -> Option<Vec3> {
        // Metres that a beam must be ahead of the rope's anchor, or with no rope, of the feet.
        const AHEAD_OF_ANCHOR: f32 = 4.0;
        const AHEAD_OF_FEET: f32 = 7.0;

        let max_z = match self.rope {
            Some(rope) => rope.anchor.z - AHEAD_OF_ANCHOR,
            None => self.me.feet.z - AHEAD_OF_FEET,
        };
        let mut blocks = self.sim.entities.query::<&Block>();
        blocks
            .iter()
            .filter(|block| block.finish == Finish::Marked && block.centre.z < max_z)
            .map(|beam| beam.centre)
            .max_by(|a, b| a.z.total_cmp(&b.z))
    }
}
