//! NaN, infinity and other nonsense, from the game, its world or its own cameras.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;

use crate::support::*;

/// The parts of a frame that can hold a bad number.
#[derive(Clone, Copy)]
struct FrameInput {
    dt: f32,
    player: Subject,
    look: LookInput,
    up: Vec3,
    aspect: f32,
}

impl FrameInput {
    /// The game as it stands, with no time passing.
    fn of(play: &Play) -> Self {
        Self {
            dt: 0.0,
            player: play.player,
            look: play.look,
            up: play.up,
            aspect: play.aspect,
        }
    }

    fn give_to(self, play: &mut Play) {
        play.player = self.player;
        play.look = self.look;
        play.up = self.up;
        play.aspect = self.aspect;
    }
}

/// Spoils a frame, with the bad number that it is given or with one of its own.
type Spoiler = fn(&mut FrameInput, f32);

const BAD_PLAYER: Fault = Fault::BadSubject(PLAYER);
const SPOILERS: [(Fault, Spoiler); 11] = [
    (BAD_PLAYER, |input, bad| input.player.feet.x = bad),
    (BAD_PLAYER, |input, bad| input.player.facing.y = bad),
    (BAD_PLAYER, |input, bad| input.player.height = bad),
    (BAD_PLAYER, |input, bad| {
        input.player.velocity = Some(Vec3::splat(bad));
    }),
    (BAD_PLAYER, |input, _| input.player.feet.z = 1e30),
    (Fault::BadTime, |input, bad| input.dt = bad),
    (Fault::BadTime, |input, _| input.dt = -0.01),
    (Fault::BadInput, |input, bad| input.look.stick.x = bad),
    (Fault::BadInput, |input, bad| input.look.mouse.y = bad),
    (Fault::BadFrame, |input, bad| input.up.x = bad),
    (Fault::BadFrame, |input, bad| input.aspect = bad),
];

#[test]
fn a_bad_frame_holds_the_view_and_reports_and_the_next_good_one_recovers() {
    for_every_type(exemptions::BAD_FRAME, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.velocity = Vec3::NEG_Z * 3.0;
        play.settle();
        let steady = play.offset();
        for (fault, spoil) in SPOILERS {
            for bad_number in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
                let before = play.view();
                let good = FrameInput::of(&play);
                let mut bad = good;
                spoil(&mut bad, bad_number);
                bad.give_to(&mut play);
                trial.expect("holds the view", play.frame(bad.dt, bad.dt) == before);
                trial.expect("reports", play.cameras.fault() == Some(fault));

                good.give_to(&mut play);
                trial.expect("recovers with no cut", !play.step(1.0 / HZ).cut);
                trial.expect("no fault afterwards", play.cameras.fault().is_none());
                trial.at_most("drift", play.offset().distance(steady), 0.005);
            }
        }
    });
}

#[test]
fn a_bad_bystander_is_reported_and_does_not_stop_the_camera() {
    for_every_type(exemptions::BAD_BYSTANDER, |trial| {
        let mut play = Play::new(trial.camera);
        if play.has_setting(trial.camera, "threat_pull_back") {
            play.set(trial.camera, "threat_pull_back", 3.0);
        }
        let bystander = Subject::new(2, Vec3::NAN).with_role(Role::Target);
        play.others.push(bystander);
        play.velocity = Vec3::X;
        play.settle();
        trial.expect("sees the player", play.sees_player());
        let fault = Fault::BadSubject(bystander.id);
        trial.expect("reports", play.cameras.fault() == Some(fault));
    });
}

#[test]
fn a_target_that_stays_nan_does_not_stop_the_camera() {
    let mut play = Play::new("follow");
    let target = Subject::new(2, Vec3::X).with_role(Role::Target);
    play.others.push(target);
    play.ask(Request::new("follow").with_target(target.id));
    play.run(1.0);
    play.others[0].feet = Vec3::NAN;
    play.velocity = Vec3::X * 5.0;
    play.settle();
    assert!(play.sees_player());
    assert!(play.distance() < 5.0);
}

#[test]
fn bad_arguments_are_refused() {
    #[track_caller]
    fn assert_invalid(result: Result<(), Error>) {
        assert!(matches!(result, Err(Error::Invalid { .. })), "{result:?}");
    }
    let mut cameras = Manager::new(default_rig());

    let follow = Request::new("follow");
    let nowhere = Pose::new(Vec3::NAN, Quat::IDENTITY);
    assert_invalid(cameras.request(follow.with_blend(Blend::new(f32::NAN))));
    assert_invalid(cameras.request(follow.with_anchor(nowhere)));
    assert_invalid(cameras.request_persistent("zone", follow.with_blend(Blend::new(-1.0))));
    assert_invalid(cameras.shake("shake", f32::NAN));
    assert_invalid(cameras.set_angles(Angles::new(f32::INFINITY, 0.0)));
    assert_invalid(cameras.add_angles(Angles::new(0.0, f32::NAN)));
    assert_invalid(cameras.shift_origin(Vec3::NAN));

    let bad_value = Override::new("aim", "zoom", f32::NAN);
    let bad_ease = Override::new("aim", "zoom", 2.0).with_ease(f32::NAN, 0.0);
    assert_invalid(cameras.set_override("zoom", bad_value));
    assert_invalid(cameras.set_override("zoom", bad_ease));

    assert_eq!(cameras.move_direction([f32::NAN, 1.0]), Vec3::ZERO);
    assert!(cameras.aim(&EmptyWorld, [f32::NAN, 0.0]).point.is_finite());
}

struct NonsenseWorld;

impl World for NonsenseWorld {
    fn sweep(&self, _: &Sweep, _: &Filter) -> Option<Hit> {
        Some(Hit::new(f32::NAN, Vec3::NAN, 9, Surface::Solid))
    }

    fn overlap(&self, _: Vec3, _: f32, _: &Filter) -> Option<Overlap> {
        Some(Overlap::new(Vec3::NAN, 9))
    }
}

#[test]
fn a_world_that_answers_nonsense_gives_no_nan() {
    const FRAMES_EACH: usize = 20;
    for_every_type(exemptions::NONSENSE_WORLD, |trial| {
        let mut cameras = Manager::new(rig_of_every_type(Pose::default()));
        let in_turn = [trial.camera, "aim", "spring_arm", trial.camera];
        for frame in 0..FRAMES_EACH * in_turn.len() {
            cameras.request(in_turn[frame / FRAMES_EACH]).unwrap();
            let subjects = [Subject::new(PLAYER, Vec3::X * frame as f32 * 0.1)];
            let view = cameras.update(&Frame::new(0.02, &subjects), &NonsenseWorld);
            trial.expect("valid pose", view.pose.is_valid());
            let no_room = cameras.guarded().is_some_and(|guarded| guarded.no_room);
            trial.expect("reports no room", no_room);
        }
    });
}

/// Sits at the subject's feet. Once their x has been 0, its state is NaN until it is restarted.
#[derive(Clone, Default)]
struct Fragile {
    offset: f32,
}

impl GameCamera for Fragile {
    fn update(&mut self, cx: &mut Context) -> Shot {
        self.offset += 0.0 / cx.subject.feet.x;
        let eye = cx.subject.feet + self.offset;
        Shot::new(Pose::new(eye, Quat::IDENTITY), cx.lens)
    }
}

#[test]
fn a_camera_that_proposes_nan_is_held_and_restarted() {
    let mut rig = Rig::default();
    let fragile = CameraType::new("fragile", "Divides by x.", Fragile::default());
    rig.add_camera("fragile", &fragile).unwrap();
    let mut play = Play::with_rig(rig, "fragile");

    play.player.feet.x = 1.0;
    assert_eq!(play.step(0.1).pose.position.x, 1.0);
    assert_eq!(play.cameras.fault(), None);

    play.player.feet.x = 0.0;
    assert_eq!(play.step(0.1).pose.position.x, 1.0);
    assert_eq!(play.cameras.fault(), Some(Fault::BadShot("fragile".into())));

    play.player.feet.x = 2.0;
    assert_eq!(play.step(0.1).pose.position.x, 2.0);
    assert_eq!(play.cameras.fault(), None);
}
