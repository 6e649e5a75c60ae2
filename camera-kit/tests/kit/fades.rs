//! How things are drawn when the eye is in or near them, and what an orthographic view fades.

use camera_kit::glam::{Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, Group, InteractionGroups};

use crate::support::*;

const BUSH: u64 = 7;
/// The opacity that the game leaves faded things.
const FADED: f32 = 0.2;
/// The group that a [`Stage`] takes to be see-through.
const SEE_THROUGH: Group = Group::GROUP_2;

fn add_see_through(play: &mut Play, id: u64, shape: ColliderBuilder, centre: Vec3) {
    let groups = InteractionGroups::all().with_memberships(SEE_THROUGH);
    let shape = shape.translation(centre).user_data(id.into());
    play.stage.add(shape.collision_groups(groups));
}

fn opacity_of(play: &Play, id: u64) -> f32 {
    let fade = play.cameras.fades().find(|fade| fade.id == id);
    fade.map_or(1.0, |fade| fade.opacity(FADED))
}

/// The opacity of a bush on the line of sight, whose near side is `gap` metres from the eye.
fn opacity_of_bush_at(camera: &str, gap: f32) -> f32 {
    const RADIUS: f32 = 0.3;

    let mut play = Play::on_floor(camera);
    let eye = play.settle().pose.position;
    let centre = eye.move_towards(play.player.core(Vec3::Y), gap + RADIUS);
    add_see_through(&mut play, BUSH, ColliderBuilder::ball(RADIUS), centre);
    play.run(0.5);
    opacity_of(&play, BUSH)
}

#[test]
fn a_bush_in_the_way_leaves_a_trace_unless_it_is_close_to_the_eye() {
    assert_near(opacity_of_bush_at("follow", 2.8), FADED, 1e-6);
    assert_eq!(opacity_of_bush_at("follow", 0.8), 0.0);
}

#[test]
fn an_eye_that_backs_into_a_bush_never_sees_its_inside() {
    const RADIUS: f32 = 1.0;

    let mut play = Play::on_floor("follow");
    play.assists_off();
    let centre = play.settle().pose.position + Vec3::Z * 3.0;
    add_see_through(&mut play, BUSH, ColliderBuilder::ball(RADIUS), centre);
    play.velocity = Vec3::Z * 8.0;
    let mut frames_inside = 0;
    play.run_inspecting(2.0, |play| {
        if play.eye().distance(centre) < RADIUS + play.view().lens.near {
            frames_inside += 1;
            assert_eq!(opacity_of(play, BUSH), 0.0);
        }
    });
    assert!(frames_inside > 10, "{frames_inside}");
    assert_eq!(opacity_of(&play, BUSH), 1.0);
}

/// The opacity of a car 4 m long, whose capsule is far shorter.
fn opacity_of_own_car(camera: &str) -> f32 {
    let mut play = Play::on_floor(camera);
    play.player = play.player.with_size(1.4, 0.6);
    let body = ColliderBuilder::cuboid(0.9, 0.6, 2.0);
    add_see_through(&mut play, PLAYER, body, Vec3::Y * 0.6);
    play.settle();
    opacity_of(&play, PLAYER)
}

#[test]
fn a_car_is_hidden_from_an_eye_in_its_body_and_not_from_one_behind_it() {
    assert_eq!(opacity_of_own_car("bumper"), 0.0);
    assert_eq!(opacity_of_own_car("chase"), 1.0);
}

#[test]
fn an_orthographic_view_fades_what_covers_a_subject_that_is_off_its_centre() {
    let opacity_of_bush = |toward_eye: fn(&Play) -> Vec3| {
        let mut play = Play::on_floor("isometric");
        play.set("isometric", "screen_position", Vec2::X * 0.7);
        play.settle();
        let centre = play.player.core(Vec3::Y) + toward_eye(&play) * 10.0;
        add_see_through(&mut play, BUSH, ColliderBuilder::ball(0.5), centre);
        play.run(0.5);
        opacity_of(&play, BUSH)
    };
    let covering = opacity_of_bush(|play| -play.view().pose.forward());
    assert_near(covering, FADED, 1e-6);
    let aside = opacity_of_bush(|play| (play.eye() - play.player.core(Vec3::Y)).normalize());
    assert_eq!(aside, 1.0);
}
