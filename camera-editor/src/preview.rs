//! Any camera, in an inset picture. A second manager runs it, so the game's is not disturbed.

use camera_kit::glam::Vec3;
use camera_kit::{
    Blend, Frame, LookInput, Manager, Name, RenderCamera, Request, Role, Tier, World,
};
use egui::{Align2, Color32, FontId, Rect, StrokeKind, Ui, Vec2, vec2};

use crate::style::PREVIEW;

/// The inset's size is a whole multiple of this, in points, so that its aspect ratio is exact.
const SIZE_STEP: Vec2 = vec2(16.0, 9.0);
/// Points of uncovered width for each [`SIZE_STEP`], so the inset takes 16/36 of that width.
const WIDTH_PER_STEP: f32 = 36.0;
/// Points between the inset and the panels.
const MARGIN: Vec2 = vec2(10.0, 10.0);
/// In points.
const BORDER_WIDTH: f32 = 2.0;
/// Points on each side of the camera's name, in the tab above the inset.
const TAB_PADDING: Vec2 = vec2(5.0, 2.0);

/// Which camera is previewed, and where on screen.
#[derive(Clone, Copy, Debug)]
struct Inset {
    camera: Name,
    rect: Rect,
}

#[derive(Debug, Default)]
pub(crate) struct Preview {
    pub enabled: bool,
    inset: Option<Inset>,
    /// A copy of the game's manager, made on the first update of each preview.
    cameras: Option<Manager>,
    /// The game's rig has changed since it was last copied.
    rig_is_stale: bool,
}

impl Preview {
    pub(crate) fn rig_changed(&mut self) {
        self.rig_is_stale = true;
    }

    pub(crate) fn update(&mut self, game: &Manager, frame: &Frame, world: &dyn World) {
        let Some(inset) = self.inset else {
            return;
        };
        let cameras = self.cameras.get_or_insert_with(|| game.clone());
        if self.rig_is_stale {
            cameras.edit_rig(|rig| rig.clone_from(game.rig()));
            self.rig_is_stale = false;
        }
        for (name, value) in game.game_values() {
            // The game's manager has taken it, so it is finite.
            let _ = cameras.set_value(name, value);
        }

        let mut request = Request::new(inset.camera)
            .with_priority(Tier::Cinematic, i32::MAX)
            .with_mask(false)
            .with_blend(Blend::CUT);
        request.target = subject_nearest_the_player(frame);
        if cameras.request(request).is_err() {
            return;
        }
        let mut frame = frame
            .with_look(LookInput::default())
            .with_aspect(inset.rect.aspect_ratio());
        frame.magnification = 1.0;
        cameras.update(&frame, world);
    }

    /// Places the inset in the bottom right of `uncovered`, and draws its border. The game draws
    /// the picture.
    pub(crate) fn show(&mut self, ui: &Ui, uncovered: Rect, camera: &str) {
        if !self.enabled {
            self.inset = None;
            self.cameras = None;
            return;
        }
        let name = Name::new(camera);
        if self.inset.is_none_or(|inset| inset.camera != name) {
            self.cameras = None;
        }
        let steps = (uncovered.width() / WIDTH_PER_STEP).max(1.0).round();
        let size = SIZE_STEP * steps;
        let rect = Rect::from_min_size(uncovered.max - size - MARGIN, size);
        self.inset = Some(Inset { camera: name, rect });
        draw_border(ui, rect, camera);
    }

    pub(crate) fn view(&self) -> Option<RenderCamera> {
        self.cameras.as_ref().map(|cameras| *cameras.view())
    }

    pub(crate) fn picture(&self) -> Option<(&Manager, Rect)> {
        let cameras = self.cameras.as_ref()?;
        let inset = self.inset?;
        Some((cameras, inset.rect))
    }
}

/// The id of a target for cameras that film two subjects.
pub(crate) fn subject_nearest_the_player(frame: &Frame) -> Option<u64> {
    let player = frame.subjects_in(Role::Player).next();
    let player_feet = player.map_or(Vec3::ZERO, |player| player.feet);
    let distance = |feet: Vec3| feet.distance(player_feet);
    frame
        .subjects
        .iter()
        .filter(|other| other.role != Role::Player && other.is_valid())
        .min_by(|a, b| distance(a.feet).total_cmp(&distance(b.feet)))
        .map(|nearest| nearest.id)
}

/// Outlines `rect`, with a tab on its top left that names the camera.
fn draw_border(ui: &Ui, rect: Rect, camera: &str) {
    let painter = ui.painter();
    painter.rect_stroke(rect, 0.0, (BORDER_WIDTH, PREVIEW), StrokeKind::Outside);

    let name = painter.layout_no_wrap(camera.into(), FontId::proportional(13.0), Color32::BLACK);
    let tab_corner = rect.min - vec2(BORDER_WIDTH, 0.0);
    let tab = Align2::LEFT_BOTTOM.anchor_size(tab_corner, name.size() + 2.0 * TAB_PADDING);
    painter.rect_filled(tab, 0.0, PREVIEW);
    painter.galley(tab.min + TAB_PADDING, name, Color32::BLACK);
}
