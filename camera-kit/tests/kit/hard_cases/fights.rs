//! Two fighters, where walls or their sizes leave no easy view of both.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::parts::Ability;
use camera_kit::*;
use fastrand::Rng;

use crate::support::*;

const ENEMY: u64 = 2;
/// Tries of each case on each camera.
const SEEDS: u64 = 12;
/// Degrees a second. A view that turns faster than this is a whip.
const WHIP: f32 = 360.0;
/// Seconds that a camera may take to find an enemy who has come into the player's sight.
const TIME_TO_FIND: f32 = 0.75;
/// A camera of a designer's own, which has the shared parts and nothing else to help it.
const OWN_CAMERA: &str = "own";
/// `lock_on` without those parts.
const BARE_CAMERA: &str = "bare";

/// Every stock type of parts that films two or a group, and a designer's own list.
fn fight_cameras_of_parts() -> Vec<&'static str> {
    let films_several = |camera_type: &&CameraType| {
        let films_group = camera_type.settings().get("frames_group") == Ok(&true.into());
        camera_type.is_made_of_parts() && (camera_type.can(Ability::FilmsTwo) || films_group)
    };
    let registry = stock_registry();
    let stock = registry.iter().filter(films_several).map(CameraType::name);
    stock.chain([OWN_CAMERA]).collect()
}

/// Those, and the shots that the director films fights with. Its other shots are for actors who stand.
fn fight_cameras() -> Vec<&'static str> {
    [&fight_cameras_of_parts()[..], &["gun_fight", "close_fight"]].concat()
}

/// A floor, the player at the origin, and a request for `camera` that has yet to be played.
fn fight(camera: &str, enemy: Subject) -> Play {
    let rig = format!(
        "version = 1
        [cameras.{OWN_CAMERA}]
        parts = ['subject', 'behind', 'tilt', 'arm', 'vantage', 'boom', 'keep_in_frame']
        [cameras.{BARE_CAMERA}]
        extends = 'lock_on'
        remove_parts = ['vantage', 'keep_in_frame']"
    );
    let mut play = Play::with_rig(parse_rig(&rig, &stock_registry()).unwrap(), camera);
    play.stage.floor();
    play.mode = Mode::Combat;
    play.others.push(enemy);
    play.ask(Request::new(camera).with_target(ENEMY));
    play
}

fn enemy_at(feet: Vec3, height: f32) -> Subject {
    Subject::new(ENEMY, feet)
        .with_role(Role::Target)
        .with_size(height, height / 5.0)
}

/// Runs a case on every camera and seed.
fn for_every_fight(case: impl Fn(&'static str, &mut Rng)) {
    for_each_seed(&fight_cameras(), case);
}

fn for_each_seed(cameras: &[&'static str], case: impl Fn(&'static str, &mut Rng)) {
    for_each(cameras, |camera| {
        let mut failures = Vec::new();
        for seed in 0..SEEDS {
            if let Err(message) = catch_panic(|| case(camera, &mut Rng::with_seed(seed))) {
                failures.push(format!("seed {seed}: {message}"));
            }
        }
        assert!(failures.is_empty(), "{}", failures.join("; "));
    });
}

/// Whether someone's head, chest or hips are in the picture with nothing before them.
fn sees(play: &Play, fighter: &Subject) -> bool {
    [0.92, 0.72, 0.5].iter().any(|fraction| {
        let point = fighter.feet + Vec3::Y * (fraction * fighter.height);
        play.view().frustum().contains(point) && !play.stage.blocked(play.eye(), point)
    })
}

#[track_caller]
fn assert_sees_both(play: &Play) {
    assert!(sees(play, &play.player), "the player is lost");
    assert!(sees(play, &play.others[0]), "the enemy is lost");
}

/// Plays with `direct` placing the fighters at each time, and holds the view to its promises: it
/// keeps the player, finds an enemy whom the player sees, and moves smoothly.
#[track_caller]
fn assert_keeps_up(play: &mut Play, seconds: f32, mut direct: impl FnMut(&mut Play, f32)) {
    let mut player_lost = Stretch::default();
    let mut enemy_lost = Stretch::default();
    for frame in 0..(seconds * HZ) as u32 {
        direct(play, frame as f32 / HZ);
        play.step(1.0 / HZ);
        let enemy = &play.others[0];
        let [ours, theirs] = [&play.player, enemy].map(|one| one.head_or_default(Vec3::Y));
        player_lost.add_frame(!sees(play, &play.player));
        enemy_lost.add_frame(!play.stage.blocked(ours, theirs) && !sees(play, enemy));
    }
    assert_under(player_lost.longest(), A_MOMENT);
    assert_under(enemy_lost.longest(), TIME_TO_FIND);
    assert_is_smooth(play);
}

#[track_caller]
fn assert_is_smooth(play: &Play) {
    assert_eq!(play.cuts(), 0);
    assert_under(play.worst_pop(), POP);
    assert_under(play.worst_jolt(), JOLT);
    assert_under(play.fastest_turn(), WHIP);
    assert_under(play.worst_roll(), 0.01);
}

/// Eases from 0 to 1 in so many seconds.
fn eased(time: f32, seconds: f32) -> f32 {
    smoothstep(0.0, seconds, time)
}

#[test]
fn the_cases_here_cover_the_stock_fight_cameras() {
    for camera in ["lock_on", "melee", "group"] {
        assert!(fight_cameras().contains(&camera), "{camera}");
    }
}

#[test]
fn an_enemy_who_circles_a_player_against_a_wall_stays_in_view() {
    for_every_fight(|camera, random| {
        let apart = between(random, 1.2, 4.0);
        let wall_z = between(random, 0.4, 1.5);
        let mut play = fight(camera, enemy_at(Vec3::NEG_Z * apart, 1.8));
        play.stage.wall([-30.0, 0.0, wall_z], [30.0, 9.0, 9.0]);
        play.settle();
        assert_sees_both(&play);

        // From one end of the wall to the other and back, at up to 4 m/s.
        assert_keeps_up(&mut play, 8.0, |play, time| {
            let angle = 1.5 * eased(time, 1.0) * (time * 2.7 / apart).sin();
            play.others[0].feet = Quat::from_rotation_y(angle) * Vec3::NEG_Z * apart;
        });
    });
}

#[test]
fn a_boss_is_framed_with_a_player_whose_back_is_to_a_wall() {
    for_every_fight(|camera, random| {
        let height = between(random, 4.0, 12.0);
        let apart = height / 5.0 + between(random, 1.0, 5.0);
        let wall_z = between(random, 0.5, 4.0);
        let mut play = fight(camera, enemy_at(Vec3::NEG_Z * apart, height));
        play.stage.wall([-60.0, 0.0, wall_z], [60.0, 40.0, 9.0]);

        play.step(1.0 / HZ);
        assert_sees_both(&play);
        play.settle();
        assert_sees_both(&play);

        let resting = play.eye();
        play.run_inspecting(2.0, |play| assert_under(play.eye().distance(resting), 0.01));
    });
}

/// The control for the case above: a boom alone does lose one of the two.
#[test]
fn without_the_framing_parts_a_boss_at_a_wall_is_not_framed() {
    let mut play = fight(BARE_CAMERA, enemy_at(Vec3::NEG_Z * 5.0, 10.0));
    play.stage.wall([-60.0, 0.0, 1.0], [60.0, 40.0, 9.0]);
    play.settle();
    assert!(!sees(&play, &play.player) || !sees(&play, &play.others[0]));
}

#[test]
fn an_enemy_high_overhead_is_framed_with_the_player() {
    for_every_fight(|camera, random| {
        let altitude = between(random, 8.0, 12.0);
        let ground = Quat::from_rotation_y(between(random, -3.0, 3.0)) * Vec3::NEG_Z;
        let ground = ground * between(random, 0.0, 4.0);
        let mut play = fight(camera, enemy_at(ground, 1.8));
        play.settle();

        assert_keeps_up(&mut play, 5.0, |play, time| {
            play.others[0].feet.y = altitude * eased(time, 2.5);
        });
        assert_sees_both(&play);
    });
}

#[test]
fn where_both_cannot_fit_the_player_wins() {
    for_every_fight(|camera, random| {
        // A shaft, with the enemy hovering in it.
        let half = between(random, 1.0, 1.5);
        let hovering = Vec3::new(0.0, between(random, 8.0, 14.0), -0.5);
        let mut play = fight(camera, enemy_at(hovering, 1.8));
        for side in [-half, half] {
            play.stage.wall([side, 0.0, -9.0], [side * 9.0, 30.0, 9.0]);
            play.stage.wall([-9.0, 0.0, side], [9.0, 30.0, side * 9.0]);
        }
        play.run_inspecting(3.0, |play| assert!(sees(play, &play.player)));
    });
}

#[test]
fn an_enemy_around_a_corner_is_shown_whenever_the_player_sees_it() {
    for_every_fight(|camera, random| {
        // The player stands beside the end of a thick wall, and the enemy walks along its far face.
        let side = if random.bool() { 1.0 } else { -1.0 };
        let corner = Vec3::new(side * between(random, 0.5, 1.0), 0.0, -0.3);
        let start = Vec3::NEG_Z * between(random, 2.0, 4.0);
        let mut play = fight(camera, enemy_at(start, 1.8));
        play.stage.wall(corner, [side * 30.0, 9.0, 30.0]);
        play.settle();

        let end = start + Vec3::X * side * between(random, 2.0, 4.0);
        assert_keeps_up(&mut play, 5.0, |play, time| {
            play.others[0].feet = start.lerp(end, eased(time, 2.0));
        });
        assert_sees_both(&play);
    });
}

#[test]
fn a_pursuit_around_a_corner_keeps_the_player_and_finds_the_enemy_again() {
    const SPEED: f32 = 5.0;
    for_every_fight(|camera, random| {
        // A corridor that runs to -Z and turns to +X, 12 m on. The fighters keep to its middle.
        let half = between(random, 1.0, 2.0);
        let delay = between(random, 0.5, 0.9);
        let place_at = |time: f32| {
            let along = SPEED * time.max(0.0) * eased(time, 0.5) - 12.0;
            let rounded = (along + along.hypot(half / 2.0)) / 2.0;
            Vec3::new(rounded, 0.0, rounded - along - 12.0)
        };
        let mut play = fight(camera, enemy_at(place_at(0.0), 1.8));
        play.stage.wall([half, 0.0, half - 12.0], [40.0, 9.0, 20.0]);
        play.stage.wall([-half, 0.0, -20.0], [-9.0, 9.0, 20.0]);
        play.stage
            .wall([-9.0, 0.0, -half - 12.0], [40.0, 9.0, -20.0]);
        play.player.feet = place_at(delay);
        play.settle();

        assert_keeps_up(&mut play, 6.0, |play, time| {
            play.player.feet = place_at(delay + time * eased(time, 0.5));
            play.others[0].feet = place_at(time);
        });
        assert_sees_both(&play);
    });
}

#[test]
fn a_running_fight_past_thin_poles_stays_smooth() {
    for_every_fight(|camera, random| {
        let apart = between(random, 1.5, 4.0);
        let poles_z = between(random, 0.6, 4.0);
        let mut play = fight(camera, enemy_at(Vec3::NEG_Z * apart, 1.8));
        for index in 0..10 {
            let foot = Vec3::new(6.0 + 2.7 * index as f32, 0.0, poles_z);
            play.stage.wall(foot, foot + Vec3::new(0.1, 6.0, 0.1));
        }
        play.settle();

        assert_keeps_up(&mut play, 7.0, |play, time| {
            play.velocity = Vec3::X * 5.0 * eased(time, 0.5);
            play.others[0].feet += play.velocity / HZ;
        });
    });
}

#[test]
fn a_giant_at_arms_length_that_leaps_over_or_is_rolled_under_never_flips_the_view() {
    /// Degrees. Any steeper and the horizon is lost.
    const STEEPEST: f32 = 70.0;
    for_every_fight(|camera, random| {
        let height = between(random, 6.0, 10.0);
        let start = Vec3::new(between(random, -0.3, 0.3), 0.0, -1.0);
        let leap = random.bool().then(|| between(random, 3.0, 7.0));
        let mut play = fight(camera, enemy_at(start, height));
        play.settle();
        assert_sees_both(&play);

        assert_keeps_up(&mut play, 4.0, |play, time| {
            let progress = eased(time, 1.2);
            let passed = Vec3::Z * (4.0 * progress);
            match leap {
                Some(top) => {
                    let arc = Vec3::Y * (4.0 * top * progress * (1.0 - progress));
                    play.others[0].feet = start + passed + arc;
                }
                None => play.player.feet = -passed,
            }
            assert_under(play.degrees().y.abs(), STEEPEST);
        });
        assert_sees_both(&play);
    });
}

/// The director does the same for its shots, by their anchors.
#[test]
fn a_fight_camera_starts_on_the_bearing_of_the_view_that_it_takes_over() {
    for_each_seed(&fight_cameras_of_parts(), |camera, random| {
        let yaw = between(random, -60.0, 60.0);
        let mut play = fight(camera, enemy_at(Vec3::NEG_Z * 2.0, 1.8));
        let request = play.request.unwrap();
        play.ask("follow");
        let angles = Angles::from_degrees(yaw, -15.0);
        play.cameras.set_angles(angles).unwrap();
        play.settle();
        let bearing_of = |play: &Play| play.offset().with_y(0.0).normalize();
        let before = bearing_of(&play);

        play.ask(request.with_blend(Blend::new(0.05)));
        play.run(0.05);
        assert_under(before.angle_between(bearing_of(&play)).to_degrees(), 20.0);
    });
}

#[test]
fn a_calm_fight_costs_few_more_queries_than_following() {
    let queries_of = |camera: &str| {
        let mut play = fight(camera, enemy_at(Vec3::NEG_Z * 2.0, 1.8));
        play.settle();
        let mut total = 0;
        play.run_inspecting(1.0, |play| total += play.spent);
        total as f32 / HZ
    };
    for_each(&fight_cameras(), |camera| {
        assert_under(queries_of(camera), queries_of("follow") + 2.0);
    });
}
