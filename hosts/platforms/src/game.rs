//! A player who runs, looks and shoots at random.

use anyhow::{Context, Result};
use camera_kit::director::{Cue, Director, Screenplay};
use camera_kit::glam::{Vec2, Vec3};
use camera_kit::parts::Ability;
use camera_kit::targeting::{Candidate, Situation, Targeting};
use camera_kit::triangle_world::TriangleWorld;
use camera_kit::*;
use fastrand::Rng;

use crate::{Scene, level};

const PLAYER: u64 = 1;
const OTHER: u64 = 2;
const FRAMES: u32 = 1800;
/// The player changes what they are doing once in so many frames, on average.
const FRAMES_PER_WHIM: u32 = 30;
/// Metres a second.
const RUN_SPEED: f32 = 5.0;

/// Adds the types that need authored data, and drives a setting.
const RIG: &str = r#"
version = 1

[cameras.spline]
type = "spline"
rail = [[-9, 3, 9], [-9, 2, -9], [0, 4, -10], [9, 2, 0]]

[cameras.animated]
type = "animated"

[cameras.mix]
type = "mix"
cameras = ["follow", "chase"]

[cameras.best_view]
type = "best_view"
cameras = ["follow", "spline"]

[cameras.follow.driven]
distance = { by = "speed", curve = [[0, 3], [10, 7]], lag = 0.3 }
"#;

pub struct Game {
    random: Rng,
    hash: u64,
    world: TriangleWorld,
    cameras: Manager,
    targeting: Targeting,
    player: Subject,
    other: Subject,
    move_stick: Vec2,
    look: LookInput,
}

impl Game {
    pub fn new(seed: u64, hash: u64) -> Result<Self> {
        let mut rig = parse_rig(RIG, &stock_registry())?;
        let path = Keys::new(
            KeyKind::Linear,
            &[0.0, 4.0],
            &[[-8.0, 3.0, 8.0], [8.0, 4.0, 8.0]],
        )?;
        let turn = Keys::new(
            KeyKind::Linear,
            &[0.0, 4.0],
            &[[0.0, -0.6, 0.0, 0.8], [0.0, 0.6, 0.0, 0.8]],
        )?;
        let clip = Clip::new([
            (Property::Translation(0), path),
            (Property::Rotation(0), turn),
        ]);
        rig.add_clip("animated", [clip])?;
        let mut targeting = Targeting::default();
        targeting.activate();
        Ok(Self {
            random: Rng::with_seed(seed),
            hash,
            world: level::world()?,
            cameras: Manager::new(rig),
            targeting,
            player: Subject::new(PLAYER, Vec3::ZERO),
            other: Subject::new(OTHER, [-1.0, 0.0, -5.0]).with_role(Role::Target),
            move_stick: Vec2::ZERO,
            look: LookInput::default(),
        })
    }

    /// Returns the hash so far.
    pub fn play(mut self, scene: Scene) -> Result<u64> {
        let types: Vec<_> = stock_registry().iter().map(CameraType::name).collect();
        let screenplay: &Screenplay = self.cameras.rig().attached().context("no screenplay")?;
        let mut director = Director::new(screenplay.clone(), &self.cameras)?;
        let mut wanted = "follow";
        for _ in 0..FRAMES {
            if self.random.u32(..FRAMES_PER_WHIM) == 0 {
                self.change_mind()?;
                match scene {
                    Scene::Type(name) if self.random.u32(..5) > 0 => wanted = name,
                    Scene::Type(_) => wanted = "follow",
                    Scene::Switching => {
                        wanted = types[self.random.u32(..types.len() as u32) as usize]
                    }
                    Scene::Director => self.cue(&mut director)?,
                }
            }
            let directs = matches!(scene, Scene::Director);
            self.play_frame(wanted, directs.then_some(&mut director))?;
        }
        Ok(self.hash)
    }

    /// From -1 to 1.
    fn signed(&mut self) -> f32 {
        self.random.i32(-1000..=1000) as f32 / 1000.0
    }

    fn stick(&mut self) -> Vec2 {
        Vec2::new(self.signed(), self.signed())
    }

    fn change_mind(&mut self) -> Result<()> {
        match self.random.u32(..12) {
            0..3 => self.move_stick = self.stick(),
            3 => self.move_stick = Vec2::ZERO,
            4 => self.look = LookInput::from_stick(self.stick()),
            5 => self.look = LookInput::from_mouse(self.stick() * 40.0),
            6 => self.look = LookInput::default(),
            7 => self.look.zoom = self.signed() / 10.0,
            8 => self.cameras.shake("shake", 0.8)?,
            9 => self.cameras.impulse("shake", self.other.feet, 1.0)?,
            10 => self.cameras.recoil(Angles::new(0.01, 0.05))?,
            _ => {
                let json = serde_json::to_string(&self.cameras.save())?;
                self.cameras.restore(&serde_json::from_str(&json)?)?;
            }
        }
        Ok(())
    }

    fn cue(&mut self, director: &mut Director) -> Result<(), Error> {
        match self.random.u32(..16) {
            0 => director.cue(Cue::speak(PLAYER, OTHER)),
            1 => director.cue(Cue::speak(OTHER, PLAYER)),
            2 => director.cue(Cue::gun_fight(OTHER)),
            3 => director.cue(Cue::close_fight(OTHER)),
            4 => director.cue(Cue::explore()),
            _ => Ok(()),
        }
    }

    fn play_frame(&mut self, wanted: &str, director: Option<&mut Director>) -> Result<()> {
        let dt = self.random.u32(8..30) as f32 / 1000.0;
        self.run(dt);
        let subjects = [self.player, self.other];
        let frame = Frame::new(dt, &subjects).with_look(self.look);

        let mut request = Request::new(wanted);
        if self
            .cameras
            .rig()
            .camera(wanted)?
            .camera_type()
            .can(Ability::FilmsTwo)
        {
            request.target = Some(OTHER);
        }
        self.cameras.request("follow")?;
        self.cameras.request(request)?;
        if let Some(shot) =
            director.and_then(|director| director.direct(&frame, &self.world, &self.cameras))
        {
            self.cameras.request(shot)?;
        }
        let view = self.cameras.update(&frame, &self.world);

        let candidates = [Candidate::new(OTHER, self.other.core(Vec3::Y))];
        let situation = Situation::new(
            dt,
            *self.cameras.gameplay_view(),
            self.player.core(Vec3::Y),
            &candidates,
        );
        self.targeting
            .update(&situation.with_look(self.look), &self.world);

        self.note(&view.view_matrix().to_cols_array());
        self.note(
            &view
                .projection_matrix(DepthRange::ZeroToOne)
                .to_cols_array(),
        );
        self.note(&[view.lens.focus_distance, view.cut.into()]);
        self.note(&self.cameras.aim(&self.world, Vec2::ZERO).point.to_array());
        self.note(&self.targeting.assist(self.look).stick.to_array());
        Ok(())
    }

    /// The player moves by the view, as in a lockstep game, so any difference in it grows.
    fn run(&mut self, dt: f32) {
        let direction = self.cameras.move_direction(self.move_stick);
        let chest = self.player.feet + Vec3::Y;
        let goal = chest + direction * (RUN_SPEED * dt);
        let reached = Probe::new(&self.world, &[]).slide(chest, goal, self.player.radius);
        self.player.feet = reached.with_y(0.0);
        self.player.facing = direction.normalize_or(self.player.facing);
    }

    /// Adds numbers to the FNV-1a hash, a word at a time.
    fn note(&mut self, numbers: &[f32]) {
        const PRIME: u64 = 0x0100_0000_01b3;
        for number in numbers {
            // Rust leaves open which zero is the larger, so -0 counts as 0.
            let bits = (number + 0.0).to_bits();
            self.hash = (self.hash ^ u64::from(bits)).wrapping_mul(PRIME);
        }
    }
}
