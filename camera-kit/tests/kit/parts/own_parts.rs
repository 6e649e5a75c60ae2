//! A game's own parts, and lists that are refused.

use camera_kit::glam::Vec3;
use camera_kit::parts::{Carry, Draft, Part, PartType, Stage};
use camera_kit::*;

use super::{TARGET_OFFSET, assert_at, playing};
use crate::support::*;

settings! {
    struct TetherSettings {
        /// How far the subject goes before the target is dragged after it.
        tether_length: f32 = 1.0, Metres, 0.0..=10.0;
    }
}

/// Drags the target behind the subject.
#[derive(Clone, Default)]
struct Tether {
    end: Vec3,
}

impl Part for Tether {
    type Settings = TetherSettings;
    const STAGE: Stage = Stage::Target;

    fn start(&mut self, _: &TetherSettings, _: &Context, draft: &mut Draft, _: Option<&Handover>) {
        self.end = draft.target;
    }

    fn update(&mut self, settings: &TetherSettings, _: &mut Context, draft: &mut Draft) {
        let slack = (self.end - draft.target).clamp_length_max(settings.tether_length);
        self.end = draft.target + slack;
        draft.target = self.end;
    }

    fn carry(&mut self, jump: &Carry) {
        jump.point(&mut self.end);
    }
}

/// Rolls by a degree for each setting that it finds in its context.
#[derive(Clone, Default)]
struct CountSettings;

impl Part for CountSettings {
    type Settings = ();
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, (): &(), cx: &mut Context, draft: &mut Draft) {
        assert!(cx.settings.get("distance").is_err());
        assert_eq!(
            cx.settings.read::<TetherSettings>(),
            TetherSettings::default()
        );
        draft.roll += (cx.settings.iter().count() as f32).to_radians();
    }
}

settings! {
    struct ClashingSettings {
        /// The `arm` has one of these.
        distance: f32 = 1.0;
    }
}

#[derive(Clone, Default)]
struct Clashing;

impl Part for Clashing {
    type Settings = ClashingSettings;
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, settings: &ClashingSettings, _: &mut Context, draft: &mut Draft) {
        draft.roll += settings.distance;
    }
}

fn registry() -> Registry {
    let mut registry = stock_registry();
    let own = [
        PartType::new::<Tether>("Tether", "Drags the target."),
        PartType::new::<CountSettings>("CountSettings", "Counts settings."),
        PartType::new::<Clashing>("Clashing", "Has a `distance`."),
    ];
    for part in own {
        registry.register_part(part).unwrap();
    }
    registry
}

/// A player who has walked 3 m along +X, with the target 2 m behind.
fn tethered(parts: &[&str]) -> Play {
    let mut play = playing(&registry().list_of(parts).unwrap());
    play.tune("tether_length", 2.0);
    play.turn_to(0.0, 0.0);
    play.step(0.0);
    play.velocity = Vec3::X * 3.0;
    play.run(1.0);
    play.velocity = Vec3::ZERO;
    play
}

#[test]
fn a_games_part_runs_beside_ours_in_its_stage_and_in_the_order_listed() {
    let after_subject = tethered(&["boom", "arm", "steer", "subject", "Tether"]);
    assert_at(
        after_subject.offset(),
        TARGET_OFFSET + Vec3::new(-2.0, 0.0, 4.0),
        1e-4,
    );

    let overruled = tethered(&["Tether", "subject", "steer", "arm", "boom"]);
    assert_at(overruled.offset(), TARGET_OFFSET + Vec3::Z * 4.0, 1e-4);
}

#[test]
fn a_games_part_is_carried_through_teleports_and_shifts_of_the_origin() {
    let mut play = tethered(&["subject", "Tether", "steer", "arm", "boom"]);
    play.player.feet = Vec3::new(50.0, 7.0, -80.0);
    play.player.facing = Vec3::NEG_X;
    play.cameras.warp(PLAYER);
    assert!(play.step(1.0 / HZ).cut);
    let turned = TARGET_OFFSET + Vec3::new(4.0, 0.0, 2.0);
    assert_at(play.offset(), turned, 1e-3);

    play.shift_origin(Vec3::new(-300.0, 0.0, 20.0));
    assert!(!play.step(1.0 / HZ).cut);
    assert_at(play.offset(), turned, 1e-3);
}

#[test]
fn a_part_finds_no_settings_in_its_context() {
    let play = tethered(&["subject", "Tether", "steer", "arm", "CountSettings"]);
    assert_eq!(play.worst_roll(), 0.0);
}

#[test]
fn an_unsound_list_is_refused_with_its_cause() {
    let cases: [(&[&str], &str); 6] = [
        (
            &["subject", "arm", "bom"],
            "unknown part `bom`; did you mean `boom`?",
        ),
        (&["arm", "rail"], "has two bodies, `arm` and `rail`"),
        (
            &["subject", "boom"],
            "has no body, which is the part that places the eye; add one of `arm`, ",
        ),
        (&[], "has no body"),
        (
            &["lag", "arm", "lag"],
            "`lag` is among the camera's parts already",
        ),
        (
            &["arm", "Clashing"],
            "`Clashing` has a setting `distance`, and the camera has another of that name",
        ),
    ];
    let registry = registry();
    for (parts, cause) in cases {
        let message = registry.list_of(parts).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_unsound_change_to_a_stock_type_is_refused_with_its_cause() {
    let cases: [(&str, &[&str], &[&str], &str); 7] = [
        (
            "follow",
            &["placed"],
            &[],
            "has two bodies, `arm` and `placed`",
        ),
        ("follow", &[], &["arm"], "has no body"),
        (
            "follow",
            &[],
            &["asist"],
            "unknown part `asist`; did you mean `assist`?",
        ),
        (
            "follow",
            &["boom"],
            &[],
            "`boom` is among the camera's parts already",
        ),
        ("swing", &["roll"], &[], "`roll` has a setting `roll`"),
        (
            "fly",
            &["steer"],
            &[],
            "`steer` is a heading part, and `fly` places the eye by itself",
        ),
        ("fly", &["arm"], &[], "`arm` is a body part"),
    ];
    let registry = registry();
    for (stock, add, remove, cause) in cases {
        let base = registry.get(stock).unwrap();
        let message = registry.changed(base, add, remove).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_body_can_be_swapped_and_its_settings_go_with_it() {
    let registry = registry();
    let follow = registry.get("follow").unwrap();
    let on_a_leash = registry.changed(follow, &["leash"], &["arm"]).unwrap();
    assert!(on_a_leash.settings().get("distance").is_err());
    let mut play = playing(&on_a_leash);
    play.tune("leash_max", 7.0);
    play.run(0.5);
    assert_near(play.eye().z, 7.0, 1e-3);
}

#[test]
fn a_part_is_refused_a_name_that_is_taken() {
    let taken = PartType::new::<Tether>("Tether", "Drags the target.");
    let error = registry().register_part(taken).unwrap_err();
    assert_eq!(error.to_string(), "the part name `Tether` is taken");
}
