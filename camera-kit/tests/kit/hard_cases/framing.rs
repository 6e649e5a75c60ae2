//! The subject stays in the picture: in falls, at speed, on a tall screen, and as the view changes.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;
use fastrand::Rng;

use crate::support::*;

/// Metres a second squared, and the fastest that a body falls in m/s, as games have them.
const GRAVITY: f32 = 20.0;
const TERMINAL_SPEED: f32 = 50.0;

#[test]
fn a_leap_from_a_cliff_is_seen_all_the_way_and_lands_with_no_pop() {
    for_every_type(exemptions::LEAP, |trial| {
        for height in [10.0, 40.0, 150.0] {
            let mut play = Play::new(trial.camera);
            play.stage.wall([-50.0, -0.4, 0.0], [50.0, 0.0, 50.0]);
            play.stage
                .wall([-99.0, -height - 1.0, -99.0], [99.0, -height, 99.0]);
            play.player.feet.z = 1.0;
            play.settle();

            let mut blindness = Blindness::default();
            play.run_with(7.0, |play| {
                blindness.watch(play);
                play.velocity.z = (play.velocity.z - GRAVITY / HZ).max(-4.0);
                if play.player.feet.z < -play.player.radius {
                    let to_ground = play.player.feet.y + height;
                    let falling = (play.velocity.y - GRAVITY / HZ).max(-TERMINAL_SPEED);
                    play.velocity.y = falling.max(-to_ground * HZ);
                }
            });
            trial.at_most("seconds unseen", blindness.longest(), A_MOMENT);
            trial.at_most("pop", play.worst_pop(), POP);
            trial.no_cuts(play.cuts());
        }
    });
}

/// A bend that is taken at half a radian a second, and starts at the origin heading for -Z.
struct Bend {
    speed: f32,
}

impl Bend {
    const TURN_RATE: f32 = 0.5;

    fn heading(&self, time: f32) -> Vec3 {
        Quat::from_rotation_y(Self::TURN_RATE * time) * Vec3::NEG_Z
    }

    fn place(&self, time: f32) -> Vec3 {
        let radius = self.speed / Self::TURN_RATE;
        (self.heading(time).cross(Vec3::Y) - Vec3::X) * radius
    }
}

#[test]
fn a_car_among_roadside_posts_is_never_lost_or_left() {
    const SECONDS: f32 = 5.0;
    for_every_type(exemptions::FAST_ROAD, |trial| {
        for (seed, speed) in [(1, 30.0), (2, 80.0)] {
            let road = Bend { speed };
            let mut random = Rng::with_seed(seed);
            let mut play = Play::on_floor(trial.camera);
            for _ in 0..60 {
                let time = between(&mut random, 1.5, SECONDS);
                let side = if random.bool() { 1.0 } else { -1.0 };
                let gap = between(&mut random, 1.3, 3.0);
                let post = road.place(time) + road.heading(time).cross(Vec3::Y) * side * gap;
                play.stage.wall(post - 0.2, post + Vec3::new(0.2, 6.0, 0.2));
            }
            play.player = play.player.with_velocity(Vec3::NEG_Z * speed);

            let mut blindness = Blindness::default();
            let mut usual_distance = 0.0f32;
            for frame in 0..(SECONDS * HZ) as u16 {
                let time = f32::from(frame) / HZ;
                play.player.feet = road.place(time);
                play.player.facing = road.heading(time);
                play.player.velocity = Some(road.heading(time) * speed);
                play.step(1.0 / HZ);
                blindness.watch(&play);
                if time < 1.0 {
                    usual_distance = usual_distance.max(play.distance());
                }
                trial.at_most(
                    "metres left behind",
                    (play.distance() - usual_distance).max(0.0),
                    6.0,
                );
            }
            trial.at_most("seconds unseen", blindness.longest(), A_MOMENT);
            trial.no_cuts(play.cuts());
        }
    });
}

#[test]
fn a_portrait_screen_shows_the_subject() {
    for_every_type(exemptions::NONE, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.aspect = 9.0 / 19.5;
        play.settle();
        trial.expect("shows the player", play.shows_player());
    });
}

#[test]
fn a_blend_with_a_placed_camera_opposite_neither_whips_nor_loses_the_subject() {
    /// Degrees a second from which a turn is a whip.
    const WHIP: f32 = 360.0;
    for_every_type(exemptions::OPPOSITE_BLEND, |trial| {
        let mut play = Play::on_floor(trial.camera);
        let opposite = play
            .settle()
            .pose
            .forward()
            .with_y(0.0)
            .normalize_or(Vec3::NEG_Z)
            * 7.0;
        let position = Some(opposite + Vec3::new(0.2, 2.5, 0.0));
        play.add("opposite", "pan", [("position", position.into())]);

        let mut blindness = Blindness::default();
        let mut time = 0.0f32;
        for camera in ["opposite", trial.camera] {
            play.ask(camera);
            play.run_with(3.0, |play| {
                blindness.watch(play);
                time += 1.0 / HZ;
                play.player.feet.x = 0.4 * (1.0 - (2.0 * time).cos());
            });
        }
        trial.at_most("seconds unseen", blindness.longest(), 0.0);
        trial.at_most("turn rate", play.fastest_turn(), WHIP);
        trial.at_most("pop", play.worst_pop(), POP);
    });
}

#[test]
fn spectating_a_distant_player_is_a_cut_to_where_that_players_own_camera_would_be() {
    const FAR: Vec3 = Vec3::new(120.0, 0.0, -160.0);
    for_every_type(exemptions::SPECTATING, |trial| {
        let far_player = Subject::new(2, FAR).with_facing(Vec3::X);
        let spectate = Request::new(trial.camera).with_subject(far_player.id);
        let mut play = Play::on_floor(trial.camera);
        let mut their_own = Play::on_floor(trial.camera);
        play.settle();
        for play in [&mut play, &mut their_own] {
            play.others.push(far_player);
            play.ask(spectate);
            play.step(1.0 / HZ);
        }
        trial.expect("cuts at once", play.view().cut);
        trial.at_most("metres apart", play.eye().distance(their_own.eye()), 0.01);
    });
}

#[test]
fn an_isometric_view_never_cuts_the_ground_away_however_far_it_is_zoomed_out() {
    for size in [14.0, 200.0] {
        let mut play = Play::on_floor("isometric");
        play.set("isometric", "size", size);
        play.look.zoom = -1.0;
        play.run_inspecting(3.0, |play| {
            let near_corners = &play.view().frustum().corners()[..4];
            assert!(near_corners.iter().all(|corner| corner.y > 0.0), "{size} m");
        });
        assert_over(play.view().lens.half_extents(0.0).y, size);
    }
}

#[test]
fn a_strategy_view_that_is_turned_or_panned_into_a_tower_climbs_over_it() {
    let tower = [Vec3::new(14.0, 0.0, -5.0), Vec3::new(24.0, 40.0, 5.0)];
    let inputs: [fn(&mut Play); 3] = [
        |play| play.stick(0.4, 0.0),
        |play| play.stick(1.0, 0.0),
        |play| play.look.fly = Vec3::new(0.7, 0.0, -0.7),
    ];
    for input in inputs {
        let mut play = Play::on_floor("strategy");
        play.set("strategy", "rest_pitch", -10.0);
        play.stage.wall(tower[0], tower[1]);
        play.settle();
        input(&mut play);
        let mut highest = 0.0f32;
        play.run_inspecting(6.0, |play| {
            assert_eq!(play.last_breach(), None);
            highest = highest.max(play.eye().y);
        });
        assert_over(highest, 35.0);
        assert_eq!(play.cuts(), 0);
    }
}
