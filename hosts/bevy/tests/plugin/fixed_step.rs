//! A player who moves at 64 steps a second is drawn smoothly at 144 frames a second.

use avian3d::prelude as avian;
use bevy::prelude::*;
use bevy_camera_kit::*;
use bevy_rapier3d::prelude as rapier;

use crate::game::{Game, assert_near, headless_app};

const FRAME_RATE: f32 = 144.0;
const STEP_RATE: f32 = 64.0;
const VELOCITY: Vec3 = Vec3::new(0.0, 0.0, -6.0);

struct Outcome {
    /// The most that the player or the eye strayed from steady motion in a frame, in metres.
    stutter: f32,
    /// The player's transform at the end, as the game sees it.
    stepped: Transform,
}

fn play(mut game: Game, smoothing: FixedStepSmoothing) -> Outcome {
    game.entity(game.player).insert(smoothing);
    game.set_rate(FRAME_RATE);
    game.run(2.0);
    let places = |game: &Game| [game.drawn(game.player).translation(), game.eye()];
    let mut stutter = 0.0_f32;
    for _ in 0..40 {
        let before = places(&game);
        game.step();
        for (before, after) in before.into_iter().zip(places(&game)) {
            stutter = stutter.max(after.distance(before + VELOCITY / FRAME_RATE));
        }
    }
    Outcome {
        stutter,
        stepped: *game.transform(game.player),
    }
}

fn assert_is_smoothed_and_otherwise_unchanged(game: fn() -> Game) {
    let plain = play(game(), FixedStepSmoothing::OFF);
    let smoothed = play(game(), FixedStepSmoothing::default());
    assert!(plain.stutter > 0.04, "{}", plain.stutter);
    assert!(smoothed.stutter < 0.001, "{}", smoothed.stutter);
    assert_eq!(smoothed.stepped, plain.stepped);
}

fn on_avian() -> Game {
    let mut app = headless_app(None);
    app.add_plugins((avian::PhysicsPlugins::default(), CameraKitPlugin::avian()));
    let mut game = Game::start(app);
    game.entity(game.player).insert((
        avian::RigidBody::Dynamic,
        avian::GravityScale(0.0),
        avian::LinearVelocity(VELOCITY),
        children![(Transform::default(), avian::Collider::capsule(0.35, 1.1))],
    ));
    game
}

#[test]
fn avian() {
    assert_is_smoothed_and_otherwise_unchanged(on_avian);
}

#[test]
fn avians_own_interpolation_is_left_alone() {
    let [with_ours, without] = [default(), FixedStepSmoothing::OFF].map(|smoothing| {
        let mut game = on_avian();
        game.entity(game.player)
            .insert(avian::TransformInterpolation);
        play(game, smoothing)
    });
    assert!(with_ours.stutter < 0.001, "{}", with_ours.stutter);
    assert_eq!(with_ours.stutter, without.stutter);
}

#[test]
fn rapier_in_the_fixed_schedule() {
    assert_is_smoothed_and_otherwise_unchanged(|| {
        let mut app = headless_app(None);
        let physics = rapier::RapierPhysicsPlugin::<rapier::NoUserData>::default();
        app.insert_resource(rapier::TimestepMode::Fixed {
            dt: 1.0 / STEP_RATE,
            substeps: 1,
        })
        .add_plugins((physics.in_fixed_schedule(), CameraKitPlugin::rapier()));
        let mut game = Game::start(app);
        game.entity(game.player).insert((
            rapier::RigidBody::Dynamic,
            rapier::GravityScale(0.0),
            rapier::Velocity::linear(VELOCITY),
            children![(
                Transform::default(),
                rapier::Collider::capsule_y(0.55, 0.35)
            )],
        ));
        game
    });
}

#[derive(Component)]
struct Mover;

fn with_own_movement() -> Game {
    let mut app = headless_app(None);
    let advance = |mut mover: Single<&mut Transform, With<Mover>>| {
        mover.translation += VELOCITY / STEP_RATE;
    };
    app.add_plugins(CameraKitPlugin::without_walls())
        .add_systems(FixedUpdate, advance);
    Game::start(app)
}

#[test]
fn the_games_own_movement_though_it_turns_the_player_in_every_frame() {
    assert_is_smoothed_and_otherwise_unchanged(|| {
        let mut game = with_own_movement();
        let face_ahead = |mut player: Single<&mut Transform, With<Mover>>| {
            player.look_to(VELOCITY, Vec3::Y);
        };
        game.app.add_systems(Update, face_ahead);
        game.entity(game.player).insert(Mover);
        game
    });
}

#[test]
fn a_parent_that_moves() {
    assert_is_smoothed_and_otherwise_unchanged(|| {
        let mut game = with_own_movement();
        let cart = game.spawn((Mover, Transform::default()));
        game.entity(game.player).insert(ChildOf(cart));
        game
    });
}

#[test]
fn a_teleport_is_not_drawn_on_the_way() {
    for (metres, is_announced) in [(100.0, false), (3.0, true)] {
        let mut game = Game::new();
        let hop = move |player: Single<(&mut Transform, &mut FixedStepSmoothing)>| {
            let (mut transform, mut smoothing) = player.into_inner();
            transform.translation.x = metres - transform.translation.x;
            if is_announced {
                smoothing.skip_step();
            }
        };
        game.app.add_systems(FixedUpdate, hop);
        game.set_rate(FRAME_RATE);
        game.run_with(0.2, |game| {
            let stepped = game.transform(game.player).translation;
            assert_near(game.drawn(game.player).translation(), stepped, 0.0);
        });
    }
}
