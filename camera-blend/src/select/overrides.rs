//! Overrides as they ease in and out. A camera's settings are always worked out again from the
//! rig's, so releasing every override restores them exactly.

use camera_core::{Error, Frame, Name, Settings, Value};

use crate::authored::Override;
use crate::ease::Ease;
use crate::rig::Rig;

/// Room for this many is made at the start, so that frames needn't allocate.
const USUAL_OVERRIDES: usize = 8;

/// An override that is in force.
#[derive(Clone, Debug)]
struct Applied {
    /// What it was set under.
    name: Name,
    change: Override,
    weight: Ease,
    /// The value in force, which eases to the wanted one when that changes.
    value: Value,
    /// How far `value` has come since then, from 0 to 1.
    arrival: Ease,
    /// Until it is released, it stays even at no weight.
    released: bool,
    /// The override that it has waited for since it was released.
    awaited: Option<Name>,
}

impl Applied {
    fn new(name: Name, change: Override) -> Self {
        Self {
            name,
            value: change.value.clone(),
            change,
            weight: Ease::default(),
            arrival: Ease::default(),
            released: false,
            awaited: None,
        }
    }

    fn changes(&self, camera: Name, setting: Name) -> bool {
        self.change.camera == camera && self.change.setting == setting
    }

    fn is_moving(&self) -> bool {
        self.weight.is_moving() || self.arrival.is_moving()
    }

    fn advance(&mut self, rig: &Rig, frame: &Frame) {
        let settings = rig.find(self.change.camera).map(|camera| camera.settings());
        let on_real_time = settings.is_some_and(runs_on_real_time);
        let dt = if on_real_time {
            frame.real_dt
        } else {
            frame.dt
        };
        self.weight.advance(dt);

        // The value that it set out from isn't kept, so it covers a fraction of what is left.
        let left_before = 1.0 - self.arrival.value;
        self.arrival.advance(dt);
        let left = 1.0 - self.arrival.value;
        let covered = if self.arrival.is_moving() {
            1.0 - left / left_before
        } else {
            1.0
        };
        if let Some(Ok(setting)) =
            settings.map(|settings| settings.declaration(self.change.setting))
        {
            self.value = setting.mix(&self.value, &self.change.value, covered);
        }
    }
}

fn runs_on_real_time(settings: &Settings) -> bool {
    const REAL_TIME: Name = Name::new("real_time");
    settings.get(REAL_TIME) == Ok(&Value::Flag(true))
}

/// The overrides in force, lowest first.
#[derive(Clone, Debug)]
pub(crate) struct Overrides {
    applied: Vec<Applied>,
    revision: u64,
}

impl Default for Overrides {
    fn default() -> Self {
        Self {
            applied: Vec::with_capacity(USUAL_OVERRIDES),
            revision: 0,
        }
    }
}

impl Overrides {
    /// Changes whenever some camera's settings must be worked out again.
    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// Has every camera's settings worked out again.
    pub(super) fn invalidate(&mut self) {
        self.revision += 1;
    }

    pub(super) fn reserve(&mut self, more: usize) {
        self.applied.reserve(more);
    }

    pub(crate) fn set(&mut self, rig: &Rig, name: Name, mut change: Override) -> Result<(), Error> {
        rig.check_override(&change)?;
        // Overrides that call a setting by its name and by its alias must nest.
        let settings = rig.camera(change.camera)?.settings();
        change.setting = settings.declaration(change.setting)?.name().into();
        let is_same =
            |old: &Applied| old.name == name && old.changes(change.camera, change.setting);
        let applied = match self.applied.iter().position(is_same) {
            Some(index) => &mut self.applied[index],
            None => self.applied.push_mut(Applied::new(name, change.clone())),
        };
        if applied.change.value != change.value {
            applied.arrival.restart(change.ease_in);
        }
        let weakens = change.weight < applied.weight.goal;
        let time = if weakens {
            change.ease_out
        } else {
            change.ease_in
        };
        applied.weight.head_for(change.weight, time);
        applied.change = change;
        applied.released = false;
        applied.awaited = None;
        Ok(())
    }

    pub(crate) fn release(&mut self, name: Name) {
        for applied in self
            .applied
            .iter_mut()
            .filter(|applied| applied.name == name)
        {
            applied.weight.head_for(0.0, applied.change.ease_out);
            applied.released = true;
        }
    }

    /// Ends the easing of all that is under `name`.
    pub(crate) fn settle(&mut self, name: Name) {
        for applied in self
            .applied
            .iter_mut()
            .filter(|applied| applied.name == name)
        {
            applied.weight.finish();
            self.revision += 1;
        }
    }

    /// Forgets whatever is under `name` and hidden by a later override, so that setting it again
    /// eases it in on top.
    pub(super) fn raise(&mut self, name: Name) {
        for index in (0..self.applied.len()).rev() {
            let is_hidden = || self.above(index).any(|later| later.weight.value >= 1.0);
            if self.applied[index].name == name && is_hidden() {
                self.applied.remove(index);
            }
        }
    }

    pub(super) fn advance(&mut self, rig: &Rig, frame: &Frame) {
        for index in 0..self.applied.len() {
            if self.applied[index].is_moving() && !self.waits_to_leave(index) {
                self.applied[index].advance(rig, frame);
                self.revision += 1;
            }
        }
        self.applied
            .retain(|applied| !applied.released || applied.weight.is_moving());
    }

    /// An override that is about to leave waits for another that is arriving over it, or the
    /// setting would sag between them. It waits for only one, since more may keep coming.
    fn waits_to_leave(&mut self, index: usize) -> bool {
        let applied = &self.applied[index];
        let is_about_to_leave = applied.released && applied.weight.is_at_rest();
        if !is_about_to_leave {
            return false;
        }
        let arriving = self
            .above(index)
            .filter(|later| later.weight.goal >= 1.0 && later.weight.is_moving())
            .map(|later| later.name)
            .find(|name| applied.awaited.is_none_or(|awaited| awaited == *name));
        self.applied[index].awaited = arriving;
        arriving.is_some()
    }

    /// The later overrides of the same setting.
    fn above(&self, index: usize) -> impl Iterator<Item = &Applied> {
        let Override {
            camera, setting, ..
        } = self.applied[index].change;
        self.applied[index + 1..]
            .iter()
            .filter(move |later| later.changes(camera, setting))
    }

    /// Those that have not been released.
    pub(crate) fn held(&self) -> impl Iterator<Item = (Name, &Override)> {
        self.applied
            .iter()
            .filter(|applied| !applied.released)
            .map(|applied| (applied.name, &applied.change))
    }

    /// The name and weight of each override of a setting, lowest first.
    pub(crate) fn of(&self, camera: Name, setting: Name) -> impl Iterator<Item = (Name, f32)> {
        self.applied
            .iter()
            .filter(move |applied| applied.changes(camera, setting))
            .map(|applied| (applied.name, applied.weight.value))
    }

    /// Lays a camera's overrides over its base `settings`.
    pub(crate) fn apply(&self, camera: Name, settings: &mut Settings) {
        for applied in self
            .applied
            .iter()
            .filter(|applied| applied.change.camera == camera)
        {
            // It was checked when set, and fails only if the camera has since come back as another
            // type.
            let _ = settings.mix(applied.change.setting, &applied.value, applied.weight.value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rig::test_rig;

    /// Overrides of one camera's field of view, which is 60° in the rig.
    struct Bench {
        rig: Rig,
        overrides: Overrides,
    }

    impl Bench {
        fn new() -> Self {
            Self {
                rig: test_rig(&["camera"]),
                overrides: Overrides::default(),
            }
        }

        /// Sets an override that eases in and out over a second.
        fn set(&mut self, name: &str, degrees: f32) {
            let change = Override::new("camera", "fov_y", degrees).with_ease(1.0, 1.0);
            self.overrides.set(&self.rig, name.into(), change).unwrap();
        }

        /// The field of view after one step.
        fn after(&mut self, seconds: f32) -> f32 {
            self.overrides.advance(&self.rig, &Frame::new(seconds, &[]));
            let mut settings = self.rig.camera("camera").unwrap().settings().clone();
            self.overrides.apply("camera".into(), &mut settings);
            settings.get("fov_y").unwrap().number().unwrap()
        }
    }

    #[test]
    fn it_eases_in_on_time_and_is_taken_back_exactly() {
        let mut bench = Bench::new();
        bench.set("wide", 80.0);
        assert_eq!(bench.after(0.5), 70.0);
        assert_eq!(bench.after(0.5), 80.0);

        bench.overrides.release("wide".into());
        assert_eq!(bench.after(0.5), 70.0);
        assert_eq!(bench.after(0.5), 60.0);
        assert!(bench.overrides.applied.is_empty());
    }

    #[test]
    fn a_new_value_is_eased_to_from_the_old() {
        let mut bench = Bench::new();
        bench.set("wide", 80.0);
        bench.after(1.0);
        bench.set("wide", 100.0);
        assert_eq!(bench.after(0.5), 90.0);
        assert_eq!(bench.after(0.5), 100.0);
    }

    #[test]
    fn the_later_name_is_on_top_and_uncovers_the_earlier() {
        let mut bench = Bench::new();
        bench.set("wide", 80.0);
        bench.set("scope", 20.0);
        assert_eq!(bench.after(1.0), 20.0);

        bench.overrides.release("scope".into());
        assert_eq!(bench.after(1.0), 80.0);
    }

    #[test]
    fn a_setting_does_not_sag_between_one_override_and_the_next() {
        let mut bench = Bench::new();
        bench.set("first", 80.0);
        bench.after(1.0);
        bench.overrides.release("first".into());
        bench.set("second", 80.0);
        for _ in 0..30 {
            assert_eq!(bench.after(0.1), 80.0);
        }
    }

    #[test]
    fn one_that_is_released_leaves_though_others_keep_arriving() {
        let mut bench = Bench::new();
        for kick in 0..100 {
            bench.set(&format!("kick {kick}"), 70.0);
            bench
                .overrides
                .release(Name::new(&format!("kick {}", kick - 3)));
            bench.after(0.5);
        }
        // Three are held, and the rest wait for up to a second and leave in another.
        assert!(bench.overrides.applied.len() <= 7);
    }

    #[test]
    fn any_steps_reach_the_same_value() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let mut bench = Bench::new();
            bench.set("wide", 80.0);
            let first_step = 0.5 * random.f32();
            bench.after(first_step);
            let halfway = bench.after(0.5 - first_step);
            assert!((halfway - 70.0).abs() < 1e-3, "{halfway}");
        }
    }
}
