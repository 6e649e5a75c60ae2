//! The game's rules, with no window.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{Angles, Lens, Pose, Ray, RenderCamera, Spline};

use super::damage::{Damage, Health};
use super::enemies::{Enemy, EnemyKind, EnemyState};
use super::level::{Block, Finish};
use super::swing::{Rope, SpeedCap};
use super::traffic::Traffic;
use super::*;
use crate::palette::STONE;

/// A player at the origin of a wide floor.
fn field(locomotion: Locomotion) -> Game {
    let setup = Setup {
        locomotion,
        plot: Plot::None,
        cameras: match locomotion {
            Locomotion::Swinging => &["swing"],
            _ => &["follow"],
        },
        start: Vec3::new(0.0, 0.05, 0.0),
        build: |_, _| {},
    };
    let mut game = Game::new(&setup, None, &camera_kit::default_rig(), 1).unwrap();
    let floor = Block::between([-400.0, -1.0, -400.0], [400.0, 0.0, 400.0], STONE);
    add(&mut game, floor);
    wait(&mut game, 0.3);
    game
}

fn add(game: &mut Game, block: Block) {
    level::build(&mut game.sim, [block]);
    game.sim.physics.step();
}

/// Plays for a time, with the controls that `press` sets.
fn hold(game: &mut Game, seconds: f32, press: impl Fn(&mut Controls)) {
    let mut controls = Controls::default();
    press(&mut controls);
    let time = FrameTime {
        game: STEP,
        real: STEP,
    };
    for _ in 0..(seconds / STEP).round() as u32 {
        game.update(&[controls], time, 1.5, &mut |_, _, _| {})
            .unwrap();
    }
}

fn wait(game: &mut Game, seconds: f32) {
    hold(game, seconds, |_| {});
}

fn me(game: &Game) -> Subject {
    game.subjects_for(&game.players[0])[0]
}

fn my_speed(game: &Game) -> f32 {
    me(game).velocity.unwrap().length()
}

fn position_of(game: &Game, entity: Entity) -> Vec3 {
    game.sim.physics.bodies[game.sim.body_of(entity).unwrap()].translation()
}

#[test]
fn the_speed_cap_rises_only_in_the_air_near_it_and_falls_below_nine_tenths() {
    let in_the_air = |cap, speed| SpeedCap(cap).after(speed, true, 1.0).0;
    let on_the_ground = |cap, speed| SpeedCap(cap).after(speed, false, 1.0).0;
    assert_eq!(in_the_air(20.0, 19.0), 22.0);
    assert_eq!(on_the_ground(20.0, 19.0), 20.0);
    assert_eq!(in_the_air(20.0, 17.9), 15.0);
    assert_eq!(on_the_ground(20.0, 0.0), 15.0);
    assert_eq!(on_the_ground(11.0, 0.0), SpeedCap::MIN);
}

/// Returns how far the run went.
fn run_stop_and_jump(walk: Vec2) -> f32 {
    let mut game = field(Locomotion::Swinging);
    hold(&mut game, 2.0, |controls| controls.walk = walk);
    assert!((my_speed(&game) - SpeedCap::MIN).abs() < 0.01);
    let distance = me(&game).feet.length();

    wait(&mut game, 1.0);
    assert!(my_speed(&game) < 0.01);

    hold(&mut game, 0.45, |controls| controls.jump = true);
    assert!((1.8..2.2).contains(&me(&game).feet.y));
    distance
}

#[test]
fn forces_run_no_faster_on_a_diagonal_and_stop_and_jump() {
    let straight = run_stop_and_jump(Vec2::Y);
    let diagonal = run_stop_and_jump(Vec2::ONE);
    assert!((straight - diagonal).abs() < 0.01, "{straight} {diagonal}");
}

#[test]
fn the_rope_is_slack_from_a_quarter_to_four_fifths_and_damped_beyond() {
    let rope = Rope {
        anchor: Vec3::ZERO,
        first_length: 20.0,
    };
    let pull = |depth: f32, falling: f32| rope.pull(Vec3::NEG_Y * depth, Vec3::NEG_Y * falling).y;
    assert_eq!(pull(5.1, 9.0), 0.0);
    assert_eq!(pull(15.9, 9.0), 0.0);
    assert!(pull(4.0, 0.0) < 0.0);
    assert!(pull(17.0, 0.0) > 0.0);
    assert_eq!(pull(18.0, 0.0), 2.0 * pull(17.0, 0.0));
    assert!(pull(17.0, 1.0) > pull(17.0, 0.0));
}

fn wall_ahead(distance: f32, finish: Finish) -> Block {
    Block::between([-9.0, 0.0, -distance], [9.0, 20.0, -distance - 1.0], STONE).with(finish)
}

/// Checks where a grapple shot straight ahead catches, and that holding the control agrees.
#[track_caller]
fn check_grapple(walls: &[Block], expected: Option<Vec3>) {
    let mut game = field(Locomotion::Swinging);
    for &wall in walls {
        add(&mut game, wall);
    }
    let hand = Vec3::Y * 5.0;
    let view = Ray {
        origin: hand,
        direction: Vec3::NEG_Z,
    };
    let caught = swing::grapple_point(&game.sim, view, hand);
    match expected {
        Some(point) => assert!(caught.unwrap().distance(point) < 0.05),
        None => assert_eq!(caught, None),
    }

    let cameras = &mut game.players[0].filming.cameras;
    cameras.set_angles(Angles::default()).unwrap();
    hold(&mut game, 0.1, |controls| controls.grapple = true);
    let rope = swing::rope_of(&game.sim, game.players[0].entity);
    assert_eq!(rope.is_some(), expected.is_some());
}

#[test]
fn the_grapple_catches_only_on_marked_surfaces_in_range_and_in_sight() {
    let marked = wall_ahead(20.0, Finish::Marked);
    check_grapple(&[marked], Some(Vec3::new(0.0, 5.0, -20.0)));
    check_grapple(&[wall_ahead(20.0, Finish::Stone)], None);
    check_grapple(&[wall_ahead(45.0, Finish::Marked)], None);
    check_grapple(&[marked, wall_ahead(10.0, Finish::Stone)], None);
}

#[test]
fn barrels_chain_but_not_through_a_wall_and_their_blasts_shake_the_view() {
    let mut game = field(Locomotion::Walking);
    let wall = Block::between([7.3, 0.0, -12.0], [7.6, 3.0, -4.0], STONE);
    add(&mut game, wall);
    let barrels = [0.0, 3.0, 6.0, 8.5].map(|x| props::barrel(&mut game.sim, x, -8.0));
    let wooden_crate = props::wooden_crate(&mut game.sim, [1.5, 0.0, -8.0]);
    wait(&mut game, 0.1);

    let blow = Damage::blow(Vec3::new(0.0, 0.5, -8.0), 0.1, 25.0, game.players[0].entity);
    game.sim.entities.spawn((blow,));
    wait(&mut game, 0.6);

    let survived = barrels.map(|barrel| game.sim.entities.contains(barrel));
    assert_eq!(survived, [false, false, false, true]);
    assert!(!game.sim.entities.contains(wooden_crate));
    assert_eq!(game.sim.tally.of("blasts"), 3);
    let cameras = &game.players[0].filming.cameras;
    let shaken = cameras.view().pose.rotation;
    let steady = cameras.gameplay_view().pose.rotation;
    assert!(shaken.angle_between(steady) > 1e-3);
}

#[test]
fn shots_cost_energy_which_comes_back() {
    let mut game = field(Locomotion::Walking);
    hold(&mut game, 0.5, |controls| controls.shoot = true);
    assert_eq!(game.sim.tally.of("misses"), 5);
    wait(&mut game, 4.0);
    assert_eq!(game.players[0].gadget.energy, 1.0);
}

#[test]
fn the_character_faces_its_lock_and_a_locked_shot_can_miss() {
    let mut game = field(Locomotion::Walking);
    let spot = [4.0, 0.0, -12.0];
    let dummy = enemies::spawn(&mut game.sim, EnemyKind::Harmless, spot, spot);
    hold(&mut game, STEP, |controls| controls.toggle_lock = true);
    for _ in 0..30 {
        wait(&mut game, 1.5);
        hold(&mut game, STEP, |controls| controls.shoot = true);
    }
    let to_dummy = position_of(&game, dummy).with_y(0.0);
    assert!(me(&game).facing.angle_between(to_dummy) < 0.02);
    let tally = &game.sim.tally;
    assert!(tally.of("hits") >= 12, "{tally}");
    assert!(tally.of("misses") >= 2, "{tally}");
}

#[test]
fn a_shot_switch_opens_its_gate() {
    let mut game = field(Locomotion::Walking);
    let travel = [0.0, 3.0, 0.0];
    let gate = props::gate(&mut game.sim, [5.0, 0.0, 0.0], [6.0, 2.0, 1.0], travel);
    props::switch(&mut game.sim, [0.0, 1.5, -5.0], gate);
    hold(&mut game, STEP, |controls| controls.toggle_lock = true);
    wait(&mut game, 1.0);
    assert_eq!(position_of(&game, gate).y, 1.0);

    hold(&mut game, STEP, |controls| controls.shoot = true);
    wait(&mut game, 1.0);
    assert_eq!(position_of(&game, gate).y, 4.0);
    assert!(game.players[0].targeting.lock().is_none());
}

#[test]
fn an_enemy_notices_chases_and_strikes_until_the_player_dies_and_comes_back() {
    use EnemyState::*;
    let mut game = field(Locomotion::Walking);
    let brawler = enemies::spawn(
        &mut game.sim,
        EnemyKind::Brawler,
        [0.0, 0.0, -18.0],
        [0.0, 0.0, -10.0],
    );
    let mut states = Vec::new();
    while game.sim.tally.of("respawns") == 0 && states.len() < 3000 {
        wait(&mut game, STEP);
        states.push(game.sim.entities.get::<&Enemy>(brawler).unwrap().state);
    }
    states.dedup();
    assert_eq!(states[..6], [Patrol, Alert, Chase, WindUp, Recover, Chase]);
    assert_eq!(game.sim.tally.of("deaths"), 1);
    let player = game.players[0].entity;
    assert_eq!(
        game.sim.entities.get::<&Health>(player).unwrap().left,
        100.0
    );
}

/// The player's health after a gunner's first shot, which it answers with `walk`.
fn health_after_a_shot(walk: Vec2) -> f32 {
    let mut game = field(Locomotion::Walking);
    let spot = [0.0, 0.0, -6.0];
    enemies::spawn(&mut game.sim, EnemyKind::Gunner, spot, spot);
    for _ in 0..600 {
        if game.sim.tally.of("attacks") == 0 {
            wait(&mut game, STEP);
        }
    }
    assert_eq!(game.sim.tally.of("attacks"), 1);
    hold(&mut game, 0.7, |controls| controls.walk = walk);
    let player = game.players[0].entity;
    game.sim.entities.get::<&Health>(player).unwrap().left
}

#[test]
fn a_gunners_shot_can_be_dodged_after_it_is_fired() {
    assert!(health_after_a_shot(Vec2::ZERO) < 90.0);
    assert_eq!(health_after_a_shot(Vec2::X), 100.0);
}

#[test]
fn a_plane_that_meets_a_wall_starts_again() {
    let mut game = field(Locomotion::Flying);
    add(&mut game, wall_ahead(60.0, Finish::Stone));
    wait(&mut game, 2.0);
    assert_eq!(game.sim.tally.of("respawns"), 1);
    assert!(me(&game).feet.z > -20.0);
}

#[test]
fn far_things_sleep_and_wake_when_the_player_comes_near() {
    let mut game = field(Locomotion::Walking);
    let far = enemies::spawn(
        &mut game.sim,
        EnemyKind::Harmless,
        [0.0, 0.0, -70.0],
        [9.0, 0.0, -70.0],
    );
    wait(&mut game, 2.0);
    assert_eq!(position_of(&game, far).x, 0.0);
    assert_eq!(game.subjects_for(&game.players[0]).len(), 1);

    hold(&mut game, 4.0, |controls| controls.walk = Vec2::Y);
    assert!(position_of(&game, far).x > 1.0);
}

/// Puts a car on a straight road toward -Z, whose 300th metre is at the origin.
fn spawn_traffic(game: &mut Game, along: f32) -> Entity {
    let road = Spline::new([[0.0, 0.0, 300.0], [0.0, 0.0, -300.0]]).unwrap();
    traffic::spawn(&mut game.sim, &road, along, STONE)
}

#[test]
fn traffic_stops_for_what_is_ahead_and_goes_on_when_that_has_gone() {
    let mut game = field(Locomotion::Driving);
    let car = spawn_traffic(&mut game, 260.0);
    wait(&mut game, 6.0);
    assert!((4.2..9.0).contains(&position_of(&game, car).z));
    assert_eq!(game.sim.tally.of("wrecks"), 0);
    assert!(me(&game).feet.length() < 0.1);

    hold(&mut game, 3.0, |controls| controls.drive = Vec2::Y);
    assert!(game.sim.entities.get::<&Traffic>(car).unwrap().speed > 5.0);
}

#[test]
fn traffic_that_is_hit_is_handed_to_physics() {
    let mut game = field(Locomotion::Driving);
    let car = spawn_traffic(&mut game, 312.0);
    hold(&mut game, 5.0, |controls| controls.drive = Vec2::Y);
    assert!(game.sim.physics.bodies[game.sim.body_of(car).unwrap()].is_dynamic());
    assert_eq!(game.sim.tally.of("wrecks"), 1);
}

/// The z that a car ends at if it starts at 200, while a player at the origin looks one way.
fn z_after_recycling(looking: Vec3) -> f32 {
    let mut game = field(Locomotion::Driving);
    let car = spawn_traffic(&mut game, 100.0);
    let pose = Pose::looking_at(Vec3::Y, Vec3::Y + looking, Vec3::Y);
    let sphere = SphereOfInfluence {
        centres: vec![Vec3::ZERO],
        views: vec![RenderCamera::new(pose, Lens::default()).frustum()],
    };
    for _ in 0..200 {
        influence::step(&mut game.sim, &sphere);
        traffic::recycle(&mut game.sim, &sphere);
    }
    position_of(&game, car).z
}

#[test]
fn a_far_car_is_recycled_only_from_and_to_where_nobody_looks() {
    assert!(z_after_recycling(Vec3::Z).abs() >= 100.0);
    assert!((0.0..100.0).contains(&z_after_recycling(Vec3::NEG_Z)));
}
