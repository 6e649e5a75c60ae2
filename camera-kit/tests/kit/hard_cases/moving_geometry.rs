//! Doors, crates, lifts and trains. The harness checks tunnelling in each one's own frame of
//! reference.

use camera_kit::glam::Vec3;

use crate::support::*;

/// A door that slides shut across the view.
struct Door {
    /// Metres from the eye along +Z, so a negative one is between the eye and the player.
    from_eye: f32,
    speed: f32,
}

const DOORS: [Door; 5] = [
    Door {
        from_eye: 0.0,
        speed: 1.0,
    },
    Door {
        from_eye: 0.0,
        speed: 6.0,
    },
    Door {
        from_eye: -0.7,
        speed: 1.0,
    },
    Door {
        from_eye: -0.7,
        speed: 6.0,
    },
    Door {
        from_eye: 0.15,
        speed: 3.0,
    },
];

#[test]
fn a_door_that_closes_on_the_camera_pushes_it_clear() {
    const DOORWAY_WIDTH: f32 = 3.0;
    for_every_type(exemptions::CLOSING_DOOR, |trial| {
        for door in DOORS {
            let mut play = Play::on_floor(trial.camera);
            if trial.has_change("its turn rate is 0") {
                play.set(trial.camera, "turn_rate", 0.0);
            }
            let z = play.settle().pose.position.z + door.from_eye;
            let stage = &mut play.stage;
            stage.wall([-30.0, 0.0, z - 0.05], [-1.5, 30.0, z + 0.05]);
            stage.wall([1.5, 0.0, z - 0.05], [30.0, 30.0, z + 0.05]);
            let leaf = stage.wall([-4.5, 0.0, z - 0.04], [-1.5, 30.0, z + 0.04]);

            let mut gap = DOORWAY_WIDTH;
            let mut blindness = Blindness::default();
            play.run_with(5.0, |play| {
                blindness.watch(play);
                let step = gap.min(door.speed / HZ);
                play.stage.shift(leaf, Vec3::X * step);
                gap -= step;
            });
            trial.expect("on the subject's side", play.eye().z < z);
            trial.expect("sees the player", play.sees_player());
            trial.at_most("seconds unseen", blindness.longest(), A_MOMENT);
            trial.at_most("cuts", play.cuts() as f32, 1.0);
        }
    });
}

#[test]
fn a_door_that_squeezes_the_eye_against_a_wall_never_pushes_it_through() {
    const WALL_X: f32 = 0.3;
    for thickness in [0.02, 0.1, 0.3] {
        let mut play = Play::on_floor("follow");
        // Stepping aside, it could go around the wall's end.
        play.set("follow", "sidestep", 0.0);
        play.stage
            .wall([WALL_X, 0.0, 2.0], [WALL_X + thickness, 30.0, 9.0]);
        play.settle();
        assert_over(play.eye().z, 2.5);

        // The door ends up against the wall.
        let door = play.stage.wall([-4.0, 0.0, 2.0], [-1.0, 30.0, 9.0]);
        for _ in 0..65 {
            play.stage.shift(door, Vec3::X * 0.02);
            play.step(1.0 / HZ);
            assert!(play.eye().x < WALL_X);
        }
    }
}

#[test]
fn a_crate_that_swings_onto_the_eye_pushes_any_guarded_camera_clear() {
    const HALF_SIZE: f32 = 0.15;
    for_every_type(exemptions::SWINGING_CRATE, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.assists_off();
        let resting = play.settle().pose;
        let behind_eye = resting.to_world([0.03, 0.02, 1.0]);
        let swinging = play
            .stage
            .wall(behind_eye - HALF_SIZE, behind_eye + HALF_SIZE);
        let mut furthest_push = 0.0f32;
        play.run_with(0.5, |play| {
            play.stage.shift(swinging, resting.forward() * 2.0 / HZ);
            furthest_push = furthest_push.max(play.eye().distance(resting.position));
        });
        trial.at_least("furthest push", furthest_push, HALF_SIZE);
    });
}

#[test]
fn a_lift_carries_the_camera_with_no_lag() {
    const SLOW_HZ: f32 = 30.0;
    for_every_type(exemptions::LIFT, |trial| {
        for speed in [12.0, -12.0] {
            let mut play = Play::new(trial.camera);
            play.stage.wall([-6.0, -0.05, -6.0], [6.0, 0.0, 6.0]);
            play.stage.wall([-6.0, 2.4, -6.0], [6.0, 2.45, 6.0]);
            // Looking up puts the eye against the floor, and looking down against the ceiling.
            play.stick(0.0, speed);
            play.settle();
            let resting = play.offset();

            play.velocity = Vec3::Y * speed;
            play.player.platform_velocity = play.velocity;
            for _ in 0..60 {
                play.stage.move_as_one(play.velocity / SLOW_HZ);
                let view = play.step(1.0 / SLOW_HZ);
                trial.expect("clear", !play.stage.clips(&view));
                trial.at_most("lag", play.offset().distance(resting), 0.02);
            }
            trial.no_cuts(play.cuts());
        }
    });
}

#[test]
fn a_fast_train_is_as_calm_as_a_room() {
    const VELOCITY: Vec3 = Vec3::new(0.0, 0.0, 30.0);
    for_every_type(exemptions::TRAIN, |trial| {
        let mut play = Play::new(trial.camera);
        let cabin = &mut play.stage;
        cabin.wall([-1.5, -0.1, -6.0], [1.5, 0.0, 6.0]);
        for side in [-1.0, 1.0] {
            cabin.wall([1.5 * side, 0.0, -6.0], [1.6 * side, 2.5, 6.0]);
            cabin.wall([-1.5, 0.0, 2.5 * side], [1.5, 2.5, 2.6 * side]);
        }
        play.velocity = VELOCITY;
        play.player.platform_velocity = VELOCITY;
        play.stick(0.5, 0.0);
        for _ in 0..480 {
            play.stage.move_as_one(VELOCITY / HZ);
            play.step(1.0 / HZ);
            trial.expect("sees the player", play.sees_player());
        }
        trial.no_cuts(play.cuts());
        trial.at_most("pop", play.worst_pop(), POP);
    });
}

/// The control for these cases. The promise doesn't cover a wall that outruns the guard's radius,
/// and this one passes over the eye with no frame in which they touch.
#[test]
#[should_panic(expected = "Tunnel")]
fn the_harness_catches_a_wall_that_passes_over_a_still_eye() {
    let mut play = Play::on_floor("still");
    play.place("still", [0.0, 2.0, 4.0], [0.0, 1.0, 0.0]);
    let wall = play.stage.wall([-9.0, 0.0, 5.0], [9.0, 9.0, 5.1]);
    play.settle();
    play.stage.shift(wall, Vec3::NEG_Z * 2.0);
    play.step(1.0 / HZ);
}
