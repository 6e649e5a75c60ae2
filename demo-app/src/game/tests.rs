//! The game's rules, with no window.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{Lens, Pose, Ray, RenderCamera, Spline};

use super::damage::{Absorbs, GivesDamage};
use super::enemies::{Enemy, Mind, Temper};
use super::level::{Block, Finish};
use super::swing::{Rope, SpeedCap, Swinger};
use super::traffic::Traffic;
use super::*;
use crate::scenes::{Gait, OWN_LEVEL};

/// A player at the origin of a wide floor.
fn field(gait: Gait) -> Game {
    let cameras: &[&str] = if gait == Gait::Swinging {
        &["swing"]
    } else {
        &["follow"]
    };
    let scene = Box::leak(Box::new(Scene {
        gait,
        cameras,
        start: [0.0, 0.05, 0.0],
        ..OWN_LEVEL
    }));
    let mut game = Game::new(scene, None, &camera_kit::default_rig(), 1).unwrap();
    add(
        &mut game,
        Block::between([-400.0, -1.0, -400.0], [400.0, 0.0, 400.0], [0.5; 3]),
    );
    wait(&mut game, 0.3);
    game
}

fn add(game: &mut Game, block: Block) {
    level::build(&mut game.sim, [block]);
    game.sim.physics.step();
}

fn hold(game: &mut Game, seconds: f32, controls: Controls) {
    for _ in 0..(seconds / STEP).round() as u32 {
        game.update(&[controls], [STEP; 2], 1.5, &mut |_, _, _| {})
            .unwrap();
    }
}

fn wait(game: &mut Game, seconds: f32) {
    hold(game, seconds, Controls::default());
}

fn me(game: &Game) -> Subject {
    game.subjects_for(&game.players[0])[0]
}

fn place_of(game: &Game, entity: Entity) -> Vec3 {
    game.sim.physics.bodies[game.sim.body_of(entity).unwrap()].translation()
}

#[test]
fn the_speed_cap_rises_only_in_the_air_near_it_and_falls_below_nine_tenths() {
    for (speed, airborne, after_a_second) in [
        (19.0, true, 22.0),
        (19.0, false, 20.0),
        (17.9, true, 15.0),
        (0.0, false, 15.0),
    ] {
        assert_eq!(
            SpeedCap(20.0).after(speed, airborne, 1.0),
            SpeedCap(after_a_second)
        );
    }
    assert_eq!(
        SpeedCap(11.0).after(0.0, false, 1.0),
        SpeedCap(SpeedCap::LEAST)
    );
}

#[test]
fn forces_run_no_faster_on_a_diagonal_and_stop_and_jump() {
    let [straight, diagonal] = [Vec2::Y, Vec2::ONE].map(|walk| {
        let mut game = field(Gait::Swinging);
        hold(
            &mut game,
            2.0,
            Controls {
                walk,
                ..Controls::default()
            },
        );
        assert!((me(&game).velocity.unwrap().length() - SpeedCap::LEAST).abs() < 0.01);
        let run = me(&game).feet.length();
        wait(&mut game, 1.0);
        assert!(me(&game).velocity.unwrap().length() < 0.01);
        hold(
            &mut game,
            0.45,
            Controls {
                jump: true,
                ..Controls::default()
            },
        );
        assert!((1.8..2.2).contains(&me(&game).feet.y));
        run
    });
    assert!((straight - diagonal).abs() < 0.01, "{straight} {diagonal}");
}

#[test]
fn the_rope_is_slack_from_a_quarter_to_four_fifths_and_damped_beyond() {
    let rope = Rope {
        anchor: Vec3::ZERO,
        first_length: 20.0,
    };
    let pull = |depth: f32, falling: f32| rope.pull(Vec3::NEG_Y * depth, Vec3::NEG_Y * falling).y;
    assert_eq!([pull(5.1, 9.0), pull(15.9, 9.0)], [0.0; 2]);
    assert!(pull(4.0, 0.0) < 0.0 && pull(18.0, 0.0) == 2.0 * pull(17.0, 0.0));
    assert!(pull(17.0, 1.0) > pull(17.0, 0.0) && pull(17.0, 0.0) > 0.0);
}

#[test]
fn the_grapple_catches_only_on_marked_surfaces_in_range_and_in_sight() {
    for (distance, finish, screened, catches) in [
        (20.0, Finish::Marked, false, true),
        (20.0, Finish::Stone, false, false),
        (45.0, Finish::Marked, false, false),
        (20.0, Finish::Marked, true, false),
    ] {
        let mut game = field(Gait::Swinging);
        add(
            &mut game,
            Block::between(
                [-9.0, 0.0, -distance],
                [9.0, 20.0, -distance - 1.0],
                [0.5; 3],
            )
            .with(finish),
        );
        if screened {
            add(
                &mut game,
                Block::between([-9.0, 0.0, -10.0], [9.0, 20.0, -11.0], [0.5; 3]),
            );
        }
        let hand = Vec3::Y * 5.0;
        let caught = swing::catch(
            &game.sim,
            Ray {
                origin: hand,
                direction: Vec3::NEG_Z,
            },
            hand,
        );
        assert_eq!(
            caught.map(|point| point.distance(Vec3::new(0.0, 5.0, -distance)) < 0.05),
            catches.then_some(true)
        );
        game.players[0]
            .filming
            .cameras
            .set_angles(Default::default())
            .unwrap();
        hold(
            &mut game,
            0.1,
            Controls {
                grapple: true,
                ..Controls::default()
            },
        );
        assert_eq!(
            game.sim
                .entities
                .get::<&Swinger>(game.players[0].entity)
                .unwrap()
                .rope
                .is_some(),
            catches
        );
    }
}

#[test]
fn barrels_chain_but_not_through_a_wall_and_their_blasts_shake_the_view() {
    let mut game = field(Gait::Walking);
    add(
        &mut game,
        Block::between([7.3, 0.0, -12.0], [7.6, 3.0, -4.0], [0.5; 3]),
    );
    let barrels = [0.0, 3.0, 6.0, 8.5].map(|x| props::barrel(&mut game.sim, x, -8.0));
    let boxed = props::wooden_crate(&mut game.sim, [1.5, 0.0, -8.0]);
    wait(&mut game, 0.1);
    game.sim.entities.spawn((GivesDamage::blow(
        Vec3::new(0.0, 0.5, -8.0),
        0.1,
        25.0,
        game.players[0].entity,
    ),));
    wait(&mut game, 0.6);
    assert_eq!(
        barrels.map(|barrel| game.sim.entities.contains(barrel)),
        [false, false, false, true]
    );
    assert!(!game.sim.entities.contains(boxed) && game.sim.tally.of("blasts") == 3);
    let cameras = &game.players[0].filming.cameras;
    assert!(
        cameras
            .view()
            .pose
            .rotation
            .angle_between(cameras.gameplay_view().pose.rotation)
            > 1e-3
    );
}

#[test]
fn shots_cost_energy_which_comes_back() {
    let mut game = field(Gait::Walking);
    hold(
        &mut game,
        0.5,
        Controls {
            shoot: true,
            ..Controls::default()
        },
    );
    assert_eq!(game.sim.tally.of("misses"), 5);
    wait(&mut game, 4.0);
    assert_eq!(game.players[0].gadget.energy, 1.0);
}

#[test]
fn the_character_faces_its_lock_and_a_locked_shot_can_miss() {
    let mut game = field(Gait::Walking);
    let dummy = enemies::spawn(
        &mut game.sim,
        Temper::Harmless,
        [4.0, 0.0, -12.0],
        [4.0, 0.0, -12.0],
    );
    hold(
        &mut game,
        STEP,
        Controls {
            toggle_lock: true,
            ..Controls::default()
        },
    );
    for _ in 0..30 {
        wait(&mut game, 1.5);
        hold(
            &mut game,
            STEP,
            Controls {
                shoot: true,
                ..Controls::default()
            },
        );
    }
    assert!(
        me(&game)
            .facing
            .angle_between(place_of(&game, dummy).with_y(0.0))
            < 0.02
    );
    assert!(
        game.sim.tally.of("hits") >= 12 && game.sim.tally.of("misses") >= 2,
        "{:?}",
        game.sim.tally
    );
}

#[test]
fn a_shot_switch_opens_its_gate() {
    let mut game = field(Gait::Walking);
    let gate = props::switch(
        &mut game.sim,
        [0.0, 1.5, -5.0],
        [[5.0, 0.0, 0.0], [6.0, 2.0, 1.0]],
        [0.0, 3.0, 0.0],
    );
    hold(
        &mut game,
        STEP,
        Controls {
            toggle_lock: true,
            ..Controls::default()
        },
    );
    wait(&mut game, 1.0);
    assert_eq!(place_of(&game, gate).y, 1.0);
    hold(
        &mut game,
        STEP,
        Controls {
            shoot: true,
            ..Controls::default()
        },
    );
    wait(&mut game, 1.0);
    assert!(place_of(&game, gate).y == 4.0 && game.players[0].targeting.lock().is_none());
}

#[test]
fn an_enemy_notices_chases_and_strikes_until_the_player_dies_and_comes_back() {
    let (mut game, mut states) = (field(Gait::Walking), Vec::new());
    let brawler = enemies::spawn(
        &mut game.sim,
        Temper::Brawler,
        [0.0, 0.0, -18.0],
        [0.0, 0.0, -10.0],
    );
    while game.sim.tally.of("respawns") == 0 && states.len() < 3000 {
        wait(&mut game, STEP);
        states.push(std::mem::discriminant(
            &game.sim.entities.get::<&Enemy>(brawler).unwrap().mind,
        ));
    }
    states.dedup();
    let expected = [
        Mind::Patrol,
        Mind::Alert(0.0),
        Mind::Chase(0.0),
        Mind::WindUp(0.0),
        Mind::Recover(0.0),
        Mind::Chase(0.0),
    ];
    assert_eq!(
        states[..6],
        expected.map(|mind| std::mem::discriminant(&mind))
    );
    assert!(
        game.sim.tally.of("deaths") == 1
            && game
                .sim
                .entities
                .get::<&Absorbs>(game.players[0].entity)
                .unwrap()
                .left
                == 100.0
    );
}

#[test]
fn far_things_sleep_and_wake_when_the_player_comes_near() {
    let mut game = field(Gait::Walking);
    let far = enemies::spawn(
        &mut game.sim,
        Temper::Harmless,
        [0.0, 0.0, -70.0],
        [9.0, 0.0, -70.0],
    );
    wait(&mut game, 2.0);
    assert!(place_of(&game, far).x == 0.0 && game.subjects_for(&game.players[0]).len() == 1);
    hold(
        &mut game,
        4.0,
        Controls {
            walk: Vec2::Y,
            ..Controls::default()
        },
    );
    assert!(place_of(&game, far).x > 1.0);
}

fn road() -> Spline {
    Spline::new([[0.0, 0.0, 300.0], [0.0, 0.0, -300.0]]).unwrap()
}

#[test]
fn traffic_stops_for_what_is_ahead_and_goes_on_when_that_has_gone() {
    let mut game = field(Gait::Driving);
    let car = traffic::spawn(&mut game.sim, &road(), 260.0, [0.5; 3]);
    wait(&mut game, 6.0);
    assert!(
        (4.2..9.0).contains(&place_of(&game, car).z)
            && game.sim.tally.of("wrecks") == 0
            && me(&game).feet.length() < 0.1
    );
    hold(
        &mut game,
        3.0,
        Controls {
            drive: Vec2::Y,
            ..Controls::default()
        },
    );
    assert!(game.sim.entities.get::<&Traffic>(car).unwrap().speed > 5.0);
}

#[test]
fn traffic_that_is_hit_is_handed_to_physics() {
    let mut game = field(Gait::Driving);
    let car = traffic::spawn(&mut game.sim, &road(), 312.0, [0.5; 3]);
    hold(
        &mut game,
        5.0,
        Controls {
            drive: Vec2::Y,
            ..Controls::default()
        },
    );
    assert!(
        game.sim.physics.bodies[game.sim.body_of(car).unwrap()].is_dynamic()
            && game.sim.tally.of("wrecks") == 1
    );
}

#[test]
fn a_far_car_is_recycled_only_from_and_to_where_nobody_looks() {
    for (looking, expected_side) in [(Vec3::Z, None), (Vec3::NEG_Z, Some(1.0))] {
        let mut game = field(Gait::Driving);
        let car = traffic::spawn(&mut game.sim, &road(), 100.0, [0.5; 3]);
        let view = RenderCamera::new(
            Pose::looking_at(Vec3::Y, Vec3::Y + looking, Vec3::Y),
            Lens::default(),
        );
        let sphere = Sphere {
            centres: vec![Vec3::ZERO],
            views: vec![view.frustum()],
        };
        for _ in 0..200 {
            influence::step(&mut game.sim, &sphere);
            traffic::recycle(&mut game.sim, &sphere);
        }
        let z = place_of(&game, car).z;
        assert_eq!((z.abs() < 100.0).then_some(z.signum()), expected_side);
    }
}
