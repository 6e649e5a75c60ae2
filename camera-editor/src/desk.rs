//! What the panels and the handles work on, in one frame.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::{
    CameraType, Horizon, Manager, Pose, Registry, Rig, Sequence, Settings, Value, Zone,
};

use crate::audition::Audition;
use crate::drawing::Drawing;
use crate::edits::{CameraSpec, Content, Edits, Item, Kind, Plan, plans};
use crate::placement::{self, ANGLES, POSITION};
use crate::selection::Selection;

/// What the designer is doing, from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct Work {
    pub edits: Edits,
    pub selection: Selection,
    pub audition: Option<Audition>,
    pub drawing: Option<Drawing>,
    /// The game is to film with the selected camera, whatever it asks for itself.
    pub is_looking_through: bool,
    /// Why the last thing that was tried can't be done.
    pub refusal: Option<String>,
}

/// What the game's last frame said of its world.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Surroundings {
    pub horizon: Horizon,
    /// The player's, in the game's world.
    pub feet: Vec3,
}

pub(crate) struct Desk<'a> {
    pub cameras: &'a mut Manager,
    pub work: &'a mut Work,
    pub registry: &'a Registry,
    /// The default rig. Files are read over it, so what it has can't be renamed or deleted.
    pub stock: &'a Rig,
    pub horizon: Horizon,
    /// The player's feet, in the level's coordinates.
    pub feet: Vec3,
    /// The view on show, in the level's coordinates.
    pub view: Pose,
}

impl Desk<'_> {
    pub(crate) fn rig(&self) -> &Rig {
        self.cameras.rig()
    }

    /// The name of the selected thing of this kind.
    pub(crate) fn selected(&self, kind: Kind) -> Option<String> {
        self.work.selection.name(kind, self.cameras)
    }

    /// Carries out a plan, or shows why that can't be done. Returns whether it was.
    pub(crate) fn attempt(&mut self, plan: Result<Plan, String>) -> bool {
        let outcome = plan.and_then(|plan| self.work.edits.make(self.cameras, plan));
        self.work.refusal = outcome.err();
        self.work.refusal.is_none()
    }

    pub(crate) fn put(&mut self, item: Item, content: Content) -> bool {
        self.attempt(Ok(Plan::default().put(item, content)))
    }

    pub(crate) fn put_zone(&mut self, name: &str, zone: Zone) {
        self.put(Kind::Zone.item(name), Content::Zone(zone.into()));
    }

    pub(crate) fn put_sequence(&mut self, name: &str, sequence: Sequence) {
        self.put(Kind::Sequence.item(name), Content::Sequence(sequence));
    }

    /// Changes some of a camera's settings, as one step.
    pub(crate) fn set(
        &mut self,
        camera: &str,
        values: impl IntoIterator<Item = (&'static str, Value)>,
    ) {
        let mut plan = Plan::default();
        for (setting, value) in values {
            let camera = camera.to_owned();
            plan = plan.put(Item::Setting { camera, setting }, Content::Value(value));
        }
        // A camera that is being edited stays selected, whatever comes on top meanwhile.
        self.work.selection.choose(Kind::Camera, camera);
        self.attempt(Ok(plan));
    }

    /// Adds a thing under a name that starts with `stem`, and selects it. Returns the name.
    pub(crate) fn create(&mut self, kind: Kind, stem: &str, content: Content) -> Option<String> {
        let name = plans::unused_name(self.rig(), kind, stem);
        if !self.put(kind.item(&name), content) {
            return None;
        }
        self.work.selection.show(kind, &name);
        Some(name)
    }

    /// A camera of this type that stands at the view, if it is one that has a place.
    pub(crate) fn camera_at_view(&self, camera_type: &CameraType) -> CameraSpec {
        let mut spec = CameraSpec::new(camera_type);
        for (setting, value) in self.placing(&spec.settings, self.view) {
            // `placing` gives only what these settings take.
            let _ = spec.settings.set(setting, value);
        }
        spec
    }

    /// The values that put a camera with these settings at a pose. There are none if it has no place.
    pub(crate) fn placing(&self, settings: &Settings, pose: Pose) -> Vec<(&'static str, Value)> {
        let mut values = Vec::new();
        if placement::has_position(settings) {
            values.push((
                POSITION,
                Value::Place(Some(placement::rounded(pose.position))),
            ));
            values.extend(self.turning(settings, pose.rotation));
        }
        values
    }

    /// The value that turns such a camera, if it has angles.
    pub(crate) fn turning(
        &self,
        settings: &Settings,
        rotation: Quat,
    ) -> Option<(&'static str, Value)> {
        let angles = Value::Vector(placement::angles_of(rotation, self.horizon));
        let declared = settings.declaration(ANGLES).ok()?;
        declared.check(&angles).is_ok().then_some((ANGLES, angles))
    }
}
