//! Any camera, in a picture of its own, run by a second manager so that the game's is not disturbed.

use camera_kit::{
    Blend, Frame, LookInput, Manager, Name, RenderCamera, Request, Role, Tier, World,
};
use egui::{Align2, Color32, FontId, Rect, StrokeKind, Ui, vec2};

#[derive(Debug, Default)]
pub(crate) struct Preview {
    pub on: bool,
    camera: Option<Name>,
    place: Option<Rect>,
    cameras: Option<Manager>,
    stale: bool,
}

impl Preview {
    pub(crate) fn rig_changed(&mut self) {
        self.stale = true;
    }

    pub(crate) fn update(&mut self, game: &Manager, frame: &Frame, world: &dyn World) {
        let Some((camera, place)) = self.camera.zip(self.place) else {
            return;
        };
        let cameras = self.cameras.get_or_insert_with(|| game.clone());
        if std::mem::take(&mut self.stale) {
            cameras.edit_rig(|rig| rig.clone_from(game.rig()));
        }
        let mut request = Request::new(camera)
            .with_priority(Tier::Cinematic, i32::MAX)
            .with_mask(false)
            .with_blend(Blend::CUT);
        let player = frame
            .subjects_in(Role::Player)
            .next()
            .map_or(Default::default(), |player| player.feet);
        let others = frame
            .subjects
            .iter()
            .filter(|other| other.role != Role::Player && other.is_valid());
        request.target = others
            .min_by(|a, b| a.feet.distance(player).total_cmp(&b.feet.distance(player)))
            .map(|other| other.id);
        if cameras.request(request).is_ok() {
            let mut frame = frame
                .with_look(LookInput::default())
                .with_aspect(place.aspect_ratio());
            frame.magnification = 1.0;
            cameras.update(&frame, world);
        }
    }

    /// Frames the picture, in the bottom right of `open`.
    pub(crate) fn show(&mut self, ui: &Ui, open: Rect, camera: &str) {
        if !self.on || self.camera != Some(camera.into()) {
            self.cameras = None;
        }
        let size = vec2(16.0, 9.0) * (open.width() / 36.0).max(1.0).round();
        self.camera = self.on.then(|| camera.into());
        self.place = self
            .on
            .then(|| Rect::from_min_size(open.max - size - vec2(10.0, 10.0), size));
        if let Some(place) = self.place {
            ui.painter().rect_stroke(
                place,
                0.0,
                (2.0, crate::gizmos::PREVIEW),
                StrokeKind::Outside,
            );
            let name = ui.painter().layout_no_wrap(
                camera.into(),
                FontId::proportional(13.0),
                Color32::BLACK,
            );
            let tab = Align2::LEFT_BOTTOM
                .anchor_size(place.min - vec2(2.0, 0.0), name.size() + vec2(10.0, 4.0));
            ui.painter().rect_filled(tab, 0.0, crate::gizmos::PREVIEW);
            ui.painter()
                .galley(tab.min + vec2(5.0, 2.0), name, Color32::BLACK);
        }
    }

    pub(crate) fn view(&self) -> Option<RenderCamera> {
        self.cameras.as_ref().map(|cameras| *cameras.view())
    }

    pub(crate) fn picture(&self) -> Option<(&Manager, Rect)> {
        self.cameras.as_ref().zip(self.place)
    }
}
