use camera_core::glam::Vec3;
use camera_core::parts::{Carry, Draft, Names, Part, PartType, Stage};
use camera_core::{Context, Name, Spring};

/// Seconds in which the target eases from one point to another.
const SWITCH_TIME: f32 = 0.15;

camera_core::settings! {
    struct PointSettings {
        /// It films the first of these that the subject has: any that the game names, or `head`, `muzzle`, `core`, `middle` or `feet`.
        point: Names = Names::new(["head"]);
    }
}

/// Films a named point on the subject.
pub fn point() -> PartType {
    let doc =
        "Films a named point on the subject. If it has none of them, the target stays as it was.";
    PartType::new::<OnPoint>("point", doc)
}

#[derive(Clone, Default)]
struct OnPoint {
    last: Option<Filmed>,
    /// What is left of the move from the point that it filmed before.
    switching: Spring<Vec3>,
}

#[derive(Clone, Copy)]
struct Filmed {
    name: Option<Name>,
    from_feet: Vec3,
}

impl Part for OnPoint {
    type Settings = PointSettings;
    const STAGE: Stage = Stage::Target;

    fn update(&mut self, settings: &PointSettings, cx: &mut Context, draft: &mut Draft) {
        let found = settings
            .point
            .iter()
            .find_map(|name| Some((Name::new(name), find(cx, name)?)));
        if let Some((_, position)) = found {
            draft.target = position;
            draft.height_fraction = 0.0;
            draft.follows_subject = true;
        }
        let now = Filmed {
            name: found.map(|(name, _)| name),
            from_feet: draft.target - cx.subject.feet,
        };
        if let Some(last) = self.last.replace(now)
            && last.name != now.name
        {
            self.switching.value += last.from_feet - now.from_feet;
        }
        draft.target += self.switching.seek(Vec3::ZERO, SWITCH_TIME, cx.dt);
    }

    fn carry(&mut self, jump: &Carry) {
        self.switching.transform(|offset| jump.turned(offset));
        if let Some(last) = &mut self.last {
            last.from_feet = jump.turned(last.from_feet);
        }
    }
}

/// The game's point of this name, or else the one that every subject has.
fn find(cx: &Context, name: &str) -> Option<Vec3> {
    let subject = &cx.subject;
    let id = Name::new(name);
    let mut given = cx.frame.points.iter().filter(|point| point.is_valid());
    if let Some(point) = given.find(|point| point.subject == subject.id && point.name == id) {
        return Some(point.position);
    }
    let up = cx.horizon.up();
    match name {
        "head" => Some(subject.head_or_default(up)),
        "muzzle" => subject.muzzle,
        "core" => Some(subject.core(up)),
        "middle" => Some(subject.feet + up * (subject.height / 2.0)),
        "feet" => Some(subject.feet),
        _ => None,
    }
}
