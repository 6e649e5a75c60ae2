//! What renderers, tools and directors read back.

use camera_collision::Guarded;
use camera_core::glam::Vec3;
use camera_core::{
    CameraType, Clip, DebugShapes, Error, Event, Frame, Lens, Name, RenderCamera, Screen, Settings,
};

use super::Manager;
use crate::comfort::ComfortOptions;
use crate::output::Fade;
use crate::report::Fault;
use crate::select::Persistent;

/// An entry of the blend stack.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// The camera; `None` for the oldest entries of a full stack, collapsed into one.
    pub camera: Option<Name>,
    /// How far it has faded up over those below, from 0 to 1.
    pub weight: f32,
    /// Its share of the view. The shares add up to 1.
    pub share: f32,
    /// The id of what holds its eye short.
    pub obstacle: Option<u64>,
}

/// What the last frame came to.
impl Manager {
    /// The view to draw, as [`update`](Self::update) last returned it.
    pub fn view(&self) -> &RenderCamera {
        &self.output.view
    }

    /// The left and right eyes to draw, while the comfort setting `interocular` is above 0.
    pub fn eyes(&self) -> Option<[RenderCamera; 2]> {
        let view = self.view();
        (view.lens.interocular > 0.0).then(|| view.eyes(self.zero_plane()))
    }

    /// Metres to the plane that appears on the screen in stereo. It stays in front of the
    /// [nearest depth](Self::set_nearest_depth), and is the near plane while that isn't known.
    pub fn zero_plane(&self) -> f32 {
        self.output.stereo.zero_plane().max(self.view().lens.near)
    }

    /// Whether the view is under the frame's [water](Frame::with_water). Switch fog and sound by this.
    pub fn is_under_water(&self) -> bool {
        self.output.is_under_water
    }

    /// The camera on top of the stack. It is `safeguard` when nothing is requested.
    pub fn active(&self) -> Name {
        self.cameras.instance(self.blend.top()).name
    }

    /// While a replay is on top: the seconds of game time by which to rewind the world, from when the replay began.
    pub fn replay_time(&self) -> Option<f32> {
        let top = self.cameras.instance(self.blend.top());
        top.shot.seconds_ago.filter(|seconds| seconds.is_finite())
    }

    /// The camera that masks the stack, if one does.
    pub fn mask(&self) -> Option<Name> {
        self.cameras.mask().map(|mask| mask.name)
    }

    /// The stack, from the top down. It never has more than eight entries.
    pub fn layers(&self) -> impl Iterator<Item = Layer> {
        self.blend.stack.layers().map(|layer| {
            let instance = layer.instance.map(|id| self.cameras.instance(id));
            Layer {
                camera: instance.map(|instance| instance.name),
                weight: layer.weight,
                share: layer.fraction,
                obstacle: instance.and_then(|instance| instance.shot.obstacle),
            }
        })
    }

    /// The persistent requests, oldest first.
    pub fn persistent(&self) -> &[Persistent] {
        &self.select.requests.persistent
    }

    /// A copy of a camera's settings as they are now, overrides included. Driven ones are included
    /// while it runs.
    pub fn settings(&self, camera: impl Into<Name>) -> Result<Settings, Error> {
        let mut settings = Settings::default();
        self.look_up(camera.into(), &mut settings)?;
        Ok(settings)
    }

    /// The value that a [driven](crate::Driven) setting goes by, while its camera runs.
    pub fn driving_value(&self, camera: impl Into<Name>, setting: impl Into<Name>) -> Option<f32> {
        let camera = self.rig.find(camera.into())?;
        let declared = camera.settings().declaration(setting).ok()?;
        self.cameras
            .driving_value(camera.id, declared.name().into())
    }

    /// The zones and other names that override a setting, each with its weight. The last is on top.
    pub fn overrides_of(
        &self,
        camera: impl Into<Name>,
        setting: impl Into<Name>,
    ) -> impl Iterator<Item = (Name, f32)> {
        let camera = camera.into();
        let given = setting.into();
        let declared = self
            .rig
            .find(camera)
            .and_then(|found| found.settings().declaration(given).ok());
        let setting = declared.map_or(given, |declared| declared.name().into());
        self.select.overrides.of(camera, setting)
    }

    /// One of the game's own numbers that [cameras carry](crate::Rig::set_camera_value), blended as
    /// the view is. A camera that lacks it counts as `default`. A mask that has it overrules the rest.
    pub fn blended_value(&self, name: impl Into<Name>, default: f32) -> f32 {
        let name = name.into();
        let of_mask = self.cameras.mask().and_then(|mask| mask.value(name));
        of_mask.unwrap_or_else(|| self.blend.mixture(name, &self.cameras).value(default))
    }

    /// What happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.report.events
    }

    /// What was wrong with the frame, if anything.
    pub fn fault(&self) -> Option<Fault> {
        self.report.fault()
    }

    /// What the guard did; `None` if the shot opted out.
    pub fn guarded(&self) -> Option<&Guarded> {
        self.output.guarded.as_ref()
    }

    /// What to draw see-through: things between the eye and the subject, and the subject when the eye is close.
    pub fn fades(&self) -> impl Iterator<Item = Fade> {
        let shown = self.mask().is_none().then(|| self.output.fades.iter());
        shown.into_iter().flatten()
    }

    /// Shapes that explain the frame, once [`show_debug_shapes`](Self::show_debug_shapes) is on.
    pub fn debug_shapes(&self) -> &DebugShapes {
        &self.report.debug
    }
}

impl Screen for Manager {
    fn picture(&self) -> Option<RenderCamera> {
        if !self.blend.has_picture() {
            return None;
        }
        let mut view = self.blend.view;
        if let Some(guarded) = &self.output.guarded {
            view.pose.position = guarded.eye;
            view.cut |= guarded.cut;
        }
        Some(view)
    }

    fn active(&self) -> Name {
        Manager::active(self)
    }

    fn is_blending(&self) -> bool {
        self.layers().count() > 1
    }

    fn look_up(&self, camera: Name, settings: &mut Settings) -> Result<&CameraType, Error> {
        let found = self.rig.camera(camera)?;
        settings.copy_from(found.settings());
        self.cameras.apply_drivers(camera, settings);
        self.select.overrides.apply(camera, settings);
        Ok(found.camera_type())
    }

    fn expects_camera(&self, camera: Name) -> bool {
        self.rig.expects_camera(camera)
    }

    fn placed_cameras(&self, visit: &mut dyn FnMut(Name, Vec3)) {
        for camera in self.rig.cameras() {
            if let Some(position) = camera.position() {
                visit(camera.id, self.input.in_world(position));
            }
        }
    }

    fn clips_of(&self, camera: Name) -> &[Clip] {
        self.rig.clips.find(camera).map_or(&[], Vec::as_slice)
    }

    fn origin(&self) -> Vec3 {
        self.input.origin.as_vec3()
    }

    fn as_drawn(&self, lens: Lens, frame: &Frame) -> Lens {
        self.comfort.read::<ComfortOptions>().fit(lens, frame)
    }
}
