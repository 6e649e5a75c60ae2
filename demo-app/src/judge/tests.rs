//! Each check, on a view that fails it and on the like that doesn't.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::{Lens, Pose, RenderCamera, Subject};
use clap::Parser;
use rapier3d::prelude::{Collider, ColliderBuilder};

use super::*;
use crate::options::Options;
use crate::palette::STONE;
use crate::render::{Model, Shape};
use crate::session::Session;

const PLAYER: u64 = 1;
const DT: f32 = 1.0 / 60.0;
/// The eye is level with the player's chest, and looks along -Z at it.
const EYE: Vec3 = Vec3::new(0.0, 1.3, 4.0);
const HALFWAY: Vec3 = Vec3::new(0.0, 1.3, 2.0);

/// What one frame has. It starts as a still view of a player in the open.
struct Set {
    view: RenderCamera,
    player: Subject,
    things: Vec<Model>,
    level: Option<Collider>,
    player_opacity: f32,
    films_player: bool,
    has_reticle: bool,
    is_flicked: bool,
}

impl Set {
    fn new() -> Self {
        Self {
            view: RenderCamera::new(Pose::new(EYE, Quat::IDENTITY), Lens::default()),
            player: Subject::new(PLAYER, Vec3::ZERO),
            things: Vec::new(),
            level: None,
            player_opacity: 1.0,
            films_player: true,
            has_reticle: false,
            is_flicked: false,
        }
    }

    fn add(&mut self, shape: Shape, centre: Vec3, size: f32, opacity: f32) {
        let model = Model::new(shape, centre, Vec3::splat(size), STONE);
        self.things.push(Model { opacity, ..model });
    }

    /// A level of one large triangle that faces the eye.
    fn add_level_at(&mut self, z: f32) {
        let corners = [[-9.0, -9.0, z], [9.0, -9.0, z], [0.0, 9.0, z]].map(Vec3::from);
        let mesh = ColliderBuilder::trimesh(corners.to_vec(), vec![[0, 1, 2]]);
        self.level = Some(mesh.unwrap().build());
    }

    fn show_to(mut self, judge: &mut Judge) {
        let centre = self.player.feet + Vec3::Y * 0.9;
        let mut body = Model::new(Shape::Cylinder, centre, Vec3::new(0.5, 1.8, 0.5), STONE);
        body.id = PLAYER;
        body.opacity = self.player_opacity;
        self.things.push(body);
        let filmed = self.films_player.then_some(self.player);
        let sample = Sample {
            picture: Picture {
                view: self.view,
                models: &self.things,
                fades: &[],
                level: self.level.as_ref(),
            },
            player: self.player,
            dt: DT,
            filmed: filmed.as_slice(),
            has_reticle: self.has_reticle,
            is_flicked: self.is_flicked,
        };
        judge.add(&sample, "follow");
    }
}

/// Judges a still view, which `change` alters for `frames` frames in the middle.
fn judge_with(frames: u32, change: impl Fn(&mut Set)) -> Judge {
    const START: u32 = 10;

    let mut judge = Judge::default();
    for frame in 0..2 * START + frames {
        let mut set = Set::new();
        if (START..START + frames).contains(&frame) {
            change(&mut set);
        }
        set.show_to(&mut judge);
    }
    judge
}

/// Which checks have faults, each named once.
fn faults_with(frames: u32, change: impl Fn(&mut Set)) -> Vec<Check> {
    let judge = judge_with(frames, change);
    let mut checks: Vec<_> = judge.faults().map(|fault| fault.check).collect();
    checks.dedup();
    checks
}

#[test]
fn a_hidden_player_is_a_fault_unless_it_is_brief_or_meant() {
    let behind_a_box = |set: &mut Set| set.add(Shape::Cube, HALFWAY, 1.0, 1.0);
    assert_eq!(faults_with(20, behind_a_box), [Check::Hidden]);
    assert_eq!(faults_with(10, behind_a_box), []);

    let behind_the_level = |set: &mut Set| set.add_level_at(2.0);
    assert_eq!(faults_with(20, behind_the_level), [Check::Hidden]);
    let faded_out = |set: &mut Set| set.player_opacity = 0.0;
    assert_eq!(faults_with(20, faded_out), [Check::Hidden]);
    let behind_a_faded_box = |set: &mut Set| set.add(Shape::Cube, HALFWAY, 1.0, 0.2);
    assert_eq!(faults_with(20, behind_a_faded_box), []);

    let off_screen = |set: &mut Set| set.player.feet.x = 6.0;
    assert_eq!(faults_with(20, off_screen), [Check::Hidden]);
    let not_filmed = |set: &mut Set| {
        off_screen(set);
        set.films_player = false;
    };
    assert_eq!(faults_with(20, not_filmed), []);
}

#[test]
fn a_fast_turn_is_a_whip_unless_it_is_the_players_own() {
    let turn = |set: &mut Set, degrees_a_second: f32| {
        set.view.pose.rotation = Quat::from_rotation_y(degrees_a_second.to_radians() * DT);
    };
    assert_eq!(faults_with(5, |set| turn(set, 400.0)), [Check::Whip]);
    assert_eq!(faults_with(5, |set| turn(set, 320.0)), []);
    let flick = |set: &mut Set| {
        turn(set, 900.0);
        set.is_flicked = true;
    };
    assert_eq!(faults_with(5, flick), []);
}

#[test]
fn a_jump_of_the_eye_is_a_pop_unless_the_player_makes_it_too() {
    let jump = |set: &mut Set, metres: f32| set.view.pose.position.z -= metres;
    assert_eq!(faults_with(5, |set| jump(set, 0.3)), [Check::Pop]);
    assert_eq!(faults_with(5, |set| jump(set, 0.2)), []);
    let together = |set: &mut Set| {
        jump(set, 0.3);
        set.player.feet.z -= 0.3;
    };
    assert_eq!(faults_with(5, together), []);
}

#[test]
fn a_cut_is_neither_a_pop_nor_a_whip() {
    let mut judge = Judge::default();
    for frame in 0..10 {
        let mut set = Set::new();
        if frame >= 5 {
            set.view.pose = Pose::looking_at([4.0, 1.3, 0.0], Vec3::Y, Vec3::Y);
        }
        set.view.cut = frame == 5;
        set.show_to(&mut judge);
    }
    assert_eq!(judge.to_string(), "judged=10 faults=0\n");
}

#[test]
fn one_frame_in_anything_that_is_drawn_at_all_is_a_fault() {
    for shape in [Shape::Cube, Shape::Cylinder, Shape::Cone, Shape::Ball] {
        let around_the_eye = |opacity| faults_with(1, |set| set.add(shape, EYE, 2.0, opacity));
        assert_eq!(around_the_eye(1.0), [Check::Clipped]);
        assert_eq!(around_the_eye(0.1), [Check::Clipped]);
        assert_eq!(around_the_eye(0.0), []);
    }
    let level_ahead = |gap: f32| faults_with(1, |set| set.add_level_at(EYE.z - gap));
    assert_eq!(level_ahead(0.05), [Check::Clipped]);
    assert_eq!(level_ahead(0.15), []);
}

#[test]
fn a_lasting_dither_over_most_of_the_screen_is_a_fault() {
    let faded_box =
        |frames, size| faults_with(frames, |set| set.add(Shape::Cube, HALFWAY, size, 0.2));
    assert_eq!(faded_box(20, 3.0), [Check::Veiled]);
    assert_eq!(faded_box(10, 3.0), []);
    assert_eq!(faded_box(20, 1.0), []);
}

#[test]
fn a_character_that_stays_under_the_reticle_is_a_fault() {
    let aiming_with_player_at = |x: f32| {
        faults_with(20, |set| {
            set.has_reticle = true;
            set.player.feet.x = x;
        })
    };
    assert_eq!(aiming_with_player_at(0.0), [Check::ReticleCovered]);
    assert_eq!(aiming_with_player_at(-0.6), []);
}

#[test]
fn the_report_gives_each_faults_frames_and_cameras() {
    let judge = judge_with(20, |set| set.player_opacity = 0.0);
    let report = "frames 11 to 30 (follow): the subject isn't seen\njudged=40 faults=1\n";
    assert_eq!(judge.to_string(), report);
}

#[test]
fn the_character_leaves_the_way_ahead_in_view_in_the_crawl_space() {
    /// A fraction of half the screen's height: about the far opening, as seen from the near one.
    const WAY_AHEAD: f32 = 0.1;

    let options = Options::parse_from(["demo", "--scene", "adventure", "--autoplay"]);
    let mut session = Session::new(&options).unwrap();
    let mut frames_inside = 0;
    for _ in 0..2700 {
        let controls = vec![Controls::default()];
        session.advance(controls, Some(DT), 1.78, false).unwrap();
        let game = &session.game;
        let player = game.subjects_for(&game.players[0])[0];
        let is_under_the_roof = player.feet.x > 18.0 && (3.5..8.0).contains(&player.feet.z);
        if is_under_the_roof {
            let picture = Picture {
                view: *session.cameras().view(),
                models: &render::models(game, game.steps_back(0.0)),
                fades: &[],
                level: None,
            };
            assert!(
                !picture.has_at_centre(&player, WAY_AHEAD),
                "{}",
                player.feet
            );
            frames_inside += 1;
        }
    }
    assert!(frames_inside > 60, "{frames_inside}");
}
