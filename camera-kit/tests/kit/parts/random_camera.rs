//! Valid cameras made at random: their parts, their settings and what drives those.

use std::ops::RangeInclusive;

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::parts::{Driven, Names, PartType, Stage};
use camera_kit::*;
use fastrand::Rng;

use crate::support::random_play::{random_path, random_point};
use crate::support::*;

/// The name of a value that the game sets.
pub const GAME_VALUE: &str = "tension";
/// The name of a point that the game gives the player.
pub const GAME_POINT: &str = "hand";

/// Narrower ranges for the settings that size the near plane. The guard brings that in to a tenth
/// at most, and makes no promise about a lens that doesn't fit the room even then.
const LENSES_THAT_FIT: [(&str, RangeInclusive<f32>); 7] = [
    ("near", 0.001..=0.3),
    ("fov_y", 1.0..=110.0),
    ("zoom", 0.7..=100.0),
    ("focal_length", 15.0..=2000.0),
    ("sensor_height", 1.0..=36.0),
    ("dolly_min_fov", 1.0..=130.0),
    ("dolly_max_fov", 1.0..=130.0),
];

/// Adds a camera with random settings, and a clip in case it plays one.
pub fn add_random_camera(rig: &mut Rig, name: &str, camera_type: &CameraType, random: &mut Rng) {
    rig.add_camera(name, camera_type).unwrap();
    for (setting, _) in camera_type.settings().iter() {
        // Without these, half of all rails and placed cameras would stay at the view before.
        let is_authored = matches!(setting.default_value(), Value::Place(_) | Value::Path(_));
        if is_authored || random.u8(..3) == 0 {
            let value = random_value(setting, random);
            let settings = rig.settings_mut(name).unwrap();
            settings.set(setting.name(), value).unwrap();
        }
        if setting.default_value().number().is_some() && random.u8(..20) == 0 {
            let driven = random_driver(setting, random);
            rig.drive(name, setting.name(), driven).unwrap();
        }
    }
    let clip = clip_through(&random_path(random), 2.0, [0.0; 3]);
    rig.add_clip(name, [clip]).unwrap();
}

/// One body and any number of other parts, in any order.
pub fn random_list(registry: &Registry, random: &mut Rng) -> CameraType {
    let (bodies, mut parts): (Vec<PartType>, Vec<PartType>) = registry
        .parts()
        .cloned()
        .partition(|part| part.stage() == Stage::Body);
    let chance = between(random, 0.0, 0.6);
    parts.retain(|_| random.f32() < chance);
    parts.extend(random.choice(bodies));
    random.shuffle(&mut parts);
    CameraType::list_of(parts).unwrap()
}

/// A stock type with as many of a few parts as it takes, and perhaps without one of its own.
pub fn random_change(registry: &Registry, random: &mut Rng) -> CameraType {
    let mut changed = registry
        .get(EVERY[random.usize(..EVERY.len())])
        .unwrap()
        .clone();
    if random.bool()
        && let Some(part) = random.choice(changed.parts())
        && part.stage() != Stage::Body
    {
        changed = changed.changed([], &[part.name()]).unwrap();
    }
    let parts: Vec<_> = registry.parts().collect();
    for _ in 0..random.usize(2..10) {
        let part = parts[random.usize(..parts.len())];
        if let Ok(with_part) = changed.changed([part.clone()], &[]) {
            changed = with_part;
        }
    }
    changed
}

fn random_value(setting: &Setting, random: &mut Rng) -> Value {
    let mut number = |usual: f32| random_number(setting, usual, random);
    match setting.default_value() {
        Value::Number(usual) => number(*usual).into(),
        Value::Pair(usual) => Vec2::new(number(usual.x), number(usual.y)).into(),
        Value::Vector(usual) => Vec3::from(usual.to_array().map(number)).into(),
        Value::Curve(usual) => {
            let keys = [-60.0, 0.0, 1.0, 40.0].map(|x| [x, number(usual.at(x))]);
            Curve::new(&keys).unwrap().into()
        }
        Value::Flag(usual) => (!usual).into(),
        Value::Choice(_) => (*random.choice(setting.choices()).unwrap()).into(),
        Value::Place(_) => {
            let place = Vec3::from(random_point(random));
            (random.u8(..4) > 0).then_some(place).into()
        }
        Value::Path(_) => {
            let points = (0..random.usize(2..6)).map(|_| random_point(random));
            let path = Spline::new(points).unwrap();
            (random.u8(..4) > 0).then_some(path).into()
        }
        Value::Names(_) => {
            let names = [
                GAME_POINT, "tail", "head", "muzzle", "core", "middle", "feet",
            ];
            let count = random.usize(..3);
            Names::new(random.choose_multiple(names, count)).into()
        }
        other => panic!("`{}` is {}, which is new", setting.name(), other.kind()),
    }
}

/// Anywhere in the setting's range: at one of its ends now and then, and mostly near `usual`.
fn random_number(setting: &Setting, usual: f32, random: &mut Rng) -> f32 {
    let narrowed = LENSES_THAT_FIT
        .into_iter()
        .find(|(name, _)| *name == setting.name());
    let range = narrowed.map_or(setting.range(), |(_, range)| range);
    let (low, high) = range.into_inner();
    let end = if random.bool() { low } else { high };
    let fraction = if random.u8(..12) == 0 {
        1.0
    } else {
        random.f32().powi(4)
    };
    let number = (usual + (end - usual) * fraction).clamp(low, high);
    if setting.is_integer() {
        number.round()
    } else {
        number
    }
}

fn random_driver(setting: &Setting, random: &mut Rng) -> Driven {
    let built_in = Driven::BUILT_IN.iter().map(|(name, _)| *name);
    let values: Vec<_> = built_in.chain([GAME_VALUE]).collect();
    let usual = setting.default_value().number().unwrap();
    let keys = [-20.0, 1.0, 8.0].map(|x| [x, random_number(setting, usual, random)]);
    let lag = if random.bool() { random.f32() } else { 0.0 };
    Driven::new(random.choice(values).unwrap(), Curve::new(&keys).unwrap()).with_lag(lag)
}
